"""Times fftune.fft and the back end of torch.compile beside eager mode, inductor, CuPy and nvmath-python."""

import argparse
import contextlib
import functools
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

import cupy
import nvmath_jobs
import torch

import fftune

COMPLEX = torch.complex64
OURS = fftune.fft
TORCH = SimpleNamespace(**vars(torch.fft), stft=functools.partial(torch.stft, return_complex=True), istft=torch.istft)

FIRST_CALL = """import time, torch
x = torch.ones({}, device="cuda", dtype=torch.complex64)
torch.cuda.synchronize()
start = time.perf_counter()
from fftune import fft
fft.fftn(x, dim=range(1, x.ndim))
torch.cuda.synchronize()
print(time.perf_counter() - start)"""


class Case(NamedTuple):
    name: str
    function: Callable[..., Any]
    """Takes a module like torch.fft, and the inputs."""
    shape: tuple[int, ...]
    """Of the first input, behind a batch that fills the size that was asked for."""
    dtype: torch.dtype = COMPLEX
    others: Callable[[torch.Tensor], list[torch.Tensor]] = lambda _: []
    is_job: bool = False
    """It runs as PyTorch's own functions under the back end."""
    in_nvmath: Callable[..., nvmath_jobs.Run] | None = None
    """For a case with steps that a callback can take."""
    is_half_spectrum: bool = False
    """Its first and last bins must be real, or cuFFT's result is undefined."""


def one_like(x: torch.Tensor) -> list[torch.Tensor]:
    return [torch.randn_like(x[0])]


def slices(fft: Any, u: Any, h: Any, layers: Any) -> Any:  # noqa: ANN401
    for layer in layers:
        u = fft.ifft2(fft.fft2(u * layer) * h)
    return u


