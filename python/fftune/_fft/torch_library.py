"""PyTorch's tensors."""

import functools
from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager, nullcontext

import torch
from torch import Tensor

from fftune._fft.dtypes import DType
from fftune._fft.layout import Layout
from fftune._fft.library import Describe, Types
from fftune._fft.plan import PLANS, Plan, keep
from fftune._fft.recipe import Recipe, Result, write_recipe
from fftune._fft.torch_memory import DTYPES, MEMORY, key_of, run_plan
from fftune._fft.torch_operators import has_memory, is_differentiated, linear


def _recipe(describe: Describe, default: torch.dtype, layouts: Sequence[Layout], options: Sequence[object]) -> Recipe:
    return write_recipe(Result(describe(Types(DTYPES[default], DType.complex32), layouts, *options)))


_known_recipe = functools.lru_cache(1024)(_recipe)


class TorchLibrary:
    def call(self, describe: Describe, options: tuple[Hashable, ...], arrays: Sequence[Tensor]) -> Tensor:
        default = torch.get_default_dtype()
        is_real = has_memory(arrays)
        if is_real and not is_differentiated(arrays):
            key = (describe, options, default, *map(key_of, arrays))
            if (plan := PLANS.get(key)) is None:
                step = describe(Types(DTYPES[default], DType.complex32), [*map(MEMORY.layout, arrays)], *options)
                plan = keep(key, Plan(MEMORY, [Result(step)], arrays))
            return run_plan(plan, arrays)[0]
        recipe = (_known_recipe if is_real else _recipe)(describe, default, tuple(map(MEMORY.layout, arrays)), options)
        return linear(recipe.text, [arrays[index] for index in recipe.inputs])

    def layout(self, array: Tensor) -> Layout:
        return MEMORY.layout(array)

    def on_gpu_of(self, array: Tensor) -> AbstractContextManager[object]:
        return nullcontext()

    def ones(self, length: int, like: Tensor) -> Tensor:
        return like.new_ones(length, dtype=like.dtype.to_real())

    def widened(self, array: Tensor) -> Tensor:
        return array.to(torch.promote_types(array.dtype, torch.float32))

    def padded(self, row: Tensor, before: int, after: int) -> Tensor:
        return torch.nn.functional.pad(row, (before, after))

    def sliding_sums(self, rows: Tensor, count: int) -> Tensor:
        return rows.unfold(0, count, 1).sum(-1)

    def refusal(self, is_faulty: Tensor, message: str) -> Callable[[], None]:
        """It does not wait for what is launched after this call. Where the host cannot look, the GPU checks."""
        while torch._C._functorch.is_functorch_wrapped_tensor(is_faulty):
            is_faulty = torch._C._functorch.get_unwrapped(is_faulty)
        with torch._C._DisableFuncTorch():
            is_captured = is_faulty.is_cuda and torch.cuda.is_current_stream_capturing()
            if is_captured or type(is_faulty) is not Tensor or is_faulty.is_meta:
                torch._assert_async(~is_faulty.any(), message)
                return lambda: None
            on_host = is_faulty.to("cpu", non_blocking=True)
            arrival = torch.cuda.current_stream(is_faulty.device).record_event() if is_faulty.is_cuda else None

        def refuse() -> None:
            if arrival is not None:
                arrival.synchronize()
            with torch._C._DisableFuncTorch():
                if on_host.any():
                    raise RuntimeError(message)

        return refuse

    def as_pairs(self, array: Tensor) -> Tensor:
        return torch.view_as_real(array)

    def write_out(self, result: Tensor, out: Tensor) -> Tensor:
        if result.requires_grad or (out.requires_grad and torch.is_grad_enabled()):
            raise RuntimeError("functions with out=... arguments don't support automatic differentiation")
        if out.is_complex() != result.is_complex() or not (out.is_complex() or out.is_floating_point()):
            raise RuntimeError(f"the result is of {result.dtype}, and out of {out.dtype}")
        if out.device != result.device:
            raise RuntimeError(f"the result is on {result.device}, and out on {out.device}")
        return (out if out.shape == result.shape else out.resize_(result.shape)).copy_(result)

    def shifted(self, array: Tensor, dims: Sequence[int] | int | None, inverse: bool) -> Tensor:
        shifted: Tensor = (torch.fft.ifftshift if inverse else torch.fft.fftshift)(array, dims)
        return shifted


LIBRARY = TorchLibrary()
