// What `doctor` looks at. A check that fails is a finding, not an error.
#pragma once

#include "doctor/finding.hpp"
#include "store/catalog.hpp"
#include "sweep/workers.hpp"

namespace fftune::tool {

struct MachineFindings {
  Findings findings;
  std::optional<unsigned> cuda_major;  ///< of the toolkit, if the worker starts
};

/// The toolkit, by compiling a kernel; the driver; and the GPUs.
MachineFindings check_machine(const WorkerOptions& options);

/// The shipped measurements and the user's database.
Findings check_data(const CatalogOptions& options);

Finding check_cufftdx(const std::optional<std::filesystem::path>& folder);

Finding check_vkfft();

Findings check_openshmem(std::optional<unsigned> cuda_major);

}  // namespace fftune::tool
