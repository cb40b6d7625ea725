// Compiles one variant of a user's kernel in this process, from the program in which a sweep times it.
#pragma once

#include "pool/protocol.hpp"
#include "user_kernel/variant_program.hpp"
#include "winner/parameters.hpp"

namespace fftune::tool {

struct VariantBuild {
  Variant variant;  ///< with its launch, as the compiler works it out for this SM
  Binary binary;
  std::vector<KernelParameter> parameters;
};

/// Holds the cache to its limit before it adds to it. A failure of the machine is thrown.
Reply compile_here(const Program& program);

// In these two the file must have one size, and the writer learns of the headers that the compiler reads.

/// After a sweep of the variant, this compiles nothing.
void learn_all_headers(VariantWriter& writer, const Variant& variant);

VariantBuild build_variant(VariantWriter& writer, const Variant& variant);

/// Where the FFT with this place in the variant gets its workspace. It may have to run nvcc.
WorkspaceSource build_workspace(const VariantWriter& writer, const Variant& variant, size_t fft);

/// The headers that are the user's, as far as the writer knows them.
std::vector<std::filesystem::path> own_headers(const VariantWriter& writer);

}  // namespace fftune::tool
