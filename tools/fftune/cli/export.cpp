#include "commands/export/export.hpp"

#include "cli/flags.hpp"

namespace fftune::tool {

Action declare_export(CLI::App& parser) {
  const auto flags = std::make_shared<ExportOptions>();
  add_parsed(parser, "--format", flags->format, parse<Format>, "What to write (csv for a .csv file, else jsonl)")
      ->type_name("jsonl|csv|t4");
  CLI::Option* out =
      add_parsed(parser, "--out", flags->out, parse_path, "The file to write (standard output)")->type_name("FILE");
  flags->catalog.shipped = false;
  add_database_flag(parser, flags->catalog);
  parser.add_flag("--shipped,!--no-shipped", flags->catalog.shipped, "Add the measurements that come with fftune");
  add_json_flag(parser)->needs(out);
  parser.footer(R"(Examples:
  fftune export --out mine.jsonl
  fftune export --format csv > results.csv
  fftune export --format t4 --out results.json)");
  return [&parser, flags] {
    const size_t count = export_results(
        *flags, [](std::string_view text) { fmt::print("{}", text); }, kConsole);
    if (flags->out)
      print_answer(parser, {{"out", *flags->out}, {"results", count}},
                   fmt::format("{}: {}\n", flags->out->string(), counted(count, "result")));
    return ExitCode::done;
  };
}

}  // namespace fftune::tool
