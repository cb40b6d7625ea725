#include "cli/flags.hpp"
#include "export/csv.hpp"
#include "export/t4.hpp"
#include "model/json.hpp"
#include "rank/incumbents.hpp"
#include "records/native.hpp"
#include "store/dump.hpp"
#include "system/files.hpp"

namespace fftune::tool {
namespace {

enum class Format { jsonl, csv, t4 };

const Vocabulary& vocabulary(Format) {
  static const Vocabulary words{"format", {"jsonl", "csv", "t4"}};
  return words;
}

struct ExportFlags {
  CatalogOptions catalog;
  std::optional<Format> format;
  std::optional<fs::path> out;
  std::optional<fs::path> keep;
  bool json = false;
};

Format chosen_format(const ExportFlags& flags) {
  const bool names_csv = flags.out && lowercase(flags.out->extension().string()) == ".csv";
  return flags.format.value_or(names_csv ? Format::csv : Format::jsonl);
}

size_t write_results(Format format, const Source& source, const Sink& write) {
  if (format == Format::csv) return write_csv(source, write);
  if (format == Format::t4) return write_t4(source, write);
  return write_dump(source, write);
}

ExitCode run_export(const ExportFlags& flags) {
  const Format format = chosen_format(flags);
  if (flags.keep && format != Format::jsonl) throw bad_input("--keep needs --format jsonl");
  const Catalog catalog(flags.catalog);
  if (catalog.families().empty()) throw answer_is_no("nothing to export: there are no results; run fftune sweep");
  const WithIncumbents source(catalog, flags.keep ? read_native_records(*flags.keep) : RecordSet());
  if (!flags.out) {
    write_results(format, source, [](std::string_view text) { fmt::print("{}", text); });
    return ExitCode::done;
  }
  check_output_file(*flags.out, flags.catalog);
  Replacement file(*flags.out);
  const size_t count = write_results(format, source, [&](std::string_view text) { file.write(text); });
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
  add_parsed(parser, "--format", flags->format, parse<Format>, "What to write (csv for a .csv file, else jsonl)")
      ->type_name("jsonl|csv|t4");
  CLI::Option* out =
      add_parsed(parser, "--out", flags->out, parse_path, "The file to write (standard output)")->type_name("FILE");
  add_parsed(parser, "--keep", flags->keep, parse_path,
             "Mark these records' winners, which then stay first within the tie")
      ->type_name("DIR");
  add_catalog_flags(parser, flags->catalog);
  add_json_flag(parser, flags->json)->needs(out);
  parser.footer(R"(Examples:
  fftune export --no-shipped --out mine.jsonl
  fftune export --format csv > results.csv
  fftune export --format t4 --out results.json)");
  return [flags] { return run_export(*flags); };
}

}  // namespace fftune::tool
