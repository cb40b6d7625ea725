#include <algorithm>

#include "backends/native/backend.hpp"
#include "backends/native/record_files.hpp"
#include "backends/native/selection.hpp"
#include "backends/nearest.hpp"
#include "model/description.hpp"
#include "model/figures.hpp"
#include "system/error.hpp"
#include "workloads/workload.hpp"

namespace fftune::tool::native {
namespace {

class NativeExplainer {
 public:
  NativeExplainer(Explanation& explanation, const Catalog& catalog, const ExplainOptions& options)
      : out_(explanation), config_(explanation.config), problem_(config_.problem), options_(options) {
    if (explanation.has_default_ffts) config_.ffts_per_block = {};
    if (options.compat) out_.library = "the drop-in header";
    if (options.records) {
      records_ = read_native_records(*options.records);
      return;
    }
    std::vector<Measurement> measurements = catalog.read(family_of(problem_));
    records_ = make_records(measurements, measured_sms(catalog), options.ranking);
    RankOptions bounded = options.ranking;
    bounded.workloads = workloads_timed(Timed::for_finalists);
    bounded_ = rank_problem(measurements, problem_, bounded);
    for (const Measurement& row : measurements) {
      if (row.problem == problem_ && is_failure(row.status) && !row.run->kernel) failures_[row.candidate] = row.status;
    }
    own_ranking_ = rank_problem(std::move(measurements), problem_, options.ranking);
  }

  void run() {
    const Selected selected = select(config_, records_);
    if (selected.selection.refusal) {
      out_.reason = describe(*selected.selection.refusal, config_);
      out_.nearest = nearest_configs(config_, works());
      return;
    }
    const plan::Plan& plan = selected.selection.plan;
    out_.selected = selected.entry != nullptr ? from_entry(*selected.entry, ffts_for(selected.selection))
                                              : from_planner(plan, ffts_for(selected.selection));
    if (out_.selected->ranked.basis == Basis::inherited) out_.inherited_from = selected.entry->problem.sm;
    out_.reason = reason(selected);
    add_recorded_alternatives();
    if (out_.alternatives.empty()) add_planned_alternatives();
    if (selected.entry != nullptr) note_origin_of_times(*selected.entry);
    note_convolution(plan);
    note_cap();
    note_failure();
    note_better_elements();
    note_suggestion();
    note_launch_bounds();
  }

 private:
  Works works() const {
    return [this](const plan::Config& config) { return !select(config, records_).selection.refusal; };
  }

  plan::Config hard_capped() const {
    plan::Config config = config_;
    if (const auto cap = tighter_cap(config_, options_.ranking)) config.cap = *cap;
    return config;
  }

  unsigned ffts_for(const plan::Selection& selection) const {
    return out_.config.ffts_per_block.value_or(selection.suggested_ffts_per_block);
  }

  Choice finished(Ranked ranked, const plan::Plan& plan) const {
    const auto cap = tighter_cap(config_, options_.ranking);
    ranked.fits_cap = !cap || ranked.candidate.shared_memory_size() <= *cap;
    return {std::move(ranked), describe(plan)};
  }

  const Ranked* find_own(const Candidate& candidate) const {
    const auto found = std::find_if(own_ranking_.begin(), own_ranking_.end(),
                                    [&](const Ranked& ranked) { return ranked.candidate == candidate; });
    return found == own_ranking_.end() ? nullptr : &*found;
  }

  Choice from_planner(const plan::Plan& plan, unsigned ffts) const {
    const Candidate candidate{native_implementation(problem_, plan), ffts};
    if (const Ranked* own = find_own(candidate)) return finished(*own, plan);
    const double score =
        problem_.cluster ? plan::split_cost(problem_, plan) : plan::estimated_cycles(problem_, plan, ffts).score();
    return finished({.candidate = candidate, .score = score, .problem = problem_}, plan);
  }

