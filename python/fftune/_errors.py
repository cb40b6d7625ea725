"""The command's exit codes and warnings, as Python knows them."""

import signal
from collections.abc import Sequence


class Error(Exception):
    """The text is the cause, after the compiler's output if there was any."""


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
    """A warning that the command printed, or that a kernel runs on an SM which was not swept."""


def error_of(code: int, message: str) -> BaseException:
    """A negative code is the signal that ended the command."""
    if code in (130, -signal.SIGINT):
        return KeyboardInterrupt(message)
    kinds: dict[int, type[Error]] = {1: NoAnswerError, 2: InputError, 3: MachineError}
    if code in kinds:
        return kinds[code](message)
    cause = signal.strsignal(-code) if code < 0 else f"exit code {code}"
    return MachineError(f"{message}\nthe command ended: {cause}".lstrip())
