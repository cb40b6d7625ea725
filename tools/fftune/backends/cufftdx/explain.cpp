#include <algorithm>

#include "backends/cufftdx/backend.hpp"
#include "backends/cufftdx/database.hpp"
#include "backends/native/backend.hpp"
#include "backends/nearest.hpp"
#include "model/description.hpp"
#include "model/figures.hpp"
#include "system/error.hpp"

namespace fftune::tool::cufftdx {
namespace {

unsigned config_bytes(const plan::Config& config, const Entry& entry) {
  return entry.candidate.implementation.shared_bytes_per_fft * plan::ffts_per_block(config);
}

/// The first entry that matches, as the compiler takes it. Under a cap: the first that fits, of the same EPT if one
/// does, and the smallest if none does.
const Entry* choose_entry(const Lookup& lookup, const plan::Config& config, std::optional<unsigned> cap) {
  std::vector<const Entry*> matching;
  for (const Entry& entry : lookup.entries) {
    if (matches_fixed(config, entry.candidate)) matching.push_back(&entry);
  }
  if (matching.empty()) return nullptr;
  const unsigned first_ept = matching.front()->candidate.implementation.elements_per_thread;
  const auto distance = [&](const Entry* entry) {
    const unsigned bytes = config_bytes(config, *entry);
    return std::pair(bytes > cap.value_or(bytes) ? bytes : 0,
                     entry->candidate.implementation.elements_per_thread != first_ept);
  };
  return *std::min_element(matching.begin(), matching.end(),
                           [&](const Entry* a, const Entry* b) { return distance(a) < distance(b); });
}

/// Why the block cannot be launched. cuFFTDx's own is_supported does not look at the FFTs per block.
std::optional<plan::Refusal> refuse_entry(const plan::Config& config, const Entry& entry) {
  using enum plan::Cause;
  const unsigned batching = plan::implicit_batching(config.problem.precision);
  const std::uint64_t ffts = plan::ffts_per_block(config);
  if (ffts == 0 || ffts % batching != 0) return plan::Refusal{ffts_per_block_not_whole, ffts, batching};
  const std::uint64_t bytes = entry.candidate.implementation.shared_bytes_per_fft * ffts;
  const unsigned device_bytes = plan::architecture(config.problem.sm).shared_bytes_per_block;
  if (bytes > device_bytes) return plan::Refusal{over_device_shared_memory, bytes, device_bytes};
  const std::uint64_t threads = entry.candidate.implementation.threads_per_fft * (ffts / batching);
  if (threads > plan::kMaxThreadsPerBlock) return plan::Refusal{too_many_threads, threads, plan::kMaxThreadsPerBlock};
  if (const auto& block = config.block_dim) {
    const unsigned width = entry.candidate.implementation.threads_per_fft;
    if (block->x < width) return plan::Refusal{block_dim_too_small, width, block->x};
    if (block->y < ffts / batching) return plan::Refusal{block_dim_too_small, ffts / batching, block->y};
  }
  if (config.cap && bytes > *config.cap) return plan::Refusal{over_cap, bytes, *config.cap};
  return std::nullopt;
}

std::string selection_in_words(const Entry& entry, size_t position) {
  if (position == 1) return "the default";
  if (entry.selected_by == SelectedBy::elements_per_thread) {
    return fmt::format("reached by EPT {}", entry.candidate.implementation.elements_per_thread);
  }
  if (entry.selected_by == SelectedBy::transposition) return "reached by Transposition";
  if (entry.selected_by == SelectedBy::reordering) return "hidden; only reordering reaches it";
  return fmt::format("hidden; needs the {}_TRANSPOSITION macro",
                     entry.selected_by == SelectedBy::x_transposition ? "X" : "XY");
}

class CufftdxExplainer {
 public:
  CufftdxExplainer(Explanation& explanation, const Catalog& catalog, const ExplainOptions& options)
      : out_(explanation),
        config_(explanation.config),
        problem_(config_.problem),
        database_(find_install(options.install)),
        cap_(tighter_cap(config_, options.ranking)) {
    RankOptions ranking = options.ranking;
    if (const auto version = database_.install().version()) ranking.revision = version->revision();
    ranking_ = rank_problem(catalog.read(size_group_of(problem_)), problem_, ranking);
    out_.library = label(database_.install());
  }