  /// A c2c entry can order the choices of a real transform or a convolution, but its times are of other work.
  bool is_stand_in(const Ranked& entry) const {
    return (plan::is_real(problem_) && !plan::is_real(entry.problem)) ||
           problem_.convolution != entry.problem.convolution;
  }

  /// The same implementation with this number of FFTs, if a record lists that. Otherwise the entry itself.
  const Ranked& at_number(const Ranked& entry, unsigned ffts) const {
    for (const Problem& key : serving_records(problem_, records_)) {
      if (entry.candidate.ffts_per_block == ffts || !records_.candidates.contains(key)) continue;
      for (const Ranked& other : records_.candidates.at(key)) {
        if (other.candidate == Candidate{entry.candidate.implementation, ffts} && other.basis == entry.basis)
          return other;
      }
    }
    return entry;
  }

  /// The figures of exactly this problem and number of FFTs come first, then the entry's as far as they hold.
  Choice from_entry(const Ranked& entry, unsigned ffts) const {
    const plan::Plan plan = *plan::decode(problem_, entry.candidate.implementation.id);
    const Candidate candidate{native_implementation(problem_, plan), ffts};
    const Ranked& listed = at_number(entry, ffts);
    Ranked ranked = listed.problem.sm == problem_.sm ? listed : inherited(listed);
    const Ranked* own = find_own(candidate);
    if (own != nullptr && own->basis == Basis::measured) return finished(*own, plan);
    if (ffts != listed.candidate.ffts_per_block || is_stand_in(listed)) ranked.time_ns.clear();
    if (ffts != listed.candidate.ffts_per_block || listed.problem != problem_) ranked.resources.reset();
    if (own != nullptr) ranked.resources = own->resources;
    ranked.candidate = candidate;
    return finished(std::move(ranked), plan);
  }

  /// Whether it stands in place of a better block of over 48 KiB, which records with no price on memory would give.
  bool spares_opt_in(const Selected& selected) const {
    if (!plan::needs_no_opt_in(config_, selected.selection)) return false;
    RecordSet unpriced = records_;
    unpriced.prices_memory = false;
    return !plan::needs_no_opt_in(config_, select(config_, unpriced).selection);
  }

  std::string reason(const Selected& selected) const {
    if (selected.selection.source == plan::Source::pinned) return "its id was given";
    const std::string fits = spares_opt_in(selected) ? "fits 48 KiB, which needs no opt-in" : "fits";
    if (selected.entry == nullptr) {
      const bool has_records = !serving_records(problem_, records_).empty();
      return has_records ? "the planner's choice; no recorded entry matches and " + fits
                         : "the planner's choice; this problem has no record";
    }
    const plan::Place place = *selected.selection.place;
    const std::vector<Workload> workloads = workloads_of(*selected.entry);
    std::string text =
        place.is_candidate
            ? fmt::format("the best with {} per block that matches and {}, in the record {}",
                          counted(selected.entry->candidate.ffts_per_block, "FFT"), fits, describe(selected.record))
            : fmt::format("entry {} of {} in the record {}{}", place.index + 1,
                          records_.records.at(selected.record).size(), describe(selected.record),
                          place.index > 0 ? ", the first that matches and " + fits : "");
    if (!workloads.empty()) text += fmt::format("; ranked by {}", fmt::join(names(workloads), ", "));
    if (selected.entry->basis == Basis::estimated) text += "; ranked by the model";
    return text;
  }

  bool is_listed(plan::Id id) const {
    const auto has_id = [&](const Choice& choice) { return choice.ranked.candidate.implementation.id == id; };
    return has_id(*out_.selected) || std::any_of(out_.alternatives.begin(), out_.alternatives.end(), has_id);
  }

