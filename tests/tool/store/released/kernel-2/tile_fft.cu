// A two-dimensional transform in one block: along the rows of a tile, and then along its columns. Between the two the
// tile lies in shared memory, with PAD values after each row, which decide whether a column's values share a bank.
//
//   fftune sweep --kernel tile_fft.json --budget 60s --emit out
//
// It works with either back end, and with any two FFTs whose blocks have one shape and whose slots are all in use.

namespace example {

template <class Rows, class Columns, unsigned PAD>
struct TileLayout {
  using Value = typename Rows::value_type;

  static constexpr unsigned kWidth = Rows::input_length;
  static constexpr unsigned kHeight = Columns::input_length;
  static constexpr unsigned kPitch = kWidth + PAD;

  // The FFTs' scratch follows the tile.
  static constexpr unsigned kTileBytes = (kHeight * kPitch * sizeof(Value) + 15) / 16 * 16;
  static constexpr unsigned kSharedBytes =
      kTileBytes +
      (Rows::shared_memory_size > Columns::shared_memory_size ? Rows::shared_memory_size : Columns::shared_memory_size);
};

/// Element k of the FFT is at `from[k * from_step]`, and its result goes to `to[k * to_step]`.
template <class FFT, class Value>
__device__ void transform_line(const Value* from, unsigned from_step, Value* to, unsigned to_step, Value* scratch) {
  Value values[FFT::storage_size];
#pragma unroll
  for (unsigned i = 0; i < FFT::elements_per_thread; ++i) values[i] = from[(threadIdx.x + i * FFT::stride) * from_step];
  FFT().execute(values, scratch);
#pragma unroll
  for (unsigned i = 0; i < FFT::elements_per_thread; ++i) to[(threadIdx.x + i * FFT::stride) * to_step] = values[i];
}

/// One block for each tile. The tiles lie one after the other, row by row.
template <class Rows, class Columns, unsigned PAD>
__global__ void __launch_bounds__(Rows::max_threads_per_block)
    tile_fft(const typename Rows::value_type* __restrict__ input, typename Rows::value_type* __restrict__ output) {
  using Layout = TileLayout<Rows, Columns, PAD>;
  using Value = typename Layout::Value;
  extern __shared__ __align__(16) unsigned char shared[];
  auto* tile = reinterpret_cast<Value*>(shared);
  auto* scratch = reinterpret_cast<Value*>(shared + Layout::kTileBytes);
  const size_t first = size_t{blockIdx.x} * Layout::kWidth * Layout::kHeight;

#pragma unroll 2
  for (unsigned turn = 0; turn < Layout::kHeight / Rows::ffts_per_block; ++turn) {
    const unsigned row = turn * Rows::ffts_per_block + threadIdx.y;
    transform_line<Rows>(input + first + row * Layout::kWidth, 1, tile + row * Layout::kPitch, 1, scratch);
  }
  __syncthreads();
#pragma unroll 1
  for (unsigned column = threadIdx.y; column < Layout::kWidth; column += Columns::ffts_per_block) {
    transform_line<Columns>(tile + column, Layout::kPitch, tile + column, Layout::kPitch, scratch);
  }
  __syncthreads();
  const unsigned thread = threadIdx.y * Rows::stride + threadIdx.x;
  for (unsigned at = thread; at < Layout::kWidth * Layout::kHeight; at += Rows::max_threads_per_block) {
    output[first + at] = tile[at / Layout::kWidth * Layout::kPitch + at % Layout::kWidth];
  }
}

}  // namespace example
