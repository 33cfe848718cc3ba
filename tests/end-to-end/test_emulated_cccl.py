"""Thrust, CUB and libcu++ on the emulator: finding them, their releases, and --sanitize."""

import pytest

from harness import (
    CCCL,
    NEWEST_TOOLKIT,
    TOOLS,
    WITHOUT_TOOLKIT,
    conda_toolkit,
    conformance_arguments,
    cuweld,
    emulate,
    printed_on_gpu,
    run,
    sanitize,
    write_files,
)

SHOW_VERSION = "#include <thrust/version.h>\nversion THRUST_VERSION"


def make_copy(folder, version=7):
    write_files(
        folder, {"thrust/version.h": f"#define THRUST_VERSION {version}", "cub/cub.cuh": ""}
    )


def preprocess(folder, text, status=0, **variables):
    write_files(folder, {"a.cpp": text})
    variables = {"CUWELD_CCCL": None, "HOME": folder} | variables
    return emulate("nvcc", "-E", "a.cpp", cwd=folder, status=status, **variables)


@pytest.mark.parametrize(
    ("variable", "place"),
    [
        ("CUWELD_CCCL", "."),
        ("CUWELD_CCCL", "include/cccl"),
        ("CUDA_HOME", "targets/x86_64-linux/include"),
        ("CONDA_PREFIX", "include"),
        ("VIRTUAL_ENV", "lib/python3.12/site-packages/nvidia/cu13/include/cccl"),
        ("VIRTUAL_ENV", "lib/python3.9/site-packages/nvidia/cuda_cccl/include"),
    ],
)
def test_the_users_copy_is_found(tmp_path, variable, place):
    make_copy(tmp_path / "some where" / place)
    found = preprocess(tmp_path, SHOW_VERSION, **{variable: tmp_path / "some where"})
    assert found.stdout.split()[-1] == "7"


def test_a_checkout_is_found(tmp_path):
    make_copy(tmp_path / "cccl/thrust")
    write_files(tmp_path, {"cccl/libcudacxx/include/nv/target": "targets"})
    found = preprocess(tmp_path, "#include <nv/target>\n" + SHOW_VERSION, CUWELD_CCCL="cccl")
    assert "targets" in found.stdout
    assert found.stdout.split()[-1] == "7"


def test_nothing_else_of_its_toolkit_comes_with_it(tmp_path):
    make_copy(tmp_path / "toolkit/include")
    write_files(tmp_path, {"toolkit/include/beside.h": ""})
    text = "#include <cub/cub.cuh>\n#include <beside.h>"
    errors = preprocess(tmp_path, text, status=1, CUWELD_CCCL="toolkit").stderr
    assert "beside.h: No such file" in errors


def test_a_wrong_folder_is_named(tmp_path):
    errors = preprocess(tmp_path, "", status=2, CUWELD_CCCL="nowhere").stderr
    assert "CUWELD_CCCL is nowhere, which has no thrust/version.h" in errors


@pytest.mark.parametrize("name", ["a.cu", "a.cpp"])
def test_with_none_the_build_stops_with_the_command_that_installs_it(tmp_path, name):
    write_files(tmp_path, {name: "#include <thrust/iterator/zip_iterator.h>"})
    log = emulate("nvcc", "-c", name, cwd=tmp_path, status=1, CUWELD_CCCL="none").stderr
    assert "fix: pip install nvidia-cuda-cccl" in log
    assert "error[cccl-not-installed]" in cuweld("explain", stdin=log, status=1).stdout


@pytest.mark.parametrize("cccl", ["none", CCCL], ids=["without", "with"])
def test_complex_numbers_work_either_way(tmp_path, cccl):
    main = (
        "#include <cuda/std/complex>\nint main() { return abs(cuda::std::complex<float>(3, 4)); }"
    )
    write_files(tmp_path, {"a.cpp": main})
    emulate("g++", "a.cpp", cwd=tmp_path, CUWELD_CCCL=cccl)
    run(tmp_path / "a.out", status=5)


def test_host_files_of_a_project_get_it_from_the_modules(project, tmp_path):
    make_copy(tmp_path / "copy/include", version=42)
    main = "#include <thrust/version.h>\nint main() { return THRUST_VERSION; }"
    project.write("add_executable(app main.cpp)\ncuweld_use_cuda(app)", files={"main.cpp": main})
    variables = WITHOUT_TOOLKIT | {"CUWELD_CCCL": tmp_path / "copy"}
    project.configure("-DCUWELD_EMULATE=ON", **variables)
    project.build(**variables)
    run(project.build_folder / "app", status=42)


# tests/conformance runs the release that this machine's toolkit has.
@pytest.mark.platforms
@pytest.mark.parametrize("release", ["debian", "2.8", "newest"])
def test_other_releases_print_what_the_gpu_did(tmp_path, release):
    if release == "2.8":
        copy = conda_toolkit("12.9")
    else:
        copy = TOOLS / "cccl-debian/usr" if release == "debian" else NEWEST_TOOLKIT
    arguments = conformance_arguments("cccl_algorithms.cu")
    emulate("nvcc", "-O0", *arguments, cwd=tmp_path, CUWELD_CCCL=copy)
    assert run(tmp_path / "a.out").stdout == printed_on_gpu("cccl_algorithms.cu")


FAULTS = """
    #include <cub/block/block_reduce.cuh>
    #include <thrust/device_vector.h>
    using Reduce = cub::BlockReduce<int, 64>;
    __global__ void twice(int* out) {
      __shared__ Reduce::TempStorage storage;
      out[threadIdx.x] = Reduce(storage).Sum(1);
      out[threadIdx.x] += Reduce(storage).Sum(2);
    }
    __global__ void by_some(int* out) {
      __shared__ Reduce::TempStorage storage;
      if (threadIdx.x < 32) out[threadIdx.x] = Reduce(storage).Sum(1, 32);
    }
    int main(int, char** words) {
      thrust::device_vector<int> values(64);
      int* const raw = values.data().get();
      if (*words[1] == 'r') twice<<<1, 64>>>(raw);
      if (*words[1] == 'b') by_some<<<1, 64>>>(raw);
      if (*words[1] == 'o') thrust::fill(values.begin(), values.end() + 1, 7);
      if (*words[1] == 'h') return raw[0];
    }
"""


@pytest.mark.platforms
def test_a_fault_is_put_at_the_users_line(tmp_path):
    write_files(tmp_path, {"k.cu": FAULTS})
    sanitize("nvcc", "k.cu", cwd=tmp_path)
    assert run(tmp_path / "a.out", "none").stderr == ""
    reports = {
        "race": ["race on shared memory", "k.cu:6: read", "k.cu:7: write"],
        "barrier": ["skip a barrier", "k.cu:11: kernel by_some"],
        "overrun": ["write out of bounds", "k.cu:18: write", "allocated at k.cu:14"],
        "host": ["host code touches device memory", "k.cu:19: on the host"],
    }
    for fault, texts in reports.items():
        errors = run(tmp_path / "a.out", fault, cwd=tmp_path, status=1).stderr
        assert all(text in errors for text in texts), errors
        assert "cub/" not in errors
        assert "thrust/" not in errors
