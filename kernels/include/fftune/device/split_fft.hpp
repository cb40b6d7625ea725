// The forward transform of a split plan (plan/split.hpp), in one block or a cluster. With ω = exp(−2πi/N) and N = R₀·M,
//
//   X[k + R₀·j] = Σₙ Yₖ[n]·ω^(n·k)·ω^(R₀·n·j),   Yₖ[n] = Σᵣ x[n + r·M]·ω^(M·r·k),
//
// so branch k needs only Yₖ. Its factor ω^(n·k) rides on the twiddles of its stages.
#pragma once

#include "../plan/split.hpp"
#include "crossing.hpp"
#include "family.hpp"
#include "padding.hpp"
#include "split_twiddles.hpp"

namespace fftune_impl::device {

/// `Choice` is as for Executor. To the real transforms this is a `Core` whose threads are those of the whole cluster.
template <class Choice>
class SplitFft {
 public:
  using Part = typename PartOf<Choice::problem().precision>::type;
  using Value = device::Value<Part>;

  static constexpr unsigned kSize = Choice::chosen().length;
  static constexpr unsigned kElements = Choice::chosen().elements;
  static constexpr unsigned kBlocks = Choice::chosen().blocks;
  static constexpr unsigned kBlockThreads = Choice::chosen().threads;
  static constexpr unsigned kThreads = kBlocks * kBlockThreads;
  static constexpr unsigned kValueUnits = plan::SplitLayout(Choice::problem(), Choice::chosen()).value_units();
  static constexpr bool kInterleaved = false;

  static FFTUNE_CONSTEXPR plan::Plan described() { return Choice::chosen(); }

  /// The inverse of a convolution takes the bins where the forward transform has left them.
  static FFTUNE_DEVICE void run(Value (&x)[kElements], const Team& team) {
    const SplitFft fft(team);
    if constexpr (Choice::problem().convolution && Choice::problem().direction == fft_direction::inverse) {
      fft.join(x);
    } else {
      fft.split(x);
    }
  }

  /// The bin that `run` leaves in a slot of this thread of this block.
  static FFTUNE_DEVICE unsigned bin(unsigned block, unsigned thread, unsigned slot) {
    constexpr plan::Stage kStage = stage<kLast>().walk.stage;
    const unsigned n = twiddle_number<kLast, Way::split>(block, thread, slot % kStage.per_thread);
    return Order<kLast, Way::split>::of(n) + slot / kStage.per_thread * kStage.span;
  }

  /// images[k] = values[N − k], but for k = 0, in the order that the real transform has its spectrum.
  static FFTUNE_DEVICE void mirror(const Value (&values)[kElements], Value (&images)[kElements], const Team& team) {
    constexpr bool kOfOutput = Choice::problem().type == fft_type::r2c;
    const unsigned other = (kThreads - team.thread()) % kThreads;
    const unsigned block = kOfOutput ? other % kElements / kBranches : other / kBlockThreads;
    const unsigned thread = kOfOutput ? other % kBranches + other / kElements * kBranches : other % kBlockThreads;
    // Thread 0 is its own partner, one slot further on.
    const auto own = static_cast<int>(thread + (other == 0 ? kBlockThreads : 0));
    const Crossing<SplitFft> crossing(team);
    crossing.offer_room();
    crossing.await_room();
    FFTUNE_UNROLL
    for (unsigned i = 0; i < kElements; ++i) {
      crossing.send(block, plan::Address{own, 0} + (kElements - 1 - i) * kBlockThreads, values[i]);
    }
    crossing.await_values();
    SplitFft(team).read_columns(images);
  }

 private:
  /// From the elements to the bins, or back.
  enum class Way { split, join };

  static constexpr unsigned kLast = described().stage_count - 1;
  static constexpr unsigned kBranches = described().radices[0] / kBlocks;

  static FFTUNE_CONSTEXPR plan::SplitLayout layout() { return {Choice::problem(), described()}; }

