// Times are compared only within one revision of the kernels, so a family's must rise whenever its code changes.
//
//   kernel-revision check    fails if a reference kernel differs from reference_kernels.json under the same revision
//   kernel-revision update   raises the revisions that must rise, and rewrites that file

#include <fftune/plan/families.hpp>
#include <fftune/plan/revision.hpp>
#include <regex>

#include "backends/native/backend.hpp"
#include "backends/native/grid_selection.hpp"
#include "model/config_parser.hpp"
#include "model/description.hpp"
#include "model/json.hpp"
#include "runtime/nvrtc.hpp"
#include "sweep/program_writer.hpp"
#include "system/files.hpp"
#include "system/hash.hpp"
#include "system/locations.hpp"
#include "system/text.hpp"
#include "workloads/grid_program.hpp"

namespace fftune::tool {
namespace {

using enum plan::Family;
using enum plan::Transfer;
using enum plan::Banking;

constexpr size_t kLargestFile = 1 << 16;
constexpr int kSkipped = 77;

struct Reference {
  Problem problem;
  plan::Plan plan;
  std::vector<Workload> workloads{Workload::stream};
  unsigned ffts_per_block = 2;
};

constexpr Problem kRealPlane = plan::with_extents({.type = fft_type::r2c}, {2, {12, 20}});
constexpr Problem kVolume = plan::with_extents({.convolution = true, .cluster = true}, {3, {8, 8, 8}});

/// Small ones that between them reach each family, exchange, precision and type.
const Reference kReferences[] = {
    {{256}, {stockham, 256, 16, 16, 2, {16, 16}}, {Workload::stream, Workload::conv, Workload::resident}},
    {{512, Precision::fp64}, {stockham, 512, 64, 8, 3, {8, 8, 8}, parts, 2, swizzled, plan::Twiddles::levels}},
    {{64, Precision::fp16}, {stockham, 64, 8, 8, 2, {8, 8}, shuffle, 1, padded, plan::Twiddles::table}},
    {{420, Precision::fp32, fft_type::r2c, fft_direction::forward, complex_layout::packed, real_mode::folded},
     {stockham, 210, 21, 10, 3, {10, 7, 3}, whole, 1, transposed}},
    {{60, Precision::fp32, fft_type::c2r, fft_direction::inverse}, {stockham, 60, 10, 6, 2, {6, 10}, whole, 1, dense}},
    {{360}, {stockham, 360, 30, 12, 3, {6, 5, 12}, in_place}, {Workload::conv}},
    {{512, Precision::fp32, fft_type::r2c}, {halved, 256, 16, 32, 2, {16, 16}}, {Workload::conv}},
    {{450, Precision::fp32, fft_type::r2c}, {halved, 225, 15, 30, 2, {15, 15}}},
    {{67}, {bluestein, 144, 12, 6, 2, {12, 12}}},
    {{101}, {rader, 100, 10, 11, 2, {10, 10}}},
    {{211}, {factored_rader, 210, 16, 14, 3, {7, 5, 6}, whole, 1, dense}},
    {{.size = 1024, .convolution = true, .input_length = 512}, plan::split_plan(1024, {8, 1, 8}), {Workload::conv}, 1},
    {{.size = 16384, .cluster = true}, plan::split_plan(16384, {16, 4, 16}), {Workload::stream}, 1},
    {kRealPlane, plan::plane_plan(kRealPlane, {2, {{{1, 6, 2}}, {{1, 2, 10}}}}, {20, 1, parts}), {Workload::conv}},
    {kVolume, plan::plane_plan(kVolume, {3, {{{8, 1, 1}}, {{1, 4, 2}}, {{1, 2, 4}}}}, {8, 2}), {Workload::conv}, 1},
};

/// NVRTC keeps every constant of a namespace or class, whether or not the code uses it, and their number shifts the
/// cubin's addresses. So this takes the PTX without the unused ones, and with a number in place of each C++ name.
std::string essence(const std::string& ptx) {
  const std::regex symbol(R"(_Z\w+)");
  std::string code;
  std::map<std::string, std::string> variables;
  std::istringstream lines(ptx);
  for (std::string line; std::getline(lines, line);) {
    const size_t name = line.find("_Z");
    if (line.starts_with(".global") && name != std::string::npos) {
      const size_t end = line.find_first_of("[ ;", name);
      variables[line.substr(name, end - name)] = line.substr(end);
    } else {
      code += line.substr(0, line.find("//")) + '\n';
    }
  }
  std::map<std::string, size_t> numbers;
  std::string result;
  std::smatch found;
  auto rest = code.cbegin();
  for (; std::regex_search(rest, code.cend(), found, symbol); rest = found[0].second) {
    const auto [number, is_new] = numbers.emplace(found.str(), numbers.size());
    result += fmt::format("{}{}{}", found.prefix().str(), number->second, is_new ? variables[found.str()] : "");
  }
  return result.append(rest, code.cend());
}

Json hash_references(plan::Family family) {
  const std::unique_ptr<Library> library = native::open_library();
  Json hashes;
  for (auto [problem, plan, workloads, ffts_per_block] : kReferences) {
    if (plan.family != family) continue;
    problem.sm = 900;
    const ProgramWriter writer(*library, workloads, Purpose::compile_only);
    Program program = writer.builds(problem, {{native_implementation(problem, plan), ffts_per_block}}).front().program;
    hashes[describe(problem) + ": " + describe(plan)] = hex(hash_of(essence(ptx_of(program))));
  }
  return hashes;
}

/// Staged rows, a chain with a large prime, and cosines.
Json hash_grids() {
  Json hashes;
  for (const char* text : {"7,grid", "67x24,r2c,convolution,grid", "8x6,dct2,grid"}) {
    plan::Config config = parse_config(text).config;
    config.problem.sm = 900;
    hashes[text] = hex(hash_of(essence(ptx_of(dense_grid_program(native::select_untuned(config).pinned())))));
  }
  return hashes;
}

void rewrite(const std::string& header, const std::string& old_text, const std::string& new_text) {
  const fs::path path = data_folder() / "kernels/include/fftune/plan" / header;
  std::string text = read_file(path, kLargestFile);
  replace_file(path, text.replace(text.find(old_text), old_text.size(), new_text));
}

void raise_revision(const plan::FamilyTraits& family, unsigned revision) {
  std::string file = lowercase(family.name);
  std::ranges::replace(file, ' ', '_');
  rewrite(fmt::format("families/{}.hpp", file), fmt::format(R"("{}", {},)", family.name, family.revision),
          fmt::format(R"("{}", {},)", family.name, revision));
  fmt::print("The revision of {} is now {}.\n", family.name, revision);
}

int check_or_update(bool update) {
  const fs::path record = data_folder() / "tests/tool/backends/native/reference_kernels.json";
  const Json recorded = parse_json(read_file(record, kLargestFile));
  const std::string compiler = "NVRTC " + nvrtc_release();
  const bool comparable = recorded.at("compiler") == compiler;
  if (!comparable && !update) {
    fmt::print("Skipped: the reference kernels were compiled by {}, and this is {}.\n", recorded.at("compiler").dump(),
               compiler);
    return kSkipped;
  }

  Json current{{"compiler", compiler}};
  unsigned newest = plan::kKernelRevision;
  for (unsigned each = 0; each < plan::kFamilyCount; ++each) {
    const auto family = static_cast<plan::Family>(each);
    const plan::FamilyTraits traits = plan::traits(family);
    Json& entry = current[traits.name] = {{"revision", traits.revision}, {"hashes", hash_references(family)}};
    const Json before = recorded.value(traits.name, entry);
    if (!update || !comparable || before.at("hashes") == entry.at("hashes")) continue;
    entry["revision"] = newest = plan::kKernelRevision + 1;
    raise_revision(traits, newest);
  }
  // Their times hold for one revision, so they have none of their own.
  current["grids"] = hash_grids();
  if (update && comparable && recorded.value("grids", current["grids"]) != current["grids"])
    newest = plan::kKernelRevision + 1;
  if (!update) {
    if (current == recorded) return 0;
    fmt::print("The kernels or their revisions changed. Run: cmake --build build --target update-kernel-revision\n");
    return 1;
  }
  rewrite("revision.hpp", fmt::format("= {};", plan::kKernelRevision), fmt::format("= {};", newest));
  replace_file(record, current.dump(2) + '\n');
  return 0;
}

}  // namespace
}  // namespace fftune::tool

int main(int argc, char** argv) {
  return fftune::tool::check_or_update(argc == 2 && std::string_view(argv[1]) == "update");
}
