// Deals a block's output out again so that neighbouring threads hold the same element of neighbouring rows. A
// transposed store then writes runs as long as the block has rows.
//
// With R rows of T threads, thread n = x + y·T gives up its elements x + i·T of row y, and takes the elements
// n / R + i·T of row n mod R. They pass through shared memory, as many slots i at a time as the FFT's scratch holds.
#pragma once

#include "global_memory.cuh"

namespace workloads {

template <class FFT>
struct Tile {
  using Value = typename FFT::output_type;

  static constexpr unsigned kRows = FFT::ffts_per_block / FFT::implicit_type_batching;
  static constexpr unsigned kThreads = FFT::stride;

  /// The threads that read together take kBanks values from the rows, and the padding puts those in different banks.
  static constexpr unsigned kBanks = 128 / sizeof(Value);
  static constexpr unsigned kPitch = kThreads + (kThreads % 2 == 1 ? 0 : kRows < kBanks ? kBanks / kRows : 1);
  static constexpr unsigned kSlotBytes = kRows * kPitch * sizeof(Value);

  /// Where the scratch holds not even one slot, the tile is static shared memory of about this size.
  static constexpr unsigned kOwnBytes = 8192;
  static constexpr bool kInScratch = FFT::shared_memory_size >= kSlotBytes;
  static constexpr unsigned kMostSlots =
      kInScratch ? FFT::shared_memory_size / kSlotBytes : (kOwnBytes + kSlotBytes - 1) / kSlotBytes;
  static constexpr unsigned kRounds = (FFT::output_ept + kMostSlots - 1) / kMostSlots;
  static constexpr unsigned kSlots = (FFT::output_ept + kRounds - 1) / kRounds;

  static __device__ __forceinline__ Value* memory() {
    if constexpr (kInScratch) {
      extern __shared__ __align__(16) unsigned char scratch[];
      return reinterpret_cast<Value*>(scratch);
    } else {
      static __shared__ __align__(16) unsigned char own[kSlots * kSlotBytes];
      return reinterpret_cast<Value*>(own);
    }
  }
};

/// Calls `store(row, element, value)` once for each output of the block's first `rows` rows. Every thread must call it,
/// after `execute`.
template <class FFT, class Store>
__device__ __forceinline__ void store_transposed(const typename FFT::value_type* thread_data, Store store,
                                                 unsigned rows = Tile<FFT>::kRows) {
  using Shape = Tile<FFT>;
  const auto* slots = reinterpret_cast<const typename Shape::Value*>(thread_data);
  if constexpr (Shape::kRows == 1 || Shape::kThreads == 1) {
    if (threadIdx.y >= rows) return;
#pragma unroll
    for (unsigned i = 0; i < FFT::output_ept; ++i) {
      if (holds_element<FFT>(i, FFT::output_length)) store(threadIdx.y, threadIdx.x + i * Shape::kThreads, slots[i]);
    }
  } else {
    constexpr unsigned kSlotValues = Shape::kRows * Shape::kPitch;
    const unsigned thread = threadIdx.x + threadIdx.y * Shape::kThreads;
    const unsigned row = thread % Shape::kRows;
    const unsigned column = thread / Shape::kRows;
    auto* const given = Shape::memory() + threadIdx.y * Shape::kPitch + threadIdx.x;
    const auto* const taken = Shape::memory() + row * Shape::kPitch + column;
#pragma unroll
    for (unsigned first = 0; first < FFT::output_ept; first += Shape::kSlots) {
      if (Shape::kInScratch || first > 0) __syncthreads();
#pragma unroll
      for (unsigned i = 0; i < Shape::kSlots; ++i) {
        if (first + i < FFT::output_ept) given[i * kSlotValues] = slots[first + i];
      }
      __syncthreads();
      if (row >= rows) continue;
#pragma unroll
      for (unsigned i = 0; i < Shape::kSlots; ++i) {
        const unsigned least = (first + i) * Shape::kThreads;
        if (least + Shape::kThreads <= FFT::output_length || least + column < FFT::output_length) {
          store(row, least + column, taken[i * kSlotValues]);
        }
      }
    }
  }
}

}  // namespace workloads
