// What reading commands see: the user's database laid over the shipped measurements.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "store/store.hpp"

namespace fftune::tool {

constexpr const char* kDefaultDatabase = "fftune.db";

struct CatalogOptions {
  /// If named, it must exist, and may be a dump. Otherwise the default is read where there is one.
  std::optional<std::filesystem::path> database;
  bool shipped = true;
  /// Names, or parts of names, that pick one model for each SM that has several.
  std::vector<std::string> gpus;

  std::filesystem::path database_path() const { return database.value_or(kDefaultDatabase); }
};

/// A database or a dump, to read.
std::unique_ptr<Store> open_measurements(const std::filesystem::path& file);

/// Null if the options leave them out.
std::unique_ptr<Source> open_shipped(const CatalogOptions& options);

class Catalog final : public Source {
 public:
  explicit Catalog(const CatalogOptions& options);
  /// Either may be null.
  Catalog(std::unique_ptr<Store> own, std::unique_ptr<Source> shipped, const std::vector<std::string>& gpu_names);

  std::vector<Run> runs() const override;
  std::set<SizeGroup> size_groups() const override;
  /// Without the user's models that were not picked. A measurement that both layers hold is given once.
  std::vector<Measurement> read(const SizeGroup& size_group) const override;

  /// The model to rank by, for each SM that has one. Throws if the database has several and no name picks one.
  std::vector<Gpu> chosen_gpus() const;

  /// The shipped measurements of a size group that the user's database has too.
  std::vector<Measurement> shipped_beneath(const SizeGroup& size_group) const;

  /// The user's database; null if there is none.
  const Store* own() const { return own_.get(); }

 private:
  std::vector<const Source*> layers() const;
  bool is_passed_over(const Run& run) const;

  std::unique_ptr<Store> own_;
  std::unique_ptr<Source> shipped_;
  std::map<unsigned, Gpu> picked_;  ///< by SM
};

/// Throws for a name in `options.gpus` that will match nothing once a sweep has added results of the `timed` model.
void check_gpu_names(CatalogOptions options, const std::optional<Gpu>& timed);

/// Refuses an --out that is a database, or that exists and is not a plain file.
void check_output_file(const std::filesystem::path& out, const CatalogOptions& catalog);

}  // namespace fftune::tool
