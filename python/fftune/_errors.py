"""The command's exit codes and warnings, as Python knows them."""

from collections.abc import Sequence


class Error(Exception):
    """The command failed. The text is its message, after the compiler's output if there was any."""


class NoAnswerError(Error):
    """Exit code 1: the config is unsupported, or no candidate works. `nearest` has configs that do."""

    def __init__(self, message: str, nearest: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.nearest = tuple(nearest)


class InputError(Error, ValueError):
    """Exit code 2: an argument, a file or the kernel's source is wrong."""


class MachineError(Error, RuntimeError):
    """Exit code 3: this machine cannot do it, as without a GPU."""


class CommandWarning(UserWarning):
    """A warning that the command printed."""
