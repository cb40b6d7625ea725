"""Streams, graphs, threads, and GPUs that cannot hold a cluster."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
from checks import assert_near, randn
from emulated_gpu import EmulatedGpu

from fftune import fft


def test_a_first_call_may_be_captured(emulated: EmulatedGpu, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("FAKE_CAPTURE", "1")
    monkeypatch.setattr(emulated, "streams", [5, 0])
    x = randn(2, 14)
    assert_near(fft.rfft(x), torch.fft.rfft(x))
    assert [launch["stream"] for launch in emulated.kernel_launches()] == [5]


def test_only_the_first_call_makes_a_primes_tables_and_outside_a_capture(
    emulated: EmulatedGpu, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("FAKE_CAPTURE", "1")
    monkeypatch.setattr(emulated, "streams", [5, 0])
    for x in randn(2, 79), randn(3, 79):
        assert_near(fft.rfft(x), torch.fft.rfft(x))
    assert [launch["stream"] == 5 for launch in emulated.kernel_launches()] == [False, True, True]


def test_passes_run_where_the_gpu_cannot_hold_the_cluster(
    emulated: EmulatedGpu, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("FAKE_CLUSTER", "1")
    x = randn(256, 256, dtype=torch.complex64)
    assert_near(fft.fft2(x), torch.fft.fft2(x))
    assert [launch["cluster"] for launch in emulated.kernel_launches()] == [1, 1]


def test_threads_may_make_one_program_at_once(jobs: list[str]) -> None:
    inputs = [randn(batch, 18) for batch in (1, 2, 3, 4)]
    with ThreadPoolExecutor(4) as pool:
        for result, x in zip(pool.map(fft.rfft, inputs), inputs, strict=True):
            assert_near(result, torch.fft.rfft(x))
    assert len(set(jobs)) == 1


@pytest.mark.usefixtures("real_gpu")
def test_a_graph_replays_a_chain_an_overlap_add_and_a_prime_on_new_data() -> None:
    def work(images: torch.Tensor, spectra: torch.Tensor) -> list[torch.Tensor]:
        return [fft.rfft2(images), fft.istft(spectra, 256), fft.fft(spectra, 131)]

    inputs = randn(9, 1000, 1024), randn(3, 129, 50, dtype=torch.complex64)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        results = work(*inputs)
    for _ in range(2):
        for tensor in inputs:
            tensor.normal_()
        graph.replay()
        for pair in zip(results, work(*inputs), strict=True):
            assert_near(*pair)


@pytest.mark.usefixtures("real_gpu")
def test_a_call_keeps_to_the_current_stream() -> None:
    x = randn(64, 1024)
    expected = torch.fft.rfft(2 * x)
    fft.rfft(x)
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(10**8)
        assert_near(fft.rfft(x.mul_(2)), expected)