  template <unsigned Index>
  struct Described {
    static constexpr plan::SplitStage kStage = layout().of_stage(Index);
    static constexpr unsigned kSlots = kStage.walk.stage.slots();
  };

  template <unsigned Index>
  static FFTUNE_CONSTEXPR plan::SplitStage stage() {
    return Described<Index>::kStage;
  }

  /// Element r of the thread's butterfly number b is in slot b + r·per_thread.
  template <unsigned Index>
  using Slots = Value[Described<Index>::kSlots];

  static FFTUNE_CONSTEXPR unsigned earlier_radix(unsigned index, Way way, unsigned digit) {
    const plan::SplitStage own = layout().of_stage(index);
    if (way == Way::join) return digit == 0 ? own.stride : 1;
    if (layout().is_sorting(index)) return digit == 0 ? own.walk.stage.span : 1;
    return digit < index ? described().radices[digit] : 1;
  }

  /// From a `twiddle_number` to the digits that the stages before have made.
  template <unsigned Index, Way Going>
  using Order = DigitReversal<earlier_radix(Index, Going, 0), earlier_radix(Index, Going, 1),
                              earlier_radix(Index, Going, 2), earlier_radix(Index, Going, 3)>;

  template <unsigned Index, Way Going>
  static FFTUNE_DEVICE unsigned twiddle_number(unsigned block, unsigned thread, unsigned b) {
    constexpr plan::SplitStage kStage = stage<Index>();
    constexpr bool kSorting = layout().is_sorting(Index);
    const unsigned fixed = b * kStage.walk.threads;
    if (Index == 0) return block * kBlockThreads + thread + fixed;
    if (kSorting) return block * kBranches + thread % kBranches + thread / kBranches * kElements + b * kThreads;
    // Apart, the shares show the compiler which butterflies have the same twiddles.
    const unsigned own = kStage.first_butterfly(thread) + (kStage.walk.separable ? 0 : fixed);
    const unsigned rest = kStage.walk.separable ? fixed : 0;
    if (Going == Way::join) return own % kStage.stride + rest % kStage.stride;
    return block * (kStage.walk.stage.span / kBlocks) + own / kStage.stride + rest / kStage.stride;
  }

  FFTUNE_DEVICE explicit SplitFft(const Team& team)
      : team_(team),
        block_(kBlocks > 1 ? gpu::block_in_cluster() : 0),
        thread_(kBlocks > 1 ? gpu::fresh_zero() + gpu::thread_x() : team.thread()) {
    gpu::assume(thread_ < kBlockThreads);
    gpu::assume(block_ < kBlocks);
  }

  FFTUNE_DEVICE void split(Value (&x)[kElements]) const {
    if constexpr (kBlocks == 1) {
      run_stage<0, Way::split>(x);
      gpu::sync_block();
      write<0>(x);
      gpu::sync_block();
    } else {
      const Crossing<SplitFft> crossing(team_);
      crossing.offer_room();
      run_stage<0, Way::split>(x);
      crossing.await_room();
      send_to_branches(x, crossing);
      crossing.await_values();
    }
    run_middle<1, Way::split, kLast>();
    read<kLast>(x);
    run_stage<kLast, Way::split>(x);
  }

  FFTUNE_DEVICE void join(Value (&x)[kElements]) const {
    run_stage<kLast, Way::join>(x);
    if constexpr (kBlocks == 1) {
      gpu::sync_block();
      write<kLast>(x);
      sync_after<kLast - 1>();
      run_middle<kLast - 1, Way::join, 0>();
      read<0>(x);
    } else {
      const Crossing<SplitFft> crossing(team_);
      write<kLast>(x);
      sync_after<kLast - 1>();
      run_middle<kLast - 1, Way::join, 1>();
      Slots<1> second = {};
      read<1>(second);
      crossing.make_room();
      run_stage<1, Way::join>(second);
      crossing.await_room();
      for_each_butterfly<1>([&](unsigned b) { send_to_columns(second, b, crossing); });
      crossing.await_values();
      read_columns(x);
    }
    run_stage<0, Way::join>(x);
  }

