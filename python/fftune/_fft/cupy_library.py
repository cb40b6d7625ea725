"""CuPy's arrays."""

from collections.abc import Callable, Sequence

import cupy

from fftune._errors import InputError
from fftune._fft.dtypes import DType, DTypeError
from fftune._fft.layout import Layout
from fftune._fft.library import Array, Describe, Options, Types
from fftune._fft.plan import PLANS, Plan, keep
from fftune._fft.recipe import Result

_TYPES = Types(of_integers=DType.float64, half_complex=DType.complex64)


class CupyLibrary:
    def call(self, describe: Describe, options: Options, arrays: Sequence[Array]) -> Array:
        key = (describe, options, *[(each.shape, each.strides, each.dtype, each.data.device_id) for each in arrays])
        if (plan := PLANS.get(key)) is None:
            step = describe(_TYPES, [self.layout(array) for array in arrays], *options)
            plan = keep(key, Plan(self, [Result(step)], arrays))
        return plan.run(arrays)[0]

    def layout(self, array: Array) -> Layout:
        if array.dtype.name not in [each.value for each in DType] or not array.dtype.isnative:
            raise DTypeError(f"Unsupported dtype {array.dtype}")
        if any(stride % array.itemsize for stride in array.strides):
            raise InputError("an array's strides are not whole elements; copy it first")
        return Layout(array.shape, tuple(stride // array.itemsize for stride in array.strides), DType(array.dtype.name))

    def gpu(self, array: Array) -> int:
        return int(array.data.device_id)

    def address(self, array: Array) -> int:
        address: int = array.data.ptr
        return address

    def stream(self, gpu: int) -> int:
        stream: int = cupy.cuda.get_current_stream(gpu).ptr
        return stream

    def allocator(self, layout: Layout, gpu: int, zeroed: bool) -> Callable[[], Array]:
        order = layout.order
        shape, dims = [layout.shape[dim] for dim in order], [order.index(dim) for dim in range(len(order))]
        is_transposed = dims != sorted(dims)
        make, dtype = cupy.zeros if zeroed else cupy.empty, cupy.dtype(layout.dtype.value)

        def allocate() -> Array:
            if cupy.cuda.runtime.getDevice() != gpu:
                with cupy.cuda.Device(gpu):
                    return allocate()
            return make(shape, dtype).transpose(dims) if is_transposed else make(shape, dtype)

        return allocate

    def ones(self, length: int, like: Array) -> Array:
        with like.device:
            return cupy.ones(length, like.real.dtype)

    def reciprocal(self, array: Array) -> Array:
        with array.device:
            return array**-1

    def refusal(self, small: Array, is_faulty: Callable[[Array], Array], message: str) -> Callable[[], None]:
        def refuse() -> None:
            with small.device:
                if not cupy.cuda.get_current_stream().is_capturing() and is_faulty(small.get()):
                    raise RuntimeError(message)

        return refuse

    def as_pairs(self, array: Array) -> Array:
        return array[..., None].view(array.real.dtype)

    def write_out(self, result: Array, out: Array) -> Array:
        if out.shape != result.shape:
            raise RuntimeError(f"out has the shape {list(out.shape)}, and the result {list(result.shape)}")
        with result.device:
            cupy.copyto(out, result)
        return out

    def shifted(self, array: Array, dims: Sequence[int] | int | None, inverse: bool) -> Array:
        with array.device:
            return (cupy.fft.ifftshift if inverse else cupy.fft.fftshift)(array, dims)


LIBRARY = CupyLibrary()
