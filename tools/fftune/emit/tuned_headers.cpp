#include <algorithm>
#include <cctype>

#include "cufftdx/database.hpp"
#include "emit/draft.hpp"
#include "emit/version_guard.hpp"
#include "model/description.hpp"
#include "model/error.hpp"
#include "rank/record.hpp"

namespace fftune::tool {
namespace {

using cufftdx::Reach;

/// A translation unit has one macro or none, so each kind of reach gets a header of its own.
const std::map<Reach, std::string_view> kHeaderEndings{{Reach::by_elements, ".hpp"},
                                                       {Reach::x_transposition, "_x_transposition.hpp"},
                                                       {Reach::xy_transposition, "_xy_transposition.hpp"}};

/// Letters and digits, with one underscore for each run of anything else.
std::string identifier(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
      result += c;
    } else if (!result.ends_with('_')) {
      result += '_';
    }
  }
  return result;
}

/// The assertion catches a macro or a reordering that would silently select another entry.
std::string format_winner(const Ranked& winner, Backend backend, bool with_inverse) {
  const Problem& problem = winner.problem;
  std::string text =
      fmt::format("\n// {}\nnamespace {} {{\nusing FFT = {};\n",
                  winner.basis == Basis::measured
                      ? fmt::format("measured on {}: {}", describe(*winner.run->gpu), describe_times(winner))
                      : "estimated by the model, not timed",
                  identifier("fft_" + describe(problem)), cpp_description(pinned(problem, winner.candidate, backend)));
  if (with_inverse) {
    text += fmt::format("using IFFT = {};\n",
                        cpp_description(pinned(plan::inverse_of(problem), winner.candidate, backend)));
  }
  return text +
         fmt::format("static_assert(FFT::shared_memory_size {} {}, \"this is not the entry that was tuned\");\n}}\n",
                     backend == Backend::native ? "<=" : "==", winner.candidate.shared_memory_size());
}

std::string cufftdx_includes(Reach reach, const cufftdx::Version& version) {
  std::string text;
  if (const auto macro = macro_for(reach)) {
    text = fmt::format(R"(// This macro acts on every cuFFTDx FFT in the translation unit.
#ifndef {0}
#ifdef CUFFTDX_VERSION_MAJOR
#error "Include this header before <cufftdx.hpp>, or define {0} for the whole file"
#endif
#define {0}
#endif

)",
                       *macro);
  }
  return text + "#include <cufftdx.hpp>\n\n" + version_guard(version);
}

std::string format_header(const std::vector<Ranked>& winners, const std::string& includes, const std::string& space,
                          const RankOptions& options) {
  const bool native = options.backend == Backend::native;
  std::string text = fmt::format("{}\n#pragma once\n\n{}\nnamespace {} {{\nusing namespace ::{};\n", kGeneratedMark,
                                 includes, space, native ? "fftune" : "cufftdx");
  for (const Ranked& winner : winners) text += format_winner(winner, options.backend, options.kernel.has_value());
  return text + fmt::format("\n}}  // namespace {}\n", space);
}

}  // namespace

Draft draft_tuned_headers(const Catalog& catalog, const EmitOptions& options) {
  RankOptions ranking = options.ranking;
  std::optional<cufftdx::Database> database;
  if (ranking.backend == Backend::cufftdx) {
    database.emplace(cufftdx::find_install(options.cufftdx));
    ranking.revision = database->install().require_headers().version.revision();
  }
  Draft draft;
  std::map<Reach, std::vector<Ranked>> winners;
  for (const auto& [problem, candidates] : rank_problems(catalog, ranking)) {
    for (const Ranked& ranked : candidates) {
      const Reach reach = database ? database->lookup(problem).entry_for(ranked.candidate).reach : Reach::by_elements;
      if (reach == Reach::reorder_only) continue;
      winners[reach].push_back(ranked);
      if (!ranked.fits_cap) draft.misfits.push_back({problem, block_shared_bytes(ranked)});
      ++draft.problems;
      break;
    }
  }
  if (winners.empty()) {
    throw answer_is_no("nothing to emit: no {} candidate is known to work{}",
                       database ? label(database->install()) : "native",
                       ranking.kernel ? " in the kernel " + in_quotes(*ranking.kernel)
                                      : "; run fftune sweep --backend cufftdx, or use --reorder with --smem-cap");
  }
  const std::string space = identifier("tuned_" + ranking.kernel.value_or("cufftdx"));
  // The #include in a user's source must survive a new winner that needs another macro.
  const bool has_one_name = ranking.kernel && winners.size() == 1;
  for (const auto& [reach, ending] : kHeaderEndings) {
    draft.outputs.territory.emplace_back(space + std::string(ending));
    if (!winners.contains(reach)) continue;
    const std::string file = space + std::string(has_one_name ? ".hpp" : ending);
    const std::string includes =
        database ? cufftdx_includes(reach, database->install().headers->version) : "#include <fftune/fft.hpp>\n";
    draft.outputs.files.emplace_back(file, format_header(winners[reach], includes, space, ranking));
    draft.notes.push_back(fmt::format("{} has {}, such as {}::{}::FFT", file,
                                      counted(winners[reach].size(), "description"), space,
                                      identifier("fft_" + describe(winners[reach].front().problem))));
  }
  return draft;
}

}  // namespace fftune::tool
