#include "user_kernel/kernel_file.hpp"

#include <algorithm>

#include "model/cpp_text.hpp"
#include "system/files.hpp"
#include "system/hash.hpp"
#include "user_kernel/data_file.hpp"
#include "user_kernel/directives.hpp"
#include "user_kernel/kernel_arguments.hpp"
#include "user_kernel/tuning_reader.hpp"

namespace fftune::tool {
namespace {

constexpr unsigned kKernelFileVersion = 2;
constexpr size_t kLargestKernelFile = size_t{1} << 20;
constexpr std::uint64_t kLargestBatch = (std::uint64_t{1} << 31) - 1;
constexpr unsigned kMostOwnBytes = 1 << 20;

unsigned read_version(const JsonField& field) {
  const auto version = field.as<unsigned>();
  if (version >= 1 && version <= kKernelFileVersion) return version;
  throw bad_input("version is {}; this fftune reads versions 1 to {}", version, kKernelFileVersion);
}

/// Without its template arguments.
std::string read_kernel_name(const JsonField& field, unsigned version) {
  constexpr size_t kLongestName = 256;
  const auto text = field.as<std::string>();
  const bool is_template = trimmed(text).ends_with('>');
  if (is_template && version == 1) throw bad_input("a kernel that is a template needs \"version\": 2");
  std::string function(trimmed(is_template ? text.substr(0, text.find('<')) : text));
  if (function.size() <= kLongestName && is_qualified_name(function)) return function;
  throw bad_input("kernel must be the name of a function, not {}", in_quotes(text));
}

fs::path read_source_path(const JsonField& field, const fs::path& folder) {
  fs::path path = folder / field.as<std::string>();
  if (!is_one_line(path.string()) || path.string().find('"') != std::string::npos) {
    throw bad_input("#include cannot name {}; rename it", in_quotes(path.string()));
  }
  return path;
}

std::vector<fs::path> read_includes(const JsonField& list, const fs::path& folder) {
  std::vector<fs::path> folders;
  for (size_t index = 0; !list.is_null() && index < list.length(); ++index) {
    const fs::path& added = folders.emplace_back(folder / list[index].as<std::string>());
    if (!is_directory(added)) throw bad_input("includes: {} is not a folder", printable(added.string()));
  }
  return folders;
}

Problem read_problem(const JsonField& field) {
  JsonObject object(field);
  Problem problem{.size = object.field("size").as<unsigned>()};
  problem.precision = object.field("precision").as_optional<Precision>().value_or(problem.precision);
  problem.type = object.field("type").as_optional<fft_type>().value_or(problem.type);
  problem.direction = object.field("direction").as_optional<fft_direction>().value_or(default_direction(problem.type));
  problem.layout = object.field("real_layout").as_optional<complex_layout>().value_or(problem.layout);
  problem.mode = object.field("real_mode").as_optional<real_mode>().value_or(problem.mode);
  object.refuse_other_keys();
  return problem;
}

std::uint64_t read_batch(const JsonField& field, Precision precision) {
  const auto batch = field.as<std::uint64_t>();
  if (batch == 0 || batch > kLargestBatch) throw bad_input("batch must be from 1 to {}, not {}", kLargestBatch, batch);
  if (batch % plan::implicit_batching(precision) != 0) throw bad_input("batch must be even in fp16, not {}", batch);
  return batch;
}

double read_tolerance(const JsonField& field, Precision precision) {
  constexpr double kDefaults[] = {2e-2, 1e-5, 1e-13};
  const double tolerance = field.as_optional<double>().value_or(kDefaults[static_cast<size_t>(precision)]);
  if (tolerance <= 0 || tolerance >= 1) throw bad_input("tolerance must be between 0 and 1, not {}", tolerance);
  return tolerance;
}

void read_first_version(const JsonFile& json, JsonObject& object, KernelFile& file) {
  using Field = const JsonField&;
  file.problem = json.read(object, "", "problem",
                           [](Field field) { return at_place("problem", [&] { return read_problem(field); }); });
  file.batch = json.read(object, "", "batch", [&](Field field) { return read_batch(field, file.problem.precision); });
  for (const auto& [key, bytes] : {std::pair("shared_bytes", &file.origin.shared_bytes),
                                   std::pair("shared_bytes_per_fft", &file.origin.shared_bytes_per_fft)}) {
    *bytes = json.read(object, "", key, [label = key](Field field) {
      const unsigned value = field.as_optional<unsigned>().value_or(0);
      return value <= kMostOwnBytes ? value : throw bad_input("{} is {}, which no GPU has", label, value);
    });
  }
  const ArgumentContext context{{"FFT", "IFFT"}, file.batch};
  file.arguments =
      json.read(object, "", "arguments", [&](Field list) { return read_arguments(json, list, context); }).arguments;
}

/// All arguments, of all sizes.
std::vector<Argument> every_argument(const KernelFile& file) {
  std::vector<Argument> all = file.arguments;
  for (size_t index = 0; file.tuning && index < file.tuning->sizes.size(); ++index)
    std::ranges::copy(file.tuning->sizes[index].arguments.arguments, std::back_inserter(all));
  return all;
}

/// Of the FFTs, and in version 2 of the outputs too.
Precision lowest_precision(const KernelFile& file) {
  if (!file.tuning) return file.problem.precision;
  Precision lowest = Precision::fp64;
  for (const NamedFft& fft : file.tuning->sizes.front().ffts) lowest = std::min(lowest, fft.problem.precision);
  for (const Argument& argument : every_argument(file)) {
    const auto* buffer = std::get_if<BufferArgument>(&argument);
    if (buffer == nullptr || !buffer->is_output || buffer->type > NumberType::fp32) continue;
    lowest = std::min(lowest, buffer->type == NumberType::fp32 ? Precision::fp32 : Precision::fp16);
  }
  return lowest;
}

/// The order of the keys counts only where it means something.
std::string names_in_order(const Tuning& tuning) {
  std::string text;
  for (const NamedFft& fft : tuning.sizes.front().ffts) text += fft.name + ' ';
  for (const TunedParameter& parameter : tuning.parameters) text += parameter.name + ' ';
  return text;
}

std::uint64_t content_hash(const KernelFile& file, const Json& values) {
  std::string hashes = nlohmann::json(values).dump() + hex(hash_of_sources(file.sources));
  std::map<std::string, std::uint64_t> known;
  for (const Argument& argument : every_argument(file)) {
    const auto* buffer = std::get_if<BufferArgument>(&argument);
    if (buffer == nullptr) continue;
    for (const std::optional<DataFile>& data : {buffer->file, buffer->expected}) {
      if (data) hashes += hex(known.contains(data->path) ? known[data->path] : known[data->path] = hash_of(*data));
    }
  }
  return hash_of(file.tuning ? hashes + names_in_order(*file.tuning) : hashes);
}

KernelFile read_values(const JsonFile& json) {
  using Field = const JsonField&;
  JsonObject object(JsonField("the file", &json.values()));
  const unsigned version = json.read(object, "", "version", read_version);
  KernelFile file;
  file.source = json.read(object, "", "source", [&](Field field) { return read_source_path(field, json.folder()); });
  file.kernel = json.read(object, "", "kernel", [&](Field field) { return read_kernel_name(field, version); });
  file.includes = json.read(object, "", "includes", [&](Field list) { return read_includes(list, json.folder()); });
  file.origin.defines = json.read(object, "", "defines", read_defines);
  if (version == 1) {
    read_first_version(json, object, file);
  } else {
    file.tuning = read_tuning(json, object, file.origin.defines);
    file.origin.expression = file.tuning->kernel.text;
  }
  file.tolerance =
      json.read(object, "", "tolerance", [&](Field field) { return read_tolerance(field, lowest_precision(file)); });
  json.refuse_other_keys(object, "");
  file.sources = json.at("/source", [&] { return read_with_includes({file.source}, file.includes); });
  file.hash = content_hash(file, json.values());
  return file;
}

}  // namespace

std::string KernelFile::place(size_t line) const {
  return fmt::format("{}:{}", origin.file, line);
}

KernelFile read_kernel_file(const fs::path& path) {
  const JsonFile json(path, kLargestKernelFile);
  KernelFile file = json.at("", [&] { return read_values(json); });
  file.origin.file = path;
  if (file.tuning) refuse_parameters_in_directives(file);
  return file;
}

UserKernel declared_kernel(const KernelFile& file) {
  return {file.kernel, hex(file.hash), file.origin.shared_bytes, file.origin.shared_bytes_per_fft};
}

void rank_by(const KernelFile& file, RankOptions& ranking) {
  ranking.kernel = file.kernel;
  ranking.kernel_version = {hex(file.hash), file.origin};
}

KernelOrigin stored_origin(const KernelFile& file, const fs::path& database) {
  KernelOrigin origin = file.origin;
  origin.file = fs::proximate(origin.file, absolute(database).parent_path());
  return origin;
}

}  // namespace fftune::tool
