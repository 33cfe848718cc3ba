import os
import pty
import re
import shutil
import subprocess

import pytest
import tomllib

from harness import CUWELD, PREFIX, cuweld, environment, run, snapshot, write_files, write_script


def test_list_shows_the_kinds():
    names = [line.split()[0] for line in cuweld("list").stdout.splitlines()]
    assert {"c", "cpp", "fortran"} <= set(names)
    assert "base" not in names


def test_success_ends_with_the_next_command(tmp_path):
    result = cuweld("new", "my dir", "--name", "tides", cwd=tmp_path)
    assert len(result.stdout.splitlines()) == 2
    assert "'my dir'" in result.stdout.splitlines()[-1]
    assert not result.stderr


def test_manifest_and_merge_bases(tmp_path):
    cuweld("new", tmp_path / "MyApp", "--kind", "fortran")
    files = snapshot(tmp_path / "MyApp")
    manifest = tomllib.loads(files["cuweld.toml"].decode())
    assert (manifest["format"], manifest["name"], manifest["kind"]) == (1, "MyApp", "fortran")
    assert f"cuweld {manifest['version']}\n" == cuweld("--version").stdout
    assert manifest["variables"] == {}
    assert (
        {"CMakePresets.json", "cmake/cuweld/Cuweld.cmake"} <= set(manifest["files"]) <= set(files)
    )
    assert files[".cuweld/base/CMakePresets.json"] == files["CMakePresets.json"]
    for content in files.values():
        assert str(tmp_path).encode() not in content
        assert str(PREFIX).encode() not in content


def test_dry_run_is_the_diff_of_the_real_run(tmp_path):
    diff = cuweld("new", tmp_path / "demo", "--dry-run").stdout
    assert not list(tmp_path.iterdir())
    (tmp_path / "patched").mkdir()
    run("git", "apply", cwd=tmp_path / "patched", stdin=diff)
    cuweld("new", tmp_path / "demo")
    assert snapshot(tmp_path / "patched") == snapshot(tmp_path / "demo")


def test_a_folder_with_only_git_is_used(tmp_path):
    write_files(tmp_path / "demo", {".git/HEAD": "mine"})
    cuweld("new", ".", cwd=tmp_path / "demo")
    assert (tmp_path / "demo/.git/HEAD").read_text() == "mine"
    assert (tmp_path / "demo/include/demo").is_dir()


def test_a_folder_in_use_is_refused(tmp_path):
    write_files(tmp_path / "demo", {".notes": "mine"})
    assert "cuweld adopt demo" in cuweld("new", "demo", cwd=tmp_path, status=2).stderr
    assert (
        "not a folder" in cuweld("new", "demo/.notes", "--name", "x", cwd=tmp_path, status=2).text
    )
    assert snapshot(tmp_path) == {"demo/.notes": b"mine"}


@pytest.mark.parametrize(
    "name", ["2d", "int", "test", "cuda", "con", "NUL", "a;b", "café", "a b", "VERSION", "x" * 70]
)
def test_a_bad_name_is_refused_with_one_that_works(tmp_path, name):
    error = cuweld("new", tmp_path / "p", "--name", name, status=2).stderr
    assert not list(tmp_path.iterdir())
    cuweld("new", tmp_path / "p", "--name", re.search(r"--name (\S+)", error)[1])


@pytest.mark.parametrize("folder", ["a,b", "it's", "a$b", "a;b"])
def test_an_unbuildable_path_is_refused_with_the_way_round(tmp_path, folder):
    (tmp_path / folder).mkdir()
    assert "ln -s" in cuweld("new", "demo", cwd=tmp_path / folder, status=2).stderr
    assert not snapshot(tmp_path)
    (tmp_path / "plain").symlink_to(tmp_path / folder)
    cuweld("new", "demo", cwd=tmp_path / "plain")


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["nwe", "x"], "did you mean new?"),
        (["new", "x", "--knid", "c"], "did you mean --kind?"),
        (["new", "x", "--kind", "fortan"], "did you mean --kind fortran?"),
        (["new", "x", "--kind", "../cmake"], "there is no kind"),
        (["new"], "DIR is required"),
    ],
)
def test_usage_mistakes(tmp_path, arguments, hint):
    assert hint in cuweld(*arguments, cwd=tmp_path, status=2).stderr


