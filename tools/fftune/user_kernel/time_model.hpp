// Guesses a variant's time from those of others.
//
//   log time = mean + handicap + the sum of its features' effects
//
// A feature is an FFT's alternative, implementation, EPT or shape (EPT and block), a parameter's value, a pair of
// shapes and values, or the step of the largest scratch, which decides how many blocks an SM holds. The effects are
// fitted by ridge regression.
#pragma once

#include <span>

#include "user_kernel/variant_space.hpp"

namespace fftune::tool {

class TimeModel {
 public:
  /// The space must outlive it.
  explicit TimeModel(const VariantSpace& space);

  /// What the model sees of a variant.
  struct Point {
    VariantNumber number;
    double handicap;
    std::vector<unsigned> features;
  };

  Point point(VariantNumber number);

  /// Its shapes and values, but not its implementations.
  std::vector<size_t> outline(VariantNumber number) const;

  /// Its features count as known from now on, although its time is still to come.
  void expect(const Point& point);

  /// `log_time` is infinite for one that failed.
  void add(Point point, double log_time);

  /// Takes in what was added.
  void fit();

  /// The logarithm of its time over the best, less `optimism` if none of its features is known.
  double hope(const Point& point, double optimism) const;

 private:
  unsigned feature(const std::array<std::uint64_t, 4>& key);

  const VariantSpace& space_;
  std::map<std::array<std::uint64_t, 4>, unsigned> features_;
  std::vector<double> effects_;
  std::vector<unsigned> uses_;
  std::vector<std::pair<Point, double>> samples_;
  double mean_ = 0;
};

}  // namespace fftune::tool
