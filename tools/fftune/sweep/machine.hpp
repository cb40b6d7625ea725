// The compiler and the GPU that the workers find.
#pragma once

#include "backends/backend.hpp"
#include "pool/workers.hpp"

namespace fftune::tool {

struct Machine {
  Compiler compiler;
  std::optional<Device> device;  ///< empty if nothing is to be timed
  unsigned ordinal = 0;          ///< of the device, among the visible ones
};

/// Both throw if there is no GPU, with `advice` after the cause.
unsigned count_gpus(Workers& workers, std::string_view advice);
Device find_device(Workers& workers, std::string_view advice, unsigned ordinal = 0);

/// Empty if there is no GPU.
std::optional<Device> local_device(Workers& workers);

/// Those that were named, else the device's, else the default.
std::vector<unsigned> chosen_sms(const std::vector<unsigned>& named, const std::optional<Device>& device,
                                 const Listener& listener);

/// Throws unless the compiler can target the SM and the device, if there is one, has it.
void check_sm(const Machine& machine, unsigned sm);

/// A run that starts now.
Run start_run(const Machine& machine, const Library& library);

}  // namespace fftune::tool
