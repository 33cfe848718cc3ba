"""Programs for old versions of OpenCV, Thrust and CUB, and for a book's headers, after `--fix`."""

import shutil
from pathlib import Path

import pytest

from harness import HAS_GPU, NVCC, PLAIN_NVCC, REPOSITORY, cuweld, emulate, run, snapshot

OPENCV = Path("/usr/include/opencv4")
NUMBERS = "31 7 -1 1 2 3 ff0000ff\n2 3 5\n"


def fixed_alone(source, folder):
    shutil.copy(REPOSITORY / "tests/trees/old-libraries" / source, folder)
    cuweld("check", "--fix", cwd=folder)
    before = snapshot(folder)
    assert "warning" not in cuweld("check", "--fix", cwd=folder).text
    assert snapshot(folder) == before
    return source


def test_old_thrust_and_cub_build_with_nvcc(tmp_path):
    source = fixed_alone("numbers.cu", tmp_path)
    assert run(NVCC, source, "-o", "program", cwd=tmp_path, **PLAIN_NVCC).text == ""
    if HAS_GPU:
        assert run(tmp_path / "program").text == NUMBERS


def test_old_thrust_and_cub_keep_their_results(tmp_path):
    emulate("nvcc", fixed_alone("numbers.cu", tmp_path), "-o", "program", cwd=tmp_path)
    assert run(tmp_path / "program").text == NUMBERS


@pytest.mark.skipif(not OPENCV.is_dir(), reason="needs libopencv-dev")
def test_old_opencv_keeps_its_results(tmp_path):
    libraries = ["-lopencv_core", "-lopencv_imgproc", "-lopencv_imgcodecs"]
    source = fixed_alone("picture.cpp", tmp_path)
    run("g++", "-isystem", OPENCV, source, *libraries, "-o", "program", cwd=tmp_path)
    assert run(tmp_path / "program", cwd=tmp_path).stdout == "12 255 76 1\n"


@pytest.mark.skipif(not Path("/usr/include/GL/glut.h").exists(), reason="needs freeglut3-dev")
def test_the_books_windows_compile(tmp_path):
    source = fixed_alone("windows.cu", tmp_path)
    assert run(NVCC, "-Xcompiler=-Wall", "-c", source, cwd=tmp_path, **PLAIN_NVCC).text == ""


def test_the_removed_routines_of_cusparse_build(tmp_path):
    source = fixed_alone("sparse.cu", tmp_path)
    flags = ["-Xcompiler=-Wall,-Wextra", "-lcusparse", "-o", "program"]
    assert run(NVCC, source, *flags, cwd=tmp_path, **PLAIN_NVCC).text == ""
    if HAS_GPU:
        assert run(tmp_path / "program").stdout == "checked\n"


def test_a_program_for_windows_learns_about_itself(tmp_path):
    run("g++", fixed_alone("system.cpp", tmp_path), "-o", "program", cwd=tmp_path)
    assert run(tmp_path / "program", cwd=tmp_path).stderr == "Result: checked\n"
