from collections.abc import Callable

import pytest
import torch
from checks import DEVICE, as_documented, assert_near, randn
from random_programs import random_program
from torch import Tensor
from torch._dynamo.utils import counters
from torch._inductor.virtualized import V
from torch.fft import fft, fft2, fftshift, ifft2, irfft, irfft2, rfft, rfft2
from torch.fx.experimental.proxy_tensor import make_fx

import fftune.fft
from fftune._backend import nodes
from fftune._backend.rewriting import fuse_transforms
from fftune._backend.splitting import split_transforms

pytestmark = pytest.mark.filterwarnings("ignore")

COMPLEX = torch.complex64


@pytest.fixture(autouse=True)
def fresh_compiler() -> None:
    torch.compiler.reset()


def check(function: Callable[..., Tensor], *inputs: Tensor, **settings: object) -> str:
    """Compares it with eager mode, and its gradients if it has any. Returns the report."""
    report: list[str] = []
    result = torch.compile(function, backend="fftune", options={"report": report.append}, **settings)(*inputs)
    expected = as_documented(function, *inputs)
    assert_near(result, expected)
    assert result.stride() == expected.stride()
    if expected.requires_grad:
        weights = torch.randn_like(expected)
        for pair in zip(*(torch.autograd.grad(each, inputs, weights) for each in (result, expected)), strict=True):
            assert_near(*pair)
    return "\n".join(report)


def propagated_power(u: Tensor, h: Tensor) -> Tensor:
    return ifft2(fft2(u) * h).abs() ** 2


def test_a_transform_a_product_and_the_inverse_are_one_convolution(jobs: list[str]) -> None:
    report = check(propagated_power, randn(3, 8, 6, dtype=COMPLEX), randn(8, 6, dtype=COMPLEX))
    assert "is one job: _fft_c2c, mul, _fft_c2c_1, abs_1, pow_1" in report and "backend_test.py" in report
    (source,) = jobs
    assert "Convolution" in source and "norm(" in source


def test_the_backward_graph_is_fused_too(jobs: list[str]) -> None:
    check(propagated_power, randn(8, 6, dtype=COMPLEX, grad=True), randn(8, 6, dtype=COMPLEX, grad=True))
    assert ["Convolution" in source for source in jobs] == [True, True]


def test_the_gradient_of_a_complex_factor_reads_no_tensor_on_the_cpu() -> None:
    def shifted(phase: Tensor) -> Tensor:
        return fft(torch.exp(1j * phase)) / (2 + 1j)

    numbers: list[torch.fx.Node] = []

    def note_numbers(graph: torch.fx.Graph) -> None:
        numbers.extend(node for node in graph.nodes if getattr(node.meta.get("val"), "ndim", None) == 0)

    with torch._inductor.config.patch(post_grad_custom_pre_pass=note_numbers):
        check(shifted, randn(2, 8, grad=True))
    assert numbers == []


def test_padding_and_slicing_become_lengths(jobs: list[str]) -> None:
    check(lambda x, k: irfft(rfft(x, 32) * rfft(k, 32))[..., :16], randn(2, 3, 16), randn(3, 16))
    assert len(jobs) == 2 and "InputLength<16>() + OutputLength<16>()" in jobs[1]


def test_a_correlation_stores_one_spectrum(jobs: list[str]) -> None:
    check(lambda a, b: irfft2(rfft2(a) * rfft2(b).conj()), randn(2, 6, 8), randn(2, 6, 8))
    assert len(jobs) == 2


def test_a_spectrogram_is_one_job_for_any_length(jobs: list[str]) -> None:
    def spectrogram(x: Tensor, window: Tensor) -> Tensor:
        return (torch.stft(x, 8, window=window, return_complex=True).abs() ** 2).clamp(min=1e-3).log()

    compiled, window = torch.compile(spectrogram, backend="fftune"), randn(8)
    for batch, length in ((2, 30), (3, 41), (5, 23)):
        x = randn(batch, length)
        torch.testing.assert_close(compiled(x, window), spectrogram(x, window), atol=1e-3, rtol=0)
    assert len(jobs) == 3 and len(set(jobs)) == 1


def test_casts_shifts_phases_and_masks_are_fused(jobs: list[str]) -> None:
    def function(x: Tensor, phase: Tensor, mask: Tensor) -> Tensor:
        bins = fftshift(fft(x.float() * torch.exp(1j * phase)))
        return torch.where(mask & (bins.real > 0), bins.imag / (bins.abs() + 1), 0.5).to(torch.bfloat16)

    report = check(function, randn(3, 10, dtype=torch.float16), 300 * randn(3, 10), randn(10) > 0)
    assert len(jobs) == 1 and " not " not in report


