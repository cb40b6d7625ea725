// Gathers what a winner is made from, while the kernel's own files and the database are still there.
#pragma once

#include "backends/inheritance.hpp"
#include "model/arguments.hpp"
#include "sweep/settings.hpp"

namespace fftune::tool {

struct Survey {
  BackendId backend = kOwnBackend;
  SweptVariant winner;                 ///< of the SM that was asked for
  std::optional<Gpu> gpu;              ///< that timed it
  std::vector<SweptVariant> variants;  ///< each that some SM takes, in the order that `variant_for` needs
  std::vector<std::string> headers;    ///< the paths of the user's
  std::vector<Argument> arguments;     ///< as the file lists them
};

// The file must have one size.

/// From the stored results, which are ranked as for a tuned header.
Survey survey_sweep(const std::filesystem::path& kernel_file, const Settings& settings, unsigned sm);

/// Of the variant that a sweep would start from.
Survey survey_untuned(const std::filesystem::path& kernel_file, const Settings& settings);

}  // namespace fftune::tool
