"""Runs the command, and turns its JSON, messages and exit code into values, warnings and exceptions."""

import inspect
import itertools
import json
import os
import signal
import subprocess
import sys
import tempfile
import traceback
import tty
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from fftune._errors import CommandWarning, Error, InputError, MachineError, NoAnswerError
from fftune._locations import EXECUTABLE, command_environment
from fftune._terminal import Terminal

Json = dict[str, Any]
StrPath = str | os.PathLike[str]
Progress = Callable[[str], None]
_Value = TypeVar("_Value")
_Word = StrPath | int | float
Flag = _Word | Sequence[_Word] | None

_MESSAGE = "fftune: "
_WARNING = _MESSAGE + "warning: "
_ERRORS: dict[int, type[Error]] = {1: NoAnswerError, 2: InputError, 3: MachineError}
_INTERRUPTED = (130, -signal.SIGINT)


def flags(**values: Flag) -> list[str]:
    """`smem_cap="32K"` becomes `--smem-cap 32K`. True is the bare flag, None and False are none, a list is joined."""
    words = []
    for name, value in values.items():
        if value is None or value is False:
            continue
        words.append("--" + name.replace("_", "-"))
        if value is not True:
            items = [value] if isinstance(value, str) or not isinstance(value, Sequence) else value
            words.append(",".join(os.fspath(item) if isinstance(item, os.PathLike) else str(item) for item in items))
    return words


def from_json(kind: type[_Value], json: Json) -> _Value:
    """A dataclass, from the keys that it has members for."""
    return kind(**{name: json[name] for name in inspect.signature(kind).parameters if name in json})


@dataclass
class _Transcript:
    """Sorts the command's standard error."""

    progress: Progress
    warnings: list[str] = field(default_factory=list)
    compiler_output: list[str] = field(default_factory=list)
    last_message: str = ""

    def add(self, line: str) -> None:
        if line.startswith(_WARNING):
            self.warnings.append(line.removeprefix(_WARNING))
        elif line.startswith(_MESSAGE):
            self.last_message = line.removeprefix(_MESSAGE)
            self.progress(self.last_message)
        else:
            self.compiler_output.append(line)


@dataclass(frozen=True)
class Reply:
    """What a command printed. It may have a document and yet have failed: the answer is then no."""

    code: int
    output: bytes
    message: str

    def json(self) -> Json:
        document: Json = json.loads(self.output)
        return document

    def check(self) -> "Reply":
        if self.code in _INTERRUPTED:
            raise KeyboardInterrupt(self.message)
        if self.code in _ERRORS:
            raise _ERRORS[self.code](self.message)
        if self.code != 0:
            cause = signal.strsignal(-self.code) if self.code < 0 else f"exit code {self.code}"
            raise MachineError(f"{self.message}\nthe command ended: {cause}".lstrip())
        return self


def _own_frames() -> int:
    """How many frames of this package lie between the caller and the user's code."""
    callers = (frame.f_globals.get("__package__") for frame, _ in traceback.walk_stack(sys._getframe(1)))
    return len(list(itertools.takewhile(lambda package: package == __package__, callers)))


def run(command: str, words: Sequence[str], progress: Progress = lambda _: None, *, warn: bool = True) -> Reply:
    """An exception meanwhile, such as KeyboardInterrupt, first lets the command stop and keep what it finished."""
    transcript = _Transcript(progress)
    ours, theirs = os.openpty()
    with open(ours, "rb", buffering=0), tempfile.TemporaryFile() as output:
        with open(theirs, "wb", buffering=0):
            tty.setraw(theirs)
            process = subprocess.Popen(
                [EXECUTABLE, command, "--json", *words],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=theirs,
                env=command_environment(),
            )
        try:
            Terminal(ours, transcript.add, progress).read_to_end()
        except BaseException:
            process.terminate()
            Terminal(ours, lambda _: None, lambda _: None).read_to_end()
            raise
        finally:
            process.wait()
        output.seek(0)
        reply = Reply(
            process.returncode, output.read(), "\n".join([*transcript.compiler_output, transcript.last_message])
        )
    for warning in transcript.warnings if warn else ():
        warnings.warn(warning, CommandWarning, stacklevel=_own_frames() + 1)
    return reply