def calls(n: int) -> list[Case]:
    def window(x: torch.Tensor) -> list[torch.Tensor]:
        return [torch.hann_window(n, device=x.device)]

    return [
        Case(f"fft {n}", lambda fft, x: fft.fft(x), (n,)),
        Case(f"rfft {n}", lambda fft, x: fft.rfft(x), (n,), torch.float32),
        Case(f"ifft {n}", lambda fft, x: fft.ifft(x), (n,), in_nvmath=nvmath_jobs.inverse),
        Case(f"irfft {n}", lambda fft, x: fft.irfft(x), (n // 2 + 1,), is_half_spectrum=True),
        Case(f"a middle axis {n}", lambda fft, x: fft.fft(x, None, 1), (n, 256)),
        Case(f"rfft padded twofold {n}", lambda fft, x: fft.rfft(x, n), (n // 2,), torch.float32),
        Case(f"stft {n}", lambda fft, x, w: fft.stft(x, n, window=w), (2**19,), torch.float32, window),
        Case(
            f"istft {n}",
            lambda fft, x, w: fft.istft(x.mT, n, window=w),
            (500, n // 2 + 1),
            others=window,
            is_half_spectrum=True,
        ),
    ]


CASES = [
    *calls(1024),
    *calls(4096),
    *(Case(f"fft2 {n}x{n}", lambda fft, x: fft.fft2(x), (n, n)) for n in (128, 256, 1024)),
    *(Case(f"rfft2 {n}x{n}", lambda fft, x: fft.rfft2(x), (n, n), torch.float32) for n in (128, 256, 1024)),
    Case("fftn 32x32x32", lambda fft, x: fft.fftn(x, None, (1, 2, 3)), (32, 32, 32)),
    Case("rfftn 32x32x32", lambda fft, x: fft.rfftn(x, None, (1, 2, 3)), (32, 32, 32), torch.float32),
    *(
        Case(
            f"propagation {n}x{n}",
            lambda fft, u, h: fft.ifft2(fft.fft2(u) * h),
            (n, n),
            COMPLEX,
            one_like,
            True,
            nvmath_jobs.propagation,
        )
        for n in (256, 512, 1024)
    ),
    Case("power along a middle axis", lambda fft, x: abs(fft.fft(x, None, 1)) ** 2, (1024, 256), is_job=True),
    Case(
        "eight slices 128x128",
        slices,
        (128, 128),
        COMPLEX,
        lambda x: [*one_like(x), torch.stack(8 * one_like(x))],
        True,
        nvmath_jobs.slices,
    ),
    Case(
        "causal 4096",
        lambda fft, x, k: fft.irfft(fft.rfft(x, 8192) * fft.rfft(k, 8192))[..., :4096],
        (768, 4096),
        torch.float32,
        one_like,
        True,
        nvmath_jobs.causal,
    ),
    Case(
        "spectrogram 1024",
        lambda fft, x, w: fft.stft(x, 1024, window=w).abs() ** 2,
        (2**19,),
        torch.float32,
        lambda x: [torch.hann_window(1024, device=x.device)],
        True,
        nvmath_jobs.spectrogram,
    ),
    Case(
        "correlation 512x512",
        lambda fft, a, b: fft.irfft2(fft.rfft2(a) * fft.rfft2(b).conj()),
        (512, 512),
        torch.float32,
        lambda x: [torch.randn_like(x)],
        True,
        nvmath_jobs.correlation,
    ),
]


def milliseconds(functions: dict[str, Callable[[], object]]) -> dict[str, float]:
    """They take turns. The median of 7 runs of 10 calls, after one that compiles."""
    times: dict[str, list[float]] = {name: [] for name in functions}
    for _ in range(8):
        for name, function in functions.items():
            start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
            start.record()
            for _ in range(10):
                function()
            end.record()
            end.synchronize()
            times[name].append(start.elapsed_time(end) / 10)
    return {name: statistics.median(each[1:]) for name, each in times.items()}


def distance(result: object, expected: torch.Tensor) -> float:
    return float(torch.linalg.vector_norm(torch.from_dlpack(result) - expected) / torch.linalg.vector_norm(expected))


def print_case(case: Case, mebibytes: int, budget: str | None) -> None:
    batch = max(mebibytes * 2**20 // (math.prod(case.shape) * case.dtype.itemsize), 1)
    x = torch.randn(batch, *case.shape, dtype=case.dtype, device="cuda")
    if case.is_half_spectrum:
        x.imag[..., [0, -1]] = 0
    inputs = [x, *case.others(x)]
    torch.compiler.reset()

    def eager(*arguments: torch.Tensor) -> Any:  # noqa: ANN401
        return case.function(TORCH, *arguments)

    ours = torch.compile(eager, backend="fftune") if case.is_job else functools.partial(case.function, OURS)
    functions = {"fftune": ours, "eager": eager, "inductor": torch.compile(eager)}
    bound: dict[str, Callable[[], object]] = {
        name: functools.partial(function, *inputs) for name, function in functions.items()
    }
    if "stft" not in case.name and "spectrogram" not in case.name:
        bound["CuPy"] = functools.partial(case.function, cupy.fft, *map(cupy.from_dlpack, inputs))
    if case.in_nvmath:
        bound["nvmath"] = case.in_nvmath(*inputs)
    with fftune.tuning(budget, progress=False) if budget else contextlib.nullcontext():
        ours(*inputs)
    expected = eager(*inputs)
    errors = ", ".join(f"{name} {distance(run(), expected):.1e}" for name, run in bound.items() if name != "eager")
    times = milliseconds(bound)
    gain = min(times["eager"], times["inductor"]) / times["fftune"]
    figures = ", ".join(f"{name} {each:.3f}" for name, each in times.items())
    print(f"{case.name}: {gain:.2f} times PyTorch; ms: {figures}; from eager mode's result: {errors}", flush=True)
    cupy.fft.config.get_plan_cache().clear()
    cupy.get_default_memory_pool().free_all_blocks()


def print_host_times() -> None:
    """In bursts that are too short to fill the stream's queue. The median of 101."""
    x = torch.randn(8, 1024, dtype=COMPLEX, device="cuda")
    for name in ("fft", "ifft", "irfft"):
        times: list[list[float]] = [[], []]
        for _ in range(101):
            for function, each in zip((getattr(OURS, name), getattr(TORCH, name)), times, strict=True):
                torch.cuda.synchronize()
                start = time.perf_counter()
                for _ in range(100):
                    function(x)
                each.append((time.perf_counter() - start) * 1e4)
        ours, theirs = map(statistics.median, times)
        print(f"Host time of {name}: fftune {ours:.1f} µs, torch.fft {theirs:.1f} µs")


def print_first_calls(folder: Path) -> None:
    for shape in ((8, 1000), (2, 1080, 1920), (2, 1000003)):
        command = [sys.executable, "-c", FIRST_CALL.format(shape)]
        environment = os.environ | {"XDG_CACHE_HOME": str(folder)}
        new, cached = (float(subprocess.check_output(command, env=environment)) for _ in range(2))
        print(f"Import and the first call, {shape}: {new:.2f} s, and {cached:.3f} s once cached")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the cases whose names have one of these")
    parser.add_argument("--mib", type=int, default=256, help="of the first input")
    parser.add_argument("--tune", metavar="TIME", help="first run each case inside fftune.tuning with this budget")
    options = parser.parse_args()
    print(torch.cuda.get_device_name(), "| PyTorch", torch.__version__, "| CuPy", cupy.__version__)
    with tempfile.TemporaryDirectory() as temporary:
        fftune.use_database(Path(temporary, "fftune.db"))
        for each in CASES:
            if any(word in each.name for word in options.words or [""]):
                print_case(each, options.mib, options.tune)
        if not options.words:
            print_host_times()
            print_first_calls(Path(temporary))
