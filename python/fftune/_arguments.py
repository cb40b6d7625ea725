"""NumPy arrays and scalars as the `arguments` of a kernel's JSON file."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fftune._command import Json
from fftune._errors import InputError


@dataclass(frozen=True, kw_only=True, eq=False)
class Output:
    """A buffer that the kernel writes. The first array that is given says its type and length. None is written to."""

    like: NDArray[Any] | None = None
    """Gives only the type and the length."""
    initial: NDArray[Any] | None = None
    """What it holds before each launch, for a kernel that works in place."""
    expected: NDArray[Any] | None = None
    """What it must hold afterwards. Without it, each variant must agree with the untuned kernel."""


Argument = NDArray[Any] | np.generic | Output | Mapping[str, Any]


def write_argument(argument: Argument, name: str, folder: Path) -> Json:
    """Saves its arrays in `folder` under `name`, and returns its entry."""
    if isinstance(argument, Mapping):
        return {key: _absolute(value) if key in ("file", "expected") else value for key, value in argument.items()}
    if isinstance(argument, np.generic):
        return _scalar(argument, name)
    if isinstance(argument, Output):
        return _write_output(argument, name, folder)
    array = _checked(argument, name)
    return {"buffer": _type_name(array.dtype), "file": _save(array, folder / f"{name}.npy")}


def _absolute(path: object) -> object:
    """The JSON file is not in the working directory. What is no path is the command's to refuse."""
    return os.path.abspath(path) if isinstance(path, str | os.PathLike) else path


def _type_name(dtype: np.dtype[Any]) -> str:
    return "uint8" if dtype.kind == "b" else dtype.name


def _scalar(scalar: np.generic, name: str) -> Json:
    kind = _type_name(scalar.dtype)
    if scalar.dtype.kind in "biu":
        return {"scalar": kind, "value": int(scalar.item())}
    if (scalar.dtype.kind == "f" or kind == "bfloat16") and np.isfinite(scalar):
        return {"scalar": kind, "value": float(scalar.item())}
    raise InputError(f"{name}: {scalar!r} is not a finite real number")


def _write_output(output: Output, name: str, folder: Path) -> Json:
    given = [_checked(array, name) for array in (output.like, output.initial, output.expected) if array is not None]
    if not given:
        raise InputError(f"{name}: an Output needs `like`, `initial` or `expected`")
    entry = {"buffer": _type_name(given[0].dtype), "count": given[0].size, "output": True}
    if output.initial is not None:
        entry["file"] = _save(output.initial, folder / f"{name}.npy")
    if output.expected is not None:
        entry["expected"] = _save(output.expected, folder / f"{name}.expected.npy")
    return entry


def _checked(array: object, name: str) -> NDArray[Any]:
    if isinstance(array, int | float):
        raise InputError(f"{name}: {array} has no C++ type; use a NumPy scalar, such as np.int32(1) or np.float32(0.5)")
    if not isinstance(array, np.ndarray):
        kind = f"{type(array).__module__}.{type(array).__qualname__}"
        raise InputError(f"{name}: expected a NumPy array, not {kind}; see cupy.asnumpy() and Tensor.numpy(force=True)")
    if array.dtype.hasobject:
        raise InputError(f"{name}: the array holds objects, not numbers")
    return array


def _save(array: NDArray[Any], file: Path) -> str:
    np.save(file, np.ascontiguousarray(array, array.dtype.newbyteorder("<")))
    return file.name
