"""Inline PTX on the emulator: what it refuses, and what --sanitize makes of it."""

import pytest

from harness import emulate, run, sanitize, write_files

CLANG = pytest.param("clang++", marks=pytest.mark.platforms)

MISSING = """
    __device__ inline void never_called() { asm volatile("wgmma.fence.sync.aligned;"); }
    template <bool is_new> __global__ void kernel(unsigned* x) {
      if (is_new) asm("mov.u32 %0, %%clusterid.x;" : "=r"(*x));
      if (is_new) asm volatile("griddepcontrol.wait;");
    }
    int main() { kernel<IS_NEW><<<1, 1>>>(nullptr); }
"""

# Each fault is there only when its name is given. A marked line must be in the report.
FAULTS = r"""
    #include <cuda_pipeline.h>
    #include <string>
    enum { none, overrun, race, relaxed, numbered, phase, copy, late_wait, endless };
    __global__ void kernel(int fault, int* x) {
      __shared__ int tile[4][64];
      __shared__ int last[64];
      __shared__ __mbarrier_t barrier;
      const unsigned i = threadIdx.x, at = __cvta_generic_to_shared(last) + 4 * i;
      if (i == 0) __mbarrier_init(&barrier, fault == endless ? 65 : 64);
      asm volatile("st.shared.u32 [%0], 1;" ::"r"(at + (fault == overrun) * 4));  // overrun
      __syncthreads();
      int* const own = x + 64 * blockIdx.x + i;
      asm volatile("st.global.u32 [%0], %1;" ::"l"(fault == race ? x : own), "r"(i));  // race

      tile[0][i] = i;
      asm volatile("bar.sync %0, %1;" ::"r"(fault == numbered ? 1 + i / 32 : 1),
                   "r"(fault == numbered ? 32 : 64));
      int sum = tile[0][63 - i];  // numbered

      if (fault != phase) tile[1][i] = i;
      const __mbarrier_token_t token = __mbarrier_arrive(&barrier);
      if (fault == phase) tile[1][i] = i;  // phase
      while (!__mbarrier_test_wait(&barrier, token)) {}  // endless
      sum += tile[1][63 - i];

      __pipeline_memcpy_async(&tile[2][i], own, 4);  // late_wait
      __pipeline_commit();
      if (fault == late_wait) __syncthreads();
      asm volatile("cp.async.wait_group 1;");
      if (fault != copy) asm volatile("cp.async.wait_group 0;");
      asm volatile("bar.warp.sync -1;");
      if (fault != late_wait) __syncthreads();
      sum += tile[2][63 - i];  // copy

      if (i != 0) return;
      if (blockIdx.x == 0) {
        x[200] = sum;
        if (fault == relaxed) asm volatile("st.relaxed.gpu.u32 [%0], 1;" ::"l"(x + 201));
        else asm volatile("st.release.gpu.u32 [%0], 1;" ::"l"(x + 201));
      } else {
        for (sum = 0; sum == 0;)
          asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(sum) : "l"(x + 201));
        x[202] = x[200];  // relaxed
      }
    }
    int main(int, char** words) {
      int* x;
      cudaMalloc(&x, 1024);
      cudaMemset(x, 0, 1024);
      kernel<<<2, 64>>>(std::stoi(words[1]), x);
      return cudaFree(x);
    }
"""
REPORTS = {
    "overrun": "offset 256 of 256 bytes of the shared variable last",
    "race": "race on global memory",
    "relaxed": "race on global memory between blocks",
    "numbered": "race on shared memory",
    "phase": "race on shared memory",
    "copy": "read of memory that nothing wrote",
    "late_wait": "race on shared memory",
    "endless": "can never finish",
}


@pytest.mark.parametrize("compiler", ["g++", CLANG])
def test_what_is_missing_stops_the_build_only_where_it_is_compiled(tmp_path, compiler):
    write_files(tmp_path, {"a.cu": MISSING})
    command = ["nvcc", "-ccbin", compiler, "-O0", "-c", "a.cu"]
    emulate(*command, "-DIS_NEW=false", cwd=tmp_path)
    errors = emulate(*command, "-DIS_NEW=true", cwd=tmp_path, status=1).stderr
    assert "a.cu:3: the PTX name %clusterid.x is not emulated" in errors
    assert "a.cu:4: the PTX instruction griddepcontrol.wait is not emulated" in errors
    assert "wgmma" not in errors


@pytest.mark.parametrize("compiler", ["g++", CLANG])
def test_sanitize_finds_each_fault_at_its_line(tmp_path, compiler):
    write_files(tmp_path, {"a.cu": FAULTS})
    sanitize("nvcc", "-ccbin", compiler, "a.cu", "-o", "a", cwd=tmp_path)
    assert run(tmp_path / "a", 0).stderr == ""
    lines = (tmp_path / "a.cu").read_text().splitlines()
    for fault, (name, message) in enumerate(REPORTS.items(), 1):
        line = next(n for n, text in enumerate(lines, 1) if text.endswith(f"// {name}"))
        report = run(tmp_path / "a", fault, status=1).stderr
        assert message in report, name
        assert f"a.cu:{line}:" in report, name


def test_shared_addresses_work_in_a_library_that_is_loaded_late(tmp_path):
    library = """
        __global__ void kernel(int* x) {
          __shared__ int tile[4096];
          const unsigned at = __cvta_generic_to_shared(tile);
          asm volatile("st.shared.u32 [%0 + 16000], 41;" ::"r"(at) : "memory");
          atomicExch(x, tile[4000] + __isShared(tile));
        }
        extern "C" void launch(int* x) { kernel<<<64, 1>>>(x); }
    """
    program = """
        #include <dlfcn.h>
        __global__ void ask(int* x) { atomicAdd(x, __isShared(x)); }
        int main() {
          int* x;
          cudaMallocManaged(&x, sizeof(int));
          ask<<<64, 1>>>(x);
          ((void (*)(int*))dlsym(dlopen("./library.so", RTLD_NOW), "launch"))(x);
          cudaDeviceSynchronize();
          return *x;
        }
    """
    write_files(tmp_path, {"library.cu": library, "a.cu": program})
    emulate("nvcc", "-shared", "-Xcompiler=-fPIC", "library.cu", "-o", "library.so", cwd=tmp_path)
    emulate("nvcc", "-Xlinker=--export-dynamic", "a.cu", "-o", "a", cwd=tmp_path)
    run(tmp_path / "a", cwd=tmp_path, status=42, CUWELD_THREADS=2)
