"""The jobs that a project is generated with: its GitHub workflow, and the mpi kind's job.slurm."""

import re

import pytest
import yaml

from harness import (
    OLD_CMAKE,
    REPOSITORY,
    SYSTEM_PATH,
    WITHOUT_TOOLKIT,
    cuweld,
    run,
    write_files,
    write_script,
)

WHEEL = "cuweld-1.0-py3-none-any.whl"


def workflow_jobs(folder, kind):
    cuweld("new", folder, "--kind", kind)
    return yaml.safe_load((folder / ".github/workflows/build.yml").read_text())["jobs"]


@pytest.fixture(scope="module")
def emulator_job(tmp_path_factory):
    return workflow_jobs(tmp_path_factory.mktemp("workflow") / "demo", "c")["emu-sanitize"]


def install_step(job):
    return next(step for step in job["steps"] if step.get("name") == "Install cuweld")


def install(job, folder, source, status=0):
    """Runs the step as GitHub does, with a pip and a sudo that only print their arguments."""
    for name in ("pip", "sudo"):
        write_script(folder / "bin" / name, f'printf {name}; printf " <%s>" "$@"; echo')
    write_files(folder, {"step.sh": install_step(job)["run"], f"my tools/{WHEEL}": ""})
    variables = {"PATH": f"{folder}/bin:{SYSTEM_PATH}", "CUWELD_SOURCE": source}
    return run("bash", "-e", "step.sh", cwd=folder, status=status, **variables).text


def test_the_emulator_job_needs_a_source_and_cannot_pass_by_skipping(emulator_job):
    assert emulator_job["if"] == "vars.CUWELD_SOURCE != ''"
    assert emulator_job["steps"][-1] == {
        "run": "cmake --workflow --preset emu-sanitize",
        "env": {"CUWELD_REQUIRE_GPU": "1"},
    }


def test_the_source_never_becomes_script_text(emulator_job):
    assert install_step(emulator_job)["env"] == {"CUWELD_SOURCE": "${{ vars.CUWELD_SOURCE }}"}
    assert not any("${{" in step.get("run", "") for step in emulator_job["steps"])


@pytest.mark.parametrize(
    ("kind", "tool"),
    [
        ("cpp", "libgtest-dev"),
        ("fortran", "gfortran"),
        ("library", "gfortran"),
        ("mpi", "libopenmpi-dev"),
        ("python", "nanobind"),
    ],
)
def test_both_jobs_install_the_tools_of_the_kind(tmp_path, kind, tool):
    jobs = workflow_jobs(tmp_path / "demo", kind)
    for name in ("build", "emu-sanitize"):
        assert any(tool in step.get("run", "") for step in jobs[name]["steps"]), name


@pytest.mark.parametrize(
    "source",
    [
        f"my tools/{WHEEL}",
        f"https://example.invalid/{WHEEL}",
        f"https://example.invalid/{WHEEL}#sha256=00",
        f"https://example.invalid/{WHEEL}?a=1&b=2",
    ],
)
def test_a_wheel_goes_straight_to_pip(emulator_job, tmp_path, source):
    assert install(emulator_job, tmp_path, source) == f"pip <install> <--> <{source}>\n"


def test_a_git_source_gets_the_packages_that_build_cuweld(emulator_job, tmp_path):
    source = "git+https://example.invalid/cuweld.git@v1"
    _, apt, pip = install(emulator_job, tmp_path, source).splitlines()
    listing = 'source scripts/packages.sh; echo "${build_packages[@]}"'
    needed = run("bash", "-c", listing, cwd=REPOSITORY).stdout.split()
    installed = re.findall(r"<(\w.*?)>", apt.partition("<install>")[2])
    assert sorted(installed) == sorted(needed)
    assert pip == f"pip <install> <--> <{source}>"


@pytest.mark.parametrize(
    "source",
    [
        "cuweld",
        "cuweld==1",
        "cuweld.whl",
        "git+cuweld",
        "--pre cuweld",
        "https://example.invalid/cuweld",
        " ",
    ],
)
def test_any_other_source_is_refused(emulator_job, tmp_path, source):
    [message] = install(emulator_job, tmp_path, source, status=1).splitlines()
    assert message.startswith("::error::")
    assert "Set the repository variable CUWELD_SOURCE to the URL of a cuweld wheel" in message


def test_the_slurm_job_uses_the_mpiexec_of_the_build(tmp_path):
    project = tmp_path / "heat"
    cuweld("new", project, "--kind", "mpi")
    assert "fix: run cmake" in run("bash", "job.slurm", cwd=project, status=1).stderr

    mpiexec = write_script(tmp_path / "my mpi/mpiexec", 'printf "%s\\n" "$*"; exit 3')
    cache = f"MPIEXEC_EXECUTABLE:FILEPATH={mpiexec}\nMPIEXEC_EXECUTABLE-ADVANCED:INTERNAL=1\n"
    write_files(project, {"build/release/CMakeCache.txt": cache})
    assert "with sbatch" in run("bash", "job.slurm", cwd=project, status=1).stderr
    job = run("bash", "job.slurm", cwd=project, status=3, SLURM_NTASKS=8)
    assert job.stdout == "-n 8 build/release/heat\n"


def test_the_program_stops_in_a_smaller_world_than_was_started(tmp_path):
    """Started with no launcher, the program is in a world of one."""
    project = tmp_path / "heat"
    cuweld("new", project, "--kind", "mpi")
    run(OLD_CMAKE, "--preset", "emu", cwd=project, **WITHOUT_TOOLKIT)
    run(OLD_CMAKE, "--build", "build/emu", "--target", "heat", cwd=project, **WITHOUT_TOOLKIT)
    program = project / "build/emu/heat"

    for variable in ("OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"):
        result = run(program, status=1, **{variable: 2})
        assert f"2 processes were started ({variable})" in result.stderr
        assert "fix: use that library's own mpiexec" in result.stderr
        assert result.stdout == ""

    # Neither the size of the allocation nor the count of mpiexec's daemons is a count of ranks.
    assert "Ranks: 1; 203 of 203" in run(program, SLURM_NTASKS=8).stdout
    assert "Ranks: 1; 203 of 203" in run(program, PMI_SIZE=1, SLURM_STEP_NUM_TASKS=2).stdout
