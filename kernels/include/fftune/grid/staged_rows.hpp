// Moves a tile's rows between their array and shared memory, where each is transformed by one thread. Neighbouring
// threads then access neighbouring elements, and not those of different rows.
#pragma once

#include "places.hpp"

namespace fftune_impl::grid {

/// A row has the same bytes at both ends of the pass, so its thread needs no barrier between reading and writing it.
template <class Pass>
class StagedRows {
  static constexpr unsigned kRows = Pass::outlook().pass.lines;
  static constexpr unsigned kThreads = Pass::outlook().kernel.threads;
  static constexpr unsigned kPitch = Pass::outlook().tile.bytes_per_line;

 public:
  FFTUNE_DEVICE explicit StagedRows(void* scratch) : first_(static_cast<unsigned char*>(scratch)) {}

  /// All threads call it. `read` takes a row and a place, for the first `Length` of each row.
  template <class Element, unsigned Length, class Read>
  FFTUNE_DEVICE void fill(Read read) const {
    Element elements[plan::ceil_div(kRows * Length, kThreads)];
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

  template <class Element>
  FFTUNE_DEVICE Element get(unsigned row, unsigned at) const {
    return gpu::load_shared(reinterpret_cast<const Element*>(first_ + row * kPitch) + at);
  }

  template <class Element>
  FFTUNE_DEVICE void put(unsigned row, unsigned at, const Element& element) const {
    gpu::store_shared(reinterpret_cast<Element*>(first_ + row * kPitch) + at, element);
  }

 private:
  template <unsigned Length, class Visit>
  static FFTUNE_DEVICE void each(Visit visit) {
    detail::Strided<kThreads, kRows * Length>{gpu::thread_x()}.each([&](unsigned slot, Coordinates in_tile) {
      const auto number = static_cast<unsigned>(in_tile);
      visit(slot, number / Length, number % Length);
    });
  }

  unsigned char* first_;
};

}  // namespace fftune_impl::grid
