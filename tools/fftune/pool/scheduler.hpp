// Overlaps tasks, so that the cores compile for later ones while the GPU times an earlier one.
#pragma once

#include <memory>

#include "pool/workers.hpp"

namespace fftune::tool {

/// Work that submits jobs, phase by phase.
class Task {
 public:
  virtual ~Task() = default;

  /// If the phase's jobs are all answered, starts the next. Once there is none, hands on its result and returns false.
  virtual bool advance() = 0;

  /// A guess, from 0 to as many problems as it has.
  virtual double problems_done() const = 0;

  /// What its later phases would compile if the present one ended now, in their order.
  virtual std::vector<Program> likely_programs() const { return {}; }
};

/// `start` is given 0, 1 and so on until it returns null. `advanced` gets the sum of what the open tasks have done.
void run_tasks(Workers& workers, size_t gpus, const std::function<std::unique_ptr<Task>(size_t index)>& start,
               const std::function<void(double)>& advanced);

}  // namespace fftune::tool
