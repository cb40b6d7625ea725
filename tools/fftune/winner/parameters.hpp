// What a call of a user's kernel must be given, and the checks that come before its launch.
#pragma once

#include "model/arguments.hpp"
#include "model/program.hpp"
#include "user_kernel/tuning.hpp"

namespace fftune::tool {

/// What is empty is left to the caller.
struct ArrayParameter {
  std::optional<NumberType> type;
  std::optional<bool> is_complex;
  std::optional<std::uint64_t> count;  ///< in the kernel's own grid, with a complex value as two
  unsigned alignment = 1;
};

struct NumberParameter {
  NumberType type;
};

/// The caller gives the first two kinds. A `ScalarArgument` is one whose value the compiler worked out.
using KernelParameter = std::variant<ArrayParameter, NumberParameter, ScalarArgument, WorkspaceArgument>;

/// Puts a kernel second in a variant's program, whose name describes the parameters of the first.
void add_parameter_report(Program& program, const Variant& variant);

/// From that program, and from the kernel's file if it lists arguments. Those must have their computed values.
std::vector<KernelParameter> read_parameters(const Binary& binary, const ArgumentList& listed);

/// An array as its own library describes it.
struct Array {
  std::uintptr_t address = 0;
  std::optional<unsigned> gpu;
  std::optional<NumberType> type;  ///< empty if it is none of ours
  bool is_complex = false;
  std::uint64_t length = 0;  ///< with a complex value as one
  bool is_contiguous = false;
};

/// Throws bad input that says what is wrong with the array.
void check_array(const ArrayParameter& parameter, const Array& array, bool is_in_own_grid);

}  // namespace fftune::tool
