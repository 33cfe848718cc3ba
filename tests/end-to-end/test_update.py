import shutil

import pytest

from harness import PREFIX, cuweld, run, snapshot

MODULE = "cmake/cuweld/cuweld_add_test.cmake"


def replace(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new, 1))


@pytest.fixture
def old(tmp_path):
    """A project from a cuweld whose presets and modules differed from this one's."""
    prefix = tmp_path / "older"
    shutil.copytree(PREFIX / "share", prefix / "share")
    shutil.copytree(PREFIX / "bin", prefix / "bin")
    replace(prefix / "share/cuweld/templates/base/files/CMakePresets.json", b"all-major", b"75")
    replace(prefix / "share/cuweld/cmake/cuweld_add_test.cmake", b"Like add_test", b"As add_test")
    (prefix / "share/cuweld/cmake/gone.cmake").write_text("")
    (prefix / "share/cuweld/cmake/detail/paths.cmake").unlink()
    run(prefix / "bin/cuweld", "new", tmp_path / "demo")
    return tmp_path / "demo"


def test_an_unedited_project_becomes_a_new_one(tmp_path, old):
    before = snapshot(old)
    assert '+      "cacheVariables"' in cuweld("update", old, "--dry-run").stdout
    assert snapshot(old) == before
    cuweld("update", old)
    cuweld("new", tmp_path / "fresh/demo")
    assert snapshot(old) == snapshot(tmp_path / "fresh/demo")
    assert "Already up to date" in cuweld("update", cwd=old).stdout


def test_edits_are_kept_on_a_windows_checkout(old):
    replace(old / "CMakePresets.json", b'"x64"', b'"ARM64"')
    replace(old / MODULE, b"function(", b"# mine\nfunction(")
    replace(old / "cuweld.toml", b"format", b"# my note\nformat")
    (old / ".clangd").unlink()
    for path, content in snapshot(old).items():
        (old / path).write_bytes(content.replace(b"\n", b"\r\n"))
    assert f"{MODULE}.edited" in cuweld("update", old).stderr
    files = snapshot(old)
    assert b"all-major" in files["CMakePresets.json"]
    assert b"ARM64" in files["CMakePresets.json"]
    assert files["CMakePresets.json"].count(b"\n") == files["CMakePresets.json"].count(b"\r\n")
    assert [path for path in files if path.endswith(".edited")] == [f"{MODULE}.edited"]
    assert b"# mine" in files[f"{MODULE}.edited"]
    assert b"# my note\r\n" in files["cuweld.toml"]
    assert ".clangd" not in files


def test_a_conflict_is_marked_and_reported_until_it_is_settled(old):
    replace(old / "CMakePresets.json", b'"75"', b'"90"')
    for _ in range(2):
        assert "CMakePresets.json has a conflict" in cuweld("update", old, status=1).stderr
    assert (old / "CMakePresets.json").read_text().count("<<<<<<< yours") == 1


@pytest.mark.parametrize(
    ("text", "damage", "message"),
    [
        (b"format = 1", b"format = 2", "newer cuweld"),
        (b'version = "0', b'version = "99', "newer cuweld"),
        (b'name = "demo"', b'name = "demo', "cuweld.toml:3: "),
        (b'kind = "c"', b"kind = 5", "cuweld.toml:4: "),
    ],
)
def test_refusals(old, text, damage, message):
    replace(old / "cuweld.toml", text, damage)
    before = snapshot(old)
    assert message in cuweld("update", old, status=2).stderr
    assert snapshot(old) == before
