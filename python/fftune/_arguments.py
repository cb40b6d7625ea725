"""Arrays and scalars as the `arguments` of a kernel's JSON file."""

import math
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from fftune._arrays import kind_of
from fftune._command import Json
from fftune._errors import InputError


class Array(Protocol):
    """Of NumPy, CuPy or PyTorch."""

    @property
    def shape(self) -> tuple[int, ...]: ...

    @property
    def dtype(self) -> object: ...


@dataclass(frozen=True, kw_only=True, eq=False)
class Output:
    """A buffer that the kernel writes. The first array that is given says its type and length. None is written to."""

    like: Array | None = None
    """Gives only the type and the length."""
    initial: Array | None = None
    """What it holds before each launch, for a kernel that works in place."""
    expected: Array | None = None
    """What it must hold afterwards. Without it, each variant must agree with the untuned kernel."""


Argument = Array | np.generic | Output | Mapping[str, Any]


def describe_argument(argument: Argument, position: int) -> Json:
    """Its entry, with none of its arrays' values."""
    name = f"argument {position}"
    if isinstance(argument, Mapping):
        return {key: _absolute(value) if key in ("file", "expected") else value for key, value in argument.items()}
    if isinstance(argument, np.generic):
        return _scalar(argument, name)
    if not isinstance(argument, Output):
        return _buffer(argument, name)
    given = [_buffer(each, name) for each in (argument.like, argument.initial, argument.expected) if each is not None]
    if not given:
        raise InputError(f"{name}: an Output needs `like`, `initial` or `expected`")
    return given[0] | {"output": True}


def write_argument(argument: Argument, position: int, folder: Path) -> Json:
    """Its entry, with its arrays saved in `folder`."""
    entry = describe_argument(argument, position)
    if isinstance(argument, Output):
        arrays = {"file": argument.initial, "expected": argument.expected}
    elif isinstance(argument, Mapping | np.generic):
        arrays = {}
    else:
        arrays = {"file": argument}
        # The file gives it. With both, the results of earlier releases would be those of another kernel.
        del entry["count"]
    for key, array in arrays.items():
        if array is not None:
            entry[key] = f"argument {position}{'.expected' * (key == 'expected')}.npy"
            np.save(folder / entry[key], _on_host(array))
    return entry


def _absolute(path: object) -> object:
    """The JSON file is not in the working directory. What is no path is the command's to refuse."""
    return os.path.abspath(path) if isinstance(path, str | os.PathLike) else path


def _type_name(dtype: object) -> str:
    name = dtype.name if isinstance(dtype, np.dtype) else str(dtype).removeprefix("torch.")
    # See _on_host.
    return {"bool": "uint8", "complex32": "float16"}.get(name, name)


def _scalar(scalar: np.generic, name: str) -> Json:
    kind = _type_name(scalar.dtype)
    if scalar.dtype.kind in "biu":
        return {"scalar": kind, "value": int(scalar.item())}
    if (scalar.dtype.kind == "f" or kind == "bfloat16") and np.isfinite(scalar):
        return {"scalar": kind, "value": float(scalar.item())}
    raise InputError(f"{name}: {scalar!r} is not a finite real number")


def _buffer(array: Array, name: str) -> Json:
    if isinstance(array, int | float):
        raise InputError(f"{name}: {array} has no C++ type; use a NumPy scalar, such as np.int32(1) or np.float32(0.5)")
    if kind_of(type(array)) is None:
        kind = f"{type(array).__module__}.{type(array).__qualname__}"
        raise InputError(f"{name}: expected an array of NumPy, CuPy or PyTorch, not {kind}")
    if getattr(array.dtype, "hasobject", False):
        raise InputError(f"{name}: the array holds objects, not numbers")
    halves = 2 if str(array.dtype) == "torch.complex32" else 1
    return {"buffer": _type_name(array.dtype), "count": halves * math.prod(array.shape)}


def _on_host(array: Any) -> NDArray[Any]:  # noqa: ANN401
    """In C order. NumPy lacks two of PyTorch's types: a complex32 becomes two halves, and a bfloat16 a float32."""
    kind = kind_of(type(array))
    if kind == "cupy":
        array = array.get()
    elif kind == "torch":
        torch = sys.modules["torch"]
        array = torch.view_as_real(array.resolve_conj()) if array.dtype == torch.complex32 else array
        array = (array.float() if array.dtype == torch.bfloat16 else array).numpy(force=True)
    return np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
