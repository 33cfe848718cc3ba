import json

import pytest

from harness import BOTH_CMAKES, HAS_GPU, NEW_CMAKE, run

CASES = """
    #include <gtest/gtest.h>
    extern "C" int answer();
    TEST(Kernel, Answers) { EXPECT_EQ(answer(), 42); }
    TEST(Kernel, Fails) { EXPECT_EQ(answer(), 43); }
    TEST(Kernel, SkipsItself) { atexit([] { puts("[info] done"); }); GTEST_SKIP(); }
    TEST(Kernel, DISABLED_Later) {}
    struct Broken : testing::Test { static void SetUpTestSuite() { FAIL(); } };
    TEST_F(Broken, NeverRuns) {}
    using Texts = testing::TestWithParam<const char*>;
    TEST_P(Texts, Pass) { EXPECT_STREQ(getenv("GIVEN"), "a]=] b"); }
    INSTANTIATE_TEST_SUITE_P(Odd, Texts, testing::Values("[;", "]"));
"""
PROJECT = """
    find_package(GTest REQUIRED)
    enable_testing()
    add_executable(cases cases.cpp kernel.cu)
    target_link_libraries(cases PRIVATE GTest::gtest_main)
    cuweld_use_cuda(cases)
    cuweld_discover_tests(
      cases TEST_PREFIX gpu. PERCENT 25 PROPERTIES PASS_REGULAR_EXPRESSION "" LABELS "one;two" ENVIRONMENT "GIVEN=a]=] b"
    )
    add_executable(needs_driver needs_driver.c)
    cuweld_discover_tests(needs_driver)
"""
FILES = {"cases.cpp": CASES, "needs_driver.c": "int main(void) { return 127; }"}
NAMES = ["Kernel.Answers", "Kernel.Fails", "Kernel.SkipsItself", "Kernel.DISABLED_Later"]
NAMES += ["Broken.NeverRuns", "Odd/Texts.Pass/0", "Odd/Texts.Pass/1"]


def outcomes(log):
    summary = log[log.index("tests passed") :]
    lines = [line.split(" - ")[1].split() for line in summary.splitlines() if " - " in line]
    return {words[0]: words[1].strip("()") for words in lines}


@BOTH_CMAKES
@pytest.mark.skipif(HAS_GPU, reason="it is about a machine with no GPU")
def test_each_case_is_skipped_without_a_device(project, cmake):
    project.cmake = cmake
    project.write(PROJECT, files=FILES).configure()
    assert "cases_NOT_BUILT" in project.ctest("-N")
    project.build()
    expected = {f"gpu.{name}": "Skipped" for name in NAMES} | {"needs_driver": "Skipped"}
    assert outcomes(project.ctest()) == expected | {"gpu.Kernel.DISABLED_Later": "Disabled"}
    assert project.ctest(CUWELD_REQUIRE_GPU=1, status=8).count("(Failed)") == 7

    ctest = cmake.with_name("ctest")
    first = json.loads(run(ctest, "--show-only=json-v1", cwd=project.build_folder).stdout)["tests"][
        0
    ]
    properties = {one["name"]: one["value"] for one in first["properties"]}
    assert properties["LABELS"] == ["one", "two"]
    assert properties["RESOURCE_GROUPS"] == [{"requirements": [{".type": "gpus", "slots": 25}]}]


@pytest.mark.platforms
def test_each_case_runs_with_a_device(project):
    project.cmake = NEW_CMAKE
    project.write(PROJECT, files=FILES)
    project.configure("-GNinja Multi-Config", f"-DCUWELD_EMULATE={not HAS_GPU}")
    project.build()
    log = project.ctest("-C", "debug", "-j4", status=8)
    assert outcomes(log) == {
        "gpu.Kernel.Fails": "Failed",
        "gpu.Broken.NeverRuns": "Failed",
        "gpu.Kernel.SkipsItself": "Skipped",
        "gpu.Kernel.DISABLED_Later": "Disabled",
        "needs_driver": "Failed",
    }
    assert log.count("  Passed  ") == 3
    assert "lists no GoogleTest case: --gtest_list_tests ended with '127'" in log
