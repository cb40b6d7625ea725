#include "sweep/sweep.hpp"

#include "cli/flags.hpp"
#include "cli/setting_flags.hpp"
#include "emit/emit.hpp"
#include "system/console.hpp"

namespace fftune::tool {
namespace {

void print_openings(const Settings& settings, bool json) {
  const std::vector<Opening> openings = list_openings(settings, default_worker_options(settings.jobs));
  if (json) return print_json(openings_json(openings, settings.ranking.backend));
  fmt::print("{}", openings_text(openings, settings.ranking.backend));
}

void emit_after_sweep(const Settings& settings, const Run& run) {
  CatalogOptions catalog = settings.catalog;
  if (run.gpu && catalog.gpus.empty()) catalog.gpus = {describe(*run.gpu)};
  EmitOptions options{.out = *settings.emit, .ranking = settings.ranking, .cufftdx = settings.cufftdx};
  if (run.kernel) options.ranking.kernel = run.kernel->name;
  const EmitResult result = emit(Catalog(catalog), options);
  for (const std::string& note : result.notes) inform(note);
  inform(fmt::format("emitted {} to {}", counted(result.problems, "problem"), options.out.string()));
}

ExitCode sweep_and_print(const Settings& settings, bool json) {
  const SweepSummary summary = run_sweep(settings, default_worker_options(settings.jobs));
  if (json) {
    print_json(summary_json(summary));
  } else {
    fmt::print("{}", summary_text(summary));
  }
  if (const auto warning = disturbance_warning(summary)) warn(*warning);
  size_t without_winner = 0;
  for (const ProblemSummary& problem : summary.problems) {
    if (problem.winner) continue;
    inform(fmt::format("{} has no working candidate; --retry-failed tries them again", describe(problem.problem)));
    ++without_winner;
  }
  if (settings.emit && without_winner < summary.problems.size()) emit_after_sweep(settings, summary.run);
  return without_winner == 0 ? ExitCode::done : ExitCode::no;
}

}  // namespace

Action declare_sweep(CLI::App& parser) {
  parser.footer(
      "Examples:\n"
      "  fftune sweep --sizes 8192 --smem-cap 32K --emit out\n"
      "  fftune sweep --sizes pow2 --type r2c --real-mode folded --budget 5m\n"
      "  fftune sweep --sizes 1024 --backend cufftdx\n"
      "  fftune sweep --sizes 2..4096 --devices all\n"
      "  mpirun -np 4 fftune sweep --sizes 2..4096 --shard auto\n"
      "  fftune sweep --kernel spectrogram.json --emit out");
  return [flags = add_setting_flags(parser, Audience::sweep)] {
    const Settings settings = read_settings(flags->config, flags->values);
    check_cufftdx_flag(settings.cufftdx, settings.ranking);
    if (settings.emit) check_output_folder(*settings.emit);
    if (!settings.dry_run) return sweep_and_print(settings, flags->json);
    print_openings(settings, flags->json);
    return ExitCode::done;
  };
}

}  // namespace fftune::tool
