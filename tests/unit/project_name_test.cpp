#include "scaffold/project_name.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <regex>

namespace cuweld {

TEST(ProjectName, OrdinaryNamesPass) {
  for (const char* name : {"my-app", "MyApp", "x", "heat_2d", "version", "tester"}) {
    EXPECT_FALSE(objection_to_name(name)) << name;
  }
}

TEST(ProjectName, SuggestionsStayClose) {
  EXPECT_EQ(suggest_name("2d"), "my-2d");
  EXPECT_EQ(suggest_name("Héllo Wörld"), "hello-world");
  EXPECT_EQ(suggest_name("a;b"), "a-b");
  EXPECT_EQ(suggest_name("?"), "my-project");
}

RC_GTEST_PROP(ProjectName, EverySuggestionIsAccepted, (const std::string& name)) {
  RC_ASSERT(!objection_to_name(suggest_name(name)));
}

RC_GTEST_PROP(ProjectName, AcceptedNamesGiveIdentifiers, ()) {
  const auto name = *rc::gen::container<std::string>(rc::gen::elementOf(std::string("aZ9-_")));
  const std::regex identifier("[a-z][a-z0-9]*(_[a-z0-9]+)*");
  RC_ASSERT(objection_to_name(name).has_value() ||
            std::regex_match(identifier_for(name), identifier));
}

}  // namespace cuweld
