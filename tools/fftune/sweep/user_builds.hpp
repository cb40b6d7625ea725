// From a variant's cubin to its launch.
#pragma once

#include "sweep/user_spaces.hpp"

namespace fftune::tool {

struct BuiltVariant {
  /// With the variant, the candidate, the hash and the resources.
  Measurement row;
  Launch launch;
  std::optional<std::string> obstacle;  ///< to a launch on this SM
};

/// A measurement of the variant that has no figures yet.
Measurement row_of_variant(const KernelSpace& kernel, Variant variant);

/// Throws bad input, with the file and the line, if its expressions make no launch on any GPU.
BuiltVariant built_variant(const KernelSpace& kernel, VariantNumber number, const Binary& binary,
                           const VariantWriter& writer, const Library& library);

/// Whether the buffers are the same, so that the outputs can be compared.
bool has_same_buffers(const Launch& a, const Launch& b);

}  // namespace fftune::tool
