"""These tests are of the installed wheel: scripts/test-python runs them."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest

Command = Callable[..., subprocess.CompletedProcess[str]]


@pytest.fixture(autouse=True)
def sandbox(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """An empty working directory and cache, and nothing in the environment that leads to a toolkit."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.delenv("CUDA_HOME", raising=False)


@pytest.fixture
def command() -> Command:
    """Runs the script that pip installed."""

    def run(*words: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([Path(sys.prefix, "bin/fftune"), *words], capture_output=True, text=True)

    return run


@pytest.fixture
def gpu(command: Command) -> None:
    findings = json.loads(command("doctor", "--json").stdout)["findings"]
    if not any(finding["subject"].startswith("GPU") and finding["verdict"] == "ok" for finding in findings):
        pytest.skip("needs a GPU")
