// A bench's results as tables and as JSON.
#pragma once

#include "bench/bench.hpp"
#include "model/json.hpp"

namespace fftune::tool {

std::string bench_text(const BenchResults& results);
Json bench_json(const BenchResults& results);

}  // namespace fftune::tool
