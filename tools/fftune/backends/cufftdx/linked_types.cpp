#include "backends/cufftdx/linked_types.hpp"

#include <algorithm>

#include "model/cpp_text.hpp"
#include "model/description.hpp"

namespace fftune::tool::cufftdx {
namespace {

/// It has no operators. A description made of fftune's own would time fftune's kernels under cuFFTDx's name.
constexpr std::string_view kInterface = R"(
namespace cufftdx {
using fftune::complex_layout, fftune::fft_direction, fftune::fft_type, fftune::real_mode;
using fftune::byte, fftune::complex, fftune::make_complex_type, fftune::make_complex_type_t;

#define FFTUNE_TRAIT(name)                                       \
  template <class FFT>                                           \
  struct name : fftune::name<typename FFT::problem> {};          \
  template <class FFT>                                           \
  inline constexpr auto name##_v = name<FFT>::value;
FFTUNE_TRAIT(size_of) FFTUNE_TRAIT(type_of) FFTUNE_TRAIT(direction_of) FFTUNE_TRAIT(sm_of)
FFTUNE_TRAIT(real_fft_layout_of) FFTUNE_TRAIT(real_fft_mode_of) FFTUNE_TRAIT(is_fft) FFTUNE_TRAIT(is_fft_execution)
FFTUNE_TRAIT(is_complete_fft) FFTUNE_TRAIT(is_complete_fft_execution)
#undef FFTUNE_TRAIT
template <class FFT>
struct precision_of : fftune::precision_of<typename FFT::problem> {};
template <class FFT>
using precision_of_t = typename precision_of<FFT>::type;

namespace linked {
// The linked functions hold their own tables.
struct Workspace {};

template <class Entry>
struct Transform : Entry {
  using workspace_type = Workspace;
  static constexpr bool requires_workspace = false;
  static constexpr unsigned workspace_size = 0;
  static constexpr unsigned max_threads_per_block = Entry::block_dim.x * Entry::block_dim.y * Entry::block_dim.z;
  static constexpr dim3 suggested_block_dim{Entry::block_dim.x,
                                            Entry::suggested_ffts_per_block / Entry::implicit_type_batching, 1};

  struct working_group {
    static __device__ bool is_thread_active() { return true; }
    static __device__ constexpr dim3 block_dim() { return {Entry::block_dim.x, Entry::block_dim.y, 1}; }
  };

  template <class T>
  __device__ __forceinline__ void execute(T* values, void* scratch, Workspace = {}) const {
    static_assert(sizeof(T) == sizeof(typename Entry::value_type), "the elements must be the size of FFT::value_type");
    Entry::on_registers(values, scratch);
  }

  template <class T>
  __device__ __forceinline__ void execute(T* data, Workspace = {}) const {
    Entry::on_shared_memory(data);
  }
};
}  // namespace linked
}  // namespace cufftdx
)";

std::string entry_name(const Problem& problem, const Candidate& candidate) {
  return fmt::format("fft_{}_{}_{}", as_identifier(describe(problem)), candidate.implementation.id,
                     candidate.ffts_per_block);
}

struct Form {
  std::string_view member;
  std::string_view parameters;
  std::string_view arguments;
};

/// In the order of `DataPlace`.
constexpr Form kForms[] = {{"on_registers", "void* values, void* scratch", "values, scratch"},
                           {"on_shared_memory", "void* data", "data"}};

}  // namespace

std::string linked_interface(const Release& version) {
  return fmt::format(R"(#include <fftune/fft.hpp>

#define CUFFTDX_VERSION_MAJOR {}
#define CUFFTDX_VERSION_MINOR {}
#define CUFFTDX_VERSION_PATCH {}
#define CUFFTDX_VERSION {}
#define CUFFTDX_STD cuda::std
#define CUFFTDX_SKIP_IF_NOT_APPLICABLE_SM(...)
{})",
                     version.major, version.minor, version.patch, version.revision(), kInterface);
}

std::string linked_type(const Problem& problem, const Candidate& candidate) {
  return fmt::format("cufftdx::linked::Transform<cufftdx::linked::{}>", entry_name(problem, candidate));
}

void define_linked_type(const Problem& problem, const Candidate& candidate, const Traits& traits,
                        const std::vector<DataPlace>& places, Program& program) {
  const auto is_its_own = [&](const DeviceFunction& function) {
    return function.problem == problem && function.candidate == candidate;
  };
  if (std::ranges::any_of(program.linked->functions, is_its_own)) return;
  const std::string entry = entry_name(problem, candidate);
  std::string members = fmt::format(
      "  using problem = {0}_problem::type;\n"
      "  using value_type = {1};\n  using input_type = {2};\n  using output_type = {3};\n"
      "  static constexpr dim3 block_dim{{{4}, {5}, {6}}};\n",
      entry, traits.value_type, traits.input_type, traits.output_type, traits.block.x, traits.block.y, traits.block.z);
  for (const auto& [member, number] : traits.numbers)
    members += fmt::format("  static constexpr unsigned {} = {};\n", member, number);
  std::string functions;
  for (const DataPlace place : places) {
    const auto& [member, parameters, arguments] = kForms[static_cast<size_t>(place)];
    const std::string symbol = fmt::format("cufftdx_{}_{}", entry, member);
    functions += fmt::format("extern \"C\" __device__ void {}({});\n", symbol, parameters);
    members += fmt::format("  static __device__ __forceinline__ void {}({}) {{ {}({}); }}\n", member, parameters,
                           symbol, arguments);
    program.linked->functions.push_back({symbol, problem, candidate, place});
  }
  program.device.source += fmt::format(
      "\nnamespace cufftdx::linked {{\nnamespace {0}_problem {{\nusing namespace fftune;\nusing type = {1};\n}}\n"
      "{2}struct {0} {{\n{3}}};\n}}\n",
      entry, cpp_description({problem}), functions, members);
}

}  // namespace fftune::tool::cufftdx
