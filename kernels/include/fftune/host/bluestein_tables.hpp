#pragma once

#include "../plan/families/bluestein.hpp"
#include "table_writer.hpp"

namespace fftune_impl::host {

inline void write_tables(plan::BluesteinFamily /*unused*/, const plan::Problem& problem, const plan::Plan& plan,
                         TableWriter& writer) {
  const unsigned size = plan::executed_size(problem);
  Turns filter(plan.length);
  Turns chirp(size);
  for (unsigned n = 0; n < size; ++n) {
    chirp[n] = plan::turn(n * n % (2 * size), 2 * size);
    filter[n] = filter[(plan.length - n) % plan.length] = {chirp[n].cos, -chirp[n].sin};
  }
  writer.write(0, scaled_spectrum(filter, plan));
  writer.write(plan::BluesteinFamily::chirp_offset(problem.precision, plan), chirp);
}

}  // namespace fftune_impl::host
