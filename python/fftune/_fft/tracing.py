"""Keeps Dynamo out of the functions of `fftune.fft`. It records each call whole, and AOTAutograd traces it."""

import sys
from collections.abc import Callable

from fftune._fft.library import Array, Options

Function = Callable[[Array, Array, Options], Array]
"""Its second array may be None. A call with a fixed number of arguments takes the least time."""

FUNCTIONS: dict[str, Function] = {}


def opaque(function: Function) -> Function:
    """Its options must be numbers, texts and tuples of those."""
    name = function.__name__
    FUNCTIONS[name] = function

    def call(first: Array, second: Array, options: Options) -> Array:
        if "torch._dynamo" in sys.modules and sys.modules["torch"].compiler.is_dynamo_compiling():
            from fftune._fft.traced import call_whole

            return call_whole(name, first, second, options)
        return function(first, second, options)

    return call
