import re

from harness import NEW_CMAKE, PROGRAM

TESTED = PROGRAM + "enable_testing()\ncuweld_add_test(NAME answer COMMAND app)"


def test_no_device_is_a_visible_skip_or_a_failure(project):
    project.write(TESTED).configure()
    project.build("--target", "app")
    log = project.ctest()
    assert "answer (Skipped)" in log
    assert "no usable CUDA device" in log
    assert "answer (Skipped)" in project.ctest(CUWELD_REQUIRE_GPU="OFF")
    assert "answer (Failed)" in project.ctest(CUWELD_REQUIRE_GPU="1", status=8)

    project.configure(CUWELD_REQUIRE_GPU="1")
    assert "answer (Failed)" in project.ctest(status=8)
    project.configure()
    assert "answer (Skipped)" in project.ctest()
    project.configure("-DCUWELD_REQUIRE_GPU=ON")
    assert "answer (Failed)" in project.ctest(status=8)


def test_the_projects_own_launcher_comes_first(project):
    project.cmake = NEW_CMAKE
    own = f"-DCMAKE_TEST_LAUNCHER={NEW_CMAKE};-E;echo;started by"
    project.write(TESTED).configure(own, "-DCUWELD_EMULATE=ON")
    project.build()
    assert re.search(r"(?m)^1: started by \S+/cuweld_test_launcher --run", project.ctest())
