"""Only Dynamo imports this, since importing Dynamo takes seconds."""

import torch

from fftune._fft.library import Array, Options
from fftune._fft.tracing import FUNCTIONS


@torch.compiler.allow_in_graph  # type: ignore[untyped-decorator]
def call_whole(name: str, first: Array, second: Array, options: Options) -> Array:
    return FUNCTIONS[name](first, second, options)
