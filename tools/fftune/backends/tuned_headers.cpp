// What a back end emits unless it has records of its own: the winners, as descriptions.
#include <algorithm>

#include "backends/backend.hpp"
#include "backends/tuned_lookup.hpp"
#include "model/description.hpp"
#include "rank/rankings.hpp"
#include "records/tuned_results.hpp"
#include "system/error.hpp"

namespace fftune::tool {
namespace {

/// Catches a macro or a reordering that would silently select another entry.
std::string format_assertion(std::string_view type, const Candidate& candidate, const Backend& backend) {
  return fmt::format("static_assert({}::shared_memory_size {} {}, \"this is not the entry that was tuned\");\n", type,
                     backend.traits.has_lasting_ids ? "<=" : "==", candidate.shared_memory_size());
}

std::string format_winner(const Ranked& winner, const Library& library) {
  const Problem& problem = winner.problem;
  Variant named{{{"FFT", problem, winner.candidate}}};
  if (winner.run->kernel) named.ffts.push_back({"IFFT", problem, winner.candidate, true});
  if (winner.variant) named = *winner.variant;
  std::string text =
      fmt::format("\n// {}\nnamespace {} {{\n{}",
                  winner.basis == Basis::measured
                      ? fmt::format("measured on {}: {}", describe(*winner.run->gpu), describe_times(winner))
                      : "estimated by the model, not timed",
                  problem_namespace(problem), variant_declarations(named, library));
  for (const ChosenFft& fft : named.ffts) {
    if (!fft.is_inverse) text += format_assertion(fft.name, fft.candidate, library.backend);
  }
  return text + "}\n";
}

struct TunedHeader {
  std::string includes;
  std::vector<Ranked> winners;
  SweptBySize swept;
};

/// Those whose file is known. The first release stored nothing of it.
std::vector<TunedKernel> tuned_kernels(const std::vector<Ranked>& winners, const RankOptions& options) {
  std::vector<TunedKernel> kernels;
  for (const Ranked& winner : winners) {
    const auto& version = options.kernel_version;
    if (version || winner.run->origin) kernels.push_back({winner, version ? version->origin : *winner.run->origin});
  }
  return kernels;
}

std::string format_header(const TunedHeader& header, const std::string& space, const Library& library,
                          const RankOptions& options) {
  const auto has_half = [](const Ranked& winner) {
    return winner.variant && std::ranges::any_of(winner.variant->ffts, [](const ChosenFft& fft) {
             return fft.problem.precision == Precision::fp16;
           });
  };
  std::string text = fmt::format("{}\n#pragma once\n\n{}{}\nnamespace {} {{\nusing namespace ::{};\n", kGeneratedMark,
                                 std::ranges::any_of(header.winners, has_half) ? "#include <cuda_fp16.h>\n" : "",
                                 header.includes, space, library.backend.traits.cpp_namespace);
  for (const Ranked& winner : header.winners) text += format_winner(winner, library);
  const std::vector<TunedKernel> kernels = tuned_kernels(header.winners, options);
  text += fmt::format("{}\n}}  // namespace {}\n{}", format_lookup(kernels, header.swept, library), space,
                      format_macros(kernels, space));
  return options.kernel ? text + format_tuned_results(header.winners) : text;
}

Error nothing_to_emit(const Catalog& catalog, const Library& library, const RankOptions& ranking) {
  if (const auto other = describe_other_version(catalog, ranking)) return answer_is_no("nothing to emit: {}", *other);
  return answer_is_no("nothing to emit: no {} candidate is known to work{}", library.label(),
                      ranking.kernel
                          ? " in the kernel " + in_quotes(*ranking.kernel)
                          : fmt::format("; run fftune sweep --backend {}{}", library.backend.traits.name,
                                        library.can_be_reordered() ? ", or use --reorder with --smem-cap" : ""));
}

std::string example_of_use(const Ranked& winner, const std::string& space) {
  if (winner.variant) return fmt::format("{}::Tuned<{}, {}>", space, winner.problem.sm, winner.problem.size);
  return fmt::format("{}::{}::FFT", space, problem_namespace(winner.problem));
}

}  // namespace

Draft Backend::emit(const Catalog& catalog, const EmitOptions& options, const Listener&) const {
  const std::unique_ptr<Library> library = open(options.install);
  const RankOptions ranking = library->narrowed(options.ranking);
  Draft draft;
  std::map<std::string_view, TunedHeader> headers;  // by ending
  for (const auto& [problem, candidates] : rank_problems(catalog, ranking)) {
    for (const Ranked& ranked : candidates) {
      const std::optional<Inclusion> inclusion = library->inclusion(problem_of_candidate(ranked), ranked.candidate);
      if (!inclusion) continue;
      TunedHeader& header = headers.emplace(inclusion->header_ending, TunedHeader{inclusion->lines}).first->second;
      header.winners.push_back(ranked);
      for (const Ranked& each : selectable_variants(candidates, *library))
        header.swept[problem.size].push_back(as_swept(each));
      if (!ranked.fits_cap) draft.misfits.push_back({problem, block_bytes(ranked)});
      draft.winners.push_back(ranked);
      ++draft.problems;
      break;
    }
  }
  if (headers.empty()) throw nothing_to_emit(catalog, *library, ranking);

  const std::string space = tuned_namespace(ranking.kernel.value_or(std::string(traits.name)));
  for (const Backend* any : backend_table()) {
    for (const auto ending : any->traits.header_endings)
      draft.outputs.territory.emplace_back(space + std::string(ending));
  }
  // The #include in a user's source must survive a new winner that needs another macro.
  const bool has_one_name = ranking.kernel && headers.size() == 1;
  for (const auto& [ending, header] : headers) {
    const std::string file = space + std::string(has_one_name ? ".hpp" : ending);
    draft.outputs.files.emplace_back(file, format_header(header, space, *library, ranking));
    draft.notes.push_back(fmt::format("{} has {}, such as {}", file, counted(header.winners.size(), "description"),
                                      example_of_use(header.winners.front(), space)));
  }
  return draft;
}

}  // namespace fftune::tool
