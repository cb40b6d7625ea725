import cupy as cp
import fftune

x, y = cp.random.standard_normal((8192, 2048), cp.float32).view(cp.complex64), cp.empty((8192, 1024), cp.float32)
best = fftune.tune("""template <class F> __global__ void power(const float2* x, float* y) {
  extern __shared__ __align__(16) char scratch[];
  float2 v[F::storage_size];
  const unsigned first = (blockIdx.x * F::ffts_per_block + threadIdx.y) * 1024;
  F::load(v, x + first);
  F().execute(v, scratch);
  F::store(v, [&](auto at, float2 bin) { y[first + at] = bin.x * bin.x + bin.y * bin.y; });
}""", "power<F>", ffts={"F": "1024,fpb=2"}, grid=4096, arguments=[x, fftune.Output(like=y)], budget="10s")
best(x, y)
