"""The transforms of `torch.fft`."""

import math
from collections.abc import Sequence

from fftune._fft.arguments import in_groups, scale, transform_sizes, transformed_dims
from fftune._fft.dtypes import DTypeError
from fftune._fft.layout import Layout
from fftune._fft.library import Array, Options, Types, library_of
from fftune._fft.recipe import Step, given
from fftune._fft.tracing import opaque

_KINDS = {"fft": "forward", "ifft": "inverse", "rfft": "r2c", "irfft": "c2r", "hfft": "c2r", "ihfft": "r2c"}


def transformed(step: Step, kind: str, dims: Sequence[int], sizes: Sequence[int]) -> Step:
    """Along any number of dimensions."""
    first, *others = in_groups(dims, sizes)
    if kind == "c2r":
        for group in others:
            step = step.transformed("inverse", group)
        return step.transformed(kind, first, sizes[-1])
    step = step.transformed(kind, first)
    for group in others:
        step = step.transformed("forward" if kind == "r2c" else kind, group)
    return step


def _describe(
    types: Types,
    layouts: Sequence[Layout],
    name: str,
    wanted_sizes: Sequence[int | None] | None,
    wanted_dims: Sequence[int] | None,
    norm: str | None,
) -> Step:
    """A Hermitian transform is the real one of the other direction, with the spectrum conjugated."""
    ((shape, _, input_type, *_),) = layouts
    kind = _KINDS[name]
    if kind == "r2c" and input_type.is_complex:
        raise DTypeError(f"{name} expects a real input tensor, but got {input_type.value}")
    dims = transformed_dims(len(shape), wanted_sizes, wanted_dims)
    defaults = [shape[dim] for dim in dims]
    if kind in ("r2c", "c2r") and not dims:
        raise RuntimeError(f"{name} must transform at least one axis")
    if kind == "c2r":
        defaults[-1] = 2 * (defaults[-1] - 1)
    sizes = transform_sizes(tuple(defaults), wanted_sizes)
    factor = scale(norm, math.prod(sizes), inverse=name.startswith("i"))

    dtype = types.floating(input_type)
    step = given(0, input_type).cast(dtype.computed)
    for dim, size in zip(dims, sizes, strict=True):
        step = step.then("resize", dim, 0, size // 2 + 1 if kind == "c2r" and dim == dims[-1] else size)
    step = step.conjugated() if name == "hfft" else step
    step = transformed(step, kind, dims, sizes) if dims else step
    step = step.conjugated() if name == "ihfft" else step
    return step.scaled(factor).cast(dtype.part if kind == "c2r" else types.complex(dtype))


@opaque
def fourier(array: Array, out: Array | None, options: Options) -> Array:
    library = library_of(array)
    result = library.call(_describe, options, (array,))
    return result if out is None else library.write_out(result, out)
