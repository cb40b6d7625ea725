// Rader: for a prime N with generator g and w = exp(−2πi/N), X[g^−p] = x[0] + Σ x[g^q]·w^(g^(q − p)), a cyclic
// convolution of length N − 1, and X[0] is the sum of all x.
#pragma once

#include "convolution.hpp"
#include "gather.hpp"

namespace fftune_impl::device {

/// Fetches `Out` slots from the positions in the table at `offset`.
template <class Core, unsigned Count, unsigned In, unsigned Out>
FFTUNE_DEVICE void permute(const typename Core::Value (&from)[In], typename Core::Value (&to)[Out], Team& team,
                           WorkspaceView workspace, unsigned offset) {
  const auto wanted = [&](unsigned slot) {
    return Wanted{{workspace.load<Core, plan::RaderFamily::Index>(offset, team, slot), 0}, {0, Count}};
  };
  gather<Core, Count>(from, wanted, to, team);
}

template <>
struct FamilyCode<plan::Family::rader> {
  template <class Choice>
  using Core = StagedCore<Choice>;

  template <class Core>
  static FFTUNE_DEVICE void forward(typename Core::Value (&x)[Core::kElements], Team& team, WorkspaceView workspace) {
    using Value = typename Core::Value;
    constexpr unsigned kSources = plan::RaderFamily::sources_offset(Core::kPrecision, Core::described());
    constexpr unsigned kPlaces = plan::RaderFamily::places_offset(Core::kPrecision, Core::described());
    constexpr unsigned kSlots = plan::slots(Core::described());
    Value permuted[kSlots];
    permute<Core, Core::kSize>(x, permuted, team, workspace, kSources);
    Value values[Core::kSlots] = {};
    copy_slots(permuted, values);

    // Thread 0 has x[0] and bin 0 of the spectrum. Adding to that bin adds to every point.
    Stockham<Core>::run(values, team);
    const Value total = x[0] + values[0];
    apply_filter<Core>(values, team, workspace);
    values[0] = choose(team.thread() == 0, values[0] + x[0], values[0]);
    inverse_stockham<Core>(values, team);

    permute<Core, Core::kSize - 1>(values, x, team, workspace, kPlaces);
    x[0] = choose(team.thread() == 0, total, x[0]);
  }
};

}  // namespace fftune_impl::device
