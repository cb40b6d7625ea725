// A real transform in the normal mode, through the folded one (plan/families/halved.hpp).
//
// Slot i of thread t holds x[t + i·T]. So the threads 2v and 2v + 1 have the parts of z[v + j·T] in their slots 2j, and
// those of z[T/2 + v + j·T] in their slots 2j + 1. One trade gives the first to the even thread and the second to the
// odd one. They go by the numbers v and T/2 + v in the stage next to the reals, and by their own in all others.
#pragma once

#include "folded_fft.hpp"
#include "real_fft.hpp"

namespace fftune_impl::device {

/// `Inner` is the Core of the complex transform. The reals come first in r2c, and last in c2r.
template <class Inner, bool RealsFirst>
struct HalvedCore : Inner {
  static constexpr bool kRealsFirst = RealsFirst;

  static FFTUNE_CONSTEXPR plan::Plan described() {
    plan::Plan plan = Inner::described();
    plan.family = plan::Family::halved;
    return plan;
  }
};

template <class Core, class Boundaries = IndicesBelow<Core::described().stage_count + 1>>
struct HalvedStages;

template <class Core, unsigned... Boundary>
struct HalvedStages<Core, Indices<Boundary...>> {
  static FFTUNE_DEVICE void run(typename Core::Value (&values)[Core::kSlots], Team& team) {
    // Each boundary has the stage before it.
    constexpr unsigned kPaired = Core::kRealsFirst ? 1 : sizeof...(Boundary) - 1;
    Team paired = team.renumbered(team.thread() / 2 + team.thread() % 2 * (Core::kThreads / 2));
    (StageAndBoundary<Core, Boundary>::run(values, team, Boundary == kPaired ? paired : team,
                                           Boundary + 1 == kPaired ? paired : team),
     ...);
  }
};

template <>
struct FamilyCode<plan::Family::halved> {
  template <class Choice>
  using Core = HalvedCore<device::Core<Choice::chosen().length, Choice::problem().precision,
                                       plan::encode(plan::HalvedFamily::inner(Choice::chosen())),
                                       interleaving<Choice>().rows, interleaving<Choice>().chunk_bytes>,
                          Choice::problem().type == fft_type::r2c>;

  template <class Core>
  static FFTUNE_DEVICE void forward(typename Core::Value (&x)[Core::kElements], Team& team, WorkspaceView workspace) {
    FamilyCode<plan::Family::stockham>::forward<Core, HalvedStages<Core>>(x, team, workspace);
  }
};

/// Transposes the four parts that this thread and its neighbour hold.
template <class Part>
FFTUNE_DEVICE Value<Part> trade_with_neighbour(Value<Part> own, const Team& team) {
  const bool is_odd = team.thread() % 2 != 0;
  const Part received =
      shuffle_words(choose(is_odd, own.re, own.im), [](unsigned word) { return gpu::shuffle_xor(word, 1); });
  return {choose(is_odd, received, own.re), choose(is_odd, own.im, received)};
}

template <class Inner, bool RealsFirst, complex_layout Layout>
struct NormalMode<HalvedCore<Inner, RealsFirst>, Layout> {
  using Core = HalvedCore<Inner, RealsFirst>;

  template <unsigned In, unsigned Out>
  static FFTUNE_DEVICE void forward(const typename Core::Part (&reals)[In], typename Core::Value (&spectrum)[Out],
                                    Team& team, WorkspaceView workspace) {
    typename Core::Value pairs[Core::kElements];
    FFTUNE_UNROLL
    for (unsigned j = 0; j < Core::kElements; ++j)
      pairs[j] = trade_with_neighbour(typename Core::Value{reals[2 * j], reals[2 * j + 1]}, team);
    folded_forward<Core, Layout>(pairs, spectrum, team, workspace);
  }

  template <unsigned In, unsigned Out>
  static FFTUNE_DEVICE void inverse(const typename Core::Value (&spectrum)[In], typename Core::Part (&reals)[Out],
                                    Team& team, WorkspaceView workspace) {
    typename Core::Value pairs[Core::kElements];
    folded_inverse<Core, Layout>(spectrum, pairs, team, workspace);
    FFTUNE_UNROLL
    for (unsigned j = 0; j < Core::kElements; ++j) {
      const typename Core::Value traded = trade_with_neighbour(pairs[j], team);
      reals[2 * j] = traded.re;
      reals[2 * j + 1] = traded.im;
    }
  }
};

}  // namespace fftune_impl::device
