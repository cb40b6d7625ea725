#include "worker/exercise.hpp"

#include <algorithm>
#include <cmath>

#include "worker/leading_problem.hpp"

namespace fftune::tool {
namespace {

constexpr std::uint64_t kInputSeed = 1;
constexpr std::uint64_t kFilterSeed = 2;

Numbers rounded(Precision precision, const Numbers& numbers) {
  return to_numbers(number_type(precision), to_bytes(number_type(precision), numbers));
}

Numbers scaled(Numbers numbers, double factor) {
  for (double& number : numbers) number *= factor;
  return numbers;
}

/// From FFT after FFT to row after row: half precision interleaves two FFTs, number by number.
Numbers to_rows(const Numbers& ffts, size_t row_count, Precision precision) {
  const size_t batching = plan::implicit_batching(precision);
  const size_t length = ffts.size() / row_count / batching;
  Numbers rows(ffts.size());
  for (size_t fft = 0; fft < row_count * batching; ++fft) {
    const size_t first = fft / batching * batching * length + fft % batching;
    for (size_t i = 0; i < length; ++i) rows[first + i * batching] = ffts[fft * length + i];
  }
  return rows;
}

/// The gains are about 1/√N, which keeps a convolution within the range of half precision.
Numbers random_filter(const Problem& forward) {
  const Numbers gains =
      random_inputs(plan::inverse_of(forward), plan::implicit_batching(forward.precision), kFilterSeed);
  return rounded(forward.precision, scaled(gains, 1 / std::sqrt(forward.size)));
}

Numbers filtered(Numbers spectra, const Numbers& filter) {
  for (size_t i = 0; i < spectra.size(); i += 2) {
    const size_t k = i % filter.size();
    const auto product = std::complex(spectra[i], spectra[i + 1]) * std::complex(filter[k], filter[k + 1]);
    spectra[i] = product.real();
    spectra[i + 1] = product.imag();
  }
  return spectra;
}

/// Rounding errors grow with √log N. The margin admits Bluestein and rough twiddles, and no real mistake.
double error_bound(const Problem& problem, unsigned transforms) {
  constexpr int kMantissaBits[] = {11, 24, 53};
  constexpr double kMargin = 16;
  const double unit_roundoff = std::ldexp(1, -kMantissaBits[static_cast<size_t>(problem.precision)]);
  return kMargin * unit_roundoff * std::sqrt(transforms * std::log2(2.0 * problem.size));
}

}  // namespace

unsigned ffts_per_repeat(const Problem& problem) {
  return plan::is_real(problem) ? 2 : 1;
}

Repetition verified_repetition(const Problem& problem) {
  if (problem.precision != Precision::fp16) return {};
  return {1, rounded(Precision::fp16, {1 / std::sqrt(problem.size)}).front()};
}

Repetition timed_repetition(const Problem& problem) {
  // From 2^−100 to 2^100, which leaves fp32 room for what happens inside a transform. Every precision gets as many.
  constexpr double kUsableBits = 200;
  constexpr double kMostFfts = 64;
  const double bits_per_fft = std::log2(problem.size) / 2;
  const auto repeats =
      static_cast<unsigned>(std::min(kUsableBits / bits_per_fft, kMostFfts)) / ffts_per_repeat(problem);
  if (problem.precision == Precision::fp16) return {repeats, verified_repetition(problem).factor};
  return {repeats, std::exp2(-std::round(repeats * ffts_per_repeat(problem) * bits_per_fft / 2))};
}

Exercise::Exercise(const Problem& problem, Workload workload, const Dft& dft)
    : workload_(workload), type_(number_type(problem.precision)), period_(problem.size > 1024 ? 13 : 251) {
  const Problem first = leading_problem(problem, workload);
  const Numbers inputs = random_inputs(first, period_ * plan::implicit_batching(problem.precision), kInputSeed);
  input_ = to_bytes(type_, to_rows(inputs, period_, problem.precision));

  Numbers outputs = transform(first, inputs, dft);
  unsigned transforms = 1;
  if (workload == Workload::conv) {
    const Numbers filter = random_filter(first);
    filter_ = to_bytes(type_, to_rows(filter, 1, problem.precision));
    outputs = filtered(std::move(outputs), filter);
    transforms = 2;
  } else if (workload == Workload::resident) {
    transforms = ffts_per_repeat(problem);
    outputs = scaled(std::move(outputs), std::pow(verified_repetition(problem).factor, transforms));
  }
  if (transforms == 2) outputs = transform(plan::inverse_of(first), outputs, dft);
  expected_ = to_rows(outputs, period_, problem.precision);
  output_length_ = plan::output_length(transforms == 2 ? plan::inverse_of(first) : first);
  tolerance_ = error_bound(problem, transforms);
}

void Exercise::compare(std::uint64_t first_row, std::string_view rows, Deviation& deviation) const {
  size_t index = first_row % period_ * (expected_.size() / period_);
  for (const double actual : to_numbers(type_, rows)) {
    deviation.add(actual, expected_[index]);
    if (++index == expected_.size()) index = 0;
  }
}

Timing judge(const Deviation& deviation, double tolerance) {
  const std::optional<double> error = deviation.relative_error();
  if (!error) return {.status = Status::wrong, .message = "some output was not written, or is not finite"};
  if (*error <= tolerance) return {.status = Status::ok, .error = error};
  return {.status = Status::wrong,
          .error = error,
          .message = fmt::format("the relative L2 error is {:.1e}, above {:.1e}", *error, tolerance)};
}

}  // namespace fftune::tool
