// What one block of a grid's kernel does.
//
// In a chain, blocks draw tickets. Round r of the tickets has the tiles of pass p in group r − p·lag, pass by pass. A
// tile waits until its group's earlier passes are done, and in a ring, a first pass also waits before it stores, until
// the last pass has read the group that was there. Both are tickets that were drawn before its own, by blocks that are
// running or done. So the chain ends on any number of SMs, in whatever order the blocks start.
#pragma once

#include "pass_types.hpp"
#include "tile.hpp"

namespace fftune_impl {
inline namespace FFTUNE_DATABASE_NAMESPACE {
namespace grid_types {

template <class Choice, unsigned Index>
class KernelOf {
  static constexpr plan::grid::Kernel kKernel = Choice::schedule().kernels[Index];
  static constexpr unsigned kPasses = kKernel.passes;
  static constexpr unsigned kLag = kKernel.lag;
  static constexpr bool kRing = kPasses > 1 && Choice::schedule().has_ring();
  static constexpr bool kMayFollowPass = Choice::schedule().follows_pass(kKernel.end_pass() - 1);

  template <unsigned Pass>
  static constexpr unsigned kTilesBefore = plan::grid::tiles_before(Choice::schedule(), kKernel, Pass);

 public:
  static constexpr unsigned kThreads = kKernel.threads;
  static constexpr unsigned kBlocksPerSm = kKernel.blocks_per_sm;

  template <class Load, class Multiply, class Store>
  static FFTUNE_DEVICE void run(const Load& load, const Multiply& multiply, const Store& store,
                                const plan::grid::Arguments& arguments, void* scratch) {
    if constexpr (kMayFollowPass) gpu::await_earlier_kernel();
    if constexpr (kPasses == 1) {
      constexpr unsigned kBlocks = kKernel.cluster_blocks;
      grid::TileRun<PassOf<Choice, Index, 0>> tile(gpu::block_index() / kBlocks, 0, arguments);
      tile.compute(load, multiply, scratch);
      tile.store(store, scratch);
    } else {
      const bool is_chained = arguments.pass == plan::grid::kAllPasses;
      const unsigned ticket =
          is_chained ? awaited_ticket(arguments, static_cast<unsigned*>(scratch)) : ticket_of_block(arguments.pass);
      run_job(job_of(ticket), load, multiply, store, arguments, scratch);
    }
  }

 private:
  struct Job {
    unsigned pass;
    unsigned group;  ///< past the last, or wrapped round, for the tickets that the first and last rounds have to spare
    unsigned tile;
    unsigned earlier_tiles;  ///< of the group's earlier passes
  };

  template <unsigned Pass = kPasses - 1>
  static FFTUNE_DEVICE Job job_of(unsigned ticket) {
    const unsigned within = ticket % kTilesBefore<kPasses>;
    if constexpr (Pass > 0) {
      if (within < kTilesBefore<Pass>) return job_of<Pass - 1>(ticket);
    }
    return {Pass, ticket / kTilesBefore<kPasses> - Pass * kLag, within - kTilesBefore<Pass>, kTilesBefore<Pass>};
  }

  /// Where the launch has only this pass.
  template <unsigned Pass = kPasses - 1>
  static FFTUNE_DEVICE unsigned ticket_of_block(unsigned pass) {
    if constexpr (Pass > 0) {
      if (pass < Pass) return ticket_of_block<Pass - 1>(pass);
    }
    constexpr unsigned kTiles = kTilesBefore<Pass + 1> - kTilesBefore<Pass>;
    const unsigned block = gpu::block_index();
    return (block / kTiles + Pass * kLag) * kTilesBefore<kPasses> + kTilesBefore<Pass> + block % kTiles;
  }

  static FFTUNE_DEVICE unsigned* count_of(unsigned group, const plan::grid::Arguments& arguments) {
    return arguments.counts + 1 + group;
  }

  static FFTUNE_DEVICE unsigned awaited_ticket(const plan::grid::Arguments& arguments, unsigned* shared) {
    if (gpu::thread_x() == 0) {
      const unsigned drawn = gpu::draw_ticket(arguments.counts);
      const Job job = job_of(drawn);
      if (job.pass > 0 && job.group < arguments.groups)
        gpu::await_count(count_of(job.group, arguments), job.earlier_tiles);
      gpu::store_shared(shared, drawn);
    }
    gpu::sync_block();
    const unsigned ticket = gpu::load_shared(shared);
    // A transform within one warp does not wait for the others before it uses the scratch.
    gpu::sync_block();
    return ticket;
  }

  static FFTUNE_DEVICE void report(unsigned group, const plan::grid::Arguments& arguments) {
    gpu::sync_block();
    if (gpu::thread_x() == 0) gpu::raise_count(count_of(group, arguments));
  }

  static FFTUNE_DEVICE void await_turn_in_ring(unsigned group, const plan::grid::Arguments& arguments) {
    constexpr unsigned kGroups = plan::grid::ring_groups(kKernel);
    if (group < kGroups) return;
    if (gpu::thread_x() == 0) gpu::await_count(count_of(group - kGroups, arguments), kTilesBefore<kPasses>);
    gpu::sync_block();
  }

  template <unsigned Pass = 0, class Load, class Multiply, class Store>
  static FFTUNE_DEVICE void run_job(const Job& job, const Load& load, const Multiply& multiply, const Store& store,
                                    const plan::grid::Arguments& arguments, void* scratch) {
    constexpr bool kLast = Pass + 1 == kPasses;
    if constexpr (!kLast) {
      if (job.pass > Pass) return run_job<Pass + 1>(job, load, multiply, store, arguments, scratch);
    }
    if (job.group >= arguments.groups) return;
    const bool is_chained = arguments.pass == plan::grid::kAllPasses;
    grid::TileRun<PassOf<Choice, Index, Pass>> tile(job.group, job.tile, arguments);
    tile.compute(load, multiply, scratch);
    if (kRing && is_chained && arguments.ring != 0) {
      if (Pass == 0) await_turn_in_ring(job.group, arguments);
      if (kLast) report(job.group, arguments);
    }
    tile.store(store, scratch);
    if (!kLast && is_chained) report(job.group, arguments);
  }
};

}  // namespace grid_types
}  // namespace FFTUNE_DATABASE_NAMESPACE
}  // namespace fftune_impl
