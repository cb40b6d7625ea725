// Times are compared only within one revision of the kernels, so the revision must rise whenever their code changes.
//
//   kernel-revision check    fails if a reference kernel differs from reference_kernels.json under the same revision
//   kernel-revision update   raises the revision if it must, and rewrites that file

#include <fftune/plan/revision.hpp>
#include <fftune/plan/split_planner.hpp>

#include "backends/native/backend.hpp"
#include "model/description.hpp"
#include "model/json.hpp"
#include "pool/workers.hpp"
#include "sweep/program_writer.hpp"
#include "system/files.hpp"
#include "system/hash.hpp"
#include "system/locations.hpp"

namespace fftune::tool {
namespace {

using enum plan::Algorithm;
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

/// Small ones that between them reach each algorithm, exchange, precision and type.
const Reference kReferences[] = {
    {{256}, {direct, 256, 16, 16, 2, {16, 16}}, {Workload::stream, Workload::conv, Workload::resident}},
    {{512, Precision::fp64}, {direct, 512, 64, 8, 3, {8, 8, 8}, parts, 2, swizzled, plan::Twiddles::levels}},
    {{64, Precision::fp16}, {direct, 64, 8, 8, 2, {8, 8}, shuffle, 1, padded, plan::Twiddles::table}},
    {{420, Precision::fp32, fft_type::r2c, fft_direction::forward, complex_layout::packed, real_mode::folded},
     {direct, 210, 21, 10, 3, {10, 7, 3}, whole, 1, transposed}},
    {{60, Precision::fp32, fft_type::c2r, fft_direction::inverse}, {direct, 60, 10, 6, 2, {6, 10}, whole, 1, dense}},
    {{360}, {direct, 360, 30, 12, 3, {6, 5, 12}, in_place}, {Workload::conv}},
    {{67}, {bluestein, 144, 12, 6, 2, {12, 12}}},
    {{101}, {rader, 100, 10, 11, 2, {10, 10}}},
    {{.size = 1024, .convolution = true, .input_length = 512}, plan::split_plan(1024, {8, 1, 8}), {Workload::conv}, 1},
    {{.size = 16384, .cluster = true}, plan::split_plan(16384, {16, 4, 16}), {Workload::stream}, 1},
};

Json hash_references(Workers& workers) {
  const std::unique_ptr<Library> library = native::open_library();
  Json hashes;
  for (auto [problem, plan, workloads, ffts_per_block] : kReferences) {
    problem.sm = 900;
    const ProgramWriter writer(*library, workloads, Purpose::compile_only);
    const Reply reply =
        workers.call(writer.builds(problem, {{native_implementation(problem, plan), ffts_per_block}}).front().program);
    if (const auto* failure = std::get_if<CompileFailure>(&reply)) throw std::runtime_error(failure->log);
    hashes[describe(problem) + ": " + describe(plan)] = hex(std::get<Binary>(reply).hash);
  }
  return hashes;
}

int check_or_update(bool update) {
  const fs::path record = data_folder() / "tests/tool/backends/native/reference_kernels.json";
  const fs::path header = data_folder() / "kernels/include/fftune/plan/revision.hpp";
  const Json recorded = parse_json(read_file(record, kLargestFile));
  Workers workers(default_worker_options(1));
  const std::string compiler = std::get<Compiler>(workers.call(CompilerRequest{})).version;
  const bool comparable = recorded.at("compiler") == compiler;
  if (!comparable && !update) {
    fmt::print("Skipped: the reference kernels were compiled by {}, and this is {}.\n", recorded.at("compiler").dump(),
               compiler);
    return kSkipped;
  }

  const Json hashes = hash_references(workers);
  const bool changed = comparable && recorded.at("hashes") != hashes;
  if (!update) {
    if (!changed && recorded.at("revision") == plan::kKernelRevision) return 0;
    fmt::print("The kernels or their revision changed. Run: cmake --build build --target update-kernel-revision\n");
    return 1;
  }
  const unsigned revision =
      std::max(plan::kKernelRevision, recorded.at("revision").get<unsigned>() + (changed ? 1 : 0));
  if (revision != plan::kKernelRevision) {
    std::string text = read_file(header, kLargestFile);
    const std::string old = fmt::format("= {};", plan::kKernelRevision);
    replace_file(header, text.replace(text.find(old), old.size(), fmt::format("= {};", revision)));
  }
  replace_file(record, Json{{"revision", revision}, {"compiler", compiler}, {"hashes", hashes}}.dump(2) + '\n');
  fmt::print("The kernels' revision is {}.\n", revision);
  return 0;
}

}  // namespace
}  // namespace fftune::tool

int main(int argc, char** argv) {
  return fftune::tool::check_or_update(argc == 2 && std::string_view(argv[1]) == "update");
}
