// The programs of a kernel with variants: one that times a variant, and those that only evaluate expressions.
#pragma once

#include "backends/library.hpp"
#include "user_kernel/kernel_file.hpp"

namespace fftune::tool {

/// What the compiler made of one variant's expressions.
struct Evaluation {
  LaunchShape launch;  ///< without the static shared memory
  std::vector<Argument> arguments;
};

/// The values in the symbol of a program's last kernel. See kernels/workloads/constants.cuh.
std::vector<std::int64_t> constants_in(std::string_view symbol);

class VariantWriter {
 public:
  /// The library and the file, which must have a tuning, must outlive it.
  VariantWriter(const Library& library, const KernelFile& file);

  /// Its first kernel is the user's.
  Program timed(const SizedKernel& sized, const Variant& variant) const;

  /// Takes the constants of that program. Throws, with the file and the line, if they make no launch on the FFTs' SM.
  Evaluation evaluation(const SizedKernel& sized, const std::vector<std::int64_t>& constants) const;

  /// Evaluates a requirement for each variant, which needs to have only the names in it. It does not see the source.
  /// `beside` is any FFT of the kernel, for a requirement that names none.
  Program requirement(const Expression& expression, const std::vector<Variant>& variants,
                      const ChosenFft& beside) const;

  /// The same, far sooner, for one that does not need the library.
  Program requirement_of_numbers(const Expression& expression, const std::vector<Variant>& variants, unsigned sm) const;

  /// Takes the constants of either program.
  static bool is_met(const std::vector<std::int64_t>& constants, size_t index);

  /// Has only the workspace maker. Empty if the problem needs none.
  std::optional<Program> workspace_maker(const Problem& problem) const;

 private:
  Program with_ffts(const std::vector<ChosenFft>& ffts) const;
  Program with_verdicts(Program program, const Expression& expression, const std::vector<Variant>& variants,
                        const std::vector<ChosenFft>& types) const;
  Unit targeted(Unit unit, unsigned sm) const;
  std::string located(size_t line, std::string_view code) const;
  std::string names_of(const Variant& variant, const std::vector<ChosenFft>& types) const;
  std::string extent_definition(std::string_view variable, const std::vector<Expression>& axes) const;
  std::string launch_constants(const SizedKernel& sized, const Variant& variant) const;

  const Library& library_;
  const KernelFile& file_;
  std::filesystem::path kernels_folder_;
  std::uint64_t headers_hash_;
};

}  // namespace fftune::tool
