#include "commands/sweep.hpp"

#include <algorithm>
#include <deque>

#include "backends/backend.hpp"
#include "commands/sweep_variants.hpp"
#include "sweep/incumbents.hpp"
#include "sweep/openings.hpp"
#include "sweep/partition.hpp"
#include "sweep/problems.hpp"
#include "sweep/scopes.hpp"
#include "sweep/user_reference.hpp"
#include "workloads/kernels.hpp"

namespace fftune::tool {
namespace {

/// The settings, with the back end and the user's kernel that they name.
struct SweepInput {
  Settings settings;
  TimedKernels kernels;
  std::unique_ptr<Library> library;
};

/// Empty unless the settings name one.
std::optional<KernelFile> read_kernel(const Settings& settings) {
  if (!settings.kernel) return std::nullopt;
  KernelFile file = read_kernel_file(*settings.kernel);
  if (!settings.sizes.empty() || !settings.precisions.empty() || !settings.types.empty() ||
      !settings.directions.empty() || !settings.layouts.empty() || !settings.modes.empty() ||
      !settings.ranking.workloads.empty() || !is_portable(kind_of_problem(settings))) {
    throw bad_input("the file of --kernel names the problem and is the workload; leave out the flags for those");
  }
  if (settings.sms.size() > 1) throw bad_input("--kernel takes one --sm at a time");
  return file;
}

void adopt_problem(Settings& settings, const Problem& problem) {
  settings.sizes = {{problem.size, false}};
  settings.precisions = {problem.precision};
  settings.types = {problem.type};
  settings.directions = {problem.direction};
  settings.layouts = {problem.layout};
  settings.modes = {problem.mode};
}

Settings completed(Settings settings, const std::optional<KernelFile>& file) {
  if (file) rank_by(*file, settings.ranking);
  return settings;
}

SweepInput read_input(Settings settings, const std::optional<KernelFile>& file) {
  TimedKernels kernels{
      file ? std::vector{Workload::user} : workloads_for(kind_of_problem(settings), settings.ranking.workloads), file};
  if (file) adopt_problem(settings, file->problem);
  std::unique_ptr<Library> library = open_for_timing(settings.ranking.backend, settings.install);
  // Mistakes that no GPU would mend are named before the lack of one is.
  make_scopes(settings, settings.sms.empty() ? std::vector{kDefaultSm} : settings.sms, *library);
  return {std::move(settings), std::move(kernels), std::move(library)};
}

std::vector<Scope> scopes_for(const SweepInput& input, const std::vector<unsigned>& sms, const Listener& listener) {
  Scopes scopes = make_scopes(input.settings, sms, *input.library);
  if (scopes.skipped) listener.inform(*scopes.skipped);
  if (const std::optional<KernelFile>& file = input.kernels.user) {
    scopes.supported.front().kernel = declared_kernel(*file);
    scopes.supported.front().batch = file->batch;
  }
  return std::move(scopes.supported);
}

std::vector<Workload> bounded_variants(const std::vector<Workload>& workloads) {
  std::vector<Workload> variants;
  for (const Workload workload : workloads) {
    if (const std::optional<Workload> variant = bounded_variant(workload)) variants.push_back(*variant);
  }
  return variants;
}

SweepContext with_writer(const SweepContext& context, const ProgramWriter& writer) {
  return {context.library, writer,          context.workers,  context.store, context.compiler,
          context.run,     context.ranking, context.failures, std::nullopt,  context.gpu};
}

/// Has the user's kernel, if there is one, stand in the scope as it turns out to be once compiled.
std::optional<UserReference> prepare_user_kernel(const ProgramWriter& writer, const Library& library,
                                                 std::vector<Scope>& scopes, Workers& workers, const Machine& machine) {
  if (!writer.kernels().user || scopes.empty()) return std::nullopt;
  UserReference reference = make_user_reference(writer, library, scopes.front(), workers, machine);
  scopes.front().kernel = reference.kernel;
  scopes.front().most_ffts_per_block = reference.most_ffts_per_block;
  return reference;
}

}  // namespace

std::vector<Opening> list_openings(const Settings& settings, const WorkerOptions& worker_options,
                                   const SweepListener& listener) {
  const Partition partition(settings);
  const std::optional<KernelFile> file = read_kernel(settings);
  if (file && file->tuning) return list_fft_options(*file, completed(settings, file), worker_options, listener);
  const SweepInput input = read_input(completed(settings, file), file);
  std::optional<Device> device;
  const std::vector<unsigned> sms = [&] {
    Workers workers(worker_options, listener);
    if (!settings.compile_only || settings.sms.empty()) device = local_device(workers);
    return chosen_sms(settings, device, listener);
  }();
  const Incumbents incumbents(input.settings, partition.database(), *input.library,
                              device && !settings.compile_only ? std::optional(device->gpu) : std::nullopt);
  return find_openings(*input.library, partition.own_part(scopes_for(input, sms, listener)), incumbents,
                       settings.budget, worker_options.jobs, listener);
}

SweepSummary run_sweep(const Settings& settings, const WorkerOptions& worker_options, const SweepListener& listener) {
  const Clock::time_point began = Clock::now();
  const Partition partition(settings);
  const std::optional<KernelFile> file = read_kernel(settings);
  if (file && file->tuning) return sweep_variants(*file, completed(settings, file), worker_options, listener, began);
  const SweepInput input = read_input(completed(settings, file), file);
  const Library& library = *input.library;
  const RankOptions& ranking = input.settings.ranking;

  Workers workers(worker_options, listener);
  const std::vector<Machine> machines = partition.open_machines(workers);
  const Machine& first = machines.front();
  check_gpu_names(settings.catalog, first.device ? std::optional(first.device->gpu) : std::nullopt);
  const std::vector<unsigned> sms =
      chosen_sms(settings, first.device || !settings.sms.empty() ? first.device : local_device(workers), listener);
  for (const unsigned sm : sms) check_sm(first, sm);
  const std::vector<Scope> whole = scopes_for(input, sms, listener);
  std::vector<Scope> scopes = partition.own_part(whole);

  const ProgramWriter writer(library, input.kernels, first.device ? Purpose::timing : Purpose::compile_only);
  const std::optional<UserReference> reference = prepare_user_kernel(writer, library, scopes, workers, first);

  Store store(partition.database(), Access::write);
  const Incumbents incumbents(input.settings, partition.database(), library,
                              first.device ? std::optional(first.device->gpu) : std::nullopt);
  const ProgramWriter bounded_writer(library, {bounded_variants(input.kernels.workloads)}, Purpose::timing);
  std::deque<SweepContext> bounded;
  std::vector<SweepContext> contexts;
  for (const Machine& machine : machines) {
    Run run = start_run(machine, library);
    if (reference) run.kernel = reference->kernel;
    if (file) run.origin = stored_origin(*file, partition.database());
    contexts.push_back({library, writer, workers, store, machine.compiler, std::make_shared<const Run>(run), ranking,
                        settings.retry_failed ? Failures::retry : Failures::keep,
                        reference ? reference->setup : std::nullopt, machine.ordinal});
    if (file && settings.budget) contexts.back().end = began + *settings.budget;
    if (!machine.device || bounded_writer.kernels().workloads.empty()) continue;
    SweepContext& context = contexts.back();
    context.bounded = &bounded.emplace_back(with_writer(context, bounded_writer));
  }
  SweepSummary summary{*contexts.front().run, input.kernels.workloads, partition.database(), partition.shard()};
  if (summary.shard) {
    listener.inform(fmt::format("shard {} of {} has {} of {}, and stores them in {}", summary.shard->number,
                                summary.shard->count, scopes.size(), counted(whole.size(), "problem"),
                                summary.database.string()));
    store.note({hash_of_problems(whole, ranking), *summary.shard, false});
  }
  const std::optional<Clock::time_point> end = contexts.front().end;
  std::optional<Clock::duration> budget = settings.budget;
  if (end) budget = *end - Clock::now();
  summary.problems = sweep_problems(contexts, scopes, incumbents, budget, listener);
  if (summary.shard && summary.problems.size() == scopes.size()) {
    store.note({hash_of_problems(whole, ranking), *summary.shard, true});
  }
  std::ranges::sort(summary.problems, {}, &ProblemSummary::problem);
  return summary;
}

}  // namespace fftune::tool
