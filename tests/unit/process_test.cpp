#include "support/process.hpp"

#include <gtest/gtest.h>

namespace cuweld {

TEST(Process, PassesMoreThanAPipeHoldsBothWays) {
  const std::string text(3'000'000, 'x');
  EXPECT_EQ(run_process({.arguments = {"cat"}, .input = text}).output, text);
}

TEST(Process, SurvivesAChildThatDoesNotRead) {
  EXPECT_EQ(run_process({.arguments = {"false"}, .input = std::string(3'000'000, 'x')}).status, 1);
}

TEST(Process, ReportsAMissingProgram) {
  const Outcome outcome = run_process({.arguments = {"/no/such/program"}});
  EXPECT_EQ(outcome.status, 127);
  EXPECT_EQ(outcome.trouble, "no such file or directory");
}

TEST(Process, GivesUpOnAHungChild) {
  const Outcome outcome =
      run_process({.arguments = {"sleep", "600"}, .time_limit = std::chrono::seconds(0)});
  EXPECT_EQ(outcome.trouble, "it did not finish in time");
}

TEST(Process, ChangesTheEnvironment) {
  const std::string all =
      run_process({.arguments = {"env"}, .environment = {{"ADDED", "a b"}, {"HOME", ""}}}).output;
  EXPECT_NE(all.find("ADDED=a b\n"), std::string::npos);
  EXPECT_EQ(all.find("\nHOME="), std::string::npos);
}

}  // namespace cuweld
