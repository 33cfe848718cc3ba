from harness import PROGRAM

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
