#include "dlpack.hpp"

#include <bit>

namespace fftune::tool::python {
namespace {

std::optional<NumberType> number_type_of(dlpack::dtype_code code, unsigned bits) {
  using enum NumberType;
  if (bits < 8 || bits > 64 || !std::has_single_bit(bits)) return std::nullopt;
  const int width = std::countr_zero(bits / 8);
  switch (code) {
    case dlpack::dtype_code::Int:
      return std::array{int8, int16, int32, int64}[width];
    case dlpack::dtype_code::UInt:
    case dlpack::dtype_code::Bool:
      return std::array{uint8, uint16, uint32, uint64}[width];
    case dlpack::dtype_code::Float:
      return width > 0 ? std::optional(std::array{fp16, fp32, fp64}[width - 1]) : std::nullopt;
    case dlpack::dtype_code::Bfloat:
      return bf16;
    default:
      return std::nullopt;
  }
}

}  // namespace

void set_element_type(Array& array, dlpack::dtype type) {
  const auto code = static_cast<dlpack::dtype_code>(type.code);
  array.is_complex = code == dlpack::dtype_code::Complex;
  if (type.lanes != 1) return;
  array.type =
      array.is_complex ? number_type_of(dlpack::dtype_code::Float, type.bits / 2) : number_type_of(code, type.bits);
}

Array array_of(const dlpack::dltensor& tensor) {
  Array array{.address = reinterpret_cast<std::uintptr_t>(tensor.data) + tensor.byte_offset,
              .length = 1,
              .is_contiguous = true};
  if (tensor.device.device_type == kCudaDevice) array.gpu = tensor.device.device_id;
  set_element_type(array, tensor.dtype);
  for (int axis = tensor.ndim - 1; axis >= 0; --axis) {
    // The stride of an axis of one element means nothing.
    const bool has_stride = tensor.strides != nullptr && tensor.shape[axis] > 1;
    if (has_stride && std::cmp_not_equal(tensor.strides[axis], array.length)) array.is_contiguous = false;
    array.length *= tensor.shape[axis];
  }
  array.is_contiguous |= array.length == 0;
  return array;
}

}  // namespace fftune::tool::python
