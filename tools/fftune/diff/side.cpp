#include "diff/side.hpp"

#include "cufftdx/database.hpp"
#include "model/error.hpp"
#include "rank/selection.hpp"
#include "records/native.hpp"

namespace fftune::tool {
namespace {

std::optional<Ranked> first_matching(const std::vector<Ranked>& entries, const plan::Config& config) {
  for (const Ranked& entry : entries) {
    const unsigned ept = entry.candidate.implementation.elements_per_thread;
    if (config.elements_per_thread.value_or(ept) == ept) return entry;
  }
  return std::nullopt;
}

std::set<unsigned> elements_in(const std::vector<Ranked>& entries) {
  std::set<unsigned> epts;
  for (const Ranked& entry : entries) epts.insert(entry.candidate.implementation.elements_per_thread);
  return epts;
}

class RankedSide final : public Side {
 public:
  RankedSide(Backend backend, RecordSet set) : backend_(backend), set_(std::move(set)) {}

  Backend backend() const override { return backend_; }

  std::set<Problem> problems() const override {
    std::set<Problem> keys;
    for (const auto& [key, entries] : set_.records) keys.insert(key);
    return keys;
  }

  std::set<unsigned> elements_per_thread(const Problem& problem) const override {
    return set_.records.contains(problem) ? elements_in(set_.records.at(problem)) : std::set<unsigned>();
  }

  std::optional<Ranked> selection(const plan::Config& config) const override {
    if (!set_.records.contains(config.problem)) return std::nullopt;
    std::optional<Ranked> entry = first_matching(set_.records.at(config.problem), config);
    if (entry || backend_ != Backend::native) return entry;
    // A native description compiles even if its EPT has left the record.
    const Selected selected = select(config, set_);
    if (selected.selection.refusal) return std::nullopt;
    Ranked ranked = selected.entry != nullptr ? inherited(*selected.entry) : Ranked{.problem = config.problem};
    ranked.candidate = {native_implementation(config.problem, selected.selection.plan),
                        selected.selection.suggested_ffts_per_block};
    return ranked;
  }

 private:
  Backend backend_;
  RecordSet set_;
};

class InstallSide final : public Side {
 public:
  explicit InstallSide(cufftdx::Install install) : database_(std::move(install)) {}

  Backend backend() const override { return Backend::cufftdx; }

  std::set<Problem> problems() const override {
    std::set<Problem> keys;
    for (const std::filesystem::path& path : list_record_files(database_.install().records)) {
      for (const FileRecord& record : database_.file(path).records) keys.insert(record.key);
    }
    return keys;
  }

  std::set<unsigned> elements_per_thread(const Problem& problem) const override {
    return elements_in(entries(problem));
  }

  std::optional<Ranked> selection(const plan::Config& config) const override {
    return first_matching(entries(config.problem), config);
  }

 private:
  std::vector<Ranked> entries(const Problem& problem) const {
    std::vector<Ranked> ranked;
    if (const std::optional<cufftdx::Lookup> lookup = database_.find(problem)) {
      for (const cufftdx::Entry& entry : lookup->entries)
        ranked.push_back({.candidate = entry.candidate, .problem = problem});
    }
    return ranked;
  }

  cufftdx::Database database_;
};

}  // namespace

std::unique_ptr<Side> open_side(const std::filesystem::path& path, const RankOptions& options,
                                const std::vector<std::string>& gpu_names) {
  if (!exists(path)) throw bad_input("{} does not exist", path.string());
  if (!is_directory(path)) {
    const Catalog catalog({path, false, gpu_names});
    const bool has_records = options.backend == Backend::native && !options.kernel;
    return std::make_unique<RankedSide>(
        options.backend, has_records ? make_all_records(catalog, options)
                                     : RecordSet{rank_problems(catalog, with_chosen_gpus(options, catalog))});
  }
  if (holds_native_records(path)) return std::make_unique<RankedSide>(Backend::native, read_native_records(path));
  if (const auto install = cufftdx::install_at(path)) return std::make_unique<InstallSide>(*install);
  throw bad_input("{} holds neither records that fftune emit wrote nor cuFFTDx's", path.string());
}

}  // namespace fftune::tool
