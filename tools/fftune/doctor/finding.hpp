// One line of what `doctor` says.
#pragma once

#include <string>
#include <vector>

#include "model/json.hpp"

namespace fftune::tool {

/// What is `absent` is optional. Only a `problem` fails the check.
enum class Verdict { ok, absent, warning, problem };

const Vocabulary& vocabulary(Verdict);

struct Finding {
  std::string subject;
  Verdict verdict = Verdict::ok;
  std::string detail;
  std::string remedy;  ///< empty if there is nothing to do
};

using Findings = std::vector<Finding>;

size_t count_problems(const Findings& findings);

std::string findings_text(const Findings& findings);
Json findings_json(const Findings& findings);

}  // namespace fftune::tool
