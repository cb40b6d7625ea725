// Answers go to stdout; progress and warnings to stderr.
#pragma once

#include <string_view>

namespace fftune::tool {

void inform(std::string_view line);
void warn(std::string_view line);

}  // namespace fftune::tool
