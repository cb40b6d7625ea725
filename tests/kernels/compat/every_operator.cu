// One program with each operator of cuFFTDx 1.6 to 1.8. It is built as relocatable code for two architectures at once.
#include "every_operator.hpp"

#include <cufftdx.hpp>
#include <cufftdx/utils.hpp>

#include "../support/transform_kernel.hpp"

using namespace cufftdx;
using namespace cufftdx::experimental;
using fftune::test::Launchable;
using transform_kernel::Form;

template <class FFT, Form F>
__global__ void kernel(const typename FFT::input_type* input, typename FFT::output_type* output,
                       typename FFT::workspace_type workspace) {
  CUFFTDX_SKIP_IF_NOT_APPLICABLE_SM_BLOCK(FFT) {
    extern __shared__ __align__(16) byte shared[];
    transform_kernel::run<FFT, F, true>(input, output, reinterpret_cast<typename FFT::value_type*>(shared), workspace);
  }
}

template <class FFT, Form F = Form::registers>
static Launchable launchable(const char* name, dim3 block = FFT::block_dim,
                             unsigned bytes = transform_kernel::shared_bytes<FFT, F>()) {
  const unsigned rows = transform_kernel::rows_per_block<FFT, F>() * block.y / FFT::block_dim.y;
  return {name, fftune::traits::problem_of<FFT>(), rows, [=](const void* input, void* output, unsigned blocks) {
            cudaError_t error = cudaSuccess;
            const auto workspace = make_workspace<FFT>(error, nullptr);
            if (!workspace.valid()) return error;
            kernel<FFT, F><<<blocks, block, bytes>>>(static_cast<const typename FFT::input_type*>(input),
                                                     static_cast<typename FFT::output_type*>(output), workspace);
            error = cudaGetLastError();
            return error != cudaSuccess ? error : cudaDeviceSynchronize();
          }};
}

template <unsigned Architecture>
using Base =
    decltype(Block() + Size<64>() + Direction<fft_direction::forward>() + ElementsPerThread<8>() + SM<Architecture>());

static std::vector<Launchable> launchables() {
  using One = Base<TEST_SM>;
  using Four = decltype(One() + FFTsPerBlock<4>());
  using Transposed = ThreadLayout<thread_layout::transposed>;
  using Folded =
      decltype(Four() + Type<fft_type::r2c>() + RealFFTOptions<complex_layout::natural, real_mode::folded>());
  using Dynamic = decltype(One() + DynamicBatching());
  return {
      launchable<decltype(Four() + Transposition<transposition::none>())>("none"),
      launchable<decltype(Four() + Transposition<transposition::by_component>())>("by_component"),
      launchable<decltype(Four() + Transposition<transposition::by_component_padded>())>("by_component_padded"),
      launchable<decltype(Four() + Transposition<transposition::by_complex>() + CodeType<code_type::ltoir>())>(
          "by_complex"),
      launchable<decltype(Folded() + Transposed())>("transposed, folded"),
      launchable<decltype(Four() + Transposed() + Precision<__half>()), Form::shared>("transposed, half, shared"),
      launchable<decltype(replace_t<Four, Size<67>>() + Transposed() + BlockDim<5, 40>())>("transposed, workspace"),
      launchable<decltype(One() + FFTsPerBlock<7>() + ThreadLinearization() + BlockDim<5, 4, 3>())>("linearized"),
      launchable<decltype(One() + BlockDim<10, 3>())>("a filled block"),
      launchable<decltype(One() + ThreadLinearization() + BlockDim<5, 4, 3>())>("a filled, linearized block"),
      launchable<decltype(replace_t<Four, Size<330>>() + Type<fft_type::r2c>())>("empty slots"),
      launchable<decltype(extract_fft_description_t<Four>() + Block() + ThreadLinearization() + Transposed())>("both"),
      launchable<Dynamic>("dynamic", {Dynamic::stride, 5},
                          experimental::utils::get_shared_memory_size_for_dynamic_batching<Dynamic>(5)),
      launchable<replace_t<Base<OTHER_SM>, Size<128>>>("for the other SM"),
  };
}

std::vector<Launchable> fftune::test::every_operator() {
  return launchables();
}
