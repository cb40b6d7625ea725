#include "commands/export/export.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "model/json.hpp"
#include "rank/score.hpp"

namespace fftune::tool {
namespace {

/// T4 names no unit. Its readers assume this one.
constexpr double kNanosecondsPerMillisecond = 1e6;

std::string_view invalidity(Status status) {
  switch (status) {
    case Status::ok:
      return "correct";
    case Status::compile_failed:
      return "compile";
    case Status::wrong:
      return "correctness";
    case Status::crashed:
      return "runtime";
    case Status::timeout:
      return "timeout";
    case Status::compiled:
    case Status::pruned:
      break;
  }
  return "constraints";
}

/// A failure outweighs the repeats that passed, and those outweigh having been pruned or only compiled.
const Measurement& deciding_result(std::span<const Measurement> repeats) {
  return *std::ranges::max_element(repeats, {}, [](const Measurement& row) {
    return std::tuple(is_failure(row.status), row.status == Status::ok, row.status == Status::pruned, row.error);
  });
}

/// How each entry of a group starts, with its configuration left open. A million entries have to be written in seconds,
/// so the JSON library sees what they share once, and after that only their text.
std::string entry_start(const Measurement& row) {
  const Run& run = *row.run;
  Json configuration{{"backend", name(run.backend)}, {"revision", run.revision}};
  configuration.update(problem_json(row.problem));
  configuration.update({{"device", run.gpu ? Json(run.gpu->name) : Json()}, {"compiler", run.compiler}});
  const std::string closed = compact_text({{"timestamp", start_time(run)}, {"configuration", configuration}});
  return closed.substr(0, closed.size() - 2);
}

std::string measurements_of(const Measurement& row, const std::vector<double>& runtimes) {
  std::string list;
  const auto add = [&](std::string_view title, const auto& value, std::string_view unit = "") {
    list += fmt::format(R"({}{{"name":"{}","value":{},"unit":"{}"}})", list.empty() ? "" : ",", title, value, unit);
  };
  if (row.status == Status::ok) add("time", median(runtimes), "ms");
  add("shared_memory_size", row.candidate.shared_memory_size(), "B");
  if (row.resources) {
    add("registers", row.resources->registers);
    add("spill_bytes", row.resources->spill_bytes, "B");
    add("blocks_per_sm", row.resources->blocks_per_sm);
  }
  if (row.batch) add("batch", *row.batch);
  if (row.error) add("error", *row.error);
  if (!row.message.empty()) add("message", compact_text(row.message));
  return list;
}

std::string entry_end(const Measurement& row, std::span<const Measurement> repeats) {
  std::vector<double> runtimes;
  for (const Measurement& repeat : repeats) {
    if (repeat.time_ns) runtimes.push_back(*repeat.time_ns / kNanosecondsPerMillisecond);
  }
  const auto& [implementation, ffts_per_block] = row.candidate;
  return fmt::format(R"(,"workload":{},"implementation_id":{},"elements_per_thread":{},"ffts_per_block":{}{}}},)"
                     R"("times":{{"runtimes":[{}]}},"invalidity":"{}","correctness":{:d},"objectives":["time"],)"
                     R"("measurements":[{}]}})",
                     compact_text(workload_name(row.workload, row.run.get())), implementation.id,
                     implementation.elements_per_thread, ffts_per_block,
                     row.variant ? R"(,"variant":)" + variant_text(*row.variant) : "", fmt::join(runtimes, ","),
                     invalidity(row.status), row.status == Status::ok, measurements_of(row, runtimes));
}

/// Takes the results of the first candidate and workload off the front.
std::span<const Measurement> take_repeats(std::span<const Measurement>& rows) {
  const auto end = std::ranges::find_if(rows, [&](const Measurement& row) {
    return candidate_key(row) != candidate_key(rows.front()) || row.workload != rows.front().workload;
  });
  const std::span<const Measurement> repeats(rows.begin(), end);
  rows = rows.subspan(repeats.size());
  return repeats;
}

}  // namespace

size_t write_t4(const Source& source, const Sink& write, const Listener& listener) {
  size_t written = 0;
  size_t left_out = 0;
  write(R"({"schema_version":"1.0.0","metadata":{"timeunit":"milliseconds"},"results":[)");
  for_each_group(source, [&](std::span<const Measurement> rows) {
    const std::string start = entry_start(rows.front());
    std::string text;
    while (!rows.empty()) {
      const std::span<const Measurement> repeats = take_repeats(rows);
      const Measurement& row = deciding_result(repeats);
      if (row.status == Status::compiled) {
        left_out += repeats.size();
        continue;
      }
      text.append(written == 0 ? "\n" : ",\n").append(start).append(entry_end(row, repeats));
      written += repeats.size();
    }
    write(text);
  });
  write("\n]}\n");
  if (left_out > 0) {
    listener.warn(fmt::format("left out {} with the status compiled, for which T4 has no word; --format csv keeps all",
                              counted(left_out, "result")));
  }
  return written;
}

}  // namespace fftune::tool