  /// All have the selection's FFTs per block, so that they compare. Those that were timed with it come first.
  void add_recorded_alternatives() {
    plan::Config fitting{problem_, config_.elements_per_thread, out_.selected->ranked.candidate.ffts_per_block};
    fitting.blocks_per_fft = config_.blocks_per_fft;
    for (const Problem& key : serving_records(problem_, records_)) {
      for (const Rankings* list : {&records_.records, &records_.candidates}) {
        for (const Ranked& entry : list->contains(key) ? std::span(list->at(key)) : std::span<const Ranked>()) {
          const auto plan = plan::decode(problem_, entry.candidate.implementation.id);
          if (!plan || is_listed(entry.candidate.implementation.id) || plan::refuse_plan(fitting, *plan)) continue;
          if (list == &records_.candidates && entry.candidate.ffts_per_block != *fitting.ffts_per_block) continue;
          if (!options_.compat || is_within_drop_in_limits(*plan))
            out_.alternatives.push_back(from_entry(entry, *fitting.ffts_per_block));
        }
      }
    }
    std::ranges::stable_sort(out_.alternatives, {}, [](const Choice& choice) {
      const Ranked& ranked = choice.ranked;
      return std::tuple(!ranked.fits_cap, ranked.time_ns.empty(), ranked.tier,
                        ranked.time_ns.empty() ? 0 : ranked.score);
    });
  }

  bool is_within_drop_in_limits(const plan::Plan& plan) const {
    const plan::LimitSteps limits = plan::cufftdx_limits(config_);
    return plan::admits(limits.steps[limits.count - 1], problem_, plan);
  }

  /// What the planner makes of each step of shared memory.
  void add_planned_alternatives() {
    plan::Config config = config_;
    config.id = {};
    config.cap = {};
    const unsigned ffts = out_.selected->ranked.candidate.ffts_per_block;
    config.ffts_per_block = ffts;
    for (plan::Selection next = plan::select(config); !next.refusal; next = plan::select(config)) {
      if (!is_listed(plan::encode(next.plan))) out_.alternatives.push_back(from_planner(next.plan, ffts));
      const unsigned bytes = plan::shared_bytes_per_fft(problem_, next.plan) * plan::ffts_per_block(config);
      if (bytes == 0) break;
      config.cap = plan::next_power_of_two(bytes) / 2;
    }
    std::stable_sort(out_.alternatives.begin(), out_.alternatives.end(), [](const Choice& a, const Choice& b) {
      return std::pair(!a.ranked.fits_cap, a.ranked.score) < std::pair(!b.ranked.fits_cap, b.ranked.score);
    });
  }

  void note_origin_of_times(const Ranked& entry) {
    const Ranked& selected = out_.selected->ranked;
    if (selected.basis != Basis::measured) return;
    if (is_stand_in(selected)) {
      out_.notes.push_back(fmt::format("this problem was not timed itself: it is ranked as {}, which took {}",
                                       describe(entry.problem), describe_times(entry)));
      return;
    }
    if (selected.problem != problem_) {
      out_.notes.push_back(
          fmt::format("this problem was not timed itself: the times are those of {}", describe(selected.problem)));
    }
    if (selected.time_ns.empty()) {
      out_.notes.push_back(fmt::format("not timed with {} per block; with {}: {}",
                                       counted(selected.candidate.ffts_per_block, "FFT"),
                                       entry.candidate.ffts_per_block, describe_times(entry)));
    }
  }

  void note_convolution(const plan::Plan& plan) {
    if (plan.algorithm == plan::Algorithm::direct) return;
    out_.notes.push_back(fmt::format(
        "the prime factor {} makes this a convolution of length {} ({}), which is several times slower and needs a "
        "workspace; the nearest fast sizes are {}",
        plan::largest_prime_factor(problem_.size), plan.length,
        plan.algorithm == plan::Algorithm::rader ? "Rader, in place of Bluestein" : "Bluestein",
        fmt::join(nearest_fast_sizes(problem_, works()), " and ")));
  }

