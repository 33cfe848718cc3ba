"""What a call from Python costs on a GPU, as a ratio to Tensor.add_ in the same run.

scripts/test-on-gpu runs it. With --profile, it also times each step of a call by itself.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

KERNELS = Path(__file__).resolve().parent.parent / "kernels/operators/add-kernels"
CALLS, ROUNDS = 500, 41


def build(folder):
    project = folder / "my-ops"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-build-isolation", "--no-index"]
    subprocess.run(["cuweld", "new", project, "--kind", "python"], check=True)
    subprocess.run([KERNELS], cwd=project, check=True, stdout=subprocess.DEVNULL)
    jobs = {"CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count())}
    subprocess.run([*pip, "--target", folder / "site", project], check=True, env=os.environ | jobs)
    sys.path.insert(0, str(folder / "site"))


def microseconds(cases, wait):
    """The median for each case. They take turns, so that a change in the machine hits them all."""
    times = {name: [] for name in cases}
    for _ in range(ROUNDS):
        for name, call in cases.items():
            start = time.perf_counter()
            for _ in range(CALLS):
                call()
            wait()
            times[name].append((time.perf_counter() - start) / CALLS * 1e6)
    return {name: statistics.median(each) for name, each in times.items()}


def main():
    import my_ops
    import my_ops.ops
    import torch

    x, y, bias = (torch.zeros(*shape, device="cuda") for shape in [(4, 8), (4, 8), (8,)])
    square, ops = torch.zeros(8, 8, device="cuda"), torch.ops.my_ops
    cases = {
        "y.add_(x)": lambda: y.add_(x),
        "saxpy(1, x, y)": lambda: my_ops.saxpy(1, x, y),
        "bias_gelu(x, bias, y=y)": lambda: my_ops.bias_gelu(x, bias, y=y),
        "bias_gelu(x, bias), which allocates": lambda: my_ops.bias_gelu(x, bias),
        "gemm(x, square), which allocates and zeroes": lambda: my_ops.gemm(x, square),
        "torch.add(x, y), which allocates": lambda: torch.add(x, y),
        "torch.ops saxpy(1, x, y)": lambda: ops.saxpy(1, x, y),
        "torch.ops bias_gelu(x, bias)": lambda: ops.bias_gelu(x, bias),
    }
    if "--profile" in sys.argv:
        cases |= {
            "an empty function": lambda: None,
            "the compiled saxpy alone": lambda: my_ops._core.saxpy(1, x, y),
            "route()": lambda: my_ops._routing.route("saxpy", None, x, y),
            "the compiled bias_gelu alone": lambda: my_ops._core.bias_gelu(x, bias),
            "x.__dlpack__()": lambda: x.__dlpack__(),
            "the raw stream": lambda: torch._C._cuda_getCurrentRawStream(0),
            "torch.cuda.current_stream()": lambda: torch.cuda.current_stream(),
            "increment_version(y)": lambda: torch.autograd.graph.increment_version(y),
            "x.new_empty((4, 8))": lambda: x.new_empty((4, 8)),
        }
    times = microseconds(cases, torch.cuda.synchronize)
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}")
    for name, taken in times.items():
        print(f"{name:45} {taken:6.2f} us {taken / times['y.add_(x)']:6.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        build(Path(work))
        main()
