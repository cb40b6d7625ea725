#pragma once

#include <vector_types.h>

#include "decomposition.hpp"

namespace slab {

/// What the kernel of a pass takes. Its grid is blocks of rows in x, and planes in y.
struct PassArguments {
  Pass pass;
  float2* input;
  float2* const* parts;  ///< in device memory: where a transposed store puts each part
  unsigned first_plane = 0;
  float scale = 1;  ///< of a transposing pass's output
};

}  // namespace slab
