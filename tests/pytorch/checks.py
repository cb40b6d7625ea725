"""Tensors where the tests run, and comparisons."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch.utils._python_dispatch import TorchDispatchMode

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def randn(*shape: int, dtype: torch.dtype = torch.float32, grad: bool = False) -> torch.Tensor:
    return torch.randn(shape, dtype=dtype).to(DEVICE).requires_grad_(grad)


def as_numpy(tensor: torch.Tensor) -> np.ndarray:
    wide = torch.complex128 if tensor.is_complex() else torch.float64
    return tensor.detach().cpu().to(wide).resolve_conj().resolve_neg().numpy()


class _C2rOnCpu(TorchDispatchMode):
    def __torch_dispatch__(self, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:  # noqa: ANN401
        result = func(*args, **(kwargs or {}))
        if func is torch.ops.aten._fft_c2r.default:
            result.copy_(func(args[0].cpu().to(torch.complex128), *args[1:]))
        return result


def as_documented(function: Callable[..., Any], *arguments: object, **options: object) -> Any:  # noqa: ANN401
    """Calls PyTorch. Its c2r is to ignore the imaginary parts that no real signal gives, and does not on every GPU."""
    with _C2rOnCpu():
        return function(*arguments, **options)


def assert_near(result: torch.Tensor, expected: torch.Tensor | np.ndarray) -> None:
    """Within some roundings of the result's type, as a share of the largest value. A tensor's type must match too."""
    if isinstance(expected, torch.Tensor):
        assert result.dtype == expected.dtype
        expected = as_numpy(expected)
    assert result.shape == expected.shape
    epsilon = torch.finfo(result.dtype.to_real()).eps
    tolerance = (2 if epsilon > 1e-4 else 50) * epsilon * np.abs(expected).max(initial=1e-3)
    np.testing.assert_allclose(as_numpy(result), expected, rtol=0, atol=tolerance)
