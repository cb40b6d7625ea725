"""Runs the command, and turns its JSON, messages and exit code into values, warnings and exceptions."""

import inspect
import itertools
import json
import os
import subprocess
import sys
import tempfile
import traceback
import tty
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from fftune._errors import CommandWarning, error_of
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


def flag_values(**values: Flag) -> dict[str, str]:
    """The text of each. None and False are left out, and a list is joined."""
    texts = {}
    for name, value in values.items():
        if value is not None and value is not False:
            items = [value] if isinstance(value, str) or not isinstance(value, Sequence) else value
            texts[name] = ",".join(os.fspath(item) if isinstance(item, os.PathLike) else str(item) for item in items)
    return texts


def flags(**values: Flag) -> list[str]:
    """`smem_cap="32K"` becomes `--smem-cap 32K`. True is the bare flag."""
    words = []
    for name, text in flag_values(**values).items():
        words += ["--" + name.replace("_", "-"), *([] if values[name] is True else [text])]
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
        if self.code != 0:
            raise error_of(self.code, self.message)
        return self


def warn_caller(message: str) -> None:
    """The warning points at the user's code, however many frames of this package lie between."""
    packages = (frame.f_globals.get("__package__") for frame, _ in traceback.walk_stack(sys._getframe()))
    own_frames = len(list(itertools.takewhile(lambda package: package == __package__, packages)))
    warnings.warn(message, CommandWarning, stacklevel=own_frames + 1)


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
        warn_caller(warning)
    return reply
