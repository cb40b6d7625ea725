"""Times the PyTorch operator of python/examples beside torch.fft and cuDNN, and prints their times per row."""

import argparse
import ctypes
import functools
from pathlib import Path

import torch
from causal_conv import Convolve, causal_conv, milliseconds, with_torch_fft
from torch import Tensor

REALS = 1 << 27
ROWS_PER_FILTER = 16
TOLERANCE = 1e-5


class Cudnn:
    """The FFT causal convolutions of cuDNN 9.26 and later. PyTorch's release may be older, so this loads its own."""

    FLOAT = 0
    LONGEST_MEDIUM = 16384
    SHORTEST_LONG = 4096

    def __init__(self, library: Path) -> None:
        self.library = ctypes.CDLL(str(library.resolve()))

    def call(self, name: str, *arguments: object) -> None:
        values = [ctypes.c_void_p(each.data_ptr()) if isinstance(each, Tensor) else each for each in arguments]
        if status := getattr(self.library, name)(*values):
            raise RuntimeError(f"{name} gave status {status}")

    def forward(self, name: str, signal: Tensor, filters: Tensor, *buffers: object) -> Tensor:
        out = torch.empty_like(signal)
        stream = ctypes.c_void_p(torch.cuda.current_stream().cuda_stream)
        self.call(name, stream, signal, filters, out, *signal.shape, filters.shape[-1], self.FLOAT, *buffers)
        return out

    def medium(self, signal: Tensor, filters: Tensor) -> Tensor:
        return self.forward("cudnnFFTCausalConv1dForward", signal, filters)

    def long(self, signal: Tensor, filters: Tensor) -> Tensor:
        sizes = ctypes.c_size_t(), ctypes.c_size_t()
        shape = *signal.shape, filters.shape[-1]
        self.call("cudnnLongFFTCausalConv1dGetBufferSizes", *shape, self.FLOAT, *map(ctypes.byref, sizes))
        work, reserve = (signal.new_empty(size.value, dtype=torch.uint8) for size in sizes)
        return self.forward("cudnnLongFFTCausalConv1dForward", signal, filters, work, sizes[0], reserve, sizes[1])

    def paths(self, length: int) -> list[Convolve]:
        return [self.medium] * (length <= self.LONGEST_MEDIUM) + [self.long] * (length >= self.SHORTEST_LONG)


def checked_milliseconds(convolve: Convolve, signal: Tensor, filters: Tensor) -> float:
    exact = with_torch_fft(signal[:, -2:].double(), filters[-2:].double())
    error = ((convolve(signal, filters)[:, -2:] - exact).norm() / exact.norm()).item()
    if not error < TOLERANCE:
        raise RuntimeError(f"{convolve} is off by {error:.1e} at {signal.shape}")
    return milliseconds(functools.partial(convolve, signal, filters))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cudnn", type=Path, help="libcudnn_ext.so.9, from pip's nvidia-cudnn-cu13")
    cudnn = Cudnn(parser.parse_args().cudnn)

    print("Length | Copy, ns | fftune, ns | torch.fft, ns | cuDNN, ns | Over torch.fft | Over cuDNN")
    for length in (1 << power for power in range(10, 17)):
        signal = torch.randn(ROWS_PER_FILTER, REALS // ROWS_PER_FILTER // length, length, device="cuda")
        filters = torch.randn(signal.shape[1:], device="cuda")
        ours, with_torch, *with_cudnn = (
            checked_milliseconds(each, signal, filters) for each in (causal_conv, with_torch_fft, *cudnn.paths(length))
        )
        peers = with_torch, min(with_cudnn)
        times = [f"{time * 1e6 * length / REALS:.4g}" for time in (milliseconds(signal.clone), ours, *peers)]
        print(length, *times, *(f"{time / ours:.2f}" for time in peers), sep=" | ", flush=True)


if __name__ == "__main__":
    main()
