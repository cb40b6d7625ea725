// The Stockham family: one pass through the stages.
#pragma once

#include "conditional.hpp"
#include "family.hpp"
#include "padding.hpp"
#include "stockham.hpp"

namespace fftune_impl::device {

template <>
struct FamilyCode<plan::Family::stockham> {
  template <class Choice>
  using Core = typename Conditional<static_cast<bool>(Choice::problem().input_length),
                                    Padded<StagedCore<Choice>, plan::nonzero_length(Choice::problem())>,
                                    StagedCore<Choice>>::type;

  template <class Core, class Stages = Stockham<Core>>
  static FFTUNE_DEVICE void forward(typename Core::Value (&x)[Core::kElements], Team& team, WorkspaceView /*unused*/) {
    if constexpr (Core::kSlots == Core::kElements) {
      Stages::run(x, team);
    } else {
      typename Core::Value values[Core::kSlots] = {};
      copy_slots(x, values);
      Stages::run(values, team);
      copy_slots(values, x);
    }
  }
};

}  // namespace fftune_impl::device
