"""PyTorch's own samples and error inputs for its functions, read from the installed package."""

import warnings
from typing import Any

import pytest
import torch
from checks import DEVICE, as_documented, assert_near

from fftune import fft

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    from torch.testing._internal.common_methods_invocations import op_db

OPERATORS = {name: info for info in op_db if (name := info.name.removeprefix("fft.")) in fft.__all__}

pytestmark = pytest.mark.filterwarnings("ignore")


def test_pytorch_has_samples_of_all_of_its_transforms() -> None:
    assert {name for name in dir(torch.fft) if "fft" in name and "freq" not in name and name[0] != "_"} < set(OPERATORS)


@pytest.mark.parametrize("name", [name for name, info in OPERATORS.items() if info.error_inputs_func])
def test_error_inputs_raise_the_same(name: str) -> None:
    for error in OPERATORS[name].error_inputs(DEVICE):
        sample = error.sample_input
        with pytest.raises(error.error_type, match=error.error_regex):
            getattr(fft, name)(sample.input, *sample.args, **sample.kwargs)


def gradient(result: torch.Tensor, sample: Any, weights: torch.Tensor) -> torch.Tensor:  # noqa: ANN401
    return torch.autograd.grad(result, sample.input, weights)[0]


@pytest.mark.parametrize(
    "dtype", [torch.int64, torch.float16, torch.float32, torch.complex32, torch.complex128], ids=str
)
@pytest.mark.parametrize("name", OPERATORS)
def test_samples_give_the_same(name: str, dtype: torch.dtype, is_thorough: bool) -> None:
    info = OPERATORS[name]
    if not is_thorough:
        pytest.skip("needs a GPU, or THOROUGH=1")
    if not info.supports_dtype(dtype, DEVICE):
        pytest.skip(f"PyTorch has no such transform on {DEVICE}")
    for sample in info.sample_inputs(DEVICE, dtype, requires_grad=dtype == torch.complex128 or dtype == torch.float32):
        result = getattr(fft, name)(sample.input, *sample.args, **sample.kwargs)
        expected = as_documented(info, sample.input, *sample.args, **sample.kwargs)
        if dtype in (torch.float16, torch.complex32):
            # cuFFT computes in half precision too, and so is the less exact.
            torch.testing.assert_close(
                result, expected, rtol=0, atol=2e-2 * expected.to(torch.complex64).abs().max().item()
            )
        elif "shift" in name:
            assert torch.equal(result, expected)
        else:
            assert_near(result, expected)
        if expected.requires_grad:
            weights = torch.randn_like(expected)
            assert_near(gradient(result, sample, weights), gradient(expected, sample, weights))
