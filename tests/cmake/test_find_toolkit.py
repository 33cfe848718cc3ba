import re
import sys
from pathlib import Path

import pytest

from harness import (
    HIDE_TOOLKITS,
    NEW_CMAKE,
    NVCC,
    OLD_CMAKE,
    PROGRAM,
    SYSTEM_PATH,
    WHEEL_TOOLKIT,
    WHEELS,
    conda_toolkit,
    run,
    write_files,
    write_script,
)

WHEEL_NVCC = WHEEL_TOOLKIT / "bin/nvcc"


@pytest.mark.platforms
@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("PATH", f"{WHEEL_NVCC.parent}:{SYSTEM_PATH}"),
        ("CUDACXX", WHEEL_NVCC),
        ("CUDAToolkit_ROOT", WHEEL_TOOLKIT),
        ("CUDA_HOME", WHEEL_TOOLKIT),
        ("CUDA_PATH", WHEEL_TOOLKIT),
        ("CONDA_PREFIX", WHEEL_TOOLKIT),
    ],
)
def test_environment_leads_to_the_toolkit(project, variable, value):
    variables = {"PATH": SYSTEM_PATH, variable: value}
    assert f"({WHEEL_NVCC})" in project.write("").configure(HIDE_TOOLKITS, **variables)


def test_a_toolkit_is_found_in_the_environment_that_pip_hides_while_it_builds(project, tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    packages = next(tmp_path.glob("venv/lib/python*/site-packages"))
    nvcc = write_script(packages / "nvidia/cu13/bin/nvcc", "")
    hiding = f"import sys; sys.path.remove({str(packages)!r})"
    write_files(tmp_path, {"isolation/sitecustomize.py": hiding})
    variables = {"VIRTUAL_ENV": tmp_path / "venv", "PYTHONPATH": tmp_path / "isolation"}
    project.write('_cuweld_find_nvcc(nvcc)\nmessage(STATUS "${nvcc}")', enable="", languages="NONE")
    assert f"-- {nvcc}\n" in project.configure(PATH=SYSTEM_PATH, **variables)


def test_standard_folder(project):
    nvcc = Path("/usr/local/cuda/bin/nvcc")
    if not nvcc.exists():
        pytest.skip("no toolkit in /usr/local/cuda")
    assert f"({nvcc})" in project.write("").configure(PATH=SYSTEM_PATH)


@pytest.mark.platforms
@pytest.mark.parametrize("cmake", [OLD_CMAKE, NEW_CMAKE], ids=["3.25", "4.5"])
@pytest.mark.parametrize("runtime", ["Static", "Shared"])
def test_pip_wheels_are_found_and_link(project, cmake, runtime):
    project.cmake = cmake
    project.write(PROGRAM + "target_link_options(app PRIVATE LINKER:--trace)")
    log = project.configure(
        f"-DCMAKE_CUDA_RUNTIME_LIBRARY={runtime}", PATH=SYSTEM_PATH, PYTHONPATH=WHEELS
    )
    assert f"({WHEEL_NVCC})" in log
    # Another toolkit in the linker's own folders could stand in unseen.
    linked = re.findall(r"(?m)^/.*/libcuda[\w.]+$", project.build(PATH=SYSTEM_PATH))
    assert {Path(path).resolve().parent for path in linked} == {WHEEL_TOOLKIT / "lib"}
    assert "headers 13000" in project.output()
    libraries = run("ldd", project.build_folder / "app").text
    assert (str(WHEEL_TOOLKIT) in libraries) == (runtime == "Shared")


@pytest.mark.platforms
def test_lone_symlink_to_nvcc(project, tmp_path):
    (tmp_path / "nvcc").symlink_to(WHEEL_NVCC)
    assert f"({WHEEL_NVCC})" in project.write("").configure(PATH=f"{tmp_path}:{SYSTEM_PATH}")


@pytest.mark.platforms
def test_toolkit_root_brings_its_own_compiler_and_runtime(project):
    root = conda_toolkit("12.9")
    project.write().configure(f"-DCUDAToolkit_ROOT={root}", CUDA_PATH=WHEEL_TOOLKIT)
    link = project.build("-v")
    assert project.command().startswith(str(root))
    assert "headers 12090" in project.output()
    assert str(NVCC.parent.parent) not in link
    assert str(WHEEL_TOOLKIT) not in link


@pytest.mark.platforms
@pytest.mark.parametrize("languages", ["C CXX", "C CXX CUDA"])
def test_two_named_toolkits_stop(project, languages):
    root = conda_toolkit("12.9")
    log = project.write(languages=languages).configure(
        f"-DCUDAToolkit_ROOT={root}", CUDACXX=NVCC, status=1
    )
    assert "two toolkits are in play" in log


@pytest.mark.parametrize(
    ("variable", "message"),
    [("CUDACXX", "there is no such program"), ("CUDAToolkit_ROOT", "has no bin/nvcc")],
)
def test_a_wrong_setting_is_not_passed_over(project, variable, message):
    assert message in project.write().configure(status=1, **{variable: "/no/where"})


def test_broken_nvcc(project, tmp_path):
    nvcc = write_script(tmp_path / "nvcc", "exit 1")
    assert "does not answer --version" in project.write().configure(CUDACXX=nvcc, status=1)


def test_no_toolkit_names_the_ways_out(project):
    log = project.write().configure(HIDE_TOOLKITS, PATH=SYSTEM_PATH, status=1)
    assert "no CUDA toolkit was found" in log
    assert 'pip install "cuda-toolkit[nvcc,cudart,cccl]"' in log
