// Writes the programs in which candidates are timed in the built-in workloads.
#pragma once

#include <optional>

#include "backends/backend.hpp"
#include "pool/protocol.hpp"

namespace fftune::tool {

/// A program with one kernel for each candidate and workload, candidate by candidate.
struct Build {
  Program program;
  std::vector<Candidate> candidates;
};

enum class Purpose { compile_only, timing };

class ProgramWriter {
 public:
  /// The library must outlive it.
  ProgramWriter(const Library& library, std::vector<Workload> workloads, Purpose purpose);

  const Library& library() const { return library_; }

  const std::vector<Workload>& workloads() const { return workloads_; }

  Purpose purpose() const { return purpose_; }

  /// In the order of their first candidates.
  std::vector<Build> builds(const Problem& problem, const std::vector<Candidate>& candidates) const;

  /// How to start each of a candidate's kernels. `index` is its place in its build.
  std::vector<Launch> launches(const Problem& problem, const Candidate& candidate, const Binary& binary,
                               size_t index) const;

 private:
  Program write(const Problem& problem, const std::vector<Candidate>& candidates) const;
  std::string declarations(const Problem& problem, const Candidate& candidate) const;

  const Library& library_;
  std::vector<Workload> workloads_;
  Purpose purpose_;
};

}  // namespace fftune::tool
