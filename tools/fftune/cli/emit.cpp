#include "emit/emit.hpp"

#include "cli/flags.hpp"
#include "model/json.hpp"
#include "model/quantities.hpp"
#include "system/console.hpp"

namespace fftune::tool {
namespace {

struct EmitFlags {
  CatalogOptions catalog;
  EmitOptions options;
  bool json = false;
};

void print_emit_result(const EmitResult& result, const EmitOptions& options) {
  if (options.check) {
    for (const std::filesystem::path& path : result.changed) fmt::print("{} differs\n", (options.out / path).string());
    if (result.changed.empty()) fmt::print("{} is up to date\n", options.out.string());
    return;
  }
  fmt::print("{}: {} in {}, {} changed\n", options.out.string(), counted(result.problems, "problem"),
             counted(result.files.size(), "file"), result.changed.size());
  for (const std::string& note : result.notes) fmt::print("{}\n", note);
}

ExitCode run_emit(const EmitFlags& flags) {
  const EmitOptions& options = flags.options;
  check_cufftdx_flag(options.cufftdx, options.ranking);
  if (options.reorder && options.ranking.backend != Backend::cufftdx)
    throw bad_input("--reorder needs --backend cufftdx");
  const EmitResult result = emit(Catalog(flags.catalog), options);
  if (flags.json) {
    print_json({{"out", options.out},
                {"problems", result.problems},
                {"files", result.files},
                {"changed", result.changed},
                {"notes", result.notes}});
  } else {
    print_emit_result(result, options);
  }
  return options.check && !result.changed.empty() ? ExitCode::no : ExitCode::done;
}

}  // namespace

Action declare_emit(CLI::App& parser) {
  const auto flags = std::make_shared<EmitFlags>();
  EmitOptions& options = flags->options;
  add_parsed(parser, "--out", options.out, parse_path, "The folder to write to")->type_name("DIR")->required();
  add_ranking_flags(parser, options.ranking, flags->catalog);
  add_kernel_name_flag(parser, options.ranking);
  parser.add_flag("--strict", options.strict, "Write nothing and exit 1 if a problem has nothing that fits the cap");
  parser.add_flag("--check", options.check, "Write nothing; exit 1 if the folder differs");
  add_cufftdx_flag(parser, options.cufftdx);
  CLI::Option* reorder = parser.add_flag("--reorder", options.reorder, "Write cuFFTDx's own records in a new order");
  add_parsed(parser, "--sizes", options.sizes, parse_sizes, "Reorder only the records of these sizes")
      ->type_name("LIST")
      ->needs(reorder);
  add_catalog_flags(parser, flags->catalog);
  add_json_flag(parser, flags->json);
  parser.footer(R"(Examples:
  fftune emit --out tuned --smem-cap 32K
  fftune emit --out tuned --backend cufftdx --reorder --smem-cap 32K --sizes 8192)");
  return [flags] { return run_emit(*flags); };
}

}  // namespace fftune::tool
