// The command `export`.
#pragma once

#include "store/catalog.hpp"
#include "store/groups.hpp"
#include "system/listener.hpp"

namespace fftune::tool {

enum class Format { jsonl, csv, t4 };

const Vocabulary& vocabulary(Format);

struct ExportOptions {
  CatalogOptions catalog;
  std::optional<Format> format;
  std::optional<std::filesystem::path> out;
};

/// Writes to the file, or else to the sink. Returns how many results there were.
size_t export_results(const ExportOptions& options, const Sink& sink, const Listener& listener);

/// RFC 4180, one result to a row. The columns of the view `results` come first. Returns how many rows there were.
size_t write_csv(const Source& source, const Sink& write);

/// T4 1.0.0, the Open Autotuning Results Schema. One entry for each run, problem, candidate and workload, with all of
/// its repeats. T4 has no word for a result that was only compiled, so those are left out with a warning. Returns how
/// many results went in.
size_t write_t4(const Source& source, const Sink& write, const Listener& listener);

}  // namespace fftune::tool
