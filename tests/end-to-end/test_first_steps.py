"""What the commands tell someone who has a bare machine, and an old program or a model."""

import re

import pytest

from harness import HAS_GPU, OLD_CMAKE, cuweld, run, write_files

FORTRAN_77 = {
    "plate.f": "      PROGRAM PLATE\n      END\n",
    "Makefile": "plate: plate.f\n\tg77 -fugly-logint -fonetrip -fno-automatic -o plate plate.f\n",
}


def test_verify_reports_a_failure_where_there_is_no_toolkit(tmp_path):
    lists = """cmake_minimum_required(VERSION 3.25)
        project(old LANGUAGES NONE)
        message(FATAL_ERROR "the build is broken")
        add_executable(old main.cu)
    """
    write_files(tmp_path, {"CMakeLists.txt": lists, "main.cu": "int main() {}"})
    cuweld("adopt", tmp_path)
    (tmp_path / "CMakeLists.txt").write_text(lists)
    result = cuweld("adopt", "--verify", tmp_path, status=1, CUDACXX="/no/nvcc")
    assert "with the emulator" in result.stderr
    assert re.search("cannot configure the project: .*the build is broken", result.stdout)


def test_a_fortran_77_program_is_told_what_changes_in_its_build(tmp_path):
    write_files(tmp_path, FORTRAN_77)
    adopted = cuweld("adopt", cwd=tmp_path).stderr
    assert "-fugly-logint was dropped: it is g77's" in adopted
    assert "a DO loop with an empty range no longer runs once" in adopted
    assert re.findall(r":(-f[\w-]+)>", (tmp_path / "CMakeLists.txt").read_text()) == [
        "-fno-automatic"
    ]
    added = cuweld("add", "kernel", "mark(int64_t v[n + 1], size_t n, bool all)", cwd=tmp_path)
    assert "INTEGER*8 V(N+1); INTEGER N; LOGICAL ALL\n" in added.stdout
    assert "Makefile does not get the new files" in added.stderr
    assert added.stdout.endswith("Next: cuweld run --target plate\n")


def test_a_body_in_another_language_is_refused_unless_a_header_has_its_names(tmp_path):
    cuweld("new", tmp_path / "p", "--bare")
    add = ("add", "kernel", "-C", tmp_path / "p", "f(double x[n], int n)", "--body")
    assert "pow(x, y)" in cuweld(*add, "x[i] = x[i]**2;", status=2).stderr
    assert "fix: write sqrt" in cuweld(*add, "x[i] = DSQRT(x[i]);", status=2).stderr
    write_files(tmp_path, {"p/include/p/old.h": "#pragma once\n#define DSQRT(x) sqrt(x)\n"})
    cuweld(*add, "x[i] = DSQRT(x[i]);")


def test_a_program_is_started_where_its_files_are(tmp_path):
    source = '#include <stdio.h>\nint main() { fopen("board.txt", "r"); }'
    write_files(tmp_path, {"src/game/main.cu": source, "src/game/board.txt": ""})
    assert cuweld("adopt", cwd=tmp_path).stdout.endswith("Next: cd src/game && cuweld run ../..\n")


@pytest.mark.skipif(HAS_GPU, reason="this is about a machine with no GPU")
def test_a_python_project_is_told_the_pip_line_that_works_here(tmp_path):
    made = cuweld("new", "ops", "--kind", "python", cwd=tmp_path)
    assert made.stdout.endswith("Next: cd ops && CUWELD_EMULATE=1 pip install .\n")
    assert "no virtual environment is active" in made.stderr
    added = cuweld("add", "kernel", "f(float x[n], int n)", cwd=tmp_path / "ops", VIRTUAL_ENV="/v")
    assert added.stdout.endswith("Next: CUWELD_EMULATE=1 pip install .\n")
    assert "virtual environment" not in added.stderr


def test_missing_python_headers_are_named_with_their_package(tmp_path):
    cuweld("new", tmp_path / "ops", "--kind", "python", "--bare")
    lists = (
        "cmake_minimum_required(VERSION 3.25)\nproject(p NONE)\ninclude(ops/cmake/nanobind.cmake)"
    )
    write_files(tmp_path, {"CMakeLists.txt": lists})
    failed = run(OLD_CMAKE, "-B", "b", "-DPython_INCLUDE_DIR=/nowhere", cwd=tmp_path, status=1)
    assert "apt install python3-dev" in failed.stderr


def test_the_list_keeps_its_columns():
    lines = cuweld("list").stdout.splitlines()
    assert len({re.match(r"\S+ +\S+ +", line).end() for line in lines}) == 1
