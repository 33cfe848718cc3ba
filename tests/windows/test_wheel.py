"""A newcomer's first minutes, on a Windows that has only Python, Visual Studio and a toolkit."""

import re
import shutil

import pytest
from visual_studio import ProjectFile, VisualStudio
from wine import PYTHON, WINDOWS_TOOLS
from wine_cuweld import PACKAGED

from harness import REPOSITORY

pytestmark = pytest.mark.platforms


def test_the_readmes_lines_give_a_kernel_and_a_solution(fresh_wine, stand_ins):
    studio = VisualStudio(fresh_wine.drive_c / "Microsoft", stand_ins / "replay.exe")
    folder = fresh_wine.drive_c / "Meine Übungen"
    folder.mkdir()
    shutil.copy(next(PACKAGED.glob("*-py3-none-win_amd64.whl")), folder)
    lines = re.search(r"(?s)```powershell\n(.*?)```", (REPOSITORY / "README.md").read_text())[1]
    checked = [f"{line}\nif errorlevel 1 exit 1" for line in lines.splitlines()]
    (folder / "lines.bat").write_text("\n".join(checked) + "\n", newline="\r\n")

    # Python itself is shared with other tests, so pip installs for the user, and is run from its wheel.
    user = next((fresh_wine.drive_c / "users").glob("*/AppData/Roaming")) / "Python/Python312"
    fresh_wine.run(
        *("cmd", "/c", "lines.bat"),
        cwd=folder,
        path=[PYTHON.parent, user / "Scripts"],
        PYTHONPATH=next(PYTHON.parent.glob("Lib/ensurepip/_bundled/pip-*.whl")),
        PIP_USER="1",
        PIP_NO_INDEX="1",
        PIP_COMPILE="0",
        PIP_FIND_LINKS=WINDOWS_TOOLS / "wheels",
        **studio.variables,
    )
    solution = (folder / "tides/build/vs/tides.sln").read_text()
    assert re.search(r'"([^"]+)\.vcxproj"', solution)[1] == "tides"
    kernels = ProjectFile(folder / "tides/build/vs/tides_kernels.vcxproj")
    assert kernels.items("CudaCompile") == {"scale.cu"}
    assert "scale.h" in kernels.items("ClInclude")

    # With nothing on PATH, it still has the CMake and Ninja that came with it.
    report = fresh_wine.run(PYTHON, "-m", "cuweld", "doctor", status=1).stdout
    for tool in ("CMake", "Ninja", "Python with Jinja2"):
        assert re.search(rf"(?m)^{tool} +(Jinja2 )?\d+\.\d+", report), report
