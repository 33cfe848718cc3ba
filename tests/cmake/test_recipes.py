"""Runs docs/recipes.md. The recipes take turns in one folder, so CMake finds the compilers once."""

import re

import pytest

from harness import (
    KERNEL,
    MAIN,
    OLD_CMAKE,
    PREFIX,
    REPOSITORY,
    assemble_cross_toolkit,
    environment,
    run,
    write_files,
)

SOURCES = {
    "main.c": MAIN,
    "kernel.cu": KERNEL,
    "physics.cu": "__device__ int physics() { return 42; }",
    "caller.cu": "__device__ int physics();\n" + KERNEL.replace("42", "physics()"),
    "threads.cu": '#ifdef _OPENMP\nextern "C" int answer() { return 42; }\n#endif',
    "blur.cu": "__global__ void blur() {}",
    "loader.c": """
        #include <cuda.h>
        #include "blur.h"
        int main(void) { CUmodule module; return cuModuleLoadData(&module, blur); }
    """,
    "cases.cpp": "#include <gtest/gtest.h>\nTEST(Suite, Case) {}",
}
USUAL_COMMANDS = "cmake -B build && cmake --build build && ctest --test-dir build"


def blocks(language, text):
    return re.findall(rf"(?s)```{language}\n(.*?)```", text)


@pytest.mark.platforms
def test_every_recipe_builds(tmp_path):
    opening, *recipes = (REPOSITORY / "docs/recipes.md").read_text().split("\n## ")
    assert len(recipes) >= 9
    folder = tmp_path / "tides"
    write_files(folder, SOURCES)
    for recipe in recipes:
        files = dict(re.findall(r"(?s)`([^`\n]+)`:\n\n```\w*\n(.*?)```", recipe))
        files["CMakeLists.txt"] = blocks("cmake", opening)[0] + blocks("cmake", recipe)[-1]
        write_files(folder, files)
        variables = {"PATH": f"{OLD_CMAKE.parent}:{PREFIX}/bin:{environment()['PATH']}"}
        if "arm64.cmake" in files:
            variables["CUDACXX"] = assemble_cross_toolkit(tmp_path / "toolkit", "sbsa-linux")
        (commands,) = blocks("sh", recipe) or [USUAL_COMMANDS]
        log = run("bash", "-ec", commands, cwd=folder, **variables).text
        assert "warning" not in log.lower(), log
