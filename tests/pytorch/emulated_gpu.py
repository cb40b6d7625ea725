"""Has CPU tensors pass for those of a GPU. Each job is selected, compiled by NVRTC and launched as ever, through the
fake driver. What runs is its source, compiled again for the emulator, which checks every access."""

import ctypes
import hashlib
import json
import os
import subprocess
import sysconfig
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
import torch

import fftune
from fftune._extension import runtime
from fftune._fft.torch_memory import MEMORY

TESTS = Path(__file__).resolve().parents[1]
EMULATOR = ("emulator", "emulated_arithmetic", "emulated_grid", "global_shadow", "shadow_memory")
PRELUDE = """#include <math.h>
#include <fftune/fft.hpp>
#include <fftune/grid_kernel.hpp>
#include <workloads/fused_steps.cuh>
#undef __launch_bounds__
#define __launch_bounds__(...)
"""
ENTRY = """
template <unsigned Kernel = 0>
void run_kernel(unsigned index, void** parameters) {
  if constexpr (Kernel < fftune_grid::Choice::schedule().kernels.size) {
    if (index > Kernel) return run_kernel<Kernel + 1>(index, parameters);
    fftune_kernel<Kernel>(*static_cast<fftune_steps::Job*>(parameters[0]),
                          *static_cast<fftune_impl::plan::grid::Arguments*>(parameters[1]));
  }
}
extern "C" [[gnu::visibility("default")]] void run(unsigned index, void** parameters) { run_kernel(index, parameters); }
"""


class EmulatedGpu:
    def __init__(self, folder: Path) -> None:
        self._thread = threading.local()
        self._lock = threading.Lock()
        self.streams = [0, 0]
        self._folder = folder
        self._programs: dict[str, Any] = {}
        kernels = Path(fftune.get_include())
        toolkit = Path(sysconfig.get_path("purelib"), "nvidia/cu13/include")
        self._compiler = ["c++", "-fPIC", "-w", "-fno-strict-aliasing", "-DFFTUNE_NO_DATABASE"]
        self._compiler += [f"-I{each}" for each in (kernels, kernels.parent, toolkit, TESTS / "kernels")]
        (folder / "prelude.hpp").write_text(PRELUDE)
        sources = [TESTS / "pytorch/emulated_launch.cpp", *(TESTS / f"kernels/support/{each}.cpp" for each in EMULATOR)]
        self._compile("prelude.hpp.gch", "-std=c++17", folder / "prelude.hpp")
        shared = ("-std=c++20", "-shared", "-O1")
        driver = self._compile(
            "libcuda.so.1", *shared, "-Wl,-soname,libcuda.so.1", TESTS / "tool/support/fake_driver.cpp"
        )
        self._driver = ctypes.CDLL(driver)
        self._emulator = ctypes.CDLL(self._compile("emulator.so", *shared, *sources, "-lboost_context"), os.RTLD_GLOBAL)
        self._driver.fake_run_kernels_with(self._emulator.run_kernel, self._emulator.allow_always)
        self._driver.fake_take_launches.restype = self._emulator.end_job.restype = ctypes.c_char_p

    def _compile(self, name: str, *arguments: str | Path) -> str:
        if not (self._folder / name).exists():
            subprocess.run([*self._compiler, *arguments, "-o", self._folder / name], check=True)
        return str(self._folder / name)

    def _program(self, source: str) -> Any:  # noqa: ANN401
        if source not in self._programs:
            file = self._folder / f"{hashlib.sha256(source.encode()).hexdigest()}.cpp"
            file.write_text(source + ENTRY)
            flags = ("-std=c++17", "-shared", "-fvisibility=hidden", "-include", self._folder / "prelude.hpp")
            self._programs[source] = ctypes.CDLL(self._compile(f"{file.stem}.so", *flags, file)).run
        return self._programs[source]

    def allow(self, start: int, length: int) -> None:
        """For this thread's next job."""
        vars(self._thread).setdefault("allowed", []).append((start, length))

    def kernel_launches(self) -> list[dict[str, Any]]:
        """Those since the last call."""
        return [json.loads(line) for line in self._driver.fake_take_launches(ctypes.c_size_t(0)).splitlines()]

    def install(self, patch: pytest.MonkeyPatch) -> None:
        gpu, allocator = self, MEMORY.allocator

        class EmulatedJob(runtime.LoadedJob):
            def launch(self, *arguments: Any) -> None:  # noqa: ANN401
                with gpu._lock:
                    for start, length in sorted(vars(gpu._thread).pop("allowed", []), key=lambda each: each[1]):
                        gpu._emulator.allow(ctypes.c_void_p(start), ctypes.c_size_t(length))
                    gpu._emulator.start_job(gpu._program(self.source))
                    try:
                        super().launch(*arguments)
                    finally:
                        fault = gpu._emulator.end_job().decode()
                        assert not fault, fault

        def address(tensor: torch.Tensor) -> int:
            self.allow(tensor.untyped_storage().data_ptr(), tensor.untyped_storage().nbytes())
            return tensor.data_ptr()

        def poisoning_allocator(layout: Any, index: int, zeroed: bool) -> Callable[[], torch.Tensor]:  # noqa: ANN401
            def allocate(plain: Callable[[], torch.Tensor] = allocator(layout, index, zeroed)) -> torch.Tensor:  # noqa: B008
                tensor = plain()
                if not zeroed:
                    ctypes.memset(tensor.data_ptr(), 0xFF, tensor.untyped_storage().nbytes())
                return tensor

            return allocate

        patch.setattr(runtime, "LoadedJob", EmulatedJob)
        patch.setattr(MEMORY, "address", address)
        patch.setattr(MEMORY, "allocator", poisoning_allocator)
        patch.setattr(MEMORY, "gpu", lambda _: 0)
        patch.setattr(torch._C, "_cuda_getDevice", lambda: 0, raising=False)
        patch.setattr("fftune._fft.torch_memory._empty_on_current_gpu", torch._C._dynamo.guards._empty_strided_cpu)
        patch.setattr(MEMORY, "stream", lambda index: self.streams[index])
        patch.setattr("fftune._backend.nodes.is_on_gpu", lambda _: True)
