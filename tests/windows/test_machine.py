"""`doctor` and `run` on a machine whose Visual Studio and driver are stand-ins."""

import json
import shutil

import pytest

from harness import cuweld, write_files

pytestmark = pytest.mark.platforms


def examine(exe, studio, status):
    """Gives the facts by name, and the findings by cause."""
    result = exe(
        "doctor", "--json", path=[studio.vswhere.parent], status=status, **studio.variables
    )
    report = json.loads(result.stdout)
    facts = {fact["name"]: fact["value"] for fact in report["facts"]}
    return facts, {finding["cause"]: finding for finding in report["findings"]}


def test_doctor_on_a_sound_machine(exe, studio):
    facts, findings = examine(exe, studio, status=0)
    assert not findings
    assert "Community 2022 17.14.36000.0, with MSVC 14.44.35207" in facts["Visual Studio"]
    assert facts["CUDA integration"].startswith("13.0 in Visual Studio")
    assert facts["Host compiler"].endswith("cl.exe, which the toolkit accepts")
    assert "programs build" in facts["With nvcc"]
    assert "WSL" in facts["With the emulator"]


def test_doctor_names_a_missing_integration_and_a_compiler_that_is_too_new(exe, install_studio):
    facts, findings = examine(exe, install_studio(msvc="19.50.1", integration=None), status=1)
    assert facts["Toolkit"].startswith("CUDA 13.0")
    assert "no CUDA 13.0 integration" in findings["msvc-integration-missing"]["message"]
    assert "vs-ninja" in findings["msvc-integration-missing"]["fix"]
    assert "MSVC 1950, and CUDA 13.0.88 accepts" in findings["host-compiler-too-new"]["message"]


def test_doctor_finds_vswhere_where_the_installer_keeps_it(wine, exe, studio):
    assert "Desktop development with C++" in wine.run(exe.program, "doctor", status=1).stdout
    installer = wine.drive_c / "Program Files (x86)/Microsoft Visual Studio/Installer"
    shutil.copytree(studio.vswhere.parent, installer)
    report = wine.run(exe.program, "doctor", status=1).stdout
    shutil.rmtree(installer)
    assert "with MSVC 14.44.35207" in report


def test_run_builds_with_visual_studio_and_starts_the_program(wine, exe, studio, stand_ins, home):
    """What the stand-in for MSBuild leaves as the program is Wine's cmd.exe."""
    cuweld("new", home / "my demo", "--name", "demo", "--kind", "cpp", "--bare")
    shutil.copy(wine.drive_c / "windows/system32/cmd.exe", studio.answers / "demo.exe")
    write_files(home, {"with space.bat": "@echo started\n@exit 7"})
    arguments = ["run", "my demo", "--", "/c", "with space.bat"]
    result = exe(*arguments, cwd=home, path=[stand_ins], status=7, **studio.variables)
    assert "Running on the GPU: Stand-in GPU 0." in result.stderr
    assert r'$ "my demo\build\release\Release\demo.exe" /c "with space.bat"' in result.stderr
    assert result.stdout == "started\n"
    # CMake's cache has Windows' line ends, which must not make the project seem to have moved.
    again = exe(*arguments, cwd=home, path=[stand_ins], status=7, **studio.variables)
    assert "--fresh" not in again.stderr