@pytest.mark.parametrize(("no_color", "coloured"), [(None, True), ("1", False)])
def test_colour_only_on_a_terminal(no_color, coloured):
    reader, writer = pty.openpty()
    subprocess.run([CUWELD, "nwe"], stderr=writer, env=environment(NO_COLOR=no_color), check=False)
    assert (b"\033[" in os.read(reader, 4096)) == coloured
    assert "\033" not in cuweld("nwe", status=2).stderr


def injecting(fault):
    return [
        "env",
        "--default-signal=INT",
        "strace",
        "-qq",
        "-o",
        "/dev/null",
        "-e",
        f"inject={fault}",
        CUWELD,
    ]


@pytest.mark.parametrize("fault", ["write:when=9", "rename:when=7", "mkdir:when=6"])
def test_a_full_disk_changes_nothing(tmp_path, fault):
    result = run(*injecting(fault + ":error=ENOSPC"), "new", tmp_path / "a/demo", status=2)
    assert "free some space" in result.stderr
    assert not list(tmp_path.iterdir())


def test_ctrl_c_lets_the_job_finish(tmp_path):
    cuweld("new", tmp_path / "whole/demo")
    result = run(*injecting("rename:when=5:signal=INT"), "new", tmp_path / "demo", status=None)
    assert result.returncode != 0
    assert snapshot(tmp_path / "demo") == snapshot(tmp_path / "whole/demo")


@pytest.mark.parametrize("moment", ["write:when=9", "rename:when=1", "rename:when=20"])
def test_after_a_kill_files_are_whole_and_a_second_run_finishes(tmp_path, moment):
    cuweld("new", tmp_path / "whole/demo")
    whole = snapshot(tmp_path / "whole/demo")
    run(*injecting(moment + ":signal=KILL"), "new", tmp_path / "demo", status=None)
    left = snapshot(tmp_path / "demo")
    assert left
    assert "cuweld.toml" not in left
    assert all(whole[path] == left[path] for path in left if not path.startswith(".cuweld-staging"))
    cuweld("new", tmp_path / "demo")
    assert snapshot(tmp_path / "demo") == whole


def test_edits_made_after_a_kill_are_not_overwritten(tmp_path):
    run(*injecting("rename:when=20:signal=KILL"), "new", tmp_path / "demo", status=None)
    (tmp_path / "demo/CMakeLists.txt").write_text("mine")
    cuweld("new", tmp_path / "demo", status=2)
    assert (tmp_path / "demo/CMakeLists.txt").read_text() == "mine"


def test_missing_python_or_jinja_gives_the_install_command(tmp_path):
    error = cuweld("new", tmp_path / "demo", PATH=tmp_path, status=2).stderr
    assert "no Python is on PATH" in error
    assert "apt install python3-jinja2" in error
    write_script(tmp_path / "bare/python3", 'exec /usr/bin/python3 -S "$@"')
    error = cuweld("new", tmp_path / "demo", PATH=tmp_path / "bare", status=2).stderr
    assert "-m pip install jinja2" in error
    assert not (tmp_path / "demo").exists()
    cuweld("list", PATH=tmp_path)
    cuweld("new", tmp_path / "demo", PATH=f"{tmp_path}/bare:/usr/bin")


def test_nothing_is_imported_from_the_current_folder(tmp_path):
    trap = f"open({str(tmp_path / 'imported')!r}, 'w')"
    write_files(tmp_path, dict.fromkeys(["jinja2.py", "json.py", "sitecustomize.py"], trap))
    cuweld("new", "demo", cwd=tmp_path, PYTHONPATH=f".::{tmp_path}")
    assert not (tmp_path / "imported").exists()


@pytest.mark.parametrize(
    ("line", "message"),
    [("{{ nmae }}", "'nmae' is undefined"), ("{{ name.__class__.x }}", "unsafe"), ("{% if %}", "")],
)
def test_a_moved_prefix_works_and_reports_template_mistakes(tmp_path, line, message):
    shutil.copytree(PREFIX, tmp_path / "moved", symlinks=True)
    run(tmp_path / "moved/bin/cuweld", "new", tmp_path / "good")
    (tmp_path / "moved/share/cuweld/templates/c/files/x.j2").write_text(f"one\n{line}\n")
    error = run(tmp_path / "moved/bin/cuweld", "new", tmp_path / "bad", status=2).stderr
    assert "c/files/x.j2:2:" in error
    assert message in error


@pytest.mark.parametrize("name", ["py", "pluggy", "inspect"])
def test_a_python_package_cannot_hide_what_its_tools_import(tmp_path, name):
    refusal = cuweld("new", name, "--kind", "python", cwd=tmp_path, status=2).stderr
    assert f"use --name my-{name}" in refusal
