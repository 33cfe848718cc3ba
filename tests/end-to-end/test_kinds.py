import re

import pytest

from harness import (
    MODULES,
    NEW_CMAKE,
    NVCC,
    OLD_CMAKE,
    WITHOUT_TOOLKIT,
    compile_command,
    cuweld,
    run,
    write_files,
)

KINDS = ["c", "cpp", "fortran"]
GCC = {"CC": "gcc", "CXX": "g++"}
CLANG = {"CC": "clang", "CXX": "clang++"}
INCLUDE = NVCC.parent.parent / "include"


def generate(tmp_path, kind, name="demo"):
    cuweld("new", tmp_path / name, "--kind", kind)
    return tmp_path / name


def sources(folder, *suffixes):
    return [
        path
        for part in ("app", "bench", "include", "src", "tests")
        for path in (folder / part).rglob("*")
        if path.suffix in suffixes
    ]


# Between them, the rows pair every kind with every CMake, generator and compiler.
@pytest.mark.parametrize(
    ("kind", "name", "cmake", "generator", "compilers", "preset"),
    [
        ("c", "my-app", OLD_CMAKE, "Unix Makefiles", GCC, "release"),
        ("cpp", "MyApp", NEW_CMAKE, "Ninja", CLANG, "release"),
        ("fortran", "x" * 40, OLD_CMAKE, "Ninja Multi-Config", GCC, "release"),
        *(
            pytest.param(*row, marks=pytest.mark.platforms)
            for row in [
                ("c", "MyApp", NEW_CMAKE, "Ninja Multi-Config", CLANG, "debug"),
                ("c", "linux", NEW_CMAKE, "Ninja", GCC, "dist"),
                ("cpp", "gamma", OLD_CMAKE, "Unix Makefiles", GCC, "debug"),
                ("cpp", "vector", OLD_CMAKE, "Ninja Multi-Config", GCC, "release"),
                ("fortran", "my-app", NEW_CMAKE, "Unix Makefiles", CLANG, "release"),
                ("fortran", "real", NEW_CMAKE, "Ninja", GCC, "debug"),
            ]
        ),
    ],
)
def test_workflow_after_a_move(tmp_path, kind, name, cmake, generator, compilers, preset):
    # CUDA 12.0 cannot take brackets; test_toolkits.py has its refusal.
    brackets = "" if "release 12.0" in run(NVCC, "--version").stdout else " [2]"
    moved = generate(tmp_path, kind, name).rename(tmp_path / f"déjà vu{brackets}")
    log = run(
        cmake, "--workflow", "--preset", preset, cwd=moved, CMAKE_GENERATOR=generator, **compilers
    ).text
    assert not re.search(r"\bwarning\b", log, re.IGNORECASE), log
    assert log.count("(Skipped)") == 3
    program = next(path for path in (moved / "build" / preset).rglob(name) if path.is_file())
    assert "Cannot run without a usable GPU: " in run(program, status=1).stderr


@pytest.mark.parametrize(
    ("kind", "cmake", "generator", "compilers"),
    [
        ("c", OLD_CMAKE, "Unix Makefiles", CLANG),
        ("cpp", NEW_CMAKE, "Ninja Multi-Config", GCC),
        ("fortran", NEW_CMAKE, "Ninja", GCC | {"FFLAGS": "-std=f2008"}),
    ],
)
def test_tests_pass_on_the_emulator(tmp_path, kind, cmake, generator, compilers):
    moved = generate(tmp_path, kind).rename(tmp_path / "déjà vu")
    real_toolkit = {"CUDACXX": NVCC, "CUDAToolkit_ROOT": NVCC.parent.parent}
    settings = WITHOUT_TOOLKIT | compilers | real_toolkit | {"CMAKE_GENERATOR": generator}
    log = run(cmake, "--workflow", "--preset", "emu", cwd=moved, **settings).text
    assert not re.search(r"\bwarning\b", log, re.IGNORECASE), log
    assert log.count(" Passed ") == 2
    assert re.search(r"_huge \(Skipped\)", log)


