#include "cli/flags.hpp"
#include "report/page.hpp"
#include "report/page_data.hpp"
#include "report/peers.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

struct ReportFlags {
  CatalogOptions catalog;
  RankOptions ranking;
  fs::path out = "report.html";
  std::vector<std::string> benchmarks;
  bool json = false;
};

ExitCode run_report(const ReportFlags& flags) {
  check_output_file(flags.out, flags.catalog);
  std::vector<fs::path> benchmarks = flags.catalog.shipped ? shipped_benchmarks() : std::vector<fs::path>();
  benchmarks.insert(benchmarks.end(), flags.benchmarks.begin(), flags.benchmarks.end());
  for (const fs::path& file : benchmarks) {
    std::error_code missing;
    if (equivalent(file, flags.out, missing)) throw bad_input("--out names {}, which the report reads", file.string());
  }
  Json data = page_data(Catalog(flags.catalog), flags.ranking);
  const size_t problems = data.at("views").size();
  if (problems == 0) {
    const std::string where = flags.ranking.kernel ? " in the kernel " + in_quotes(*flags.ranking.kernel) : "";
    throw answer_is_no("nothing to report: no candidate was timed{}; run fftune sweep on a GPU", where);
  }
  data["peers"] = read_peer_times(benchmarks);
  replace_file(flags.out, html_page(data));
  if (flags.json) {
    print_json({{"out", flags.out}, {"problems", problems}});
  } else {
    fmt::print("{}: {}\n", flags.out.string(), counted(problems, "problem"));
  }
  return ExitCode::done;
}

}  // namespace

Action declare_report(CLI::App& parser) {
  const auto flags = std::make_shared<ReportFlags>();
  add_parsed(parser, "--out", flags->out, parse_path, "The page to write (report.html)")->type_name("FILE");
  parser.add_option("--bench", flags->benchmarks, "Draw the peers from this output of bench --json")
      ->type_name("FILE.json");
  add_catalog_flags(parser, flags->catalog);
  add_ranking_flags(parser, flags->ranking, flags->catalog);
  add_kernel_name_flag(parser, flags->ranking);
  add_json_flag(parser, flags->json);
  parser.footer(R"(Examples:
  fftune report --smem-cap 32K --out report.html
  fftune bench --sizes pow2 --json > peers.json && fftune report --bench peers.json
  fftune report --kernel spectrogram)");
  return [flags] { return run_report(*flags); };
}

}  // namespace fftune::tool
