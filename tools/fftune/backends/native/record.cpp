#include "backends/native/record.hpp"

#include "backends/native/entries.hpp"

#include <fftune/plan/select.hpp>

namespace fftune::tool::native {
namespace {

bool is_measured(const Ranked& ranked) {
  return ranked.basis == Basis::measured;
}

bool has_times(const Rankings& rankings, const Problem& key) {
  const auto found = rankings.find(key);
  return found != rankings.end() && std::any_of(found->second.begin(), found->second.end(), is_measured);
}

/// The records with times that selection would reach if this one did not exist.
std::vector<Problem> lenders_of(const Problem& key, const Rankings& rankings) {
  std::optional<unsigned> nearest;
  for (const auto& [other, ranking] : rankings) {
    if (other.sm == key.sm || !can_serve(other, key)) continue;
    if (has_times(rankings, other) && (!nearest || plan::is_nearer_sm(key.sm, other.sm, *nearest))) nearest = other.sm;
  }
  std::vector<Problem> lenders = record_keys(key, key.sm);
  if (nearest) {
    for (const Problem& other : record_keys(key, *nearest)) lenders.push_back(other);
  }
  std::erase_if(lenders, [&](const Problem& other) { return !has_times(rankings, other); });
  return lenders;
}

/// Another record's candidate as one of this record's, if it can run there.
std::optional<Ranked> borrow(Ranked ranked, const Problem& key) {
  const auto plan = plan::decode(key, ranked.candidate.implementation.id);
  if (!plan) return std::nullopt;
  ranked.candidate.implementation = native_implementation(key, *plan);
  if (ranked.candidate.shared_memory_size() > plan::architecture(key.sm).shared_bytes_per_block) return std::nullopt;
  return ranked.problem.sm == key.sm ? ranked : inherited(ranked);
}

/// Selection tries a problem's own record first. Its estimates must not get ahead of times from elsewhere, so those are
/// copied in before them.
std::vector<Ranked> with_borrowed(const Problem& key, const Rankings& rankings) {
  const std::vector<Ranked>& own = rankings.at(key);
  if (std::all_of(own.begin(), own.end(), is_measured)) return own;
  std::vector<Ranked> candidates;
  unsigned first_tier = 0;
  const auto append = [&](const std::vector<Ranked>& ranking, Basis basis) {
    const unsigned base = first_tier;
    for (const Ranked& ranked : ranking) {
      std::optional<Ranked> borrowed = ranked.basis == basis ? borrow(ranked, key) : std::nullopt;
      if (!borrowed) continue;
      borrowed->tier += base;
      first_tier = std::max(first_tier, borrowed->tier + 1);
      candidates.push_back(std::move(*borrowed));
    }
  };
  for (const Problem& lender : lenders_of(key, rankings)) append(rankings.at(lender), Basis::measured);
  append(own, Basis::estimated);
  return candidates;
}

}  // namespace

Ranked inherited(Ranked ranked) {
  if (ranked.basis == Basis::measured) ranked.basis = Basis::inherited;
  ranked.time_ns.clear();
  ranked.resources.reset();
  return ranked;
}

void add_records(const Rankings& rankings, const RankOptions& options, RecordSet& set) {
  set.cap = options.cap;
  set.prices_memory = options.memory_price > 0;
  for (const auto& [key, ranking] : rankings) {
    std::vector<Ranked> all = with_borrowed(key, rankings);
    set_prices(all, options, key);
    auto [implementations, candidates] = choose_entries(key, all, options);
    if (!implementations.empty()) set.records[key] = std::move(implementations);
    if (!candidates.empty()) set.candidates[key] = std::move(candidates);
  }
}

RecordSet make_records(std::span<const Measurement> measurements, std::set<unsigned> measured_sms,
                       const RankOptions& options) {
  RecordSet set{.measured_sms = std::move(measured_sms)};
  add_records(rank_records(measurements, options), options, set);
  return set;
}

std::set<unsigned> measured_sms(const Source& source) {
  std::set<unsigned> sms;
  for (const Run& run : source.runs()) {
    if (run.backend == kOwnBackend && run.gpu && !run.kernel) sms.insert(run.gpu->sm);
  }
  return sms;
}

RecordSet make_all_records(const Catalog& catalog, const RankOptions& options) {
  const RankOptions chosen = for_catalog(options, catalog);
  RecordSet set{.measured_sms = measured_sms(catalog)};
  for (const Family& family : catalog.families()) {
    add_records(rank_records(catalog.read(family), chosen), chosen, set);
  }
  return set;
}

}  // namespace fftune::tool::native
