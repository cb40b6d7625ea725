#include "commands/sweep_variants.hpp"

#include <algorithm>

#include "sweep/partition.hpp"
#include "sweep/user_checks.hpp"
#include "sweep/user_variants.hpp"

namespace fftune::tool {
namespace {

/// Each size as the scope of its leading FFT. Throws if any FFT is unsupported.
std::vector<Scope> leading_scopes(const KernelFile& file, const Settings& settings, unsigned sm,
                                  const Library& library) {
  std::vector<Scope> scopes;
  for (const SizedKernel& sized : file.tuning->sizes) {
    fft_scopes(file, sized, settings, sm, library);
    scopes.push_back({sized.ffts[sized.leading].problem});
    scopes.back().problem.sm = sm;
  }
  return scopes;
}

/// In the file's lists.
std::vector<size_t> own_places(const Partition& partition, const std::vector<Scope>& whole) {
  std::vector<size_t> places;
  for (const Scope& scope : partition.own_part(whole))
    places.push_back(std::ranges::find(whole, scope.problem, &Scope::problem) - whole.begin());
  return places;
}

void refuse_endless_search(const std::vector<KernelSpace>& spaces, const Settings& settings) {
  constexpr size_t kMostInExhaustiveSearch = 100'000;
  for (const KernelSpace& kernel : spaces) {
    if (!settings.exhaustive || kernel.allowed.size() <= kMostInExhaustiveSearch) continue;
    throw bad_input("{} has {} variants, and --exhaustive takes {} at most", describe(kernel.problem()),
                    kernel.allowed.size(), kMostInExhaustiveSearch);
  }
}

/// Throws for a mistake in the source or in an expression, at any size.
void compile_starting_variants(const std::vector<KernelSpace>& spaces, const VariantContext& context) {
  std::vector<VariantNumber> starts;
  std::vector<Program> programs;
  for (const KernelSpace& kernel : spaces) {
    starts.push_back(starting_variant(kernel.space, kernel.allowed));
    programs.push_back(context.writer.timed(kernel.sized, kernel.space.variant(starts.back())));
  }
  const std::vector<Reply> replies = compile_all(context.workers, programs);
  for (size_t index = 0; index < spaces.size(); ++index) {
    if (const auto* failure = std::get_if<CompileFailure>(&replies[index]))
      throw compile_error(context.file, *failure, spaces[index].space.variant(starts[index]));
    built_variant(spaces[index], starts[index], own_binary(replies[index]), context.writer, context.library);
  }
}

/// Each size has an equal share of what is left of the budget.
void sweep_sizes(const std::vector<KernelSpace>& spaces, const VariantContext& context,
                 const std::vector<Machine>& machines, Store& store, std::optional<Clock::time_point> end,
                 SweepSummary& summary) {
  const auto run = std::make_shared<const Run>(summary.run);
  context.listener.started(spaces.size());
  for (size_t index = 0; index < spaces.size(); ++index) {
    const Clock::time_point now = Clock::now();
    const auto left = static_cast<Clock::rep>(spaces.size() - index);
    if (end && index > 0 && now > *end) {
      return context.listener.warn(
          fmt::format("the budget ran out before {} of {} sizes; give a longer one", left, spaces.size()));
    }
    VariantSweep sweep(context, spaces[index], store, run, machines[index % machines.size()].ordinal);
    summary.problems.push_back(sweep.run(end ? std::optional(now + (*end - now) / left) : std::nullopt));
  }
}

}  // namespace

std::vector<Opening> list_fft_options(const KernelFile& file, const Settings& settings,
                                      const WorkerOptions& worker_options, const SweepListener& listener) {
  const Partition partition(settings);
  const std::unique_ptr<Library> library = open_for_timing(settings.ranking.backend, settings.install);
  Workers workers(worker_options, listener);
  const unsigned sm =
      chosen_sms(settings, settings.sms.empty() ? local_device(workers) : std::nullopt, listener).front();
  const Incumbents incumbents(settings, partition.database(), *library, std::nullopt);
  const std::vector<size_t> places = own_places(partition, leading_scopes(file, settings, sm, *library));
  std::vector<Opening> openings;
  for (const KernelSpace& kernel : lay_out_spaces({file, settings, *library, incumbents, sm}, places)) {
    listener.inform(fmt::format("{} has {} before the requirements", describe(kernel.problem()),
                                counted(kernel.space.size(), "variant")));
    for (const NamedFft& fft : kernel.sized.ffts) {
      if (fft.inverse_of) continue;
      openings.push_back({fft.problem});
      for (const FftOption& option : kernel.space.fft_axes()[*kernel.space.axis_of(fft.name)])
        openings.back().candidates.push_back(option.candidate);
    }
  }
  return openings;
}

SweepSummary sweep_variants(const KernelFile& file, const Settings& settings, const WorkerOptions& worker_options,
                            const SweepListener& listener, Clock::time_point began) {
  if (settings.thorough && settings.exhaustive) throw bad_input("--exhaustive covers --thorough; give only one");
  const Partition partition(settings);
  const std::unique_ptr<Library> library = open_for_timing(settings.ranking.backend, settings.install);
  // Mistakes that no GPU would mend are named before the lack of one is.
  leading_scopes(file, settings, settings.sms.empty() ? kDefaultSm : settings.sms.front(), *library);

  Workers workers(worker_options, listener);
  const std::vector<Machine> machines = partition.open_machines(workers);
  const Machine& first = machines.front();
  const std::optional<Gpu> gpu = first.device ? std::optional(first.device->gpu) : std::nullopt;
  check_gpu_names(settings.catalog, gpu);
  const unsigned sm =
      chosen_sms(settings, gpu || !settings.sms.empty() ? first.device : local_device(workers), listener).front();
  check_sm(first, sm);

  const std::vector<Scope> whole = leading_scopes(file, settings, sm, *library);
  std::vector<KernelSpace> spaces =
      lay_out_spaces({file, settings, *library, Incumbents(settings, partition.database(), *library, gpu), sm},
                     own_places(partition, whole));
  const VariantWriter writer(*library, file);
  const VariantContext context{file, settings, *library, writer, workers, worker_options.jobs, listener};
  apply_requirements(spaces, file, writer, workers);
  refuse_endless_search(spaces, settings);
  compile_starting_variants(spaces, context);
  if (gpu) make_workspace_makers(spaces, writer, workers);

  Store store(partition.database(), Access::write);
  SweepSummary summary{start_run(first, *library), {Workload::user}, partition.database(), partition.shard()};
  summary.run.kernel = declared_kernel(file);
  summary.run.origin = stored_origin(file, partition.database());
  if (summary.shard) store.note({hash_of_problems(whole, settings.ranking), *summary.shard, false});
  sweep_sizes(spaces, context, machines, store,
              settings.budget ? std::optional(began + *settings.budget) : std::nullopt, summary);
  if (summary.shard && summary.problems.size() == spaces.size())
    store.note({hash_of_problems(whole, settings.ranking), *summary.shard, true});
  return summary;
}

}  // namespace fftune::tool
