// Asks the compiler whether reordered records take effect.
#pragma once

#include <fftune/plan/config.hpp>
#include <vector>

#include "cufftdx/install.hpp"
#include "records/output_folder.hpp"

namespace fftune::tool {

/// A description, and what it must report.
struct Expectation {
  plan::Config config;
  unsigned elements_per_thread;
  unsigned shared_memory_size;
};

/// Compiles the expectations with nvcc against a temporary copy of the outputs. Throws if they do not hold. Warns and
/// returns false if there is no nvcc, or if it cannot compile this cuFFTDx at all.
bool probe(const cufftdx::Headers& headers, const Outputs& outputs, const std::vector<Expectation>& expectations);

}  // namespace fftune::tool
