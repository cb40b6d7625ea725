// cuFFTDx's `replace`, which ignores an operator of a kind that the description lacks. To it Block and Thread are two
// kinds. The operators that only fftune has are added, as in fftune::replace_t.
#pragma once

#include "../../include/fftune/fft.hpp"

namespace fftune_impl::drop_in {
inline namespace FFTUNE_DATABASE_NAMESPACE {

template <class T, class Operator>
FFTUNE_CONSTEXPR bool is_taken() {
  using detail::OperatorKind;
  constexpr detail::Settings kGiven = traits::settings_of<T>();
  switch (Operator::kind) {
    case OperatorKind::max_shared_memory:
    case OperatorKind::implementation:
    case OperatorKind::input_length:
    case OperatorKind::output_length:
    case OperatorKind::blocks_per_fft:
    case OperatorKind::tuned_for:
      return true;
    case OperatorKind::execution:
      return kGiven.has(Operator::kind) && kGiven.execution == traits::settings_of<Operator>().execution;
    default:
      return kGiven.has(Operator::kind);
  }
}

template <class T, class Taken>
struct ReplaceTaken;

template <class T, class... Operators>
struct ReplaceTaken<T, Description<Operators...>> {
  using type = fftune_impl::replace_t<T, Operators...>;
};

template <class T, class Operator>
using IfTaken = typename device::Conditional<is_taken<T, Operator>(), Description<Operator>, Description<>>::type;

template <class T, class... Operators>
struct replace : ReplaceTaken<T, decltype((IfTaken<T, Operators>{} + ... + Description<>{}))> {};

template <class T, class... Operators>
using replace_t = typename replace<T, Operators...>::type;

}  // namespace FFTUNE_DATABASE_NAMESPACE
}  // namespace fftune_impl::drop_in
