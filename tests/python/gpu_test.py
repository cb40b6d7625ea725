"""A winner's call on a GPU, with the real CuPy and PyTorch."""

import gc
from typing import Any

import numpy as np
import pytest
from kernels import ANY_SIZE, CLUSTER_OF_16, GAIN, SIGNAL, WITH_WORKSPACE, tune, untuned

import fftune

pytestmark = pytest.mark.usefixtures("gpu")
TIMED = {"compile_only": False, "sm": None}


@pytest.fixture
def cupy() -> Any:  # noqa: ANN401
    return pytest.importorskip("cupy")


@pytest.fixture
def torch() -> Any:  # noqa: ANN401
    return pytest.importorskip("torch")


def test_the_winner_is_timed_and_held_to_the_expected_output() -> None:
    spectrum = np.fft.fft(SIGNAL.astype(np.complex128))
    best = tune(**TIMED, arguments=[SIGNAL, GAIN, fftune.Output(like=SIGNAL, expected=spectrum * GAIN)])
    assert best.time_ns is not None and best.time_ns > 0
    with pytest.raises(fftune.InputError, match="expected"):
        tune(**TIMED, arguments=[SIGNAL, GAIN, fftune.Output(like=SIGNAL, expected=spectrum)])


def test_a_winner_tuned_on_tensors_serves_cupy_and_another_batch_after_loading(cupy: Any, torch: Any) -> None:  # noqa: ANN401
    x = torch.from_numpy(SIGNAL).cuda()
    tune(**TIMED, arguments=[x, GAIN, fftune.Output(expected=torch.fft.fft(x) / 2)]).save("best.json")
    twice = cupy.asarray(np.tile(SIGNAL, (2, 1)))
    fftune.load("best.json")(twice, 3, out := cupy.empty_like(twice), grid=16)
    cupy.testing.assert_allclose(out, 3 * cupy.fft.fft(twice), atol=1e-4)


@pytest.mark.parametrize("fft", ["64,fpb=1", WITH_WORKSPACE, CLUSTER_OF_16])
def test_the_first_call_can_be_captured_and_the_graph_outlives_the_winner(torch: Any, fft: Any) -> None:  # noqa: ANN401
    if fft is CLUSTER_OF_16 and torch.cuda.get_device_capability() not in [(9, 0), (10, 0), (10, 3)]:
        pytest.skip("needs clusters of 16")
    transform = fftune.compile(ANY_SIZE, "transform<F>", ffts={"F": fft}, grid="5 * F::blocks_per_fft")
    x = torch.zeros(5, int(transform.ffts["F"].config.split(",")[0]), dtype=torch.complex64, device="cuda")
    out = torch.ones_like(x)
    with torch.cuda.graph(graph := torch.cuda.CUDAGraph()):
        transform(x, out)
    assert (out == 1).all()
    del transform
    gc.collect()
    x.normal_()
    graph.replay()
    assert (out - torch.fft.fft(x)).norm() < 1e-5 * out.norm()


def test_cupys_current_stream_gets_the_launch(cupy: Any) -> None:  # noqa: ANN401
    best, x = untuned(sm=None), cupy.asarray(SIGNAL)
    out = cupy.zeros_like(x)
    with cupy.cuda.Stream() as stream:
        stream.begin_capture()
        best(x, 1, out)
        graph = stream.end_capture()
        assert not out.any()
        graph.launch()
        cupy.testing.assert_allclose(out, np.fft.fft(SIGNAL), atol=1e-4)


def test_what_the_libraries_really_make_is_refused(cupy: Any, torch: Any) -> None:  # noqa: ANN401
    best, x = untuned(sm=None), torch.from_numpy(SIGNAL).cuda()
    wrong = {"not on a GPU": x.cpu(), "resolve_conj": x.conj(), "strided": x.T, "complex128": x.cdouble()}
    wrong |= {"in C order": cupy.asarray(SIGNAL, order="F"), "float32": cupy.asarray(SIGNAL).view("f")}
    for cause, array in wrong.items():
        with pytest.raises(fftune.InputError, match=cause):
            best(array, 1, x)
    best(torch.nn.Parameter(x), 1, out := torch.empty_like(x))
    torch.testing.assert_close(out, torch.fft.fft(x))


def test_a_winner_of_another_sm_runs_here(cupy: Any) -> None:  # noqa: ANN401
    here = untuned(sm=None).sm
    untuned(sm=750 if here != 750 else 800).save("other.json")
    with pytest.warns(fftune.CommandWarning, match=f"SM {here} was not swept"):
        best = fftune.load("other.json")
    best(x := cupy.asarray(SIGNAL), 1, out := cupy.empty_like(x))
    cupy.testing.assert_allclose(out, np.fft.fft(SIGNAL), atol=1e-4)
