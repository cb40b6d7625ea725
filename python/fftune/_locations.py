"""Where the wheel's files are, and how the command finds those of other packages."""

import os
import re
import sys
from pathlib import Path

_PREFIX = Path(__file__).resolve().parent
_KERNELS = _PREFIX / "share/fftune/kernels"

EXECUTABLE = _PREFIX / "bin/fftune"


def get_include(*, compat: bool = False) -> str:
    """The folder with <fftune/fft.hpp>, or with `compat` the one with the drop-in <cufftdx.hpp>."""
    return str(_KERNELS / ("compat" if compat else "include"))


def get_cmake_prefix(*, compat: bool = False) -> str:
    """The CMAKE_PREFIX_PATH for find_package(fftune), or with `compat` for the drop-in `mathdx` and `cufftdx`."""
    return str(_KERNELS / "mathdx" if compat else _PREFIX)


def _installed(place: str) -> list[Path]:
    """Other packages may be in another site folder than ours, as after `pip install --user`."""
    return [file for site in sys.path if os.path.isabs(site) and (file := Path(site, place)).exists()]


def nvrtc_file() -> Path | None:
    """FFTUNE_NVRTC, or else pip's. Where that has both CUDAs, it is PyTorch's, which the driver is known to run."""
    if chosen := os.environ.get("FFTUNE_NVRTC"):
        return Path(chosen).absolute()
    for_12, for_13 = _installed("nvidia/cuda_nvrtc/lib/libnvrtc.so.12"), _installed("nvidia/cu13/lib/libnvrtc.so.13")
    # Importing PyTorch would take seconds.
    wants_12 = any(
        re.search(rb"(?m)^cuda\b.*= *.12\.", file.read_bytes()) for file in _installed("torch/version.py")[:1]
    )
    return next(iter(for_12 + for_13 if wants_12 else for_13 + for_12), None)


def command_environment() -> dict[str, str]:
    """This process's environment, with what lets the command see the packages that this interpreter sees."""
    environment = dict(os.environ)
    if nvrtc := nvrtc_file():
        environment["FFTUNE_NVRTC"] = str(nvrtc)
    # The command asks the python3 on PATH where cuFFTDx is, and a virtual environment need not be activated.
    if sys.prefix != sys.base_prefix:
        environment["PATH"] = os.pathsep.join([os.path.join(sys.prefix, "bin"), *os.get_exec_path()])
    return environment