  /// The stages from `Index` up to, but not including, `End`, each with the barrier that follows it.
  template <unsigned Index, Way Going, unsigned End>
  FFTUNE_DEVICE void run_middle() const {
    if constexpr (Index != End) {
      Slots<Index> x = {};
      if constexpr (Described<Index>::kSlots == kElements) {
        // The compiler cannot move a read above an earlier write.
        read<Index>(x);
        run_stage<Index, Going>(x);
        write<Index>(x);
      } else {
        // Together, these would take more registers than the slots.
        for_each_butterfly<Index>([&](unsigned b) {
          read<Index>(x, b);
          run_stage<Index, Going>(x, b);
          write<Index>(x, b);
        });
      }
      sync_after<Going == Way::split ? Index : Index - 1>();
      run_middle<Going == Way::split ? Index + 1 : Index - 1, Going, End>();
    }
  }

  /// The barrier between this stage and the next higher.
  template <unsigned Index>
  static FFTUNE_DEVICE void sync_after() {
    if constexpr (layout().stays_in_warp(Index)) {
      gpu::sync_warp();
    } else {
      gpu::sync_block();
    }
  }

  /// Only a radix that does not divide the slots leaves some threads without their last butterfly.
  template <unsigned Index, class Body>
  FFTUNE_DEVICE void for_each_butterfly(const Body& body) const {
    constexpr plan::Stage kStage = stage<Index>().walk.stage;
    FFTUNE_UNROLL
    for (unsigned b = 0; b < kStage.per_thread; ++b) {
      if ((b + 1) * kBlockThreads <= kStage.butterflies || thread_ + b * kBlockThreads < kStage.butterflies) body(b);
    }
  }

  template <unsigned Index, Way Going>
  FFTUNE_DEVICE void run_stage(Slots<Index>& slots) const {
    for_each_butterfly<Index>([&](unsigned b) { run_stage<Index, Going>(slots, b); });
  }

  template <unsigned Index>
  FFTUNE_DEVICE void read(Slots<Index>& x) const {
    for_each_butterfly<Index>([&](unsigned b) { read<Index>(x, b); });
  }

  template <unsigned Index>
  FFTUNE_DEVICE void write(const Slots<Index>& x) const {
    for_each_butterfly<Index>([&](unsigned b) { write<Index>(x, b); });
  }

  template <unsigned Index, Way Going>
  FFTUNE_DEVICE void run_stage(Slots<Index>& slots, unsigned b) const {
    constexpr unsigned kRadix = stage<Index>().walk.stage.radix;
    constexpr unsigned kPerThread = stage<Index>().walk.stage.per_thread;
    Value x[kRadix];
    repeat<kRadix>([&](unsigned r) { x[r] = slots[b + r * kPerThread]; });
    run_butterfly<Index, Going>(x, b);
    repeat<kRadix>([&](unsigned r) { slots[b + r * kPerThread] = x[r]; });
  }

  template <unsigned Index, Way Going, unsigned Radix>
  FFTUNE_DEVICE void run_butterfly(Value (&x)[Radix], [[maybe_unused]] unsigned b) const {
    using Earlier = Order<Index, Going>;
    if constexpr (Earlier::span() == 1) {
      padded_butterfly<plan::ceil_div(plan::nonzero_length(Choice::problem()), kSize / Radix)>(x);
    } else if constexpr (plan::is_power_of_two(Radix)) {
      constexpr bool kComputed = described().computes_twiddles || Earlier::span() > plan::kLongestSplitTable;
      cooley_tukey<Radix>(
          x, SplitTwiddles<Part, Radix, Earlier, kComputed>(twiddle_number<Index, Going>(block_, thread_, b)));
    } else {
      using Twiddles = StageTwiddles<Part, Earlier::span(), Radix, plan::Twiddles::squared>;
      cooley_tukey<Radix>(x, Twiddles(Earlier::of(twiddle_number<Index, Going>(block_, thread_, b))));
    }
  }

