// The part of libmathdx's documented C interface that fftune calls. The build does not need NVIDIA's headers, so a
// function is looked up by its name, and its parameters are the types of the arguments.
#pragma once

#include <dlfcn.h>

#include "system/error.hpp"

namespace fftune::tool::cufftdx::calls {

/// Every handle and every value.
using Integer = long long;

enum class Status : int { success = 0 };

enum class Operator : int {
  size = 0,
  direction = 1,
  type = 2,
  precision = 3,
  sm = 4,
  execution = 5,
  ffts_per_block = 6,
  elements_per_thread = 7,
  real_options = 9,
  data_place = 10,
  transposition = 14,
};

enum class Knob : int { elements_per_thread = 0, ffts_per_block = 1, transposition = 2 };

enum class Trait : int {
  value_type = 0,
  input_type = 1,
  output_type = 2,
  implicit_type_batching = 3,
  elements_per_thread = 4,
  storage_size = 5,
  stride = 6,
  block_dim = 7,
  shared_memory_size = 8,
  ffts_per_block = 9,
  input_length = 11,
  output_length = 12,
  input_ept = 13,
  output_ept = 14,
  suggested_ffts_per_block = 15,
};

enum class ValueType : int { half2 = 6, complex_half2 = 9, fp32 = 12, complex_fp32 = 13, fp64 = 14, complex_fp64 = 15 };

enum class Option : int { symbol = 0, target_sm = 1, nvrtc_argument = 4 };

constexpr Integer kBlockExecution = 1;

/// In the order of `Precision`. Directions, types, layouts, modes and places of the data have our stored numbers.
constexpr Integer kPrecisions[] = {3, 5, 6};

template <class... Arguments>
Status try_call(void* library, const char* function, Arguments... arguments) {
  void* const address = dlsym(library, function);
  if (address == nullptr) throw bad_environment("this libmathdx has no {}; install 0.5 or later", function);
  return reinterpret_cast<Status (*)(Arguments...)>(address)(arguments...);
}

template <class... Arguments>
void call(void* library, const char* function, Arguments... arguments) {
  const Status status = try_call(library, function, arguments...);
  if (status != Status::success)
    throw bad_environment("libmathdx's {} failed with status {}", function, static_cast<int>(status));
}

/// Owns a descriptor, or some code.
class Handle {
 public:
  Handle(void* library, const char* create, const char* destroy)
      : library_(library), destroy_(dlsym(library, destroy)) {
    calls::call(library, create, &value_);
  }

  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  ~Handle() {
    if (destroy_ != nullptr) reinterpret_cast<Status (*)(Integer)>(destroy_)(value_);
  }

  Integer value() const { return value_; }

  /// With the handle as the first argument.
  template <class... Arguments>
  void call(const char* function, Arguments... arguments) const {
    calls::call(library_, function, value_, arguments...);
  }

 private:
  void* library_;
  void* destroy_;
  Integer value_ = 0;
};

}  // namespace fftune::tool::cufftdx::calls
