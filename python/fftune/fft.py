"""The functions of `torch.fft`, and some more, for PyTorch tensors and CuPy arrays on a GPU. See docs/fft.md.

Each takes NumPy's `axis` or `axes` in place of `dim`.
"""

from collections.abc import Hashable, Sequence
from typing import Any, Literal

from fftune._fft.convolution import convolution
from fftune._fft.cosine import cosine
from fftune._fft.fourier import fourier
from fftune._fft.library import Options, library_of
from fftune._fft.short_time import inverse_short_time, short_time

__all__ = [
    "convolve",
    "dct",
    "dctn",
    "fft",
    "fft2",
    "fftfreq",
    "fftn",
    "fftshift",
    "hfft",
    "hfft2",
    "hfftn",
    "idct",
    "idctn",
    "ifft",
    "ifft2",
    "ifftn",
    "ifftshift",
    "ihfft",
    "ihfft2",
    "ihfftn",
    "irfft",
    "irfft2",
    "irfftn",
    "istft",
    "rfft",
    "rfft2",
    "rfftfreq",
    "rfftn",
    "stft",
]

Array = Any
"""A tensor or a CuPy array. A result is of its input's library."""
Norm = Literal["backward", "ortho", "forward"] | None
Numbers = Sequence[int] | int | None
_SEQUENCES = (tuple, Sequence)  # the test for the second is slow


def _either(dim: Any, axis: Any, default: object) -> Any:  # noqa: ANN401
    if axis is not None and dim != default:
        raise TypeError("give dim or NumPy's name for it, not both")
    return dim if axis is None else axis


def _number(number: int | None) -> int | None:
    """Plans are looked up by the arguments, where 8.0 would pass for 8, and a tensor for the value that it once had."""
    if number is None or type(number) is int:
        return number
    if isinstance(number, bool) or not hasattr(number, "__index__"):
        raise TypeError(f"expected an int, not {type(number).__name__}")
    # Dynamo would put `operator.index` of NumPy's integers into the graph, and then fail on it.
    return number.__index__()


def _flags(*flags: bool | None) -> tuple[bool | None, ...]:
    for flag in flags:
        if flag is not None and not isinstance(flag, bool):
            raise TypeError(f"expected True or False, not {flag!r}")
    return flags


def _listed(numbers: Numbers) -> tuple[int | None, ...] | None:
    if numbers is None:
        return None
    return tuple([_number(each) for each in numbers]) if isinstance(numbers, _SEQUENCES) else (_number(numbers),)


def _along(kind: Hashable, n: int | None, dim: int, axis: int | None, norm: Norm) -> Options:
    return kind, (_number(n),), (_number(dim if axis is None else _either(dim, axis, -1)),), norm


def _across(kind: Hashable, s: Numbers, dim: Numbers, axes: Numbers, default: Numbers, norm: Norm) -> Options:
    """A size of -1 is the default."""
    sizes = _listed(s)
    sizes = sizes and tuple([None if size == -1 else size for size in sizes])
    return kind, sizes, _listed(_either(dim, axes, default)), norm


def fft(
    input: Array,
    n: int | None = None,
    dim: int = -1,
    norm: Norm = None,
    *,
    axis: int | None = None,
    out: Array | None = None,
) -> Array:
    """The discrete Fourier transform."""
    return fourier(input, out, _along("fft", n, dim, axis, norm))


def fft2(
    input: Array,
    s: Numbers = None,
    dim: Numbers = (-2, -1),
    norm: Norm = None,
    *,
    axes: Numbers = None,
    out: Array | None = None,
) -> Array:
    """The discrete Fourier transform, along two dimensions."""
    return fourier(input, out, _across("fft", s, dim, axes, (-2, -1), norm))


def fftn(
    input: Array,
    s: Numbers = None,
    dim: Numbers = None,
    norm: Norm = None,
    *,
    axes: Numbers = None,
    out: Array | None = None,
) -> Array:
    """The discrete Fourier transform, along any dimensions."""
    return fourier(input, out, _across("fft", s, dim, axes, None, norm))


