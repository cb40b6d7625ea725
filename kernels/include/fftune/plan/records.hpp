// Records as selection reads them, and finding a config's entry in them.
#pragma once

#include "config.hpp"

namespace fftune_impl::plan {

struct Entry {
  Id id;
  unsigned ffts_per_block;
};

struct Entries {
  const Entry* first = nullptr;
  unsigned count = 0;
};

/// Which of the two records that can serve a problem. A plain c2c problem has only `complex`.
enum class RecordKind {
  real,     ///< the problem's own: of its size and real mode, shared by r2c and c2r, or a convolution's
  complex,  ///< of the plain transform that the problem executes
};

/// A record that can serve the problem, from any SM.
struct Record {
  unsigned sm = 0;
  RecordKind kind = RecordKind::complex;
  bool measured_sm = false;  ///< other SMs inherit only from these
  /// Each once, with its suggested FFTs per block, in the order for a description that names no number.
  Entries implementations;
  /// For each number of FFTs per block that was timed, the best first. Records of format 1 have none.
  Entries candidates;
};

struct Records {
  const Record* first = nullptr;
  unsigned count = 0;
  Optional<unsigned> cap;      ///< that they were emitted under: bytes per block, kept to wherever anything fits
  bool prices_memory = false;  ///< then a block of several FFTs keeps to 48 KiB if it can
};

/// Whether `a` is a better SM to inherit from than `b`: the highest not above `sm`, else the lowest.
FFTUNE_CONSTEXPR bool is_nearer_sm(unsigned sm, unsigned a, unsigned b) {
  if ((a <= sm) != (b <= sm)) return a <= sm;
  return a <= sm ? a > b : a < b;
}

/// The nearest other measured SM that has a record for the problem.
FFTUNE_CONSTEXPR Optional<unsigned> inherited_sm(unsigned sm, const Records& records) {
  Optional<unsigned> nearest;
  for (unsigned r = 0; r < records.count; ++r) {
    const Record& record = records.first[r];
    if (!record.measured_sm || record.sm == sm || record.implementations.count == 0) continue;
    if (!nearest || is_nearer_sm(sm, record.sm, *nearest)) nearest = record.sm;
  }
  return nearest;
}

/// Where an entry stands.
struct Place {
  unsigned record = 0;
  bool is_candidate = false;  ///< and not one of the implementations
  unsigned index = 0;
};

struct Found {
  Plan plan;
  unsigned ffts_per_block = 1;
  Place place;
};

namespace detail {

FFTUNE_CONSTEXPR Optional<Plan> admitted_plan(const Config& config, const Limits& limits, const Entry& entry) {
  if (config.id.value_or(entry.id) != entry.id) return {};
  const Optional<Plan> plan = decode(config.problem, entry.id);
  return plan && admits(limits, config.problem, *plan) ? plan : Optional<Plan>{};
}

/// The factor between two numbers of FFTs per block. Of two that are as far, the smaller counts as nearer.
FFTUNE_CONSTEXPR double distance(unsigned timed, unsigned wanted) {
  return timed <= wanted ? 1.0 * wanted / timed : 1.001 * timed / wanted;
}

/// The first candidate with the config's FFTs per block, or else with the nearest number.
FFTUNE_CONSTEXPR Optional<Found> find_candidate(const Config& config, const Limits& limits, const Records& records,
                                                unsigned r) {
  const Entries candidates = records.first[r].candidates;
  const unsigned wanted = *config.ffts_per_block;
  Optional<Found> found;
  // Decoding is slow, so each pass looks at one number only.
  for (double tried = 0; !found;) {
    Optional<unsigned> next;
    for (unsigned e = 0; e < candidates.count; ++e) {
      const unsigned ffts = candidates.first[e].ffts_per_block;
      if (distance(ffts, wanted) > tried && (!next || distance(ffts, wanted) < distance(*next, wanted))) next = ffts;
    }
    if (!next) break;
    tried = distance(*next, wanted);
    for (unsigned e = 0; e < candidates.count && !found; ++e) {
      if (candidates.first[e].ffts_per_block != *next) continue;
      if (const Optional<Plan> plan = admitted_plan(config, limits, candidates.first[e])) {
        found = Found{*plan, wanted, {r, true, e}};
      }
    }
  }
  return found;
}

FFTUNE_CONSTEXPR Optional<Found> find_in_record(const Config& config, const Limits& limits, const Records& records,
                                                unsigned r) {
  if (config.ffts_per_block) {
    if (const Optional<Found> found = find_candidate(config, limits, records, r)) return found;
  }
  const Entries implementations = records.first[r].implementations;
  for (unsigned e = 0; e < implementations.count; ++e) {
    if (const Optional<Plan> plan = admitted_plan(config, limits, implementations.first[e])) {
      return Found{*plan, implementations.first[e].ffts_per_block, {r, false, e}};
    }
  }
  return {};
}

/// A plain transform may win with so many values in a thread that a convolution would have no room for its filter.
FFTUNE_CONSTEXPR Optional<Found> find_for_convolution(const Config& config, const Limits& limits,
                                                      const Records& records, unsigned r) {
  const unsigned roomy = 128 / part_bytes(config.problem.precision);
  if (limits.most_elements <= roomy || (!config.problem.cluster && config.problem.size >= roomy * kMaxThreadsPerBlock))
    return {};
  Limits fewer = limits;
  fewer.most_elements = roomy;
  return find_in_record(config, fewer, records, r);
}

FFTUNE_CONSTEXPR Optional<Found> find_on_sm(const Config& config, const Limits& limits, const Records& records,
                                            unsigned sm) {
  const RecordKind kinds[] = {RecordKind::real, RecordKind::complex};
  for (const RecordKind kind : kinds) {
    for (unsigned r = 0; r < records.count; ++r) {
      if (records.first[r].sm != sm || records.first[r].kind != kind) continue;
      if (config.problem.convolution && kind == RecordKind::complex) {
        if (const Optional<Found> found = find_for_convolution(config, limits, records, r)) return found;
      }
      if (const Optional<Found> found = find_in_record(config, limits, records, r)) return found;
    }
  }
  return {};
}

}  // namespace detail

/// The best entry within the limits, from the config's own SM or else from the nearest measured one.
FFTUNE_CONSTEXPR Optional<Found> find_entry(const Config& config, const Limits& limits, const Records& records) {
  if (const Optional<Found> own = detail::find_on_sm(config, limits, records, config.problem.sm)) return own;
  const Optional<unsigned> nearest = inherited_sm(config.problem.sm, records);
  return nearest ? detail::find_on_sm(config, limits, records, *nearest) : Optional<Found>{};
}

}  // namespace fftune_impl::plan
