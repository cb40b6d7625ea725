"""What `tune`, `compile` and `load` return."""

import functools
import json
import operator
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from fftune._command import Json, StrPath, from_json, warn_caller
from fftune._errors import InputError
from fftune._explain import Dim3
from fftune._kernel_file import SOURCE_FILE, in_callers_terms, kernel_files
from fftune._locations import get_include
from fftune._saved import Saved

if TYPE_CHECKING:
    from fftune._runtime import Launcher

_NVRTC_OPTIONS = ("-std=c++17", "--device-as-default-execution-space")


@dataclass(frozen=True)
class TunedFFT:
    config: str
    id: int
    elements_per_thread: int
    threads_per_fft: int
    ffts_per_block: int
    shared_memory_size: int
    blocks_per_fft: int = 1


@dataclass(frozen=True)
class _Recipe:
    """From which any process can make the same launcher."""

    saved: Saved
    cufftdx: str | None
    includes: Sequence[str] | None = None
    """The caller's own folders, where they are known."""

    def files(self) -> dict[str, bytes]:
        return kernel_files(self.saved.kernel, self.saved.files)

    def launcher(self, sm: int) -> "Launcher":
        from fftune._extension import runtime

        flags = {"backend": self.saved.backend} | ({"cufftdx": self.cufftdx} if self.cufftdx else {})
        return runtime.Launcher(self.files(), flags, json.dumps(self.saved.variants), sm)


@dataclass(frozen=True)
class Winner:
    """A kernel that can be called, saved and moved. The members describe its variant for one SM.

    `winner(*arguments, grid=None)` launches it on the arrays' GPU, in their library's current stream, and does not
    wait. It takes the kernel's arguments but for workspaces and computed numbers. With a `grid`, the arrays may have
    other lengths than those that it was made with.
    """

    ffts: Mapping[str, TunedFFT]
    parameters: Mapping[str, int]
    grid: Dim3 | None
    """None if `compile` was given none."""
    block: Dim3
    cluster: Dim3
    shared_bytes: int
    """The launch's dynamic shared memory."""
    sm: int
    swept_sm: int
    """Where the variant comes from. It differs from `sm` if the variant is inherited."""
    time_ns: float | None
    """Of one launch. None unless it was timed on this SM."""
    gain: float | None
    """How many times as fast it is as the untuned kernel, if both were timed."""
    kernel: str = field(repr=False)
    """The name expression of this variant in `code`."""
    header: str | None = field(repr=False)
    """The text of the tuned header. None without a sweep."""
    code: str = field(repr=False)
    """The header, this variant's declarations and the source: one unit for NVRTC or nvcc."""
    options: tuple[str, ...] = field(repr=False, compare=False)
    """NVRTC's options for `code`."""
    json: Json = field(repr=False, compare=False)
    """The sweep's whole answer. It is not saved."""
    _recipe: _Recipe = field(repr=False, compare=False)

    if TYPE_CHECKING:

        def __call__(self, *arguments: object, grid: int | Sequence[int] | None = None) -> None: ...

    else:
        # With no Python function in between, a call is quicker than one of CuPy's own.
        __call__ = property(operator.attrgetter("_launcher"))

    @functools.cached_property
    def _launcher(self) -> "Launcher":
        return self._recipe.launcher(self.sm)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_launcher"}

    def for_sm(self, sm: int) -> "Winner":
        """The same kernel, with the members of its variant for that SM."""
        return make_winner(self._recipe.saved, sm, self._recipe.cufftdx, self._recipe.includes, self.json)

    def save(self, path: StrPath) -> None:
        """Writes one JSON file, with which `fftune.load` needs nothing else."""
        if outside := json.loads(self._launcher.describe())["headers_outside"]:
            raise InputError(f"{outside[0]} is included by its absolute path; put its folder into `includes`")
        self._recipe.saved.write(path)


def warn_if_inherited(sm: int, swept_sm: int) -> None:
    if sm != swept_sm:
        warn_caller(f"SM {sm} was not swept, so the kernel inherits the best variant of SM {swept_sm} that fits")


def make_winner(
    saved: Saved, sm: int, cufftdx: StrPath | None, includes: Sequence[str] | None = None, summary: Json | None = None
) -> Winner:
    """Compiles it for that SM, unless the cache has it."""
    from fftune._extension import runtime

    recipe = _Recipe(saved, None if cufftdx is None else os.path.abspath(cufftdx), includes)
    folder = runtime.keep_sources(recipe.files())
    with in_callers_terms(folder, saved.kernel):
        launcher = recipe.launcher(sm)
        variant = json.loads(launcher.describe())
    warn_if_inherited(sm, variant["swept_sm"])
    folders = [str(folder / each) for each in saved.kernel.get("includes", ())] if includes is None else [*includes]
    folders += [get_include(), get_include(compat=True)] if saved.backend == "native" else []
    winner = Winner(
        ffts={name: from_json(TunedFFT, fft) for name, fft in variant["ffts"].items()},
        parameters=variant["parameters"],
        grid=variant["grid"] and tuple(variant["grid"]),
        block=tuple(variant["block"]),
        cluster=tuple(variant["cluster"]),
        shared_bytes=variant["shared_bytes"],
        sm=sm,
        swept_sm=variant["swept_sm"],
        time_ns=variant["time_ns"],
        gain=saved.gain if sm == saved.sm else None,
        kernel=saved.kernel["kernel"],
        header=saved.header,
        code=variant["declarations"] + (saved.header or variant["defines"]) + saved.files[SOURCE_FILE],
        options=(*_NVRTC_OPTIONS, *(f"-I{each}" for each in folders)),
        json=summary or {},
        _recipe=recipe,
    )
    vars(winner)["_launcher"] = launcher
    return winner


def load(path: StrPath, *, sm: int | None = None, cufftdx: StrPath | None = None) -> Winner:
    """The winner that `Winner.save` wrote, for `sm`. By default that is the current GPU's, or without one its own."""
    from fftune._extension import runtime

    saved = Saved.read(path)
    try:
        return make_winner(saved, sm or runtime.current_sm() or saved.sm, cufftdx)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
