"""The ways that a project gets the modules."""

import shutil

import pytest

from harness import (
    MODULES,
    NEW_CMAKE,
    PREFIX,
    PROGRAM,
    REPOSITORY,
    WITHOUT_TOOLKIT,
    cuweld,
    run,
    write_files,
)


def import_by(project, lines):
    lists = project.write().folder / "CMakeLists.txt"
    lists.write_text(lists.read_text().replace(f'include("{MODULES}/Cuweld.cmake")', lines))


@pytest.mark.parametrize(
    "flag",
    [f"-DCMAKE_PREFIX_PATH={PREFIX}", f"-DCuweld_DIR={REPOSITORY}/cmake-modules"],
    ids=["installed", "checkout"],
)
def test_find_package(project, flag):
    import_by(project, "find_package(Cuweld 0.1 REQUIRED)")
    project.configure(flag)
    project.build()
    project.check_answer()


def test_fetch_content_builds_no_generator(project, tmp_path):
    origin = tmp_path / "origin"
    shutil.copytree(REPOSITORY / "cmake-modules", origin / "cmake-modules")
    shutil.copy(REPOSITORY / "CMakeLists.txt", origin)
    run("git", "init", "-b", "main", cwd=origin)
    run("git", "add", ".", cwd=origin)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.invalid",
        "commit",
        "-m",
        "x",
        cwd=origin,
    )
    declare = f"FetchContent_Declare(cuweld GIT_REPOSITORY file://{origin} GIT_TAG main)"
    import_by(project, f"include(FetchContent)\n{declare}\nFetchContent_MakeAvailable(cuweld)")
    project.configure()
    project.build()
    project.check_answer()


def test_nested_projects_use_the_newest_copy(tmp_path):
    outer, inner = tmp_path / "outer", tmp_path / "outer/inner"
    cuweld("new", outer)
    cuweld("new", inner, "--kind", "library")
    write_files(inner, {"cmake/cuweld/detail/version.cmake": "set(_cuweld_version 99.0.0)"})
    module = inner / "cmake/cuweld/cuweld_use_cuda.cmake"
    module.write_text(
        module.read_text().replace(
            "  set(usage", '  message(STATUS "newest: ${target}")\n  set(usage'
        )
    )
    with (outer / "CMakeLists.txt").open("a") as lists:
        lists.write(
            "add_subdirectory(inner)\ntarget_link_libraries(outer PRIVATE inner::inner)\ncuweld_use_cuda(outer)\n"
        )
    log = run(NEW_CMAKE, "--workflow", "--preset", "emu", cwd=outer, **WITHOUT_TOOLKIT).text
    assert "newest: outer\n" in log
    assert "out of 3" in log


def test_an_own_copy_wins_over_an_installed_one(project):
    shutil.copytree(MODULES, project.folder / "cmake/cuweld")
    write_files(project.folder, {"cmake/cuweld/Cuweld.cmake": 'message(FATAL_ERROR "own copy")'})
    project.write(
        PROGRAM,
        files={"CMakeLists.txt": (REPOSITORY / "samples/device-link/CMakeLists.txt").read_text()},
    )
    assert "own copy" in project.configure(f"-DCMAKE_PREFIX_PATH={PREFIX}", status=1)
