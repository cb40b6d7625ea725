// The answer of `explain`, and its two renderings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/config_parser.hpp"
#include "model/json.hpp"
#include "rank/rank.hpp"

namespace fftune::tool {

struct Choice {
  Ranked ranked;
  /// Native: the plan in words. cuFFTDx: the entry's place in its record, and what reaches it.
  std::string remark;
  /// What the translation unit must define to get it.
  std::optional<std::string> macro;
  /// cuFFTDx: from 1.
  std::optional<size_t> position;
};

struct Explanation {
  plan::Config config;
  plan::Execution execution = plan::Execution::block;
  Backend backend = Backend::native;
  std::string library = "native";  ///< with its version, if it is cuFFTDx
  std::string sm_origin;           ///< why this SM, if the config named none

  /// Empty if the config is unsupported; `reason` is then the cause.
  std::optional<Choice> selected;
  std::string reason;
  std::optional<unsigned> inherited_from;
  std::vector<Choice> alternatives;  ///< best first
  std::vector<std::string> nearest;  ///< configs that work, if this one does not
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
  /// Beside an answer about cuFFTDx.
  std::optional<Choice> native;
};

/// "using FFT = ...;", which pins the selection. Requires one.
std::string declaration(const Explanation& explanation);

/// One screen.
std::string explanation_text(const Explanation& explanation);
Json explanation_json(const Explanation& explanation);

/// The keys that the JSON of every command gives a candidate.
Json ranked_json(const Ranked& ranked);

}  // namespace fftune::tool
