"""What the tests share: the installed product, the tools, and running commands."""

import json
import os
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parent.parent
TOOLS = REPOSITORY / "build/tools"
BUILD = REPOSITORY / "build/dev"
PREFIX = REPOSITORY / "build/prefix"
CUWELD = PREFIX / "bin/cuweld"
MODULES = PREFIX / "share/cuweld/cmake"
EMULATOR = PREFIX / "lib/cuweld/emulator"
CONFORMANCE = REPOSITORY / "tests/conformance"
CONFORMANCE_PROGRAMS = sorted(
    one.name for one in CONFORMANCE.iterdir() if one.suffix in (".c", ".cu")
)
WHEELS = TOOLS / "cuda-wheels"
WHEEL_TOOLKIT = WHEELS / "nvidia/cu13"
# scripts/test-matrix and scripts/test-on-gpu set these two.
HAS_GPU = "CUWELD_TEST_GPU" in os.environ
NVCC = Path(
    os.environ.get("CUWELD_TEST_NVCC") or shutil.which("nvcc") or WHEEL_TOOLKIT / "bin/nvcc"
)
# Without the modules' help, the wheel's nvcc cannot link.
PLAIN_NVCC = {"LIBRARIES": f"-L{WHEEL_TOOLKIT}/lib"} if NVCC.is_relative_to(WHEELS) else {}
# The emulator runs the Thrust, CUB and libcu++ of that toolkit.
CCCL = NVCC.resolve().parent.parent
SYSTEM_PATH = "/usr/bin:/bin"
WITHOUT_TOOLKIT = {"PATH": f"{CUWELD.parent}:{SYSTEM_PATH}"}

OLD_CMAKE = TOOLS / "cmake-3.25/cmake/data/bin/cmake"
NEW_CMAKE = TOOLS / "cmake-4.5/cmake/data/bin/cmake"
NEWEST_TOOLKIT = TOOLS / "cuda-13.5/nvidia/cu13"
PYTHON_WITH_TORCH = TOOLS / "pytorch/bin/python"
if HAS_GPU:
    PYTHON_WITH_TORCH = Path(sys.executable)
    OLD_CMAKE = NEW_CMAKE = Path(shutil.which("cmake"))

BOTH_CMAKES = pytest.mark.parametrize(
    "cmake", [OLD_CMAKE, pytest.param(NEW_CMAKE, marks=pytest.mark.platforms)], ids=["3.25", "4.5"]
)

# Many tests build the same C++ files, such as nanobind's.
CACHED = {
    "CMAKE_CXX_COMPILER_LAUNCHER": shutil.which("ccache"),
    "CCACHE_DIR": REPOSITORY / "build/ccache",
    "CCACHE_NOHASHDIR": 1,
}

# Keeps the modules from finding a toolkit in the standard folders.
HIDE_TOOLKITS = "-DCMAKE_IGNORE_PATH=" + ";".join(
    str(nvcc.parent)
    for root in ("/usr/local", "/opt")
    for nvcc in Path(root).glob("cuda*/bin/nvcc")
)


def environment(**changes):
    """Only what the tests mean to set: nvcc on PATH, Ninja, and no visible GPU."""
    base = {
        "PATH": f"{NVCC.parent}:{SYSTEM_PATH}",
        "HOME": os.environ.get("HOME", "/"),
        "LC_ALL": "C.UTF-8",
        "CMAKE_GENERATOR": "Ninja",
        "CUDA_VISIBLE_DEVICES": "",
        "CUWELD_CCCL": CCCL,
    }
    if HAS_GPU:
        base = os.environ | {"CUWELD_REQUIRE_GPU": "1", "CMAKE_GENERATOR": "Ninja"}
    return {name: str(value) for name, value in (base | changes).items() if value is not None}


def run(*command, cwd=None, status=0, timeout=600, stdin=None, **variables):
    """Runs a command and checks its exit status, unless that is None. `.text` has both streams."""
    if cwd is not None:
        variables.setdefault("PWD", cwd)
    result = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env=environment(**variables),
        input=stdin or "",
        capture_output=True,
        text=True,
        errors="replace",
        timeout=timeout,
        check=False,
    )
    result.text = result.stdout + result.stderr
    assert status is None or result.returncode == status, (
        f"{command} gave {result.returncode}:\n{result.text}"
    )
    return result


def start_cuweld(*arguments, **options):
    """tests/windows puts cuweld.exe in the place of this."""
    return run(CUWELD, *arguments, **options)


def cuweld(*arguments, **options):
    return start_cuweld(*arguments, **options)


def workflow(folder, preset, cmake=NEW_CMAKE, python=sys.executable, **options):
    """With this Python, which has nanobind, first on PATH."""
    rest = WITHOUT_TOOLKIT["PATH"] if preset.startswith("emu") else environment()["PATH"]
    path = f"{Path(python).parent}:{rest}"
    options = CACHED | options
    return run(cmake, "--workflow", "--preset", preset, cwd=folder, PATH=path, **options).text


def emulate(*command, **options):
    """Runs a command on the emulator, with no real toolkit on PATH."""
    return cuweld("emulate", "--", *command, **{"PATH": SYSTEM_PATH} | options)


