"""`fftune sweep --kernel`, as a function."""

import json
import os
import re
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from fftune._arguments import Argument, Output, write_argument
from fftune._command import Json, Progress, StrPath, flags, from_json, run
from fftune._errors import InputError
from fftune._explain import Backend
from fftune._locations import get_include
from fftune._progress import ProgressPrinter
from fftune._winner import TunedFFT, Winner

__all__ = ["Output", "tune"]

Expression = int | str
"""A number, or a C++ constant expression over the FFTs and the parameters."""
Extent = Expression | Sequence[Expression]
FFT = int | str | Mapping[str, Any]

_NVRTC_OPTIONS = ("-std=c++17", "--device-as-default-execution-space")
_NAMED = '#line 1 "source.cu"\n'


def tune(
    source: str,
    kernel: str,
    *,
    ffts: Mapping[str, FFT],
    grid: Extent,
    arguments: Sequence[Argument],
    parameters: Mapping[str, Sequence[int]] | None = None,
    require: str | Sequence[str] | None = None,
    block: Extent | None = None,
    cluster: Extent | None = None,
    shared_bytes: Expression | None = None,
    defines: Mapping[str, str | float] | None = None,
    includes: StrPath | Sequence[StrPath] = (),
    tolerance: float | None = None,
    budget: str | float | None = None,
    smem_cap: str | int | None = None,
    backend: Backend | None = None,
    cufftdx: StrPath | None = None,
    devices: int | Sequence[int] | str | None = None,
    jobs: int | None = None,
    compile_only: bool = False,
    sm: int | None = None,
    retry_failed: bool = False,
    db: StrPath | None = None,
    progress: bool | Progress = True,
) -> Winner:
    """Finds the fastest FFTs and parameters for `kernel`, a `__global__` function in the CUDA text `source`.

    The keywords up to `tolerance` are the keys of a kernel's JSON file, and the rest are the flags of `fftune sweep`.
    Results are kept in the database, so after a KeyboardInterrupt the same call goes on from where it stopped.
    """
    if not isinstance(source, str):
        raise InputError(f"source must be the kernel's text, not {type(source).__name__}; see Path.read_text()")
    _check_one_size(ffts)
    source = source.removeprefix("\ufeff")  # a file's byte-order mark, which NVRTC takes for code
    includes = [includes] if isinstance(includes, str | os.PathLike) else includes
    folders = [os.path.abspath(folder) for folder in includes]
    ranking = flags(smem_cap=smem_cap, backend=backend, cufftdx=cufftdx, db=db)
    words = flags(
        budget=budget if budget is None or isinstance(budget, str) else f"{budget}s",
        devices=devices,
        jobs=jobs,
        compile_only=compile_only,
        sm=sm,
        retry_failed=retry_failed,
    )
    with tempfile.TemporaryDirectory(prefix="fftune-") as name:
        folder = Path(name).resolve()
        # An assert would otherwise compile the folder's name in, and the next call would take that for other code.
        (folder / "source.cu").write_text(_NAMED + source, encoding="utf-8")
        keys = {
            "version": 2,
            "source": "source.cu",
            "kernel": kernel,
            "ffts": {name: fft if isinstance(fft, Mapping) else str(fft) for name, fft in ffts.items()},
            "grid": grid,
            "arguments": [write_argument(each, f"argument {i}", folder) for i, each in enumerate(arguments, 1)],
            "parameters": parameters,
            "require": [require] if isinstance(require, str) else require,
            "block": block,
            "cluster": cluster,
            "shared_bytes": shared_bytes,
            "defines": defines,
            "includes": folders,
            "tolerance": tolerance,
        }
        given = {key: value for key, value in keys.items() if value is not None}
        (folder / "kernel.json").write_text(json.dumps(given, indent=1, default=_plain), encoding="utf-8")
        summary = _sweep(folder, [*ranking, *words], progress)
        winner = _in_header(summary, folder, ranking)
        (header,) = (folder / "out").glob("tuned_*.hpp")
        return _winner(summary, winner, header.read_text(encoding="utf-8"), source, folders)


def _check_one_size(ffts: Mapping[str, FFT]) -> None:
    for name, fft in ffts.items():
        size = fft.get("size") if isinstance(fft, Mapping) else fft
        if isinstance(size, Sequence | np.ndarray) and not isinstance(size, str):
            raise InputError(f"{name} has a list of sizes; call tune once for each, with that size's arrays")


def _plain(value: object) -> object:
    """For what the json module does not know."""
    if isinstance(value, np.generic | np.ndarray):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence):
        return list(value)
    raise InputError(f"{value!r} is not a number, a string or a list")


def _sweep(folder: Path, words: Sequence[str], progress: bool | Progress) -> Json:
    printer = ProgressPrinter()

    def show(state: str) -> None:
        if progress and str(folder) not in state:
            (printer if progress is True else progress)(state)

    try:
        reply = run("sweep", [*flags(kernel=folder / "kernel.json", emit=folder / "out"), *words], show)
    finally:
        printer.erase_bar()
    return replace(reply, message=_in_callers_terms(reply.message, folder)).check().json()


def _in_header(summary: Json, folder: Path, ranking: Sequence[str]) -> Json:
    """The header has the best of all stored variants. That may be one of an earlier call, which this sweep left out."""
    swept = summary["problems"][0]["winner"]
    leading = next(iter(swept["ffts"].values()))["config"]
    words = [*flags(kernel=folder / "kernel.json", gpu=swept["gpu"]), *ranking, "--", leading]
    selected: Json = run("explain", words, warn=False).check().json()["selected"]
    return selected


def _in_callers_terms(message: str, folder: Path) -> str:
    """The caller never sees the folder or its JSON file, so a line of that is quoted and not numbered."""
    lines = (folder / "kernel.json").read_text(encoding="utf-8").splitlines()

    def quote(place: re.Match[str]) -> str:
        text = lines[int(place[1]) - 1].strip(" ,:[]{}") if place[1] else ""
        return text and f"{text}: "

    return re.sub(re.escape(f"{folder}/") + r"(?:kernel\.json(?::(\d+))?: )?", quote, message)


def _time_ns(variant: Json | None) -> float | None:
    return next(iter(variant["time_ns"].values())) if variant and variant["time_ns"] else None


def _winner(summary: Json, winner: Json, header: str, source: str, includes: Sequence[str]) -> Winner:
    (problem,) = summary["problems"]
    time_ns, untuned_ns = _time_ns(winner), _time_ns(problem["untuned"])
    own_headers = [get_include(), get_include(compat=True)] if summary["backend"] == "native" else []
    return Winner(
        ffts={name: from_json(TunedFFT, fft) for name, fft in winner["ffts"].items()},
        parameters=winner["parameters"],
        grid=tuple(winner["grid"]),
        block=tuple(winner["block"]),
        cluster=tuple(winner["cluster"]),
        shared_bytes=winner["shared_bytes"],
        time_ns=time_ns,
        gain=untuned_ns / time_ns if untuned_ns and time_ns else None,
        kernel=winner["kernel"],
        header=header,
        code=f"{header}using namespace {winner['namespace']};\n{_NAMED}{source}",
        options=(*_NVRTC_OPTIONS, *(f"-I{folder}" for folder in [*includes, *own_headers])),
        json=summary,
    )
