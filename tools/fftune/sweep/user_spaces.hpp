// Lays out the space of a kernel with variants at each of its sizes, and finds the mistakes in its file and its source.
#pragma once

#include "pool/workers.hpp"
#include "sweep/incumbents.hpp"
#include "sweep/summary.hpp"
#include "user_kernel/variant_program.hpp"
#include "user_kernel/variant_space.hpp"

namespace fftune::tool {

/// One for each of a size's FFTs that is no inverse. Throws, with the file and the line, if one is unsupported.
std::vector<Scope> fft_scopes(const KernelFile& file, const SizedKernel& sized, const Settings& settings, unsigned sm,
                              const Library& library);

struct KernelSpace {
  SizedKernel sized;  ///< with the SM
  VariantSpace space;
  std::vector<VariantNumber> allowed;  ///< those that meet the requirements, ascending
  std::map<Problem, std::string> workspace_makers;

  const Problem& problem() const { return sized.ffts[sized.leading].problem; }
};

struct SpaceContext {
  const KernelFile& file;
  const Settings& settings;
  const Library& library;
  const Incumbents& incumbents;
  unsigned sm;
};

/// Of the sizes with these places in the file's lists. Compiles nothing, so none is allowed yet.
std::vector<KernelSpace> lay_out_spaces(const SpaceContext& context, const std::vector<size_t>& places);

/// Fills in `allowed`. Throws if a requirement does not compile, or leaves nothing.
void apply_requirements(std::vector<KernelSpace>& spaces, const KernelFile& file, const VariantWriter& writer,
                        Workers& workers);

/// For the FFTs whose workspaces are among the arguments.
void make_workspace_makers(std::vector<KernelSpace>& spaces, const VariantWriter& writer, Workers& workers);

/// What to throw when a variant's program does not compile. A mistake in the JSON file takes one line.
Error compile_error(const KernelFile& file, const CompileFailure& failure, const Variant& variant);

}  // namespace fftune::tool
