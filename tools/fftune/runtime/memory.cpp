#include "runtime/memory.hpp"

#include <memory>

namespace fftune::tool::gpu {

Allocation::Allocation(size_t bytes) : size_(bytes) {
  if (bytes > 0) check(driver().cuMemAlloc(&address_, bytes));
}

Allocation::Allocation(std::string_view bytes) : Allocation(bytes.size()) {
  if (bytes.empty()) return;
  // The default stream would wait for the caller's, and so break a capture.
  CUstream stream = nullptr;
  check(driver().cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  const std::unique_ptr<CUstream_st, CUresult (*)(CUstream)> owner(stream, driver().cuStreamDestroy);
  check(driver().cuMemcpyHtoDAsync(address_, bytes.data(), bytes.size(), stream));
  check(driver().cuStreamSynchronize(stream));
}

Allocation::~Allocation() {
  if (address_ != 0) driver().cuMemFree(address_);
}

}  // namespace fftune::tool::gpu
