"""Recipes as operators of PyTorch.

`fftune::linear` has those of `fftune.fft`, with their derivatives. `fftune::fused` has those of the back end, which
come after autograd.
"""

import functools
from collections.abc import Sequence
from typing import Any

import torch
from torch import _C, Tensor
from torch._C import _functorch
from torch.autograd import forward_ad

from fftune._fft.adjoint import added_dims, gradient_stages
from fftune._fft.evaluation import Evaluation
from fftune._fft.layout import Layout
from fftune._fft.recipe import read_recipe
from fftune._fft.torch_memory import MEMORY, run_recipe

Context = Any
_PLAIN_TYPES = (Tensor, torch.nn.Parameter)


def has_memory(tensors: Sequence[Tensor]) -> bool:
    """Whether nothing traces or wraps them, so that the dispatcher has nothing to do.

    A wrapper can outlive its transform of `torch.func`, and a gradient that is known to be zero has no address.
    """
    for tensor in tensors:
        if type(tensor) not in _PLAIN_TYPES or tensor.is_meta or not _C._has_storage(tensor) or tensor._is_zerotensor():
            return False
    return not (_C._are_functorch_transforms_active() or _C._len_torch_dispatch_stack() or _C._is_tracing())


def is_differentiated(tensors: Sequence[Tensor]) -> bool:
    for tensor in tensors:
        if tensor.requires_grad and _C.is_grad_enabled():
            return True
    return forward_ad._current_level >= 0


def linear(recipe: str, tensors: Sequence[Tensor]) -> Tensor:
    """The operator's own autograd has no forward mode, and serves none of `torch.func` but `functionalize`."""
    if any(map(_functorch.is_legacy_batchedtensor, tensors)):
        return torch.ops.fftune.looped(recipe, *tensors)  # type: ignore[no-any-return]
    if _C._are_functorch_transforms_active():
        if _functorch.peek_interpreter_stack().key() == _functorch.TransformType.Functionalize:
            return _value(recipe, *tensors)
        return _Transformable.apply(recipe, *tensors)  # type: ignore[no-any-return,no-untyped-call]
    if is_differentiated(tensors):
        return _Differentiable.apply(recipe, *tensors)  # type: ignore[no-any-return,no-untyped-call]
    return _value(recipe, *tensors)


def _value(recipe: str, *tensors: Tensor) -> Tensor:
    result: Tensor = run_recipe(tensors, recipe)[0] if has_memory(tensors) else torch.ops.fftune.linear(tensors, recipe)
    return result


def _remember(context: Context, recipe: str, tensors: Sequence[Tensor], needs_gradient: Sequence[bool]) -> None:
    """An input is needed only for the gradients of the others."""
    context.recipe = recipe
    context.layouts = tuple(Layout(*MEMORY.layout(tensor)[:3]) for tensor in tensors)
    saved = (
        tensor if sum(needs_gradient) > needs else None for tensor, needs in zip(tensors, needs_gradient, strict=True)
    )
    context.save_for_backward(*saved)


_known_stages = functools.lru_cache(1024)(gradient_stages)


def _gradient(context: Context, saved: Sequence[Tensor], index: int, gradient: Tensor) -> Tensor:
    stages = _known_stages if has_memory([gradient]) else gradient_stages
    for recipe, shape in stages(context.recipe, context.layouts, index):
        gradient = linear(recipe.text, [gradient if each == index else saved[each] for each in recipe.inputs])
        gradient = gradient if shape is None else gradient.sum_to_size(shape)
    return gradient


def _gradients(context: Context, gradient: Tensor, needs_gradient: Sequence[bool]) -> list[Tensor | None]:
    saved = context.saved_tensors
    return [_gradient(context, saved, index, gradient) if needs else None for index, needs in enumerate(needs_gradient)]


def _mapped(_: object, dims: Sequence[Any], tensors: Sequence[Tensor], recipe: str) -> tuple[Tensor, int]:
    """A recipe counts its dimensions from the end, so the mapped one only has to broadcast ahead of all others."""
    ranks = [
        tensor.ndim - (dim is not None) + added_dims(recipe, index)
        for index, (tensor, dim) in enumerate(zip(tensors, dims[0], strict=True))
    ]
    moved = [
        tensor if dim is None else tensor.movedim(dim, 0)[(slice(None), *[None] * (max(ranks) - rank))]
        for tensor, dim, rank in zip(tensors, dims[0], ranks, strict=True)
    ]
    return linear(recipe, moved), 0


