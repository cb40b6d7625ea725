"""`torch.stft` and `torch.istft`."""

from collections.abc import Sequence
from typing import NamedTuple

from fftune._fft.arguments import checked_size, whole
from fftune._fft.dtypes import DType, DTypeError
from fftune._fft.layout import Layout
from fftune._fft.library import Array, Options, Types, common_library, library_of
from fftune._fft.recipe import Step, given
from fftune._fft.tracing import opaque

_LEAST_ENVELOPE = 1e-11


class _Framing(NamedTuple):
    size: int
    hop: int
    window: int
    """Its length. It lies in the middle of a frame."""


def _framing(size: int, hop: int | None, window_length: int | None, window: Layout | None) -> _Framing:
    size = checked_size(size)
    framing = _Framing(
        size, size // 4 if hop is None else whole(hop), size if window_length is None else whole(window_length)
    )
    if framing.hop <= 0:
        raise RuntimeError(f"expected hop_length > 0, but got hop_length={framing.hop}")
    if not 0 < framing.window <= size:
        raise RuntimeError(f"expected 0 < win_length <= n_fft, but got win_length={framing.window}")
    if window and window.shape != (framing.window,):
        raise RuntimeError(f"expected a 1D window of size win_length={framing.window}, but got {list(window.shape)}")
    return framing


def _windowed(frames: Step, framing: _Framing, window: Layout | None) -> Step:
    start = (framing.size - framing.window) // 2
    if window is None:
        return frames if framing.window == framing.size else frames.then("weigh", -1, start, framing.window, 1, 0)
    weights = given(1, window.dtype).cast(frames.dtype.like(window.dtype))
    return frames.times(weights.then("resize", -1, -start, framing.size))


def _require_padding(length: int, padding: int, mode: str) -> None:
    if mode not in ("constant", "reflect", "replicate", "circular"):
        raise NotImplementedError(f"Unrecognised padding mode {mode}")
    if length < {"constant": 0, "reflect": padding + 1, "replicate": 1, "circular": max(padding, 1)}[mode]:
        raise RuntimeError(f"a signal of {length} samples is too short for {mode} padding of {padding}")


