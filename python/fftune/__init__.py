"""An autotuner for GPU block FFTs. Each function runs the `fftune` command and reads its JSON."""

import importlib
from typing import TYPE_CHECKING

from fftune._errors import CommandWarning, Error, InputError, MachineError, NoAnswerError
from fftune._explain import Candidate, Explanation, Problem, explain
from fftune._locations import get_cmake_prefix, get_include
from fftune._winner import TunedFFT, Winner

if TYPE_CHECKING:
    from fftune._tune import Output, tune
else:

    def __getattr__(name: str) -> object:
        """These two load NumPy, which the `fftune` command should not wait for."""
        if name not in ("Output", "tune"):
            raise AttributeError(f"module 'fftune' has no attribute {name!r}")
        return getattr(importlib.import_module("fftune._tune"), name)

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Candidate",
    "CommandWarning",
    "Error",
    "Explanation",
    "InputError",
    "MachineError",
    "NoAnswerError",
    "Output",
    "Problem",
    "TunedFFT",
    "Winner",
    "explain",
    "get_cmake_prefix",
    "get_include",
    "tune",
]
