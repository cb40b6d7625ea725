// The spectra of real signals of 2018 samples. Folding reads them as 1009 complex values, which halves the work.
// 1009 is a large prime, so the transform needs a workspace.
#include <fftune/fft.hpp>

#include "example.hpp"

using namespace fftune;

constexpr unsigned kSamples = 2018;

using FFT = decltype(Size<kSamples>() + Precision<float>() + Type<fft_type::r2c>() +
                     RealFFTOptions<complex_layout::natural, real_mode::folded>() + SM<EXAMPLE_SM>() + Block());
static_assert(FFT::input_length == kSamples / 2 && FFT::output_length == kSamples / 2 + 1);

__global__ void __launch_bounds__(FFT::max_threads_per_block)
    spectra(const FFT::input_type* input, FFT::output_type* output, FFT::workspace_type workspace) {
  extern __shared__ __align__(16) unsigned char scratch[];
  FFT::value_type values[FFT::storage_size];
  FFT::load(values, input + size_t{blockIdx.x} * FFT::input_length);
  FFT().execute(values, scratch, workspace);
  FFT::store(values, output + size_t{blockIdx.x} * FFT::output_length);
}

int main() {
  example::require_gpu();
  constexpr unsigned kBlocks = 8;
  std::vector<float> samples;
  for (const auto value : example::random_signal(kBlocks * kSamples)) samples.push_back(value.real());

  const example::DeviceArray input(samples);
  const example::DeviceArray output(example::Signal(kBlocks * FFT::output_length));
  const auto workspace = make_workspace<FFT>();
  spectra<<<kBlocks, FFT::block_dim, FFT::shared_memory_size>>>(input.as<FFT::input_type>(),
                                                                output.as<FFT::output_type>(), workspace);
  return example::verdict(output.read(), example::dft({samples.begin(), samples.end()}, kSamples, FFT::output_length));
}
