"""What earlier releases wrote still builds, updates and takes a kernel.

scripts/record-release makes the archives.
"""

import re
import tarfile
from pathlib import Path

import pytest

from harness import OLD_CMAKE, PYTHON_WITH_TORCH, WITHOUT_TOOLKIT, cuweld, run, snapshot, workflow

KERNEL = "scale(float* x, size_t n, float factor)"
SHAPED = "stretch(double x[m][n], int m, int n)"
FIRST_RELEASE = Path(__file__).with_name("0.1.0.tar.xz")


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
    own += r"|\.gitignore|src/call\.[ch]pp"
    assert "cuweld.toml" in changed
    assert [path for path in changed if not re.fullmatch(own, path)] == []
    assert "Already up to date" in cuweld("update", folder).stdout
    assert "Found no mistake" in cuweld("check", folder).stdout


@pytest.mark.platforms
def test_the_first_python_project_gets_right_gradients_and_operators(tmp_path):
    folder = unpack(FIRST_RELEASE, "old-python", tmp_path)
    square = ["square(const double x[n], double y[n], int n)", "--body", "y[i] = x[i] * x[i];"]
    cuweld("add", "kernel", *square, "--grad-body", "grad_x[i] = 2 * x[i] * grad_y[i];", cwd=folder)
    # Projects of today have this flag, without which conda's PyTorch cannot follow the module.
    log = workflow(folder, "emu", python=PYTHON_WITH_TORCH, LDFLAGS="-Wl,--disable-new-dtags")
    assert "100% tests passed" in log
    script = """if True:
        import torch, old_python
        w, y = torch.full((1,), 3.0, requires_grad=True), torch.ones(1)
        print(torch.autograd.grad(old_python.square(w.double()), w)[0].item())
        loss = (w * y).sum()
        old_python.saxpy(1, y, y)
        loss.backward()
    """
    ended = run(PYTHON_WITH_TORCH, "-c", script, status=1, PYTHONPATH=folder / "build/emu/python")
    assert ended.stdout == "6.0\n"
    assert "modified by an inplace operation" in ended.stderr


@pytest.mark.platforms
def test_edits_to_the_first_python_projects_shared_code_are_kept(tmp_path):
    folder = unpack(FIRST_RELEASE, "old-python", tmp_path)
    shared = folder / "src/call.cpp"
    edited = shared.read_text() + "// Ours.\n"
    shared.write_text(edited)
    assert "src/call.cpp has your edits" in cuweld("update", folder).text
    refusal = cuweld("add", "kernel", SHAPED, cwd=folder, status=2).stderr
    assert "move src/call.cpp out of the project" in refusal
    cuweld("add", "kernel", KERNEL, cwd=folder)
    assert shared.read_text() == edited
    build_and_run(folder)

    shared.unlink()
    cuweld("update", folder)
    cuweld("add", "kernel", SHAPED, cwd=folder)
    assert "Array& Call::output(" in shared.read_text()
