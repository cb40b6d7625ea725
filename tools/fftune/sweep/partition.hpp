// This process's part of a sweep: which problems, which GPUs and which database.
#pragma once

#include "sweep/launcher.hpp"
#include "sweep/machine.hpp"
#include "sweep/settings.hpp"

namespace fftune::tool {

class Partition {
 public:
  /// Throws bad input for a database that keeps nothing, or for `--shard auto` with no launcher.
  Partition(Division division, const CatalogOptions& catalog);

  /// Empty if the sweep is whole.
  std::optional<Shard> shard() const;

  /// A launcher gives all ranks the same --db, so each puts its shard into the name.
  const std::filesystem::path& database() const { return database_; }

  /// The problems are dealt to the shards in turn, so each gets small and large ones.
  std::vector<Scope> own_part(const std::vector<Scope>& scopes) const;

  /// One for each GPU to time on, all of one model.
  std::vector<Machine> open_gpus(Workers& workers, const Compiler& compiler) const;

 private:
  std::vector<unsigned> ordinals(Workers& workers) const;

  Division division_;
  std::optional<Placement> placement_;
  std::filesystem::path database_;
};

/// The same in all shards of one sweep.
std::uint64_t hash_of_problems(const std::vector<Scope>& scopes, const RankOptions& ranking);

}  // namespace fftune::tool
