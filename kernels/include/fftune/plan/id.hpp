// A plan as a number below 2^53, so that JSON keeps it exact. From the lowest bit:
//
//   version 3 | algorithm 2 | transfer 2 | banking 2 | twiddles 2 | rounds − 1 4 | elements − 1 6 | slots − 1 6 |
//   up to four radices − 1, 6 each | 2 spare
//
// A split plan has version 2, and no slots, since they are its elements:
//
//   version 3 | log₂ blocks 3 | computes twiddles 1 | elements − 1 6 | up to four radices − 1, 6 each
//
// A direct plan leaves out its last radix, which follows from the size. An id that has been released keeps its
// meaning: a new layout takes a new version.
#pragma once

#include "optional.hpp"
#include "validity.hpp"

namespace fftune_impl::plan {

using Id = unsigned long long;

constexpr unsigned kIdVersion = 1;
constexpr unsigned kSplitIdVersion = 2;

namespace detail {

enum class IdField { version, algorithm, transfer, banking, twiddles, rounds, count, blocks, flag };

FFTUNE_CONSTEXPR unsigned bits(IdField field) {
  const unsigned widths[] = {3, 2, 2, 2, 2, 4, 6, 3, 1};
  return widths[static_cast<unsigned>(field)];
}

struct IdWriter {
  Id id = 0;
  unsigned used = 0;

  template <class T>
  FFTUNE_CONSTEXPR void put(IdField field, T value) {
    id |= static_cast<Id>(value) << used;
    used += bits(field);
  }
};

struct IdReader {
  Id rest;

  template <class T = unsigned>
  FFTUNE_CONSTEXPR T take(IdField field) {
    const Id value = rest & ((Id{1} << bits(field)) - 1);
    rest >>= bits(field);
    return static_cast<T>(value);
  }
};

FFTUNE_CONSTEXPR Id encode_split(const Plan& plan) {
  IdWriter writer;
  writer.put(IdField::version, kSplitIdVersion);
  writer.put(IdField::blocks, ceil_log2(plan.blocks));
  writer.put(IdField::flag, plan.computes_twiddles);
  writer.put(IdField::count, plan.elements - 1);
  for (unsigned s = 0; s + 1 < plan.stage_count; ++s) writer.put(IdField::count, plan.radices[s] - 1);
  return writer.id;
}

FFTUNE_CONSTEXPR Optional<Plan> decode_split(const Problem& problem, Id id) {
  IdReader reader{id >> bits(IdField::version)};
  Plan plan;
  plan.split = true;
  plan.transfer = Transfer::in_place;
  plan.blocks = 1U << reader.take(IdField::blocks);
  plan.computes_twiddles = reader.take<bool>(IdField::flag);
  plan.elements = reader.take(IdField::count) + 1;
  unsigned rest = plan.length = executed_size(problem);
  while (reader.rest != 0 && plan.stage_count + 1 < kMaxStages) {
    rest /= plan.radices[plan.stage_count++] = reader.take(IdField::count) + 1;
  }
  plan.radices[plan.stage_count++] = rest;
  plan.threads = plan.length / plan.elements / plan.blocks;
  if (!is_valid(problem, plan) || encode_split(plan) != id) return {};
  return plan;
}

}  // namespace detail

/// Postcondition: decode(problem, encode(plan)) is the plan, for every problem that it is valid for.
FFTUNE_CONSTEXPR Id encode(const Plan& plan) {
  using detail::IdField;
  if (plan.split) return detail::encode_split(plan);
  detail::IdWriter writer;
  writer.put(IdField::version, kIdVersion);
  writer.put(IdField::algorithm, plan.algorithm);
  writer.put(IdField::transfer, plan.transfer);
  writer.put(IdField::banking, plan.banking);
  writer.put(IdField::twiddles, plan.twiddles);
  writer.put(IdField::rounds, plan.rounds - 1);
  writer.put(IdField::count, plan.elements - 1);
  writer.put(IdField::count, slots(plan) - 1);
  const unsigned implied = plan.algorithm == Algorithm::direct ? 1 : 0;
  for (unsigned s = 0; s + implied < plan.stage_count; ++s) writer.put(IdField::count, plan.radices[s] - 1);
  return writer.id;
}

/// Empty if the id names no valid plan for this problem.
FFTUNE_CONSTEXPR Optional<Plan> decode(const Problem& problem, Id id) {
  using detail::IdField;
  detail::IdReader reader{id};
  const unsigned version = reader.take(IdField::version);
  if (version == kSplitIdVersion) return detail::decode_split(problem, id);
  if (version != kIdVersion) return {};
  Plan plan;
  plan.algorithm = reader.take<Algorithm>(IdField::algorithm);
  plan.transfer = reader.take<Transfer>(IdField::transfer);
  plan.banking = reader.take<Banking>(IdField::banking);
  plan.twiddles = reader.take<Twiddles>(IdField::twiddles);
  if (plan.twiddles > Twiddles::table) return {};
  plan.rounds = reader.take(IdField::rounds) + 1;
  plan.elements = reader.take(IdField::count) + 1;
  const unsigned slot_count = reader.take(IdField::count) + 1;
  while (reader.rest != 0 && plan.stage_count + 1 < kMaxStages) {
    plan.radices[plan.stage_count] = reader.take(IdField::count) + 1;
    plan.length *= plan.radices[plan.stage_count++];
  }
  if (plan.algorithm == Algorithm::direct && executed_size(problem) > 1) {
    plan.radices[plan.stage_count++] = executed_size(problem) / plan.length;
    plan.length = executed_size(problem);
  }
  plan.threads = ceil_div(plan.length, slot_count);
  if (!is_valid(problem, plan) || encode(plan) != id) return {};
  return plan;
}

}  // namespace fftune_impl::plan
