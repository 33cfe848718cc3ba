#include "support/text.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "support/process.hpp"

namespace cuweld {

TEST(Text, NearestIsCloseOrAbsent) {
  EXPECT_EQ(nearest("lsit", {"new", "list"}), "list");
  EXPECT_EQ(nearest("frobnicate", {"new", "list"}), std::nullopt);
}

TEST(Text, ListedWordsMatchWhole) {
  EXPECT_TRUE(is_listed("in", "int in"));
  EXPECT_FALSE(is_listed("in", "int main"));
}

RC_GTEST_PROP(Text, SplitLosesNothing, (const std::string& text)) {
  RC_ASSERT(fmt::format("{}", fmt::join(split(text, 'a'), "a")) == text);
}

RC_GTEST_PROP(Text, AShellReadsQuotedWordsBack, (const std::string& word)) {
  const Outcome shown = run_process({.arguments = {"sh", "-c", "printf %s " + shell_quoted(word)}});
  RC_ASSERT(shown.output == word);
}

}  // namespace cuweld
