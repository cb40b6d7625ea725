#include "fused/job_program.hpp"

#include "system/error.hpp"
#include "workloads/grid_program.hpp"

namespace fftune::tool::fused {
namespace {

/// A program for fewer would be a little shorter, but a batch of another size can have more, unless it is flat.
size_t compiled_dimensions(const Job& job) {
  constexpr size_t kUsual = 3;
  if (job.is_flat) return 1;
  return std::max(job.batch.size(), kUsual);
}

/// Each thread divides its transform's number, which with 64 bits would be much of a short transform's work.
const char* count_type(const Job& job) {
  return count_transforms(job) <= INT32_MAX ? "unsigned" : "Word";
}

}  // namespace

Program job_program(const Job& job, const PinnedSchedule& schedule) {
  Program program = grid_preamble(schedule);
  std::string& source = program.device.source;
  for (const std::string& header : job.steps.headers) source += fmt::format("#include <{}>\n", header);
  // An array cannot be empty.
  source += fmt::format(R"(#include <workloads/fused_steps.cuh>
namespace fftune_steps {{
using Job = Parameter<{}, {}, {}, {}, {}>;
struct Steps : Bound<Job, (fftune_grid::Choice::schedule().trips() > 1)> {{
  static constexpr bool kMultiplyStores = {};
  template <class At>
  FFTUNE_DEVICE auto load([[maybe_unused]] const At& at) const {{
{}  }}
  template <class At, class Held>
  FFTUNE_DEVICE void multiply([[maybe_unused]] const At& at, [[maybe_unused]] Held& held) const {{
{}  }}
  template <class At, class Held>
  FFTUNE_DEVICE void store([[maybe_unused]] const At& at, [[maybe_unused]] const Held& held) const {{
{}  }}
}};
}}
)",
                        count_type(job), compiled_dimensions(job), job.offsets.size(), job.numbers.size() + 1,
                        job.alignments.size(), job.steps.multiply_stores, job.steps.load, job.steps.multiply,
                        job.steps.store);
  const std::string steps = "fftune_steps::Unbound<fftune_steps::Steps>{fftune_job}";
  add_grid_kernels(program, schedule, {{"const fftune_steps::Job fftune_job"}, steps, steps, steps});
  return program;
}

std::vector<std::uint64_t> parameter_words(const Job& job) {
  const size_t dimensions = compiled_dimensions(job);
  std::vector<std::uint64_t> words{count_transforms(job) - 1};
  for (size_t dimension = 0; dimension < dimensions; ++dimension) {
    const std::uint64_t count = dimension < job.batch.size() ? job.batch[dimension] : 1;
    words.insert(words.end(), {count, UINT64_MAX / count});
  }
  for (const Offset& offset : job.offsets) {
    words.push_back(offset.start);
    words.insert(words.end(), offset.strides.begin(), offset.strides.end());
    words.resize(words.size() + dimensions - offset.strides.size());
  }
  words.insert(words.end(), job.numbers.begin(), job.numbers.end());
  words.push_back(0);
  if (words.size() + job.alignments.size() > kMostWords)
    throw bad_input("the arrays have too many dimensions that cannot be joined; make them contiguous");
  return words;
}

}  // namespace fftune::tool::fused
