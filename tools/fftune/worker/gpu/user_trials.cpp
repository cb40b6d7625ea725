#include "worker/gpu/user_trials.hpp"

#include <algorithm>

namespace fftune::tool::gpu {

UserTrials::UserTrials(const Workbench& workbench, const Problem& problem, UserSetup setup)
    : workbench_(workbench), problem_(problem), setup_(std::move(setup)) {
  for (size_t position = 0; position < setup_.arguments.size(); ++position) {
    const auto* buffer = std::get_if<BufferArgument>(&setup_.arguments[position]);
    if (buffer == nullptr) continue;
    const std::string bytes = initial_bytes(*buffer, position);
    buffers_.emplace(position, Buffer(std::string_view(bytes)));
    if (buffer->is_output) outputs_.push_back({position, Buffer(std::string_view(bytes))});
  }

  Modules modules;
  const Workspaces workspaces(problem_, setup_.reference);
  Parameters list = parameters(workspaces);
  Kernel(modules, problem_, setup_.reference).launch(setup_.batch / setup_.reference.candidate.ffts_per_block, list);
  for (const Output& output : outputs_) {
    references_.emplace_back(std::get<BufferArgument>(setup_.arguments[output.position]),
                             output.initial.download(0, output.initial.size()), download(output));
  }
}

Timing UserTrials::measure(Modules& modules, const Launch& launch) const {
  const Kernel kernel(modules, problem_, launch);
  const Workspaces workspaces(problem_, launch);
  Parameters list = parameters(workspaces);
  const Work work{.timed = [&] { kernel.launch(setup_.batch / launch.candidate.ffts_per_block, list); },
                  .before =
                      [this] {
                        reset_outputs();
                        // Empties the cache of the user's data, and keeps the GPU busy while a short kernel is queued.
                        workbench_.output().fill(0);
                      }};
  work.before();
  work.timed();
  Timing timing = verify();
  timing.batch = setup_.batch;
  if (timing.status == Status::ok) timing.time_ns = median_time_ns(work) / static_cast<double>(setup_.batch);
  return timing;
}

Parameters UserTrials::parameters(const Workspaces& workspaces) const {
  Parameters list;
  for (const Argument& argument : setup_.arguments) {
    if (const auto* scalar = std::get_if<ScalarArgument>(&argument)) {
      list.push_back(scalar_bytes(*scalar));
    } else if (const auto* workspace = std::get_if<WorkspaceArgument>(&argument)) {
      const Problem transform = workspace->of == Transform::fft ? problem_ : plan::inverse_of(problem_);
      list.push_back(workspaces.parameter(transform.direction));
    } else {
      list.push_back(parameter(buffers_.at(list.size()).data()));
    }
  }
  return list;
}

/// A kernel that works in place would otherwise overflow after a few launches.
void UserTrials::reset_outputs() const {
  for (const Output& output : outputs_) buffers_.at(output.position).copy_from(output.initial);
}

std::string UserTrials::download(const Output& output) const {
  return buffers_.at(output.position).download(0, output.initial.size());
}

/// Each output is judged alone, so that large values in one cannot hide an error in another.
Timing UserTrials::verify() const {
  Timing worst;
  for (size_t i = 0; i < outputs_.size(); ++i) {
    Timing timing = judge(references_[i].compare(download(outputs_[i])), setup_.tolerance);
    if (timing.status != Status::ok) return timing;
    worst.error = std::max(worst.error, timing.error);
  }
  return worst;
}

}  // namespace fftune::tool::gpu
