import re

import pytest

from harness import NEW_CMAKE, NVCC, PLAIN_NVCC, PROGRAM, SYSTEM_PATH, write_script


def codes(project):
    return set(
        re.findall(
            r"\b(?:sm|compute)_\d+a?", " ".join(re.findall(r"code=\[[^]]*\]", project.command()))
        )
    )


def path_with_gpus(tmp_path, *capabilities):
    write_script(tmp_path / "gpus/nvidia-smi", "printf '%s\\n' " + " ".join(capabilities))
    return f"{tmp_path}/gpus:{NVCC.parent}:{SYSTEM_PATH}"


@pytest.mark.parametrize(
    ("gpus", "expected"),
    [
        (["9.0", "8.6", "9.0"], {"sm_86", "compute_86", "sm_90", "compute_90"}),
        (["9.5"], {"sm_90", "compute_90"}),
    ],
)
def test_default_follows_the_gpus_with_ptx(project, tmp_path, gpus, expected):
    project.write().configure(PATH=path_with_gpus(tmp_path, *gpus))
    assert codes(project) == expected


def test_a_gpu_too_old_for_the_toolkit_is_named(project, tmp_path):
    log = project.write().configure(PATH=path_with_gpus(tmp_path, "3.0"))
    assert "cannot build for this machine's GPU of architecture 30" in log


@pytest.mark.parametrize("languages", ["C CXX", "C CXX CUDA"])
def test_choices_in_one_build_folder(project, tmp_path, languages):
    write_script(tmp_path / "none/nvidia-smi", "exit 9")
    path = f"{tmp_path}/none:{NVCC.parent}:{SYSTEM_PATH}"
    project.write(languages=languages).configure(PATH=path, **PLAIN_NVCC)
    assert codes(project) == {"sm_75", "compute_75"}
    project.configure(CUDAARCHS="80-real;90a")
    assert codes(project) == {"sm_80", "sm_90a", "compute_90a"}
    project.configure("-DCMAKE_CUDA_ARCHITECTURES=86", CUDAARCHS="80")
    assert codes(project) == {"sm_86", "compute_86"}
    project.configure("-DCMAKE_CUDA_ARCHITECTURES=native", PATH=path)
    assert codes(project) == {"sm_75", "compute_75"}
    project.configure("-DCMAKE_CUDA_ARCHITECTURES=all-major")
    assert {"sm_80", "sm_90"} < codes(project)
    assert "sm_86" not in codes(project)
    assert sum(code.startswith("compute") for code in codes(project)) == 1


def test_native_without_a_gpu_gives_no_warning(project):
    project.cmake = NEW_CMAKE
    assert "Warning" not in project.write().configure("-DCMAKE_CUDA_ARCHITECTURES=native")


@pytest.mark.parametrize("wanted", ["30", "sm_80", "8.0", "80;999"])
def test_unknown_architecture_stops_with_the_list(project, wanted):
    log = project.write().configure(CUDAARCHS=wanted, status=1)
    assert re.search(r"CUDAARCHS asks for architecture .* lacks\. It has: .*75 80 86", log)


def test_unknown_architecture_on_a_target(project):
    project.write(PROGRAM + "set_target_properties(kernels PROPERTIES CUDA_ARCHITECTURES 30)")
    assert "the target kernels asks for architecture '30'" in project.configure(status=1)
