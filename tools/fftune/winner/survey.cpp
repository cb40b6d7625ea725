#include "winner/survey.hpp"

#include <set>

#include "rank/rankings.hpp"
#include "sweep/scopes.hpp"
#include "sweep/user_spaces.hpp"
#include "user_kernel/variant_search.hpp"
#include "winner/build.hpp"

namespace fftune::tool {
namespace {

Survey survey_of(const VariantWriter& writer, SweptVariant winner) {
  const std::vector<std::filesystem::path> headers = own_headers(writer);
  return {.backend = writer.library().backend.id(),
          .winner = std::move(winner),
          .headers = {headers.begin(), headers.end()},
          .arguments = writer.file().tuning.sizes.front().arguments.arguments};
}

std::vector<Ranked> stored_variants(const VariantWriter& writer, const Settings& settings) {
  const Catalog catalog(settings.catalog);
  RankOptions ranking = settings.ranking;
  rank_by(writer.file(), ranking);
  ranking = writer.library().narrowed(for_catalog(ranking, catalog));
  std::vector<Ranked> stored;
  // The shipped measurements have no kernel of a user's.
  if (catalog.own() == nullptr) return stored;
  for (const auto& [problem, ranked] : rank_problems(*catalog.own(), ranking))
    std::ranges::copy(selectable_variants(ranked, writer.library()), std::back_inserter(stored));
  return stored;
}

}  // namespace

Survey survey_sweep(const std::filesystem::path& kernel_file, const Settings& settings, unsigned sm) {
  const std::unique_ptr<Library> library = open_for_timing(settings.ranking.backend, settings.install);
  VariantWriter writer(*library, read_kernel_file(kernel_file));
  const std::vector<Ranked> stored = stored_variants(writer, settings);
  std::vector<SweptVariant> swept;
  std::ranges::transform(stored, std::back_inserter(swept), as_swept);
  const std::optional<size_t> best = variant_for(sm, swept, library->backend);
  if (!best) throw bad_input("a header of {} changed after the sweep; tune it again", writer.file().kernel);
  learn_all_headers(writer, swept[*best].variant);

  Survey survey = survey_of(writer, swept[*best]);
  survey.gpu = stored[*best].run->gpu;
  std::set<size_t> taken;
  for (const SmRange& range : variants_by_sm(swept, library->backend)) {
    if (range.place) taken.insert(*range.place);
  }
  for (const size_t place : taken) survey.variants.push_back(swept[place]);
  return survey;
}

Survey survey_untuned(const std::filesystem::path& kernel_file, const Settings& settings) {
  const std::unique_ptr<Library> library = open_for_timing(settings.ranking.backend, settings.install);
  VariantWriter writer(*library, read_kernel_file(kernel_file, FileUse::launching));
  Scope size{writer.file().tuning.sizes.front().problem()};
  size.problem.sm = settings.sms.empty() ? kDefaultSm : settings.sms.front();
  const CurrentDefaults defaults(settings.ranking, settings.catalog.shipped, settings.catalog.database_path(), *library,
                                 {});
  std::vector<KernelSpace> spaces = lay_out_spaces(writer, {size}, scope_pattern(settings), defaults);
  apply_requirements(spaces, writer, [](const std::vector<Program>& programs) {
    std::vector<Reply> replies;
    std::ranges::transform(programs, std::back_inserter(replies), compile_here);
    return replies;
  });
  const KernelSpace& kernel = spaces.front();
  const VariantBuild build =
      build_variant(writer, kernel.space.variant(starting_variant(kernel.space, kernel.allowed)));
  Survey survey = survey_of(writer, {build.variant});
  survey.variants = {survey.winner};
  return survey;
}

}  // namespace fftune::tool
