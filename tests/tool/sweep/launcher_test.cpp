#include "sweep/launcher.hpp"

#include "support/sandbox.hpp"

namespace fftune::tool {
namespace {

/// "NAME=VALUE NAME=VALUE" gives "K/N" or "K/N local L".
std::string placed(std::string_view assignments) {
  Variables variables;
  for (const std::string_view assignment : split(assignments, ' ')) {
    variables.emplace(split(assignment, '=').front(), split(assignment, '=').back());
  }
  const auto [shard, local_rank] = read_placement(variables);
  return fmt::format("{}/{}{}", shard.number, shard.count, local_rank ? fmt::format(" local {}", *local_rank) : "");
}

std::string array_task(unsigned id, unsigned first, unsigned last, unsigned step, unsigned count) {
  return fmt::format("{0}ID={1} {0}MIN={2} {0}MAX={3} {0}STEP={4} {0}COUNT={5} SLURM_PROCID=0 SLURM_LOCALID=0",
                     "SLURM_ARRAY_TASK_", id, first, last, step, count);
}

TEST(Launchers, EachIsUnderstood) {
  EXPECT_EQ(placed("OMPI_COMM_WORLD_RANK=5 OMPI_COMM_WORLD_SIZE=8 OMPI_COMM_WORLD_LOCAL_RANK=1"), "6/8 local 1");
  EXPECT_EQ(placed("PMI_RANK=0 PMI_SIZE=2 MPI_LOCALRANKID=0"), "1/2 local 0");
  EXPECT_EQ(placed("SLURM_PROCID=3 SLURM_STEP_NUM_TASKS=4 SLURM_LOCALID=1"), "4/4 local 1");
  EXPECT_EQ(placed(array_task(0, 0, 3, 1, 4)), "1/4");
  EXPECT_EQ(placed(array_task(20, 10, 30, 5, 5)), "3/5");
}

TEST(Launchers, MpirunInsideASlurmJobHasTheSay) {
  EXPECT_EQ(placed("SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2 SLURM_LOCALID=0 PMI_RANK=7 PMI_SIZE=8 MPI_LOCALRANKID=3"),
            "8/8 local 3");
}

TEST(Launchers, RanksInsideAnArrayTaskDivideItsPart) {
  EXPECT_EQ(placed("SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=4 SLURM_LOCALID=1 " + array_task(2, 1, 3, 1, 3)),
            "6/12 local 1");
}

TEST(Launchers, WhatCannotBeDividedIsRefused) {
  const std::pair<std::string, const char*> cases[] = {
      {"SLURM_PROCID=0 SLURM_NTASKS=4", "not under mpirun"},
      {array_task(7, 1, 7, 1, 3), "not a regular range"},
      {"PALS_RANKID=2", "PALS_RANKID + 1"},
      {"PMI_RANK=2 PMI_SIZE=2", "PMI_RANK is 2"},
      {"PMI_RANK=x PMI_SIZE=2", "PMI_RANK: expected a whole number"},
      {"PMI_RANK=0 PMI_SIZE=70000", "too many"},
  };
  for (const auto& refused : cases) EXPECT_THAT([&] { placed(refused.first); }, test::ThrowsError(refused.second));
}

}  // namespace
}  // namespace fftune::tool
