"""What python_fft.py times: a list of usual calls and jobs, and any number of them at sizes that are drawn."""

import functools
import math
import random
from collections.abc import Callable
from typing import Any, NamedTuple

import torch

Array = Any
Shape = tuple[int, ...]


class Case(NamedTuple):
    name: str
    function: Callable[..., Array]
    """Takes a module like torch.fft, and the inputs."""
    shape: Shape
    """Of the first input, behind a batch that fills the size that was asked for."""
    dtype: torch.dtype = torch.complex64
    others: Callable[[torch.Tensor], list[torch.Tensor]] = lambda _: []
    is_job: bool = False
    """It runs as PyTorch's own functions under the back end."""
    in_nvmath: str | None = None
    """A function of nvmath_jobs.py, for a case with steps that a callback can take."""
    real_extents: Shape = ()
    """If the input is a half spectrum, it must be one of reals, or cuFFT's result is undefined."""

    def in_double(self) -> "Case":
        dtype = torch.promote_types(self.dtype, torch.float64)
        return self._replace(name=f"{self.name} in double", dtype=dtype, in_nvmath=None)

    def inputs(self, mebibytes: float) -> list[torch.Tensor]:
        batch = max(int(mebibytes * 2**20) // (math.prod(self.shape) * self.dtype.itemsize), 1)
        if rank := len(self.real_extents):
            reals = torch.randn(batch, *self.shape[:-rank], *self.real_extents, dtype=self.dtype.to_real())
            first = torch.fft.rfftn(reals, dim=[*range(-rank, 0)]).contiguous()
        else:
            first = torch.randn(batch, *self.shape, dtype=self.dtype)
        return [first, *self.others(first)]


def named(name: str, extents: Shape) -> str:
    return f"{name} {'x'.join(map(str, extents))}"


def one_like(x: torch.Tensor) -> list[torch.Tensor]:
    return [torch.randn_like(x[0])]


def window(n: int) -> Callable[[torch.Tensor], list[torch.Tensor]]:
    return lambda x: [torch.hann_window(n, dtype=x.dtype.to_real())]


def transform(kind: str, *extents: int) -> Case:
    name = kind + ("", "2", "n")[len(extents) - 1]
    where = (extents[0], -1) if len(extents) == 1 else (extents, tuple(range(-len(extents), 0)))
    case = Case(named(name, extents), lambda fft, x: getattr(fft, name)(x, *where), extents)
    if kind == "irfft":
        return case._replace(shape=(*extents[:-1], extents[-1] // 2 + 1), real_extents=extents)
    dtype = torch.float32 if kind == "rfft" else torch.complex64
    return case._replace(dtype=dtype, in_nvmath="inverse" if name == "ifft" else None)


def middle_axis(n: int) -> Case:
    return Case(f"a middle axis {n}", lambda fft, x: fft.fft(x, None, 1), (n, 256))


def padded(n: int) -> Case:
    return Case(f"rfft padded twofold {n}", lambda fft, x: fft.rfft(x, n), (n // 2,), torch.float32)


def stft(n: int) -> Case:
    return Case(f"stft {n}", lambda fft, x, w: fft.stft(x, n, window=w), (2**19,), torch.float32, window(n))


def istft(n: int) -> Case:
    def function(fft: Any, x: Array, w: Array) -> Array:  # noqa: ANN401
        return fft.istft(x.mT, n, window=w)

    return Case(f"istft {n}", function, (500, n // 2 + 1), others=window(n), real_extents=(n,))


def propagation(*extents: int) -> Case:
    def function(fft: Any, u: Array, h: Array) -> Array:  # noqa: ANN401
        return fft.ifft2(fft.fft2(u) * h)

    return Case(named("propagation", extents), function, extents, others=one_like, is_job=True, in_nvmath="propagation")


def slices(*extents: int) -> Case:
    def function(fft: Any, u: Array, h: Array, layers: Array) -> Array:  # noqa: ANN401
        for layer in layers:
            u = fft.ifft2(fft.fft2(u * layer) * h)
        return u

    def others(x: torch.Tensor) -> list[torch.Tensor]:
        return [*one_like(x), torch.stack(8 * one_like(x))]

    return Case(named("eight slices", extents), function, extents, others=others, is_job=True, in_nvmath="slices")


def causal(n: int) -> Case:
    def function(fft: Any, x: Array, taps: Array) -> Array:  # noqa: ANN401
        return fft.irfft(fft.rfft(x, 2 * n) * fft.rfft(taps, 2 * n))[..., :n]

    channels = min(768, 2**22 // n)
    return Case(f"causal {n}", function, (channels, n), torch.float32, one_like, True, "causal")


def spectrogram(n: int) -> Case:
    def function(fft: Any, x: Array, w: Array) -> Array:  # noqa: ANN401
        return fft.stft(x, n, window=w).abs() ** 2

    return Case(f"spectrogram {n}", function, (2**19,), torch.float32, window(n), True, "spectrogram")


def correlation(*extents: int) -> Case:
    def function(fft: Any, a: Array, b: Array) -> Array:  # noqa: ANN401
        return fft.irfft2(fft.rfft2(a) * fft.rfft2(b).conj(), extents)

    def others(x: torch.Tensor) -> list[torch.Tensor]:
        return [torch.randn_like(x)]

    return Case(named("correlation", extents), function, extents, torch.float32, others, True, "correlation")


TRANSFORMS: list[Callable[..., Case]] = [
    functools.partial(transform, kind) for kind in ("fft", "rfft", "ifft", "irfft")
]

USUAL = [
    *(make(n) for make in (*TRANSFORMS, middle_axis, padded, stft, istft) for n in (1024, 4096)),
    *(transform(kind, *extents) for kind in ("fft", "rfft") for extents in ((128,) * 2, (256,) * 2, (1024,) * 2)),
    *(transform(kind, 32, 32, 32) for kind in ("fft", "rfft")),
    *(propagation(n, n) for n in (256, 512, 1024)),
    slices(128, 128),
    causal(4096),
    spectrogram(1024),
    correlation(512, 512),
]


def _even_istft(n: int) -> Case:
    """PyTorch 2.11 cannot compile it at an odd size."""
    return istft(n + n % 2)


# What makes a case, its number of axes, and the powers of two between which each extent lies.
_FAMILIES: list[tuple[Callable[..., Case], int, int, int]] = [
    *((make, *ranges) for make in TRANSFORMS for ranges in ((1, 2, 14), (1, 14, 23), (2, 4, 12), (3, 4, 8))),
    *((make, 1, 6, 13) for make in (middle_axis, padded, stft, _even_istft, spectrogram)),
    (causal, 1, 7, 17),
    (propagation, 2, 5, 11),
    (correlation, 2, 5, 11),
]


def _is_smooth(number: int) -> bool:
    return math.gcd(number, 210**32) == number


def _extent(generator: random.Random, low: int, high: int) -> int:
    """A third are powers of two, a half have no prime factor over 7, and the rest are any number."""
    exponent, kind = generator.uniform(low, high), generator.randrange(6)
    extent = 1 << round(exponent) if kind < 2 else int(2**exponent)
    while kind < 5 and not _is_smooth(extent):
        extent += 1
    return extent


def drawn(count: int, seed: int) -> list[Case]:
    """The families take turns. A fifth of the cases are in double precision."""
    generator = random.Random(seed)
    cases = []
    for index in range(count):
        make, rank, low, high = _FAMILIES[index % len(_FAMILIES)]
        case = make(*(_extent(generator, low, high) for _ in range(rank)))
        cases.append(case.in_double() if generator.randrange(5) == 0 else case)
    return cases
