#include "scaffold/plan.hpp"

#include <toml++/toml.h>

#include "helpers.hpp"
#include "scaffold/journal.hpp"
#include "scaffold/manifest.hpp"

namespace cuweld {
namespace {

using testing::HasSubstr;

std::string refusal_to_apply(const Plan& plan) {
  return refusal_of([&] { apply_with_journal(plan, "job"); });
}

/// What a command that was to create "new" and change "list" leaves if it is killed at once.
FileSet killed_command(const std::string& list_now) {
  using namespace std::string_literals;
  return {{".cuweld-staging/journal", "job\0+new\0+list"s},
          {".cuweld-staging/0.new", "made"},
          {".cuweld-staging/1.old", "a\nb\nc\n"},
          {".cuweld-staging/1.new", "A!\nb\nc\n"},
          {"list", list_now}};
}

}  // namespace

TEST(Plan, CreatesChangesAndRemoves) {
  const Folder root({{"changed", "old"}, {"removed", "old"}});
  Plan plan(root.path());
  plan.write("changed", plan.read("changed").value_or("") + " and new");
  plan.write("a/created", "new");
  plan.remove("removed");
  apply_with_journal(plan, "job");
  EXPECT_EQ(root.files(), (FileSet{{"changed", "old and new"}, {"a/created", "new"}}));
}

TEST(Plan, AFailurePartWayTakesEverythingBack) {
  const Folder root(FileSet{{"z", "mine"}});
  Plan plan(root.path());
  plan.write("a/b", "1");
  plan.write("z/c", "2");
  EXPECT_THROW(apply_with_journal(plan, "job"), Error);
  EXPECT_EQ(std::distance(fs::directory_iterator(root.path()), {}), 1);
  EXPECT_EQ(read_file(root.path() / "z"), "mine");
}

TEST(Plan, OverwritesNothingThatItHasNotRead) {
  const Folder root(FileSet{{"a", "mine"}});
  Plan plan(root.path());
  plan.write("a", "new");
  EXPECT_THAT(refusal_to_apply(plan), HasSubstr("already exists"));
  EXPECT_EQ(root.files(), (FileSet{{"a", "mine"}}));
}

TEST(Plan, AnEditSinceItWasMadeStopsIt) {
  for (const char* edited : {"changed", "removed", "only read", "absent"}) {
    const Folder root({{"changed", "old"}, {"removed", "old"}, {"only read", "old"}});
    Plan plan(root.path());
    plan.read("only read");
    plan.read("absent");
    plan.write("changed", plan.read("changed").value_or("") + "new");
    plan.remove("removed");
    root.write(edited, "my edit");
    const FileSet before = root.files();
    EXPECT_THAT(refusal_to_apply(plan), HasSubstr("changed while cuweld was working")) << edited;
    EXPECT_EQ(root.files(), before);
  }
}

TEST(Journal, AKilledCommandIsFinished) {
  const std::map<std::string, std::string> lists = {
      {"a\nb\nc\n", "A!\nb\nc\n"},
      // The kill came while the file was being overwritten.
      {"A!b\nc\n", "A!\nb\nc\n"},
      {"a\nb\nc\nmine\n", "A!\nb\nc\nmine\n"}};
  for (const auto& [now, finished] : lists) {
    const Folder root(killed_command(now));
    EXPECT_EQ(finish_journal(root.path()).job, "job");
    EXPECT_EQ(root.files(), (FileSet{{"new", "made"}, {"list", finished}}));
  }
}

TEST(Journal, AnEditThatCannotBeMergedIsKeptAndReported) {
  const Folder root(killed_command("mine\nb\nc\n"));
  EXPECT_EQ(finish_journal(root.path()).unfinished, (FileSet{{"list", "list.cuweld"}}));
  EXPECT_EQ(root.files(),
            (FileSet{{"new", "made"}, {"list", "mine\nb\nc\n"}, {"list.cuweld", "A!\nb\nc\n"}}));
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
