#include "system/console.hpp"

#include <fmt/format.h>

#include <cstdio>

namespace fftune::tool {

void inform(std::string_view line) {
  // Unlike fmt::print, this does not throw when the log's disk is full.
  std::fputs(fmt::format("fftune: {}\n", line).c_str(), stderr);
}

void warn(std::string_view line) {
  inform(fmt::format("warning: {}", line));
}

}  // namespace fftune::tool
