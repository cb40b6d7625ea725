#include "backends/tuned_kernel.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "backends/backend.hpp"
#include "model/cpp_text.hpp"
#include "model/description.hpp"

namespace fftune::tool {
namespace {

constexpr std::string_view kLookup = R"(
/// All that a launch needs. The size may be left out where the SM has only one.
template <unsigned Architecture, unsigned Points = 0>
struct Tuned {
  static_assert(Architecture != Architecture, "this kernel was not tuned for this SM and size");
};
)";

/// `type` and `value` go before the names of the FFTs and of the parameters.
std::string qualified_kernel(std::string_view expression, const Variant& variant, const std::string& type,
                             const std::string& value) {
  return renamed(expression, [&, is_function = true](std::string_view word, Naming naming) mutable {
    if (std::exchange(is_function, false) || naming == Naming::member) return std::string(word);
    // A trait of an FFT is a value.
    const bool has_member = trimmed({word.end(), expression.end()}).starts_with("::");
    if (std::ranges::count(variant.ffts, word, &ChosenFft::name) > 0)
      return (has_member ? value : type) + std::string(word);
    return (std::ranges::count(variant.parameters, word, &ChosenParameter::name) > 0 ? value : "") + std::string(word);
  });
}

std::string variant_members(const Variant& variant, const std::string& space) {
  std::string text;
  for (const ChosenFft& fft : variant.ffts) text += fmt::format("  using {0} = {1}::{0};\n", fft.name, space);
  for (const auto& [parameter, value] : variant.parameters)
    text += fmt::format("  static constexpr auto {} = {};\n", parameter, literal(value));
  const LaunchShape& launch = *variant.launch;
  for (const auto& [member, extent] :
       {std::pair("grid", launch.grid), std::pair("block", launch.block), std::pair("cluster", launch.cluster)})
    text += fmt::format("  static constexpr dim3 {}{{{}}};\n", member, fmt::join(extent, ", "));
  return text + fmt::format("  static constexpr unsigned shared_bytes = {};  ///< dynamic\n", launch.shared_bytes);
}

std::string candidate_members(const TunedKernel& kernel, const std::string& space) {
  return fmt::format(
      "  using FFT = {0}::FFT;\n"
      "  using IFFT = {0}::IFFT;\n"
      "  static constexpr dim3 block = FFT::block_dim;\n"
      "  static constexpr unsigned ffts_per_block = FFT::ffts_per_block;  ///< the grid is the batch over this\n"
      "  static constexpr unsigned shared_bytes = {1};  ///< dynamic\n",
      space, kernel.origin.dynamic_shared_bytes(kernel.winner.candidate));
}

}  // namespace

std::string tuned_namespace(std::string_view kernel_or_backend) {
  return as_identifier(fmt::format("tuned_{}", kernel_or_backend));
}

std::string problem_namespace(const Problem& problem) {
  return as_identifier("fft_" + describe(problem));
}

std::string variant_declarations(const Variant& variant, const Library& library) {
  std::string text;
  for (const ChosenFft& fft : variant.ffts) {
    const std::string operators = library.inclusion(fft.problem, fft.candidate).value_or(Inclusion{}).operators;
    text += fmt::format(
        "using {} = {};\n", fft.name,
        cpp_description(library.backend.pinned(fft.described(), fft.candidate), plan::Execution::block, operators));
  }
  for (const auto& [parameter, value] : variant.parameters)
    text += fmt::format("inline constexpr auto {} = {};\n", parameter, literal(value));
  return text;
}

std::string tuned_kernel_name(const Ranked& ranked) {
  const std::string prefix =
      fmt::format("{}::{}::", tuned_namespace(ranked.run->kernel->name), problem_namespace(ranked.problem));
  return qualified_kernel(ranked.run->origin->expression, *ranked.variant, prefix, prefix);
}

std::string format_lookup(const std::vector<TunedKernel>& kernels) {
  // By name, files of version 1 can bring one size in several precisions. Those keep only their namespaces.
  std::map<unsigned, std::map<unsigned, std::vector<const TunedKernel*>>> by_sm;
  for (const TunedKernel& kernel : kernels)
    by_sm[kernel.winner.problem.sm][kernel.winner.problem.size].push_back(&kernel);
  std::string text(kernels.empty() ? "" : kLookup);
  for (const auto& [sm, by_size] : by_sm) {
    for (const auto& [size, found] : by_size) {
      if (found.size() > 1) continue;
      const Ranked& winner = found.front()->winner;
      const std::string space = problem_namespace(winner.problem);
      text += fmt::format(
          "\ntemplate <>\nstruct Tuned<{}, {}> {{\n{}}};\n", sm, size,
          winner.variant ? variant_members(*winner.variant, space) : candidate_members(*found.front(), space));
      if (by_size.size() == 1)
        text += fmt::format("\ntemplate <>\nstruct Tuned<{0}> : Tuned<{0}, {1}> {{}};\n", sm, size);
    }
  }
  return text;
}

std::string format_macros(const std::vector<TunedKernel>& kernels, const std::string& space) {
  if (kernels.empty()) return "";
  const auto& [winner, origin] = kernels.front();
  std::string text;
  if (winner.variant) {
    std::string macro = space + "_kernel";
    std::ranges::transform(macro, macro.begin(), [](unsigned char c) { return std::toupper(c); });
    text +=
        fmt::format("\n/// The kernel, for a Tuned<...>.\n#define {}(...) {}\n", macro,
                    qualified_kernel(origin.expression, *winner.variant, "typename __VA_ARGS__::", "__VA_ARGS__::"));
  }
  for (const auto& define : origin.defines) {
    const auto agrees = [&](const TunedKernel& other) { return std::ranges::count(other.origin.defines, define) > 0; };
    if (std::ranges::all_of(kernels, agrees))
      text += fmt::format("\n#ifndef {0}\n#define {0} {1}\n#endif\n", define.first, define.second);
  }
  return text;
}

}  // namespace fftune::tool
