"""Where the wheel's files are, and how the command finds those of other packages."""

import os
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


def command_environment() -> dict[str, str]:
    """This process's environment, with what lets the command see the packages that this interpreter sees."""
    environment = dict(os.environ)
    # The programs look beside this package. NVIDIA's may be in another site folder, as after `pip install --user`.
    nvidia = [Path(site, "nvidia/cu13/lib") for site in sys.path if os.path.isabs(site)]
    libraries = [environment.get("LD_LIBRARY_PATH"), *(str(folder) for folder in nvidia if folder.is_dir())]
    environment["LD_LIBRARY_PATH"] = os.pathsep.join(filter(None, libraries))
    # The command asks the python3 on PATH where cuFFTDx is, and a virtual environment need not be activated.
    if sys.prefix != sys.base_prefix:
        environment["PATH"] = os.pathsep.join([os.path.join(sys.prefix, "bin"), *os.get_exec_path()])
    return environment
