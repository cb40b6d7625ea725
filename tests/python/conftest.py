"""These tests are of the installed wheel: scripts/test-python runs them."""

import ctypes
import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest
import stand_ins

Command = Callable[..., subprocess.CompletedProcess[str]]


@pytest.fixture(autouse=True)
def sandbox(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """An empty working directory, a cache of the tests' own, and no variable that leads to a toolkit."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path.parent / "cache"))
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
    if not any("copies" in finding["detail"] and finding["subject"].startswith("GPU") for finding in findings):
        pytest.skip("needs a GPU")


@pytest.fixture(scope="session")
def loaded_driver(tmp_path_factory: pytest.TempPathFactory) -> stand_ins.Driver:
    try:
        ctypes.CDLL("libcuda.so.1")
    except OSError:
        return stand_ins.Driver(tmp_path_factory.mktemp("driver"))
    pytest.skip("the stand-in cannot share a process with a real driver")


@pytest.fixture
def driver(loaded_driver: stand_ins.Driver, monkeypatch: pytest.MonkeyPatch) -> stand_ins.Driver:
    """With one GPU of SM 800, and the stand-ins for CuPy and PyTorch."""
    monkeypatch.setenv("FAKE_SMS", "800")
    monkeypatch.setitem(sys.modules, "cupy", stand_ins.CUPY)
    monkeypatch.setitem(sys.modules, "torch", stand_ins.TORCH)
    loaded_driver.launches()
    return loaded_driver


def store_times(command: Command, time_ns: Callable[[Any], float], gpu: str = "A GPU") -> None:
    """Adds a run on a GPU of SM 800, with a time for each variant that the first run compiled."""
    runs = map(json.loads, command("export", "--no-shipped").stdout.splitlines())
    run = min(runs, key=lambda each: each["started"])
    run |= {"started": run["started"] + 1, "driver": "13.0", "device": gpu, "device_sm": 800, "sm_count": 10}
    times = [time_ns(json.loads(variant)) for variant in run["results"]["variant"]]
    count = len(times)
    run["results"] |= {"status": ["ok"] * count, "batch": [1] * count, "time_ns": times, "error": [0] * count}
    Path("timed.jsonl").write_text(json.dumps(run))
    assert command("merge", "timed.jsonl").returncode == 0
