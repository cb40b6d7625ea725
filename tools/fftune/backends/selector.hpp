// What descriptions get from a set of records, whether those are in a database, in emitted files or in an install.
#pragma once

#include "rank/rankings.hpp"

namespace fftune::tool {

class Selector {
 public:
  explicit Selector(BackendId owner) : backend(owner) {}

  virtual ~Selector() = default;

  const BackendId backend;

  /// Those with a record.
  virtual std::set<Problem> problems() const = 0;

  /// Of the record that serves the problem, in its order; none if there is no such record.
  virtual std::vector<Ranked> entries(const Problem& problem) const = 0;

  /// Those of a problem with a record that are worth comparing, besides the default and each EPT.
  virtual std::vector<plan::Config> further_descriptions(const Problem&) const { return {}; }

  /// What one of those descriptions gets; empty if it is unsupported.
  virtual std::optional<Ranked> selection(const plan::Config& config) const {
    for (const Ranked& entry : entries(config.problem)) {
      if (matches_fixed(config, entry.candidate)) return entry;
    }
    return std::nullopt;
  }

  /// The default of a problem that has no entries, if the library has one.
  virtual std::optional<Ranked> unrecorded_selection(const Problem&) const { return std::nullopt; }

  /// What a user should know of how measurements became these records.
  virtual std::optional<std::string> warning() const { return std::nullopt; }
};

class RankedSelector : public Selector {
 public:
  RankedSelector(BackendId owner, Rankings rankings) : Selector(owner), rankings_(std::move(rankings)) {}

  std::set<Problem> problems() const override {
    std::set<Problem> keys;
    for (const auto& [key, ranking] : rankings_) keys.insert(key);
    return keys;
  }

  std::vector<Ranked> entries(const Problem& problem) const override {
    return rankings_.contains(problem) ? rankings_.at(problem) : std::vector<Ranked>();
  }

 private:
  Rankings rankings_;
};

}  // namespace fftune::tool
