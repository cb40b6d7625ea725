"""A causal convolution as a PyTorch operator, with its backward pass. CuPy compiles and launches the kernels.

Run it to check the operator against torch.fft and to time both: python causal_conv.py
"""

import functools
import statistics
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cupy
import numpy as np
import torch
from torch import Tensor

import fftune

SMALLEST_CLUSTER = 32768
NON_PORTABLE_CLUSTER_SIZE_ALLOWED = 14  # the driver's number for that attribute of a function


class Kernels:
    """Those of causal_conv.cu, for rows of one length on one GPU."""

    def __init__(self, length: int, device: torch.device) -> None:
        major, minor = torch.cuda.get_device_capability(device)
        size = 2 << (length - 1).bit_length()
        self.device = device
        self.in_cluster = size >= SMALLEST_CLUSTER and major >= 9
        place = "cluster" if self.in_cluster else "fpb=1"
        config = f"{size},convolution,in={length},out={length},{place},sm={major}.{minor}"
        self.fft = fftune.explain(config, memory_price="0%")  # these kernels have no other use for shared memory
        threads = self.fft.selected.threads_per_fft * self.fft.blocks_per_fft
        self.spectrum_length = self.fft.selected.elements_per_thread * threads
        lines = [
            "#include <fftune/fft.hpp>",
            "using namespace fftune;",
            self.fft.declaration,
            "#define CLUSTER " + ("__cluster_dims__(FFT::blocks_per_fft, 1, 1)" if self.in_cluster else ""),
            Path(__file__).with_suffix(".cu").read_text(),
        ]
        self.module = cupy.RawModule(code="\n".join(lines), options=("-std=c++17", f"-I{fftune.get_include()}"))

    def launch(self, name: str, transforms: int, *arguments: Tensor | np.generic) -> None:
        if transforms == 0:
            return
        values = tuple(np.uintp(a.data_ptr()) if isinstance(a, Tensor) else a for a in arguments)
        shared_bytes = self.fft.selected.shared_memory_size
        with (
            cupy.cuda.Device(self.device.index),
            cupy.cuda.Stream.from_external(torch.cuda.current_stream(self.device)),
        ):
            kernel = self.module.get_function(name)
            kernel.max_dynamic_shared_size_bytes = shared_bytes
            if self.in_cluster:
                cupy.cuda.driver.funcSetAttribute(kernel.kernel.ptr, NON_PORTABLE_CLUSTER_SIZE_ALLOWED, 1)
            kernel((transforms * self.fft.blocks_per_fft,), self.fft.block_dim, values, shared_mem=shared_bytes)


kernels_for = functools.cache(Kernels)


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
    spectra = signal.new_empty((channels, kernels.spectrum_length, 2))
    out = signal.new_empty(signal.shape)
    kernels.launch("transform_filters", channels, filters.contiguous(), spectra, np.bool_(transposed))
    pairs = (batch + 1) // 2 * channels
    kernels.launch("convolve", pairs, signal.contiguous(), spectra, out, np.uint32(batch), np.uint32(channels))
    return out


@torch.library.custom_op("fftune_example::correlate", mutates_args=(), device_types="cuda")
def correlate(later: Tensor, earlier: Tensor) -> Tensor:
    """[channels, length]: at each lag s, the sum over the batch and t of later[t] * earlier[t - s]."""
    check_operands(later, earlier, later.shape)
    batch, channels, length = later.shape
    shares = later.new_empty(((batch + 1) // 2, channels, length))
    arguments = (later.contiguous(), earlier.contiguous(), shares, np.uint32(batch), np.uint32(channels))
    kernels_for(length, later.device).launch("correlate", len(shares) * channels, *arguments)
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


def with_torch_fft(signal: Tensor, filters: Tensor) -> Tensor:
    length = signal.shape[-1]
    spectrum = torch.fft.rfft(signal, 2 * length) * torch.fft.rfft(filters, 2 * length)
    return torch.fft.irfft(spectrum, 2 * length)[..., :length]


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
    for shape in (4, 8, 4096), (3, 500, 1001), (3, 2, 20000):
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
