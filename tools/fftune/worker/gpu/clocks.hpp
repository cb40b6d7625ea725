#pragma once

#include <optional>
#include <string>

#include "worker/protocol.hpp"

namespace fftune::tool::gpu {

/// Asks NVML, which comes with the driver. Empty where it is missing or does not tell.
std::optional<Clocks> read_clocks(const std::string& pci_bus_id);

}  // namespace fftune::tool::gpu
