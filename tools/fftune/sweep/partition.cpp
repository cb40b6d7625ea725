#include "sweep/partition.hpp"

#include <numeric>

#include "model/json.hpp"
#include "store/schema.hpp"
#include "system/hash.hpp"

namespace fftune::tool {
namespace {

constexpr std::string_view kAdviceWithoutGpu = "--compile-only works without one";

std::filesystem::path with_shard_in_name(std::filesystem::path database, const Shard& shard) {
  return database.replace_filename(fmt::format("{}.shard-{}-of-{}{}", database.stem().string(), shard.number,
                                               shard.count, database.extension().string()));
}

}  // namespace

Partition::Partition(Division division, const CatalogOptions& catalog)
    : division_(std::move(division)), database_(catalog.database_path()) {
  check_keeps_results(database_);
  if (!division_.shard) return;
  const auto* named = std::get_if<Shard>(&*division_.shard);
  placement_ = named != nullptr ? Placement{*named}
                                : at_place("--shard auto", [] { return read_placement(environment_variables()); });
  if (named == nullptr || !catalog.database) database_ = with_shard_in_name(database_, placement_->shard);
}

std::optional<Shard> Partition::shard() const {
  return placement_ ? std::optional(placement_->shard) : std::nullopt;
}

std::vector<Scope> Partition::own_part(const std::vector<Scope>& scopes) const {
  const auto [number, count] = shard().value_or(Shard{});
  std::vector<Scope> own;
  for (size_t index = number - 1; index < scopes.size(); index += count) own.push_back(scopes[index]);
  return own;
}

std::vector<Machine> Partition::open_gpus(Workers& workers, const Compiler& compiler) const {
  std::vector<Machine> machines;
  for (const unsigned ordinal : ordinals(workers)) {
    machines.push_back({compiler, find_device(workers, kAdviceWithoutGpu, ordinal), ordinal});
    const Machine& first = machines.front();
    if (const Gpu& gpu = machines.back().device->gpu; gpu != first.device->gpu) {
      throw bad_input("GPU {} is {} and GPU {} is {}; times compare only within a model, so list one's in --devices",
                      first.ordinal, describe(first.device->gpu), ordinal, describe(gpu));
    }
  }
  return machines;
}

std::vector<unsigned> Partition::ordinals(Workers& workers) const {
  if (!division_.devices) {
    const unsigned local_rank = placement_ ? placement_->local_rank.value_or(0) : 0;
    return {local_rank == 0 ? 0 : local_rank % count_gpus(workers, kAdviceWithoutGpu)};
  }
  const unsigned visible = count_gpus(workers, kAdviceWithoutGpu);
  if (const auto* listed = std::get_if<std::vector<unsigned>>(&*division_.devices)) {
    if (listed->back() < visible) return *listed;
    throw bad_environment("--devices: there is no GPU {}; this machine shows {}, counted from 0", listed->back(),
                          counted(visible, "GPU"));
  }
  std::vector<unsigned> all(visible);
  std::iota(all.begin(), all.end(), 0);
  return all;
}

std::uint64_t hash_of_problems(const std::vector<Scope>& scopes, const RankOptions& ranking) {
  std::string text = fmt::format("{} {}", name(ranking.backend), ranking.kernel.value_or(""));
  for (const Scope& scope : scopes) text += compact_text(problem_json(scope.problem));
  return hash_of(text);
}

}  // namespace fftune::tool
