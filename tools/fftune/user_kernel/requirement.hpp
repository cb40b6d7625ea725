// One of a kernel's requirements, as a table over the axes that it names. Candidates that it cannot tell apart share a
// cell, so the compiler evaluates it some hundred times and not once for each variant.
#pragma once

#include "user_kernel/variant_space.hpp"

namespace fftune::tool {

class Requirement {
 public:
  /// The space must outlive it. Throws bad input if the table is too large.
  Requirement(const VariantSpace& space, const Expression& expression,
              const std::map<std::string, std::string>& defines);

  /// Cells that one program can evaluate. Each variant has only the FFTs that the expression names.
  struct Batch {
    std::vector<size_t> cells;
    std::vector<Variant> variants;
  };

  std::vector<Batch> batches() const;

  /// Whether it reads more than the members in plain_numbers.hpp.
  bool needs_library() const { return needs_library_; }

  void mark_as_met(size_t cell) { is_met_[cell] = true; }

  bool is_met_by(VariantNumber number) const;

 private:
  struct Dimension {
    size_t axis;
    std::vector<size_t> group_of;  ///< each place on the axis
    std::vector<size_t> examples;  ///< a place for each group
  };

  const VariantSpace& space_;
  std::set<std::string> names_;
  std::vector<Dimension> dimensions_;
  std::vector<bool> is_met_;
  bool needs_library_ = true;
};

}  // namespace fftune::tool
