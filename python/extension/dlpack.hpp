// Arrays as DLPack describes them.
#pragma once

#include <nanobind/ndarray.h>

#include "winner/parameters.hpp"

namespace fftune::tool::python {

namespace dlpack = nanobind::dlpack;

/// The table of C functions that a type offers as `__dlpack_c_exchange_api__`, in the layout of DLPack 1.3. They return
/// zero, or else have raised a Python exception.
struct ExchangeApi {
  static constexpr const char* kCapsuleName = "dlpack_exchange_api";

  std::uint32_t major_version;
  std::uint32_t minor_version;
  const ExchangeApi* older;
  void* allocate;
  void* export_owned;
  void* import_owned;
  int (*describe)(void* object, dlpack::dltensor* tensor);  ///< may be null
  int (*current_stream)(std::int32_t device_type, std::int32_t device, void** stream);
};

constexpr std::int32_t kCudaDevice = 2;

void set_element_type(Array& array, dlpack::dtype type);

Array array_of(const dlpack::dltensor& tensor);

}  // namespace fftune::tool::python
