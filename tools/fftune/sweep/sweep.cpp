#include "sweep/sweep.hpp"

#include <algorithm>

#include "backend/open_library.hpp"
#include "rank/record.hpp"
#include "store/dump_folder.hpp"
#include "sweep/schedule.hpp"
#include "sweep/scopes.hpp"
#include "sweep/user_reference.hpp"
#include "system/console.hpp"
#include "system/locations.hpp"

namespace fftune::tool {
namespace {

/// The settings, with the back end and the user's kernel that they name.
struct Assignment {
  Settings settings;
  Subject subject;
  std::unique_ptr<Library> library;
};

void adopt_problem(Settings& settings, const Problem& problem) {
  if (!settings.sizes.empty() || !settings.precisions.empty() || !settings.types.empty() ||
      !settings.directions.empty() || !settings.layouts.empty() || !settings.modes.empty() ||
      !settings.ranking.workloads.empty()) {
    throw bad_input("the file of --kernel names the problem and is the workload; leave out the flags for those");
  }
  if (settings.sms.size() > 1) throw bad_input("--kernel takes one --sm at a time");
  settings.sizes = {{problem.size, false}};
  settings.precisions = {problem.precision};
  settings.types = {problem.type};
  settings.directions = {problem.direction};
  settings.layouts = {problem.layout};
  settings.modes = {problem.mode};
}

Assignment read_assignment(Settings settings) {
  Subject subject{timed_workloads(settings)};
  if (settings.kernel) {
    subject = {{Workload::user}, read_kernel_file(*settings.kernel)};
    adopt_problem(settings, subject.user->problem);
    settings.ranking.kernel = subject.user->kernel;
  }
  std::unique_ptr<Library> library = open_library(settings.ranking.backend, settings.cufftdx);
  // Mistakes that no GPU would mend are named before the lack of one is.
  make_scopes(settings, settings.sms.empty() ? std::vector{kSmWithoutGpu} : settings.sms, *library);
  return {std::move(settings), std::move(subject), std::move(library)};
}

std::vector<Scope> scopes_for(const Assignment& assignment, const std::vector<unsigned>& sms) {
  Scopes scopes = make_scopes(assignment.settings, sms, *assignment.library);
  if (scopes.skipped) inform(*scopes.skipped);
  if (const std::optional<KernelFile>& file = assignment.subject.user) {
    scopes.supported.front().kernel = declared_kernel(*file);
    scopes.supported.front().batch = file->batch;
  }
  return std::move(scopes.supported);
}

std::vector<unsigned> chosen_sms(const Settings& settings, const std::optional<Device>& device, Workers& workers) {
  if (!settings.sms.empty()) return settings.sms;
  return {device ? device->gpu.sm : default_sm(workers)};
}

/// What a user gets today, for each EPT. Timing them beside the newcomers shows whether those are faster.
void add_shipped_winners(std::vector<Scope>& scopes, RankOptions ranking) {
  const DumpFolder shipped(data_folder() / "db/measurements");
  ranking.kernel.reset();
  for (Scope& scope : scopes) {
    const Rankings rankings = rank_records(shipped.read(family_of(scope.problem)), ranking);
    const auto record = rankings.find(record_key(scope.problem));
    if (record == rankings.end()) continue;
    std::set<unsigned> served;
    for (const Ranked& ranked : record->second) {
      const Candidate& candidate = ranked.candidate;
      if (admits(scope, candidate) && served.insert(candidate.implementation.elements_per_thread).second) {
        scope.incumbents.push_back(candidate);
      }
    }
  }
}

}  // namespace

std::vector<Opening> list_openings(const Settings& settings, const WorkerOptions& worker_options) {
  const Assignment assignment = read_assignment(settings);
  const std::vector<unsigned> sms = [&] {
    Workers workers(worker_options);
    return chosen_sms(settings, std::nullopt, workers);
  }();
  std::vector<Opening> openings;
  for (const Scope& scope : scopes_for(assignment, sms)) {
    openings.push_back({scope.problem, assignment.library->space(scope)->opening()});
  }
  return openings;
}

SweepSummary run_sweep(const Settings& settings, const WorkerOptions& worker_options) {
  const Assignment assignment = read_assignment(settings);
  const Library& library = *assignment.library;
  const RankOptions& ranking = assignment.settings.ranking;

  Workers workers(worker_options);
  Machine machine{std::get<Compiler>(workers.call(CompilerRequest{}))};
  if (!settings.compile_only) machine.device = find_device(workers, "--compile-only works without one");
  const std::vector<unsigned> sms = chosen_sms(settings, machine.device, workers);
  for (const unsigned sm : sms) check_sm(machine, sm);
  std::vector<Scope> scopes = scopes_for(assignment, sms);
  if (settings.catalog.shipped && library.backend() == Backend::native) add_shipped_winners(scopes, ranking);

  const ProgramWriter writer(library, assignment.subject, machine.device ? Purpose::timing : Purpose::compile_only);
  Run run = start_run(machine, library);
  std::optional<UserReference> reference;
  if (assignment.subject.user) {
    reference = make_user_reference(writer, library, scopes.front(), workers, machine);
    run.kernel = scopes.front().kernel = reference->kernel;
    scopes.front().most_ffts_per_block = reference->most_ffts_per_block;
  }

  Store store(settings.catalog.database_path(), Access::write);
  const SweepContext context{library,
                             writer,
                             workers,
                             store,
                             machine.compiler,
                             std::make_shared<const Run>(run),
                             ranking,
                             settings.retry_failed ? Failures::retry : Failures::keep,
                             reference ? reference->setup : std::nullopt};
  SweepSummary summary{run, assignment.subject.workloads};
  sweep_problems(context, scopes, settings.budget,
                 [&](const Outcome& outcome) { summary.problems.push_back(summarise(outcome)); });
  std::ranges::sort(summary.problems, {}, &ProblemSummary::problem);
  return summary;
}

}  // namespace fftune::tool