def _describe_stft(
    types: Types,
    layouts: Sequence[Layout],
    size: int,
    hop: int | None,
    window_length: int | None,
    center: bool,
    mode: str,
    normalized: bool,
    onesided: bool | None,
    aligned: bool | None,
) -> Step:
    signal, window = layouts[0], layouts[1] if len(layouts) > 1 else None
    if signal.dtype.is_exact:
        raise DTypeError("expected a tensor of floating point or complex values")
    if len(signal.shape) not in (1, 2):
        raise RuntimeError("expected a 1D or 2D tensor")
    if center and aligned is not None:
        raise RuntimeError("stft only supports align_to_window for center = false")
    framing = _framing(size, hop, window_length, window)
    length = signal.shape[-1]
    if center:
        _require_padding(length, framing.size // 2, mode)
    if framing.size > length + (framing.size // 2 * 2 if center else 0):
        raise RuntimeError(
            f"expected 0 < n_fft <= the padded length, but got n_fft={framing.size} for {length} samples"
        )
    dtype = types.promoted(*(layout.dtype for layout in layouts))
    if onesided and dtype.is_complex:
        raise RuntimeError("Cannot have onesided output if window or input is complex")

    step = given(0, signal.dtype).cast(dtype.computed.like(signal.dtype))
    if center:
        step = step.then("pad", -1, framing.size // 2, framing.size // 2, mode)
    elif aligned:
        before = (framing.size - framing.window) // 2
        step = step.then("pad", -1, before, framing.size - framing.window - before, "constant")
    step = _windowed(step.then("frames", framing.size, framing.hop), framing, window)
    step = step.transformed("forward" if dtype.is_complex or onesided is False else "r2c", [-1])
    return step.scaled(framing.size**-0.5 if normalized else 1).then("transpose", -2, -1).cast(types.complex(dtype))


@opaque
def short_time(signal: Array, window: Array | None, options: Options) -> Array:
    """The last option is `return_complex`."""
    library = library_of(signal) if window is None else common_library(signal, window)
    spectra = library.call(_describe_stft, options[:-1], (signal,) if window is None else (signal, window))
    return library.as_pairs(spectra) if options[-1] is False else spectra


class _Synthesis(NamedTuple):
    framing: _Framing
    frames: int
    start: int
    """Of the result, in the sum of all frames."""
    length: int
    normalized: bool
    is_complex: bool

    @property
    def distinct_frames(self) -> int:
        """The frames between the first and the last few have the same neighbours, and so one stands for all."""
        return min(self.frames, 2 * max(-(-self.framing.size // self.framing.hop), 2) - 1)

    def span(self, frames: int) -> int:
        return (frames - 1) * self.framing.hop + self.framing.size


def _describe_envelope(types: Types, layouts: Sequence[Layout], synthesis: _Synthesis) -> Step:
    """Σ window² for the distinct frames, from the result's start to as far as it needs. Both inputs are the window."""
    size, hop, window_length = synthesis.framing
    count, dtype = synthesis.distinct_frames, layouts[0].dtype
    first, second = (given(index, dtype).cast(types.floating(dtype).computed) for index in range(2))
    step = first.times(second).then("resize", -1, -((size - window_length) // 2), size)
    step = step.then("frames", size, size).then("resize", -2, 0, count, "replicate").then("overlap_add", hop)
    end = min(synthesis.start + synthesis.length, synthesis.span(synthesis.frames))
    end = max(min(end, synthesis.span(count // 2 + 1)), end - (synthesis.frames - count) * hop)
    return step.then("resize", -1, synthesis.start, end - synthesis.start)


def _has_gap(envelope: Array) -> Array:
    return (abs(envelope) < _LEAST_ENVELOPE).any()


def _describe_istft(types: Types, layouts: Sequence[Layout], synthesis: _Synthesis) -> Step:
    spectra, window, inverse_envelope = layouts
    size, hop, _ = synthesis.framing
    dtype = types.promoted(spectra.dtype, window.dtype)
    step = given(0, spectra.dtype).cast(dtype.computed).then("transpose", -2, -1)
    if synthesis.is_complex:
        step = step.transformed("inverse", [-1])
    else:
        step = step.then("resize", -1, 0, size // 2 + 1).transformed("c2r", [-1], size)
    weights = given(2, inverse_envelope.dtype).cast(step.dtype.like(inverse_envelope.dtype))
    weights = weights.then("resize", -1, -synthesis.start, synthesis.span(synthesis.distinct_frames))
    weights = weights.then("frames", size, hop).then("resize", -2, 0, synthesis.frames, "stretch")
    step = _windowed(step.scaled(size ** (-0.5 if synthesis.normalized else -1)), synthesis.framing, window).times(
        weights
    )
    step = step.then("overlap_add", hop).then("resize", -1, synthesis.start, synthesis.length)
    return step.cast(dtype if synthesis.is_complex else dtype.part)


def _require_spectra(spectra: Layout, size: int, onesided: bool | None, is_complex: bool, window: DType | None) -> None:
    if not spectra.dtype.is_complex:
        raise DTypeError("istft requires a complex-valued input tensor")
    if len(spectra.shape) not in (2, 3) or 0 in spectra.shape[-2:]:
        raise RuntimeError(
            f"expected a tensor with 2 or 3 dimensions, and bins and frames, but got {list(spectra.shape)}"
        )
    bins = spectra.shape[-2]
    onesided = bins != size if onesided is None else onesided
    if bins != (size // 2 + 1 if onesided else size):
        raise RuntimeError(
            f"expected the frequency dimension to match n_fft={size} with onesided={onesided}, but got {bins}"
        )
    if is_complex and onesided:
        raise RuntimeError("Cannot have onesided output if window or input is complex")
    if not is_complex and window and window.is_complex:
        raise RuntimeError("Complex windows are incompatible with return_complex=False")


@opaque
def inverse_short_time(spectra: Array, window: Array | None, options: Options) -> Array:
    size, hop, window_length, center, normalized, onesided, length, is_complex = options
    library = library_of(spectra) if window is None else common_library(spectra, window)
    layout, window_layout = library.layout(spectra), None if window is None else library.layout(window)
    framing = _framing(size, hop, window_length, window_layout)
    _require_spectra(layout, framing.size, onesided, is_complex, window_layout and window_layout.dtype)
    if framing.hop > framing.window:
        raise RuntimeError("expected 0 < hop_length <= win_length")
    frames = whole(layout.shape[-1])
    start = framing.size // 2 if center else 0
    length = (frames - 1) * framing.hop + framing.size - 2 * start if length is None else whole(length)
    if length <= 0:
        raise RuntimeError(f"the result would have {length} samples")
    synthesis = _Synthesis(framing, frames, start, length, normalized, is_complex)
    window = library.ones(framing.window, spectra) if window is None else window
    envelope = library.call(_describe_envelope, (synthesis,), (window, window))
    refuse_gaps = library.refusal(envelope, _has_gap, "window overlap add min: the windows leave a sample out")
    signal = library.call(_describe_istft, (synthesis,), (spectra, window, library.reciprocal(envelope)))
    refuse_gaps()
    return signal
