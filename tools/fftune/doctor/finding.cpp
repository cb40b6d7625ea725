#include "doctor/finding.hpp"

#include <algorithm>

namespace fftune::tool {

const Vocabulary& vocabulary(Verdict) {
  static const Vocabulary words{"verdict", {"ok", "absent", "warning", "problem"}};
  return words;
}

size_t count_problems(const Findings& findings) {
  return std::ranges::count(findings, Verdict::problem, &Finding::verdict);
}

std::string findings_text(const Findings& findings) {
  std::string text;
  for (const auto& [subject, verdict, detail, remedy] : findings) {
    text += fmt::format("{:<8} {:<10} {}\n", name(verdict), subject, printable(detail));
    if (!remedy.empty()) text += fmt::format("{:<19} -> {}\n", "", printable(remedy));
  }
  const size_t problems = count_problems(findings);
  return fmt::format("{}\n{}.\n", text, problems == 0 ? "No problems" : counted(problems, "problem"));
}

Json findings_json(const Findings& findings) {
  Json list = Json::array();
  for (const auto& [subject, verdict, detail, remedy] : findings) {
    list.push_back({{"subject", subject},
                    {"verdict", name(verdict)},
                    {"detail", detail},
                    {"remedy", remedy.empty() ? Json() : Json(remedy)}});
  }
  return {{"problems", count_problems(findings)}, {"findings", list}};
}

}  // namespace fftune::tool
