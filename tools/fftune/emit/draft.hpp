// What one kind of `emit` would write, before anything touches the folder.
#pragma once

#include <functional>

#include "emit/emit.hpp"
#include "records/output_folder.hpp"

namespace fftune::tool {

struct Misfit {
  Problem problem;
  unsigned least_bytes;
};

struct Draft {
  Outputs outputs;
  size_t problems = 0;
  std::vector<Misfit> misfits;  ///< the problems with nothing that fits the cap
  std::vector<std::string> notes;
  /// Runs before the files are written, and throws if they would not work.
  std::function<void(const Outputs&)> confirm;
};

/// cuFFTDx's winners, or those of the user's kernel, as descriptions.
Draft draft_tuned_headers(const Catalog& catalog, const EmitOptions& options);

/// cuFFTDx's record files in a new order.
Draft draft_reordered_records(const Catalog& catalog, const EmitOptions& options);

}  // namespace fftune::tool
