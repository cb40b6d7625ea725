#include "bench/bench.hpp"

#include <algorithm>

#include "backend/cufftdx/library.hpp"
#include "backend/native/library.hpp"
#include "bench/contenders.hpp"
#include "bench/heat.hpp"
#include "rank/record.hpp"
#include "sweep/schedule.hpp"
#include "sweep/scopes.hpp"
#include "system/console.hpp"

namespace fftune::tool {
namespace {

using Outcomes = std::map<Problem, Outcome>;

Outcomes prepare(const Library& library, const std::vector<Scope>& scopes, const std::vector<Workload>& workloads,
                 Workers& workers, const Machine& machine) {
  inform(fmt::format("preparing the {} kernels", name(library.backend())));
  const ProgramWriter writer(library, {workloads}, Purpose::timing);
  Store scratch(":memory:", Access::write);
  const SweepContext context{library,
                             writer,
                             workers,
                             scratch,
                             machine.compiler,
                             std::make_shared<const Run>(start_run(machine, library)),
                             {.backend = library.backend()}};
  Outcomes outcomes;
  sweep_problems(context, scopes, std::nullopt, [&](const Outcome& outcome) { outcomes[outcome.problem] = outcome; });
  return outcomes;
}

std::vector<Scope> peer_scopes(const std::vector<Scope>& scopes, const Library& peer, const Catalog& catalog,
                               const Gpu& gpu, const std::vector<Workload>& workloads) {
  std::vector<Scope> supported;
  for (const Scope& scope : scopes) {
    try {
      supported.push_back(cufftdx_scope(scope, peer, catalog, gpu, workloads));
    } catch (const Error& error) {
      if (error.code() != ExitCode::no) throw;
      inform(fmt::format("{}: {}", describe(scope.problem), error.what()));
    }
  }
  return supported;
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
  const Gpu& gpu = results.machine.device->gpu;
  check_sm(results.machine, gpu.sm);
  const auto [scopes, skipped] = make_scopes(settings, {gpu.sm}, *own);
  if (skipped) inform(*skipped);

  const RankOptions ranking = with_chosen_gpus(settings.ranking, catalog);
  std::vector<Scope> selected;
  selected.reserve(scopes.size());
  for (const Scope& scope : scopes) selected.push_back(native_scope(scope, catalog, ranking));
  const Outcomes ours = prepare(*own, selected, workloads, workers, results.machine);
  Outcomes theirs;
  if (peer) {
    results.cufftdx = label(install->headers->version);
    theirs = prepare(*peer, peer_scopes(scopes, *peer, catalog, gpu, workloads), workloads, workers, results.machine);
  } else {
    inform("cuFFTDx is left out; pip install nvidia-mathdx, or name it with --cufftdx");
  }

  for (const auto& [problem, outcome] : ours) {
    inform(fmt::format("timing {}", describe(problem)));
    Heat heat(problem, workloads);
    heat.enter_native(outcome);
    if (theirs.contains(problem)) heat.enter_cufftdx(theirs.at(problem));
    std::ranges::copy(heat.run(workers), std::back_inserter(results.comparisons));
  }
  return results;
}

}  // namespace fftune::tool