  void run() {
    if (const auto refusal = failure_of(ExitCode::no, [&] { explain_record(database_.lookup(problem_)); })) {
      out_.reason = *refusal;
      out_.nearest = nearest_configs(config_, [this](const plan::Config& config) { return works(config); });
    }
    if (!out_.selected || !out_.selected->ranked.fits_cap) suggest_folded();
  }

 private:
  bool works(const plan::Config& config) const {
    const std::optional<Lookup> lookup = database_.find(config.problem);
    const Entry* entry = lookup ? choose_entry(*lookup, config, tighter_cap(config, {})) : nullptr;
    return entry != nullptr && !refuse_entry(config, *entry);
  }

  const Entry& require_entry(const Lookup& lookup) const {
    const Entry* entry = choose_entry(lookup, config_, cap_);
    if (entry == nullptr && config_.id) throw answer_is_no("no entry of this record has that id and EPT");
    if (entry == nullptr) {
      std::set<unsigned> valid;
      for (const Entry& other : lookup.entries) valid.insert(other.candidate.implementation.elements_per_thread);
      throw answer_is_no("EPT {} is not possible for size {}: elements per thread must be one of {}",
                         *config_.elements_per_thread, problem_.size, fmt::join(valid, ", "));
    }
    if (const auto refusal = refuse_entry(config_, *entry)) throw answer_is_no("{}", describe(*refusal, config_));
    return *entry;
  }

  void explain_record(const Lookup& lookup) {
    const Entry& chosen = require_entry(lookup);
    for (size_t index = 0; index < lookup.entries.size(); ++index) {
      Choice choice = make_choice(lookup.entries[index], index + 1);
      if (&lookup.entries[index] == &chosen) {
        out_.selected = std::move(choice);
      } else {
        out_.alternatives.push_back(std::move(choice));
      }
    }
    out_.reason = reason(lookup, chosen);
    note_record(lookup);
    note_selection(lookup, chosen);
    note_tuned();
  }

  /// The suggestion, lowered to what the SM and the cap allow.
  unsigned ffts_for(const Candidate& suggested) const {
    if (config_.ffts_per_block) return *config_.ffts_per_block;
    const unsigned batching = plan::implicit_batching(problem_.precision);
    const unsigned device_bytes = plan::architecture(problem_.sm).shared_bytes_per_block;
    const unsigned limit = std::min(device_bytes, cap_.value_or(device_bytes));
    const unsigned rows = limit / std::max(suggested.implementation.shared_bytes_per_fft * batching, 1U);
    return std::min(suggested.ffts_per_block, std::max(rows, 1U) * batching);
  }

  Choice make_choice(const Entry& entry, size_t position) const {
    Ranked ranked{.candidate = {entry.candidate.implementation, ffts_for(entry.candidate)}, .problem = problem_};
    const auto stored = std::find_if(ranking_.begin(), ranking_.end(),
                                     [&](const Ranked& other) { return other.candidate == ranked.candidate; });
    if (stored != ranking_.end()) ranked = *stored;
    ranked.fits_cap = !cap_ || ranked.candidate.shared_memory_size() <= *cap_;
    const std::string kind = entry.transposition ? fmt::format("{}, ", enumerator(*entry.transposition)) : "";
    const std::string remark = fmt::format("{}: {}{}", position, kind, selection_in_words(entry, position));
    Choice choice{ranked, remark, {}, position, entry.operators()};
    if (const auto macro = macro_for(entry.selected_by)) choice.macro = *macro;
    return choice;
  }

  std::string reason(const Lookup& lookup, const Entry& chosen) const {
    std::string why = config_.elements_per_thread ? "the first with this EPT" : "the first, which sets the default EPT";
    if (config_.id) why = "its id was given";
    if (&chosen != choose_entry(lookup, config_, std::nullopt)) {
      why = out_.selected->ranked.fits_cap ? "the first that fits the cap" : "the smallest";
    }
    const std::string place = database_.install().libmathdx
                                  ? "libmathdx's list"
                                  : fmt::format("records/{}:{}", record_file_name(lookup.key).string(), chosen.line);
    return fmt::format("entry {} of {} in {}, {}", *out_.selected->position, lookup.entries.size(), place, why);
  }

