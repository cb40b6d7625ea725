import pytest
import torch
from checks import DEVICE, as_documented, assert_near, randn

from fftune import fft

pytestmark = pytest.mark.filterwarnings("ignore:A window was not provided", "ignore:The length of signal is shorter")


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"hop_length": 11, "pad_mode": "constant", "normalized": True},
        {"win_length": 4, "pad_mode": "circular", "onesided": False},
        {"win_length": 4, "center": False, "align_to_window": True},
        {"pad_mode": "replicate"},
    ],
)
def test_stft_is_pytorchs_in_one_job(options: dict, jobs: list[str]) -> None:
    x, window = randn(2, 41), randn(options.get("win_length", 8))
    spectra = fft.stft(x, 8, window=window, **options)
    expected = torch.stft(x, 8, window=window, return_complex=True, **options)
    assert_near(spectra, expected)
    assert spectra.stride() == expected.stride()
    assert len(jobs) == 1


def test_stft_gives_pairs_of_reals_on_request() -> None:
    x = randn(30, dtype=torch.complex128)
    expected = torch.stft(x, 7, win_length=4, return_complex=True)
    assert_near(fft.stft(x, 7, win_length=4, return_complex=False), torch.view_as_real(expected))


@pytest.mark.parametrize("frames", [1, 3, 7, 20])
@pytest.mark.parametrize(
    "options",
    [
        {"length": 9},
        {"hop_length": 3, "center": False},
        {"hop_length": 8, "length": 16},
        {"hop_length": 5, "length": 200},
    ],
)
def test_istft_is_pytorchs(frames: int, options: dict) -> None:
    spectra, window = randn(2, frames, 5, dtype=torch.complex64).mT, randn(8).abs() + 0.5
    expected = as_documented(torch.istft, spectra, 8, window=window, **options)
    assert_near(fft.istft(spectra, 8, window=window, **options), expected)


def test_istft_of_complex_signals_undoes_stft() -> None:
    x = randn(40, dtype=torch.complex128)
    spectra = torch.stft(x, 8, 2, 6, normalized=True)
    assert_near(fft.istft(spectra, 8, 2, 6, normalized=True, return_complex=True), x)


@pytest.mark.parametrize(
    ("name", "shape", "options"),
    [
        ("stft", (2, 2, 20), {}),
        ("stft", (4,), {}),
        ("stft", (7,), {"center": False}),
        ("stft", (20,), {"hop_length": 0}),
        ("stft", (20,), {"win_length": 9}),
        ("stft", (20,), {"window": torch.ones(7, device=DEVICE)}),
        ("stft", (20,), {"pad_mode": "mirror"}),
        ("istft", (6, 3), {}),
        ("istft", (5, 3), {"hop_length": 9}),
        ("istft", (5, 3), {"return_complex": True}),
        ("istft", (5, 3), {"hop_length": 8, "window": torch.hann_window(8, device=DEVICE)}),
    ],
)
def test_bad_arguments_raise_what_pytorch_raises(name: str, shape: tuple[int, ...], options: dict) -> None:
    x = randn(*shape, dtype=torch.float32 if name == "stft" else torch.complex64)
    options = {"return_complex": name == "stft"} | options
    with pytest.raises(RuntimeError) as theirs:
        getattr(torch, name)(x, 8, **options)
    with pytest.raises(theirs.type):
        getattr(fft, name)(x, 8, **options)


@pytest.mark.parametrize("flag", ["onesided", "return_complex"])
def test_a_flag_that_is_no_bool_is_refused(flag: str) -> None:
    with pytest.raises(TypeError, match="expected True or False, not 0"):
        fft.stft(randn(20), 8, **{flag: 0})


def test_overlap_add_is_refused_where_results_must_be_deterministic() -> None:
    spectra = randn(2, 7, 5, dtype=torch.complex64).mT
    torch.use_deterministic_algorithms(True)
    try:
        with pytest.raises(RuntimeError, match="does not have a deterministic implementation"):
            fft.istft(spectra, 8, length=9)
    finally:
        torch.use_deterministic_algorithms(False)
