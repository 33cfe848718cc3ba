import json

import pytest

from harness import NEW_CMAKE, PREFIX, SYSTEM_PATH, cuweld, emulate, run, write_files

PROGRAM = """
    __global__ void reverse(int* data) {
      __shared__ int tile[64];
      int mine = threadIdx.x * 10;
      tile[threadIdx.x] = mine;
      __syncthreads();
      data[threadIdx.x] = tile[63 - threadIdx.x];
    }
    int main() {
      int* data;
      cudaMalloc(&data, 64 * sizeof(int));
      reverse<<<4, 64>>>(data);
    }
"""


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_gdb_steps_through_a_kernel(tmp_path, compiler):
    write_files(tmp_path, {"k.cu": PROGRAM})
    emulate("nvcc", "-ccbin", compiler, "-g", "-G", "k.cu", cwd=tmp_path)
    script = [
        "break k.cu:4 if threadIdx.x == 5 && blockIdx.x == 2",
        "run",
        "print mine",
        "next",
        "next",
        "print threadIdx.x",
        "print tile[63]",
        "backtrace",
    ]
    commands = [word for line in script for word in ("-ex", line)]
    session = run("gdb", "-batch", "-nx", *commands, "./a.out", cwd=tmp_path).text
    assert "$1 = 50" in session, session
    assert "6\t  data[threadIdx.x]" in session, session
    assert "$2 = 5\n$3 = 630" in session, session
    assert "reverse" in session.split("#0")[1].splitlines()[0], session


def test_the_preset_for_wsl_stops_in_a_kernel(tmp_path):
    folder = tmp_path / "demo"
    cuweld("new", folder, "--kind", "c")
    presets = json.loads((folder / "CMakePresets.json").read_text())["configurePresets"]
    vendor = next(preset["vendor"] for preset in presets if preset["name"] == "emu-wsl")
    assert vendor["microsoft.com/VisualStudioSettings/CMake/1.0"]["hostOS"] == ["Linux"]

    # Visual Studio starts no login shell, so the folder that pipx fills is not on PATH.
    (tmp_path / ".local").symlink_to(PREFIX)
    settings = {"cwd": folder, "PATH": SYSTEM_PATH, "HOME": tmp_path}
    run(NEW_CMAKE, "--preset", "emu-wsl", **settings)
    run(NEW_CMAKE, "--build", "--preset", "emu-wsl", "--target", "demo", **settings)
    lines = (folder / "src/saxpy.cu").read_text().splitlines()
    line = next(number for number, text in enumerate(lines, 1) if "results[k] =" in text)
    script = ["-ex", f"break saxpy.cu:{line} if i == 5", "-ex", "run", "-ex", "print threadIdx.x"]
    assert "$1 = 5" in run("gdb", "-batch", "-nx", *script, folder / "build/emu-wsl/demo").text
