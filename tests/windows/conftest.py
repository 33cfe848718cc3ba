import shutil
import zipfile

import pytest
from visual_studio import VisualStudio
from wine import PYTHON, Wine
from wine_cuweld import PACKAGED, Cuweld

from harness import REPOSITORY, run

STAND_INS = REPOSITORY / "tests/windows/stand-ins"


def new_machine(prefix):
    if not PYTHON.exists():
        pytest.skip("Windows' Python is installed only where there is a conda client")
    machine = Wine(prefix).start()
    yield machine
    machine.stop()
    shutil.rmtree(prefix)


@pytest.fixture(scope="session")
def wine(tmp_path_factory):
    yield from new_machine(tmp_path_factory.mktemp("wine"))


@pytest.fixture
def fresh_wine(tmp_path):
    yield from new_machine(tmp_path / "wine")


@pytest.fixture
def home(wine, tmp_path):
    """An empty folder on drive C."""
    folder = wine.drive_c / "work" / tmp_path.name
    folder.mkdir(parents=True)
    return folder


@pytest.fixture(scope="session")
def exe(wine):
    """cuweld.exe from its zip, in a folder with a name such as users have."""
    folder = wine.drive_c / "Programme für 用户"
    zipfile.ZipFile(next(PACKAGED.glob("*.zip"))).extractall(folder)
    return Cuweld(wine, next(folder.glob("*/bin/cuweld.exe")))


@pytest.fixture(scope="session")
def stand_ins(tmp_path_factory):
    """The folder that has replay.exe and nvcuda.dll."""
    folder = tmp_path_factory.mktemp("stand-ins")
    compiler = ["x86_64-w64-mingw32-gcc-posix", "-Wall", "-Wextra", "-Werror"]
    run(*compiler, "-municode", STAND_INS / "replay.c", "-o", folder / "replay.exe")
    run(*compiler, "-shared", STAND_INS / "nvcuda.c", "-o", folder / "nvcuda.dll")
    return folder


@pytest.fixture
def install_studio(home, stand_ins):
    return lambda **choices: VisualStudio(home / "Microsoft", stand_ins / "replay.exe", **choices)


@pytest.fixture
def studio(install_studio):
    return install_studio()
