"""Saving a winner, and loading it on another machine."""

import json
import shutil
from pathlib import Path

import pytest
from conftest import Command, store_times
from kernels import GAIN, SIGNAL, SOURCE, tune, untuned
from stand_ins import CupyArray, Driver

import fftune

RELEASED = Path(__file__).resolve().parents[1] / "tool/store/released"
pytestmark = pytest.mark.filterwarnings("ignore:.*timed:fftune.CommandWarning")


def test_a_saved_winner_needs_no_database_no_header_and_no_cache(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    Path("my headers/inner").mkdir(parents=True)
    Path("my headers/inner/named.cuh").write_bytes(b'\xef\xbb\xbf#include "../../beside.cuh"\r\n// caf\xe9\r\n')
    Path("my headers/old.cuh").write_text("constexpr int kOld = 1;")
    Path("beside.cuh").write_text("static_assert(TAPS == 64);")
    source = '#include HEADER\n#if __CUDA_ARCH__ < 800\n#include "old.cuh"\n#endif\n' + SOURCE
    best = tune(source, includes="my headers", defines={"TAPS": 64, "HEADER": '"inner/named.cuh"'})
    best.save("best.json")
    text = Path("best.json").read_text()
    assert str(tmp_path) not in text and fftune.get_cmake_prefix() not in text and "/tmp" not in text

    for each in tmp_path.iterdir():
        shutil.rmtree(each) if each.is_dir() else each.unlink()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "new cache"))
    Path("moved.json").write_text("\ufeff" + text, encoding="utf-8", newline="\r\n")
    assert fftune.load("moved.json", sm=800) == best
    with pytest.warns(fftune.CommandWarning, match="SM 750 was not swept"):
        assert fftune.load("moved.json", sm=750).ffts["FFT"].config.endswith("sm=750")


def test_an_sm_inherits_the_fastest_variant_that_fits_it(
    command: Command, driver: Driver, monkeypatch: pytest.MonkeyPatch
) -> None:
    sizes = {"parameters": {"PADDING": [120_000, 80_000, 16]}}
    tune(**sizes)
    store_times(command, lambda variant: 200_000 - variant["parameters"]["PADDING"])
    tune(**sizes).save("best.json")

    monkeypatch.setenv("FAKE_SMS", "800 860")
    own = fftune.load("best.json")
    assert (own.parameters, own.time_ns, own.swept_sm) == ({"PADDING": 120_000}, 80_000, 800)
    for sm, padding in (750, 16), (860, 80_000), (900, 120_000):
        with pytest.warns(fftune.CommandWarning, match=f"SM {sm} was not swept"):
            heir = own.for_sm(sm)
        assert (heir.parameters, heir.time_ns, heir.swept_sm) == ({"PADDING": padding}, None, 800)
        assert heir.shared_bytes == heir.ffts["FFT"].shared_memory_size + padding

    x = CupyArray(SIGNAL, gpu=1)
    with pytest.warns(fftune.CommandWarning):
        own(x, GAIN, x)
    assert driver.launches()[0]["shared_bytes"] == own.shared_bytes - 40_000
    with pytest.raises(fftune.InputError, match=r"for_sm\(860\)"):
        own(x, GAIN, x, grid=8)


def test_the_first_version_of_the_file_loads() -> None:
    best = fftune.load(RELEASED / "winner-1.json", sm=900)
    assert (best.kernel, best.swept_sm) == ("power<F>", 900)
    assert best.time_ns is not None and best.grid == (8192 // best.ffts["F"].ffts_per_block, 1, 1)


def test_a_header_with_an_absolute_path_is_not_saved(tmp_path: Path) -> None:
    Path("far.cuh").touch()
    with pytest.raises(fftune.InputError, match="far.cuh is included by its absolute path"):
        untuned(f'#include "{tmp_path}/far.cuh"\n{SOURCE}').save("best.json")
    with pytest.raises(fftune.InputError, match="cannot write missing/best.json"):
        untuned().save("missing/best.json")
    assert not list(tmp_path.glob("*.json")) + list(tmp_path.glob(".fftune*"))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "of version 2; this fftune reads version 1"),
        ('"fftune winner"', '"other"', "not a saved winner"),
        ('"backend"', "backend", "not JSON"),
        ('"variants"', '"others"', "variants is missing"),
        ('"files": {', '"files": {"../out.cuh": "",', "not a path within"),
        ('"PADDING": 16', '"OTHER": 16', "other FFTs or parameters"),
        ('"id": ', '"id": 1', "id"),
    ],
)
def test_a_damaged_file_is_refused_with_its_name(old: str, new: str, cause: str) -> None:
    untuned().save("best.json")
    text = Path("best.json").read_text()
    assert old in text and json.loads(text)
    Path("best.json").write_text(text.replace(old, new))
    with pytest.raises(fftune.InputError, match=f"^best.json.*{cause}"):
        fftune.load("best.json", sm=800)


def test_a_mistake_in_an_untuned_kernel_is_told_in_the_callers_terms() -> None:
    with pytest.raises(fftune.InputError, match=r'(?m)^source\.cu\(4\): error: .*"flaot2"'):
        untuned(SOURCE.replace("float2 values", "flaot2 values"))
    with pytest.raises(fftune.InputError, match='^"grid": "256 / MISSING": .*undefined'):
        untuned(grid="256 / MISSING")
    assert not Path("fftune.db").exists()
