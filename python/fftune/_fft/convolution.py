"""Linear and circular convolutions."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from fftune._errors import InputError
from fftune._extension import runtime
from fftune._fft.arguments import checked_size, transformed_dims, whole
from fftune._fft.fourier import transformed
from fftune._fft.layout import Layout, broadcast, replaced
from fftune._fft.library import Array, Options, Types, common_library
from fftune._fft.recipe import Step, given
from fftune._fft.tracing import opaque

_MODES = ("circular", "full", "same", "valid", "causal")
_LONGEST_IN_A_BLOCK = 16384
_MOST_TAPS_IN_PIECES = 2048


class _Axis(NamedTuple):
    dim: int
    taps: int
    """That count."""
    start: int
    """Of the result, in the full convolution."""
    length: int
    needed: int
    """The least size of transform with which nothing wraps round into the result."""


def _axis(dim: int, points: int, taps: int, mode: str) -> _Axis:
    if points == 0 or taps == 0:
        raise RuntimeError("Invalid number of data points (0) specified")
    if mode == "circular":
        if taps > points:
            raise RuntimeError(f"a circular convolution of {points} points cannot have {taps} taps")
        return _Axis(dim, taps, 0, points, points)
    taps = min(taps, points) if mode == "causal" else taps
    full = points + taps - 1
    start, length = {
        "full": (0, full),
        "causal": (0, points),
        "same": ((taps - 1) // 2, points),
        "valid": (min(points, taps) - 1, abs(points - taps) + 1),
    }[mode]
    return _Axis(dim, taps, start, length, max(start + length, full - start))


def _circular(signal: Step, taps: Step, dims: Sequence[int], sizes: Sequence[int]) -> Step:
    is_real = not signal.dtype.is_complex and not taps.dtype.is_complex
    there, back = ("r2c", "c2r") if is_real else ("forward", "inverse")
    spectrum = transformed(taps, there, dims, sizes).scaled(1 / math.prod(sizes))
    return transformed(transformed(signal, there, dims, sizes).times(spectrum), back, dims, sizes)


def _in_pieces(signal: Step, taps: Step, axis: _Axis) -> Step:
    """Overlap-save: each piece's first results have wrapped round, and are dropped."""
    size = min(max(8 << (axis.taps - 1).bit_length(), 2048), _LONGEST_IN_A_BLOCK // 2)
    hop = size - axis.taps + 1
    covered = (axis.length + hop - 1) // hop * hop + axis.taps - 1
    pieces = signal.then("resize", -1, axis.start - axis.taps + 1, covered).then("frames", size, hop)
    result = _circular(pieces, taps.then("resize", -1, 0, size).then("frames", size, size), [-1], [size])
    return result.then("resize", -1, axis.taps - 1, hop).then("overlap_add", hop).then("resize", -1, 0, axis.length)


def _describe(types: Types, layouts: Sequence[Layout], mode: str, wanted_dims: Sequence[int]) -> Step:
    if mode not in _MODES:
        raise InputError(f"mode must be one of {', '.join(_MODES)}, not {mode!r}")
    shapes = [layout.shape for layout in layouts]
    dims = transformed_dims(max(map(len, shapes)), None, wanted_dims)
    if not dims or min(dims) < -min(map(len, shapes)):
        raise RuntimeError("the input and the taps must both have each of the dimensions, and there must be one")
    axes = [_axis(dim, whole(shapes[0][dim]), whole(shapes[1][dim]), mode) for dim in dims]
    for dim in dims:
        shapes = [replaced(shape, dim, 1) for shape in shapes]
    broadcast(*shapes)

    dtypes = [layout.dtype for layout in layouts]
    part = types.promoted(*dtypes).part
    signal, taps = (given(index, dtype).cast(part.computed.like(dtype)) for index, dtype in enumerate(dtypes))
    for axis in axes:
        taps = taps.then("resize", axis.dim, 0, axis.taps)
    if (
        mode != "circular"
        and dims == [-1]
        and axes[0].needed > _LONGEST_IN_A_BLOCK
        and axes[0].taps <= _MOST_TAPS_IN_PIECES
    ):
        step = _in_pieces(signal, taps, axes[0])
    else:
        sizes = [checked_size(axis.needed) for axis in axes]
        sizes = sizes if mode == "circular" else [*map(runtime.padded_length, sizes)]
        for dim, size in zip(dims, sizes, strict=True):
            signal, taps = (each.then("resize", dim, 0, size) for each in (signal, taps))
        step = _circular(signal, taps, dims, sizes)
        for axis in axes:
            step = step.then("resize", axis.dim, axis.start, axis.length)
    return step.cast(types.promoted(*dtypes))


@opaque
def convolution(signal: Array, taps: Array, options: Options) -> Array:
    return common_library(signal, taps).call(_describe, options, (signal, taps))
