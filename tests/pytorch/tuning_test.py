import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import pytest
import torch
from checks import assert_near, randn
from emulated_gpu import EmulatedGpu

import fftune
from fftune import _command, _tuning, fft


def command(*words: str) -> str:
    return subprocess.run([sys.executable, "-m", "fftune", *words], capture_output=True, text=True, check=True).stdout


def fake_sweeps(monkeypatch: pytest.MonkeyPatch, jobs: list[str], default_time: int) -> list[str]:
    """The sweep can only compile here, so its candidates are given times: 100, but for the first job's."""
    sweeps = []

    def sweep_and_time(name: str, words: Sequence[str], progress: _command.Progress) -> _command.Reply:
        sweeps.append(" ".join(words))
        kept = words[: words.index("--devices")]
        reply = _command.run(name, [*kept, "--compile-only", "--sm", "900"], progress)
        for run in map(json.loads, command("export", "--no-shipped").splitlines()):
            run |= {
                "started": run["started"] + 1,
                "driver": "13.0",
                "device": "A GPU",
                "device_sm": 900,
                "sm_count": 10,
            }
            times = [
                default_time if f"Implementation<{id}>" in jobs[0] else 100
                for id in run["results"]["implementation_id"]
            ]
            count = len(times)
            run["results"] |= {"status": ["ok"] * count, "batch": [1] * count, "time_ns": times, "error": [0] * count}
            Path("timed.jsonl").write_text(json.dumps(run))
            command("merge", "timed.jsonl")
        return reply

    monkeypatch.setattr(_tuning, "run", sweep_and_time)
    return sweeps


def test_what_ran_inside_is_swept_once_and_later_calls_take_the_winner(
    emulated: EmulatedGpu, monkeypatch: pytest.MonkeyPatch, jobs: list[str]
) -> None:
    sweeps = fake_sweeps(monkeypatch, jobs, 200)
    x, messages = randn(2, 12, 16), []
    fft.rfft2(x, (16, 16))
    with fftune.tuning("50s", progress=messages.append):
        fft.irfft2(fft.rfft2(x, (16, 16)))
    (sweep,) = sweeps
    assert sweep.startswith("--grid --sizes 16x16 --precision fp32 --type r2c --input-length 12x16 --budget 49.9")
    assert messages[0] == "transform 1 of 1" and len(messages) > 1

    winner = fftune.explain("16x16,grid,r2c,in=12x16,sm=900").selected
    assert_near(fft.rfft2(x, (16, 16)), torch.fft.rfft2(x, (16, 16)))
    assert f"Implementation<{winner.id}>" in jobs[-1] and f"Implementation<{winner.id}>" not in jobs[0]


@pytest.mark.usefixtures("emulated")
@pytest.mark.parametrize(("default_time", "programs"), [(102, 1), (110, 2)])
def test_a_line_keeps_its_schedule_unless_the_winner_is_clearly_faster(
    default_time: int, programs: int, monkeypatch: pytest.MonkeyPatch, jobs: list[str]
) -> None:
    fake_sweeps(monkeypatch, jobs, default_time)
    x = randn(2, 4096)
    with fftune.tuning("50s", progress=False):
        fft.rfft(x)
    assert_near(fft.rfft(x), torch.fft.rfft(x))
    assert len(set(jobs)) == programs


def test_a_bad_budget_is_refused_before_anything_runs() -> None:
    with pytest.raises(fftune.InputError, match="expected a time such as 90s"), fftune.tuning("soon"):
        pytest.fail("it was entered")


def test_nothing_is_swept_after_an_exception_or_if_nothing_ran() -> None:
    with pytest.raises(KeyError), fftune.tuning():
        fft.rfft(randn(4))
        raise KeyError
    with pytest.warns(fftune.CommandWarning, match="nothing to sweep"), fftune.tuning():
        pass
    assert not Path("fftune.db").exists()


@pytest.mark.usefixtures("real_gpu")
def test_a_real_sweep_leaves_times_that_explain_shows() -> None:
    x = randn(4, 96, 80)
    with fftune.tuning("15s", progress=False):
        fft.rfft2(x)
    assert fftune.explain("96x80,grid,r2c").selected.basis == "measured"
    assert_near(fft.rfft2(x), torch.fft.rfft2(x))
