#include "backends/cufftdx/libmathdx.hpp"

#include <deque>

#include "backends/cufftdx/libmathdx_calls.hpp"
#include "model/names.hpp"
#include "system/toolkit.hpp"

namespace fftune::tool::cufftdx {
namespace {

using calls::Integer, calls::Operator, calls::Trait;

/// Earlier ones have no Transposition operator.
constexpr Release kOldestLoaded{1, 8};

constexpr unsigned kIdsPerEpt = 10;

/// It needs NVRTC. Where that is neither beside it nor known to the loader, the toolkit's serves.
void* load_library(const std::filesystem::path& file) {
  constexpr int kMode = RTLD_NOW | RTLD_LOCAL;
  if (void* library = dlopen(file.c_str(), kMode)) return library;
  if (const std::optional<std::filesystem::path> nvrtc = find_nvrtc()) dlopen(nvrtc->c_str(), kMode);
  if (void* library = dlopen(file.c_str(), kMode)) return library;
  throw bad_environment("cannot load {}: {}", file.string(), dlerror());
}

std::string_view cpp_name(calls::ValueType type) {
  switch (type) {
    using enum calls::ValueType;
    case half2:
      return "__half2";
    case complex_half2:
      return "complex<__half2>";
    case fp32:
      return "float";
    case complex_fp32:
      return "complex<float>";
    case fp64:
      return "double";
    case complex_fp64:
      return "complex<double>";
  }
  throw bad_environment("libmathdx gives an FFT the unknown value type {}", static_cast<int>(type));
}

class Descriptor : public calls::Handle {
 public:
  Descriptor(void* library, const Problem& problem, DataPlace place = DataPlace::registers)
      : Handle(library, "cufftdxCreateDescriptor", "cufftdxDestroyDescriptor") {
    set(Operator::size, problem.size);
    set(Operator::precision, calls::kPrecisions[static_cast<size_t>(problem.precision)]);
    set(Operator::type, stored_number(problem.type));
    set(Operator::direction, problem.direction);
    set(Operator::sm, problem.sm);
    set(Operator::execution, calls::kBlockExecution);
    set(Operator::data_place, place);
    if (!plan::is_real(problem)) return;
    const std::array options{static_cast<Integer>(problem.layout), static_cast<Integer>(problem.mode)};
    call("cufftdxSetOperatorInt64s", Operator::real_options, options.size(), options.data());
  }

  Descriptor(void* library, const Problem& problem, const Candidate& candidate, DataPlace place = DataPlace::registers)
      : Descriptor(library, problem, place) {
    set(Operator::elements_per_thread, candidate.implementation.elements_per_thread);
    set(Operator::transposition, transposition_of(candidate.implementation));
    set(Operator::ffts_per_block, candidate.ffts_per_block);
  }

  bool is_supported() const {
    int supported = 0;
    call("cufftdxIsSupported", &supported);
    return supported != 0;
  }

  /// The EPT, the suggested FFTs per block and the transposition of each entry in turn.
  std::vector<Integer> knobs() const {
    std::array wanted{calls::Knob::elements_per_thread, calls::Knob::ffts_per_block, calls::Knob::transposition};
    size_t count = 0;
    call("cufftdxGetKnobInt64Size", wanted.size(), wanted.data(), &count);
    // The count is of numbers, though it is documented as one of entries. There is room for either.
    std::vector<Integer> values(count * wanted.size());
    call("cufftdxGetKnobInt64s", wanted.size(), wanted.data(), count, values.data());
    values.erase(std::ranges::find(values, 0), values.end());
    return values;
  }

  unsigned number(Trait trait) const {
    Integer number = 0;
    call("cufftdxGetTraitInt64", trait, &number);
    return static_cast<unsigned>(number);
  }

  std::string_view type(Trait trait) const {
    calls::ValueType type{};
    call("cufftdxGetTraitCommondxDataType", trait, &type);
    return cpp_name(type);
  }

  plan::BlockExtent block() const {
    std::array<Integer, 3> extent{};
    call("cufftdxGetTraitInt64s", Trait::block_dim, extent.size(), extent.data());
    return {static_cast<unsigned>(extent[0]), static_cast<unsigned>(extent[1]), static_cast<unsigned>(extent[2])};
  }

