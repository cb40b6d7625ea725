"""The examples, as users run them."""

import runpy
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "python/examples"


@pytest.mark.usefixtures("gpu")
def test_the_pytorch_operator_passes_opcheck_and_agrees_with_torch_fft() -> None:
    printed = subprocess.check_output([sys.executable, EXAMPLES / "causal_conv.py"], text=True)
    assert "'test_autograd_registration': 'SUCCESS'" in printed


@pytest.mark.usefixtures("gpu")
def test_the_pytorch_operator_takes_long_rows_on_a_gpu_without_clusters(monkeypatch: pytest.MonkeyPatch) -> None:
    example = runpy.run_path(str(EXAMPLES / "causal_conv.py"))
    older = SimpleNamespace(major=8, minor=6, shared_memory_per_block_optin=99 * 1024)
    example["torch"].zeros(1, device="cuda")
    monkeypatch.setattr(example["torch"].cuda, "get_device_properties", lambda _: older)
    assert example["largest_error"](example["causal_conv"], example["with_torch_fft"], 3, 2, 20000) < 2e-6


@pytest.mark.usefixtures("gpu")
def test_the_readmes_example_gives_the_power_spectrum() -> None:
    names = runpy.run_path(str(EXAMPLES / "power_spectrum.py"))
    np.testing.assert_allclose(names["y"].get(), abs(np.fft.fft(names["x"].get())) ** 2, rtol=1e-4, atol=1e-2)


def test_the_readme_shows_the_cupy_example_as_it_is() -> None:
    assert (EXAMPLES / "power_spectrum.py").read_text() in (EXAMPLES.parents[1] / "README.md").read_text()
