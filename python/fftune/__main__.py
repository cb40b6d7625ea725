"""The `fftune` command, which is also `python -m fftune`."""

import os
import signal
import sys

from fftune._locations import EXECUTABLE, command_environment


def main() -> None:
    # Python ignores this signal, and the command would inherit that: `fftune export | head` must end quietly.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execve(EXECUTABLE, [str(EXECUTABLE), *sys.argv[1:]], command_environment())


if __name__ == "__main__":
    main()
