// A source that NVRTC compiles against the drop-in. Compiling needs no GPU.
#pragma once

#include "gpu/compilation.hpp"

namespace fftune::test {

class RunTimeModule {
 public:
  /// Throws the log if it has an error or a warning. `kernel` is a C++ name, or empty.
  RunTimeModule(const std::string& source, const std::string& kernel, unsigned sm,
                std::vector<std::string> options = {});

  /// Of the kernel's threads.
  unsigned registers() const;

  /// Takes the block and the shared memory from the source's `__constant__` variables `block` and `shared_bytes`.
  void launch(unsigned blocks, std::vector<void*> pointers) const;

 private:
  Compilation compiled_;
};

}  // namespace fftune::test
