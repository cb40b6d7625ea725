#include "explain/explain.hpp"

#include "cli/flags.hpp"
#include "explain/timed_program.hpp"
#include "system/console.hpp"

namespace fftune::tool {
namespace {

struct ExplainFlags {
  std::vector<std::string> config;
  CatalogOptions catalog;
  ExplainOptions options;
  bool source = false;
  bool json = false;
};

/// A kernel that was swept for one problem needs no config.
std::string config_text(const ExplainFlags& flags, const Catalog& catalog) {
  const RankOptions& ranking = flags.options.ranking;
  if (!flags.config.empty()) return fmt::to_string(fmt::join(flags.config, " "));
  if (!ranking.kernel) throw bad_input("a config is required, such as 8192,fp32,r2c,ept=32");
  const std::vector<std::string> configs = kernel_configs(catalog, ranking);
  if (configs.empty())
    throw answer_is_no("the database has no {} result in {}", name(ranking.backend), in_quotes(*ranking.kernel));
  if (configs.size() > 1) throw bad_input("a config is required, one of: {}", fmt::join(configs, " "));
  return configs.front();
}

/// The database knows a user's kernel only by name, so its source has to come from its file.
std::optional<KernelFile> kernel_file_in(const CLI::Option& kernel) {
  if (kernel.empty()) return std::nullopt;
  const auto text = kernel.as<std::string>();
  if (!lowercase(text).ends_with(".json")) throw bad_input("--source needs the kernel's file: --kernel FILE.json");
  return read_kernel_file(text);
}

ExitCode run_explain(ExplainFlags& flags, const CLI::Option& kernel) {
  ExplainOptions& options = flags.options;
  check_cufftdx_flag(options.cufftdx, options.ranking);
  if (options.records && options.ranking.backend == Backend::cufftdx) {
    options.cufftdx = std::exchange(options.records, {});
  }
  const Catalog catalog(flags.catalog);
  const Explanation explanation = explain(parse_config(config_text(flags, catalog)), catalog, options);
  for (const std::string& warning : explanation.warnings) warn(warning);
  std::optional<TimedProgram> program;
  if (flags.source && explanation.selected) {
    program = timed_program(explanation, catalog, options, kernel_file_in(kernel));
  }
  if (flags.json) {
    Json json = explanation_json(explanation);
    if (program) json["program"] = program_json(*program);
    print_json(json);
  } else {
    fmt::print("{}", program ? program_text(*program) : explanation_text(explanation));
  }
  return explanation.selected ? ExitCode::done : ExitCode::no;
}

}  // namespace

Action declare_explain(CLI::App& parser) {
  const auto flags = std::make_shared<ExplainFlags>();
  parser.add_option("config", flags->config, "A size with optional words, or a description pasted from C++");
  add_ranking_flags(parser, flags->options.ranking, flags->catalog);
  CLI::Option* kernel = add_kernel_name_flag(parser, flags->options.ranking);
  CLI::Option* install = add_cufftdx_flag(parser, flags->options.cufftdx);
  add_parsed(parser, "--records", flags->options.records, parse_path, "Read emitted records, as the compiler does")
      ->type_name("DIR")
      ->excludes(kernel)
      ->excludes(install);
  parser.add_flag("--source", flags->source, "Print the timed kernels instead, with their options and launches");
  add_catalog_flags(parser, flags->catalog);
  add_json_flag(parser, flags->json);
  parser.footer(R"(Examples:
  fftune explain 8192,fp32,r2c,ept=32,fpb=1,sm=700 --smem-cap 32K
  fftune explain 'Size<1024>() + Precision<double>() + SM<800>() + Block()'
  fftune explain 8192,ept=32,sm=700 --backend cufftdx
  fftune explain 8192,ept=32 --workload stream --source > timed.cu
  fftune explain --kernel spectrogram.json)");
  return [flags, kernel] { return run_explain(*flags, *kernel); };
}

}  // namespace fftune::tool
