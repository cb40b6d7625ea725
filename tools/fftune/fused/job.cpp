#include "fused/job.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "system/error.hpp"

namespace fftune::tool::fused {
namespace {

/// Those of more than one transform, by their stride in the output.
std::vector<size_t> innermost_first(const Job& job) {
  std::vector<size_t> order(job.batch.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](size_t dimension) { return job.batch[dimension] == 1; });
  std::ranges::stable_sort(order, {}, [&](size_t dimension) { return std::abs(job.offsets[0].strides[dimension]); });
  return order;
}

/// Of the batch as it is given, with its outermost dimension first. A third array may broadcast in a larger batch.
bool stays_flat(const Job& job) {
  if (job.alignments.size() > 2) return false;
  for (size_t inner = 1; inner < job.batch.size(); ++inner) {
    const auto goes_on = [&](const Offset& offset) {
      return offset.strides[inner - 1] == offset.strides[inner] * static_cast<std::int64_t>(job.batch[inner]);
    };
    if (!std::ranges::all_of(job.offsets, goes_on)) return false;
  }
  return true;
}

/// An array that one dimension of the batch shares is read anew for each of its coordinates. If what lies between two
/// such reads is too much for the cache, that dimension goes first.
void keep_shared_arrays_cached(Job& job) {
  constexpr std::int64_t kCachedElements = 1 << 20;
  constexpr unsigned kLongRun = 256;
  if (job.problem.columns || job.problem.size < kLongRun) return;
  for (size_t outer = 1; outer < job.batch.size(); ++outer) {
    const auto is_read_anew = [&](const Offset& offset) {
      const auto inner_count = static_cast<std::int64_t>(job.batch[outer - 1]);
      return offset.is_address && offset.strides[outer] == 0 &&
             std::abs(offset.strides[outer - 1]) * inner_count > kCachedElements;
    };
    if (std::ranges::none_of(job.offsets, is_read_anew)) continue;
    const auto put_first = [&](auto& list) { std::rotate(list.data(), &list[outer], &list[outer] + 1); };
    put_first(job.batch);
    for (Offset& offset : job.offsets) put_first(offset.strides);
    return;
  }
}

}  // namespace

Job arranged(Job job) {
  const auto is_of_batch = [&](const Offset& offset) { return offset.strides.size() == job.batch.size(); };
  if (job.offsets.empty() || job.alignments.empty() || !std::ranges::all_of(job.offsets, is_of_batch))
    throw bad_input("a job needs an output, and each offset a stride for each dimension of the batch");
  std::vector<std::uint64_t> batch;
  std::vector<std::vector<std::int64_t>> strides(job.offsets.size());
  for (const size_t dimension : innermost_first(job)) {
    const auto goes_on = [&](const Offset& offset, const std::vector<std::int64_t>& kept) {
      return offset.strides[dimension] == kept.back() * static_cast<std::int64_t>(batch.back());
    };
    if (!batch.empty() && std::ranges::equal(job.offsets, strides, goes_on)) {
      batch.back() *= job.batch[dimension];
      continue;
    }
    batch.push_back(job.batch[dimension]);
    for (size_t index = 0; index < strides.size(); ++index)
      strides[index].push_back(job.offsets[index].strides[dimension]);
  }
  job.is_flat = batch.size() <= 1 && stays_flat(job);
  job.batch = batch;
  for (size_t index = 0; index < strides.size(); ++index) job.offsets[index].strides = strides[index];
  constexpr unsigned kFewestColumns = 4;
  job.problem.columns = !batch.empty() && batch[0] >= kFewestColumns && std::abs(strides[0][0]) < job.element_stride;
  keep_shared_arrays_cached(job);
  return job;
}

std::uint64_t count_transforms(const Job& job) {
  return std::accumulate(job.batch.begin(), job.batch.end(), std::uint64_t{1}, std::multiplies());
}

bool can_work_in_output(const Job& job) {
  const std::vector<std::int64_t> dense(std::min<size_t>(job.batch.size(), 1),
                                        plan::output_extents(job.problem).product());
  return job.stores_densely && job.offsets[0].start == 0 && job.offsets[0].strides == dense;
}

}  // namespace fftune::tool::fused
