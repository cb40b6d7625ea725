"""What pip installs stands alone."""

import importlib.metadata
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import Command
from packaging.requirements import Requirement

import fftune

PACKAGE = Path(fftune.__file__).resolve().parent
CHECKOUT = Path(__file__).resolve().parents[2]
LIBMATHDX = CHECKOUT / "build/libmathdx"


def test_the_command_has_the_wheels_version(command: Command) -> None:
    assert command("--version").stdout == f"fftune {importlib.metadata.version('fftune')}\n"


def test_the_commands_exit_code_and_message_come_through(command: Command) -> None:
    refused = command("explain", "--nonsense")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "--nonsense" in refused.stderr


def test_the_command_and_explain_start_without_numpy_the_extension_or_a_driver() -> None:
    code = (
        "import sys, fftune.__main__; fftune.explain('8,sm=900'); print(*sys.modules, open('/proc/self/maps').read())"
    )
    assert not re.search(
        "numpy|cupy|torch|fftune._runtime|libcuda", subprocess.check_output([sys.executable, "-c", code], text=True)
    )


def test_the_extension_leaves_other_modules_their_own_libraries() -> None:
    code = "import fftune; fftune.tune; import sqlite3; print(open('/proc/self/maps').read())"
    mapped = set(
        re.findall(r"/.*/lib(?:sqlite3|stdc).*", subprocess.check_output([sys.executable, "-c", code], text=True))
    )
    assert [Path(file).name for file in mapped if file.startswith(str(PACKAGE))] == ["libsqlite3.so.0"]
    assert len(mapped) > 2


@pytest.mark.parametrize("program", ["fftune", "fftune-worker"])
def test_only_glibc_comes_from_outside_the_environment(program: str) -> None:
    listing = subprocess.check_output(["ldd", PACKAGE / "bin" / program], text=True)
    found = dict(re.findall(r"(\S+) => (.+?)(?: \(0x\w+\))?$", listing, re.MULTILINE))
    outside = {name for name, path in found.items() if not Path(path).resolve().is_relative_to(PACKAGE.parent)}
    assert "libc.so.6" in outside
    assert outside <= {"libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0", "librt.so.1"}


def licences() -> dict[str, str]:
    """All text that the wheel's record lists for each project."""
    texts: dict[str, str] = {}
    for file in importlib.metadata.files("fftune") or []:
        if file.parent.parent.name == "licenses":
            texts[file.parent.name] = texts.get(file.parent.name, "") + file.read_text()
    return texts


def test_each_library_that_is_bundled_or_compiled_in_has_its_licence() -> None:
    bundled = {library.name.partition(".so")[0] for library in (PACKAGE / "lib").glob("*.so*")}
    compiled_in = {"Chart.js", "CLI11", "nanobind", "nlohmann_json", "xxHash"}
    if b"VkFFT_main" in (PACKAGE / "bin/fftune-worker").read_bytes():
        compiled_in.add("VkFFT")
    assert "libstdc++" in bundled
    assert bundled | compiled_in <= {name for name, text in licences().items() if "copyright" in text.lower()}


@pytest.mark.parametrize(
    ("project", "words"),
    [
        ("libbenchmark", "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION"),
        ("libstdc++", "GNU GENERAL PUBLIC LICENSE"),
        ("libstdc++", "GCC RUNTIME LIBRARY EXCEPTION"),
        ("libfmt", "Permission is hereby granted"),
    ],
)
def test_a_licence_is_there_in_full_and_not_only_by_name(project: str, words: str) -> None:
    assert words in licences()[project]


@pytest.mark.parametrize("supplied", [False, True])
def test_a_library_from_no_package_needs_its_licence_supplied(supplied: bool) -> None:
    Path("own/odd").mkdir(parents=True)
    Path("odd.h").touch()
    if supplied:
        Path("own/odd/LICENSE").write_text("Copyright")
    Path("pack.cmake").write_text(f"""
        set(licence_folder [[{Path.cwd()}/packed]])
        set(own_licences [[{Path.cwd()}/own]])
        set(if_licence_is_missing SEND_ERROR)
        include([[{CHECKOUT}/python/cmake/licences.cmake]])
        fftune_add_licence(odd [[{Path.cwd()}/odd.h]])""")
    packing = subprocess.run(["cmake", "-P", "pack.cmake"], capture_output=True, text=True)
    assert (packing.returncode == 0, Path("packed/odd/LICENSE").exists()) == (supplied, supplied)
    assert ("own/odd/" in packing.stderr) != supplied


def test_the_data_is_the_wheels_own(command: Command) -> None:
    source = command("explain", "8192,sm=900", "--source").stdout
    assert "as it was timed" in source
    assert str(PACKAGE / "share") in source
    assert f"{CHECKOUT}/" not in source


def test_emit_needs_no_gpu_and_writes_the_shipped_records(command: Command) -> None:
    assert command("emit", "--out", "out").returncode == 0
    assert fftune.explain("8192,sm=900", records="out").selected.id == fftune.explain("8192,sm=900").selected.id


