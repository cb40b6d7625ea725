"""Each example checks its own results."""

import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "python/examples"


@pytest.mark.usefixtures("gpu")
def test_the_pytorch_operator_passes_opcheck_and_agrees_with_torch_fft() -> None:
    printed = subprocess.check_output([sys.executable, EXAMPLES / "causal_conv.py"], text=True)
    assert "'test_autograd_registration': 'SUCCESS'" in printed


@pytest.mark.usefixtures("gpu")
def test_the_tuned_kernel_runs_in_cupy() -> None:
    subprocess.run([sys.executable, EXAMPLES / "power_spectrum.py"], check=True)


def test_the_readme_shows_the_cupy_example_as_it_is() -> None:
    assert (EXAMPLES / "power_spectrum.py").read_text() in (EXAMPLES.parents[1] / "README.md").read_text()
