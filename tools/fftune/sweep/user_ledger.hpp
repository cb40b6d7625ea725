// What the database knows of a kernel's variants at one size under the conditions of this run, and the way to add to
// it.
#pragma once

#include "sweep/ledger.hpp"

namespace fftune::tool {

class VariantLedger {
 public:
  /// Takes the stored measurements of the variants that `is_wanted`.
  VariantLedger(Store& store, std::shared_ptr<const Run> run, const Problem& problem, Failures failures,
                const std::function<bool(const Variant&)>& is_wanted);

  /// Commits it, and fills in its run, problem and repeat. One that cannot be true is stored as `wrong`.
  const Measurement& record(Measurement measurement);

  /// The oldest first.
  const std::vector<Measurement>& measurements() const { return measurements_; }

  /// Drops what is stored if this variant then had other code: a header has changed that no hash covers.
  void forget_unless_same_code(const Variant& variant, std::uint64_t cubin_hash);

  bool knows(const Variant& variant) const { return timings_.contains(variant); }

  unsigned timings(const Variant& variant) const { return knows(variant) ? timings_.at(variant) : 0; }

  /// How many this run added.
  size_t added() const { return added_; }

  /// Whether another version of the kernel was swept since this one last was.
  bool was_superseded() const { return was_superseded_; }

 private:
  void keep(Measurement measurement);

  Store& store_;
  std::shared_ptr<const Run> run_;
  Problem problem_;
  std::vector<Measurement> measurements_;
  std::map<Variant, unsigned> timings_;
  size_t added_ = 0;
  bool was_superseded_ = false;
};

}  // namespace fftune::tool
