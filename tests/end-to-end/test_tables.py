"""Holds the tables of generator/cuda against the real nvcc, toolkit and CMake."""

import re

import pytest

from harness import (
    BUILD,
    NEW_CMAKE,
    NVCC,
    OLD_CMAKE,
    SYSTEM_PATH,
    conda_toolkit,
    emulate,
    run,
    write_files,
)

TOOLKIT = NVCC.parent.parent


def table(name):
    return [
        row.split("\t") for row in run(BUILD / "tests/unit/print_tables", name).stdout.splitlines()
    ]


def options_in_help(nvcc):
    """Each as its long name, its short name, and whether it takes a value."""
    lines = re.findall(r"(?m)^(--[\w-]+)(.*?)\((-[\w-]+)\) *$", run(nvcc, "--help").stdout)
    assert len(lines) > 100
    # The help leaves out the values of these.
    unmarked = ("--dependency-output", "--qpp-config")
    return [(long, short, bool(value.strip()) or long in unmarked) for long, value, short in lines]


@pytest.mark.parametrize(
    "version", [None, *(pytest.param(one, marks=pytest.mark.platforms) for one in ("12.0", "12.9"))]
)
def test_every_option_of_nvcc_has_its_row(version):
    nvcc = conda_toolkit(version) / "bin/nvcc" if version else NVCC
    rows = {name: row[2] == "true" for row in table("options") for name in row[:2]}
    for long, short, takes_value in options_in_help(nvcc):
        assert (rows.get(long), rows.get(short)) == (takes_value, takes_value), long


def test_the_emulator_knows_every_option_of_nvcc():
    for long, short, takes_value in options_in_help(NVCC):
        for name in (long, short):
            value = ["1"] if takes_value else []
            answer = emulate("nvcc", name, *value, "--version", status=None, PATH=SYSTEM_PATH)
            assert "has no option" not in answer.text, name


@pytest.mark.parametrize("cmake", [OLD_CMAKE, NEW_CMAKE], ids=["3.25", "4.5"])
def test_cmake_defines_each_target_for_the_library_that_the_table_says(tmp_path, cmake):
    installed = {
        target: link_name
        for _, link_name, target, *_ in table("libraries")
        if target and any(TOOLKIT.glob(f"lib*/**/lib{link_name}.*"))
    }
    assert "cudart" in installed
    lists = f"""
        cmake_minimum_required(VERSION 3.25)
        project(p CXX)
        if(CMAKE_VERSION VERSION_EQUAL 3.25.0)
          # That version stops where a toolkit lacks one of these.
          add_library(CUDA::nvptxcompiler_static INTERFACE IMPORTED)
          add_library(CUDA::nvToolsExt INTERFACE IMPORTED)
        endif()
        find_package(CUDAToolkit REQUIRED)
        foreach(name {" ".join(installed)})
          if(NOT TARGET CUDA::${{name}})
            message(SEND_ERROR "There is no CUDA::${{name}}")
          endif()
          message("${{name}} is ${{CUDA_${{name}}_LIBRARY}}")
        endforeach()
    """
    write_files(tmp_path, {"CMakeLists.txt": lists})
    log = run(cmake, "-B", "b", cwd=tmp_path).stderr
    assert dict(re.findall(r"(?m)^(\w+) is .*/lib([\w-]+)\.[^/]*$", log)) == installed


def test_an_installed_library_has_the_headers_that_the_table_says():
    checked = 0
    for _, link_name, _, _, headers, is_in_toolkit in table("libraries"):
        if is_in_toolkit == "true" and any(TOOLKIT.glob(f"lib*/lib{link_name}.so*")):
            for header in headers.split():
                assert (TOOLKIT / "include" / header).exists(), header
                checked += 1
    assert checked > 10


def test_types_have_the_sizes_that_the_toolkit_gives_them(tmp_path):
    lines = ["#include <cuda_runtime_api.h>", "#include <cstdint>"]
    for number, (name, header, size, stand_in) in enumerate(table("types")):
        # A toolkit from wheels has the headers of only some libraries.
        if size == "0" or not (TOOLKIT / "include" / header).exists():
            continue
        if header:
            lines.append(f"#include <{header}>")
        lines.append(f"static_assert(sizeof({name}) == {size});")
        if stand_in:
            lines.append(f"struct C{number} {{ {stand_in}; }};")
            lines.append(f"static_assert(sizeof(C{number}) == {size});")
    assert "static_assert(sizeof(__half) == 2);" in lines
    write_files(tmp_path, {"sizes.cpp": "\n".join(lines)})
    folders = ["-isystem", TOOLKIT / "include", "-isystem", TOOLKIT / "include/cccl"]
    run("g++", "-fsyntax-only", "-w", *folders, tmp_path / "sizes.cpp")
