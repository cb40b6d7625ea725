"""An autotuner for GPU block FFTs."""

import importlib
from typing import TYPE_CHECKING

from fftune._errors import CommandWarning, Error, InputError, MachineError, NoAnswerError
from fftune._explain import Candidate, Explanation, Loss, Problem, explain
from fftune._locations import get_cmake_prefix, get_include
from fftune._winner import TunedFFT, Winner, load

if TYPE_CHECKING:
    from fftune._arguments import Output
    from fftune._compile import compile
    from fftune._tune import tune
else:

    def __getattr__(name: str) -> object:
        """These load NumPy and the extension, which the `fftune` command should not wait for."""
        modules = {"Output": "_arguments", "compile": "_compile", "tune": "_tune"}
        if name not in modules:
            raise AttributeError(f"module 'fftune' has no attribute {name!r}")
        return getattr(importlib.import_module(f"fftune.{modules[name]}"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Candidate",
    "CommandWarning",
    "Error",
    "Explanation",
    "InputError",
    "Loss",
    "MachineError",
    "NoAnswerError",
    "Output",
    "Problem",
    "TunedFFT",
    "Winner",
    "compile",
    "explain",
    "get_cmake_prefix",
    "get_include",
    "load",
    "tune",
]
