"""GPUS and PERCENT. With no GPU, the launcher is linked to a runtime that claims to have some."""

import json
import sys

import pytest

from harness import BOTH_CMAKES, HAS_GPU, run

PRETEND = """
    #include <stdlib.h>
    int __wrap_cudaGetDeviceCount(int* count) {
      *count = atoi(getenv("PRETEND_GPUS"));
      return 0;
    }
"""
# Each test notes which GPUs it may see, and which tests are running at the end of its wait.
NOTE = """
    import json, os, pathlib, sys, time
    name, company = sys.argv[1], int(sys.argv[2])
    mark = pathlib.Path(name + ".running")
    mark.write_text(os.environ.get("CUDA_VISIBLE_DEVICES", ""))
    running = {}
    for step in range(2000):
        for path in pathlib.Path().glob("*.running"):
            if not path.with_suffix(".done").exists() and path.read_text():
                running[path.stem] = path.read_text()
        if len(running) >= company and step > 20:
            break
        time.sleep(0.01)
    pathlib.Path(name + ".json").write_text(json.dumps(running))
    mark.with_suffix(".done").touch()
"""
TESTS = f"""
    enable_testing()
    set(note "{sys.executable}" ${{PROJECT_SOURCE_DIR}}/note.py)
    foreach(name IN ITEMS half1 half2)
      cuweld_add_test(NAME ${{name}} COMMAND ${{note}} ${{name}} 2 PERCENT 50)
    endforeach()
    foreach(name IN ITEMS whole1 whole2 whole3)
      cuweld_add_test(NAME ${{name}} GPUS 1 COMMAND ${{note}} ${{name}} 1)
    endforeach()
    cuweld_add_test(NAME pair COMMAND ${{note}} pair 1 GPUS 2 PERCENT 10)
    if(PRETEND)
      target_sources(cuweld_test_launcher PRIVATE pretend.c)
      target_link_options(cuweld_test_launcher PRIVATE -Wl,--wrap=cudaGetDeviceCount)
    endif()
"""


def notes(project, *flags, **variables):
    for ending in ("running", "done", "json"):
        for path in project.build_folder.glob(f"[hwp]*.{ending}"):
            path.unlink()
    log = project.ctest("-j8", *flags, **variables)
    paths = project.build_folder.glob("[hwp]*.json")
    return log, {path.stem: json.loads(path.read_text()) for path in paths}


def check_one_gpu(project, **variables):
    log, seen = notes(project, **variables)
    assert "the test needs 2 GPUs, and this machine has 1" in log
    assert "pair (Skipped)" in log
    assert set(seen["half1"]) == {"half1", "half2"}
    assert all(set(seen[f"whole{n}"]) == {f"whole{n}"} for n in (1, 2, 3))


@BOTH_CMAKES
@pytest.mark.skipif(HAS_GPU, reason="there is a real one")
def test_tests_share_the_gpus_of_the_machine_that_runs_them(project, cmake):
    project.cmake = cmake
    project.write(TESTS, files={"pretend.c": PRETEND, "note.py": NOTE}).configure("-DPRETEND=ON")
    project.build()
    assert project.ctest("-j8", PRETEND_GPUS=0).count("(Skipped)") == 6
    check_one_gpu(project, PRETEND_GPUS=1, CUDA_VISIBLE_DEVICES=None)

    _, seen = notes(project, "-E", "half", PRETEND_GPUS=2, CUDA_VISIBLE_DEVICES="4,6")
    assert sorted(seen.pop("pair")["pair"].split(",")) == ["4", "6"]
    assert {running[name] for name, running in seen.items()} == {"4", "6"}
    assert all(len(set(running.values())) == len(running) for running in seen.values())

    own = project.folder / "own.json"
    gpus = [{"gpus": [{"id": "2", "slots": 100}]}]
    own.write_text(json.dumps({"version": {"major": 1, "minor": 0}, "local": gpus}))
    flags = ("-R", "whole1", "--resource-spec-file", own)
    _, seen = notes(project, *flags, PRETEND_GPUS=3, CUDA_VISIBLE_DEVICES=None)
    assert seen == {"whole1": {"whole1": "2"}}


@pytest.mark.skipif(not HAS_GPU, reason="it needs a GPU")
def test_tests_share_a_real_gpu(project):
    if len(run("nvidia-smi", "-L").stdout.splitlines()) != 1:
        pytest.skip("it is written for one GPU")
    project.write(TESTS, files={"note.py": NOTE}).configure()
    project.build()
    check_one_gpu(project)


def test_misuse_is_explained(project):
    cases = {
        "cuweld_add_test(NAME t COMMAND app PERCENT 0)": "from 1 to 100",
        "cuweld_add_test(NAME t COMMAND app PERCENT 50%)": "PERCENT is '50%'",
        "cuweld_add_test(NAME t COMMAND app GPUS)": "nothing follows GPUS",
        "cuweld_discover_tests(app GPUS 1.5)": "GPUS is '1.5'",
        "cuweld_discover_tests(kernels)": "which is not a program",
        "cuweld_discover_tests(app PROPERTIES LABELS a b)": "a name without a value",
    }
    project.refuses(cases, "-DCUWELD_EMULATE=ON")
