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

ExitCode run_explain(ExplainFlags& flags) {
  ExplainOptions& options = flags.options;
  const ParsedConfig config = parse_config(fmt::to_string(fmt::join(flags.config, " ")));
  check_cufftdx_flag(options.cufftdx, options.ranking);
  if (options.records && options.ranking.backend == Backend::cufftdx)
    options.cufftdx = std::exchange(options.records, {});
  const Explanation explanation = explain(config, Catalog(flags.catalog), options);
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
  parser.add_option("config", flags->config, "A size with optional words, or a description pasted from C++")
      ->required();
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
  fftune explain 8192,ept=32,sm=700 --backend cufftdx)");
  return [flags] { return run_explain(*flags); };
}

}  // namespace fftune::tool
