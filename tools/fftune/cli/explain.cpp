#include "explain/explain.hpp"

#include "cli/flags.hpp"
#include "system/console.hpp"

namespace fftune::tool {
namespace {

struct ExplainFlags {
  std::vector<std::string> config;
  CatalogOptions catalog;
  ExplainOptions options;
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

ExitCode run_explain(ExplainFlags& flags) {
  ExplainOptions& options = flags.options;
  check_cufftdx_flag(options.cufftdx, options.ranking);
  if (options.records && options.ranking.backend == Backend::cufftdx) {
    options.cufftdx = std::exchange(options.records, {});
  }
  const Catalog catalog(flags.catalog);
  const Explanation explanation = explain(parse_config(config_text(flags, catalog)), catalog, options);
  for (const std::string& warning : explanation.warnings) warn(warning);
  if (flags.json) {
    print_json(explanation_json(explanation));
  } else {
    fmt::print("{}", explanation_text(explanation));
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
  add_catalog_flags(parser, flags->catalog);
  add_json_flag(parser, flags->json);
  parser.footer(R"(Examples:
  fftune explain 8192,fp32,r2c,ept=32,fpb=1,sm=700 --smem-cap 32K
  fftune explain 'Size<1024>() + Precision<double>() + SM<800>() + Block()'
  fftune explain 8192,ept=32,sm=700 --backend cufftdx
  fftune explain --kernel spectrogram.json)");
  return [flags] { return run_explain(*flags); };
}

}  // namespace fftune::tool
