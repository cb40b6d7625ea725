import numpy as np
import pytest
import scipy.fft
import torch
from checks import DEVICE, as_numpy, assert_near, randn

import fftune
from fftune import fft

COMPLEX = torch.complex64


@pytest.mark.parametrize(
    ("name", "shape", "dtype", "options"),
    [
        ("fft", (3, 20), torch.float32, {"n": 12, "norm": "ortho"}),
        ("ifft", (2, 10, 6), torch.complex128, {"axis": 1}),
        ("rfft", (3, 20), torch.float32, {"n": 67}),
        ("irfft", (3, 9), COMPLEX, {"n": 21, "norm": "forward"}),
        ("hfft2", (2, 5, 6), COMPLEX, {}),
        ("ihfftn", (4, 3, 6), torch.float64, {"s": (7, 5), "axes": (2, 0)}),
        ("irfftn", (2, 3, 4, 3), COMPLEX, {"norm": "ortho"}),
        ("dct", (3, 10), torch.float32, {"norm": "ortho", "n": 8}),
        ("idctn", (2, 6, 5), torch.float64, {"axes": (1, 2), "norm": "ortho"}),
        ("dctn", (5, 4), torch.float32, {"type": 3, "s": (6, 3), "norm": "forward"}),
        ("idctn", (2, 3, 5), torch.float32, {"type": 1, "axes": (0, 2), "norm": "ortho"}),
        ("idctn", (5, 2, 1), torch.float64, {"type": 4, "axes": (0, 2)}),
    ],
)
def test_a_transform_is_scipys(name: str, shape: tuple[int, ...], dtype: torch.dtype, options: dict) -> None:
    x = randn(*shape, dtype=dtype)
    before = x.clone()
    assert_near(getattr(fft, name)(x, **options), getattr(scipy.fft, name)(as_numpy(x), **options))
    assert torch.equal(x, before)


@pytest.mark.parametrize("number", [1, 4])
def test_the_composed_cosine_types_keep_the_inputs_order_and_are_deterministic(number: int) -> None:
    x = randn(3, 2, dtype=torch.float64, grad=True)
    torch.use_deterministic_algorithms(True)
    try:
        result = fft.dct(x, number, dim=0, norm="ortho")
        (gradient,) = torch.autograd.grad(result, x, result.detach())
    finally:
        torch.use_deterministic_algorithms(False)
    assert result.is_contiguous()
    assert_near(gradient, x)


def test_scaling_padding_and_any_strides_take_one_job(jobs: list[str]) -> None:
    x = randn(5, 4, 14, 3, dtype=COMPLEX)
    for view in (x[1:, :, ::2, 1].conj(), x.conj().imag[..., 0], x[:1, ..., 0].expand(3, 4, 14)):
        jobs.clear()
        assert_near(fft.ifft(view, 16), np.fft.ifft(as_numpy(view), 16))
        assert len(jobs) == 1


def test_a_batch_may_have_many_dimensions_that_cannot_be_joined() -> None:
    x = randn(3, 3, 3, 3, 3, 4)[1:, 1:, 1:, 1:, 1:]
    assert_near(fft.rfft(x), np.fft.rfft(as_numpy(x)))


def test_a_middle_axis_runs_as_columns_and_keeps_the_inputs_order(jobs: list[str]) -> None:
    assert fft.ifft(randn(2, 10, 6, dtype=torch.complex128), dim=1).is_contiguous()
    assert "transposed" in jobs[0]


def test_a_new_batch_is_no_new_program(jobs: list[str]) -> None:
    window = randn(8)
    for batch, length in (((), 20), ((1,), 8), ((7,), 33)):
        fft.stft(randn(*batch, length), 8, window=window)
    for batch in ((), (1,), (3,), (2, 1, 5)):
        fft.rfft(randn(*batch, 4))
    assert len(set(jobs)) == 2


def test_passes_work_in_a_dense_output() -> None:
    x = randn(2, 67, 160, dtype=COMPLEX)
    assert_near(fft.ifft2(x, (128, 160)), np.fft.ifft2(as_numpy(x), (128, 160)))
    x = randn(2, 176, 32, dtype=COMPLEX)
    assert_near(fft.ifft2(x), np.fft.ifft2(as_numpy(x)))


@pytest.mark.filterwarnings("ignore:ComplexHalf")
@pytest.mark.parametrize(("dtype", "bins"), [(torch.float16, torch.complex32), (torch.bfloat16, COMPLEX)])
def test_half_precision_has_any_size_and_is_computed_in_float(dtype: torch.dtype, bins: torch.dtype) -> None:
    x = (randn(3, 30) + 20000).to(dtype)
    spectra = fft.rfft(x, norm="forward")
    assert spectra.dtype == bins
    assert_near(spectra, np.fft.rfft(as_numpy(x), norm="forward"))


def test_whole_numbers_become_the_default_type() -> None:
    x = torch.arange(12, device=DEVICE).view(3, 4)
    assert_near(fft.rfft(x), torch.fft.rfft(x))
    assert_near(fft.rfft(x > 4), torch.fft.rfft(x > 4))


def test_an_empty_batch_launches_nothing(jobs: list[str]) -> None:
    assert fft.rfft2(randn(0, 4, 6)).shape == (0, 4, 4)
    assert not jobs


