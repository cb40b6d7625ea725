// Memory on the GPU of the current context.
#pragma once

#include <string_view>
#include <utility>

#include "runtime/driver.hpp"

namespace fftune::tool::gpu {

class Allocation {
 public:
  explicit Allocation(size_t bytes);
  /// Holds a copy of the bytes when it returns, and has waited for no other work on the GPU.
  explicit Allocation(std::string_view bytes);

  Allocation(Allocation&& other) noexcept : address_(std::exchange(other.address_, 0)), size_(other.size_) {}

  Allocation& operator=(Allocation&&) = delete;
  ~Allocation();

  CUdeviceptr address() const { return address_; }

  size_t size() const { return size_; }

 private:
  CUdeviceptr address_ = 0;
  size_t size_;
};

}  // namespace fftune::tool::gpu
