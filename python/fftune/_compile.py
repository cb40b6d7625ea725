"""A kernel as a function, with no sweep."""

import json
from collections.abc import Mapping, Sequence

from fftune._arguments import Argument, describe_argument
from fftune._command import StrPath, flag_values
from fftune._explain import Backend
from fftune._extension import runtime
from fftune._kernel_file import (
    FFT,
    KERNEL_FILE,
    SOURCE_FILE,
    Expression,
    Extent,
    in_callers_terms,
    kernel_files,
    kernel_keys,
    source_text,
)
from fftune._saved import from_survey
from fftune._winner import Winner, make_winner


def compile(
    source: str,
    kernel: str,
    *,
    ffts: Mapping[str, FFT],
    grid: Extent | None = None,
    arguments: Sequence[Argument] | None = None,
    parameters: Mapping[str, Sequence[int]] | None = None,
    require: str | Sequence[str] | None = None,
    block: Extent | None = None,
    cluster: Extent | None = None,
    shared_bytes: Expression | None = None,
    defines: Mapping[str, str | float] | None = None,
    includes: StrPath | Sequence[StrPath] = (),
    smem_cap: str | int | None = None,
    backend: Backend | None = None,
    cufftdx: StrPath | None = None,
    sm: int | None = None,
    db: StrPath | None = None,
) -> Winner:
    """The variant that `tune` would start from. It needs no GPU, and writes to no database.

    Without `grid`, each call must give one. Without `arguments`, calls are checked against the kernel's parameters.
    """
    text = source_text(source)
    keys = kernel_keys(
        kernel=kernel,
        ffts=ffts,
        grid=grid,
        arguments=None if arguments is None else [describe_argument(a, i) for i, a in enumerate(arguments, 1)],
        parameters=parameters,
        require=require,
        block=block,
        cluster=cluster,
        shared_bytes=shared_bytes,
        defines=defines,
        includes=includes,
    )
    flags = flag_values(smem_cap=smem_cap, backend=backend, cufftdx=cufftdx, db=db, sm=sm or runtime.current_sm())
    folder = runtime.keep_sources(kernel_files(keys, {SOURCE_FILE: text}))
    with in_callers_terms(folder, keys):
        survey = json.loads(runtime.survey_untuned(folder / KERNEL_FILE, flags))
    saved = from_survey(keys, text, survey)
    return make_winner(saved, saved.sm, cufftdx, keys["includes"])
