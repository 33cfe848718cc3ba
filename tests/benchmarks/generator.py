"""Times `new`, configuring and rebuilding, each beside a peer. Run it with scripts/benchmark."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from timing import compare, timed

from harness import NEW_CMAKE, OLD_CMAKE, cuweld, run, snapshot, write_files


def remover(folder):
    return lambda: shutil.rmtree(folder, ignore_errors=True)


def new_against_cookiecutter(work):
    cuweld("new", work / "tides")
    template = work / "template"
    for path, content in snapshot(work / "tides").items():
        text = "{% raw %}" + content.decode() + "{% endraw %}"
        text = text.replace("tides", "{% endraw %}{{ cookiecutter.name }}{% raw %}")
        path = path.replace("tides", "{{cookiecutter.name}}")
        write_files(template / "{{cookiecutter.name}}", {path: text})
    settings = {"name": "tides", "_copy_without_render": ["cmake", ".cuweld"]}
    write_files(template, {"cookiecutter.json": json.dumps(settings)})
    out = work / "out"
    cookiecutter = [sys.executable, "-m", "cookiecutter", "--no-input", "-o", out, template]
    compare(
        "new, against cookiecutter",
        timed(lambda: cuweld("new", out / "tides", CUWELD_PYTHON=sys.executable), remover(out)),
        timed(lambda: run(*cookiecutter, HOME=work), remover(out)),
        rounds=20,
    )


def configure_against_bare_cmake(work, kind, languages, cmake):
    ours, bare, build = work / f"configure-{kind}", work / "bare", work / "b"
    if not ours.exists():
        cuweld("new", ours, "--kind", kind)
    lists = f"""
        cmake_minimum_required(VERSION 3.25)
        project(bare LANGUAGES {languages} CUDA)
        add_executable(bare main.cu)
    """
    write_files(bare, {"CMakeLists.txt": lists, "main.cu": "int main() {}"})
    compare(
        f"configuring {kind} with {cmake.parents[3].name}, against bare CMake",
        timed(lambda: run(cmake, "-S", ours, "-B", build), remover(build)),
        timed(lambda: run(cmake, "-S", bare, "-B", build), remover(build)),
        rounds=11,
    )


def rebuild_against_one_file(work, kind):
    ours, single = work / f"rebuild-{kind}", work / f"single-{kind}"
    cuweld("new", ours, "--kind", kind)
    main = next((ours / "app").iterdir())
    program = "".join(f'#include "{path}"\n' for path in [*sorted((ours / "src").iterdir()), main])
    lists = f"""
        cmake_minimum_required(VERSION 3.25)
        project(single LANGUAGES CUDA)
        add_executable(single all.cu)
        target_include_directories(single PRIVATE {ours}/include)
    """
    write_files(single, {"CMakeLists.txt": lists, "all.cu": program})
    for folder in (ours, single):
        run(NEW_CMAKE, "-S", folder, "-B", folder / "b", "-DCMAKE_BUILD_TYPE=Release")
    compare(
        f"rebuilding {kind} after a host edit, against one .cu file",
        timed(lambda: run(NEW_CMAKE, "--build", ours / "b"), main.touch),
        timed(lambda: run(NEW_CMAKE, "--build", single / "b"), main.touch),
        rounds=11,
    )


with tempfile.TemporaryDirectory() as name:
    new_against_cookiecutter(Path(name))
    for version in (OLD_CMAKE, NEW_CMAKE):
        for row in [("c", "C CXX"), ("cpp", "CXX"), ("fortran", "C CXX Fortran")]:
            configure_against_bare_cmake(Path(name), *row, version)
    for each_kind in ("c", "cpp"):
        rebuild_against_one_file(Path(name), each_kind)
