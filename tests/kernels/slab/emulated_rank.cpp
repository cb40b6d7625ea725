#include "emulated_rank.hpp"

#include <fftw3.h>

#include <random>

#include "emulated_cuda.hpp"
// The emulation's macros must come first.
#include "pass_kernels.cuh"

namespace slab::test {
namespace {

using namespace fftune;

enum class Store { transposed, in_place };

/// Five rows divide no length, so each plane's last block reaches past it.
template <unsigned Length, fft_direction Way>
void run_pass(Store store, const PassArguments& arguments) {
  using FFT =
      decltype(Size<Length>() + Direction<Way>() + ElementsPerThread<2>() + FFTsPerBlock<5>() + SM<900>() + Block());
  const dim3 grid(plan::ceil_div(arguments.pass.rows, FFT::ffts_per_block), arguments.pass.planes);
  fftune::test::run_grid<FFT>(grid, store == Store::transposed ? transposing_pass<FFT> : in_place_pass<FFT>, arguments);
}

template <fft_direction Way>
void run_pass(Store store, const PassArguments& arguments) {
  if (arguments.pass.length == kExtent.x) run_pass<kExtent.x, Way>(store, arguments);
  if (arguments.pass.length == kExtent.y) run_pass<kExtent.y, Way>(store, arguments);
  if (arguments.pass.length == kExtent.z) run_pass<kExtent.z, Way>(store, arguments);
}

void run_pass(Store store, fft_direction direction, const PassArguments& arguments) {
  if (direction == fft_direction::forward) return run_pass<fft_direction::forward>(store, arguments);
  run_pass<fft_direction::inverse>(store, arguments);
}

constexpr float kScale = 0.125;

}  // namespace

EmulatedRank::EmulatedRank(unsigned rank, unsigned ranks)
    : decomposition_(kExtent, ranks), rank_(rank), slab_(decomposition_.slab_points()), expected_(kExtent.points()) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> uniform(-1, 1);
  for (auto& value : expected_) value = {uniform(random), uniform(random)};
  for (std::size_t i = 0; i < slab_.size(); ++i) {
    const std::complex<float> value(expected_[rank * slab_.size() + i]);
    slab_[i] = {value.real(), value.imag()};
  }
}

void EmulatedRank::scatter(fft_direction direction, const std::vector<float2*>& outboxes) {
  run_pass(Store::transposed, direction,
           {decomposition_.passes(layout_).scatter, slab_.data(), outboxes.data(), 0, kScale});
}

double EmulatedRank::turn_and_finish(fft_direction direction, const float2* inbox) {
  const Passes passes = decomposition_.passes(layout_);
  float2* const slab = slab_.data();
  run_pass(Store::transposed, direction, {passes.turn, const_cast<float2*>(inbox), &slab});
  run_pass(Store::in_place, direction, {passes.finish, slab, nullptr});
  layout_ = reversed(layout_);

  auto* const whole = reinterpret_cast<fftwl_complex*>(expected_.data());
  const int sign = direction == fft_direction::forward ? FFTW_FORWARD : FFTW_BACKWARD;
  fftwl_plan fftw = fftwl_plan_dft_3d(kExtent.x, kExtent.y, kExtent.z, whole, whole, sign, FFTW_ESTIMATE);
  fftwl_execute(fftw);
  fftwl_destroy_plan(fftw);
  for (auto& value : expected_) value *= kScale;

  const View view = decomposition_.view(layout_, rank_);
  long double difference = 0;
  long double norm = 0;
  for (std::size_t i = 0; i < view.points; ++i) {
    const std::complex<long double> expected = expected_.at(view.place(i));
    difference += std::norm(std::complex<long double>(slab_[i].x, slab_[i].y) - expected);
    norm += std::norm(expected);
  }
  return static_cast<double>(std::sqrt(difference / norm));
}

}  // namespace slab::test
