"""Nothing of the user's is lost, whatever happens while a command writes."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness import CUWELD, cuweld, environment, run, snapshot, write_files, write_script

KERNEL = "scale(float* x, size_t n)"
OLD_CALL = "void f() { cudaThreadSynchronize(); }\n"
FIND_CUDA = {
    "CMakeLists.txt": "project(old)\nfind_package(CUDA)\ncuda_add_executable(a a.cu)\n\n# a\n# b\n",
    "a.cu": "int main() {}",
}


@pytest.fixture
def tides(tmp_path):
    cuweld("new", tmp_path / "tides")
    return tmp_path / "tides"


def slow_python(tmp_path, first):
    """Rendering comes between a command's reading and its writing."""
    return write_script(tmp_path / "python", f'{first}\nexec "{sys.executable}" "$@"')


def killed_at_rename(number, *arguments):
    """Whether the command got that far."""
    inject = f"inject=rename:signal=KILL:when={number}"
    command = ["strace", "-o", "/dev/null", "-e", "trace=rename", "-e", inject, CUWELD]
    return run(*command, *arguments, status=None).returncode != 0


def test_a_line_saved_meanwhile_stays(tmp_path, tides):
    before = snapshot(tides)
    editor = slow_python(tmp_path, f"echo '# saved' >> '{tides}/CMakeLists.txt'")
    error = cuweld("add", "kernel", KERNEL, cwd=tides, CUWELD_PYTHON=editor, status=2).stderr
    assert "CMakeLists.txt changed while cuweld was working" in error
    after = snapshot(tides)
    assert after.pop("CMakeLists.txt").startswith(before.pop("CMakeLists.txt") + b"# saved\n")
    assert after == before


def test_commands_take_turns(tmp_path, tides):
    python = slow_python(tmp_path, "sleep 0.3")
    folders = {"one": tides, "two": tides / "src", "three": tides}

    def add(name):
        cuweld("add", "kernel", f"{name}(int n)", cwd=folders[name], CUWELD_PYTHON=python)

    with ThreadPoolExecutor(len(folders)) as pool:
        list(pool.map(add, folders))
    lists = (tides / "CMakeLists.txt").read_text()
    assert [name for name in folders if f"src/{name}.cu" not in lists] == []


@pytest.mark.parametrize("command", ["add", "adopt"])
def test_after_a_kill_and_an_edit_the_rerun_does_the_work(tmp_path, command):
    def start(name):
        folder = tmp_path / name / "tides"
        if command == "adopt":
            write_files(folder, FIND_CUDA)
            return folder, ["adopt", folder]
        cuweld("new", folder)
        return folder, ["add", "kernel", KERNEL, "-C", folder]

    def edit(folder):
        with (folder / "CMakeLists.txt").open("a") as lists:
            lists.write("# my edit\n")

    whole, arguments = start("whole")
    cuweld(*arguments)
    edit(whole)
    for number in (1, 2, 3, 5):
        folder, arguments = start(str(number))
        assert killed_at_rename(number, *arguments)
        edit(folder)
        cuweld(*arguments)
        files, expected = snapshot(folder), snapshot(whole)
        assert files["CMakeLists.txt"] == expected["CMakeLists.txt"], number
        assert files.keys() == expected.keys(), number


def test_an_edit_that_clashes_with_a_killed_command_is_kept_and_named(tides):
    assert killed_at_rename(2, "add", "kernel", KERNEL, "-C", tides)
    lists = tides / "CMakeLists.txt"
    mine = lists.read_text().replace("src/saxpy.cu", "src/saxpy.cu src/mine.cu")
    lists.write_text(mine)
    result = cuweld("add", "kernel", KERNEL, "-C", tides, status=2)
    assert "Finished" not in result.text
    assert "CMakeLists.txt.cuweld" in result.stderr
    assert lists.read_text() == mine
    assert "src/scale.cu" in (tides / "CMakeLists.txt.cuweld").read_text()


def test_a_rewritten_file_is_still_the_same_file(tmp_path):
    write_files(tmp_path / "tree", dict.fromkeys(["linked.cu", "owned.cu"], OLD_CALL))
    linked, owned = tmp_path / "tree/linked.cu", tmp_path / "tree/owned.cu"
    os.link(linked, tmp_path / "elsewhere.cu")
    owned.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(owned, 1234, 1235)
    before = owned.stat()
    cuweld("check", "--fix", tmp_path / "tree")
    assert linked.samefile(tmp_path / "elsewhere.cu")
    assert "cudaDeviceSynchronize" in linked.read_text()
    assert "cudaDeviceSynchronize" in owned.read_text()
    for field in ("st_uid", "st_gid", "st_mode"):
        assert getattr(owned.stat(), field) == getattr(before, field)


def test_a_read_only_file_is_left_alone(tides):
    write_files(tides, {"old.cu": OLD_CALL})
    for name in ("old.cu", "CMakeLists.txt"):
        (tides / name).chmod(0o444)
    before = snapshot(tides)
    assert "old.cu was not fixed: it is read-only" in cuweld("check", "--fix", tides, status=1).text
    assert "chmod u+w" in cuweld("add", "kernel", KERNEL, cwd=tides, status=2).stderr
    assert snapshot(tides) == before


def test_a_kept_original_is_as_private_as_it_was(tmp_path):
    write_files(tmp_path, FIND_CUDA)
    (tmp_path / "CMakeLists.txt").chmod(0o600)
    cuweld("adopt", tmp_path)
    for name in ("CMakeLists.txt", ".cuweld/originals/CMakeLists.txt"):
        assert (tmp_path / name).stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
def test_a_closed_stream_changes_nothing(tmp_path, tides, closed):
    run("sh", "-c", f'"$0" new "$1" {closed}', CUWELD, tmp_path / "again/tides")
    assert snapshot(tmp_path / "again/tides") == snapshot(tides)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_stopping_leaves_no_scratch_folder(tmp_path, stop):
    makefile = "app: main.cu\n\ttouch started; sleep 60\n\tnvcc main.cu -o app\n"
    write_files(tmp_path / "app", {"Makefile": makefile, "main.cu": "int main() {}"})
    before = snapshot(tmp_path / "app")
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    adopt = subprocess.Popen(
        [CUWELD, "adopt", tmp_path / "app"],
        env=environment(TMPDIR=scratch),
        # A test runner that was started in the background passes on that it ignores these.
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
    )
    while not list(scratch.rglob("started")):
        assert adopt.poll() is None
        time.sleep(0.02)
    adopt.send_signal(stop)
    assert adopt.wait(timeout=30) == -stop
    assert list(scratch.iterdir()) == []
    assert snapshot(tmp_path / "app") == before
