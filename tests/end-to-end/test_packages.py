import os
import re
import sys

import pytest

from harness import (
    BUILD,
    CUWELD,
    NEW_CMAKE,
    REPOSITORY,
    SYSTEM_PATH,
    TOOLS,
    WITHOUT_TOOLKIT,
    cuweld,
    run,
)

COMMANDS = re.findall(r"(?m)^  (\w+)  ", cuweld("--help").stdout.partition("Subcommands")[2])


def makes_and_runs_a_project(program, folder, path=SYSTEM_PATH):
    run(program, "new", folder, PATH=path)
    assert "1000000 of 1000000" in run(program, "run", folder, PATH=path).stdout


@pytest.mark.platforms
def test_deb(tmp_path):
    run(
        NEW_CMAKE.with_name("cpack"),
        "--config",
        BUILD / "CPackConfig.cmake",
        "-B",
        tmp_path,
    )
    package = next(tmp_path.glob("cuweld_*.deb"))
    depends = run("dpkg-deb", "--field", package, "Depends").stdout
    assert all(name in depends for name in ("libc6", "python3-jinja2", "cmake", "g++"))
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    makes_and_runs_a_project(tmp_path / "root/usr/bin/cuweld", tmp_path / "demo")


@pytest.mark.platforms
def test_a_wheel_from_git_brings_its_tools(tmp_path):
    """It builds the last commit, with clang and without optimisation to save time."""
    fast = os.environ | {"SKBUILD_CMAKE_BUILD_TYPE": "None", "CMAKE_BUILD_PARALLEL_LEVEL": 2}
    fast["CXX"] = "clang++"
    fast.pop("PWD", None)
    run(REPOSITORY / "scripts/build-wheel", tmp_path, f"git+file://{REPOSITORY}", **fast)
    wheel = next(tmp_path.glob("cuweld-*-py3-none-manylinux_2_*.whl"))
    run(sys.executable, "-m", "venv", tmp_path / "env")
    run(tmp_path / "env/bin/pip", "install", wheel, **fast)
    program = tmp_path / "env/bin/cuweld"
    assert set(re.findall(r"NEEDED +(lib[\w+]+)", run("objdump", "-p", program).stdout)) <= {
        "libc",
        "libm",
    }

    # A machine with a compiler, and with no Python, CMake or Ninja of its own.
    (tmp_path / "bin").mkdir()
    for name in ("cc", "c++", "gcc", "g++", "as", "ld", "ar", "ranlib"):
        (tmp_path / "bin" / name).symlink_to(f"/usr/bin/{name}")
    makes_and_runs_a_project(program, tmp_path / "demo", tmp_path / "bin")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    assert re.search(rf"Example: .*cuweld {command}", cuweld(command, "--help").stdout)
    assert f"cuweld {command}" in (REPOSITORY / "docs/commands.md").read_text()


COMPLETIONS = {
    "ad": "add adopt",
    "new x --k": "--kind",
    "new x --kind c": "c cpp",
    "run --on g": "gpu",
}


@pytest.mark.parametrize(("typed", "offered"), COMPLETIONS.items())
def test_completion(typed, offered):
    bash = f'source <({CUWELD} completion bash); COMP_WORDS=(cuweld {typed}); COMP_CWORD={len(typed.split())}; _cuweld; echo "${{COMPREPLY[@]}}"'
    assert run("bash", "-c", bash, **WITHOUT_TOOLKIT).stdout.strip() == offered
    stubs = "compdef() { :; }; compadd() { echo ${(P)2}; }"
    zsh = f"{stubs}; source <({CUWELD} completion zsh); words=(cuweld {typed}); CURRENT=$#words; _cuweld"
    assert run("zsh", "-c", zsh, **WITHOUT_TOOLKIT).stdout.strip() == offered


@pytest.mark.platforms
def test_powershell_completion():
    pwsh = TOOLS / "powershell/bin/pwsh"
    if not pwsh.exists():
        pytest.skip("PowerShell is installed only where there is a conda client")
    cases = COMPLETIONS | {"completion ": "bash powershell zsh"}
    script = ["cuweld completion powershell | Out-String | Invoke-Expression"]
    for line in (f"cuweld {typed}" for typed in cases):
        script.append(
            f"(TabExpansion2 '{line}' {len(line)}).CompletionMatches.CompletionText -join ' '"
        )
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": 1, "POWERSHELL_UPDATECHECK": "Off"}
    printed = run(
        *(pwsh, "-NoProfile", "-Command", "; ".join(script)),
        DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1,
        **WITHOUT_TOOLKIT | quiet,
    )
    assert printed.stdout.splitlines() == list(cases.values())


@pytest.mark.platforms
def test_workflows_pass_actionlint(tmp_path):
    actionlint = TOOLS / "actionlint/bin/actionlint"
    if not actionlint.exists():
        pytest.skip("actionlint is installed only where there is a conda client")
    for kind in ("c", "cpp", "fortran", "library", "mpi", "python"):
        cuweld("new", tmp_path / f"my-{kind}", "--kind", kind)
    files = [*tmp_path.glob("*/.github/workflows/*.yml"), REPOSITORY / ".github/workflows/ci.yml"]
    assert len(files) == 7
    run(actionlint, *files)
