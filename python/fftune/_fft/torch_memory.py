"""Runs recipes on tensors that have memory, past PyTorch's dispatcher."""

import functools
from collections.abc import Callable, Hashable, Sequence

import torch
from torch import _C

from fftune._errors import InputError
from fftune._fft.dtypes import DType, DTypeError
from fftune._fft.layout import Layout
from fftune._fft.plan import PLANS, Plan, keep
from fftune._fft.recipe import read_recipe

DTYPES = {getattr(torch, each.value): each for each in DType}

_empty_on_current_gpu: Callable[..., torch.Tensor] = _C._dynamo.guards._empty_strided_cuda  # type: ignore[attr-defined]


def dtype_of(dtype: torch.dtype) -> DType:
    if dtype not in DTYPES:
        raise DTypeError(f"Unsupported dtype {dtype}")
    return DTYPES[dtype]


def key_of(key: tuple[Hashable, ...], tensors: Sequence[torch.Tensor]) -> Hashable:
    """It goes on with all of the tensors that decides a plan."""
    for tensor in tensors:
        key += (tensor.shape, tensor.stride(), tensor.dtype, tensor.is_conj(), tensor.is_neg(), tensor.get_device())
    return key


class TorchMemory:
    address = staticmethod(torch.Tensor.data_ptr)

    def layout(self, array: torch.Tensor) -> Layout:
        if array.layout != torch.strided or array.is_nested:
            raise InputError("the tensor must be dense, and not sparse or nested")
        return Layout(tuple(array.shape), array.stride(), dtype_of(array.dtype), array.is_conj(), array.is_neg())

    def gpu(self, array: torch.Tensor) -> int:
        if not array.is_cuda:
            raise InputError(f"fftune.fft needs tensors on a GPU, and this is on {array.device}; torch.fft takes those")
        return array.get_device()

    def stream(self, gpu: int) -> int:
        """`torch.cuda.current_stream` would take as long as the launch."""
        return _C._cuda_getCurrentRawStream(gpu)

    def allocator(self, layout: Layout, gpu: int, zeroed: bool) -> Callable[[], torch.Tensor]:
        """Inductor's way to allocate skips the dispatcher, which takes half of the time. It serves the current GPU."""
        shape, strides, dtype = tuple(layout.shape), tuple(layout.strides), getattr(torch, layout.dtype.value)
        on_current = functools.partial(_empty_on_current_gpu, shape, strides, dtype)

        def on_any() -> torch.Tensor:
            if _C._cuda_getDevice() == gpu:
                return on_current()
            return torch.empty_strided(shape, strides, dtype=dtype, device=torch.device("cuda", gpu))

        empty = on_any if torch.cuda.device_count() > 1 else on_current
        return (lambda: empty().zero_()) if zeroed else empty


MEMORY = TorchMemory()


def run_plan(plan: Plan, tensors: Sequence[torch.Tensor]) -> list[torch.Tensor]:
    if not plan.is_deterministic and torch.are_deterministic_algorithms_enabled():
        torch._prims_common.alert_not_deterministic("fftune.fft's overlap-add, in istft and in the gradient of stft,")
    return plan.run(tensors)


def run_recipe(tensors: Sequence[torch.Tensor], recipe: str, numbers: Sequence[int] = ()) -> list[torch.Tensor]:
    key = key_of((recipe, *numbers), tensors)
    return run_plan(PLANS.get(key) or keep(key, Plan(MEMORY, read_recipe(recipe, numbers), tensors)), tensors)
