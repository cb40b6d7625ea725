// The order in which results are exported.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "store/source.hpp"

namespace fftune::tool {

/// Takes the next piece of the output.
using Sink = std::function<void(std::string_view)>;

/// Visits the results of each problem and run, sorted by candidate, workload and repeat. The order depends on their
/// content alone, and only one size group is in memory at a time. The visitor may change them.
void for_each_group(const Source& source, const std::function<void(std::span<Measurement>)>& visit);

}  // namespace fftune::tool
