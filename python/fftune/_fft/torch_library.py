"""PyTorch's tensors."""

import functools
from collections.abc import Callable, Sequence

import torch
from torch import Tensor

from fftune._fft.dtypes import DType
from fftune._fft.layout import Layout
from fftune._fft.library import Describe, Options, Types
from fftune._fft.plan import PLANS, Plan, keep
from fftune._fft.recipe import Recipe, Result, write_recipe
from fftune._fft.torch_memory import DTYPES, MEMORY, key_of, run_plan
from fftune._fft.torch_operators import has_memory, is_differentiated, linear


def _recipe(describe: Describe, default: torch.dtype, layouts: Sequence[Layout], options: Sequence[object]) -> Recipe:
    return write_recipe(Result(describe(Types(DTYPES[default], DType.complex32), layouts, *options)))


_known_recipe = functools.lru_cache(1024)(_recipe)


class TorchLibrary:
    def call(self, describe: Describe, options: Options, arrays: Sequence[Tensor]) -> Tensor:
        default = torch.get_default_dtype()
        is_real = has_memory(arrays)
        if is_real and not is_differentiated(arrays):
            key = key_of((describe, options, default), arrays)
            if (plan := PLANS.get(key)) is None:
                step = describe(Types(DTYPES[default], DType.complex32), [*map(MEMORY.layout, arrays)], *options)
                plan = keep(key, Plan(MEMORY, [Result(step)], arrays))
            return run_plan(plan, arrays)[0]
        recipe = (_known_recipe if is_real else _recipe)(describe, default, tuple(map(MEMORY.layout, arrays)), options)
        return linear(recipe.text, [arrays[index] for index in recipe.inputs])

    def layout(self, array: Tensor) -> Layout:
        return MEMORY.layout(array)

    def ones(self, length: int, like: Tensor) -> Tensor:
        return like.new_ones(length, dtype=like.dtype.to_real())

    def reciprocal(self, array: Tensor) -> Tensor:
        return array.reciprocal()

    def refusal(self, small: Tensor, is_faulty: Callable[[Tensor], Tensor], message: str) -> Callable[[], None]:
        """It does not wait for what is launched after this call. Where the host cannot look, the GPU checks."""
        while torch._C._functorch.is_functorch_wrapped_tensor(small):
            small = torch._C._functorch.get_unwrapped(small)
        with torch._C._DisableFuncTorch():
            is_captured = small.is_cuda and torch.cuda.is_current_stream_capturing()
            if is_captured or type(small) is not Tensor or small.is_meta:
                torch._assert_async(~is_faulty(small), message)
                return lambda: None
            on_host = small.detach().to("cpu", non_blocking=True)
            arrival = torch.cuda.current_stream(small.get_device()).record_event() if small.is_cuda else None

        def refuse() -> None:
            if arrival is not None:
                arrival.synchronize()
            with torch._C._DisableFuncTorch():
                if is_faulty(on_host):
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
