// Identity by content, which survives export and merge. Databases hold these values, so they must not change.
#pragma once

#include <cstdint>

#include "model/measurement.hpp"

namespace fftune::tool {

std::uint64_t fingerprint(const Run& run);

/// Leaves out the message, which is only for people.
std::uint64_t fingerprint(const Measurement& measurement);

}  // namespace fftune::tool
