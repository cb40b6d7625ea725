"""What `tune` returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from fftune._command import Json
from fftune._explain import Dim3


@dataclass(frozen=True)
class TunedFFT:
    config: str
    id: int
    elements_per_thread: int
    threads_per_fft: int
    ffts_per_block: int
    shared_memory_size: int


@dataclass(frozen=True)
class Winner:
    """The fastest variant of a kernel, with all that compiling and launching it needs."""

    ffts: Mapping[str, TunedFFT]
    parameters: Mapping[str, int]
    grid: Dim3
    block: Dim3
    cluster: Dim3
    shared_bytes: int
    """The launch's dynamic shared memory."""
    time_ns: float | None
    """Of one launch. None if it was only compiled."""
    gain: float | None
    """How many times as fast it is as the untuned kernel, if both were timed."""
    kernel: str = field(repr=False)
    """The name expression of this variant in `code`."""
    header: str = field(repr=False)
    """The text of the tuned header."""
    code: str = field(repr=False)
    """The header and then the source: one unit for NVRTC or nvcc."""
    options: tuple[str, ...] = field(repr=False)
    """NVRTC's options for `code`."""
    json: Json = field(repr=False, compare=False)
    """The sweep's whole answer."""
