from collections.abc import Callable

import pytest
import torch
from checks import assert_near, randn
from torch import Tensor
from torch.autograd import gradcheck, gradgradcheck
from torch.autograd.functional import jacobian

from fftune import fft
from fftune._fft.recipe import Result, given, write_recipe
from fftune._fft.torch_memory import DTYPES

REAL, COMPLEX = torch.float64, torch.complex128
Shapes = list[tuple[tuple[int, ...], torch.dtype]]

FUNCTIONS: dict[str, tuple[Callable[..., Tensor], Shapes]] = {
    "rfft2": (lambda x: fft.rfft2(x, (3, 6)), [((4, 4), REAL)]),
    "hfft": (lambda x: fft.hfft(x, 5, norm="ortho"), [((2, 4), COMPLEX)]),
    "dct": (lambda x: fft.dct(x, norm="ortho"), [((2, 4), REAL)]),
    "dct1": (lambda x: fft.dct(x, 1, norm="ortho"), [((2, 4), REAL)]),
    "dct4": (lambda x: fft.dct(x, 4, dim=0), [((3, 2), REAL)]),
    "stft": (lambda x, window: fft.stft(x, 4, 2, window=window), [((2, 7), REAL), ((4,), REAL)]),
    "istft": (lambda x, window: fft.istft(x, 4, 2, window=window + 3), [((3, 5), COMPLEX), ((4,), REAL)]),
    "convolve": (lambda x, taps: fft.convolve(x, taps, "causal"), [((2, 4), REAL), ((3,), REAL)]),
}


def inputs_of(name: str, *batch: int) -> list[Tensor]:
    return [randn(*batch, *shape, dtype=dtype, grad=True) for shape, dtype in FUNCTIONS[name][1]]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_derivatives_are_right_in_both_modes_and_to_second_order(name: str, is_thorough: bool) -> None:
    function, inputs = FUNCTIONS[name][0], inputs_of(name)
    assert gradcheck(function, inputs, check_forward_ad=True, nondet_tol=1e-12, fast_mode=not is_thorough)
    if is_thorough or name in ("rfft2", "convolve"):
        assert gradgradcheck(function, inputs, check_fwd_over_rev=True, nondet_tol=1e-12, fast_mode=not is_thorough)


@pytest.mark.parametrize(
    ("name", "dims"), [("rfft2", (0,)), ("stft", (None, 0)), ("istft", (0, 0)), ("convolve", (0, None))]
)
def test_vmap_is_a_loop(name: str, dims: tuple[int | None, ...]) -> None:
    function, many = FUNCTIONS[name][0], inputs_of(name, 3)
    inputs = [tensor[0] if dim is None else tensor for tensor, dim in zip(many, dims, strict=True)]
    loop = [
        function(*(each if dim is None else each[i] for each, dim in zip(inputs, dims, strict=True))) for i in range(3)
    ]
    assert_near(torch.vmap(function, dims)(*inputs), torch.stack(loop))


def test_each_sample_has_its_own_gradient_under_torch_func() -> None:
    def gradients(transform: Callable[..., Tensor], x: Tensor) -> Tensor:
        return torch.vmap(torch.func.grad(lambda each: transform(each, (3, 6)).abs().pow(3).sum()))(x)

    x = randn(3, 4, 4, dtype=REAL)
    assert_near(gradients(fft.rfft2, x), gradients(torch.fft.rfft2, x))


def test_a_pullback_runs_after_its_transform_has_ended() -> None:
    function, inputs = FUNCTIONS["convolve"][0], inputs_of("convolve")
    result, pullback = torch.func.vjp(function, *inputs)
    weights = torch.randn_like(result)
    expected = torch.autograd.grad(function(*inputs), inputs, weights)
    with torch.no_grad():
        for pair in zip(pullback(weights), expected, strict=True):
            assert_near(*pair)


def test_a_gradient_that_is_known_to_be_zero_is_not_read() -> None:
    inputs = inputs_of("convolve")
    gradients = torch.autograd.grad(FUNCTIONS["convolve"][0](*inputs).sgn().sum(), inputs)
    assert not any(gradient.any() for gradient in gradients)


@pytest.mark.parametrize("strategy", ["reverse-mode", "forward-mode"])
def test_a_jacobian_may_be_vectorized(strategy: str) -> None:
    function, inputs = FUNCTIONS["convolve"][0], tuple(inputs_of("convolve"))
    for pair in zip(
        jacobian(function, inputs, vectorize=True, strategy=strategy), jacobian(function, inputs), strict=True
    ):
        assert_near(*pair)


def test_a_call_may_be_functionalized() -> None:
    function, inputs = FUNCTIONS["rfft2"][0], inputs_of("rfft2")
    assert_near(torch.func.functionalize(function)(*inputs), function(*inputs))


@pytest.mark.filterwarnings("ignore")
def test_an_exported_program_takes_any_batch() -> None:
    class Layer(torch.nn.Module):
        def forward(self, x: Tensor, taps: Tensor) -> Tensor:
            return fft.convolve(x, taps, "causal")

    x, taps = randn(5, 4, dtype=REAL), randn(3, dtype=REAL)
    exported = torch.export.export(Layer(), (x[:2], taps), dynamic_shapes=({0: torch.export.Dim("batch")}, None))
    assert_near(exported.module()(x, taps), Layer()(x, taps))


def test_an_input_is_kept_only_for_the_gradients_of_the_others() -> None:
    x, taps = inputs_of("convolve")
    saved: list[Tensor] = []
    with torch.autograd.graph.saved_tensors_hooks(saved.append, lambda _: x):
        fft.convolve(x, taps.detach(), "causal")
    assert [tensor.shape for tensor in saved] == [taps.shape]


@pytest.mark.filterwarnings("ignore:The .grad attribute")
def test_the_operator_passes_opcheck() -> None:
    x, spectrum = randn(2, 4, dtype=REAL, grad=True), randn(3, dtype=COMPLEX, grad=True)
    product = given(0, DTYPES[REAL]).transformed("r2c", [-1]).times(given(1, DTYPES[COMPLEX]))
    recipe = write_recipe(Result(product.transformed("c2r", [-1], 4)))
    assert set(torch.library.opcheck(torch.ops.fftune.linear, ([x, spectrum], recipe.text)).values()) == {"SUCCESS"}


@pytest.mark.parametrize("name", ["rfft2", "istft"])
def test_dynamo_traces_a_call_without_a_break(name: str) -> None:
    function, inputs = FUNCTIONS[name][0], inputs_of(name)
    result, expected = torch.compile(function, backend="aot_eager", fullgraph=True)(*inputs), function(*inputs)
    assert_near(result, expected)
    weights = torch.randn_like(result)
    for pair in zip(*(torch.autograd.grad(each, inputs, weights) for each in (result, expected)), strict=True):
        assert_near(*pair)
