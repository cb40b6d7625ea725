#include "cli/flags.hpp"
#include "model/json.hpp"
#include "rank/incumbents.hpp"
#include "records/native.hpp"
#include "store/dump.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

struct ExportFlags {
  CatalogOptions catalog;
  std::optional<fs::path> out;
  std::optional<fs::path> keep;
  bool json = false;
};

ExitCode run_export(const ExportFlags& flags) {
  const Catalog catalog(flags.catalog);
  if (catalog.families().empty()) throw answer_is_no("nothing to export: there are no results; run fftune sweep");
  const WithIncumbents source(catalog, flags.keep ? read_native_records(*flags.keep) : RecordSet());
  if (!flags.out) {
    write_dump(source, [](std::string_view line) { fmt::print("{}", line); });
    return ExitCode::done;
  }
  check_output_file(*flags.out, flags.catalog);
  Replacement file(*flags.out);
  const size_t count = write_dump(source, [&](std::string_view line) { file.write(line); });
  file.commit();
  if (flags.json) {
    print_json({{"out", *flags.out}, {"results", count}});
  } else {
    fmt::print("{}: {}\n", flags.out->string(), counted(count, "result"));
  }
  return ExitCode::done;
}

}  // namespace

Action declare_export(CLI::App& parser) {
  const auto flags = std::make_shared<ExportFlags>();
  parser.add_option("--format", "The format to write (jsonl)")->check(CLI::IsMember({"jsonl"}, CLI::ignore_case));
  CLI::Option* out =
      add_parsed(parser, "--out", flags->out, parse_path, "The file to write (standard output)")->type_name("FILE");
  add_parsed(parser, "--keep", flags->keep, parse_path,
             "Mark these records' winners, which then stay first within the tie")
      ->type_name("DIR");
  add_catalog_flags(parser, flags->catalog);
  add_json_flag(parser, flags->json)->needs(out);
  parser.footer("Example:\n  fftune export --no-shipped --format jsonl --out mine.jsonl");
  return [flags] { return run_export(*flags); };
}

}  // namespace fftune::tool
