// Lays out the space of a kernel with variants at each of its sizes, and finds the mistakes in its file and its source.
#pragma once

#include "pool/workers.hpp"
#include "sweep/current_defaults.hpp"
#include "sweep/summary.hpp"
#include "user_kernel/variant_program.hpp"
#include "user_kernel/variant_space.hpp"

namespace fftune::tool {

/// One for each alternative, with what the FFT fixes over what the pattern does. Throws, with the file and the line, if
/// one is unsupported.
std::vector<Scope> fft_scopes(const VariantWriter& writer, const NamedFft& fft, const Scope& pattern, unsigned sm);

struct KernelSpace {
  Problem problem;  ///< that the results are stored under
  SizedKernel sized;
  VariantSpace space;
  std::vector<VariantNumber> allowed;  ///< those that meet the requirements, ascending
  std::map<Problem, std::string> workspace_makers;

  Point point(VariantNumber number) const;
};

/// Of the sizes that have these problems. Compiles nothing, so no variant is allowed yet.
std::vector<KernelSpace> lay_out_spaces(const VariantWriter& writer, const std::vector<Scope>& sizes,
                                        const Scope& pattern, const CurrentDefaults& defaults);

/// Its replies are in the programs' order.
using CompileAll = std::function<std::vector<Reply>(const std::vector<Program>&)>;

/// Fills in `allowed`. Throws if a requirement does not compile, or leaves nothing.
void apply_requirements(std::vector<KernelSpace>& spaces, const VariantWriter& writer, const CompileAll& compile);

/// For the FFTs whose workspaces are among the arguments.
void make_workspace_makers(std::vector<KernelSpace>& spaces, const VariantWriter& writer, Workers& workers);

/// What to throw when a variant's program does not compile. A mistake in the JSON file takes one line.
Error compile_error(const KernelFile& file, const CompileFailure& failure, const Variant& variant);

}  // namespace fftune::tool
