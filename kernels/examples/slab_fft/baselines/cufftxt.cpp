// The slab FFT's transform by cufftXt, over a list of devices:
//
//   slab_fft_cufftxt 256 0 1

#include <cstdio>
#include <stdexcept>

#include "../../example.hpp"
#include "../reference.hpp"
#include "xt_fft.hpp"

namespace slab {
namespace {

int parse_device(const std::string& text) {
  int count = 0;
  check(cudaGetDeviceCount(&count));
  for (int device = 0; device < count; ++device) {
    if (text == std::to_string(device)) return device;
  }
  throw std::invalid_argument("the devices are 0 to " + std::to_string(count - 1) + ", not '" + text + "'");
}

bool run(const std::vector<std::string>& arguments) {
  if (arguments.size() < 3) throw std::invalid_argument("give a size and two or more devices, as in 256 0 1");
  const Extent extent = parse_extent(arguments[0]);
  example::require_gpu();
  std::vector<int> devices;
  for (std::size_t i = 1; i < arguments.size(); ++i) devices.push_back(parse_device(arguments[i]));

  Reference reference(extent);
  XtFft fft(extent, devices);
  std::vector<float2> input(extent.points());
  copy(input.data(), reference.data(), input.size());
  fft.upload(input.data());

  bool right = true;
  std::vector<float2> output(input.size());
  const Owned<float2> result = device_array<float2>(output.size());
  for (const auto& [name, direction] :
       {std::pair("forward", fft_direction::forward), std::pair("inverse", fft_direction::inverse)}) {
    fft.transform(direction);
    reference.transform(direction);
    fft.download(output.data());
    copy(result.get(), output.data(), output.size());
    right &= verdict(name, reference.error(result.get(), reference.view()), 2);
  }

  // Each run uploads the input again, which takes far longer than the transform.
  constexpr unsigned kRuns = 5;
  const double time = median_milliseconds(
      kRuns, [&] { fft.upload(input.data()); }, [&] { fft.transform(fft_direction::forward); });
  std::printf("%s by cufftXt on %zu devices: %.3f ms; cuFFT on one GPU: %.3f ms\n", describe(extent).c_str(),
              devices.size(), time, reference.milliseconds());
  return right;
}

}  // namespace
}  // namespace slab

int main(int argc, char** argv) {
  return slab::run_program(argc, argv, slab::run);
}
