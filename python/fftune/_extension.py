"""The C++ runtime, told where the rest of the package and NVRTC are."""

from fftune import _runtime as runtime
from fftune._locations import EXECUTABLE, nvrtc_file

__all__ = ["runtime"]

runtime.configure(EXECUTABLE.parent, nvrtc_file())
