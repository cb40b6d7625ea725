#include "winner/parameters.hpp"

#include <bit>

#include "system/error.hpp"
#include "user_kernel/variant_program.hpp"

namespace fftune::tool {
namespace {

/// See kernels/workloads/parameters.cuh.
struct Reported {
  enum class Kind { pointer_to_numbers, pointer_to_vectors, value };

  Kind kind;
  std::optional<NumberType> type;
  unsigned detail;
};

std::vector<Reported> reported_in(const Binary& binary) {
  const std::vector<std::int64_t> constants = constants_in(binary.kernels.at(1).symbol);
  std::vector<Reported> reported;
  for (size_t first = 0; first < constants.size(); first += 3) {
    const std::int64_t type = constants.at(first + 1);
    reported.push_back({static_cast<Reported::Kind>(constants[first]),
                        type < 0 ? std::nullopt : std::optional(static_cast<NumberType>(type)),
                        static_cast<unsigned>(constants.at(first + 2))});
  }
  return reported;
}

KernelParameter as_declared(const Reported& reported) {
  const auto& [kind, type, detail] = reported;
  if (kind != Reported::Kind::value) {
    const bool is_real = type && kind == Reported::Kind::pointer_to_numbers;
    return ArrayParameter{type, is_real ? std::optional(false) : std::nullopt, std::nullopt, detail};
  }
  if (type) return NumberParameter{*type};
  if (std::has_single_bit(detail)) return WorkspaceArgument{static_cast<size_t>(std::countr_zero(detail))};
  if (detail != 0) throw bad_input("it could be the workspace of several FFTs, so list the arguments");
  throw bad_input("it is no pointer, no number and no workspace");
}

KernelParameter as_listed(const Argument& argument, bool is_computed, const Reported& reported) {
  if (const auto* buffer = std::get_if<BufferArgument>(&argument)) {
    // NumPy and CuPy have no complex type of halves, so there pairs of halves stand for one.
    const bool is_half = buffer->type == NumberType::fp16;
    return ArrayParameter{buffer->type, is_half ? std::nullopt : std::optional(buffer->is_complex), buffer->count,
                          reported.detail};
  }
  if (const auto* workspace = std::get_if<WorkspaceArgument>(&argument)) return *workspace;
  const auto& scalar = std::get<ScalarArgument>(argument);
  return is_computed ? KernelParameter(scalar) : NumberParameter{scalar.type};
}

/// As NumPy and PyTorch name it.
std::string array_type_name(std::optional<NumberType> type, bool is_complex) {
  if (!type) return "another type";
  const unsigned bits = 8 * byte_size(*type);
  if (is_complex) return fmt::format("complex{}", 2 * bits);
  if (is_integral(*type)) return std::string(name(*type));
  return fmt::format("{}float{}", type == NumberType::bf16 ? "b" : "", bits);
}

}  // namespace

void add_parameter_report(Program& program, const Variant& variant) {
  std::string workspaces;
  for (const ChosenFft& fft : variant.ffts) workspaces += fmt::format(", {}::workspace_type", fft.name);
  // The header goes first, where none of the user's macros is in force.
  program.device.source.insert(0, "#include <workloads/parameters.cuh>\n");
  program.device.source += fmt::format("using fftune_parameters = workloads::ParametersOf<decltype(&{}){}>::type;\n",
                                       program.kernels.front(), workspaces);
  program.kernels.insert(program.kernels.begin() + 1, "workloads::report_constants<fftune_parameters>");
}

std::vector<KernelParameter> read_parameters(const Binary& binary, const ArgumentList& listed) {
  std::vector<KernelParameter> parameters;
  for (const Reported& reported : reported_in(binary)) {
    const size_t position = parameters.size();
    parameters.push_back(at_place(fmt::format("parameter {} of the kernel", position + 1), [&] {
      if (listed.arguments.empty()) return as_declared(reported);
      return as_listed(listed.arguments.at(position), listed.computed.contains(position), reported);
    }));
  }
  return parameters;
}

void check_array(const ArrayParameter& parameter, const Array& array, bool is_in_own_grid) {
  if ((parameter.type && parameter.type != array.type) ||
      parameter.is_complex.value_or(array.is_complex) != array.is_complex) {
    throw bad_input("it must be of {}, not of {}", array_type_name(parameter.type, parameter.is_complex == true),
                    array_type_name(array.type, array.is_complex));
  }
  if (!array.is_contiguous) throw bad_input("it is strided; the kernel reads a contiguous array in C order");
  if (array.address == 0 && array.length > 0) throw bad_input("it has no memory");
  if (array.address % parameter.alignment != 0)
    throw bad_input("it does not start at a multiple of {} bytes, as the kernel's pointer must", parameter.alignment);
  const unsigned numbers = array.is_complex ? 2 : 1;
  if (is_in_own_grid && parameter.count && parameter.count != array.length * numbers) {
    throw bad_input("it has {} elements, and the kernel's own grid is for {}; give grid= for another batch",
                    array.length, *parameter.count / numbers);
  }
}

}  // namespace fftune::tool
