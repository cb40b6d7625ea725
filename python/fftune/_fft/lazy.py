"""Arrays that are never stored, but write the C++ that computes any one of their elements.

Before a transform, that element is asked for by its place. After it, a thread holds one element of the transform's
output, and an array that follows from this can give only that: it is *held*.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from fftune._fft.body import Body
from fftune._fft.dtypes import DType
from fftune._fft.index import Place
from fftune._fft.layout import Layout, Order, Shape

Kind = Literal["forward", "inverse", "r2c", "c2r", "dct2", "dct3"]
Move = tuple[object, ...]

MANY_TERMS = 3
"""The sum of fewer is the same in any order."""


class UnfusableError(Exception):
    """A step cannot be part of the job that holds its operand. The text says why."""


@dataclass(frozen=True, eq=False)
class Transform:
    source: "Lazy"
    kind: Kind
    dims: tuple[int, ...]
    """Of its axes, outermost first."""
    extents: Shape
    shape: Shape
    """Of its output."""

    @property
    def is_inverse_of_source(self) -> bool:
        """It is then the end of a convolution."""
        return self.source.held is not None


@dataclass(frozen=True)
class Held:
    transform: Transform
    locate: Callable[[Body, Place], Place]
    """From the element's place in the transform's output to its place in this array."""
    moves: tuple[Move, ...] = ()
    """Two arrays with the same have it at the same place."""
    has_gaps: bool = False
    """Some elements are held by no thread, and are zero."""
    terms: int = 1
    """At most so many threads add to one element, or from `MANY_TERMS` on any number."""

    @property
    def adds(self) -> bool:
        return self.terms > 1


@dataclass(frozen=True)
class Element:
    """A step that is being written, with the place of the transform's element that it has."""

    body: Body
    place: Place

    def read(self, array: "Lazy", place: Place) -> str:
        """The name of a value of the array's computed type. A held array has only one, wherever it is asked."""
        if array.held:
            return self.body.once(array, lambda: array.write(self, self.locate(array)))
        return self.body.once((array, place), lambda: array.write(self, place))

    def locate(self, array: "Lazy") -> Place:
        assert array.held
        return array.held.locate(self.body, self.place)


@dataclass(frozen=True, eq=False)
class Lazy:
    shape: Shape
    dtype: DType
    order: Order
    """In which it is best stored."""
    write: Callable[[Element, Place], str]
    loads: int = 0
    """At most, for one element."""
    held: Held | None = None
    streamed: int | None = None
    """A buffer that has one element for each of these."""
    zero_from: tuple[tuple[int, int], ...] = ()
    """Pairs of a dimension and an index from which all elements are zero."""
    constant: complex | None = None
    """The value of all elements, if they have one."""
    magnitude_of: "Lazy | None" = None

    @property
    def rank(self) -> int:
        return len(self.shape)

    def renamed(self, dtype: DType) -> "Lazy":
        """The same values, as another array."""
        return replace(self, dtype=dtype, write=lambda element, place: element.read(self, place))


def stored(buffer: int, layout: Layout) -> Lazy:
    def write(element: Element, place: Place) -> str:
        return element.body.load(buffer, layout, place)

    return Lazy(layout.shape, layout.dtype, layout.order, write, 1, streamed=buffer)
