// Overlaps tasks, so that the cores compile for later ones while the GPU times an earlier one.
#pragma once

#include <memory>

#include "pool/workers.hpp"

namespace fftune::tool {

/// Work that submits jobs as earlier ones are answered.
class Task {
 public:
  virtual ~Task() = default;

  /// Submits what it can by now. Once there is no more, hands on its result and returns false.
  virtual bool advance() = 0;

  /// A guess, from 0 to as many problems as it has.
  virtual double problems_done() const = 0;

  /// What it would compile later if its open jobs changed nothing, in that order.
  virtual std::vector<Program> likely_programs() const { return {}; }
};

/// Where all is cached, nothing waits for a compiler, and every task would be opened at once.
constexpr size_t kMostOpenPerGpu = 16;

/// `start` is given 0, 1 and so on until it returns null. The tasks go to the GPUs in turn, and one waits while its GPU
/// has `most_per_gpu`. `advanced` gets the sum of what the open tasks have done.
void run_tasks(Workers& workers, size_t gpus, size_t most_per_gpu,
               const std::function<std::unique_ptr<Task>(size_t index)>& start,
               const std::function<void(double)>& advanced);

}  // namespace fftune::tool
