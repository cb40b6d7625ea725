#include "commands/export/export.hpp"

#include "store/dump.hpp"
#include "system/error.hpp"
#include "system/files.hpp"

namespace fftune::tool {

const Vocabulary& vocabulary(Format) {
  static const Vocabulary words{"format", {"jsonl", "csv", "t4"}};
  return words;
}

size_t export_results(const ExportOptions& options, const Sink& sink, const Listener& listener) {
  const bool names_csv = options.out && lowercase(options.out->extension().string()) == ".csv";
  const Format format = options.format.value_or(names_csv ? Format::csv : Format::jsonl);
  const Catalog source(options.catalog);
  if (source.size_groups().empty()) {
    throw answer_is_no("nothing to export: there are no results; run fftune sweep{}",
                       options.catalog.shipped ? "" : ", or add --shipped");
  }
  const auto write_to = [&](const Sink& write) {
    if (format == Format::csv) return write_csv(source, write);
    return format == Format::t4 ? write_t4(source, write, listener) : write_dump(source, write);
  };
  if (!options.out) return write_to(sink);

  check_output_file(*options.out, options.catalog);
  Replacement file(*options.out);
  const size_t count = write_to([&](std::string_view text) { file.write(text); });
  file.commit();
  return count;
}

}  // namespace fftune::tool
