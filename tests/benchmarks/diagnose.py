"""Times explain, check and adopt on large inputs, at two sizes. Run it with scripts/benchmark."""

import tempfile
from pathlib import Path

from harness import CUWELD, REPOSITORY, run, write_files

NOISE = """[{0}/99999] /usr/local/cuda/bin/nvcc -O3 -I/src/include -c /src/k{0}.cu -o k{0}.cu.o
/src/part{0}.cpp:12:7: warning: unused variable 'x{0}' [-Wunused-variable]
   12 |   int x{0} = 0;
      |       ^
[ 42%] Building CUDA object CMakeFiles/app.dir/k{0}.cu.o
"""
UNIT = """
__global__ void kernel_{0}(float* x, int n) {{
  int i = blockIdx.x * blockDim.x + threadIdx.x;  // one element each
  if (i < n) x[i] = helper(x[i]) * 2.0f + {0};
}}

extern "C" int run_{0}(float* x, int n) {{
  kernel_{0}<<<(n + 255) / 256, 256>>>(x, n);
  return cudaDeviceSynchronize();
}}
"""


def measure(title, *command, status, peer):
    errors = run("/usr/bin/time", "-f", "%e %M", CUWELD, *command, status=status).stderr
    seconds, peak = errors.split()[-2:]
    other = run("/usr/bin/time", "-f", "%e", *peer, status=None).stderr.split()[-1]
    print(f"{title}: {seconds} s, {int(peak) // 1024} MiB; {peer[0]} takes {other} s")


for scale in (1, 2):
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        failure = (REPOSITORY / "tests/failures/link-order/build.log").read_text()
        (work / "log").write_text("".join(map(NOISE.format, range(scale * 210000))) + failure)
        megabytes = (work / "log").stat().st_size // 10**6
        grep = ["grep", "-ciE", "error|undefined|fatal"]
        measure(
            f"explain, {megabytes} MB",
            "explain",
            work / "log",
            "-C",
            work,
            status=1,
            peer=[*grep, work / "log"],
        )

        for file in range(scale * 5000):
            text = "".join(UNIT.format(file * 10 + unit) for unit in range(10))
            write_files(work / "tree", {f"part{file // 100}/k{file}.cu": text})
        write_files(
            work / "tree", {"main.c": "int run_7(float*, int);\nint main(void) { run_7(0, 0); }"}
        )
        tree = [*grep, "-r", work / "tree"]
        measure(f"check, {scale * 500000} lines", "check", work / "tree", status=0, peer=tree)
        measure(f"adopt, {scale * 5000} files", "adopt", work / "tree", status=0, peer=tree)
