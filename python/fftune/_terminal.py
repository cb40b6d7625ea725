"""Reads what the command writes to a terminal: finished lines, and a bar that it draws again and again."""

import errno
import os
from collections.abc import Callable

_ERASE_BAR = b"\r\x1b[K"


class Terminal:
    """The reading end of a raw pseudo-terminal. The command shows its bar only on a terminal."""

    def __init__(self, descriptor: int, on_line: Callable[[str], None], on_bar: Callable[[str], None]) -> None:
        self._descriptor = descriptor
        self._on_line = on_line
        self._on_bar = on_bar
        self._unfinished = b""

    def read_to_end(self) -> None:
        """Returns when no process has the other end open."""
        while chunk := self._read():
            *lines, unfinished = (self._unfinished + chunk).split(b"\n")
            self._unfinished = unfinished.rpartition(_ERASE_BAR)[2]
            for line in lines:
                self._on_line(line.rpartition(_ERASE_BAR)[2].decode(errors="replace"))
            if self._unfinished.startswith(b"["):
                self._on_bar(self._unfinished.decode(errors="replace"))

    def _read(self) -> bytes:
        try:
            return os.read(self._descriptor, 1 << 16)
        except OSError as error:
            if error.errno != errno.EIO:  # which is how Linux ends a pseudo-terminal
                raise
            return b""
