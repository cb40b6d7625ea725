// The times of other libraries, which the database does not hold. They come from what `bench --json` printed.
#pragma once

#include <filesystem>
#include <vector>

#include "model/json.hpp"

namespace fftune::tool {

/// Those in db/benchmarks, in the order of their names.
std::vector<std::filesystem::path> shipped_benchmarks();

/// A list of {peer, gpu, problem, workload, time_ns}. Where two files have the same time, the later one's counts.
Json read_peer_times(const std::vector<std::filesystem::path>& files);

}  // namespace fftune::tool