 private:
  template <class Value>
  void set(Operator which, Value value) const {
    call("cufftdxSetOperatorInt64", which, static_cast<Integer>(value));
  }
};

std::string last_log(void* library, calls::Status status) {
  size_t size = 0;
  if (calls::try_call(library, "commondxGetLastErrorStrSize", &size) != calls::Status::success)
    return fmt::format("error: libmathdx made no code, and gave the status {}", static_cast<int>(status));
  std::string log(size, '\0');
  calls::call(library, "commondxGetLastErrorStr", &status, size, log.data());
  std::erase(log, '\0');
  return log;
}

LtoModules modules_of(const calls::Handle& code) {
  size_t count = 0;
  code.call("commondxGetCodeNumLTOIRs", &count);
  std::vector<size_t> sizes(count);
  code.call("commondxGetCodeLTOIRSizes", count, sizes.data());
  LtoModules modules(count);
  std::vector<void*> places(count);
  for (size_t index = 0; index < count; ++index) {
    modules[index].resize(sizes[index]);
    places[index] = modules[index].data();
  }
  code.call("commondxGetCodeLTOIRs", count, places.data());
  return modules;
}

}  // namespace

std::string_view enumerator(Transposition transposition) {
  constexpr std::array<std::string_view, 4> kNames{"none", "by_component", "by_complex", "by_component_padded"};
  return kNames.at(static_cast<size_t>(transposition) - 1);
}

Transposition transposition_of(const Implementation& implementation) {
  return static_cast<Transposition>(implementation.id % kIdsPerEpt);
}

Libmathdx::Libmathdx(std::filesystem::path file) : file_(std::move(file)), handle_(load_library(file_)) {
  if (dlsym(handle_, "cufftdxGetVersion") != nullptr && version() >= kOldestLoaded) return;
  throw bad_environment("{} does not hold cuFFTDx {} or later; install libmathdx 0.5 or later", file_.string(),
                        label(kOldestLoaded));
}

Release Libmathdx::version() const {
  int major = 0;
  int minor = 0;
  int patch = 0;
  calls::call(handle_, "cufftdxGetVersion", &major, &minor, &patch);
  return {static_cast<unsigned>(major), static_cast<unsigned>(minor), static_cast<unsigned>(patch)};
}

std::string Libmathdx::commit() const {
  const char* commit = "";
  calls::call(handle_, "mathdxGetCommit", &commit);
  return commit;
}

unsigned Libmathdx::cuda_major() const {
  int major = 0;
  int minor = 0;
  // A library's handle also finds the functions of those that it needs.
  calls::call(handle_, "nvrtcVersion", &major, &minor);
  return static_cast<unsigned>(major);
}

std::optional<unsigned> Libmathdx::default_length(const Problem& problem) const {
  const Descriptor open(handle_, problem);
  if (!open.is_supported()) return std::nullopt;
  return open.number(Trait::stride) * open.number(Trait::elements_per_thread);
}

std::vector<Candidate> Libmathdx::entries(const Problem& problem) const {
  const Descriptor open(handle_, problem);
  if (!open.is_supported()) return {};
  const std::vector<Integer> knobs = open.knobs();
  const unsigned fewest = plan::implicit_batching(problem.precision);
  std::vector<Candidate> entries;
  for (size_t first = 0; first + 3 <= knobs.size(); first += 3) {
    // A later release may have a transposition that we cannot name.
    if (knobs[first + 2] > static_cast<Integer>(Transposition::by_component_padded)) continue;
    Implementation implementation{static_cast<plan::Id>(knobs[first] * kIdsPerEpt + knobs[first + 2]),
                                  static_cast<unsigned>(knobs[first])};
    const Descriptor pinned(handle_, problem, {implementation, fewest});
    if (!pinned.is_supported()) continue;
    implementation.threads_per_fft = pinned.block().x;
    implementation.shared_bytes_per_fft = pinned.number(Trait::shared_memory_size) / fewest;
    entries.push_back({implementation, static_cast<unsigned>(knobs[first + 1])});
  }
  return entries;
}

Traits Libmathdx::traits(const Problem& problem, const Candidate& candidate) const {
  const Descriptor pinned(handle_, problem, candidate);
  return {pinned.type(Trait::value_type),
          pinned.type(Trait::input_type),
          pinned.type(Trait::output_type),
          {{"input_length", pinned.number(Trait::input_length)},
           {"output_length", pinned.number(Trait::output_length)},
           {"input_ept", pinned.number(Trait::input_ept)},
           {"output_ept", pinned.number(Trait::output_ept)},
           {"elements_per_thread", pinned.number(Trait::elements_per_thread)},
           {"storage_size", pinned.number(Trait::storage_size)},
           {"stride", pinned.number(Trait::stride)},
           {"implicit_type_batching", pinned.number(Trait::implicit_type_batching)},
           {"ffts_per_block", pinned.number(Trait::ffts_per_block)},
           {"shared_memory_size", pinned.number(Trait::shared_memory_size)},
           {"suggested_ffts_per_block", pinned.number(Trait::suggested_ffts_per_block)},
           {"suggested_elements_per_thread", Descriptor(handle_, problem).number(Trait::elements_per_thread)}},
          pinned.block()};
}

Generated Libmathdx::generate(const std::vector<DeviceFunction>& functions) const {
  std::deque<Descriptor> descriptors;
  std::vector<Integer> handles;
  for (const DeviceFunction& function : functions) {
    const Descriptor& made = descriptors.emplace_back(handle_, function.problem, function.candidate, function.place);
    made.call("cufftdxSetOptionStr", calls::Option::symbol, function.symbol.c_str());
    handles.push_back(made.value());
  }
  const calls::Handle code(handle_, "commondxCreateCode", "commondxDestroyCode");
  code.call("commondxSetCodeOptionInt64", calls::Option::target_sm, Integer{functions.at(0).problem.sm});
  // NVRTC would start the driver to look in its cache. The option came with CUDA 12.9.
  if (cuda_major() >= 13) code.call("commondxSetCodeOptionStr", calls::Option::nvrtc_argument, "--no-cache");
  const calls::Status status =
      calls::try_call(handle_, "cufftdxFinalizeCodes", code.value(), handles.size(), handles.data());
  if (status != calls::Status::success) return CompileFailure{last_log(handle_, status)};
  return modules_of(code);
}

}  // namespace fftune::tool::cufftdx
