import re
from pathlib import Path

import pytest

from harness import (
    CONFORMANCE_PROGRAMS,
    KERNEL,
    OLD_CMAKE,
    conformance_arguments,
    cuweld,
    printed_on_gpu,
    run,
    sanitize,
    workflow,
    write_files,
)

PAIRS = Path(__file__).with_name("pairs.cu")
FAULTS = {
    "global-write": "write out of bounds",
    "global-read": "read out of bounds",
    "shared-overrun": "the shared variable tile",
    "dynamic-overrun": "dynamic shared memory",
    "constant-overrun": "offset 16 of 16 bytes of a __device__ or __constant__ variable",
    "pitched-overrun": "byte 40 of a row of 40 bytes",
    "freed": "use after free",
    "misaligned": "a multiple of 16",
    "shared-race": "race on shared memory",
    "warp-race": "race on shared memory within a warp",
    "global-race": "race on global memory within",
    "block-race": "race on global memory between blocks",
    "missing-fence": "race on global memory between blocks",
    "different-values": "race on global memory",
    "stream-race": "race on global memory between streams",
    "unwritten": "read of memory that nothing wrote",
    "unwritten-shared": "read of memory that nothing wrote",
    "host-access": "host code touches device memory",
    "host-memory": "memory that is not the device's",
    "early-read": "asynchronous copy before waiting",
    "early-registered": "asynchronous copy before waiting",
    "managed-overrun": "bytes of managed memory",
    "atomic-and-plain": "atomic write",
    "absent-lanes": "mask names lanes that never come",
    "two-barriers": "wait at different barriers",
    "skipped-barrier": "skip a barrier",
    "warp-mask": "mask leaves out the thread",
}


@pytest.mark.parametrize("compiler", ["g++", pytest.param("clang++", marks=pytest.mark.platforms)])
def test_each_fault_is_found_and_its_mended_twin_is_silent(tmp_path, compiler):
    sanitize("nvcc", "-ccbin", compiler, PAIRS, "-o", tmp_path / "pairs")
    lines = list(enumerate(PAIRS.read_text().splitlines(), 1))
    wrong = []
    for name, message in FAULTS.items():
        if (name, compiler) == ("misaligned", "clang++"):
            continue  # clang has no hook for the alignment of a whole struct; the manual says so
        marked = [
            f"pairs.cu:{n}:" for n, line in lines if name in line.partition("// FAULT")[2].split()
        ]
        for threads in (32, 256, 1024):
            faulty = run(tmp_path / "pairs", name, "faulty", threads, status=None)
            again = run(tmp_path / "pairs", name, "faulty", threads, status=None)
            found = all(text in faulty.stderr for text in [message, *marked])
            if not (marked and found and faulty.returncode == 1 and again.stderr == faulty.stderr):
                wrong.append(f"{name} {threads} faulty:\n{faulty.stderr}")
            mended = run(tmp_path / "pairs", name, "mended", threads, status=None)
            if mended.stderr or mended.returncode != 0:
                wrong.append(f"{name} {threads} mended:\n{mended.stderr}")
    assert not wrong, "\n".join(wrong)


def test_a_report_in_full_once_for_a_line_and_a_leak_only_warns(tmp_path):
    program = """
        __global__ void fill(int* x) { x[threadIdx.x] = 1; }
        int main(int argc, char**) {
          int* x;
          cudaMalloc(&x, 40);
          for (int i = 0; i < 3; ++i) fill<<<1, argc > 1 ? 64 : 10>>>(x);
        }
    """
    write_files(tmp_path, {"k.cu": program})
    leak = "cuweld: warning: leak of 40 bytes in 1 allocation\n  allocated at k.cu:4\n"
    assert cuweld("run", "k.cu", "--sanitize", cwd=tmp_path).stderr.endswith(leak)
    errors = cuweld("run", "k.cu", "--sanitize", "--", "over", cwd=tmp_path, status=1).stderr
    assert errors.endswith(
        "cuweld: error: write out of bounds\n"
        "  k.cu:1: write by kernel fill, block (0,0,0), thread (10,0,0)\n"
        "  offset 40 of 40 bytes of device memory, allocated at k.cu:4\n"
        f"{leak}cuweld: --sanitize found 1 fault\n"
    )


def test_a_static_variable_is_the_devices_and_the_hosts_data_still_is_not(tmp_path):
    program = """
        __managed__ int total;
        int on_host = 1;
        __device__ int next() { static int count = 0; return atomicAdd(&count, 1); }
        __host__ __device__ int calls() { static int count; return ++count; }
        __global__ void k(int* other) { total = next() + calls() + (other ? *other : 0); }
        int main(int argc, char**) { calls(); k<<<1, 1>>>(argc > 1 ? &on_host : nullptr); cudaDeviceSynchronize(); }
    """
    write_files(tmp_path, {"k.cu": program})
    sanitize("nvcc", "k.cu", cwd=tmp_path)
    assert run(tmp_path / "a.out").stderr == ""
    assert "k.cu:5: read by kernel k" in run(tmp_path / "a.out", "x", status=1).stderr


