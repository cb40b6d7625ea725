"""What is needed of PyTorch or CuPy. Neither is imported before one of its arrays arrives."""

import importlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from fftune._arrays import kind_of
from fftune._fft.dtypes import DType
from fftune._fft.layout import Layout
from fftune._fft.recipe import Step

Array = Any
Options = tuple[Any, ...]
"""The arguments of a call that are no arrays. Plans are looked up by them."""


class Types(NamedTuple):
    """Where the libraries differ in the types of results."""

    of_integers: DType
    half_complex: DType

    def floating(self, dtype: DType) -> DType:
        return self.of_integers if dtype.is_exact else dtype

    def complex(self, dtype: DType) -> DType:
        return self.half_complex if dtype.part == DType.float16 else dtype.complex

    def promoted(self, *dtypes: DType) -> DType:
        """Of a product of these."""
        parts = {dtype.part for dtype in dtypes if not dtype.is_exact} or {self.of_integers}
        part = DType.float64 if DType.float64 in parts else parts.pop() if len(parts) == 1 else DType.float32
        return self.complex(part) if any(dtype.is_complex for dtype in dtypes) else part


Describe = Callable[..., Step]
"""Takes `Types`, the list of the arrays' layouts, and options. It raises if those are wrong."""


class Memory(Protocol):
    """What a launch needs."""

    def layout(self, array: Array) -> Layout: ...

    def gpu(self, array: Array) -> int:
        """Raises if it is on none."""

    def address(self, array: Array, /) -> int: ...

    def stream(self, gpu: int) -> int: ...

    def allocator(self, layout: Layout, gpu: int, zeroed: bool) -> Callable[[], Array]: ...


class Library(Protocol):
    """What the functions of `fftune.fft` need."""

    def call(self, describe: Describe, options: Options, arrays: Sequence[Array]) -> Array:
        """Runs what is described, with all that the library does around a function, such as autograd."""

    def layout(self, array: Array) -> Layout: ...

    def ones(self, length: int, like: Array) -> Array:
        """Real, in the precision and on the GPU of the other."""

    def reciprocal(self, array: Array) -> Array: ...

    def refusal(self, small: Array, is_faulty: Callable[[Array], Array], message: str) -> Callable[[], None]:
        """What raises a RuntimeError if the array is faulty. It waits for the GPU, so launch other work first."""

    def as_pairs(self, array: Array) -> Array:
        """Complex values as a last dimension of two reals."""

    def write_out(self, result: Array, out: Array) -> Array: ...

    def shifted(self, array: Array, dims: Sequence[int] | int | None, inverse: bool) -> Array: ...


_LIBRARIES: dict[type, Library] = {}


def library_of(array: Array) -> Library:
    if (known := _LIBRARIES.get(type(array))) is not None:
        return known
    kind = kind_of(type(array))
    if kind not in ("torch", "cupy"):
        raise TypeError(f"the input must be a PyTorch tensor or a CuPy array, not {type(array).__qualname__}")
    library: Library = importlib.import_module(f"fftune._fft.{kind}_library").LIBRARY
    return _LIBRARIES.setdefault(type(array), library)


def common_library(first: Array, second: Array) -> Library:
    if library_of(first) is not library_of(second):
        raise TypeError("the arrays must all be PyTorch's, or all CuPy's")
    return library_of(first)