def test_a_sweep_compiles_with_no_gpu(command: Command) -> None:
    flags = ("--precision", "fp16", "--ept", "4", "--ffts-per-block", "32", "--sm", "800")
    assert command("sweep", "--sizes", "4", "--compile-only", *flags).returncode == 0
    assert fftune.explain("4,fp16,ept=4,fpb=32,sm=800", no_shipped=True).selected.registers is not None


def test_nvrtc_gets_its_own_headers_and_not_those_of_the_toolkit_that_built_the_wheel(command: Command) -> None:
    Path("where.cu").write_text(
        "#define __nv_fp8_storage_t 1 // so that the header's path is in an error\n#include <cuda_fp8.h>"
    )
    kernel = {"version": 2, "source": "where.cu", "kernel": "none", "ffts": {"F": 4}, "grid": 1}
    Path("where.json").write_text(json.dumps(kernel | {"arguments": [{"buffer": "float", "count": 1, "output": True}]}))
    log = command("sweep", "--kernel", "where.json", "--compile-only", "--sm", "800").stderr
    assert f"{PACKAGE.parent}/nvidia/cu13/include/cuda_fp8.h" in log


def test_nvidias_packages_may_be_in_another_site_folder() -> None:
    shutil.copytree(PACKAGE, "other site/fftune")
    environment = os.environ | {"PYTHONPATH": str(Path("other site").resolve())}
    report = subprocess.run([sys.executable, "-m", "fftune", "doctor"], env=environment, capture_output=True, text=True)
    assert "other site" in report.stdout
    assert f"NVRTC {importlib.metadata.version('nvidia-cuda-nvrtc')} compiles" in report.stdout


@pytest.mark.parametrize("pin", ["12.6.3", "12.8.1", "12.9.1", "13.0.2", "13.2.1"])
def test_it_installs_beside_a_pytorch_that_pins_either_cuda(pin: str) -> None:
    (toolkit,) = (
        each for each in map(Requirement, importlib.metadata.requires("fftune") or []) if each.name == "cuda-toolkit"
    )
    assert pin in toolkit.specifier


def beside_pytorch(cuda: str, *words: str) -> subprocess.CompletedProcess[str]:
    """Runs Python where pip has the NVRTC of both CUDAs."""
    if not (PACKAGE.parent / "nvidia/cuda_nvrtc").exists():
        pytest.skip("needs nvidia-cuda-nvrtc-cu12")
    Path("site/torch").mkdir(parents=True, exist_ok=True)
    Path("site/torch/__init__.py").write_text("raise ImportError")
    Path("site/torch/version.py").write_text(f"cuda: Optional[str] = '{cuda}'\n")
    environment = os.environ | {"PYTHONPATH": str(Path("site").resolve())}
    return subprocess.run([sys.executable, *words], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("major", [12, 13])
def test_the_command_and_the_module_use_the_nvrtc_of_pytorchs_cuda(major: int) -> None:
    assert re.search(f"ok +toolkit +NVRTC {major}", beside_pytorch(f"{major}.0", "-m", "fftune", "doctor").stdout)
    source = f"#include <cmath>\n__global__ void k(__half2*) {{ static_assert(__CUDACC_VER_MAJOR__ == {major}); }}"
    code = f"import fftune; fftune.compile({source!r}, 'k', ffts={{'F': '4,fp16'}}, sm=800)"
    assert beside_pytorch(f"{major}.0", "-c", code).stderr == ""


@pytest.mark.skipif(not LIBMATHDX.exists(), reason="needs libmathdx")
def test_under_cuda_12_libmathdx_is_refused_with_the_version_that_works() -> None:
    flags = ["--sizes=4", "--compile-only", "--sm=800", "--backend=cufftdx", f"--cufftdx={LIBMATHDX}"]
    refused = beside_pytorch("12.8", "-m", "fftune", "sweep", *flags)
    assert refused.returncode == 3
    assert "needs the NVRTC of CUDA 13" in refused.stderr


@pytest.mark.parametrize(
    ("package", "target", "compat"), [("fftune", "fftune::kernels", False), ("mathdx", "mathdx::cufftdx", True)]
)
def test_cmake_finds_the_packages(package: str, target: str, compat: bool) -> None:
    Path("CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.22)
        project(consumer NONE)
        find_package({package} REQUIRED CONFIG)
        get_target_property(folder {target} INTERFACE_INCLUDE_DIRECTORIES)
        file(WRITE ${{CMAKE_SOURCE_DIR}}/found ${{folder}})""")
    subprocess.run(
        ["cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={fftune.get_cmake_prefix(compat=compat)}"], check=True
    )
    folder = Path(Path("found").read_text())
    assert folder.is_relative_to(PACKAGE)
    assert (folder / ("cufftdx.hpp" if compat else "fftune/fft.hpp")).is_file()