def sanitize(*command, **options):
    """The same, with the emulator's checker."""
    return cuweld("emulate", "--sanitize", "--", *command, **{"PATH": SYSTEM_PATH} | options)


def conformance_arguments(name):
    """For nvcc. Each line of flags.txt has the start of some programs' names, and what they need."""
    rows = [line.split() for line in (CONFORMANCE / "flags.txt").read_text().splitlines()]
    flags = [flag for start, flag in rows if name.startswith(start)]
    return ["--extended-lambda", CONFORMANCE / name, *flags]


def printed_on_gpu(name):
    return (CONFORMANCE / "expected" / name).with_suffix(".txt").read_text()


def write_files(folder, files):
    for name, text in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"))


def write_script(path, body):
    write_files(path.parent, {path.name: "#!/bin/sh\n" + body + "\n"})
    path.chmod(0o755)
    return path


def snapshot(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def conda_toolkit(version):
    root = TOOLS / f"cuda-{version}"
    if not (root / "bin/nvcc").exists():
        pytest.skip(f"CUDA {version} is installed only where there is a conda client")
    return root


def assemble_cross_toolkit(root, target_folder):
    """Laid out as NVIDIA's cross packages are: one nvcc, and a folder for each processor."""
    arm64_libraries = TOOLS / "cuda-arm64/nvidia/cu13/lib"
    links = {f"bin/{tool.name}": tool for tool in (WHEEL_TOOLKIT / "bin").iterdir()}
    links |= {name: WHEEL_TOOLKIT / name for name in ("nvvm", "include", "lib")}
    for folder, libraries in (
        ("x86_64-linux", WHEEL_TOOLKIT / "lib"),
        (target_folder, arm64_libraries),
    ):
        links[f"targets/{folder}/include"] = WHEEL_TOOLKIT / "include"
        links[f"targets/{folder}/lib"] = libraries
    del links["bin/nvcc"]
    for name, place in links.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).symlink_to(place)
    return shutil.copy(WHEEL_TOOLKIT / "bin/nvcc", root / "bin")


def compile_command(build, source):
    entries = json.loads((build / "compile_commands.json").read_text())
    return next(entry["command"] for entry in entries if entry["file"].endswith(source))


KERNEL = """
    __global__ void set(int* x) { *x = 42; }
    extern "C" int answer(void) {
      int* x = nullptr;
      int result = -1;
      cudaMalloc(&x, sizeof(int));
      set<<<1, 1>>>(x);
      cudaMemcpy(&result, x, sizeof(int), cudaMemcpyDeviceToHost);
      cudaFree(x);
      return result;
    }
"""

MAIN = """
    #include <cuda_runtime_api.h>
    #include <stdio.h>
    int answer(void);
    int main(void) {
      int version = 0;
      cudaRuntimeGetVersion(&version);
      printf("headers %d runtime %d answer %d\\n", CUDART_VERSION, version, answer());
      return 0;
    }
"""

PROGRAM = """
    add_library(kernels STATIC kernel.cu)
    cuweld_use_cuda(kernels)
    add_executable(app main.c)
    target_link_libraries(app PRIVATE kernels)
"""


class Project:
    """A tiny CMake project that uses the installed modules. By default, C calling one kernel."""

    def __init__(self, folder):
        self.folder = folder
        self.build_folder = folder / "b"
        self.cmake = OLD_CMAKE

    def write(self, body=PROGRAM, enable="cuweld_enable_cuda()", languages="C CXX", files=()):
        lines = [
            "cmake_minimum_required(VERSION 3.25)",
            f"project(trial VERSION 1.2.3 LANGUAGES {languages})",
            f'include("{MODULES}/Cuweld.cmake")',
            enable,
            textwrap.dedent(body),
        ]
        sources = {"CMakeLists.txt": "\n".join(lines), "kernel.cu": KERNEL, "main.c": MAIN}
        write_files(self.folder, sources | dict(files))
        return self

    def configure(self, *flags, **options):
        flags = ("-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *flags)
        return run(self.cmake, "-S", self.folder, "-B", self.build_folder, *flags, **options).text

    def build(self, *flags, **options):
        return run(self.cmake, "--build", self.build_folder, *flags, **options).text

    def ctest(self, *flags, **options):
        ctest = self.cmake.with_name("ctest")
        return run(ctest, "--test-dir", self.build_folder, "-V", *flags, **options).text

    def refuses(self, cases, *flags, before=PROGRAM, **options):
        """Each of the CMake lines, written after `before`, stops the configure with its message."""
        for lines, message in cases.items():
            log = self.write(f"{before}\n{lines}").configure(*flags, status=1, **options)
            assert message in log, lines
            assert "\n   fix: " in log, lines

    def command(self, source="kernel.cu"):
        return compile_command(self.build_folder, source)

    def output(self, program="app", **options):
        return run(self.build_folder / program, **options).text

    def check_answer(self):
        """With no GPU, the program can only start and fail to reach one."""
        assert f"answer {42 if HAS_GPU else -1}" in self.output()