def test_an_empty_axis_is_padded_with_zeros() -> None:
    assert_near(fft.fft(randn(2, 0), 3), np.zeros((2, 3)))


def test_one_point_and_no_axis_are_the_input() -> None:
    x = torch.tensor([[1.5], [torch.inf]], device=DEVICE)
    assert torch.equal(fft.fft(x), x.to(COMPLEX))
    assert torch.equal(fft.fftn(x, dim=()), x.to(COMPLEX))


def test_out_is_resized_and_may_be_the_input() -> None:
    x, out = randn(3, 4), torch.empty(0, dtype=COMPLEX, device=DEVICE)
    assert fft.rfft(x, out=out) is out
    assert_near(out, torch.fft.rfft(x))
    expected = torch.fft.fft(out)
    assert_near(fft.fft(out, out=out), expected)


@pytest.mark.parametrize(
    ("name", "dtype", "options"),
    [
        ("fft", COMPLEX, {"n": 0}),
        ("fft", COMPLEX, {"n": -1}),
        ("fft", COMPLEX, {"n": 2.5}),
        ("fft", COMPLEX, {"dim": 2}),
        ("fft", COMPLEX, {"norm": "unit"}),
        ("fft", COMPLEX, {"norm": 1}),
        ("rfft", COMPLEX, {}),
        ("ihfft2", COMPLEX, {}),
        ("irfft", COMPLEX, {"dim": 0}),
        ("fftn", COMPLEX, {"dim": (0, -2)}),
        ("fftn", COMPLEX, {"s": (1, 2, 3)}),
        ("fft2", COMPLEX, {"s": (4,)}),
        ("rfftn", torch.float32, {"dim": ()}),
        ("rfft", torch.float32, {"out": torch.empty(0, device=DEVICE)}),
    ],
)
def test_bad_arguments_raise_what_pytorch_raises(name: str, dtype: torch.dtype, options: dict) -> None:
    x = randn(1, 4, dtype=dtype)
    with pytest.raises((RuntimeError, IndexError, TypeError)) as theirs:
        getattr(torch.fft, name)(x, **options)
    with pytest.raises(theirs.type):
        getattr(fft, name)(x, **options)


@pytest.mark.parametrize("options", [{"n": 4.0}, {"dim": -1.0}, {"n": True}])
def test_a_number_of_the_wrong_type_is_refused_though_an_equal_one_has_a_plan(options: dict) -> None:
    x = randn(0, 4)
    fft.rfft(x, **{name: int(value) for name, value in options.items()})
    with pytest.raises(TypeError):
        fft.rfft(x, **options)


@pytest.mark.filterwarnings("ignore")
def test_a_size_may_be_a_tensor_or_numpys() -> None:
    x, size = randn(0, 4), torch.tensor(4)
    assert fft.rfft(x, size).shape == (0, 3)
    assert fft.rfft(x, size.add_(2)).shape == (0, 4)
    assert torch.compile(fft.rfft, backend="aot_eager")(x, np.int64(8)).shape == (0, 5)


@pytest.mark.parametrize("kind", [RuntimeError, TypeError, NotImplementedError])
def test_a_wrong_type_of_input_is_caught_as_under_any_version_of_pytorch(kind: type[Exception]) -> None:
    with pytest.raises(kind, match="expects a real"):
        fft.rfft(randn(4, dtype=COMPLEX))
    with pytest.raises(kind, match="requires a complex"):
        fft.istft(randn(5, 3), 8)
    with pytest.raises(kind, match="floating point or complex"):
        fft.stft(randn(20).int(), 8)


def test_what_fftune_cannot_take_is_named(monkeypatch: pytest.MonkeyPatch) -> None:
    with pytest.raises(TypeError, match="PyTorch tensor or a CuPy array, not ndarray"):
        fft.fft(np.ones(4))
    with pytest.raises(fftune.InputError, match="134217728 points at most"):
        fft.fft(randn(4), 2**27 + 1)
    with pytest.raises(fftune.InputError, match="must be 1, 2, 3 or 4, not 5"):
        fft.dct(randn(4), 5)
    with pytest.raises(RuntimeError, match="type 1 needs at least 2 points"):
        fft.dct(randn(1), 1)
    with pytest.raises(TypeError, match="not both"):
        fft.fft(randn(4, 4), dim=0, axis=1)
    monkeypatch.delitem(vars(fftune._fft.torch_memory.MEMORY), "gpu", raising=False)
    with pytest.raises(fftune.InputError, match="needs tensors on a GPU, and this is on cpu"):
        fft.fft(torch.ones(4))


def test_axes_that_are_too_large_together_are_split() -> None:
    x = torch.empty(2**14, 2**14, dtype=COMPLEX, device="meta")
    assert fft.fft2(x).shape == x.shape


@pytest.mark.usefixtures("real_gpu")
def test_a_batch_may_have_more_than_31_bits_of_elements() -> None:
    rows = 2**21 + 3
    x = torch.zeros(rows, 1024, dtype=torch.float16, device=DEVICE)
    x[-5:] = randn(5, 1024)
    assert_near(fft.dct(x)[-6:], scipy.fft.dct(as_numpy(x[-6:])))
