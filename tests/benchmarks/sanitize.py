"""Times --sanitize beside Oclgrind's race detection. Run it with scripts/benchmark."""

import tempfile
from pathlib import Path

from timing import KERNELS, build_opencl_kernels, kernel_times

from harness import cuweld, run, write_files

FILL = """
    __global__ void fill(float* x) { x[blockIdx.x * 256 + threadIdx.x] = 1; }
    int main() {
      float* x;
      cudaMalloc(&x, MIB << 20);
      fill<<<MIB * 1024, 256>>>(x);
      cudaFree(x);
    }
"""

with tempfile.TemporaryDirectory() as name:
    work, checksums = Path(name), {}
    nvcc = ["emulate", "--sanitize", "--", "nvcc"]
    cuweld(*nvcc, KERNELS / "emulated.cu", "-o", work / "checked")
    build_opencl_kernels(work / "opencl")
    ours = kernel_times(work / "checked", 8, 3, checksums=checksums)
    oclgrind = ["oclgrind", "--data-races", "--num-threads", 1, work / "opencl", 8, 1]
    for kernel, seconds in kernel_times(*oclgrind, checksums=checksums).items():
        print(f"{kernel}: {seconds / ours[kernel]:.0f} times faster than Oclgrind")

    write_files(work, {"fill.cu": FILL})
    for size in (1, 65):
        cuweld(*nvcc, f"-DMIB={size}", "fill.cu", cwd=work)
        peak = int(run("/usr/bin/time", "-f", "%M", work / "a.out").stderr) // 1024
        print(f"peak memory with {size} MiB allocated: {peak} MiB")
