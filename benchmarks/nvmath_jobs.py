"""The jobs of python_fft.py in nvmath-python, with their element-wise steps in cuFFT's callbacks.

Each function plans a job for its inputs, and returns what runs it. nvmath copies the input of every c2r transform.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import nvmath
import torch
from numpy import float32, uint64

Run: TypeAlias = Callable[[], torch.Tensor]
Device: TypeAlias = Any
"""An argument of a callback, whose type Numba gives."""


class Step(NamedTuple):
    ltoir: bytes
    info: torch.Tensor
    """The callback gets its address."""


def type_name(dtype: torch.dtype) -> str:
    return str(dtype).removeprefix("torch.")


def prolog(load: Callable[..., object], dtype: torch.dtype, info: torch.Tensor) -> Step:
    return Step(nvmath.fft.compile_prolog(load, type_name(dtype), type_name(info.dtype)), info)


def epilog(store: Callable[..., None], dtype: torch.dtype, info: torch.Tensor) -> Step:
    return Step(nvmath.fft.compile_epilog(store, type_name(dtype), type_name(info.dtype)), info)


class Planned:
    """A transform of arrays like x. It keeps the tensors that its callbacks use."""

    def __init__(
        self,
        x: torch.Tensor,
        axes: Sequence[int],
        direction: str = "forward",
        *,
        steps: dict[str, Step] | None = None,
        **options: object,
    ) -> None:
        self._direction = direction
        self._steps = steps or {}
        self._plan = nvmath.fft.FFT(x, axes=axes, options=options)
        self._plan.plan(
            **{name: {"ltoir": code, "data": info.data_ptr()} for name, (code, info) in self._steps.items()}
        )

    def __call__(self, operand: torch.Tensor) -> torch.Tensor:
        self._plan.reset_operand_unchecked(operand)
        result: torch.Tensor = self._plan.execute(direction=self._direction)
        return result


def times_on_load(factors: torch.Tensor) -> Step:
    period = uint64(factors.numel())

    def load(data: Device, at: Device, info: Device, _: Device) -> Device:
        return data[at] * info[at % period]

    return prolog(load, factors.dtype, factors)


def times_on_store(factors: torch.Tensor, points: int) -> Step:
    """With the scale of an inverse transform of so many points."""
    period, scale = uint64(factors.numel()), float32(1 / points)

    def store(data: Device, at: Device, value: Device, info: Device, _: Device) -> None:
        data[at] = value * info[at % period] * scale

    return epilog(store, factors.dtype, factors)


def inverse(x: torch.Tensor) -> Run:
    scale = float32(1 / x.shape[-1])

    def store(data: Device, at: Device, value: Device, _info: Device, _: Device) -> None:
        data[at] = value * scale

    transform = Planned(x, [-1], "inverse", steps={"epilog": epilog(store, x.dtype, x)})
    return lambda: transform(x)


def propagation(u: torch.Tensor, h: torch.Tensor) -> Run:
    there = Planned(u, [-2, -1], steps={"epilog": times_on_store(h, h.numel())})
    back = Planned(u, [-2, -1], "inverse", inplace=True)
    return lambda: back(there(u))


def slices(u: torch.Tensor, h: torch.Tensor, layers: torch.Tensor) -> Run:
    product = times_on_store(h, h.numel())
    theres = [Planned(u, [-2, -1], steps={"prolog": times_on_load(layer), "epilog": product}) for layer in layers]
    back = Planned(u, [-2, -1], "inverse", inplace=True)

    def run() -> torch.Tensor:
        wave = u
        for there in theres:
            wave = back(there(wave))
        return wave

    return run


def causal(x: torch.Tensor, taps: torch.Tensor) -> Run:
    n = x.shape[-1]
    length, padded_length = uint64(n), uint64(2 * n)

    def load(_data: Device, at: Device, rows: Device, _: Device) -> Device:
        point = at % padded_length
        return rows[at // padded_length * length + point] if point < length else float32(0)

    padded = x.new_empty(*x.shape[:-1], 2 * n)  # gives the plan its shape, and is never read
    spectra = torch.fft.rfft(taps, 2 * n)
    steps = {"prolog": prolog(load, x.dtype, x), "epilog": times_on_store(spectra, 2 * n)}
    there = Planned(padded, [-1], steps=steps)
    back = Planned(there(padded), [-1], "inverse", fft_type="C2R")

    def run() -> torch.Tensor:
        torch.fft.rfft(taps, 2 * n, out=spectra)
        return back(there(padded))[..., :n]

    return run


def spectrogram(x: torch.Tensor, window: torch.Tensor) -> Run:
    """As torch.stft frames by default: a hop of a quarter, and reflections at both ends."""
    n, last = len(window), x.shape[-1] - 1
    hop = n // 4
    count = x.shape[-1] // hop + 1
    points, frames_of_row = uint64(n), uint64(count)

    def load(weights: Device, at: Device, rows: Device, _: Device) -> Device:
        frame, point = at // points, at % points
        sample = abs(int(frame % frames_of_row) * hop + int(point) - n // 2)
        return rows[int(frame // frames_of_row) * (last + 1) + last - abs(last - sample)] * weights[point]

    def store(_data: Device, at: Device, value: Device, powers: Device, _: Device) -> None:
        powers[at] = value.real * value.real + value.imag * value.imag

    frames = x.new_empty(len(x), count, n)  # a callback has one pointer of its own, so the window comes in here
    frames[0, 0] = window
    power = x.new_empty(len(x), count, n // 2 + 1)
    steps = {"prolog": prolog(load, x.dtype, x), "epilog": epilog(store, torch.complex64, power)}
    transform = Planned(frames, [-1], steps=steps)

    def run() -> torch.Tensor:
        transform(frames)
        return power.mT

    return run


def correlation(a: torch.Tensor, b: torch.Tensor) -> Run:
    scale = float32(1 / math.prod(a.shape[-2:]))

    def keep(_data: Device, at: Device, value: Device, kept: Device, _: Device) -> None:
        kept[at] = value.conjugate() * scale

    conjugates = torch.fft.rfft2(b).contiguous()
    first = Planned(b, [-2, -1], steps={"epilog": epilog(keep, conjugates.dtype, conjugates)})
    second = Planned(a, [-2, -1], steps={"epilog": times_on_store(conjugates, 1)})
    back = Planned(conjugates, [-2, -1], "inverse", fft_type="C2R")

    def run() -> torch.Tensor:
        first(b)
        return back(second(a))

    return run
