#include "runtime/memory.hpp"

#include "runtime/context.hpp"

namespace fftune::tool::gpu {

Allocation::Allocation(size_t bytes) : size_(bytes) {
  if (bytes > 0) check(driver().cuMemAlloc(&address_, bytes));
}

Allocation::Allocation(std::string_view bytes) : Allocation(bytes.size()) {
  if (bytes.empty()) return;
  run_aside([&](CUstream stream) { check(driver().cuMemcpyHtoDAsync(address_, bytes.data(), bytes.size(), stream)); });
}

Allocation::~Allocation() {
  if (address_ != 0) driver().cuMemFree(address_);
}

}  // namespace fftune::tool::gpu