  template <unsigned Index>
  FFTUNE_DEVICE void read(Slots<Index>& x, unsigned b) const {
    constexpr plan::SplitStage kStage = stage<Index>();
    constexpr plan::Walk kWalk = kStage.walk;
    const plan::Address start = kWalk.address(kStage.first_butterfly(thread_), b);
    FFTUNE_UNROLL
    for (unsigned r = 0; r < kWalk.stage.radix; r += kWalk.vector) {
      team_.load_slots<SplitFft, kWalk.vector>(start + r * kWalk.element_pitch, x + b + r * kWalk.stage.per_thread,
                                               kWalk.stage.per_thread);
    }
  }

  template <unsigned Index>
  FFTUNE_DEVICE void write(const Slots<Index>& x, unsigned b) const {
    constexpr plan::SplitStage kStage = stage<Index>();
    constexpr plan::Walk kWalk = kStage.walk;
    const plan::Address start = kWalk.address(kStage.first_butterfly(thread_), b);
    FFTUNE_UNROLL
    for (unsigned r = 0; r < kWalk.stage.radix; r += kWalk.vector) {
      team_.store_slots<SplitFft, kWalk.vector>(start + r * kWalk.element_pitch, x + b + r * kWalk.stage.per_thread,
                                                kWalk.stage.per_thread);
    }
  }

  /// Slot k goes to the block that has branch k. Successive stores go to different blocks.
  FFTUNE_DEVICE void send_to_branches(const Value (&x)[kElements], const Crossing<SplitFft>& crossing) const {
    constexpr plan::Walk kWalk = stage<0>().walk;
    const plan::Address start = kWalk.address(block_ * kBlockThreads + thread_, 0);
    FFTUNE_UNROLL
    for (unsigned i = 0; i < kElements; ++i) {
      crossing.send(i % kBlocks, start + i / kBlocks * kWalk.element_pitch, x[i % kBlocks * kBranches + i / kBlocks]);
    }
  }

  /// Element n of branch k goes to slot k of the cluster's thread n, by way of a column for each thread.
  FFTUNE_DEVICE void send_to_columns(const Slots<1>& x, unsigned b, const Crossing<SplitFft>& crossing) const {
    constexpr plan::SplitStage kStage = stage<1>();
    constexpr plan::Stage kSecond = kStage.walk.stage;
    constexpr bool kSeparable = plan::nested(kStage.stride, kBlockThreads);
    const unsigned branch = twiddle_number<1, Way::split>(block_, thread_, b);
    const unsigned first = twiddle_number<1, Way::join>(block_, thread_, b);
    FFTUNE_UNROLL
    for (unsigned r = 0; r < kSecond.radix; ++r) {
      const unsigned own = first + (kSeparable ? 0 : r * kStage.stride);
      const unsigned fixed = kSeparable ? r * kStage.stride : 0;
      const plan::Address column{static_cast<int>(branch * kBlockThreads + own % kBlockThreads), 0};
      crossing.send(own / kBlockThreads + fixed / kBlockThreads, column + fixed % kBlockThreads,
                    x[b + r * kSecond.per_thread]);
    }
  }

  FFTUNE_DEVICE void read_columns(Value (&x)[kElements]) const {
    const plan::Address column{static_cast<int>(thread_), 0};
    repeat<kElements>([&](unsigned i) { team_.load_slots<SplitFft, 1>(column + i * kBlockThreads, x + i, 1); });
  }

  const Team& team_;
  unsigned block_;
  unsigned thread_;
};

template <>
struct FamilyCode<plan::Family::split> {
  template <class Choice>
  using Core = SplitFft<Choice>;

  template <class Core>
  static FFTUNE_DEVICE void forward(typename Core::Value (&x)[Core::kElements], Team& team, WorkspaceView /*unused*/) {
    Core::run(x, team);
  }
};

}  // namespace fftune_impl::device
