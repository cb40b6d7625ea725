// Runs a transform on the caller's registers or shared memory.
#pragma once

#include "conditional.hpp"
#include "folded_fft.hpp"
#include "halved.hpp"
#include "real_fft.hpp"

namespace fftune_impl::device {

/// `Choice` gives problem(), chosen(), thread_map(), spares_registers() and clears_empty_slots() as constexpr
/// functions.
template <class Choice>
class Executor {
  static constexpr fft_type kType = Choice::problem().type;
  static constexpr bool kFolded = plan::is_folded(Choice::problem());
  static constexpr plan::Shape kShape = plan::shape(Choice::problem(), Choice::chosen());
  static constexpr plan::Shape kWholeShape = plan::shape(plan::without_lengths(Choice::problem()), Choice::chosen());
  static constexpr unsigned kInputEpt = kWholeShape.input_ept;
  static constexpr unsigned kOutputEpt = kWholeShape.output_ept;
  static constexpr unsigned kGivenEpt = kShape.input_ept;
  /// The compiler drops the work on the other slots.
  static constexpr unsigned kWantedEpt = kShape.output_ept;
  static constexpr bool kPadded = static_cast<bool>(Choice::problem().input_length);
  static constexpr bool kCluster = Choice::problem().cluster;

  using Core = typename FamilyCode<Choice::chosen().family>::template Core<Choice>;
  using Part = typename Core::Part;
  using Input = typename Conditional<kType == fft_type::r2c && !kFolded, Part, typename Core::Value>::type;
  using Output = typename Conditional<kType == fft_type::c2r && !kFolded, Part, typename Core::Value>::type;

 public:
  static FFTUNE_DEVICE bool is_thread_active() {
    constexpr plan::ThreadMap kMap = Choice::thread_map();
    constexpr plan::BlockExtent kBlock = kMap.block();
    constexpr plan::BlockExtent kGroup = kMap.working_group();
    if constexpr (kMap.linearized) {
      return kBlock.threads() == kGroup.x || linear_index(kMap) < kGroup.x;
    } else {
      return (kBlock.x == kGroup.x || gpu::fresh_zero() + gpu::thread_x() < kGroup.x) &&
             (kBlock.y == kGroup.y || gpu::thread_y() < kGroup.y) && (kBlock.z == 1 || gpu::thread_z() == 0);
    }
  }

  /// The thread's index within its FFT, whichever block it is in.
  static FFTUNE_DEVICE unsigned thread() {
    constexpr plan::ThreadMap kMap = Choice::thread_map();
    return (kCluster ? gpu::block_in_cluster() * kMap.threads : 0) + thread_in_fft(kMap);
  }

  /// What a slot holds after a plain transform, or after a convolution's forward one.
  static FFTUNE_DEVICE unsigned bin(unsigned slot) {
    if constexpr (plan::traits(Choice::chosen().family).reorders_bins) {
      constexpr plan::ThreadMap kMap = Choice::thread_map();
      return Core::bin(kCluster ? gpu::block_in_cluster() : 0, thread_in_fft(kMap), slot);
    } else {
      return thread() + slot * Core::kThreads;
    }
  }

  static FFTUNE_DEVICE void on_registers(void* registers, void* scratch, WorkspaceView workspace) {
    Input input[kInputEpt];
    copy_parts(registers, input, IndicesBelow<kGivenEpt * sizeof(Input) / sizeof(Part)>{});
    Team team = join_team(scratch);
    if constexpr (Choice::spares_registers()) spare_registers();
    if constexpr (kPadded) clear_padding(input);
    Output output[kOutputEpt] = {};
    Output* const result = transform(input, output, team, workspace);
    if constexpr (Choice::clears_empty_slots()) {
      return_finite(result, registers, team);
    } else {
      copy_parts(result, registers, IndicesBelow<kWantedEpt * sizeof(Output) / sizeof(Part)>{});
    }
  }

  /// The rows' inputs lie one after another, and so do their outputs. The same memory serves as scratch between.
  static FFTUNE_DEVICE void on_shared_memory(void* data, WorkspaceView workspace) {
    constexpr unsigned kInputLength = plan::input_length(Choice::problem());
    constexpr unsigned kOutputLength = plan::output_length(Choice::problem());
    Team team = join_team(data);
    Input input[kInputEpt] = {};
    Output output[kOutputEpt] = {};
    const Input* const from = static_cast<Input*>(data) + team.row() * kInputLength + team.thread();
    FFTUNE_UNROLL
    for (unsigned i = 0; i < kInputEpt; ++i) {
      if (team.holds(i, {0, kInputLength})) input[i] = gpu::load_shared(from + i * Core::kThreads);
    }
    if constexpr (kPadded) clear_padding(input);
    const Output* const result = transform(input, output, team, workspace);
    gpu::sync_block();
    Output* const to = static_cast<Output*>(data) + team.row() * kOutputLength + team.thread();
    FFTUNE_UNROLL
    for (unsigned i = 0; i < kOutputEpt; ++i) {
      if (team.holds(i, {0, kOutputLength})) team.store(to + i * Core::kThreads, result[i]);
    }
    gpu::sync_block();
  }

