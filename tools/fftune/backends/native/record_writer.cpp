#include <fmt/format.h>

#include "backends/native/record_files.hpp"
#include "model/description.hpp"
#include "records/record_file.hpp"
#include "system/hash.hpp"

namespace fftune::tool::native {
namespace {

/// record_reader.cpp reads this back.
std::string provenance(const Ranked& entry, const Problem& key) {
  if (entry.basis == Basis::estimated) return "estimated";
  if (entry.basis == Basis::inherited) return fmt::format("inherited from SM {}", entry.problem.sm);
  return fmt::format("measured{} on {}: {}", entry.problem == key ? "" : " as " + describe(entry.problem),
                     describe(*entry.run->gpu), describe_times(entry));
}

/// See interface/record.hpp.
std::string precision_argument(const Problem& key) {
  std::string type(cpp_type(key.precision));
  if (key.convolution) type = fmt::format("convolution_of<{}>", type);
  return key.cluster ? fmt::format("cluster_of<{}>", type) : type;
}

std::string format_record(const Problem& key, const std::vector<Ranked>& entries,
                          const std::vector<Ranked>& candidates) {
  std::string text = fmt::format(
      "\ntemplate<> struct block_fft_record<{}, {}, fft_type::{}, fft_direction::forward, {}{}> {{\n"
      "    static constexpr bool defined = true;\n"
      "    using blobs = type_list<\n",
      key.size, precision_argument(key), name(key.type), key.sm, plan::is_folded(key) ? ", real_mode::folded" : "");
  for (const Ranked& entry : entries) {
    const plan::Id id = entry.candidate.implementation.id;
    const plan::Plan plan = *plan::decode(key, id);
    const plan::Shape shape = plan::shape(key, plan);
    text += fmt::format("        block_fft_implementation<{}, {}, {}, {}, {}, {}>{}  // {}; {}\n",
                        shape.elements_per_thread, shape.storage_size, shape.threads_per_fft,
                        entry.candidate.ffts_per_block, shape.shared_bytes_per_fft, id,
                        &entry == &entries.back() ? " " : ",", describe(plan), provenance(entry, key));
  }
  text += "    >;\n    using candidates = candidate_list<\n";
  for (const Ranked& entry : candidates) {
    text += fmt::format("        {}, {}{}  // {}; {}\n", entry.candidate.implementation.id,
                        entry.candidate.ffts_per_block, &entry == &candidates.back() ? " " : ",",
                        describe(*plan::decode(key, entry.candidate.implementation.id)), provenance(entry, key));
  }
  return text + "    >;\n};\n";
}

std::string file_heading(const RankOptions& options) {
  return fmt::format(
      "{}\n// clang-format off\n"
      "// Ranked by the geometric mean of the times shown, with a tie of {:g}%, a memory price of {:g}% and {}.\n"
      "// blobs: EPT, storage, threads per FFT, suggested FFTs per block, shared bytes per FFT, id.\n"
      "// candidates: id, FFTs per block.\n",
      kGeneratedMark, options.tie * 100, options.memory_price.value_or(0) * 100,
      options.cap ? fmt::format("a cap of {} bytes", *options.cap) : "no cap");
}

std::string format_index(const std::map<std::filesystem::path, std::string>& files, const RecordSet& set) {
  std::string limits = set.cap ? fmt::format("#define FFTUNE_DATABASE_CAP {}\n", *set.cap) : "";
  if (set.prices_memory) limits += "#define FFTUNE_DATABASE_PRICES_MEMORY true\n";
  std::string body = fmt::format("using measured_sms = sm_list<{}>;\n\n", fmt::join(set.measured_sms, ", "));
  std::string content = limits + body;
  const bool is_older = std::ranges::all_of(set.records, [](const auto& record) { return is_portable(record.first); });
  for (const auto& [path, text] : files) {
    body += fmt::format("#include \"{}\"\n", path.generic_string());
    content += text;
  }
  return fmt::format(R"({}
// Included by <fftune/fft.hpp>. An earlier -I with this folder replaces the shipped records.
#define FFTUNE_DATABASE_FORMAT {}
{}#define FFTUNE_DATABASE_NAMESPACE db_{}

namespace fftune {{
inline namespace FFTUNE_DATABASE_NAMESPACE {{
namespace database {{

template <unsigned Size, class Precision, fft_type Type, fft_direction Direction, unsigned Sm,
          real_mode Mode = real_mode::normal>
struct block_fft_record : no_record {{}};

{}
}}  // namespace database
}}  // namespace FFTUNE_DATABASE_NAMESPACE
}}  // namespace fftune
)",
                     kGeneratedMark, is_older ? 2 : kIndexFormat, limits, hex(hash_of(content)), body);
}

}  // namespace

Outputs native_outputs(const RecordSet& records, const RankOptions& options) {
  std::map<std::filesystem::path, std::string> files;
  for (const auto& [key, entries] : records.records) {
    std::string& text = files[kRecordsFolder / record_file_name(key)];
    if (text.empty()) text = file_heading(options);
    text += format_record(key, entries,
                          records.candidates.contains(key) ? records.candidates.at(key) : std::vector<Ranked>());
  }
  Outputs outputs{.files = {files.begin(), files.end()}, .territory = {kRecordsFolder}};
  outputs.files.emplace_back(kIndexName, format_index(files, records));
  return outputs;
}

}  // namespace fftune::tool::native
