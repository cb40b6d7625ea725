#pragma once

#include <cstdint>
#include <string_view>

namespace fftune::tool {

/// Of the code and data that get loaded, and not of names: those of internal variables differ from one compile of the
/// same source to the next. Throws if the bytes are not a whole cubin.
std::uint64_t code_hash(std::string_view cubin);

}  // namespace fftune::tool