def test_the_host_may_use_the_rest_of_a_page_that_a_copy_is_in(tmp_path):
    program = """
        #include <fcntl.h>
        #include <unistd.h>
        int main(int argc, char**) {
          char *host, *device;
          cudaMallocHost(&host, 3000);
          cudaMalloc(&device, 1000);
          cudaMemcpyAsync(device, host, 1000, cudaMemcpyHostToDevice);
          cudaMemcpyAsync(host + 2000, device, 1000, cudaMemcpyDeviceToHost);
          const long count = read(open("/dev/zero", O_RDONLY), host + 1000, 1000);
          if (argc > 1) printf("%d", host[2500]);
          cudaFree(device);
          cudaFreeHost(host);
          return count != 1000;
        }
    """
    write_files(tmp_path, {"k.cu": program})
    sanitize("nvcc", "k.cu", cwd=tmp_path)
    assert run(tmp_path / "a.out").stderr == ""
    errors = run(tmp_path / "a.out", "early", cwd=tmp_path, status=1).stderr
    assert "before waiting for it\n  k.cu:10: on the host\n  k.cu:8: the copy" in errors


def test_the_checker_does_not_run_the_programs_copy_of_the_standard_library(tmp_path):
    program = """
        #include <string>
        __global__ void k(int* x) { __syncthreads(); printf("%d, on a line of some length", *x = 4); }
        int main() {
          int* x;
          cudaMalloc(&x, (std::string(50, 'x') + "y").size());
          k<<<1, 1>>>(x);
          return cudaFree(x);
        }
    """
    write_files(tmp_path, {"k.cu": program})
    sanitize("nvcc", "-std=c++20", "k.cu", cwd=tmp_path)
    assert run(tmp_path / "a.out").text == "4, on a line of some length"


HOST_ACCESS = {
    "gcc main.c": """
        #include <cuda_runtime_api.h>
        int main(void) {
          int* x; cudaMalloc((void**)&x, 4);
          return *x;
        }
    """,
    "gfortran main.f90": """
        use iso_c_binding; type(c_ptr) :: p; integer, pointer :: x
        interface; subroutine get(p, n) bind(c, name="cudaMalloc"); import; type(c_ptr) p; integer(c_size_t), value :: n; end; end interface
        call get(p, 4_c_size_t); call c_f_pointer(p, x)
        x = 1
        end
    """,
}


@pytest.mark.parametrize("command", HOST_ACCESS)
def test_host_files_that_nvcc_never_sees(tmp_path, command):
    compiler, name = command.split()
    write_files(
        tmp_path, {name: HOST_ACCESS[command].replace("; end; ", "; end\n"), "k.cu": KERNEL}
    )
    flags = ["-ffree-line-length-none"] if compiler == "gfortran" else []
    sanitize(compiler, *flags, name, "-lcudart", cwd=tmp_path)
    errors = run(tmp_path / "a.out", cwd=tmp_path, status=1).stderr
    assert re.search(rf"touches device memory\n  {name}:[45]: on the host", errors), errors


@pytest.mark.platforms
@pytest.mark.parametrize(
    "line", cuweld("list").stdout.splitlines(), ids=lambda line: line.split()[0]
)
def test_kinds_and_samples_run_clean(tmp_path, line):
    name, sort = line.split()[:2]
    cuweld("new", tmp_path / "demo", f"--{sort}", name)
    workflow(tmp_path / "demo", "emu-sanitize", OLD_CMAKE)
    log = (tmp_path / "demo/build/emu-sanitize/Testing/Temporary/LastTest.log").read_text()
    assert not re.search("cuweld: (error|warning)", log), log


# These two show what a GPU does with faulty code.
FAULTY = {"faults.cu": "null pointer", "warp_synchronous.cu": "within a warp"}


@pytest.mark.platforms
@pytest.mark.parametrize("name", CONFORMANCE_PROGRAMS)
def test_conformance_programs_run_clean(tmp_path, name):
    sanitize("nvcc", *conformance_arguments(name), "-o", tmp_path / "program")
    result = run(tmp_path / "program", status=None)
    if name in FAULTY:
        assert FAULTY[name] in result.stderr
    else:
        assert "cuweld: error" not in result.stderr, result.stderr
        assert result.stdout == printed_on_gpu(name)
