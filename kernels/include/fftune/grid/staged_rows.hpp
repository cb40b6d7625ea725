// Moves a tile's short rows between their array and shared memory, from where their own few threads take them.
// Neighbouring threads then access neighbouring elements, and not those of different rows.
#pragma once

#include "places.hpp"

namespace fftune_impl::grid {

template <class Pass>
class StagedRows {
  static constexpr unsigned kRows = Pass::outlook().pass.lines;
  static constexpr unsigned kThreads = Pass::outlook().kernel.threads;
  static constexpr unsigned kPitch = plan::grid::staged_bytes(Pass::outlook().tile.config.problem);

 public:
  FFTUNE_DEVICE explicit StagedRows(void* scratch) : first_(static_cast<unsigned char*>(scratch)) {}

  /// All threads call it. `read` takes a row and a place, for the first `Length` of each row.
  template <class Element, unsigned Length, class Read>
  FFTUNE_DEVICE void fill(Read read) const {
    Element elements[plan::ceil_div(kRows, kThreads / Length)];
    each<Length>([&](unsigned slot, unsigned row, unsigned at) { elements[slot] = read(row, Place{{{at, at}}}); });
    each<Length>([&](unsigned slot, unsigned row, unsigned at) { put(row, at, elements[slot]); });
    gpu::sync_block();
  }

  /// The same the other way. `write` also takes the element.
  template <class Element, unsigned Length, class Write>
  FFTUNE_DEVICE void drain(Write write) const {
    gpu::sync_block();
    each<Length>([&](unsigned, unsigned row, unsigned at) { write(row, Place{{{at, at}}}, get<Element>(row, at)); });
  }

  /// Between the rows and the transform, whose exchanges have the same memory. A thread that has a whole row has none,
  /// and its row has the same bytes at both ends.
  FFTUNE_DEVICE void hand_over() const {
    if constexpr (Pass::outlook().tile.threads_per_line > 1) gpu::sync_block();
  }

  template <class Element>
  FFTUNE_DEVICE Element get(unsigned row, unsigned at) const {
    return gpu::load_shared(reinterpret_cast<const Element*>(first_ + row * kPitch) + at);
  }

  template <class Element>
  FFTUNE_DEVICE void put(unsigned row, unsigned at, const Element& element) const {
    gpu::store_shared(reinterpret_cast<Element*>(first_ + row * kPitch) + at, element);
  }

 private:
  /// A thread keeps to one place in the rows, so that its addresses differ by constants.
  template <unsigned Length, class Visit>
  static FFTUNE_DEVICE void each(Visit visit) {
    constexpr unsigned kRowsAtOnce = kThreads / Length;
    if (gpu::thread_x() >= kRowsAtOnce * Length) return;
    detail::Strided<kRowsAtOnce, kRows>{gpu::thread_x() / Length}.each(
        [&](unsigned slot, Coordinates row) { visit(slot, static_cast<unsigned>(row), gpu::thread_x() % Length); });
  }

  unsigned char* first_;
};

}  // namespace fftune_impl::grid
