"""What is particular to Windows in cuweld.exe: paths, the console, locks and advice."""

import json
import os
import pty
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from test_adopt import MAKE_TREE, visual_studio_tree
from wine import PYTHON, windows_path

from harness import KERNEL, MAIN, cuweld, run, snapshot, write_files

pytestmark = pytest.mark.platforms

SCALE = ["add", "kernel", "scale(float x[n], int n)", "--body", "x[i] *= 2;"]
LINUX_ADVICE = r"sudo|apt |ln -s|chmod|pipx"

# Opens a file with the given sharing, as an editor or a scanner does, and runs a command meanwhile.
HOLDER = """
import _winapi, subprocess, sys
_winapi.CreateFile(sys.argv[1], _winapi.GENERIC_READ, int(sys.argv[2]), 0, _winapi.OPEN_EXISTING, 0, 0)
sys.exit(subprocess.call(sys.argv[3:]))
"""


@pytest.fixture
def demo(home):
    cuweld("new", home / "demo", "--kind", "c")
    return home / "demo"


def test_it_needs_only_the_dlls_of_windows(exe):
    needed = re.findall(r"DLL Name: (\w+)", run("objdump", "-p", exe.program).stdout)
    own = {"advapi32", "iphlpapi", "kernel32", "msvcrt", "psapi", "user32", "userenv", "ws2_32"}
    assert "kernel32" in map(str.lower, needed)
    assert set(map(str.lower, needed)) <= own


def test_folders_as_windows_spells_them(exe, home, tmp_path):
    """The command runs on drive Z, and the project is on drive C."""
    folder = windows_path(home) + "\\Mes Données\\数据\\demo"
    created = exe("new", folder + "\\", "--kind", "c", "--bare", cwd=tmp_path).stdout
    assert created.splitlines()[1:] == [
        rf'Next: pushd "{folder}\\"',
        '      cuweld add kernel "scale(float x[n], int n, float a)" --body "x[i] *= a;"',
    ]
    added = exe(*SCALE, "-C", folder.lower().replace("\\", "/") + "/src", cwd=tmp_path).stdout
    assert added.endswith("cmake --workflow --preset release\n")
    project = home / "Mes Données/数据/demo"
    assert "src/scale.cu" in (project / "CMakeLists.txt").read_text()

    write_files(project, {"src/旧.cu": "void f() { cudaThreadExit(); }"})
    found = exe("check", "..\\demo\\src\\旧.cu", cwd=project, status=1).stdout
    assert "旧.cu:1: error" in found
    (project / "构建.log").write_bytes("LNK1112: module machine type\r\n".encode("utf-16"))
    assert "msvc-platform-mismatch" in exe("explain", "构建.log", cwd=project, status=1).stdout
    assert not snapshot(tmp_path)


def test_paths_that_cannot_work_are_refused_by_their_cause(exe, demo, tmp_path):
    write_files(tmp_path, {"other.cu": ""})
    refusals = {
        "net use": ["new", r"\\server\share\demo"],
        "there is no drive Q:": ["new", r"Q:\work\demo"],
        "different drives": ["check", r"src\saxpy.cu", tmp_path / "other.cu"],
        "leave that backslash out": ["check", 'src" --json'],
        "a device on Windows": ["add", "kernel", "aux(float* x)"],
    }
    for cause, command in refusals.items():
        assert cause in exe(*command, cwd=demo, status=2).stderr


def test_wildcards_and_letter_case_are_as_in_any_windows_program(exe, demo):
    write_files(demo, {"src/Old.cu": "void f() { cudaThreadExit(); }"})
    assert "Old.cu:1: error" in exe("check", r"src\*.cu", cwd=demo, status=1).stdout
    shouted = windows_path(demo / "src/Old.cu").swapcase()
    assert exe("check", shouted, cwd=demo, status=1).stdout.startswith(r"src\Old.cu:1: error")


def test_a_log_in_the_systems_code_page(wine, exe, home, tmp_path):
    log = "main.obj : error LNK2019: 无法解析的外部符号 cudaMalloc，函数 main 中引用了该符号\r\n"
    (tmp_path / "build.log").write_bytes(log.encode("cp936"))
    # With a locale that Linux has not installed, Wine can open only paths in ASCII.
    shutil.copytree(exe.program.parent.parent, home / "cuweld")
    command = [home / "cuweld/bin/cuweld.exe", "explain", "build.log"]
    assert (
        "cudart-not-linked"
        in wine.run(*command, cwd=tmp_path, status=1, LC_ALL="zh_CN.UTF-8").stdout
    )


def test_types_that_msvc_reads_differently_get_a_note(exe, demo, home):
    assert "cuFloatComplex" in exe("add", "kernel", "f(float _Complex* z)", cwd=demo).stderr
    cuweld("new", home / "package1", "--kind", "python", "--bare")
    assert "int64_t" in exe("add", "kernel", "f(long x[n], int n)", cwd=home / "package1").stderr


