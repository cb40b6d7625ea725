#include "user_kernel/variant_space.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "system/error.hpp"

namespace fftune::tool {

VariantSpace::VariantSpace(std::vector<NamedFft> ffts, std::vector<std::vector<FftOption>> options,
                           std::vector<TunedParameter> parameters)
    : ffts_(std::move(ffts)), options_(std::move(options)), parameters_(std::move(parameters)) {
  std::vector<std::string> factors;
  for (const NamedFft& fft : ffts_) {
    axis_of_fft_.push_back(fft.inverse_of ? axis_of_fft_[*fft.inverse_of] : lengths_.size());
    if (fft.inverse_of) continue;
    lengths_.push_back(options_[lengths_.size()].size());
    factors.push_back(fmt::format("{} of {}", lengths_.back(), fft.name));
  }
  for (const TunedParameter& parameter : parameters_) {
    lengths_.push_back(parameter.values.size());
    factors.push_back(fmt::format("{} of {}", lengths_.back(), parameter.name));
  }
  std::uint64_t product = 1;
  for (const size_t length : lengths_) {
    strides_.push_back(product);
    product *= length;
    if (product <= kMostVariants) continue;
    throw bad_input("{} make more than {} variants; list fewer values, or give the FFTs an ept or ffts_per_block",
                    fmt::join(factors, " x "), kMostVariants);
  }
}

std::optional<size_t> VariantSpace::axis_of(std::string_view name) const {
  if (const auto fft = std::ranges::find(ffts_, name, &NamedFft::name); fft != ffts_.end())
    return axis_of_fft_[fft - ffts_.begin()];
  const auto parameter = std::ranges::find(parameters_, name, &TunedParameter::name);
  return parameter != parameters_.end() ? std::optional(options_.size() + (parameter - parameters_.begin()))
                                        : std::nullopt;
}

bool VariantSpace::agrees_on_macro(VariantNumber number) const {
  for (size_t axis = 1; axis < options_.size(); ++axis) {
    if (options_[axis][coordinate(number, axis)].macro != options_[0][coordinate(number, 0)].macro) return false;
  }
  return true;
}

Variant VariantSpace::variant(VariantNumber number) const {
  Variant found;
  for (size_t index = 0; index < ffts_.size(); ++index) {
    const size_t axis = axis_of_fft_[index];
    const NamedFft& fft = ffts_[index];
    const FftOption& option = options_[axis][coordinate(number, axis)];
    found.ffts.push_back({fft.name, option.problem, option.candidate, fft.inverse_of.has_value()});
  }
  for (size_t index = 0; index < parameters_.size(); ++index)
    found.parameters.push_back(
        {parameters_[index].name, parameters_[index].values[coordinate(number, options_.size() + index)]});
  return found;
}

std::optional<VariantNumber> VariantSpace::find(const Variant& wanted) const {
  VariantNumber number = 0;
  for (const ChosenFft& fft : wanted.ffts) {
    const size_t axis = axis_of(fft.name).value_or(options_.size());
    if (axis >= options_.size()) return std::nullopt;
    const auto option = std::ranges::find_if(options_[axis], [&](const FftOption& each) {
      return each.candidate == fft.candidate && each.problem == fft.problem;
    });
    if (option != options_[axis].end()) number = moved(number, axis, option - options_[axis].begin());
  }
  for (size_t index = 0; index < std::min(parameters_.size(), wanted.parameters.size()); ++index) {
    const std::vector<ParameterValue>& values = parameters_[index].values;
    const auto value = std::ranges::find(values, wanted.parameters[index].value);
    if (value != values.end()) number = moved(number, options_.size() + index, value - values.begin());
  }
  return variant(number) == wanted ? std::optional(number) : std::nullopt;
}

}  // namespace fftune::tool
