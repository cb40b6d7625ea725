#include "report/peers.hpp"

#include <algorithm>
#include <map>

#include "model/error.hpp"
#include "system/files.hpp"
#include "system/locations.hpp"

namespace fftune::tool {
namespace {

constexpr size_t kLargestBenchmark = 16 << 20;

/// The key in the file, and the name on the page.
constexpr std::pair<const char*, std::string_view> kPeers[] = {
    {"cufft", "cuFFT"}, {"vkfft", "VkFFT"}, {"cufftdx_default", "cuFFTDx default"}, {"cufftdx_best", "cuFFTDx best"}};

using PeerTimes = std::map<std::tuple<std::string_view, std::string, Problem, Workload>, double>;

/// A long bench has more keys than parse_json admits. What lies deeper than a peer's time is dropped.
Json parse_benchmark(std::string_view text) {
  const auto is_shallow = [](int depth, Json::parse_event_t, const Json&) { return depth <= 4; };
  Json json = Json::parse(text, is_shallow, false);
  if (json.is_discarded()) throw bad_input("not valid JSON");
  return json;
}

Problem benched_problem(JsonObject problem) {
  return {problem.field("size").as<unsigned>(),
          problem.field("precision").as<Precision>(),
          problem.field("type").as<fft_type>(),
          problem.field("direction").as<fft_direction>(),
          problem.field("real_layout").as<complex_layout>(),
          problem.field("real_mode").as<real_mode>(),
          problem.field("sm").as<unsigned>()};
}

void add_peer_times(const Json& json, PeerTimes& times) {
  JsonObject document({"the output of fftune bench --json", &json});
  const JsonField comparisons = document.field("comparisons");
  const size_t count = comparisons.length();
  const auto gpu = document.field("device").as<std::string>();
  for (size_t index = 0; index < count; ++index) {
    JsonObject comparison(comparisons[index]);
    const Problem problem = benched_problem(JsonObject(comparison.field("problem")));
    const auto workload = comparison.field("workload").as<Workload>();
    for (const auto& [key, peer] : kPeers) {
      if (comparison.field(key).is_null()) continue;
      const auto time = JsonObject(comparison.field(key)).field("time_ns").as<double>();
      if (time <= 0) throw bad_input("the time of {} for {} is not positive", peer, describe(problem));
      times[{peer, gpu, problem, workload}] = time;
    }
  }
}

}  // namespace

std::vector<fs::path> shipped_benchmarks() {
  std::error_code missing;
  std::vector<fs::path> files{fs::directory_iterator(data_folder() / "db/benchmarks", missing), {}};
  std::erase_if(files, [](const fs::path& file) { return file.extension() != ".json"; });
  std::ranges::sort(files);
  return files;
}

Json read_peer_times(const std::vector<fs::path>& files) {
  PeerTimes times;
  for (const fs::path& file : files) {
    const std::string text = read_file(file, kLargestBenchmark);
    at_place(file.string(), [&] { add_peer_times(parse_benchmark(text), times); });
  }
  Json list = Json::array();
  for (const auto& [key, time] : times) {
    const auto& [peer, gpu, problem, workload] = key;
    list.push_back({{"peer", peer},
                    {"gpu", gpu},
                    {"problem", problem_json(problem)},
                    {"workload", name(workload)},
                    {"time_ns", time}});
  }
  return list;
}

}  // namespace fftune::tool