  void note_cap() {
    if (out_.selected->ranked.fits_cap) return;
    const plan::Config capped = hard_capped();
    const auto refusal = select(capped, records_).selection.refusal;
    out_.warnings.push_back(
        refusal
            ? fmt::format("nothing fits: {}", describe(*refusal, capped))
            : fmt::format("the selection takes {} bytes, over the cap of {}; MaxSharedMemory finds one that fits: {}",
                          out_.selected->ranked.candidate.shared_memory_size(), *capped.cap, describe(capped)));
  }

  /// The library knows nothing of failures, so the planner or an id can still select a candidate that had one.
  void note_failure() {
    const Candidate& candidate = out_.selected->ranked.candidate;
    if (!failures_.contains(candidate) || find_own(candidate) != nullptr) return;
    out_.warnings.push_back(fmt::format("a sweep gave this candidate the status {}", name(failures_.at(candidate))));
  }

  void note_better_elements() {
    plan::Config open = config_;
    open.elements_per_thread = {};
    const Selected best = select(open, records_);
    if (best.entry == nullptr) return;
    const Ranked other = from_entry(*best.entry, ffts_for(best.selection)).ranked;
    const Ranked& selected = out_.selected->ranked;
    if (matches_fixed(config_, other.candidate) || !is_comparable(other, selected)) return;
    out_.notes.push_back(fmt::format(
        "with the EPT left open: EPT {}, {} bytes, score {}", other.candidate.implementation.elements_per_thread,
        other.candidate.shared_memory_size(), format_change(other.score / selected.score)));
  }

  /// What a description gains by the number of FFTs per block that it would suggest if it named none.
  void note_suggestion() {
    constexpr double kWorthSaying = 1.1;
    plan::Config open = config_;
    open.ffts_per_block = {};
    const Selected best = select(open, records_);
    if (best.entry == nullptr) return;
    const Ranked suggested = from_entry(*best.entry, best.selection.suggested_ffts_per_block).ranked;
    const Ranked given =
        out_.config.ffts_per_block ? out_.selected->ranked : from_entry(*best.entry, plan::ffts_per_block(open)).ranked;
    if (given.time_ns.empty() || !is_comparable(given, suggested) || given.score <= kWorthSaying * suggested.score)
      return;
    out_.notes.push_back(fmt::format(
        "FFTsPerBlock<{}>, the suggestion where no number is named, is {:.2f} times as fast as {} per block",
        suggested.candidate.ffts_per_block, given.score / suggested.score,
        counted(given.candidate.ffts_per_block, "FFT")));
  }

  void note_launch_bounds() {
    constexpr double kWorthSaying = 1.03;
    const Ranked& selected = out_.selected->ranked;
    const auto bounded = std::ranges::find(bounded_, selected.candidate, &Ranked::candidate);
    if (bounded == bounded_.end() || bounded->time_ns.empty() || selected.time_ns.empty() ||
        bounded->run->gpu != selected.run->gpu || bounded->run->revision != selected.run->revision)
      return;
    for (const auto& [workload, time] : selected.time_ns) {
      const std::optional<Workload> variant = bounded_variant(workload);
      if (!variant || time <= kWorthSaying * bounded->time_ns.at(*variant)) continue;
      out_.notes.push_back(fmt::format("with __launch_bounds__({}, {}), {} takes {} ns and not {}",
                                       selected.candidate.block_threads(problem_.precision),
                                       open_library()->blocks_per_sm(problem_, selected.candidate), name(workload),
                                       format_time(bounded->time_ns.at(*variant)), format_time(time)));
    }
  }

  Explanation& out_;
  plan::Config config_;  ///< as the compiler selects for it
  const Problem& problem_;
  const ExplainOptions& options_;
  RecordSet records_;
  std::vector<Ranked> own_ranking_;
  std::vector<Ranked> bounded_;  ///< with a second launch bound
  std::map<Candidate, Status> failures_;
};

}  // namespace

void explain(Explanation& explanation, const Catalog& catalog, const ExplainOptions& options) {
  NativeExplainer(explanation, catalog, options).run();
}

}  // namespace fftune::tool::native