 private:
  template <unsigned... Each>
  static FFTUNE_DEVICE void copy_parts(const void* from, void* to, Indices<Each...> /*unused*/) {
    (gpu::copy_register(static_cast<const Part*>(from) + Each, static_cast<Part*>(to) + Each), ...);
  }

  template <unsigned... Each>
  static FFTUNE_DEVICE void clear_parts([[maybe_unused]] Part* parts, Indices<Each...> /*unused*/) {
    [[maybe_unused]] const Part zero{};
    (gpu::copy_register(&zero, parts + Each), ...);
  }

  /// Copies the output, and zeroes each of the caller's other slots that could hold NaN.
  static FFTUNE_DEVICE void return_finite(Output* result, void* registers, [[maybe_unused]] const Team& team) {
    constexpr unsigned kLength = plan::output_length(Choice::problem());
    constexpr unsigned kSlots = plan::ceil_div(kLength, Core::kThreads);
    constexpr unsigned kParts = kSlots * sizeof(Output) / sizeof(Part);
    if constexpr (plan::executed_size(Choice::problem()) % Core::kThreads != 0) {
      result[kSlots - 1] = choose(team.holds(kSlots - 1, {0, kLength}), result[kSlots - 1], Output{});
    }
    copy_parts(result, registers, IndicesBelow<kParts>{});
    clear_parts(static_cast<Part*>(registers) + kParts, IndicesBelow<2 * kShape.storage_size - kParts>{});
  }

  static FFTUNE_DEVICE Team join_team(void* scratch) {
    constexpr plan::ThreadMap kMap = Choice::thread_map();
    constexpr Team::Scope kScope = kMap.is_within_warp() ? Team::Scope::warp : Team::Scope::block;
    constexpr unsigned kRowStep =
        interleaving<Choice>().rows > 1 ? interleaving<Choice>().chunk_bytes : row_bytes<Choice>();
    constexpr bool kManyRows = kMap.rows > 1 || kMap.dynamic_rows;
    const bool active = is_thread_active();
    plan::Lane lane{Core::kThreads > 1 && active ? fresh_thread_in_fft(kMap) : 0,
                    kManyRows && active ? row_in_block(kMap) : 0};
    // To a real transform a thread's number is the first bin that it holds.
    if constexpr (kCluster) lane.thread = kType == fft_type::r2c ? bin(0) : thread();
    gpu::assume(lane.thread < Core::kThreads);
    return {Core::kThreads, lane, active, kScope, static_cast<unsigned char*>(scratch) + lane.row * kRowStep, kMap};
  }

  /// Zeroes what lies past InputLength. When folded, that may be half of a pair.
  static FFTUNE_DEVICE void clear_padding(Input (&input)[kInputEpt]) {
    constexpr unsigned kLength = plan::input_length(Choice::problem());
    constexpr unsigned kInLastSlot = kLength - (kGivenEpt - 1) * Core::kThreads;
    const unsigned own = Core::kThreads > 1 ? thread() : 0;
    FFTUNE_UNROLL
    for (unsigned i = kGivenEpt; i != kInputEpt; ++i) input[i] = {};
    Input& last = input[kGivenEpt - 1];
    if constexpr (kInLastSlot < Core::kThreads) last = choose(own < kInLastSlot, last, Input{});
    if constexpr (kType == fft_type::r2c && kFolded && *Choice::problem().input_length % 2 == 1) {
      last.im = choose(own + 1 < kInLastSlot, last.im, Part{});
    }
  }

  /// Tells the compiler part of what __launch_bounds__ would.
  static FFTUNE_DEVICE void spare_registers() {
    constexpr unsigned kWidth = Choice::thread_map().block().x;
    gpu::assume_block_width(kWidth);
    gpu::feign_register_pressure();
  }

  /// Returns the array that has the result. A complex transform works in place.
  static FFTUNE_DEVICE Output* transform(Input (&input)[kInputEpt], [[maybe_unused]] Output (&output)[kOutputEpt],
                                         Team& team, WorkspaceView workspace) {
    // With InputLength a full spectrum lacks its mirror images, as a natural one does.
    constexpr bool kHalved = kPadded && kType == fft_type::c2r && Choice::problem().layout == complex_layout::full;
    constexpr complex_layout kLayout = kHalved ? complex_layout::natural : Choice::problem().layout;
    if constexpr (kType == fft_type::c2c) {
      auto& x = reinterpret_cast<Input(&)[Core::kElements]>(input);
      if constexpr (Choice::problem().direction == fft_direction::forward) {
        forward_fft<Core>(x, team, workspace);
      } else {
        inverse_fft<Core>(x, team, workspace);
      }
      return x;
    } else {
      if constexpr (kType == fft_type::r2c && kFolded) {
        folded_forward<Core, kLayout>(input, output, team, workspace);
      } else if constexpr (kType == fft_type::r2c) {
        NormalMode<Core, kLayout>::forward(input, output, team, workspace);
      } else if constexpr (kFolded) {
        folded_inverse<Core, kLayout>(input, output, team, workspace);
      } else {
        NormalMode<Core, kLayout>::inverse(input, output, team, workspace);
      }
      return output;
    }
  }
};

}  // namespace fftune_impl::device