@pytest.mark.platforms
@pytest.mark.parametrize("kind", [*KINDS, "library", "mpi", "python"])
@pytest.mark.parametrize("name", ["p", "my-app", "a-fairly-long-project-name"])
def test_generated_code_is_formatted(tmp_path, kind, name):
    folder = generate(tmp_path, kind, name)
    files = sources(folder, ".c", ".cpp", ".cu", ".h", ".hpp")
    run("clang-format-19", "--dry-run", "--Werror", *files)
    assert len((folder / "CMakeLists.txt").read_text().splitlines()) <= 27


@pytest.mark.platforms
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("cmake", "generator"),
    [(OLD_CMAKE, "Unix Makefiles"), (NEW_CMAKE, "Ninja")],
)
def test_clangd_finds_no_error(tmp_path, kind, cmake, generator):
    folder = generate(tmp_path, kind)
    run(cmake, "--preset", "debug", cwd=folder, CMAKE_GENERATOR=generator)
    for source in sources(folder, ".c", ".cpp", ".cu", ".h", ".hpp"):
        log = run("clangd", f"--check={source}", cwd=folder, status=None).text
        # clangd 19 counts it as an error that it cannot extract a function from a TEST's body.
        own_failures = log.count("tweak: ExtractFunction ==> FAIL")
        assert f"All checks completed, {own_failures} errors" in log, log


@pytest.mark.platforms
@pytest.mark.parametrize("kind", KINDS)
def test_host_code_compiles_for_windows(tmp_path, kind):
    folder = generate(tmp_path, kind)
    (tmp_path / "gtest").symlink_to("/usr/include/gtest")
    flags = ["-Wall", "-Wextra", "-Werror", "-isystem", INCLUDE, "-isystem", tmp_path]
    for source in [*sources(folder, ".c", ".cpp"), MODULES / "detail/test_launcher.cpp"]:
        driver = "gcc" if source.suffix == ".c" else "g++"
        compiler = f"x86_64-w64-mingw32-{driver}-posix"
        run(compiler, *flags, "-I", folder / "include", "-c", source, "-o", tmp_path / "out.o")


@pytest.mark.parametrize("language", [("c", "-std=c99"), ("c++", "-std=c++11")])
def test_c_headers_are_valid_c99_and_cpp(tmp_path, language):
    folder = generate(tmp_path, "c")
    flags = ["-Wall", "-Wextra", "-pedantic-errors", "-Werror", "-isystem", INCLUDE]
    for header in sources(folder, ".h"):
        run("gcc", "-fsyntax-only", *flags, "-x", *language, "-", stdin=f'#include "{header}"\n')


def test_fortran_is_standard(tmp_path):
    folder = generate(tmp_path, "fortran")
    ordered = sorted(sources(folder, ".f90"), key=lambda path: (path.parent.name != "src", path))
    for source in ordered:
        # Only Fortran 2018 lets one procedure take arrays of any rank.
        standard = "f2018" if source.name == "device_arrays.f90" else "f2008"
        flags = [f"-std={standard}", "-Wall", "-Werror", "-fsyntax-only"]
        run("gfortran", *flags, source, cwd=tmp_path)


def test_cpp_says_which_line_adds_a_type_and_builds_without_googletest(tmp_path):
    folder = generate(tmp_path, "cpp")
    main = """
        #include "demo/linear_map.hpp"
        int main() { int* x = nullptr; demo::LinearMap(1, 2).apply(x, x, 0); }
    """
    write_files(folder, {"app/main.cpp": main})
    hide = "-DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON"
    assert "are left out" in run(OLD_CMAKE, "--preset", "release", hide, cwd=folder).text
    error = run(OLD_CMAKE, "--build", "--preset", "release", cwd=folder, status=1).text
    assert "Add the line X(your_type) to DEMO_ELEMENT_TYPES in include/demo/linear_map.hpp" in error
    assert "undefined reference" not in error

    header = folder / "include/demo/linear_map.hpp"
    header.write_text(header.read_text().replace("  X(double)", "  X(int) \\\n  X(double)"))
    run(OLD_CMAKE, "--build", "--preset", "release", cwd=folder)
    command = compile_command(folder / "build/release", "linear_map.cu")
    assert "-Xcompiler=-Wall" in command
    assert " -W" not in command
