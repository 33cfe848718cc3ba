#include "scaffold/plan.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <toml++/toml.h>

#include "scaffold/manifest.hpp"

namespace cuweld {

TEST(Plan, AFailurePartWayTakesEverythingBack) {
  const TemporaryFolder root;
  write_file(root.path() / "z", "mine");
  EXPECT_THROW(apply({.root = root.path(), .files = {{"a/b", "1"}, {"z/c", "2"}}}), Error);
  EXPECT_EQ(std::distance(fs::directory_iterator(root.path()), {}), 1);
  EXPECT_EQ(read_file(root.path() / "z"), "mine");
}

TEST(Plan, OverwritesNothing) {
  const TemporaryFolder root;
  write_file(root.path() / "a", "mine");
  EXPECT_THROW(apply({.root = root.path(), .files = {{"a", "new"}}}), Error);
  EXPECT_EQ(read_file(root.path() / "a"), "mine");
}

TEST(Manifest, HashIgnoresOnlyLineEnds) {
  EXPECT_EQ(content_hash("a\r\nb\r\n"), content_hash("a\nb\n"));
  EXPECT_NE(content_hash("a\rb"), content_hash("ab"));
}

RC_GTEST_PROP(Manifest, TextStaysText, ()) {
  const auto ascii = rc::gen::container<std::string>(rc::gen::inRange<char>(1, 127));
  const std::string key = *ascii;
  const std::string value = *ascii;
  const toml::table read =
      toml::parse(to_toml({.name = "n", .kind = "c", .variables = {{key, value}}, .files = {}}));
  RC_ASSERT(read["variables"][key].value_or(std::string("missing")) == value);
}

}  // namespace cuweld
