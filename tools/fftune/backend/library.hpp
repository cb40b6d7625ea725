// What a sweep needs of a back end: its candidates, and how to compile them.
#pragma once

#include <memory>

#include "backend/scope.hpp"
#include "worker/protocol.hpp"

namespace fftune::tool {

/// What a candidate has done well in.
enum class Goal {
  score,
  memory,  ///< the score, for its step of shared memory
  stream,
  conv,
  resident,
};

/// The candidates of one scope. Each that it gives is admitted by the scope.
class Space {
 public:
  virtual ~Space() = default;

  /// What to time before anything is known, the most promising first. It starts with the library's own choice.
  virtual std::vector<Candidate> opening() const = 0;

  /// What else to try once this candidate has done well, the most promising first.
  virtual std::vector<Candidate> neighbours(const Candidate& candidate, Goal goal) const = 0;
};

class Library {
 public:
  virtual ~Library() = default;

  virtual Backend backend() const = 0;
  virtual unsigned revision() const = 0;

  /// Throws, with the cause, if the back end does not support the problem with what the scope fixes. It is quick.
  virtual void check(const Scope& scope) const = 0;

  /// Requires a scope that passes `check`.
  virtual std::unique_ptr<Space> space(const Scope& scope) const = 0;

  /// The start of a program: the back end's header, and the options with which it reaches the implementation.
  virtual Unit preamble(const Problem& problem, const Implementation& implementation) const = 0;

  /// The second argument of __launch_bounds__ in `conv`. Zero leaves the choice to the compiler.
  virtual unsigned blocks_per_sm(const Problem& problem, const Candidate& candidate) const = 0;

  /// Changes whenever the header that `preamble` includes does.
  virtual std::uint64_t headers_hash() const = 0;

  /// Whether parsing the header takes so long that all candidates of an implementation should share one program.
  virtual bool shares_programs() const = 0;

  /// If only the back end's own host code can make the problem's workspace: the start of a program that may call it.
  virtual std::optional<Unit> workspace_preamble(const Problem& problem) const = 0;
};

}  // namespace fftune::tool