def test_a_mask_between_stft_and_istft_of_fftune_is_fused(jobs: list[str]) -> None:
    def function(x: Tensor, mask: Tensor, window: Tensor) -> Tensor:
        return fftune.fft.istft(fftune.fft.stft(x, 8, window=window) * mask, 8, window=window)

    check(function, randn(2, 20), randn(5, 11), randn(8).abs() + 1, fullgraph=True)
    assert ["Convolution" in job for job in jobs] == [False, True] + 3 * [False]  # the envelope comes first


def test_rows_that_share_a_filter_too_large_for_the_cache_get_their_own(jobs: list[str]) -> None:
    """They run out of the result's order."""
    check(lambda x, filters: fft(x) * filters, randn(2, 3, 256, dtype=COMPLEX), randn(3, 2**19, dtype=COMPLEX)[:, :256])
    assert len(jobs) == 1


def test_the_report_says_why_the_rest_is_not_fused() -> None:
    def function(x: Tensor, phase: Tensor) -> Tensor:
        bins = fft(x * torch.exp(1j * phase))
        return (bins + bins.roll(1, -1)).cumsum(0)

    report = check(function, randn(3, 4), randn(4))
    assert "not exp: its result is used many times" in report
    assert "not add: it has two elements of one transform" in report


@pytest.mark.parametrize(("name", "dtype"), [("ifftn", COMPLEX), ("rfftn", torch.float32), ("irfftn", COMPLEX)])
def test_a_transform_of_four_axes_is_two_jobs(name: str, dtype: torch.dtype, jobs: list[str]) -> None:
    def function(x: Tensor) -> Tensor:
        return getattr(torch.fft, name)(2 * x, norm="ortho").abs().contiguous()

    report = check(function, randn(3, 2, 5, 4, dtype=dtype))
    assert len(jobs) == 2 and "left as it is" not in report


def report_of_huge_fft2(*shape: int) -> str:
    graph = make_fx(lambda x: fft2(x.expand(shape)), tracing_mode="fake")(randn(1, 1, dtype=COMPLEX)).graph
    with V.set_fake_mode(nodes.example(graph.find_nodes(op="placeholder")[0]).fake_mode):
        split_transforms(graph)
        return "\n".join(fuse_transforms(graph))


def test_a_plane_of_more_points_than_a_grid_has_is_two_jobs() -> None:
    report = report_of_huge_fft2(2**14, 2**14)
    assert report.count("is one job") == 2 and "left as it is" not in report


def test_the_report_says_why_a_transform_is_left() -> None:
    assert "is left as it is: a transform has at most 3 axes" in report_of_huge_fft2(2, 2**28)


def test_views_of_one_result_still_share_it() -> None:
    def function(x: Tensor) -> tuple[Tensor, Tensor]:
        bins = fft(x)
        return bins[:, :3], bins[:, 2:]

    first, second = torch.compile(function, backend="fftune")(randn(2, 6, dtype=COMPLEX))
    first.zero_()
    assert second[:, 0].abs().max() == 0 and second[:, 1].abs().min() > 0


def test_a_copy_of_a_view_of_a_result_has_memory_of_its_own() -> None:
    def function(x: Tensor) -> tuple[Tensor, Tensor]:
        signal = irfft(x)
        return signal, signal.flatten().clone()

    signal, copy = torch.compile(function, backend="fftune")(randn(2, 4, dtype=COMPLEX))
    signal.zero_()
    assert copy.abs().min() > 0


def test_as_strided_sees_eager_modes_memory_through_a_split() -> None:
    check(lambda x: irfft(x)[:, :4].split(2)[0].as_strided((2, 3), (6, 2)).clone(), randn(4, 4, dtype=COMPLEX))


def test_a_result_is_never_stored_with_overlapping_strides() -> None:
    """PyTorch 2.11 traces them."""
    graph = make_fx(lambda x: fft2(x, dim=(2, 1)), tracing_mode="fake")(randn(4, 5, 8, dtype=COMPLEX)).graph
    (transform,) = graph.find_nodes(op="call_function", target=torch.ops.aten._fft_c2c.default)
    transform.meta["val"] = transform.meta["val"].as_strided((4, 5, 8), (40, 5, 1))
    with pytest.raises(RuntimeError, match=r"strides \[40, 5, 1\]: give its `dim` in ascending order"):
        fuse_transforms(graph)


