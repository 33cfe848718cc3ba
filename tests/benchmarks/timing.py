"""What the benchmarks share."""

import statistics
import time
from pathlib import Path

from harness import run

KERNELS = Path(__file__).parent / "kernels"


def compare(title, ours, theirs, rounds):
    """Alternates the two, which each return their time, and prints the medians."""
    times = [(ours(), theirs()) for _ in range(rounds + 1)][1:]
    mine, peer = (statistics.median(column) for column in zip(*times, strict=True))
    print(f"{title}: {mine:.3f} s against {peer:.3f} s, ratio {mine / peer:.2f}", flush=True)


def timed(action, prepare=lambda: None):
    def measure():
        prepare()
        start = time.perf_counter()
        action()
        return time.perf_counter() - start

    return measure


def build_opencl_kernels(program):
    folder = f'-DKERNEL_FOLDER="{KERNELS}"'
    run("g++", "-O2", folder, KERNELS / "opencl.cpp", "-lOpenCL", "-o", program)


def kernel_times(*command, checksums, **variables):
    """Seconds by kernel. Every program must agree on `checksums`, which the first one fills."""
    times = {}
    for name, seconds, checksum in map(str.split, run(*command, **variables).stdout.splitlines()):
        assert checksums.setdefault(name, checksum) == checksum, f"{command}: wrong {name}"
        times[name] = float(seconds)
    return times
