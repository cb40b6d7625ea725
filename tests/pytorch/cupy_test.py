from types import ModuleType

import numpy as np
import pytest
import torch
from emulated_gpu import EmulatedGpu

from fftune import fft

RANDOM = np.random.default_rng(0)


def test_an_array_of_any_strides_comes_back_as_cupys(cupy: ModuleType) -> None:
    x = RANDOM.standard_normal((6, 4, 5), np.float32)
    result = fft.rfft(cupy.asarray(x).transpose(2, 0, 1)[:, ::-1], axis=1)
    assert isinstance(result, cupy.ndarray) and result.dtype == np.complex64
    np.testing.assert_allclose(result.get(), np.fft.rfft(x.transpose(2, 0, 1)[:, ::-1], axis=1), atol=1e-5)


@pytest.mark.parametrize(("dtype", "bins"), [(np.int32, np.complex128), (np.float16, np.complex64)])
def test_types_are_promoted_as_by_cupy(cupy: ModuleType, dtype: type, bins: type) -> None:
    result = fft.rfft(cupy.asarray(np.arange(4, dtype=dtype)))
    assert result.dtype == bins
    np.testing.assert_allclose(result.get(), [6, -2 + 2j, -2])


@pytest.mark.filterwarnings("ignore:divide by zero")  # of the NumPy that stands in for CuPy
def test_istft_undoes_stft(cupy: ModuleType) -> None:
    x, window = RANDOM.standard_normal((2, 40), np.float32), cupy.asarray(np.hanning(8).astype(np.float32))
    spectra = fft.stft(cupy.asarray(x), 8, window=window)
    np.testing.assert_allclose(fft.istft(spectra, 8, window=window).get(), x, atol=1e-5)
    with pytest.raises(RuntimeError, match="window overlap add min"):
        fft.istft(spectra, 8, 8, window=window)


def test_the_two_libraries_are_not_mixed(cupy: ModuleType) -> None:
    with pytest.raises(TypeError, match="all be PyTorch's, or all CuPy's"):
        fft.convolve(cupy.ones(4), torch.ones(2))


def test_a_call_runs_on_its_arrays_gpu_and_in_that_ones_stream(
    cupy: ModuleType, emulated: EmulatedGpu, monkeypatch: pytest.MonkeyPatch, jobs: list[str]
) -> None:
    monkeypatch.setattr(emulated, "streams", [11, 22])
    with cupy.cuda.Device(1):
        x = cupy.ones(4, np.float32)
    result = fft.rfft(x)
    assert result.data.device_id == 1 and result.get().tolist() == [4, 0, 0]
    assert [(each["device"], each["stream"]) for each in emulated.kernel_launches()] == [(1, 22)]
    assert "SM<800>" in jobs[0]
    with pytest.raises(RuntimeError, match="on one GPU, and are on 0 and 1"):
        fft.convolve(x, cupy.ones(2, np.float32))


@pytest.mark.usefixtures("emulated")
def test_istft_prepares_its_window_on_its_arrays_gpu(cupy: ModuleType) -> None:
    with cupy.cuda.Device(1):
        spectra = cupy.zeros((2, 5, 21), np.complex64)
    assert fft.istft(spectra, 8).data.device_id == 1
