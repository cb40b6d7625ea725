"""Times a winner's call: on the host beside CuPy's RawKernel, in a new process, and on the GPU beside the tuner."""

import functools
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import cupy as cp
import torch

import fftune

SOURCE = """template <class F> __global__ __launch_bounds__(F::max_threads_per_block) void power(float2* x, float* y) {
  extern __shared__ __align__(16) char scratch[];
  float2 v[F::storage_size];
  const unsigned first = (blockIdx.x * F::ffts_per_block + threadIdx.y) * 1024 + threadIdx.x;
  for (unsigned i = 0; i < F::elements_per_thread; ++i) v[i] = x[first + i * F::stride];
  F().execute(v, scratch);
  for (unsigned i = 0; i < F::elements_per_thread; ++i) y[first + i * F::stride] = v[i].x * v[i].x + v[i].y * v[i].y;
}"""
SMALL_ROWS = 8
LARGE_ROWS = 32768

# Each library has started CUDA, and has run a kernel, before the clock does.
NEW_PROCESS = """import sys, time
{}
synchronize()
start = time.perf_counter()
import fftune
fftune.load(sys.argv[1])(x, y)
synchronize()
print(time.perf_counter() - start)"""
ARRAYS = {
    "CuPy": f"""import cupy
x, y = cupy.ones(({LARGE_ROWS}, 1024), "F"), cupy.ones(({LARGE_ROWS}, 1024), "f")
synchronize = cupy.cuda.runtime.deviceSynchronize""",
    "PyTorch": f"""import torch
x, y = (torch.ones({LARGE_ROWS}, 1024, dtype=dtype, device="cuda") for dtype in (torch.complex64, torch.float32))
synchronize = torch.cuda.synchronize""",
}


def arrays(rows: int) -> tuple[cp.ndarray, cp.ndarray]:
    return cp.random.standard_normal((rows, 2048), cp.float32).view(cp.complex64), cp.empty((rows, 1024), cp.float32)


def host_microseconds(calls: dict[str, Callable[[], object]]) -> dict[str, float]:
    """The calls take turns in bursts that are too short to fill the stream's queue. The median of 201 bursts."""
    burst = 200
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(201):
        for name, call in calls.items():
            cp.cuda.runtime.deviceSynchronize()
            start = time.perf_counter()
            for _ in range(burst):
                call()
            times[name].append((time.perf_counter() - start) / burst * 1e6)
    return {name: statistics.median(each) for name, each in times.items()}


def print_host_times() -> None:
    x, y = arrays(SMALL_ROWS)
    tensors = torch.from_dlpack(x), torch.from_dlpack(y)
    best = fftune.compile(SOURCE, "power<F>", ffts={"F": "1024,fpb=1"}, grid=SMALL_ROWS, arguments=[x, y])
    raw = cp.RawModule(code=best.code, options=best.options, name_expressions=[best.kernel]).get_function(best.kernel)
    calls: dict[str, Callable[[], object]] = {
        "CuPy's RawKernel": functools.partial(raw, best.grid, best.block, (x, y), shared_mem=best.shared_bytes),
        "CuPy arrays": functools.partial(best, x, y),
        "PyTorch tensors": functools.partial(best, *tensors),
        "PyTorch tensors, with grid=": functools.partial(best, *tensors, grid=SMALL_ROWS),
    }
    for name, microseconds in host_microseconds(calls).items():
        print(f"Host time of a call, {name}: {microseconds:.2f} µs")


def gpu_microseconds(launch: Callable[[], object], output: cp.ndarray) -> float:
    """As in the tuner, the output is reset and the L2 cache flushed before each launch. The median of 51."""
    flushed = cp.empty(1 << 29, cp.uint8)
    initial = cp.full_like(output, cp.nan)
    events = [(cp.cuda.Event(), cp.cuda.Event()) for _ in range(51)]
    for start, end in events:
        cp.copyto(output, initial)
        flushed.data.memset_async(0, flushed.nbytes)
        start.record()
        launch()
        end.record()
    cp.cuda.runtime.deviceSynchronize()
    return statistics.median(1e3 * cp.cuda.get_elapsed_time(*pair) for pair in events)


def print_tuned_times(folder: Path) -> None:
    x, y = arrays(LARGE_ROWS)
    best = fftune.tune(
        SOURCE,
        "power<F>",
        ffts={"F": 1024},
        grid=f"{LARGE_ROWS} / F::ffts_per_block",
        require=f"{LARGE_ROWS} % F::ffts_per_block == 0",
        arguments=[x, fftune.Output(like=y)],
        budget="8s",
        db=folder / "fftune.db",
        progress=False,
    )
    assert best.time_ns is not None
    tuned, called = best.time_ns / 1e3, gpu_microseconds(functools.partial(best, x, y), y)
    print(f"The winner: {tuned:.1f} µs in the tuner, {called:.1f} µs when called ({called / tuned - 1:+.1%})")

    best.save(folder / "power.json")
    for library, setup in ARRAYS.items():
        command = [sys.executable, "-c", NEW_PROCESS.format(setup), str(folder / "power.json")]
        seconds = sorted(float(subprocess.check_output(command)) for _ in range(3))
        print(f"Import, load and the first call, {library}:", *(f"{each:.3f} s" for each in seconds))


if __name__ == "__main__":
    print(torch.cuda.get_device_name(), "| PyTorch", torch.__version__, "| CuPy", cp.__version__)
    print_host_times()
    with tempfile.TemporaryDirectory() as temporary:
        print_tuned_times(Path(temporary))
