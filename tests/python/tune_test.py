"""Without a GPU these compile each variant and time none."""

import ctypes
import os
import signal
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from conftest import Command, store_times
from kernels import GAIN, SIGNAL, SOURCE, tune
from stand_ins import CUPY, CupyArray

import fftune

untimed = pytest.mark.filterwarnings("ignore:.*timed:fftune.CommandWarning")


def test_returns_the_winner_with_its_launch_and_a_unit_that_compiles() -> None:
    with pytest.warns(fftune.CommandWarning, match="nothing was timed") as caught:
        best = tune("\ufeff" + SOURCE.replace("\n", "\r\n"))
    assert Path(caught[0].filename).name == "kernels.py"
    assert (best.parameters, best.ffts["FFT"].elements_per_thread, best.time_ns) == ({"PADDING": 16}, 8, None)
    assert (best.grid, best.block, best.cluster) == ((8, 1, 1), (1, 32, 1), (1, 1, 1))
    assert best.shared_bytes == best.ffts["FFT"].shared_memory_size + 16
    assert f"Implementation<{best.ffts['FFT'].id}>" in best.header
    assert nvrtc_compiles(best)


def nvrtc_compiles(best: fftune.Winner) -> bool:
    nvrtc = ctypes.CDLL(str(Path(fftune.__file__).parents[1] / "nvidia/cu13/lib/libnvrtc.so.13"))
    program = ctypes.c_void_p()
    assert nvrtc.nvrtcCreateProgram(ctypes.byref(program), best.code.encode(), b"unit.cu", 0, None, None) == 0
    assert nvrtc.nvrtcAddNameExpression(program, best.kernel.encode()) == 0
    options = (ctypes.c_char_p * len(best.options))(*(option.encode() for option in best.options))
    return nvrtc.nvrtcCompileProgram(program, len(options), options) == 0


@untimed
def test_the_same_call_again_finds_its_results_however_the_arrays_lie_in_memory() -> None:
    assert tune().json["problems"][0]["new_results"] > 0
    same = np.repeat(SIGNAL, 2, axis=1).astype(">c8", order="F")[:, ::2]
    assert tune(arguments=[same, GAIN, fftune.Output(like=same)]).json["problems"][0]["new_results"] == 0


@untimed
def test_a_source_with_an_assert_finds_its_results_too() -> None:
    source = "#include <cassert>\n" + SOURCE.replace("float2 values", "assert(gain > 0); float2 values")
    assert [tune(source).json["problems"][0]["new_results"] for _ in range(2)] == [1, 0]


