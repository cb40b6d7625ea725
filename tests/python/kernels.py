"""Small kernels for the tests to vary."""

from typing import Any

import numpy as np

import fftune

SOURCE = """// größe
template <class F, int PADDING> __global__ void scaled(const float2* in, float gain, float2* out) {
  extern __shared__ __align__(16) char scratch[];
  float2 values[F::storage_size];
  const unsigned first = (blockIdx.x * F::ffts_per_block + threadIdx.y) * 8 + threadIdx.x;
  for (unsigned i = 0; i < F::elements_per_thread; ++i) values[i] = in[first + i * F::stride];
  F().execute(values, scratch + PADDING);
  for (unsigned i = 0; i < F::elements_per_thread; ++i)
    out[first + i * F::stride] = {values[i].x * gain, values[i].y * gain};
}
"""
SIGNAL = np.random.default_rng(1).standard_normal((256, 16), np.float32).view(np.complex64)
GAIN = np.float32(0.5)
KEYWORDS = {
    "ffts": {"FFT": "8,ept=8,fpb=32"},
    "parameters": {"PADDING": range(0, 32, 16)},
    "require": "PADDING > 0",
    "grid": "256 / FFT::ffts_per_block",
    "shared_bytes": "FFT::shared_memory_size + PADDING",
    "arguments": [SIGNAL, GAIN, fftune.Output(like=SIGNAL)],
    "sm": 800,
}


def tune(source: str = SOURCE, **changes: Any) -> fftune.Winner:  # noqa: ANN401
    return fftune.tune(source, "scaled<FFT, PADDING>", **KEYWORDS | {"compile_only": True, "progress": False} | changes)


def untuned(source: str = SOURCE, **changes: Any) -> fftune.Winner:  # noqa: ANN401
    return fftune.compile(source, "scaled<FFT, PADDING>", **KEYWORDS | changes)


ANY_SIZE = """
template <class F> __global__ void transform(const float2* in, float2* out, typename F::workspace_type workspace) {
  extern __shared__ __align__(16) char scratch[];
  constexpr unsigned size = F::input_length;
  const size_t row = size_t{blockIdx.x / F::blocks_per_fft * F::ffts_per_block + threadIdx.y} * size;
  float2 values[F::storage_size];
  for (unsigned i = 0; i < F::input_ept; ++i)
    if (F::input_index(i) < size) values[i] = in[row + F::input_index(i)];
  if constexpr (F::requires_workspace) F().execute(values, scratch, workspace);
  else F().execute(values, scratch);
  for (unsigned i = 0; i < F::output_ept; ++i)
    if (F::output_index(i) < size) out[row + F::output_index(i)] = values[i];
}
"""
CLUSTER_OF_16 = {"size": 32768, "cluster": True, "blocks_per_fft": 16, "ept": 16}
WITH_WORKSPACE = "67,fpb=1"
