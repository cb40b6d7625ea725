"""A driver that runs no kernel, and as much of CuPy and PyTorch as a call reads. No array here has memory."""

import ctypes
import json
import math
import subprocess
import sysconfig
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np

DRIVER_SOURCE = Path(__file__).resolve().parents[1] / "tool/support/fake_driver.cpp"


class Driver:
    """Once it is loaded, it is this process's libcuda.so.1."""

    def __init__(self, folder: Path) -> None:
        library = folder / "libcuda.so.1"
        headers = Path(sysconfig.get_path("purelib"), "nvidia/cu13/include")
        flags = ["-std=c++20", "-shared", "-fPIC", "-Wl,-soname,libcuda.so.1", f"-I{headers}"]
        subprocess.run(["c++", *flags, DRIVER_SOURCE, "-o", library], check=True)
        self.take = ctypes.CDLL(str(library)).fake_take_launches
        self.take.restype = ctypes.c_char_p

    def launches(self, parameters: int = 0) -> list[dict[str, Any]]:
        """Those since the last call. Later ones will have so many of their parameters."""
        return [json.loads(line) for line in self.take(ctypes.c_size_t(parameters)).splitlines()]


STREAMS = {"cupy": [0, 0], "torch": [0, 0]}
"""The current one of each library on each GPU."""


class CupyArray:
    def __init__(self, like: np.ndarray, address: int = 4096, gpu: int = 0) -> None:
        self.like, self.shape, self.dtype, self.size = like, like.shape, like.dtype, like.size
        self._c_contiguous = like.flags.c_contiguous
        self.data = SimpleNamespace(ptr=address, device_id=gpu)

    def get(self) -> np.ndarray:
        return self.like


class DLTensor(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_void_p),
        ("device", ctypes.c_int32 * 2),
        ("ndim", ctypes.c_int32),
        ("type", ctypes.c_uint8 * 4),
        ("shape", ctypes.POINTER(ctypes.c_int64)),
        ("strides", ctypes.POINTER(ctypes.c_int64)),
        ("byte_offset", ctypes.c_uint64),
    )


def capsule(value: object, name: bytes) -> object:
    make = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
    return make(("PyCapsule_New", ctypes.pythonapi))(ctypes.addressof(value), name, None)


class OldTensor:
    """From before the exchange API."""

    def __init__(self, like: np.ndarray, address: int = 4096, gpu: int | None = 0, conjugated: bool = False) -> None:
        self.is_conj, self.is_neg = lambda: conjugated, lambda: False
        axes = ctypes.c_int64 * like.ndim
        self.axes = axes(*like.shape), axes(*(stride // like.itemsize for stride in like.strides))
        kind = ({"i": 0, "u": 1, "f": 2, "c": 5, "b": 6}[like.dtype.kind], 8 * like.itemsize, 1, 0)
        offset = math.gcd(address, 16)
        self.tensor = DLTensor(
            address - offset, (1, 0) if gpu is None else (2, gpu), like.ndim, kind, *self.axes, offset
        )


@ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object, ctypes.POINTER(DLTensor))
def describe(tensor: OldTensor, out: Any) -> int:  # noqa: ANN401
    out[0] = tensor.tensor
    return 0


@ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_int32, ctypes.c_int32, ctypes.POINTER(ctypes.c_void_p))
def current_stream(_: int, gpu: int, out: Any) -> int:  # noqa: ANN401
    out[0] = STREAMS["torch"][gpu]
    return 0


VERSION_1_3 = 3 << 32 | 1
EXCHANGE_API = (ctypes.c_void_p * 7)(
    VERSION_1_3, 0, 0, 0, 0, *(ctypes.cast(function, ctypes.c_void_p) for function in (describe, current_stream))
)


class Tensor(OldTensor):
    __dlpack_c_exchange_api__ = capsule(EXCHANGE_API, b"dlpack_exchange_api")


CUPY = SimpleNamespace(
    ndarray=CupyArray, cuda=SimpleNamespace(get_current_stream=lambda gpu: SimpleNamespace(ptr=STREAMS["cupy"][gpu]))
)
TORCH = SimpleNamespace(
    Tensor=OldTensor,
    cuda=SimpleNamespace(current_stream=lambda gpu: SimpleNamespace(cuda_stream=STREAMS["torch"][gpu])),
    utils=SimpleNamespace(dlpack=SimpleNamespace(to_dlpack=lambda tensor: capsule(tensor.tensor, b"dltensor"))),
)
