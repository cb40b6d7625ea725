#include "bench/bench.hpp"

#include <algorithm>
#include <list>

#include "backend/cufftdx/library.hpp"
#include "backend/native/library.hpp"
#include "bench/contenders.hpp"
#include "bench/heat.hpp"
#include "rank/record.hpp"
#include "sweep/progress.hpp"
#include "sweep/scopes.hpp"
#include "system/console.hpp"

namespace fftune::tool {
namespace {

/// What the short sweeps of one back end share. Their results are not kept.
struct Side {
  Side(const Library& library, const std::vector<Workload>& workloads, Workers& workers, const Machine& machine)
      : writer(library, {workloads}, Purpose::timing),
        context{library,
                writer,
                workers,
                scratch,
                machine.compiler,
                std::make_shared<const Run>(start_run(machine, library)),
                {.backend = library.backend()}} {}

  ProgramWriter writer;
  Store scratch{":memory:", Access::write};
  SweepContext context;
};

/// One problem, in each back end that has it.
struct Field {
  Scope native;
  std::optional<Scope> cufftdx;
};

/// The short sweeps that compile and verify a field's kernels.
struct Preparation {
  std::optional<ProblemSweep> native;
  std::optional<ProblemSweep> cufftdx;

  /// Returns false once both are done.
  bool advance() {
    const bool peer_goes_on = cufftdx && cufftdx->advance();
    return native->advance() || peer_goes_on;
  }
};

std::optional<Scope> supported_scope(const Scope& scope, const Library& peer, const Catalog& catalog, const Gpu& gpu,
                                     const std::vector<Workload>& workloads) {
  try {
    return cufftdx_scope(scope, peer, catalog, gpu, workloads);
  } catch (const Error& error) {
    if (error.code() != ExitCode::no) throw;
    inform(fmt::format("{}: {}", describe(scope.problem), error.what()));
    return std::nullopt;
  }
}

Heat heat_of(const Preparation& prepared, const std::vector<Workload>& workloads, Progress& progress) {
  const Outcome ours = prepared.native->outcome();
  progress.finished(ours);
  Heat heat(ours.problem, workloads);
  heat.enter_native(ours);
  if (prepared.cufftdx) {
    const Outcome theirs = prepared.cufftdx->outcome();
    progress.finished(theirs);
    heat.enter_cufftdx(theirs);
  }
  return heat;
}

/// Both back ends and several problems compile at once, and go on while the GPU times a problem that is ready.
void run_fields(const std::vector<Field>& fields, const Side& own, const std::optional<Side>& peer,
                BenchResults& results) {
  Workers& workers = own.context.workers;
  const auto has_peer = [](const Field& field) { return field.cufftdx.has_value(); };
  Progress progress(fields.size() + std::ranges::count_if(fields, has_peer), std::nullopt);
  std::list<Preparation> open;
  size_t started = 0;
  while (started < fields.size() || !open.empty()) {
    // Where all is cached, nothing waits for a compiler, and every problem would be opened at once.
    constexpr size_t kMostOpen = 16;
    for (; started < fields.size() && open.size() < kMostOpen && workers.wants_programs(); ++started) {
      const Field& field = fields[started];
      Preparation& added = open.emplace_back();
      if (field.cufftdx) added.cufftdx.emplace(peer->context, *field.cufftdx, started, std::nullopt);
      added.native.emplace(own.context, field.native, started, std::nullopt);
    }
    workers.step();
    const auto ready = std::ranges::find_if_not(open, &Preparation::advance);
    if (ready == open.end()) continue;
    const HeatResults timed = heat_of(*ready, own.writer.subject().workloads, progress).run(workers);
    std::ranges::copy(timed.comparisons, std::back_inserter(results.comparisons));
    if (timed.vkfft_version) results.vkfft = timed.vkfft_version;
    open.erase(ready);
  }
}

}  // namespace

BenchResults run_bench(const Settings& settings, const WorkerOptions& worker_options) {
  if (settings.elements_per_thread.size() > 1 || settings.ffts_per_block.size() > 1) {
    throw bad_input("bench takes one --ept and one --ffts-per-block at a time");
  }
  const std::unique_ptr<Library> own = native::open_library();
  const auto install = settings.cufftdx ? cufftdx::find_install(settings.cufftdx) : cufftdx::pip_install();
  const std::unique_ptr<Library> peer = install ? cufftdx::open_library(*install) : nullptr;
  make_scopes(settings, {kSmWithoutGpu}, *own);
  const Catalog catalog(settings.catalog);
  const std::vector<Workload> workloads = timed_workloads(settings);

  Workers workers(worker_options);
  BenchResults results{{std::get<Compiler>(workers.call(CompilerRequest{})), find_device(workers, "bench needs one")}};
  results.cap = settings.ranking.cap;
  const Gpu& gpu = results.machine.device->gpu;
  check_sm(results.machine, gpu.sm);
  const auto [scopes, skipped] = make_scopes(settings, {gpu.sm}, *own);
  if (skipped) inform(*skipped);

  const Side own_side(*own, workloads, workers, results.machine);
  std::optional<Side> peer_side;
  if (peer) {
    results.cufftdx = label(install->headers->version);
    peer_side.emplace(*peer, workloads, workers, results.machine);
  } else {
    inform("cuFFTDx is left out; pip install nvidia-mathdx, or name it with --cufftdx");
  }

  const RankOptions ranking = with_chosen_gpus(settings.ranking, catalog);
  std::vector<Field> fields;
  fields.reserve(scopes.size());
  for (const Scope& scope : scopes) {
    fields.push_back({native_scope(scope, catalog, ranking, workloads),
                      peer ? supported_scope(scope, *peer, catalog, gpu, workloads) : std::nullopt});
  }
  // The largest compile longest, and would leave cores idle at the end.
  std::ranges::stable_sort(fields, std::greater(), [](const Field& field) { return field.native.problem.size; });
  run_fields(fields, own_side, peer_side, results);
  std::ranges::stable_sort(results.comparisons, {}, &Comparison::problem);
  return results;
}

}  // namespace fftune::tool