def ifft(
    input: Array,
    n: int | None = None,
    dim: int = -1,
    norm: Norm = None,
    *,
    axis: int | None = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `fft`."""
    return fourier(input, out, _along("ifft", n, dim, axis, norm))


def ifft2(
    input: Array,
    s: Numbers = None,
    dim: Numbers = (-2, -1),
    norm: Norm = None,
    *,
    axes: Numbers = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `fft2`."""
    return fourier(input, out, _across("ifft", s, dim, axes, (-2, -1), norm))


def ifftn(
    input: Array,
    s: Numbers = None,
    dim: Numbers = None,
    norm: Norm = None,
    *,
    axes: Numbers = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `fftn`."""
    return fourier(input, out, _across("ifft", s, dim, axes, None, norm))


def rfft(
    input: Array,
    n: int | None = None,
    dim: int = -1,
    norm: Norm = None,
    *,
    axis: int | None = None,
    out: Array | None = None,
) -> Array:
    """The transform of reals, as half of its bins."""
    return fourier(input, out, _along("rfft", n, dim, axis, norm))


def rfft2(
    input: Array,
    s: Numbers = None,
    dim: Numbers = (-2, -1),
    norm: Norm = None,
    *,
    axes: Numbers = None,
    out: Array | None = None,
) -> Array:
    """The transform of reals, as half of its bins, along two dimensions."""
    return fourier(input, out, _across("rfft", s, dim, axes, (-2, -1), norm))


def rfftn(
    input: Array,
    s: Numbers = None,
    dim: Numbers = None,
    norm: Norm = None,
    *,
    axes: Numbers = None,
    out: Array | None = None,
) -> Array:
    """The transform of reals, as half of its bins, along any dimensions."""
    return fourier(input, out, _across("rfft", s, dim, axes, None, norm))


def irfft(
    input: Array,
    n: int | None = None,
    dim: int = -1,
    norm: Norm = None,
    *,
    axis: int | None = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `rfft`."""
    return fourier(input, out, _along("irfft", n, dim, axis, norm))


def irfft2(
    input: Array,
    s: Numbers = None,
    dim: Numbers = (-2, -1),
    norm: Norm = None,
    *,
    axes: Numbers = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `rfft2`."""
    return fourier(input, out, _across("irfft", s, dim, axes, (-2, -1), norm))


def irfftn(
    input: Array,
    s: Numbers = None,
    dim: Numbers = None,
    norm: Norm = None,
    *,
    axes: Numbers = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `rfftn`."""
    return fourier(input, out, _across("irfft", s, dim, axes, None, norm))


def hfft(
    input: Array,
    n: int | None = None,
    dim: int = -1,
    norm: Norm = None,
    *,
    axis: int | None = None,
    out: Array | None = None,
) -> Array:
    """The transform, which is real, of a Hermitian signal that is given by its first half."""
    return fourier(input, out, _along("hfft", n, dim, axis, norm))


def hfft2(
    input: Array,
    s: Numbers = None,
    dim: Numbers = (-2, -1),
    norm: Norm = None,
    *,
    axes: Numbers = None,
    out: Array | None = None,
) -> Array:
    """The transform, which is real, of a Hermitian signal that is given by its first half, along two dimensions."""
    return fourier(input, out, _across("hfft", s, dim, axes, (-2, -1), norm))


def hfftn(
    input: Array,
    s: Numbers = None,
    dim: Numbers = None,
    norm: Norm = None,
    *,
    axes: Numbers = None,
    out: Array | None = None,
) -> Array:
    """The transform, which is real, of a Hermitian signal that is given by its first half, along any dimensions."""
    return fourier(input, out, _across("hfft", s, dim, axes, None, norm))


def ihfft(
    input: Array,
    n: int | None = None,
    dim: int = -1,
    norm: Norm = None,
    *,
    axis: int | None = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `hfft`."""
    return fourier(input, out, _along("ihfft", n, dim, axis, norm))


def ihfft2(
    input: Array,
    s: Numbers = None,
    dim: Numbers = (-2, -1),
    norm: Norm = None,
    *,
    axes: Numbers = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `hfft2`."""
    return fourier(input, out, _across("ihfft", s, dim, axes, (-2, -1), norm))


def ihfftn(
    input: Array,
    s: Numbers = None,
    dim: Numbers = None,
    norm: Norm = None,
    *,
    axes: Numbers = None,
    out: Array | None = None,
) -> Array:
    """The inverse of `hfftn`."""
    return fourier(input, out, _across("ihfft", s, dim, axes, None, norm))


def dct(
    input: Array, type: int = 2, n: int | None = None, dim: int = -1, norm: Norm = None, *, axis: int | None = None
) -> Array:
    """As `scipy.fft.dct`."""
    return cosine(input, None, _along((False, _number(type)), n, dim, axis, norm))


def dctn(
    input: Array, type: int = 2, s: Numbers = None, dim: Numbers = None, norm: Norm = None, *, axes: Numbers = None
) -> Array:
    """As `scipy.fft.dctn`."""
    return cosine(input, None, _across((False, _number(type)), s, dim, axes, None, norm))


def idct(
    input: Array, type: int = 2, n: int | None = None, dim: int = -1, norm: Norm = None, *, axis: int | None = None
) -> Array:
    """As `scipy.fft.idct`."""
    return cosine(input, None, _along((True, _number(type)), n, dim, axis, norm))


def idctn(
    input: Array, type: int = 2, s: Numbers = None, dim: Numbers = None, norm: Norm = None, *, axes: Numbers = None
) -> Array:
    """As `scipy.fft.idctn`."""
    return cosine(input, None, _across((True, _number(type)), s, dim, axes, None, norm))


def stft(
    input: Array,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Array | None = None,
    center: bool = True,
    pad_mode: str = "reflect",
    normalized: bool = False,
    onesided: bool | None = None,
    return_complex: bool | None = None,
    align_to_window: bool | None = None,
) -> Array:
    """As `torch.stft`, but complex unless `return_complex` is False."""
    framing = (_number(n_fft), _number(hop_length), _number(win_length), bool(center), pad_mode)
    return short_time(input, window, (*framing, *_flags(normalized, onesided, align_to_window, return_complex)))


def istft(
    input: Array,
    n_fft: int,
    hop_length: int | None = None,
    win_length: int | None = None,
    window: Array | None = None,
    center: bool = True,
    normalized: bool = False,
    onesided: bool | None = None,
    length: int | None = None,
    return_complex: bool = False,
) -> Array:
    """As `torch.istft`."""
    framing = (_number(n_fft), _number(hop_length), _number(win_length))
    options = (*_flags(center, normalized, onesided), _number(length), *_flags(return_complex))
    return inverse_short_time(input, window, (*framing, *options))


def convolve(
    input: Array,
    taps: Array,
    mode: Literal["circular", "full", "same", "valid", "causal"] = "full",
    dim: Sequence[int] | int = -1,
    *,
    axes: Numbers = None,
) -> Array:
    """Convolves along those dimensions, and broadcasts the others.

    `full`, `same` and `valid` are those of `scipy.signal.fftconvolve`. `causal` keeps as many of the first results as
    the input has, and `circular` takes the input for periodic.
    """
    return convolution(input, taps, (mode, _listed(_either(dim, axes, -1))))


def fftshift(input: Array, dim: Numbers = None, *, axes: Numbers = None) -> Array:
    """That of the input's own library."""
    return library_of(input).shifted(input, _either(dim, axes, None), inverse=False)


def ifftshift(input: Array, dim: Numbers = None, *, axes: Numbers = None) -> Array:
    """That of the input's own library."""
    return library_of(input).shifted(input, _either(dim, axes, None), inverse=True)


def fftfreq(n: int, d: float = 1.0, **options: Any) -> Array:  # noqa: ANN401
    """`torch.fft.fftfreq`."""
    import torch

    return torch.fft.fftfreq(n, d, **options)


def rfftfreq(n: int, d: float = 1.0, **options: Any) -> Array:  # noqa: ANN401
    """`torch.fft.rfftfreq`."""
    import torch

    return torch.fft.rfftfreq(n, d, **options)
