// std::conditional. NVRTC has no standard library.
#pragma once

namespace fftune_impl::device {

template <bool Condition, class IfTrue, class IfFalse>
struct Conditional {
  using type = IfTrue;
};

template <class IfTrue, class IfFalse>
struct Conditional<false, IfTrue, IfFalse> {
  using type = IfFalse;
};

}  // namespace fftune_impl::device
