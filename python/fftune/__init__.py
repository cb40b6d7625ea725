"""An autotuner for GPU block FFTs. Each function runs the `fftune` command and reads its JSON."""

from fftune._errors import CommandWarning, Error, InputError, MachineError, NoAnswerError
from fftune._explain import Candidate, Explanation, Problem, explain
from fftune._locations import get_cmake_prefix, get_include

__all__ = [
    "Candidate",
    "CommandWarning",
    "Error",
    "Explanation",
    "InputError",
    "MachineError",
    "NoAnswerError",
    "Problem",
    "explain",
    "get_cmake_prefix",
    "get_include",
]