def test_the_strides_of_a_convolutions_inverse_are_checked_too() -> None:
    graph = make_fx(lambda x, h: ifft2(fft2(x) * h, dim=(2, 1)), tracing_mode="fake")(
        randn(4, 5, 8, dtype=COMPLEX), randn(5, 8, dtype=COMPLEX)
    ).graph
    _, inverse = graph.find_nodes(op="call_function", target=torch.ops.aten._fft_c2c.default)
    inverse.meta["val"] = inverse.meta["val"].as_strided((4, 5, 8), (40, 5, 1))
    with V.set_fake_mode(inverse.meta["val"].fake_mode), pytest.raises(RuntimeError, match=r"strides \[40, 5, 1\]"):
        fuse_transforms(graph)


def test_a_slice_of_a_result_may_depend_on_data() -> None:
    with torch._dynamo.config.patch(capture_scalar_outputs=True):
        check(lambda x, rows: irfft(x)[: rows.item()].clone(), randn(4, 4, dtype=COMPLEX), torch.tensor(2))


def test_a_batch_stays_dynamic_though_another_size_equals_it() -> None:
    u = randn(8, 8, 6, dtype=COMPLEX)
    torch._dynamo.mark_dynamic(u, 0)
    check(propagated_power, u, randn(8, 6, dtype=COMPLEX))


def test_an_input_is_read_before_it_is_overwritten() -> None:
    def function(x: Tensor, y: Tensor) -> Tensor:
        bins = fft(x)
        x.copy_(y)
        return bins

    x, y = randn(2, 6, dtype=COMPLEX), randn(2, 6, dtype=COMPLEX)
    expected = fft(x)
    assert_near(torch.compile(function, backend="fftune")(x, y), expected)
    assert torch.equal(x, y)


def test_a_cpu_tensor_runs_unfused(jobs: list[str], monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("fftune._backend.nodes.is_on_gpu", lambda tensor: tensor.is_cuda)
    report = check(lambda x: fftshift(fft(x)) + x, torch.randn(2, 6, dtype=COMPLEX))
    assert not jobs and "not on a GPU" in report


def test_a_program_without_transforms_is_inductors(jobs: list[str]) -> None:
    assert check(lambda x: x * x, randn(4, dtype=COMPLEX)) == "" and not jobs


def test_a_graph_from_inductors_cache_is_still_fused_and_plain_inductors_is_not(jobs: list[str]) -> None:
    inputs = randn(3, 8, 6, dtype=COMPLEX), randn(8, 6, dtype=COMPLEX)
    counters.clear()
    for backend, count in (("fftune", 1), ("inductor", 1), ("fftune", 2)):
        torch.compiler.reset()
        assert_near(
            torch.compile(lambda u, h: ifft2(fft2(u) * h), backend=backend)(*inputs), ifft2(fft2(inputs[0]) * inputs[1])
        )
        assert len(jobs) == count
    assert counters["inductor"]["fxgraph_cache_hit"] > 0


def test_an_option_that_changes_inductors_decompositions_holds() -> None:
    def noisy(x: Tensor) -> Tensor:
        return torch.nn.functional.dropout(irfft(x))

    x, results = rfft(randn(2, 6)), []
    for function in (torch.compile(noisy, backend="fftune", options={"fallback_random": True}), noisy):
        torch.manual_seed(1)
        results.append(function(x))
    assert_near(*results)


@pytest.mark.parametrize("seed", range(60))
def test_a_random_program_gives_eager_modes_results(seed: int, is_thorough: bool) -> None:
    if seed >= 6 and not is_thorough:
        pytest.skip("needs a GPU, or THOROUGH=1")
    function, inputs, source = random_program(seed, DEVICE)
    results = torch.compile(function, backend="fftune", dynamic=seed % 3 == 0)(*inputs)
    expected = as_documented(function, *inputs)
    if inputs[0].requires_grad:
        weights = [torch.randn_like(each) for each in expected]
        results, expected = (
            (*each, *torch.autograd.grad(each, inputs, weights, materialize_grads=True)) for each in (results, expected)
        )
    for result, wanted in zip(results, expected, strict=True):
        torch.testing.assert_close(result, wanted, rtol=0, atol=1e-9 * (1 + wanted.abs().max().item()), msg=source)
