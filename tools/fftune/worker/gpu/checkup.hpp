// Looks for whatever would make times too high. It runs between timings, never during one.
#pragma once

#include "worker/gpu/kernel.hpp"
#include "worker/gpu/workbench.hpp"

namespace fftune::tool::gpu {

class Examiner {
 public:
  /// The workbench must outlive it.
  explicit Examiner(const Workbench& workbench);

  Checkup check_up() const;

 private:
  const Workbench& workbench_;
  Modules modules_;
  Kernel sentry_;
  Buffer share_{sizeof(double)};
};

}  // namespace fftune::tool::gpu
