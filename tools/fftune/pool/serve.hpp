// A worker's main loop.
#pragma once

#include <functional>

#include "pool/protocol.hpp"

namespace fftune::tool {

/// Answers requests until fftune hangs up. A `KernelFault` becomes a `Fault`, and any other exception a `Stop`.
/// Throws if fftune did not start this process.
void serve(const std::function<Reply(const Request&)>& answer);

/// A worker dies with fftune. From now on its whole process group does.
void end_children_with_fftune();

}  // namespace fftune::tool
