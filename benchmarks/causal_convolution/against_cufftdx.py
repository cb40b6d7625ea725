"""Tunes the kernels of methods.cu with fftune's transforms and with cuFFTDx's, and prints their times per row."""

import argparse
import tempfile
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

import fftune

REALS = 1 << 26
ROWS_PER_FILTER = 16
FOLDED_PADDING = 32
SMALLEST_CLUSTER = 16384

Array = NDArray[Any]


@dataclass(frozen=True)
class Method:
    kernel: str
    rows_per_transform: int
    spectra: Callable[[Array], Array]


def padded_spectra(filters: Array) -> Array:
    return np.fft.fft(filters, 2 * filters.shape[-1], norm="forward")


def folded_spectra(filters: Array) -> Array:
    return np.pad(np.fft.rfft(filters, 2 * filters.shape[-1], norm="forward"), [(0, 0), (0, FOLDED_PADDING - 1)])


def turned_spectra(filters: Array) -> Array:
    length = filters.shape[-1]
    return np.fft.fft(filters * 1j ** (np.arange(length) / length), norm="forward")


TWO_ROWS = Method("two_rows", 2, padded_spectra)
FOLDED = Method("folded", 1, folded_spectra)
RIGHT_ANGLE = Method("right_angle", 1, turned_spectra)


@dataclass(frozen=True)
class Contender:
    backend: Literal["native", "cufftdx"]
    method: Method
    fft: Mapping[str, Any]

    @property
    def is_fused(self) -> bool:
        return "convolution" in self.fft

    @property
    def is_cluster(self) -> bool:
        return "cluster" in self.fft


def contenders(length: int) -> list[Contender]:
    block = {"ept": [16, 32, 64], "ffts_per_block": [1, 2, 4] if length <= 1024 else 1}
    padded = {"size": 2 * length, "convolution": True, "input_length": length, "output_length": length}
    in_cluster = [Contender("native", TWO_ROWS, padded | {"cluster": True})] if 2 * length >= SMALLEST_CLUSTER else []
    return [
        Contender("native", TWO_ROWS, padded | block),
        *in_cluster,
        Contender("native", RIGHT_ANGLE, {"size": length, "convolution": True} | block),
        Contender("cufftdx", TWO_ROWS, {"size": 2 * length} | block),
        Contender("cufftdx", FOLDED, {"size": 2 * length, "type": "r2c", "real_mode": "folded"} | block),
        Contender("cufftdx", RIGHT_ANGLE, {"size": length} | block),
    ]


class Data:
    """Files of rows, spectra and results. They repeat after a prime number of filters."""

    def __init__(self, length: int, folder: Path) -> None:
        self.length = length
        self.folder = folder
        random = np.random.default_rng(length)
        rows = random.uniform(-1, 1, (13, ROWS_PER_FILTER, length))
        self.rows = self.save("rows", rows, np.float32)
        # A convolution's order of bins differs between its variants. Only an impulse has one spectrum for them all.
        filters = random.uniform(-1, 1, (len(rows), length))
        self.filters = {False: filters, True: filters * (np.arange(length) == 0)}
        self.results = {
            fused: self.save(f"results-{fused}", self.convolved(rows, each), np.float32)
            for fused, each in self.filters.items()
        }

    def convolved(self, rows: Array, filters: Array) -> Array:
        size = 2 * self.length
        return np.fft.irfft(np.fft.rfft(rows, size) * np.fft.rfft(filters, size)[:, None])[..., : self.length]

    def save(self, name: str, by_filter: Array, dtype: type[np.generic]) -> Path:
        file = self.folder / f"{name}.npy"
        np.save(file, np.resize(by_filter.astype(dtype), (REALS // self.length // ROWS_PER_FILTER, by_filter[0].size)))
        return file

    def arguments(self, contender: Contender) -> list[dict[str, Any]]:
        spectra = contender.method.spectra(self.filters[contender.is_fused])
        name = f"{contender.method.kernel}-{contender.is_fused}"
        return [
            {"buffer": "float", "file": self.rows},
            {"buffer": "complex64", "file": self.save(name, spectra, np.complex64)},
            {"buffer": "float", "output": True, "expected": self.results[contender.is_fused]},
        ]


def tune(contender: Contender, length: int, arguments: list[dict[str, Any]], flags: dict[str, Any]) -> fftune.Winner:
    transforms = REALS // length // contender.method.rows_per_transform
    adapter = "Fused<FFT>" if contender.is_fused else "Separate<FFT, IFFT>"
    return fftune.tune(
        Path(__file__).with_name("methods.cu").read_text(),
        f"{contender.method.kernel}<{adapter}, SPARE_REGISTERS, PREFETCH>",
        ffts={"FFT": contender.fft} | ({} if contender.is_fused else {"IFFT": {"inverse_of": "FFT"}}),
        parameters={"SPARE_REGISTERS": [0, 32, 64], "PREFETCH": [False, True]},
        grid=f"{transforms} {'* FFT::blocks_per_fft' if contender.is_cluster else '/ FFT::ffts_per_block'}",
        defines={
            "LENGTH": length,
            "ROWS": REALS // length,
            "ROWS_PER_FILTER": ROWS_PER_FILTER,
            "FOLDED_BINS": length + FOLDED_PADDING,
        },
        arguments=arguments,
        backend=contender.backend,
        progress=False,
        **{name: value for name, value in flags.items() if name != "cufftdx" or contender.backend == "cufftdx"},
    )


def table_row(contender: Contender, length: int, winner: fftune.Winner) -> str:
    times = [winner.time_ns * winner.gain, winner.time_ns] if winner.time_ns and winner.gain else [np.nan] * 2
    coverage = winner.json["problems"][0]["coverage"]
    cells = [
        length,
        contender.backend,
        contender.method.kernel + (" in a cluster" if contender.is_cluster else ""),
        *(f"{time / (REALS // length):.3g}" for time in times),
        f"{coverage['tried']} of {coverage['variants']}",
        winner.ffts["FFT"].elements_per_thread,
        winner.shared_bytes,
        dict(winner.parameters),
    ]
    return " | ".join(map(str, cells))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lengths", type=int, nargs="+", choices=[1024, 2048, 4096, 8192], default=[1024, 4096, 8192])
    parser.add_argument("--budget", default="60s", help="for each length, whose contenders are tuned side by side")
    parser.add_argument("--cufftdx", help="an install other than pip's")
    parser.add_argument("--db", help="where the results are kept")
    parser.add_argument("--jobs", type=int, help="compilers for each contender")
    parser.add_argument("--compile-only", action="store_true", help="needs no GPU")
    flags = vars(parser.parse_args())

    print("Length | Back end | Method | Untuned, ns | Tuned, ns | Variants | EPT | Shared bytes | Parameters")
    for length in flags.pop("lengths"):
        rivals = contenders(length)
        with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(rivals)) as pool:
            data = Data(length, Path(folder))
            arguments = [data.arguments(each) for each in rivals]
            winners = [pool.submit(tune, each, length, its, flags) for each, its in zip(rivals, arguments, strict=True)]
            for contender, winner in zip(rivals, winners, strict=True):
                print(table_row(contender, length, winner.result()), flush=True)


if __name__ == "__main__":
    main()
