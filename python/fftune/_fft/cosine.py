"""SciPy's cosine transforms. A grid has types II and III, and the others are transforms of twice the size."""

import math
from collections.abc import Sequence

from fftune._errors import InputError
from fftune._fft.arguments import checked_size, scale, transform_sizes, transformed_dims
from fftune._fft.dtypes import DTypeError
from fftune._fft.fourier import transformed
from fftune._fft.layout import Layout
from fftune._fft.library import Array, Options, Types, library_of
from fftune._fft.recipe import Step, given
from fftune._fft.tracing import opaque

_INVERSES = {1: 1, 2: 3, 3: 2, 4: 4}


def _first_type(step: Step, dim: int, size: int) -> Step:
    """The Fourier transform of the signal and its reflection."""
    return step.then("pad", dim, 0, size - 2, "reflect").transformed("r2c", [dim]).cast(step.dtype)


def _fourth_type(step: Step, dim: int, size: int) -> Step:
    """The odd bins of type II, of the signal and as many zeros."""
    step = step.then("resize", dim, 0, 2 * size).transformed("dct2", [dim]).then("transpose", dim, -1)
    odd = step.then("resize", -1, 1, 2 * size - 1).then("frames", 1, 2).then("overlap_add", 1)
    return odd.then("transpose", dim, -1)


def _weigh_ends(step: Step, number: int, dims: Sequence[int], sizes: Sequence[int], weight: float) -> Step:
    """The first element along each dimension, and in type I the last too."""
    for dim, size in zip(dims, sizes, strict=True):
        step = step.then("weigh", dim, 1, size - 2 if number == 1 else size - 1, 1, weight)
    return step


def _describe(
    types: Types,
    layouts: Sequence[Layout],
    inverse_and_type: tuple[bool, int],
    wanted_sizes: Sequence[int | None] | None,
    wanted_dims: Sequence[int] | None,
    norm: str | None,
) -> Step:
    ((shape, _, input_type, *_),) = layouts
    inverse, number = inverse_and_type
    if number not in _INVERSES:
        raise InputError(f"the type of a cosine transform must be 1, 2, 3 or 4, not {number!r}")
    if input_type.is_complex:
        raise DTypeError(f"a cosine transform expects a real input tensor, but got {input_type.value}")
    number = _INVERSES[number] if inverse else number
    dims = transformed_dims(len(shape), wanted_sizes, wanted_dims)
    sizes = transform_sizes(tuple(shape[dim] for dim in dims), wanted_sizes)
    if number == 1 and 1 in sizes:
        raise RuntimeError("a cosine transform of type 1 needs at least 2 points")
    periods = [2 * size - 2 if number == 1 else 2 * size for size in sizes]
    factor = scale(norm, math.prod(periods), inverse)

    dtype = types.floating(input_type)
    step = given(0, input_type).cast(dtype.computed)
    for dim, size in zip(dims, sizes, strict=True):
        step = step.then("resize", dim, 0, size)
    if norm == "ortho" and number in (1, 3):
        step = _weigh_ends(step, number, dims, sizes, math.sqrt(2))
    if number in (1, 4):
        for dim, size, period in zip(dims, sizes, periods, strict=True):
            checked_size(period)
            step = (_first_type if number == 1 else _fourth_type)(step, dim, size)
    elif dims:
        step = transformed(step, "dct2" if number == 2 else "dct3", dims, sizes)
    if norm == "ortho" and number in (1, 2):
        step = _weigh_ends(step, number, dims, sizes, math.sqrt(0.5))
    return step.scaled(factor).cast(dtype)


@opaque
def cosine(array: Array, _: None, options: Options) -> Array:
    return library_of(array).call(_describe, options, (array,))
