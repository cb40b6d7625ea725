"""A causal convolution as a PyTorch operator, with its backward pass.

Run it to check the operator against torch.fft and to time both: python causal_conv.py
"""

import functools
import statistics
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

import fftune

SMALLEST_CLUSTER = 32768


class Kernels:
    """Those of causal_conv.cu, for rows of one length on one GPU. They get the same FFT, and so one order of bins."""

    def __init__(self, length: int, device: torch.device) -> None:
        gpu = torch.cuda.get_device_properties(device)
        size = 2 << (length - 1).bit_length()
        place = "cluster" if size >= SMALLEST_CLUSTER and gpu.major >= 9 else "fpb=1"
        self.transform_filters, self.convolve, self.correlate = (
            fftune.compile(
                Path(__file__).with_suffix(".cu").read_text(),
                f"{name}<FFT>",
                ffts={"FFT": f"{size},convolution,in={length},out={length},{place}"},
                sm=100 * gpu.major + 10 * gpu.minor,
                smem_cap=gpu.shared_memory_per_block_optin,  # these kernels have no other use for it
            )
            for name in ("transform_filters", "convolve", "correlate")
        )
        fft = self.convolve.ffts["FFT"]
        self.blocks = fft.blocks_per_fft
        self.spectrum_length = fft.elements_per_thread * fft.threads_per_fft * fft.blocks_per_fft


@functools.cache
def kernels_for(length: int, device: torch.device) -> Kernels | None:
    """None if the rows are too long for a block of this GPU, and for a cluster."""
    try:
        return Kernels(length, device)
    except fftune.NoAnswerError:
        return None


def with_torch_fft(signal: Tensor, filters: Tensor, transposed: bool = False) -> Tensor:
    length = signal.shape[-1]
    spectra = torch.fft.rfft(filters, 2 * length)
    product = torch.fft.rfft(signal, 2 * length) * (spectra.conj() if transposed else spectra)
    return torch.fft.irfft(product, 2 * length)[..., :length]


def check_operands(signal: Tensor, other: Tensor, shape: torch.Size) -> None:
    if signal.dim() != 3 or signal.shape[2] == 0 or other.shape != shape:
        raise ValueError(
            f"expected rows of [batch, channels, length] and {shape}, got {signal.shape} and {other.shape}"
        )
    if {signal.dtype, other.dtype} != {torch.float32} or other.device != signal.device:
        raise ValueError("expected float32 tensors on one GPU")


@torch.library.custom_op("fftune_example::causal_conv", mutates_args=(), device_types="cuda")
def causal_conv(signal: Tensor, filters: Tensor, transposed: bool = False) -> Tensor:
    """Convolves [batch, channels, length] with [channels, length]. `transposed` runs against time."""
    check_operands(signal, filters, signal.shape[1:])
    batch, channels, length = signal.shape
    kernels = kernels_for(length, signal.device)
    if kernels is None:
        return with_torch_fft(signal, filters, transposed).contiguous()
    spectra = signal.new_empty((channels, kernels.spectrum_length, 2))
    out = signal.new_empty(signal.shape)
    kernels.transform_filters(filters.contiguous(), spectra, transposed, grid=channels * kernels.blocks)
    pairs = (batch + 1) // 2 * channels
    kernels.convolve(signal.contiguous(), spectra, out, batch, channels, grid=pairs * kernels.blocks)
    return out


@torch.library.custom_op("fftune_example::correlate", mutates_args=(), device_types="cuda")
def correlate(later: Tensor, earlier: Tensor) -> Tensor:
    """[channels, length]: at each lag s, the sum over the batch and t of later[t] * earlier[t - s]."""
    check_operands(later, earlier, later.shape)
    batch, channels, length = later.shape
    kernels = kernels_for(length, later.device)
    if kernels is None:
        return with_torch_fft(later, earlier, transposed=True).sum(0)
    shares = later.new_empty(((batch + 1) // 2, channels, length))
    blocks = len(shares) * channels * kernels.blocks
    kernels.correlate(later.contiguous(), earlier.contiguous(), shares, batch, channels, grid=blocks)
    return shares.sum(0)


def save(ctx: Any, inputs: tuple[Tensor, Tensor, bool], output: Tensor) -> None:  # noqa: ANN401
    signal, filters, ctx.transposed = inputs
    ctx.save_for_backward(signal, filters)


def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, Tensor | None, None]:  # noqa: ANN401
    signal, filters = ctx.saved_tensors
    later, earlier = (signal, gradient) if ctx.transposed else (gradient, signal)
    return (
        causal_conv(gradient, filters, not ctx.transposed) if ctx.needs_input_grad[0] else None,
        correlate(later, earlier) if ctx.needs_input_grad[1] else None,
        None,
    )


causal_conv.register_autograd(backward, setup_context=save)
causal_conv.register_fake(lambda signal, filters, transposed=False: signal.new_empty(signal.shape))
correlate.register_fake(lambda later, earlier: later.new_empty(later.shape[1:]))

# The rest checks and times it.

Convolve = Callable[[Tensor, Tensor], Tensor]


def random_operands(*shape: int) -> tuple[Tensor, Tensor, Tensor]:
    """A signal, filters, and a gradient of the output."""
    signal, filters, gradient = (torch.randn(each, device="cuda") for each in (shape, shape[1:], shape))
    return signal.requires_grad_(), filters.requires_grad_(), gradient


def both_passes(convolve: Convolve, signal: Tensor, filters: Tensor, gradient: Tensor) -> tuple[Tensor, ...]:
    out = convolve(signal, filters)
    return out, *torch.autograd.grad(out, (signal, filters), gradient)


def largest_error(ours: Convolve, theirs: Convolve, *shape: int) -> float:
    """The relative L2 error of the output or a gradient, against double precision."""
    operands = random_operands(*shape)
    pairs = zip(both_passes(ours, *operands), both_passes(theirs, *(x.double() for x in operands)), strict=True)
    return torch.stack([(got - exact).norm() / exact.norm() for got, exact in pairs]).max().item()


def milliseconds(work: Callable[[], object]) -> float:
    """The median of 9 runs of 10 calls, after one such run to warm up."""
    times = []
    for _ in range(10):
        start, end = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        start.record()
        for _ in range(10):
            work()
        end.record()
        end.synchronize()
        times.append(start.elapsed_time(end) / 10)
    return statistics.median(times[1:])


def main() -> None:
    torch.manual_seed(0)
    for shape in (4, 8, 4096), (3, 500, 1001), (3, 2, 20000), (1, 2, 150000):
        errors = [
            largest_error(causal_conv, with_torch_fft, *shape),
            largest_error(
                lambda u, k: causal_conv(u, k, True), lambda u, k: with_torch_fft(u.flip(2), k).flip(2), *shape
            ),
        ]
        print(f"{shape}: the output and the gradients are within {max(errors):.1e} of torch.fft's")
        assert all(error < 2e-6 for error in errors)
    print("opcheck:", torch.library.opcheck(causal_conv, random_operands(4, 8, 4096)[:2]))

    operands = random_operands(16, 768, 4096)
    passes: dict[str, Callable[[Convolve], object]] = {
        "forward": lambda convolve: convolve(*operands[:2]),
        "forward and backward": lambda convolve: both_passes(convolve, *operands),
    }
    for name, run in passes.items():
        ours, theirs = (milliseconds(functools.partial(run, each)) for each in (causal_conv, with_torch_fft))
        print(f"{name}: {ours:.3f} ms against torch.fft's {theirs:.3f} ms, {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()
