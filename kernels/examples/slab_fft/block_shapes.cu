#include <stdexcept>
#include <string>

#include <fftune/fft.hpp>

#include "block_shapes.hpp"
#include "pass_kernels.cuh"
#include "slab_settings.hpp"

namespace slab {
namespace {

using namespace fftune;

template <unsigned Length>
using Problem = decltype(Size<Length>() + Precision<float>() + Type<fft_type::c2c>() +
                         Direction<fft_direction::forward>() + SM<kSm>() + Block());

template <class FFT>
PassKernels kernels_of() {
  return {{reinterpret_cast<const void*>(&transposing_pass<FFT>), FFT::block_dim, FFT::shared_memory_size},
          {reinterpret_cast<const void*>(&in_place_pass<FFT>), FFT::block_dim, FFT::shared_memory_size}};
}

template <class FFT>
void add_if_supported(std::vector<BlockShape>& shapes) {
  if constexpr (is_supported<FFT, kSm>::value) {
    using IFFT = replace_t<FFT, Direction<fft_direction::inverse>>;
    shapes.push_back({FFT::elements_per_thread, FFT::ffts_per_block, kernels_of<FFT>(), kernels_of<IFFT>()});
  }
}

template <unsigned Length, unsigned... Elements, unsigned... Ffts>
std::vector<BlockShape> shapes_of(List<Shape<Elements, Ffts>...> /*listed*/) {
  using Open = Problem<Length>;
  std::vector<BlockShape> shapes;
  add_if_supported<decltype(Open() + FFTsPerBlock<Open::suggested_ffts_per_block>())>(shapes);
  (add_if_supported<decltype(Open() + ElementsPerThread<Elements>() + FFTsPerBlock<Ffts>())>(shapes), ...);
  return shapes;
}

template <unsigned... Each>
std::vector<BlockShape> find_shapes(unsigned length, std::integer_sequence<unsigned, Each...> /*built*/) {
  std::string built;
  for (const auto& [each, shapes] : {std::pair(Each, shapes_of<Each>(Shapes()))...}) {
    if (each == length) return shapes;
    built += " " + std::to_string(each);
  }
  throw std::invalid_argument("this build has kernels for the lengths" + built + "; add " + std::to_string(length) +
                              " to the CMake variable SLAB_FFT_LENGTHS");
}

}  // namespace

std::vector<BlockShape> block_shapes(unsigned length) {
  return find_shapes(length, Lengths());
}

}  // namespace slab
