#pragma once

#include <initializer_list>
#include <optional>
#include <random>

#include <fftune/plan/families.hpp>

namespace fftune::test {

/// Draws the same numbers with every standard library, which the distributions do not promise.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  unsigned between(unsigned least, unsigned most) {
    return least + static_cast<unsigned>(engine_() % (most - least + 1));
  }

  bool one_in(unsigned n) { return between(1, n) == 1; }

  template <class T>
  T among(std::initializer_list<T> options) {
    return options.begin()[between(0, static_cast<unsigned>(options.size()) - 1)];
  }

 private:
  std::mt19937 engine_;
};

/// A supported forward problem of this size, if its type and layout allow the size.
std::optional<plan::Problem> random_problem(Dice& dice, unsigned size, unsigned sm);

/// Powers of two, smooth sizes, primes and the rest, in like shares and spread over the magnitudes.
unsigned random_size(Dice& dice, unsigned largest);

/// Any valid plan of up to 64 slots, good or bad; empty if some hundred draws find none.
std::optional<plan::Plan> random_plan(Dice& dice, const plan::Problem& problem);

}  // namespace fftune::test
