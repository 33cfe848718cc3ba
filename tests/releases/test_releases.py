"""What earlier releases wrote still builds, updates and takes a kernel.

scripts/record-release makes the archives.
"""

import re
import tarfile
from pathlib import Path

import pytest

from harness import OLD_CMAKE, WITHOUT_TOOLKIT, cuweld, run, snapshot, workflow

KERNEL = "scale(float* x, size_t n, float factor)"
SHAPED = "stretch(double x[m][n], int m, int n)"


def projects(marks=()):
    """All but the C project get the marks."""
    for archive in sorted(Path(__file__).parent.glob("*.tar.xz")):
        with tarfile.open(archive) as files:
            manifests = [Path(name) for name in files.getnames() if name.endswith("/cuweld.toml")]
        for manifest in manifests:
            name = manifest.parent.name
            yield pytest.param(
                archive,
                name,
                marks=() if name == "old-c" else marks,
                id=f"{archive.name.removesuffix('.tar.xz')}-{name}",
            )


def unpack(archive, name, tmp_path):
    run("tar", "--extract", "--touch", "--file", archive, f"./{name}", cwd=tmp_path)
    return tmp_path / name


def build_and_run(folder):
    if 'kind = "adopted"' in (folder / "cuweld.toml").read_text():
        assert "answer 42" in cuweld("run", folder, "--target", "app", **WITHOUT_TOOLKIT).stdout
    else:
        assert "100% tests passed" in workflow(folder, "emu", OLD_CMAKE)


@pytest.mark.parametrize(("archive", "name"), list(projects(pytest.mark.platforms)))
def test_it_builds_updates_and_takes_a_kernel(tmp_path, archive, name):
    folder = unpack(archive, name, tmp_path)
    build_and_run(folder)
    cuweld("add", "kernel", KERNEL, cwd=folder)
    cuweld("update", folder)
    cuweld("add", "kernel", SHAPED, "--body", "x[i][j] *= 2;", cwd=folder)
    build_and_run(folder)
    objects = {path.name for path in (folder / "build").rglob("*.cu.o")}
    assert {"scale.cu.o", "stretch.cu.o"} <= objects


@pytest.mark.parametrize(("archive", "name"), list(projects()))
def test_an_update_changes_only_cuwelds_own_files(tmp_path, archive, name):
    folder = unpack(archive, name, tmp_path)
    before = snapshot(folder)
    assert cuweld("update", folder).stderr == ""
    changed = {path for path, _ in before.items() - snapshot(folder).items()}
    own = r"cuweld\.toml|cmake/cuweld/.*|\.cuweld/base/.*|CMakePresets\.json|\.clangd|\.vscode/.*"
    assert "cuweld.toml" in changed
    assert [path for path in changed if not re.fullmatch(own, path)] == []
    assert "Already up to date" in cuweld("update", folder).stdout
    assert "Found no mistake" in cuweld("check", folder).stdout