class _Derivatives(torch.autograd.Function):
    @staticmethod
    def backward(context: Context, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        return None, *_gradients(context, gradients[0], context.needs_input_grad[1:])

    @staticmethod
    def jvp(context: Context, *tangents: Tensor | None) -> Tensor:
        tensors = context.saved_tensors
        terms = (
            linear(context.recipe, [*tensors[:index], tangent, *tensors[index + 1 :]])
            for index, tangent in enumerate(tangents[1:])
            if tangent is not None
        )
        return functools.reduce(torch.add, terms)


def _set_up(context: Context, recipe: str, *tensors: Tensor) -> None:
    _remember(context, recipe, tensors, context.needs_input_grad[1:])
    context.save_for_forward(*tensors)


class _Differentiable(_Derivatives):
    """With `setup_context`, as below, a call would take several times as long."""

    @staticmethod
    def forward(context: Context, recipe: str, *tensors: Tensor) -> Tensor:
        _set_up(context, recipe, *tensors)
        return _value(recipe, *tensors)


class _Transformable(_Derivatives):
    forward = staticmethod(_value)

    @staticmethod
    def setup_context(context: Context, inputs: tuple[Any, ...], output: Tensor) -> None:
        _set_up(context, *inputs)

    @staticmethod
    def vmap(info: object, dims: Sequence[Any], *inputs: Any) -> tuple[Tensor, int]:  # noqa: ANN401
        return _mapped(info, [dims[1:]], inputs[1:], inputs[0])


def _without_values(tensors: Sequence[Tensor], recipe: str, numbers: Sequence[int] = ()) -> list[Tensor]:
    evaluation = Evaluation(read_recipe(recipe, numbers), [MEMORY.layout(tensor) for tensor in tensors])
    return [
        tensors[0].new_empty_strided(layout.shape, layout.strides, dtype=getattr(torch, layout.dtype.value))
        for layout in evaluation.layouts[evaluation.first_result :]
    ]


_OPERATORS = torch.library.Library("fftune", "DEF")  # type: ignore[no-untyped-call]


def _define(schema: str, run: object, fake: Any) -> None:  # noqa: ANN401
    name = _OPERATORS.define(schema, tags=[torch.Tag.pt2_compliant_tag])  # type: ignore[no-untyped-call]
    _OPERATORS.impl(name, run, "CompositeExplicitAutograd")  # type: ignore[no-untyped-call]
    # The load conjugates or negates, where PyTorch would make a copy first.
    for key in ("Conjugate", "Negative"):
        _OPERATORS.impl(name, torch.library.fallthrough_kernel, key)  # type: ignore[no-untyped-call]
    torch.library.register_fake(f"fftune::{name}", fake, lib=_OPERATORS)


_define("fused(Tensor[] tensors, str recipe, SymInt[] numbers) -> Tensor[]", run_recipe, _without_values)
_define(
    "linear(Tensor[] tensors, str recipe) -> Tensor",
    lambda tensors, recipe: run_recipe(tensors, recipe)[0],
    lambda tensors, recipe: _without_values(tensors, recipe)[0],
)
# `is_grads_batched` and `vectorize` use an older vmap, which loops over any operator that takes no list.
_OPERATORS.impl(  # type: ignore[no-untyped-call]
    _OPERATORS.define("looped(str recipe, Tensor first, Tensor? second=None, Tensor? third=None) -> Tensor"),  # type: ignore[no-untyped-call]
    lambda recipe, *tensors: linear(recipe, [tensor for tensor in tensors if tensor is not None]),
    "CompositeImplicitAutograd",
)
torch.library.register_vmap("fftune::linear", _mapped, lib=_OPERATORS)
torch.library.register_autograd(
    "fftune::linear",
    lambda ctx, gradient: (_gradients(ctx, gradient, ctx.needs_input_grad[0]), None),
    setup_context=lambda ctx, inputs, output: _remember(
        ctx, inputs[1], inputs[0], [tensor.requires_grad for tensor in inputs[0]]
    ),
    lib=_OPERATORS,
)
