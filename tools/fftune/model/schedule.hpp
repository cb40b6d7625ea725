// A grid's schedule as the tool passes it on, stores it and names it.
#pragma once

#include <fftune/plan/grid/select.hpp>
#include <optional>
#include <string>
#include <vector>

#include "model/candidate.hpp"

namespace fftune::tool {

using plan::grid::Schedule;

/// All that decides a grid's kernels. Its id alone leaves the tiles' implementations to the cap and the records.
struct PinnedSchedule {
  Problem problem;
  plan::Id id = 0;
  std::optional<unsigned> cap;
  std::vector<plan::Id> tiles;

  /// Of the description, which has the id and the cap.
  plan::Config config() const;
};

/// `cap` is the one that the schedule was made under.
PinnedSchedule pin(const Schedule& schedule, std::optional<unsigned> cap);

/// Undoes `pin`, with no records. Throws bad input if those tiles make no schedule.
Schedule unpin(const PinnedSchedule& pinned);

/// What is stored of it: its id, and the most elements, threads and shared bytes that any of its kernels has.
Candidate candidate_of(const Schedule& schedule);

/// Equal for two schedules of one problem exactly if their kernels are, whatever their ids.
std::vector<std::uint64_t> kernels_signature(const Schedule& schedule);

/// "2 kernels, 3 passes".
std::string count_launches(const Schedule& schedule);

/// Whether the id is that of choices that suit the problem. A cap may still leave them without a schedule.
bool is_schedule_id(const Problem& problem, plan::Id id);

/// Orders such ids where nothing was timed: by their tiles, and then those that leave all else to the defaults first.
double rough_score(const Problem& problem, plan::Id id);

/// What such an id says by itself, as in "1024*1024 x 512, reach 8192 KiB, distance 20 MiB; tile 2: EPT 16, parts".
std::string describe_choices(const Problem& problem, plan::Id id);

/// The radices of each axis: "1024*1024 x 512".
std::string describe(const plan::grid::Factoring& factoring);

}  // namespace fftune::tool
