"""Writes the C++ of one step of a job. kernels/workloads/fused_steps.cuh has what it calls.

A number that may change with the batch is a parameter of the launch, and any other is compiled in.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from fftune._fft.dtypes import DType
from fftune._fft.index import Batch, Derived, Index, Local, Place
from fftune._fft.layout import Layout

Padding = Literal["constant", "reflect", "replicate", "circular", "stretch"]

_Item = TypeVar("_Item")
_NARROW = 2**28


def _appended(items: list[_Item], item: _Item) -> int:
    items.append(item)
    return len(items) - 1


class Offset(NamedTuple):
    """See tools/fftune/fused/job.hpp."""

    start: int
    strides: list[int]
    is_address: bool


@dataclass
class Parameters:
    """What the steps of one job share. Equal values are not merged, since that would depend on the batch."""

    batch_rank: int
    buffers: list[int] = field(default_factory=list)
    offsets: list[Offset] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    headers: set[str] = field(default_factory=set)

    def array(self, buffer: int) -> int:
        return self.buffers.index(buffer) if buffer in self.buffers else _appended(self.buffers, buffer)

    def offset(self, index: Index, *, is_address: bool) -> int:
        strides = [0] * self.batch_rank
        for term, factor in index.terms:
            if isinstance(term, Batch):
                strides[term.dimension] += factor
        return _appended(self.offsets, Offset(index.constant, strides, is_address))

    def number(self, value: int) -> str:
        return f"numbers[{_appended(self.numbers, value)}]"


def _dense_dims(layout: Layout, place: Place) -> set[int]:
    """Those whose strides follow from the transform's extents alone."""
    dims = set()
    expected = 1
    for dim in reversed(layout.order):
        if layout.strides[dim] == 0 or layout.shape[dim] == 1:
            dims.add(dim)
        elif layout.strides[dim] == expected:
            dims.add(dim)
            expected = 0 if place.indices[dim].shared_terms else expected * layout.shape[dim]
    return dims


