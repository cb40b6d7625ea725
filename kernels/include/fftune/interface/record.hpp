// The vocabulary of the files that `fftune emit` writes.
#pragma once

#include "../plan/select.hpp"

// Only named here: under NVRTC and plain C++, callers who use half precision include <cuda_fp16.h> themselves.
struct __half;
struct __half2;

namespace fftune_impl {

/// Selection reads the FFTs per block and the id. The other fields follow from the id, and are there for people.
template <unsigned ElementsPerThread, unsigned StorageSize, unsigned ThreadsPerFft, unsigned FftsPerBlock,
          unsigned SharedBytesPerFft, plan::Id Id>
struct block_fft_implementation {
  static constexpr plan::Entry entry{Id, FftsPerBlock};
};

template <class... Implementations>
struct type_list {
  static constexpr unsigned size = sizeof...(Implementations);
  /// One longer than the list, since an array cannot be empty.
  static constexpr plan::Entry entries[size + 1] = {Implementations::entry...};
};

/// Pairs of an id and a number of FFTs per block. Plain numbers cost the compiler far less than types would.
template <plan::Id... Numbers>
struct candidate_list {
  static constexpr unsigned size = sizeof...(Numbers) / 2;

  struct Table {
    plan::Entry entries[size + 1] = {};

    FFTUNE_CONSTEXPR Table() {
      const plan::Id numbers[] = {Numbers..., 0};
      for (unsigned i = 0; i != size; ++i) entries[i] = {numbers[2 * i], static_cast<unsigned>(numbers[2 * i + 1])};
    }
  };

  static constexpr Table table{};
};

/// In place of a record's precision, these make it that of a convolution, a cluster, or cluster_of<convolution_of<T>>.
template <class Precision>
struct convolution_of;
template <class Precision>
struct cluster_of;

template <unsigned... Sms>
struct sm_list {};

struct no_record {
  static constexpr bool defined = false;
  using blobs = type_list<>;
};

}  // namespace fftune_impl
