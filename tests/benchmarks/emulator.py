"""Times the emulator beside PoCL and nvcc. Run it with scripts/benchmark."""

import statistics
import tempfile
from functools import partial
from pathlib import Path

from timing import KERNELS, build_opencl_kernels, compare, kernel_times, timed

from harness import EMULATOR, KERNEL, NVCC, conformance_arguments, emulate, run, write_files

THRUST_SUM = """
    #include <thrust/device_vector.h>
    #include <thrust/reduce.h>
    int sum(const thrust::device_vector<int>& x) { return thrust::reduce(x.begin(), x.end()); }
"""


def kernels(work):
    checksums = {}
    build_opencl_kernels(work / "opencl")
    compilers = ("g++", "clang++")
    runs = {"pocl": ("opencl", 1)}
    for compiler in compilers:
        emulate("nvcc", "-ccbin", compiler, KERNELS / "emulated.cu", "-o", work / compiler)
        runs |= {(compiler, count): (compiler, count) for count in (1, 2)}
    # Taking turns, and keeping each one's best, evens out a machine whose speed drifts.
    best = {key: {} for key in runs}
    for _ in range(8):
        for key, (program, count) in runs.items():
            threads = {"CUWELD_THREADS": count, "POCL_MAX_PTHREAD_COUNT": count}
            times = kernel_times(work / program, 1, 2, checksums=checksums, **threads)
            best[key] = {name: min(time, best[key].get(name, time)) for name, time in times.items()}
    pocl = best["pocl"]
    to_pocl = {
        compiler: {name: best[compiler, 1][name] / pocl[name] for name in pocl}
        for compiler in compilers
    }
    print(f"{'':14}{'PoCL, ms':>10}", *(f"{compiler:>8}" for compiler in compilers))
    for name, seconds in pocl.items():
        ratios = (f"{to_pocl[compiler][name]:8.2f}" for compiler in compilers)
        print(f"{name:14}{seconds * 1e3:10.2f}", *ratios)
    for compiler in compilers:
        mean = statistics.geometric_mean(to_pocl[compiler].values())
        one, two = best[compiler, 1], best[compiler, 2]
        speed_up = statistics.geometric_mean(one[name] / two[name] for name in pocl)
        print(f"{compiler}: {mean:.2f} of PoCL's time, {speed_up:.2f} times faster on two cores")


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
    write_files(Path(folder), {"sum.cu": THRUST_SUM})
    for title, arguments in {
        "one Thrust call": ["sum.cu"],
        "a dozen Thrust and CUB calls": conformance_arguments("cccl_algorithms.cu"),
    }.items():
        compare(
            f"compiling {title}, against nvcc",
            timed(partial(run, EMULATOR / "bin/nvcc", "-c", *arguments, cwd=folder)),
            timed(partial(run, NVCC, "-arch=sm_80", "-c", *arguments, cwd=folder)),
            rounds=3,
        )
