"""Times the emulator beside plain loops, PoCL and nvcc. Run it with scripts/benchmark."""

import statistics
import tempfile
from pathlib import Path

from timing import KERNELS, build_opencl_kernels, compare, kernel_times, timed

from harness import EMULATOR, KERNEL, NVCC, emulate, run, write_files


def kernels(work):
    checksums = {}
    run("g++", "-O3", "-march=native", KERNELS / "plain.cpp", "-o", work / "plain")
    build_opencl_kernels(work / "opencl")
    plain = kernel_times(work / "plain", checksums=checksums)
    pocl = kernel_times(work / "opencl", checksums=checksums, POCL_MAX_PTHREAD_COUNT=1)
    print("times plain C:", *plain)
    print("PoCL:", *(f"{pocl[name] / plain[name]:.1f}" for name in plain))
    for compiler in ("g++", "clang++"):
        emulate("nvcc", "-ccbin", compiler, KERNELS / "emulated.cu", "-o", work / "emulated")
        one, two = (
            kernel_times(work / "emulated", checksums=checksums, CUWELD_THREADS=count)
            for count in (1, 2)
        )
        to_pocl = statistics.geometric_mean(one[name] / pocl[name] for name in plain)
        speed_up = statistics.geometric_mean(one[name] / two[name] for name in plain)
        print(f"{compiler}:", *(f"{one[name] / plain[name]:.1f}" for name in plain))
        print(f"  {to_pocl:.2f} times PoCL, {one['barrier'] * 1e9:.1f} ns a thread for a barrier")
        print(f"  {speed_up:.2f} times faster on two cores")


def memory(work):
    for blocks in (1000, 1000000):
        main = f"__global__ void k() {{ __syncthreads(); }} int main() {{ k<<<{blocks}, 64>>>(); }}"
        write_files(work, {"grid.cu": main})
        emulate("nvcc", "grid.cu", cwd=work)
        peak = run("/usr/bin/time", "-f", "%M", work / "a.out").stderr.strip()
        print(f"peak memory with {blocks} blocks: {peak} KiB")


with tempfile.TemporaryDirectory() as folder:
    kernels(Path(folder))
    memory(Path(folder))
    write_files(Path(folder), {"kernel.cu": KERNEL})
    compare(
        "compiling one kernel, against nvcc",
        timed(lambda: run(EMULATOR / "bin/nvcc", "-c", "kernel.cu", cwd=folder)),
        timed(lambda: run(NVCC, "-c", "kernel.cu", cwd=folder)),
        rounds=5,
    )
