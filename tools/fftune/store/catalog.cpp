#include "store/catalog.hpp"

#include <unordered_set>

#include "store/dump_folder.hpp"
#include "store/fingerprint.hpp"
#include "store/schema.hpp"
#include "system/error.hpp"
#include "system/locations.hpp"

namespace fftune::tool {
namespace {

std::unique_ptr<Store> open_own(const CatalogOptions& options) {
  if (!options.database && !exists(options.database_path())) return nullptr;
  return open_measurements(options.database_path());
}

using ModelsBySm = std::map<unsigned, std::set<Gpu>>;

ModelsBySm models_of(const Source* source) {
  ModelsBySm models;
  if (source == nullptr) return models;
  for (const Run& run : source->runs()) {
    if (run.gpu) models[run.gpu->sm].insert(*run.gpu);
  }
  return models;
}

std::string listed(const std::set<Gpu>& models) {
  std::vector<std::string> labels;
  labels.reserve(models.size());
  for (const Gpu& gpu : models) labels.push_back("'" + describe(gpu) + "'");
  return labels.empty() ? "none" : fmt::to_string(fmt::join(labels, ", "));
}

/// Those with exactly this name, else those whose description contains it.
std::set<Gpu> models_named(const ModelsBySm& models, std::string_view gpu_name) {
  const std::string wanted = lowercase(trimmed(gpu_name));
  std::set<Gpu> exact;
  std::set<Gpu> partial;
  for (const auto& [sm, of_sm] : models) {
    for (const Gpu& gpu : of_sm) {
      if (lowercase(gpu.name) == wanted) exact.insert(gpu);
      if (lowercase(describe(gpu)).find(wanted) != std::string::npos) partial.insert(gpu);
    }
  }
  return exact.empty() ? partial : exact;
}

}  // namespace

std::unique_ptr<Source> open_shipped(const CatalogOptions& options) {
  return options.shipped ? std::make_unique<DumpFolder>(data_folder() / "db/measurements") : nullptr;
}

std::unique_ptr<Store> open_measurements(const std::filesystem::path& file) {
  const bool is_database = !exists(file) || is_sqlite_file(file) || lowercase(file.extension().string()) == ".db";
  return is_database ? std::make_unique<Store>(file, Access::read) : std::make_unique<Store>(file);
}

Catalog::Catalog(const CatalogOptions& options) : Catalog(open_own(options), open_shipped(options), options.gpus) {}

Catalog::Catalog(std::unique_ptr<Store> own, std::unique_ptr<Source> shipped, const std::vector<std::string>& gpu_names)
    : own_(std::move(own)), shipped_(std::move(shipped)) {
  for (const std::string& gpu_name : gpu_names) {
    std::set<Gpu> matches = models_named(models_of(own_.get()), gpu_name);
    if (matches.empty()) matches = models_named(models_of(shipped_.get()), gpu_name);
    if (matches.empty()) {
      throw bad_input("--gpu {} matches no measured GPU; known: {}", in_quotes(gpu_name),
                      listed(models_named(models_of(this), "")));
    }
    for (const Gpu& gpu : matches) {
      const Gpu& picked = picked_.emplace(gpu.sm, gpu).first->second;
      if (picked != gpu) throw bad_input("--gpu picks two models of SM {}: {}", gpu.sm, listed({picked, gpu}));
    }
  }
}

std::vector<const Source*> Catalog::layers() const {
  std::vector<const Source*> layers;
  if (own_) layers.push_back(own_.get());
  if (shipped_) layers.push_back(shipped_.get());
  return layers;
}

bool Catalog::is_passed_over(const Run& run) const {
  return run.gpu && picked_.contains(run.gpu->sm) && picked_.at(run.gpu->sm) != *run.gpu;
}

std::vector<Run> Catalog::runs() const {
  std::vector<Run> runs;
  for (const Source* layer : layers()) {
    const std::vector<Run> more = layer->runs();
    runs.insert(runs.end(), more.begin(), more.end());
  }
  return runs;
}

std::set<SizeGroup> Catalog::size_groups() const {
  std::set<SizeGroup> size_groups;
  for (const Source* layer : layers()) size_groups.merge(layer->size_groups());
  return size_groups;
}

std::vector<Measurement> Catalog::read(const SizeGroup& size_group) const {
  std::vector<Measurement> measurements = own_ ? own_->read(size_group) : std::vector<Measurement>();
  std::erase_if(measurements, [&](const Measurement& measurement) { return is_passed_over(*measurement.run); });
  if (!shipped_) return measurements;
  std::vector<Measurement> shipped = shipped_->read(size_group);
  // Only the rows of a run that both layers hold can repeat, and hashing all would be slow.
  std::set<std::int64_t> shipped_starts;
  for (const Measurement& measurement : shipped) shipped_starts.insert(measurement.run->started);
  std::unordered_set<std::uint64_t> seen;
  for (const Measurement& measurement : measurements) {
    if (shipped_starts.contains(measurement.run->started)) seen.insert(fingerprint(measurement));
  }
  for (Measurement& measurement : shipped) {
    if (seen.insert(fingerprint(measurement)).second) measurements.push_back(std::move(measurement));
  }
  return measurements;
}

std::vector<Measurement> Catalog::shipped_beneath(const SizeGroup& size_group) const {
  return own_ && shipped_ && own_->size_groups().contains(size_group) ? shipped_->read(size_group)
                                                                      : std::vector<Measurement>();
}

std::vector<Gpu> Catalog::chosen_gpus() const {
  std::map<unsigned, Gpu> chosen = picked_;
  for (const auto& [sm, models] : models_of(own_.get())) {
    if (models.size() > 1 && !chosen.contains(sm)) {
      throw bad_input("the database holds several GPU models for SM {}: {}; pick one with --gpu NAME", sm,
                      listed(models));
    }
    chosen.emplace(sm, *models.begin());
  }
  std::vector<Gpu> gpus;
  gpus.reserve(chosen.size());
  for (const auto& [sm, gpu] : chosen) gpus.push_back(gpu);
  return gpus;
}

void check_gpu_names(CatalogOptions options, const std::optional<Gpu>& timed) {
  const ModelsBySm coming = timed ? ModelsBySm{{timed->sm, {*timed}}} : ModelsBySm();
  std::erase_if(options.gpus, [&](const std::string& name) { return !models_named(coming, name).empty(); });
  if (options.gpus.empty()) return;
  try {
    const Catalog catalog(exists(options.database_path()) ? open_own(options) : nullptr, open_shipped(options),
                          options.gpus);
  } catch (const Error& error) {
    if (!timed) throw;
    throw Error(error.code(), fmt::format("{}; this sweep times '{}'", error.what(), describe(*timed)));
  }
}

void check_output_file(const std::filesystem::path& out, const CatalogOptions& catalog) {
  if (!exists(out)) return;
  const std::filesystem::path database = catalog.database_path();
  if (exists(database) && equivalent(out, database)) throw bad_input("--out names the database itself");
  if (!is_regular_file(symlink_status(out))) throw bad_input("--out {} is not a plain file", out.string());
  if (is_sqlite_file(out)) throw bad_input("--out {} is a database, and would be lost", out.string());
}

}  // namespace fftune::tool
