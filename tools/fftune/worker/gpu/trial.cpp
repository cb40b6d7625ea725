#include "worker/gpu/trial.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "worker/grid.hpp"
#include "worker/leading_problem.hpp"

namespace fftune::tool::gpu {

Trial::Trial(Workbench& workbench, Modules& modules, const Problem& problem, const Launch& launch)
    : workbench_(workbench),
      problem_(leading_problem(problem, launch.workload)),
      workload_(launch.workload),
      exercise_(workbench.exercise(problem, launch.workload)),
      kernel_(modules, problem, launch),
      workspaces_(problem, launch),
      filter_(std::string_view(exercise_->filter())) {
  const size_t row_bytes = std::max(exercise_->input_row_bytes(), exercise_->output_row_bytes());
  blocks_ = grid_blocks(workload_, {.buffer_bytes = workbench.usable_bytes(),
                                    .block_bytes = row_bytes * kernel_.rows_per_block(),
                                    .blocks_per_wave = std::uint64_t{kernel_.blocks_per_sm()} * workbench.sm_count()});
  batch_ = blocks_ * launch.candidate.ffts_per_block;
}

Timing Trial::verify() {
  Parameters once = parameters(verified_repetition(problem_));
  workbench_.output().fill(kPoison);
  kernel_.launch(blocks_, once);
  Timing timing = workbench_.verify_output(*exercise_, blocks_, kernel_.rows_per_block());
  if (timing.status == Status::ok && workload_ == Workload::resident && !stays_finite()) {
    timing.status = Status::wrong;
    timing.message = "its values do not stay finite through the repeats";
  }
  timing.batch = batch_;
  return timing;
}

double Trial::time_ns() {
  const Repetition repetition = timed_repetition(problem_);
  Parameters timed = parameters(repetition);
  const unsigned ffts_per_row = workload_ == Workload::resident ? repetition.repeats * ffts_per_repeat(problem_) : 1;
  return median_time_ns({[&] { kernel_.launch(blocks_, timed); }}) / static_cast<double>(batch_ * ffts_per_row);
}

/// In the order of the kernels in kernels/workloads.
Parameters Trial::parameters(const Repetition& repetition) {
  Parameters list{parameter(workbench_.input_for(exercise_).data()), parameter(workbench_.output().data()),
                  workspaces_.parameter(problem_.direction)};
  if (workload_ == Workload::stream || workload_ == Workload::transpose) return list;
  list.push_back(workspaces_.parameter(plan::inverse_of(problem_).direction));
  if (workload_ == Workload::conv) {
    list.push_back(parameter(filter_.data()));
    return list;
  }
  list.push_back(parameter(repetition.repeats));
  list.push_back(parameter(std::numeric_limits<unsigned>::max()));
  const Numbers factor(plan::implicit_batching(problem_.precision), repetition.factor);
  list.push_back(to_bytes(number_type(problem_.precision), factor));
  return list;
}

bool Trial::stays_finite() {
  Parameters timed = parameters(timed_repetition(problem_));
  kernel_.launch(1, timed);
  const std::string row = workbench_.output().download(0, exercise_->output_row_bytes());
  const Numbers numbers = to_numbers(number_type(problem_.precision), row);
  return std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); });
}

}  // namespace fftune::tool::gpu
