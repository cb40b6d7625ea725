import cupy as cp
import numpy as np

import fftune

SOURCE = """template <class F> __global__ __launch_bounds__(F::max_threads_per_block) void power(float2* x, float* y) {
  extern __shared__ __align__(16) char scratch[];
  float2 v[F::storage_size];
  const unsigned first = (blockIdx.x * F::ffts_per_block + threadIdx.y) * 1024 + threadIdx.x;
  for (unsigned i = 0; i < F::elements_per_thread; ++i) v[i] = x[first + i * F::stride];
  F().execute(v, scratch);
  for (unsigned i = 0; i < F::elements_per_thread; ++i) y[first + i * F::stride] = v[i].x * v[i].x + v[i].y * v[i].y;
}"""
x = np.random.default_rng(0).standard_normal((8192, 2048), np.float32).view(np.complex64)
y = (abs(np.fft.fft(x)) ** 2).astype(np.float32)
best = fftune.tune(SOURCE, "power<F>", ffts={"F": {"size": 1024, "ept": [8, 16, 32], "ffts_per_block": [1, 2, 4]}},
                   grid="8192 / F::ffts_per_block", arguments=[x, fftune.Output(expected=y)], budget="10s")
power = cp.RawModule(code=best.code, options=best.options, name_expressions=[best.kernel]).get_function(best.kernel)
power(best.grid, best.block, (cp.asarray(x), out := cp.empty(y.shape, y.dtype)), shared_mem=best.shared_bytes)
cp.testing.assert_allclose(out, y, rtol=1e-4, atol=1e-2)
