// One side of a comparison: a database, a folder of native records, or cuFFTDx's records.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>

#include "rank/rank.hpp"

namespace fftune::tool {

class Side {
 public:
  virtual ~Side() = default;

  virtual Backend backend() const = 0;
  /// Those with a record.
  virtual std::set<Problem> problems() const = 0;
  /// Those in the record that serves the problem; none if the side has no such record.
  virtual std::set<unsigned> elements_per_thread(const Problem& problem) const = 0;
  /// What a description gets that fixes at most the EPT; empty if it is unsupported.
  virtual std::optional<Ranked> selection(const plan::Config& config) const = 0;
};

/// A database is read alone, without the shipped measurements, and ranked with `options`.
std::unique_ptr<Side> open_side(const std::filesystem::path& path, const RankOptions& options,
                                const std::vector<std::string>& gpu_names);

}  // namespace fftune::tool
