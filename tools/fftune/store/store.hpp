// One SQLite database of measurements.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "model/shard.hpp"
#include "store/source.hpp"
#include "store/sqlite.hpp"

namespace fftune::tool {

enum class Access {
  read,   ///< the file must exist, and is not changed
  write,  ///< it is created or migrated if need be
};

class Store final : public Source {
 public:
  /// Refuses a corrupt, foreign or newer file, and leaves it untouched. ":memory:" names no file.
  Store(const std::filesystem::path& path, Access access);

  /// Holds a dump's measurements, in memory.
  explicit Store(const std::filesystem::path& dump);

  /// Commits all of them or, if one has a flaw, none. Those already held are skipped. Returns how many were new.
  size_t add(std::span<const Measurement> measurements);

  /// Commits what `action` adds once it returns, and nothing if it throws.
  void in_transaction(const std::function<void()>& action) { connection_.in_transaction(action); }

  /// A shard that was finished stays so.
  void note(const ShardState& state);
  std::vector<ShardState> shards() const;

  const std::filesystem::path& path() const { return path_; }

  std::vector<Run> runs() const override;
  std::set<SizeGroup> size_groups() const override;
  std::vector<Measurement> read(const SizeGroup& size_group) const override;

  /// Of every problem, timed or not.
  std::set<unsigned> sms() const;

  /// A warning of the times that were taken on a disturbed GPU and not since, in one size group or in all. Empty if
  /// there are none.
  std::optional<std::string> disturbance(const std::optional<SizeGroup>& size_group = std::nullopt) const;

  /// Of every back end, GPU and revision, in the order in which they were added.
  std::vector<Measurement> read(const Problem& problem) const;

 private:
  void drop_marks();
  std::int64_t insert_run(const Run& run);
  std::int64_t insert_problem(const Problem& problem);
  std::shared_ptr<const Run> read_run(std::int64_t id) const;

  std::filesystem::path path_;
  sqlite::Connection connection_;
};

}  // namespace fftune::tool
