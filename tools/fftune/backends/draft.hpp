// What one kind of `emit` would write, before anything touches the folder.
#pragma once

#include <functional>

#include "model/quantities.hpp"
#include "rank/rank.hpp"
#include "records/output_folder.hpp"
#include "store/catalog.hpp"
#include "system/listener.hpp"

namespace fftune::tool {

struct EmitOptions {
  std::filesystem::path out;
  RankOptions ranking;                           ///< `gpus` is filled in from the catalog
  bool strict = false;                           ///< write nothing in place of a warning about the winners
  bool check = false;                            ///< write nothing, and only compare
  std::optional<std::filesystem::path> install;  ///< of the back end's library
  bool reorder = false;
  std::vector<RequestedSize> sizes;  ///< of the records to write or reorder; all if empty
};

struct Misfit {
  Problem problem;
  unsigned least_bytes;
};

struct Draft {
  Outputs outputs;
  size_t problems = 0;
  std::vector<Misfit> misfits;  ///< the problems with nothing that fits the cap
  std::vector<Ranked> winners;  ///< in tuned headers
  std::vector<std::string> notes;
  /// Runs before the files are written, and throws if they would not work.
  std::function<void(const Outputs&)> confirm;
};

}  // namespace fftune::tool