  void note_record(const Lookup& lookup) {
    if (lookup.key.sm != problem_.sm) {
      out_.notes.push_back(
          fmt::format("SM {} has no records of its own: it reads the {} file", problem_.sm, lookup.key.sm));
    }
    if (lookup.bluestein) {
      const auto has_record = [this](const plan::Config& config) {
        const std::optional<Lookup> other = database_.find(config.problem);
        return other && !other->bluestein;
      };
      out_.notes.push_back(
          fmt::format("size {} has no record, so cuFFTDx uses Bluestein on the record of {}, which is several times "
                      "slower and needs "
                      "a workspace; the nearest fast sizes are {}{}",
                      problem_.size, lookup.key.size, fmt::join(nearest_fast_sizes(problem_, has_record), " and "),
                      plan::requires_workspace(problem_) ? "" : "; the native back end computes this size directly"));
    } else if (plan::is_real(problem_)) {
      out_.notes.push_back(fmt::format("{} uses the c2c record of size {}", name(problem_.type), lookup.key.size));
    }
  }

  std::string how_to_reach(const Entry& entry) const {
    if (entry.selected_by == SelectedBy::transposition) return "add the Transposition below";
    return fmt::format("{}run fftune emit --backend cufftdx --reorder{}",
                       macro_for(entry.selected_by) ? "define the macro below or " : "",
                       cap_ ? fmt::format(" --smem-cap {}", *cap_) : "");
  }

  void note_selection(const Lookup& lookup, const Entry& chosen) {
    const Candidate& selected = out_.selected->ranked.candidate;
    if (chosen.selected_by != SelectedBy::elements_per_thread) {
      const Entry& installed = *choose_entry(lookup, {problem_, selected.implementation.elements_per_thread}, {});
      out_.notes.push_back(fmt::format(
          "as installed, this EPT takes {} bytes; to get this entry, {}",
          installed.candidate.implementation.shared_bytes_per_fft * selected.ffts_per_block, how_to_reach(chosen)));
    }
    const unsigned device_bytes = plan::architecture(problem_.sm).shared_bytes_per_block;
    if (chosen.candidate.shared_memory_size() > device_bytes) {
      out_.notes.push_back(fmt::format("its suggested {} FFTs per block need {} bytes, and the limit on SM {} is {}",
                                       chosen.candidate.ffts_per_block, chosen.candidate.shared_memory_size(),
                                       problem_.sm, device_bytes));
    }
    if (!out_.selected->ranked.fits_cap) {
      out_.warnings.push_back(fmt::format("cuFFTDx has nothing that fits the cap of {} bytes: its smallest takes {}",
                                          *cap_, selected.shared_memory_size()));
    }
  }

  void note_tuned() {
    const auto best = std::find_if(ranking_.begin(), ranking_.end(), [&](const Ranked& ranked) {
      const unsigned ffts = ranked.candidate.ffts_per_block;
      return matches_fixed(config_, ranked.candidate) && config_.ffts_per_block.value_or(ffts) == ffts;
    });
    const Ranked& selected = out_.selected->ranked;
    if (best == ranking_.end() || best->basis != Basis::measured || best->candidate == selected.candidate) return;
    plan::Config config = backend().pinned(problem_, best->candidate);
    config.id = best->candidate.implementation.id;
    out_.notes.push_back(
        fmt::format("the tuned best is {} with {} bytes{}", describe(config), best->candidate.shared_memory_size(),
                    is_comparable(*best, selected) ? ", score " + format_change(best->score / selected.score) : ""));
  }

  void suggest_folded() {
    if (!cap_ || !plan::is_real(problem_) || plan::is_folded(problem_)) return;
    plan::Config folded{problem_, config_.elements_per_thread, config_.ffts_per_block, *cap_};
    folded.problem.mode = real_mode::folded;
    if (!works(folded)) folded.elements_per_thread = {};
    if (works(folded)) out_.notes.push_back("folded halves the shared memory, and fits: " + describe(folded));
  }

  Explanation& out_;
  const plan::Config& config_;
  const Problem& problem_;
  Database database_;
  std::optional<unsigned> cap_;
  std::vector<Ranked> ranking_;
};

std::optional<Choice> native_offer(plan::Config config, bool has_default_ffts, const Catalog& catalog,
                                   ExplainOptions options) {
  config.id = {};
  options.ranking.backend = kOwnBackend;
  Explanation offer{.config = config, .has_default_ffts = has_default_ffts};
  native::explain(offer, catalog, options);
  return offer.selected;
}

}  // namespace

void explain(Explanation& explanation, const Catalog& catalog, const ExplainOptions& options) {
  CufftdxExplainer(explanation, catalog, options).run();
  explanation.native = native_offer(explanation.config, explanation.has_default_ffts, catalog, options);
}

}  // namespace fftune::tool::cufftdx
