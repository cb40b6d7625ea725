#include "system/console.hpp"

#include <fmt/format.h>

namespace fftune::tool {

void inform(std::string_view line) {
  fmt::print(stderr, "fftune: {}\n", line);
}

void warn(std::string_view line) {
  inform(fmt::format("warning: {}", line));
}

}  // namespace fftune::tool