@untimed
@pytest.mark.parametrize("fastest", [0, 1])
def test_the_launch_is_that_of_the_header_when_an_earlier_call_timed_another_winner(
    command: Command, fastest: int
) -> None:
    ffts = {"FFT": {"size": 8, "ept": 8, "ffts_per_block": [32, 64]}}
    tune(ffts=ffts)
    per_block = (32, 64)[fastest]
    store_times(command, lambda variant: 1000 if variant["block"][1] == per_block else 2000)
    best = tune(ffts=ffts)
    assert f"FFTsPerBlock<{per_block}>" in best.header
    assert (best.block, best.grid, best.time_ns) == ((1, per_block, 1), (256 // per_block, 1, 1), 1000)


@untimed
def test_gpu_names_the_model_to_rank_by_where_the_database_has_two(command: Command) -> None:
    sizes = {"parameters": {"PADDING": [16, 32]}}
    tune(**sizes)
    store_times(command, lambda variant: 1000 + 100 * variant["parameters"]["PADDING"], "A GPU")
    store_times(command, lambda variant: 9000 - 100 * variant["parameters"]["PADDING"], "B GPU")
    with pytest.raises(fftune.InputError, match="--gpu"):
        tune(**sizes)
    assert [tune(**sizes, gpu=gpu).parameters["PADDING"] for gpu in ("A GPU", "B GPU")] == [16, 32]


@untimed
def test_a_cupy_array_is_the_same_argument_as_numpys(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setitem(sys.modules, "cupy", CUPY)
    tune()
    x = CupyArray(SIGNAL)
    assert tune(arguments=[x, GAIN, fftune.Output(like=x)]).json["problems"][0]["new_results"] == 0


@untimed
def test_a_tensor_is_the_same_argument_as_numpys_and_may_have_types_of_its_own() -> None:
    torch = pytest.importorskip("torch")
    tune()
    x = torch.from_numpy(SIGNAL.conj()).requires_grad_().conj()
    assert tune(arguments=[x, GAIN, fftune.Output(like=x)]).json["problems"][0]["new_results"] == 0
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # PyTorch calls complex32 experimental
        tune(arguments=[x.chalf(), GAIN, fftune.Output(expected=x.real.bfloat16())])


@untimed
def test_includes_are_relative_to_the_working_directory_and_reach_the_options() -> None:
    Path("my headers").mkdir()
    Path("my headers/check.cuh").write_text("static_assert(TAPS == 64);")
    assert nvrtc_compiles(tune('#include "check.cuh"\n' + SOURCE, includes=["my headers"], defines={"TAPS": 64}))


@untimed
@pytest.mark.parametrize("kind", [str, Path])
def test_one_folder_needs_no_list_and_an_entrys_file_is_in_the_working_directory(kind: type) -> None:
    Path("headers").mkdir()
    Path("headers/empty.cuh").touch()
    np.save("signal.npy", SIGNAL)
    arguments = [{"buffer": "complex64", "file": kind("signal.npy")}, GAIN, fftune.Output(like=SIGNAL)]
    tune('#include "empty.cuh"\n' + SOURCE, includes=kind("headers"), arguments=arguments)


@untimed
def test_a_flag_and_a_mask_are_bytes() -> None:
    mask = np.ones(SIGNAL.shape, bool)
    tune(SOURCE.replace("float gain", "bool gain"), arguments=[mask, np.bool_(True), fftune.Output(initial=mask)])


@untimed
def test_progress_goes_to_standard_error_to_a_function_or_nowhere(capfd: pytest.CaptureFixture[str]) -> None:
    states: list[str] = []
    tune(progress=states.append)
    tune(progress=False)
    tune(progress=None)
    assert any(state.startswith("[1/1]") for state in states)
    assert not any("fftune-" in state for state in states)
    assert capfd.readouterr() == ("", "")
    tune(progress=True)
    assert "fftune: [1/1]" in capfd.readouterr().err


def test_an_error_in_the_source_has_the_compilers_message_and_line() -> None:
    with pytest.raises(fftune.InputError, match=r'(?m)^source\.cu\(4\): error: .*"flaot2"'):
        tune(SOURCE.replace("float2 values", "flaot2 values"))
    with pytest.raises(fftune.InputError, match=r"^source\.cu:2: the parameter PADDING"):
        tune("\n#if PADDING\n#endif\n" + SOURCE)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"grid": "256 / MISSING"}, '^"grid": "256 / MISSING": .*undefined'),
        ({"require": ["true", "PADDING < 0"]}, '^"PADDING < 0": none'),
        ({"ffts": {"FFT": {"size": 8, "colour": "red"}}}, "colour"),
        ({"ffts": {"FFT": {"size": [8, 16]}}}, "once for each"),
        ({"ffts": {"FFT": [8, 16]}}, "once for each"),
        ({"source": Path("scaled.cu")}, "read_text"),
        ({"arguments": [SIGNAL, fftune.Output(like=SIGNAL)]}, "parameters"),
        ({"arguments": [SIGNAL, 0.5, fftune.Output(like=SIGNAL)]}, r"argument 2.*np\.float32"),
        ({"arguments": [SIGNAL, np.float32("nan"), fftune.Output(like=SIGNAL)]}, r"argument 2.*finite"),
        ({"arguments": [[1.0, 2.0], GAIN, fftune.Output(like=SIGNAL)]}, r"argument 1.*list"),
        ({"arguments": [np.array(["text"]), GAIN, fftune.Output(like=SIGNAL)]}, "str128"),
        ({"arguments": [SIGNAL, GAIN, fftune.Output()]}, r"argument 3.*like"),
        ({"arguments": [SIGNAL, GAIN, fftune.Output(like=SIGNAL, expected=SIGNAL[:2])]}, "expected"),
        ({"parameters": {"PADDING": {0, 16}}}, "not a number, a string or a list"),
        ({"budget": "soon"}, "soon"),
    ],
)
def test_a_wrong_call_names_its_cause_and_no_file_of_ours(changes: dict[str, Any], cause: str) -> None:
    with pytest.raises(fftune.InputError, match=cause) as error:
        tune(**changes)
    assert "kernel.json" not in str(error.value)
    assert "fftune-" not in str(error.value)


def test_without_a_gpu_timing_is_the_machines_error(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    with pytest.raises(fftune.MachineError, match="GPU|driver"):
        tune(compile_only=False, sm=None)


def test_an_interrupt_stops_the_command_and_leaves_nothing_behind(monkeypatch: pytest.MonkeyPatch) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell starts a background job with it ignored
    Path("scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(Path("scratch").resolve()))

    def interrupt(state: str) -> None:
        if "%" in state:
            os.kill(os.getpid(), signal.SIGINT)  # at this process alone, as a notebook may

    with pytest.raises(KeyboardInterrupt):
        tune(parameters={"PADDING": range(16, 8000, 16)}, progress=interrupt, jobs=1)
    with pytest.raises(ChildProcessError):
        os.waitpid(-1, os.WNOHANG)
    assert list(Path("scratch").iterdir()) == []
    subprocess.run([sys.executable, "-m", "fftune", "export", "--db", "fftune.db"], check=True)
