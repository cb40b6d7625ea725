// The traits of a seeded sample of descriptions. It is compiled once with cuFFTDx's headers and once with the drop-in.
#include "trait_table.hpp"

#include <utility>

#include <cufftdx.hpp>

#define TRAIT(...) \
  { #__VA_ARGS__, static_cast < unsigned>(__VA_ARGS__) }

namespace trait_table {
namespace {

using namespace cufftdx;

constexpr unsigned kSamples = 160;

/// The `draw`th choice for a sample.
template <class T>
constexpr T among(unsigned sample, unsigned draw, std::initializer_list<T> options) {
  unsigned long long mixed = (sample * 16ULL + draw + 1) * 0x9E3779B97F4A7C15ULL;
  mixed = (mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9ULL;
  return options.begin()[(mixed >> 33) % options.size()];
}

template <bool Wanted, class Operator, class Base>
constexpr auto with(Base base) {
  if constexpr (Wanted) {
    return base + Operator();
  } else {
    return base;
  }
}

template <unsigned I>
struct Sample {
  static constexpr bool kThread = among(I, 0, {0, 0, 0, 0, 0, 1}) == 1;
  static constexpr unsigned kSize =
      kThread ? among(I, 1, {2U, 7U, 12U, 16U, 32U, 39U})
              : among(I, 1, {4U, 16U, 36U, 49U, 64U, 81U, 96U, 97U, 100U, 128U, 243U, 256U, 768U, 1024U, 4096U});
  static constexpr unsigned kSm = among(I, 2, {700U, 800U, 860U, 900U, 900U, 1200U});
  static constexpr unsigned kBytes = among(I, 3, {2U, 4U, 4U, 8U});
  static constexpr fft_type kType = among(I, 4, {fft_type::c2c, fft_type::r2c, fft_type::c2r});
  static constexpr complex_layout kLayout =
      among(I, 5,
            {complex_layout::natural, kSize % 2 == 0 ? complex_layout::packed : complex_layout::natural,
             complex_layout::full});
  static constexpr bool kFolded = (kSize & (kSize - 1)) == 0 && kSize > 4 && among(I, 6, {false, true});
  /// Zero for none.
  static constexpr unsigned kElements = kThread          ? 0
                                        : kSize % 3 == 0 ? among(I, 7, {0U, 3U, 6U, 8U, 9U, 10U})
                                                         : among(I, 7, {0U, 4U, 4U, 8U, 10U, 16U});
  static constexpr unsigned kFfts = kThread || kSize > 1024 ? 0 : among(I, 8, {0U, 2U, 4U});

  static constexpr auto problem() {
    using Real = std::conditional_t<kBytes == 2, __half, std::conditional_t<kBytes == 4, float, double>>;
    using Way = Direction<among(I, 9, {fft_direction::forward, fft_direction::inverse})>;
    using Options = RealFFTOptions<kLayout, kFolded ? real_mode::folded : real_mode::normal>;
    const auto typed = Size<kSize>() + Precision<Real>() + Type<kType>();
    return with<kType == fft_type::c2c, Way>(with<kType != fft_type::c2c, Options>(typed));
  }

  using Problem = decltype(problem());
  using Open = decltype(with<kFfts != 0, FFTsPerBlock<kFfts>>(
      with<kElements != 0, ElementsPerThread<kElements>>(Problem() + std::conditional_t<kThread, Thread, Block>())));
};

template <class FFT>
Traits thread_traits() {
  return {TRAIT(FFT::input_length),
          TRAIT(FFT::output_length),
          TRAIT(FFT::implicit_type_batching),
          TRAIT(sizeof(typename FFT::value_type)),
          TRAIT(alignof(typename FFT::value_type)),
          TRAIT(sizeof(typename FFT::input_type)),
          TRAIT(sizeof(typename FFT::output_type)),
          TRAIT(FFT::elements_per_thread),
          TRAIT(FFT::storage_size),
          TRAIT(FFT::input_ept),
          TRAIT(FFT::output_ept),
          TRAIT(FFT::stride)};
}

template <class FFT>
Traits block_traits() {
  Traits traits = thread_traits<FFT>();
  traits.insert({TRAIT(FFT::ffts_per_block), TRAIT(FFT::block_dim.x), TRAIT(FFT::block_dim.y), TRAIT(FFT::block_dim.z),
                 TRAIT(FFT::max_threads_per_block), TRAIT(FFT::shared_memory_size), TRAIT(FFT::requires_workspace)});
  return traits;
}

template <unsigned I>
Row row() {
  using S = Sample<I>;
  using D = typename S::Problem;
  Row made{{TRAIT(S::kThread), TRAIT(S::kSize), TRAIT(S::kSm), TRAIT(S::kBytes), TRAIT(S::kType), TRAIT(S::kLayout),
            TRAIT(S::kFolded), TRAIT(S::kElements), TRAIT(S::kFfts)},
           {TRAIT(size_of<D>::value), TRAIT(type_of<D>::value), TRAIT(direction_of<D>::value),
            TRAIT(sizeof(precision_of_t<D>)), TRAIT(real_fft_layout_of<D>::value), TRAIT(real_fft_mode_of<D>::value),
            TRAIT(is_fft<D>::value), TRAIT(is_fft_execution<D>::value), TRAIT(is_complete_fft<D>::value),
            TRAIT(is_complete_fft<typename S::Open>::value), TRAIT(is_complete_fft_execution<typename S::Open>::value)},
           {}};
  if constexpr (S::kThread) {
    made.executed = thread_traits<typename S::Open>();
  } else if constexpr (is_supported<typename S::Open, S::kSm>::value) {
    made.executed = block_traits<decltype(typename S::Open() + SM<S::kSm>())>();
  }
  return made;
}

Traits facts() {
  using Bare = decltype(Size<16>() + Direction<fft_direction::forward>());
  using InBlock = decltype(Bare() + SM<900>() + Block());
  using InThread = decltype(Bare() + Thread());
  using Two = decltype(InBlock() + FFTsPerBlock<2>());
  return {TRAIT(fft_type::c2c),
          TRAIT(fft_type::c2r),
          TRAIT(fft_type::r2c),
          TRAIT(fft_direction::forward),
          TRAIT(fft_direction::inverse),
          TRAIT(complex_layout::natural),
          TRAIT(complex_layout::packed),
          TRAIT(complex_layout::full),
          TRAIT(real_mode::normal),
          TRAIT(real_mode::folded),
          TRAIT(is_fft<int>::value),
          TRAIT(is_fft<Size<8>>::value),
          TRAIT(is_fft<Block>::value),
          TRAIT(is_fft_execution<Block>::value),
          TRAIT(is_fft_execution<Bare>::value),
          TRAIT(is_complete_fft<Bare>::value),
          TRAIT(is_complete_fft<decltype(Bare() + SM<900>())>::value),
          TRAIT(is_complete_fft<decltype(Size<16>() + Thread())>::value),
          TRAIT(is_complete_fft_execution<InThread>::value),
          TRAIT(is_fft_execution<extract_fft_description_t<Two>>::value),
          TRAIT(decltype(extract_fft_description_t<Two>() + Block())::ffts_per_block),
          TRAIT(type_of<Bare>::value),
          TRAIT(sizeof(precision_of_t<Bare>)),
          TRAIT(sm_of<InBlock>::value),
          TRAIT(replace_t<InBlock, FFTsPerBlock<4>>::ffts_per_block),
          TRAIT(replace_t<Two, FFTsPerBlock<4>>::ffts_per_block),
          TRAIT(replace_t<InBlock, ElementsPerThread<4>>::elements_per_thread),
          TRAIT(sizeof(precision_of_t<replace_t<InBlock, Precision<double>>>)),
          TRAIT(type_of<replace_t<InBlock, Type<fft_type::r2c>>>::value),
          TRAIT(size_of<replace_t<Two, Size<8>, Precision<double>>>::value),
          TRAIT(replace_t<Two, Thread>::ffts_per_block),
          TRAIT(is_complete_fft_execution<replace_t<InThread, Block>>::value),
          TRAIT(is_fft_execution<replace_t<Bare, Block>>::value)};
}

template <unsigned... I>
Table table(std::integer_sequence<unsigned, I...> /*unused*/) {
  return {facts(), {row<I>()...}};
}

}  // namespace

Table TABLE() {
  return table(std::make_integer_sequence<unsigned, kSamples>());
}

}  // namespace trait_table
