#include "winner/winner.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/cache.hpp"
#include "runtime/nvrtc.hpp"

namespace fftune::tool {
namespace {

/// A saved winner may have been edited.
void check_belongs(const Variant& variant, const Tuning& tuning, const Backend& backend) {
  if (tuning.sizes.size() != 1 ||
      !std::ranges::equal(variant.ffts, tuning.sizes.front().ffts, {}, &ChosenFft::name, &NamedFft::name) ||
      !std::ranges::equal(variant.parameters, tuning.parameters, {}, &ChosenParameter::name, &TunedParameter::name)) {
    throw bad_input("a variant has other FFTs or parameters than the kernel");
  }
  for (const ChosenFft& fft : variant.ffts) {
    if (const auto flaw = backend.find_flaw(fft.problem, fft.candidate.implementation)) throw bad_input("{}", *flaw);
  }
}

}  // namespace

Winner::Winner(Sources sources, std::unique_ptr<Library> library, std::vector<SweptVariant> swept)
    : sources_(std::move(sources)),
      library_(std::move(library)),
      swept_(std::move(swept)),
      writer_(*library_, read_kernel_file(keep_sources(sources_) / kKernelFile, FileUse::launching)) {
  if (swept_.empty()) throw bad_input("there is no variant");
  for (const SweptVariant& each : swept_) check_belongs(each.variant, writer_.file().tuning, library_->backend);
}

const Winner::ForSm& Winner::built_for(unsigned sm) {
  const std::lock_guard lock(mutex_);
  if (const auto found = by_sm_.find(sm); found != by_sm_.end()) return found->second;
  if (std::ranges::count(nvrtc_sms(), sm) == 0)
    throw bad_environment("NVRTC {} cannot compile for SM {}", nvrtc_release(), sm);
  const std::optional<size_t> place = variant_for(sm, swept_, library_->backend);
  if (!place) {
    throw answer_is_no("no variant of {} from SM {} {} SM {}; tune it there", writer_.file().kernel,
                       swept_.front().sm(), library_->backend.traits.has_lasting_ids ? "fits" : "carries over to", sm);
  }
  keep_sources(sources_);
  const SweptVariant& origin = swept_[*place];
  return by_sm_.emplace(sm, ForSm{build_variant(writer_, moved_to(origin.variant, sm)), origin}).first->second;
}

const LoadedVariant& Winner::loaded_on(unsigned ordinal) {
  static std::mutex mutex_of_loaded;
  // Never destroyed: at exit the driver may be gone first.
  static auto& loaded = *new std::map<std::string, LoadedVariant>;
  const std::scoped_lock lock(mutex_, mutex_of_loaded);
  const gpu::VisibleGpu gpu(ordinal);
  VariantBuild build = built_for(gpu.sm()).build;
  // The cubin may have left the cache since it was built.
  if (!is_cached(build.binary.cubin)) {
    keep_sources(sources_);
    build = build_variant(writer_, build.variant);
  }
  const std::string key = fmt::format("{} {} {}", ordinal, writer_.file().origin.file, variant_text(build.variant));
  return loaded.try_emplace(key, gpu, build, writer_).first->second;
}

}  // namespace fftune::tool
