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
