"""Times fftune.fft and the back end of torch.compile beside eager mode, inductor, CuPy and nvmath-python."""

import argparse
import functools
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import cupy
import nvmath_jobs
import torch
from python_cases import USUAL, Case, drawn

import fftune

Runs = dict[str, Callable[[], object]]

OURS = fftune.fft
TORCH = SimpleNamespace(**vars(torch.fft), stft=functools.partial(torch.stft, return_complex=True), istft=torch.istft)

SMALL_CALLS = [
    *((name, (8, 1024)) for name in ("fft", "rfft", "ifft", "irfft")),
    ("fft", (8, 1009)),
    ("fft2", (2, 64, 64)),
    ("fft2", (512, 512)),
]

FIRST_CALL = """import time, torch
x = torch.ones({}, device="cuda", dtype=torch.complex64)
torch.cuda.synchronize()
from fftune import fft
start = time.perf_counter()
fft.fftn(x, dim=range(1, x.ndim))
torch.cuda.synchronize()
print(time.perf_counter() - start)"""


def milliseconds(functions: Runs) -> dict[str, float]:
    """They take turns. The median of 7 runs of 10 calls, after one that compiles."""
    times: dict[str, list[float]] = {name: [] for name in functions}
    for _ in range(8):
        for name, function in functions.items():
            start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
            function()  # so that the GPU is not idle when the clock starts
            start.record()
            for _ in range(10):
                function()
            end.record()
            end.synchronize()
            times[name].append(start.elapsed_time(end) / 10)
    return {name: statistics.median(each[1:]) for name, each in times.items()}


def distance(result: object, expected: Any) -> float:  # noqa: ANN401
    return float(torch.linalg.vector_norm(torch.from_dlpack(result) - expected) / torch.linalg.vector_norm(expected))


def prepared(case: Case, mebibytes: float) -> Runs:
    """Each library's way to run the case, on the same inputs."""
    with torch.device("cuda"):
        inputs = case.inputs(mebibytes)

    def eager(*arguments: torch.Tensor) -> Any:  # noqa: ANN401
        return case.function(TORCH, *arguments)

    ours = torch.compile(eager, backend="fftune") if case.is_job else functools.partial(case.function, OURS)
    functions = {"fftune": ours, "eager": eager, "inductor": torch.compile(eager)}
    runs: Runs = {name: functools.partial(function, *inputs) for name, function in functions.items()}
    if "stft" not in case.name and "spectrogram" not in case.name:
        runs["CuPy"] = functools.partial(case.function, cupy.fft, *map(cupy.from_dlpack, inputs))
    if case.in_nvmath:
        runs["nvmath"] = getattr(nvmath_jobs, case.in_nvmath)(*inputs)
    return runs


def print_times(title: str, runs: Runs) -> float:
    """Returns the gain over the faster of PyTorch's two ways."""
    expected = runs["eager"]()
    errors = ", ".join(f"{name} {distance(run(), expected):.1e}" for name, run in runs.items() if name != "eager")
    times = milliseconds(runs)
    gain = min(times["eager"], times["inductor"]) / times["fftune"]
    figures = ", ".join(f"{name} {each:.4f}" for name, each in times.items())
    print(f"{title}: {gain:.2f} times PyTorch; ms: {figures}; from eager mode's result: {errors}", flush=True)
    return gain


def gain_of(case: Case, mebibytes: float, budget: str | None) -> float:
    torch.compiler.reset()
    runs = prepared(case, mebibytes)
    if budget:
        with fftune.tuning(budget, progress=False):
            runs["fftune"]()
    gain = print_times(case.name, runs)
    cupy.fft.config.get_plan_cache().clear()
    cupy.get_default_memory_pool().free_all_blocks()
    return gain


def print_host_times() -> None:
    """In bursts that are too short to fill the stream's queue. The median of 101."""
    for name, shape in SMALL_CALLS:
        x = torch.randn(shape, dtype=torch.float32 if name[0] == "r" else torch.complex64, device="cuda")
        times: list[list[float]] = [[], []]
        for _ in range(101):
            for function, each in zip((getattr(OURS, name), getattr(TORCH, name)), times, strict=True):
                torch.cuda.synchronize()
                start = time.perf_counter()
                for _ in range(100):
                    function(x)
                each.append((time.perf_counter() - start) * 1e4)
        ours, theirs = map(statistics.median, times)
        print(f"Host time of {name}, {shape}: fftune {ours:.1f} µs, torch.fft {theirs:.1f} µs")


def print_first_calls(folder: Path) -> None:
    for shape in ((8, 1000), (2, 1080, 1920), (2, 1000003)):
        command = [sys.executable, "-c", FIRST_CALL.format(shape)]
        environment = os.environ | {"XDG_CACHE_HOME": str(folder)}
        new, cached = (float(subprocess.check_output(command, env=environment)) for _ in range(2))
        print(f"The first call of a process, {shape}: {new:.2f} s, and {cached:.3f} s once cached")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the cases whose names have one of these")
    parser.add_argument("--mib", type=float, default=256, help="of the first input, which has a batch of at least 1")
    parser.add_argument("--random", type=int, metavar="COUNT", help="cases of drawn sizes, in place of the usual ones")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--tune", metavar="TIME", help="first run each case inside fftune.tuning with this budget")
    options = parser.parse_args()
    cases = drawn(options.random, options.seed) if options.random else USUAL
    cases = [case for case in cases if any(word in case.name for word in options.words or [""])]
    if not cases:
        parser.error("no case has one of these words")
    print(torch.cuda.get_device_name(), "| PyTorch", torch.__version__, "| CuPy", cupy.__version__)
    with tempfile.TemporaryDirectory() as temporary:
        fftune.use_database(Path(temporary, "fftune.db"))
        gains = [gain_of(case, options.mib, options.tune) for case in cases]
        print(f"Geometric mean {statistics.geometric_mean(gains):.2f}, least {min(gains):.2f}")
        if not options.words and not options.random:
            print_host_times()
            print_first_calls(Path(temporary))
