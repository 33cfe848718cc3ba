"""One process has one device, whichever of its libraries carry the emulator."""

import sys

import pytest

from harness import KERNEL, NVCC, emulate, run, sanitize, write_files

SHARED = ["-shared", "-Xcompiler=-fPIC"]


def test_a_library_keeps_to_the_emulator_where_nvidias_runtime_is_loaded(tmp_path):
    write_files(tmp_path, {"kernel.cu": KERNEL})
    emulate("nvcc", *SHARED, "kernel.cu", "-o", "answer.so", cwd=tmp_path)
    # PyTorch loads it in this way.
    script = """if True:
        import ctypes, sys
        ctypes.CDLL(sys.argv[1], ctypes.RTLD_GLOBAL)
        print(ctypes.CDLL("./answer.so").answer())
    """
    runtime = next(NVCC.resolve().parent.parent.glob("lib*/libcudart.so*"))
    assert run(sys.executable, "-c", script, runtime, cwd=tmp_path).stdout == "42\n"


def test_libraries_and_their_program_have_one_device(tmp_path):
    allocate = (
        'extern "C" void* allocate() { void* p; cudaMalloc(&p, 4); return p; }\n'
        'extern "C" int release(void* p) { return cudaFree(p); }'
    )
    main = (
        'extern "C" void* allocate(); extern "C" int release(void*);\n'
        "int main() { void* p; cudaMalloc(&p, 4); return release(p) || cudaFree(allocate()); }"
    )
    write_files(tmp_path, {"memory.cu": allocate, "main.cu": main})
    emulate("nvcc", *SHARED, "memory.cu", "-o", "libmemory.so", cwd=tmp_path)
    emulate("nvcc", "main.cu", "-L.", "-lmemory", cwd=tmp_path)
    run(tmp_path / "a.out", LD_LIBRARY_PATH=tmp_path)


@pytest.mark.parametrize("build", [emulate, sanitize])
def test_libraries_that_are_opened_apart_have_one_device(tmp_path, build):
    library = """
        template <int> __global__ void add(int* x) {
          __syncthreads();
          x[threadIdx.x] += STEP * threadIdx.x;
        }
        #pragma GCC visibility push(default)
        extern "C" {
        int* make() { int* p; cudaMalloc(&p, 8); return p; }
        int clear(int* p) { return cudaMemset(p, 0, 8); }
        const void* kernel() { return (const void*)add<0>; }
        int launch(const void* k, int* p) { void* all[] = {&p}; return cudaLaunchKernel(k, 1, 2, all, 0, 0); }
        int take(int* p) { int x; cudaMemcpy(&x, p + 1, 4, cudaMemcpyDeviceToHost); return cudaFree(p) ? -1 : x; }
        }
    """
    script = """if True:
        import _ctypes, ctypes
        a, b = ctypes.CDLL("./a.so"), ctypes.CDLL("./b.so")
        a.make.restype = a.kernel.restype = b.kernel.restype = ctypes.c_void_p
        p, of_a, of_b = map(ctypes.c_void_p, (a.make(), a.kernel(), b.kernel()))
        statuses = b.clear(p), a.launch(of_b, p), b.launch(of_a, p)
        _ctypes.dlclose(a._handle)
        print(*statuses, b.take(p))
    """
    write_files(tmp_path, {"library.cu": library})
    # The second hides the runtime's symbols, as Python's modules do.
    for flags in (
        ["-DSTEP=1", "-o", "a.so"],
        ["-DSTEP=10", "-Xlinker=--exclude-libs=ALL", "-o", "b.so"],
    ):
        build("nvcc", *SHARED, "library.cu", *flags, cwd=tmp_path)
    result = run(sys.executable, "-c", script, cwd=tmp_path)
    assert (result.stdout, result.stderr) == ("0 0 0 11\n", "")
