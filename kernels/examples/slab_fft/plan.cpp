#include "plan.hpp"

#include <algorithm>
#include <iomanip>
#include <limits>
#include <sstream>

namespace slab {
namespace {

constexpr fft_direction kForward = fft_direction::forward;
constexpr double kNever = std::numeric_limits<double>::infinity();

double trial_milliseconds(const std::function<void()>& work) {
  constexpr unsigned kRuns = 5;
  return median_milliseconds(
      kRuns, [] {}, work);
}

/// All planes at once, and steps of a few MiB in as many lanes as a large L2 cache might hold.
std::vector<Schedule> schedules(const Pass& pass) {
  constexpr std::size_t kMiB = 1 << 20;
  constexpr std::size_t kMostMiB = 32;
  std::vector<Schedule> found{{pass.planes, 1}};
  for (const std::size_t mib : {1, 2, 4, 8, 16}) {
    const auto planes = static_cast<unsigned>(mib * kMiB / (sizeof(float2) * pass.rows * pass.length));
    for (const unsigned lanes : {2, 4, 8}) {
      if (planes > 0 && planes * lanes < pass.planes && mib * lanes <= kMostMiB) found.push_back({planes, lanes});
    }
  }
  return found;
}

template <class T>
std::string cell(const T& value) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(3) << std::setw(8) << value;
  return text.str();
}

std::string label(const BlockShape& shape) {
  return std::to_string(shape.elements_per_thread) + "x" + std::to_string(shape.ffts_per_block);
}

}  // namespace

Plan::Plan(const Passes& passes, const Buffers& buffers)
    : scatter_arguments_{passes.scatter, buffers.slab, buffers.outboxes},
      survey_(
          "Milliseconds for each block shape (EPT x FFTs per block). The first is the one that the records select.\n") {
  choose_scatter();
  choose_planes({passes.turn, buffers.inbox, buffers.slab_as_part}, {passes.finish, buffers.slab, nullptr});
}

void Plan::scatter(fft_direction direction, float scale) const {
  PassArguments arguments = scatter_arguments_;
  arguments.scale = scale;
  launch_pass(scatter_shape_.kernels(direction).transposing, arguments);
}

void Plan::choose_scatter() {
  survey_ += "scatter\n";
  double least = kNever;
  for (const BlockShape& shape : block_shapes(scatter_arguments_.pass.length)) {
    const double time = trial_milliseconds([&] { launch_pass(shape.forward.transposing, scatter_arguments_); });
    survey_ += cell(label(shape)) + cell(time) + "\n";
    if (time < least) scatter_shape_ = shape;
    least = std::min(least, time);
  }
}

void Plan::choose_planes(const PassArguments& turn, const PassArguments& finish) {
  const std::vector<BlockShape> turn_shapes = block_shapes(turn.pass.length);
  const std::vector<BlockShape> finish_shapes = block_shapes(finish.pass.length);
  const auto graph = [&](std::size_t shape, Schedule schedule, fft_direction direction) {
    return PlaneGraph(turn_shapes[shape].kernels(direction).transposing, turn,
                      finish_shapes[std::min(shape, finish_shapes.size() - 1)].kernels(direction).in_place, finish,
                      schedule);
  };
  survey_ += "turn and finish, by planes per step / lanes\n" + cell("");
  for (const auto [planes, lanes] : schedules(turn.pass)) {
    survey_ += cell(std::to_string(planes) + "/" + std::to_string(lanes));
  }
  std::pair<std::size_t, Schedule> best{};
  double least = kNever;
  for (std::size_t shape = 0; shape < turn_shapes.size(); ++shape) {
    survey_ += "\n" + cell(label(turn_shapes[shape]));
    for (const Schedule schedule : schedules(turn.pass)) {
      const PlaneGraph tried = graph(shape, schedule, kForward);
      const double time = trial_milliseconds([&] { tried.launch(); });
      survey_ += cell(time);
      if (time < least) best = {shape, schedule};
      least = std::min(least, time);
    }
  }
  survey_ += "\n";
  for (const fft_direction direction : {kForward, fft_direction::inverse}) {
    graphs_.emplace(direction, graph(best.first, best.second, direction));
  }
}

}  // namespace slab
