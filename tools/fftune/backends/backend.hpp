// A back end: a library whose candidates are listed, compiled, explained and emitted. Each has a folder here, and a row
// in table.cpp.
#pragma once

#include <algorithm>

#include "backends/draft.hpp"
#include "backends/explanation.hpp"
#include "backends/library.hpp"
#include "backends/selector.hpp"
#include "model/candidate_judge.hpp"
#include "model/finding.hpp"

namespace fftune::tool {

/// Where the user said that a library is.
using InstallFolder = std::optional<std::filesystem::path>;

struct BackendTraits {
  std::string_view name;          ///< in flags, JSON and SQL
  std::string_view title;         ///< for people
  std::string_view abbreviation;  ///< in the headings of `bench`
  std::string_view cpp_namespace;
  /// Whether an id means the same in every revision, and a description can name it.
  bool has_lasting_ids = false;
  std::vector<std::string_view> flags;                   ///< that mean nothing with other back ends
  std::vector<std::string_view> header_endings{".hpp"};  ///< every `Inclusion::header_ending` that it gives
  std::string_view how_to_install;
};

class Backend : public CandidateJudge {
 public:
  explicit Backend(BackendTraits given) : traits(std::move(given)) {}

  const BackendTraits traits;

  BackendId id() const { return parse<BackendId>(traits.name); }

  bool takes(std::string_view flag) const { return std::ranges::count(traits.flags, flag) > 0; }

  /// Why it has no such problem, if that is one that only fftune's own kernels have.
  std::optional<std::string> lacks(const Problem& problem) const;

  /// The config that selects this candidate and no other, with its `Inclusion`.
  plan::Config pinned(const Problem& problem, const Candidate& candidate) const;

  /// Empty if an id says nothing of the plan.
  virtual std::string plan_in_words(const Problem&, const Implementation&) const { return ""; }

  /// Which of a tier's candidates, which come best first, the config would get if nothing else had been timed.
  virtual std::optional<Candidate> preferred(const plan::Config&, const std::vector<Ranked>& tier,
                                             const RankOptions&) const {
    return tier.empty() ? std::nullopt : std::optional(tier.front().candidate);
  }

  /// "1.5.0" for a run's revision. Empty if the library comes with fftune.
  virtual std::string release_of(unsigned /*revision*/) const { return ""; }

  /// The library as it is installed. Throws if it is not.
  virtual std::unique_ptr<Library> open(const InstallFolder& folder) const = 0;

  /// Whether `open` would find it with no folder named.
  virtual bool is_installed() const { return true; }

  /// What to give `open` for the newest release that it could find in the folder, or with none named.
  virtual InstallFolder newest_install(const InstallFolder& folder) const { return folder; }

  /// The code that a `Library::link` asked for. It compiles, so only a worker calls it.
  virtual Generated generate(const LinkedCode& code) const;

  /// What `doctor` says of it.
  virtual Findings check_install(const InstallFolder&) const { return {}; }

  /// Takes an explanation that has its config, and fills in the rest. The default goes by the measurements alone.
  virtual void explain(Explanation& explanation, const Catalog& catalog, const ExplainOptions& options) const;

  /// The default is headers of tuned descriptions.
  virtual Draft emit(const Catalog& catalog, const EmitOptions& options, const Listener& listener) const;

  /// What descriptions get once the catalog's results are emitted.
  virtual std::unique_ptr<Selector> make_records(const Catalog& catalog, const RankOptions& options) const;

  /// What they get from the records in a folder. Null if it holds none of this back end.
  virtual std::unique_ptr<Selector> read_records(const std::filesystem::path&) const { return nullptr; }
};

std::span<const Backend* const> backend_table();
const Backend& backend_of(BackendId id);

/// All but fftune's own.
inline std::span<const Backend* const> peer_backends() {
  return backend_table().subspan(1);
}

/// Opens the library for a sweep or a bench.
std::unique_ptr<Library> open_for_timing(BackendId id, const InstallFolder& folder = std::nullopt);

/// Throws bad input if the flag belongs to another back end than the chosen one, which would ignore it.
void check_backend_flag(std::string_view flag, BackendId chosen);

}  // namespace fftune::tool