class Body:
    def __init__(self, parameters: Parameters, streamed: int | None = None) -> None:
        """`streamed` is a buffer that is read only once, and so should not stay in the cache."""
        self._parameters = parameters
        self._streamed = streamed
        self._lines: list[str] = []
        self._names: dict[str, str] = {}
        self._values: dict[object, str] = {}

    def text(self) -> str:
        return "".join(f"    {line}\n" for line in self._lines)

    def add(self, statement: str) -> None:
        self._lines.append(statement)

    def let(self, expression: str) -> str:
        if expression not in self._names:
            self._names[expression] = f"v{len(self._names)}"
            self.add(f"[[maybe_unused]] const auto {self._names[expression]} = {expression};")
        return self._names[expression]

    def once(self, key: object, write: Callable[[], str]) -> str:
        if key not in self._values:
            self._values[key] = write()
        return self._values[key]

    def type_name(self, dtype: DType) -> str:
        if dtype.header:
            self._parameters.headers.add(dtype.header)
        return dtype.cpp

    def converted(self, value: str, dtype: DType) -> str:
        return self.let(f"to<{self.type_name(dtype)}>({value})")

    def axis(self, number: int, count: int) -> Index:
        """The coordinate along one of the transform's axes."""
        wide = self.let(f"static_cast<Wide>(at[{number}])")
        return Index.of(Local(self.let(f"static_cast<int>({wide})"), wide, count))

    def within(self, index: Index, length: int) -> str | None:
        """The condition that an array of that length has the index, or None if it always has."""
        bounds = index.bounds
        if bounds and bounds[0] >= 0 and bounds[1] < length:
            return None
        span, local = self._span(index, length)
        return self.let(f"{span}.holds({local})")

    def padded(self, index: Index, length: int, mode: Padding, padded_length: int) -> Index:
        """What an index outside an array of that length stands for."""
        if mode == "reflect" and index.shared_terms and index.local_terms:
            span, local = self._span(index, length, is_near=padded_length - length < _NARROW)
            return index.shared_part + self._local(f"{span}.reflected({local})", None)
        kind = self._integer_type(index, padded_length)
        own = self._sum(index.local_part, kind)
        whole = f"static_cast<{kind}>({self._shared(index)} + {own})"
        count = self._size(index, length)
        if mode == "reflect":
            expression = f"Span<{kind}>(0, {count}).reflected({whole})"
        elif mode == "stretch":
            expression = f"stretched<{kind}>({whole}, {count}, {self._size(index, padded_length - length)})"
        else:
            expression = f"{'wrapped' if mode == 'circular' else 'replicated'}<{kind}>({whole}, {count})"
        if not index.local_terms:
            return Index.of(Derived(self.let(expression)))
        return self._local(expression, length if index.bounds else None)

    def load(self, buffer: int, layout: Layout, place: Place) -> str:
        """Zero where the place does not exist."""
        function = "load_once" if buffer == self._streamed else "gpu::load_table"
        value = f"{function}({self._address(buffer, layout, place, 'const ')})"
        value = f"to<{layout.dtype.computed.cpp}>({value})"
        if place.conditions:
            value = f"{' && '.join(place.conditions)} ? {value} : {layout.dtype.computed.cpp}{{}}"
        name = self.let(value)
        name = self.let(f"conjugate({name})") if layout.is_conjugate else name
        return self.let(f"-{name}") if layout.is_negative else name

    def store(self, buffer: int, layout: Layout, place: Place, value: str, *, adds: bool) -> None:
        address = self._address(buffer, layout, place, "")
        statement = f"{'accumulate' if adds else 'store_once'}({address}, {self.converted(value, layout.dtype)});"
        self.add(f"if ({' && '.join(place.conditions)}) {statement}" if place.conditions else statement)

    def _address(self, buffer: int, layout: Layout, place: Place, qualifier: str) -> str:
        # The stride of a dimension of one element may be anything, and must not make another program.
        strides = [
            0 if length == 1 and index.bounds else stride
            for length, stride, index in zip(layout.shape, layout.strides, place.indices, strict=True)
        ]
        array, offset = self._parameters.array(buffer), self._offset(place.offset(strides), is_address=True)
        terms = [self.let(f"array<{qualifier}{self.type_name(layout.dtype)}>({array}, {offset})")]
        dense_dims = _dense_dims(layout, place)
        for dim, index in enumerate(place.indices):
            if index.local_terms:
                factor = strides[dim] if dim in dense_dims else self._parameters.number(strides[dim])
                terms.append(f"{self._sum(index.local_part, 'Wide')} * {factor}")
        return " + ".join(terms)

    def _local(self, expression: str, count: int | None) -> Index:
        name = self.let(expression)
        return Index.of(Local(name, f"static_cast<Wide>({name})", count))

    def _shared(self, index: Index) -> str:
        return self._offset(index) if index.shared_terms else f"Wide{{{index.constant}}}"

    def _offset(self, index: Index, *, is_address: bool = False) -> str:
        """All of it but its local terms."""
        derived = [(term, factor) for term, factor in index.terms if isinstance(term, Derived)]
        terms = (f"{term.name} * {self._parameters.number(factor)}" for term, factor in derived)
        return " + ".join([f"offsets[{self._parameters.offset(index, is_address=is_address)}]", *terms])

    def _size(self, index: Index, size: int) -> str:
        """Of a dimension that has this index."""
        return str(size) if index.bounds else self._parameters.number(size)

    def _span(self, index: Index, length: int, *, is_near: bool = True) -> tuple[str, str]:
        kind = self._integer_type(index.local_part) if is_near else "Wide"
        span = self.let(f"Span<{kind}>({self._shared(index)}, {self._size(index, length)})")
        return span, self._sum(index.local_part, kind)

    @staticmethod
    def _integer_type(index: Index, *sizes: int) -> str:
        numbers: Sequence[int] = (*index.bounds, *sizes) if index.bounds else [_NARROW]
        return "int" if max(map(abs, numbers)) < _NARROW else "Wide"

    @staticmethod
    def _sum(index: Index, kind: str) -> str:
        terms = [f"{term.name if kind == 'int' else term.wide_name} * {factor}" for term, factor in index.local_terms]
        return f"({' + '.join(terms) or 0})"
