#include "user_kernel/named_ffts.hpp"

#include <algorithm>

#include "model/config_parser.hpp"

namespace fftune::tool {
namespace {

constexpr size_t kMostFfts = 8;
constexpr size_t kMostSizes = 64;

/// An FFT as the file has it.
struct ListedFft {
  NamedFft fft;
  std::vector<Problem> problems;  ///< one for each of its sizes
};

/// A number, or a list of them.
std::vector<unsigned> read_positive_numbers(const JsonField& field, std::string_view key) {
  std::vector<unsigned> numbers;
  for (size_t index = 0; index < (field.is_list() ? field.length() : 1); ++index)
    numbers.push_back((field.is_list() ? field[index] : field).as<unsigned>());
  if (numbers.empty() || std::ranges::count(numbers, 0U) > 0) throw bad_input("{} needs numbers above 0", key);
  return numbers;
}

std::vector<unsigned> read_number_set(const JsonField& field, std::string_view key) {
  const std::vector<unsigned> numbers = read_positive_numbers(field, key);
  const std::set<unsigned> distinct(numbers.begin(), numbers.end());
  return {distinct.begin(), distinct.end()};
}

/// A key with its value, as a config has it.
std::string config_word(const std::string& key, const Json& value) {
  if (value.is_boolean()) return value.get<bool>() ? key : "";
  const JsonField field(key, &value);
  return key + '=' + (field.is_number() ? fmt::to_string(field.as<unsigned>()) : field.as<std::string>());
}

void add_config(ListedFft& listed, std::string_view text) {
  const ParsedConfig parsed = parse_config(text);
  const plan::Config& config = parsed.config;
  if (parsed.sm) throw bad_input("the SM is the GPU's or that of --sm; leave it out");
  if (config.id || config.cap || config.block_dim || steers_selection(config) ||
      parsed.execution == plan::Execution::thread) {
    throw bad_input(
        "a tuned FFT takes no id, cap, TunedFor, BlockDim, Thread or experimental operator; describe such a one in the "
        "source");
  }
  if (config.elements_per_thread) listed.fft.elements_per_thread = {*config.elements_per_thread};
  if (config.ffts_per_block && !parsed.has_default_ffts) listed.fft.ffts_per_block = {*config.ffts_per_block};
  if (config.blocks_per_fft) listed.fft.blocks_per_fft = {*config.blocks_per_fft};
  if (!listed.fft.blocks_per_fft.empty() && !config.problem.cluster)
    throw bad_input("only a cluster has blocks per FFT");
  listed.problems.push_back(config.problem);
}

void read_fft_keys(ListedFft& listed, const Json& object) {
  std::vector<unsigned> sizes;
  std::string words;
  std::map<std::string, std::vector<unsigned>> lengths;
  for (const auto& item : object.items()) {
    const std::string& key = item.key();
    const JsonField field(key, &item.value());
    if (key == "size") {
      sizes = read_positive_numbers(field, key);
    } else if (key == "ept" || key == "elements_per_thread") {
      listed.fft.elements_per_thread = read_number_set(field, key);
    } else if (key == "fpb" || key == "ffts_per_block") {
      listed.fft.ffts_per_block = read_number_set(field, key);
    } else if (key == "blocks" || key == "blocks_per_fft") {
      listed.fft.blocks_per_fft = read_number_set(field, key);
    } else if (field.is_list()) {
      lengths[key] = read_positive_numbers(field, key);
    } else {
      words += ',' + config_word(key, item.value());
    }
  }
  if (sizes.empty()) throw bad_input("size is missing");
  if (sizes.size() > kMostSizes) throw bad_input("a list may have {} sizes at most", kMostSizes);
  for (size_t index = 0; index < sizes.size(); ++index) {
    std::string config = fmt::format("{}{}", sizes[index], words);
    for (const auto& [key, values] : lengths) {
      if (values.size() != sizes.size())
        throw bad_input("{} must have one value, or one for each size", printable(key));
      config += fmt::format(",{}={}", key, values[index]);
    }
    add_config(listed, config);
  }
}

ListedFft read_fft(const std::string& fft_name, const Json& value, const std::vector<ListedFft>& earlier) {
  ListedFft listed{{.name = fft_name}};
  if (value.is_string()) {
    add_config(listed, value.get<std::string>());
    return listed;
  }
  if (value.is_number() || value.is_array()) {
    read_fft_keys(listed, {{"size", value}});
    return listed;
  }
  JsonObject object(JsonField("it", &value));
  const auto forward = object.field("inverse_of").as_optional<std::string>();
  if (!forward) {
    read_fft_keys(listed, value);
    return listed;
  }
  if (object.other_key()) throw bad_input("with inverse_of it takes no other key");
  const auto found = std::ranges::find_if(
      earlier, [&](const ListedFft& other) { return other.fft.name == *forward && !other.fft.inverse_of; });
  if (found == earlier.end())
    throw bad_input("inverse_of must name an earlier, tuned FFT, not {}", in_quotes(*forward));
  if (found->problems.front().convolution) throw bad_input("a convolution has its own inverse()");
  listed.fft.inverse_of = found - earlier.begin();
  listed.problems = found->problems;
  return listed;
}

void check_in_step(const ListedFft& listed, const ListedFft& leading) {
  const std::vector<Problem>& problems = listed.problems;
  if (problems.size() > 1 && problems.size() != leading.problems.size()) {
    throw bad_input("lists of sizes go in step, but {} has {} and {} has {}", leading.fft.name, leading.problems.size(),
                    listed.fft.name, problems.size());
  }
  std::set<unsigned> sizes;
  for (const Problem& problem : problems) sizes.insert(problem.size);
  if (&listed == &leading && sizes.size() < problems.size()) {
    throw bad_input("the choice is looked up by the size of {}, so each may be in its list once", listed.fft.name);
  }
}

}  // namespace

std::vector<SizedKernel> read_named_ffts(const JsonFile& file, const JsonField& field) {
  if (field.object().empty() || field.object().size() > kMostFfts) throw bad_input("ffts must name 1 to {}", kMostFfts);
  std::vector<ListedFft> ffts;
  for (const auto& item : field.object().items()) {
    const std::string place = "/ffts/" + item.key();
    const auto read = [&] { return read_fft(item.key(), item.value(), ffts); };
    ffts.push_back(file.at(place, [&] { return at_place(printable(item.key()), read); }));
    ffts.back().fft.line = file.line(place);
  }
  const auto with_list = std::ranges::find_if(ffts, [](const ListedFft& listed) { return listed.problems.size() > 1; });
  const size_t leading = with_list == ffts.end() ? 0 : with_list - ffts.begin();
  std::vector<SizedKernel> sizes(ffts[leading].problems.size(), {.leading = leading});
  for (const ListedFft& listed : ffts) {
    file.at("/ffts/" + listed.fft.name, [&] { check_in_step(listed, ffts[leading]); });
    for (size_t index = 0; index < sizes.size(); ++index)
      sizes[index].ffts.emplace_back(listed.fft).problem = listed.problems[index % listed.problems.size()];
  }
  return sizes;
}

}  // namespace fftune::tool
