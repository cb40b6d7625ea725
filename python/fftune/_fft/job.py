"""Writes one grid's job: the steps that load its input, multiply its bins and store the arrays that it holds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from fftune._fft.body import Body, Offset, Parameters
from fftune._fft.dtypes import DType
from fftune._fft.index import Batch, Index, Place
from fftune._fft.layout import Layout, Shape
from fftune._fft.lazy import Element, Lazy, Transform


class Output(NamedTuple):
    array: Lazy
    buffer: int


@dataclass(frozen=True)
class Job:
    """See tools/fftune/fused/job.hpp."""

    config: str
    load: str
    multiply: str
    store: str
    multiply_stores: bool
    headers: list[str]
    batch: list[int]
    offsets: list[Offset]
    numbers: list[int]
    alignments: list[int]
    element_stride: int
    stores_densely: bool
    buffers: list[int]
    """Which are its arrays."""


def transform_of(array: Lazy) -> Transform:
    assert array.held
    return array.held.transform


def _lengths(shape: Shape, transform: Transform, limits: dict[int, int]) -> Shape:
    return tuple(max(min(shape[dim], limits.get(dim, shape[dim])), 1) for dim in transform.dims)


def _wanted_lengths(array: Lazy, shape: Shape) -> Shape:
    """Of the transform's output, which has that shape. Its first moves may crop it."""
    assert array.held
    limits: dict[int, int] = {}
    for move in array.held.moves:
        match move:
            case ("fold", int(dim), int(start), int(length), "constant"):
                limits.setdefault(dim, length - start)
            case _:
                break
    return _lengths(shape, array.held.transform, limits)


def _element(parameters: Parameters, transform: Transform, lengths: Shape, streamed: int | None = None) -> Element:
    body = Body(parameters, streamed)
    batch = (Index.of(Batch(dimension)) for dimension in range(parameters.batch_rank))
    axes = {dim: body.axis(axis, lengths[axis]) for axis, dim in enumerate(transform.dims)}
    return Element(body, Place(tuple(axes.get(dim) or next(batch) for dim in range(transform.source.rank))))


def _store(element: Element, outputs: Sequence[Output], layouts: Sequence[Layout]) -> None:
    """Every load comes before the first store, which would otherwise hold the later ones back."""
    values = [element.read(array, element.place) for array, _ in outputs]
    for (array, buffer), value in zip(outputs, values, strict=True):
        assert array.held
        element.body.store(buffer, layouts[buffer], element.locate(array), value, adds=array.held.adds)


def _leading_strides(output: Output, layout: Layout, lengths: Shape) -> tuple[Index, list[int | None]]:
    """The offset of a transform in the output, and the stride of each axis where it has a plain one."""
    transform = transform_of(output.array)
    element = _element(Parameters(transform.source.rank - len(transform.dims)), transform, lengths)
    offset = element.locate(output.array).offset(layout.strides)
    strides = dict(offset.local_terms)
    return offset, [strides.get(element.place.indices[dim].local_terms[0][0]) for dim in transform.dims]


def _config(first: Transform, last: Transform, input_lengths: Shape, output_lengths: Shape) -> str:
    def axes(lengths: Shape) -> str:
        return "x".join(map(str, lengths))

    words = [axes(first.extents), "grid", "fp64" if first.source.dtype.part == DType.float64 else "fp32"]
    words += [first.kind] if last is first else ["r2c" if first.kind == "r2c" else "c2c", "convolution"]
    for word, lengths, shape in (("in", input_lengths, first.source.shape), ("out", output_lengths, last.shape)):
        if lengths != _lengths(shape, first, {}):
            words.append(f"{word}={axes(lengths)}")
    return ",".join(words)


def write_job(last: Transform, outputs: Sequence[Output], layouts: Sequence[Layout]) -> Job:
    """The outputs are held by the transform, or if that ends a convolution, by the one that starts it."""
    first = transform_of(last.source) if last.is_inverse_of_source else last
    source = first.source
    stored = [output for output in outputs if transform_of(output.array) is last]
    between = [output for output in outputs if transform_of(output.array) is not last]
    batch = [length for dim, length in enumerate(source.shape) if dim not in first.dims]
    precision = source.dtype.computed

    input_lengths = _lengths(source.shape, first, dict(source.zero_from))
    wanted = (_wanted_lengths(output.array, last.shape) for output in stored)
    output_lengths = tuple(map(max, zip(*wanted, strict=True)))
    offset, strides = _leading_strides(stored[0], layouts[stored[0].buffer], output_lengths)
    parameters = Parameters(len(batch), [stored[0].buffer])
    parameters.offset(offset, is_address=True)

    load = _element(parameters, first, input_lengths, source.streamed)
    loaded = precision.part if first.kind in ("r2c", "dct2", "dct3") else precision.complex
    load.body.add(f"return {load.body.converted(load.read(source, load.place), loaded)};")

    multiply = _element(parameters, first, _lengths(first.shape, first, {}))
    if last is not first:
        product = multiply.body.converted(multiply.read(last.source, multiply.place), precision.complex)
        _store(multiply, between, layouts)
        multiply.body.add(f"held = {product};")

    store = _element(parameters, last, output_lengths)
    _store(store, stored, layouts)

    leading = stored[0].array
    assert leading.held
    dense_strides = [math.prod(output_lengths[axis + 1 :]) for axis in range(len(strides))]
    return Job(
        config=_config(first, last, input_lengths, output_lengths),
        load=load.body.text(),
        multiply="" if last is first else multiply.body.text(),
        store=store.body.text(),
        multiply_stores=bool(between),
        headers=sorted(parameters.headers),
        batch=batch,
        offsets=parameters.offsets,
        numbers=parameters.numbers,
        alignments=[layouts[buffer].dtype.bytes for buffer in parameters.buffers],
        element_stride=min(
            (abs(stride) for stride, length in zip(strides, output_lengths, strict=True) if stride and length > 1),
            default=1,
        ),
        stores_densely=not leading.held.moves and leading.dtype == precision.complex and strides == dense_strides,
        buffers=parameters.buffers,
    )
