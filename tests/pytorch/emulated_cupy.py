"""As much of CuPy as fftune.fft uses, on NumPy's arrays."""

import contextlib
from collections.abc import Callable, Iterator
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np
from emulated_gpu import EmulatedGpu


def make_cupy(gpu: EmulatedGpu) -> ModuleType:
    current = [0]

    @contextlib.contextmanager
    def device(index: int) -> Iterator[None]:
        current.append(index)
        yield
        current.pop()

    class Array(np.ndarray):
        def __array_finalize__(self, origin: np.ndarray) -> None:
            self.gpu = getattr(origin, "gpu", current[-1])

        def __array_wrap__(self, *arguments: Any) -> Any:  # noqa: ANN401
            assert self.gpu == current[-1], "CuPy computes on the current GPU, and the array is on another"
            return super().__array_wrap__(*arguments)

        @property
        def data(self) -> SimpleNamespace:
            start, end = np.lib.array_utils.byte_bounds(self)
            gpu.allow(start, end - start)
            return SimpleNamespace(ptr=self.ctypes.data, device_id=self.gpu)

        @property
        def device(self) -> Any:  # noqa: ANN401
            return device(self.gpu)

        def get(self) -> np.ndarray:
            return np.asarray(self)

    def on_gpu(function: Callable[..., np.ndarray]) -> Callable[..., Array]:
        return lambda *arguments, **keywords: function(*arguments, **keywords).view(Array)

    def stream(index: int | None = None) -> SimpleNamespace:
        return SimpleNamespace(ptr=gpu.streams[current[-1] if index is None else index], is_capturing=lambda: False)

    cupy = ModuleType("cupy")
    vars(cupy).update(
        {name: on_gpu(getattr(np, name)) for name in ("asarray", "empty", "ones", "zeros")},
        ndarray=Array,
        copyto=np.copyto,
        dtype=np.dtype,
        fft=np.fft,
        cuda=SimpleNamespace(
            Device=device, get_current_stream=stream, runtime=SimpleNamespace(getDevice=lambda: current[-1])
        ),
    )
    return cupy
