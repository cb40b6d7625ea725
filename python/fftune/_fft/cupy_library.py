"""CuPy's arrays."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager

import cupy

from fftune._errors import InputError
from fftune._fft.dtypes import DType, DTypeError
from fftune._fft.layout import Layout
from fftune._fft.library import Array, Describe, Types
from fftune._fft.plan import PLANS, Plan, keep
from fftune._fft.recipe import Result

_TYPES = Types(of_integers=DType.float64, half_complex=DType.complex64)


class CupyLibrary:
    def call(self, describe: Describe, options: tuple[Hashable, ...], arrays: Sequence[Array]) -> Array:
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

    def on_gpu_of(self, array: Array) -> AbstractContextManager[object]:
        device: AbstractContextManager[object] = array.device
        return device

    def ones(self, length: int, like: Array) -> Array:
        with like.device:
            return cupy.ones(length, like.real.dtype)

    def widened(self, array: Array) -> Array:
        return array.astype(cupy.promote_types(array.dtype, "float32"), copy=False)

    def padded(self, row: Array, before: int, after: int) -> Array:
        return cupy.pad(row, (before, after))

    def sliding_sums(self, rows: Array, count: int) -> Array:
        """CuPy's `sliding_window_view` waits for the GPU, and so cannot be captured."""
        shape = (len(rows) - count + 1, rows.shape[1], count)
        return cupy.lib.stride_tricks.as_strided(rows, shape, (*rows.strides, rows.strides[0])).sum(-1)

    def refusal(self, is_faulty: Array, message: str) -> Callable[[], None]:
        def refuse() -> None:
            if not cupy.cuda.get_current_stream().is_capturing() and is_faulty:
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
