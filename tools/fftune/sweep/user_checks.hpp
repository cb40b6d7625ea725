// What is asked of the workers before a user's kernel is swept.
#pragma once

#include "pool/workers.hpp"
#include "sweep/program_writer.hpp"

namespace fftune::tool {

/// Side by side. The replies are in the programs' order.
std::vector<Reply> compile_all(Workers& workers, const std::vector<Program>& programs);

/// Of a program that has none of the user's code. Throws unless it compiled.
const Binary& own_binary(const Reply& reply);

/// Why the reply to a timing request is not a success, if it is not.
std::optional<std::string> complaint(const Reply& reply);

/// Checks an FFT and its inverse against cuFFT, before a kernel around them becomes the reference.
class FftCheck {
 public:
  /// The library must outlive it.
  FftCheck(const Library& library, const Problem& problem, const Candidate& candidate);

  const Program& program() const { return build_.program; }

  /// Takes the reply to that program. Throws if the FFT fails.
  void run(const Reply& compiled, Workers& workers, unsigned gpu) const;

 private:
  ProgramWriter writer_;
  Problem problem_;
  Build build_;
};

}  // namespace fftune::tool
