// What NVRTC makes of a test's source. It needs no GPU.
#pragma once

#include <string>
#include <vector>

namespace fftune::test {

struct Compilation {
  std::string log;
  std::string cubin;
  std::string symbol;  ///< of the kernel
};

/// As C++17. `kernel` is a C++ name, or empty. Throws the log if it has an error or a warning.
Compilation compile(const std::string& source, const std::string& kernel, unsigned sm,
                    std::vector<std::string> options);

}  // namespace fftune::test
