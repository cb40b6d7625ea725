// Where mpirun, oshrun, srun or a Slurm array has put this process.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "model/shard.hpp"

namespace fftune::tool {

using Variables = std::map<std::string, std::string, std::less<>>;

Variables environment_variables();

struct Placement {
  Shard shard;
  std::optional<unsigned> local_rank;  ///< among the processes on this machine
};

/// The ranks of a launcher inside an array task divide that task's part. Throws bad input if nothing launched us.
Placement read_placement(const Variables& variables);

}  // namespace fftune::tool