def test_the_console_shows_every_letter(wine, exe, home):
    """Its code page has none of these."""
    reader, writer = pty.openpty()
    command = ["wine", windows_path(exe.program), "check", "łódź-数据"]
    subprocess.run(
        command,
        stdin=writer,
        stdout=writer,
        stderr=writer,
        cwd=home,
        env=wine.settings,
        check=False,
    )
    os.write(writer, b"end")
    shown = b""
    while not shown.endswith(b"end"):
        shown += os.read(reader, 4096)
    assert "łódź-数据" in re.sub(r"\033\[[\d;?]*[A-Za-z]|\s", "", shown.decode())


@pytest.mark.parametrize(
    ("held", "sharing"), [("CMakeLists.txt", 0), ("CMakeLists.txt", 1), ("tests/CMakeLists.txt", 0)]
)
def test_a_file_that_is_held_open_stops_all_changes(exe, demo, held, sharing):
    before = snapshot(demo)
    error = exe.through(PYTHON, "-c", HOLDER, held, sharing)(*SCALE, cwd=demo, status=2).stderr
    assert "CMakeLists.txt is open in another program" in error
    assert "close it" in error
    assert snapshot(demo) == before


def test_a_holder_that_lets_others_write_is_no_obstacle(exe, demo):
    exe.through(PYTHON, "-c", HOLDER, "CMakeLists.txt", 3)(*SCALE, cwd=demo)
    assert "src/scale.cu" in (demo / "CMakeLists.txt").read_text()


def test_commands_on_one_project_take_turns(exe, demo):
    names = ["first", "second"]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda name: exe("add", "kernel", f"{name}(float* x)", cwd=demo), names))
    assert all(f"src/{name}.cu" in (demo / "CMakeLists.txt").read_text() for name in names)


def test_links_are_neither_searched_nor_written_through(exe, demo, home):
    checked = exe("check", cwd=demo).stdout
    (demo / "again").symlink_to(demo / "app")
    assert exe("check", cwd=demo).stdout == checked

    write_files(home, {"precious/file": "mine"})
    (demo / ".cuweld-staging").symlink_to(home / "precious")
    assert "is in the way" in exe(*SCALE, cwd=demo, status=2).stderr
    assert (home / "precious/file").exists()
    (demo / ".cuweld-staging").unlink()

    (demo / "src").rename(home / "elsewhere")
    (demo / "src").symlink_to(home / "elsewhere")
    before = snapshot(home)
    assert "is a link" in exe(*SCALE, cwd=demo, status=2).stderr
    assert snapshot(home) == before


def test_advice_is_for_windows(wine, exe, demo, home):
    (demo / "CMakeLists.txt").chmod(0o444)
    write_files(home, {"a,b/.keep": "", "api.h": ""})
    refusals = {
        "attrib -r C:\\": exe(*SCALE, cwd=demo, status=2),
        "subst X: ": exe("new", "a,b\\demo", cwd=home, status=2),
        "winget install LLVM": exe("bind", "api.h", cwd=home, status=2),
        'write " in its place': exe("add", "kernel", "'f(float*", "x)'", cwd=demo, status=2),
        "pip install jinja2": wine.run(exe.program, "new", "other", cwd=home, status=2),
        "winget install Kitware.CMake": wine.run(exe.program, "doctor", status=1),
    }
    for advice, result in refusals.items():
        assert advice in result.text
        assert not re.search(LINUX_ADVICE, result.text)


@pytest.mark.parametrize(
    "command",
    [["emulate", "--", "make"], ["run"], ["run", "--on", "cpu"], ["run", "--sanitize"]],
    ids=" ".join,
)
def test_the_emulator_is_in_wsl(exe, demo, command):
    assert "the emulator runs in WSL" in exe(*command, cwd=demo, status=2).stderr


def test_makefiles_are_traced_in_wsl(exe, home):
    write_files(home / "made", MAKE_TREE)
    before = snapshot(home)
    assert "adopt on this folder in WSL" in exe("adopt", "made", cwd=home, status=2).stderr
    assert snapshot(home) == before

    visual_studio_tree(home / "both")
    write_files(home / "both", {"Makefile": "app: gpu/src/k.cu\n\tnvcc $< -o $@"})
    assert "in WSL" in exe("adopt", "both", "GPU=1", cwd=home, status=2).stderr
    adopted = exe("adopt", "both", cwd=home)
    assert "Adopted the Visual Studio project" in adopted.stdout
    assert "Makefile was not read" in adopted.stderr

    files = {"docs/Makefile": "html:\n\tsphinx-build . out", "k.cu": KERNEL, "main.c": MAIN}
    write_files(home / "loose", files)
    assert "docs/Makefile was not read" in exe("adopt", "loose", cwd=home).stderr


def test_check_reads_the_commands_of_a_windows_build(exe, home):
    """Only the database shows that the file is compiled as CUDA."""
    write_files(home, {"src/a.cpp": "__global__ void k() {}\nvoid f() { k<<<1, 1>>>(); }"})
    exe("check", cwd=home, status=1)
    source = windows_path(home / "src/a.cpp").lower()
    entry = {
        "directory": windows_path(home / "build").replace("\\", "/").lower(),
        "command": rf"C:\CUDA\bin\nvcc.exe -DNAME=\"a\" -x cu -c {source} -o CMakeFiles\a.dir\a.obj",
        "file": source,
    }
    write_files(home, {"build/compile_commands.json": json.dumps([entry])})
    exe("check", cwd=home)
