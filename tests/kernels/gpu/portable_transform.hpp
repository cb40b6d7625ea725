// One description, as a library built against either cufftdx.hpp offers it.
#pragma once

struct PortableTransform {
  unsigned input_length;
  unsigned output_length;
  unsigned input_bytes;  ///< of one element
  unsigned output_bytes;
  unsigned elements_per_thread;
  unsigned stride;
  unsigned input_ept;
  unsigned output_ept;
  unsigned storage_size;
  /// Takes device pointers, waits for the kernel and returns a cudaError_t.
  int (*launch)(const void* input, void* output, unsigned blocks);
};

/// The name under which the library exports its array of them.
constexpr const char* kPortableTransforms = "portable_transforms";
