// From a C header to a Fortran module.

#include "bind/fortran_text.hpp"
#include "bind/module_writer.hpp"
#include "helpers.hpp"

namespace cuweld {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Binding bound(const std::string& header) {
  const Folder folder({{"api.h", header}});
  return write_module("api", (folder.path() / "api.h").string(), {}, "");
}

}  // namespace

TEST(Bind, DeclarationsBecomeFortran) {
  const std::map<std::string, std::string_view> rows = {
      {"void f(int n);", "integer(c_int), value :: n"},
      {"void f(double x);", R"(subroutine f(x) bind(c, name="f"))"},
      {"float f(void);", "real(c_float) :: f"},
      {"void f(const float x[]);", "real(c_float), intent(in) :: x(*)"},
      {"void f(void* data);", "type(c_ptr), value :: data"},
      {"void f(int (*each)(int));", "type(c_funptr), value :: each"},
      {"struct item { double at[2][3]; };", "real(c_double) :: at(3, 2)"},
      {"enum mode { slow = -1 };", "slow = -1"},
      {"#define LIMIT (2 * 8)", "LIMIT = 16"},
  };
  for (const auto& [header, fortran] : rows) {
    EXPECT_THAT(bound(header + "\n").text, HasSubstr(fortran));
  }
}

TEST(Bind, WhatFortranCannotCallIsNamed) {
  const Binding binding = bound("int print(const char* format, ...);\nvoid plain(void);\n");
  EXPECT_EQ(binding.functions, 1U);
  EXPECT_THAT(binding.notes, ElementsAre(HasSubstr("not bound: print")));
}

TEST(Bind, NamesFitFortran) {
  FortranNames names;
  EXPECT_EQ(names.claim("fast"), "fast");
  EXPECT_EQ(names.claim("FAST"), "FAST_2");
  EXPECT_EQ(names.claim("_item"), "x_item");
  EXPECT_EQ(names.claim("c_int"), "c_int_2");
  EXPECT_EQ(names.claim(std::string(70, 'a')), std::string(63, 'a'));
  EXPECT_EQ(names.claim(std::string(71, 'a')), std::string(61, 'a') + "_2");
}

TEST(Bind, AnArgumentIsRenamedOnlyForATypeThatItWouldHide) {
  const std::string text = bound(
                               "struct a { int i; }; struct b { int i; };"
                               "void f(struct a a, int b, int x);")
                               .text;
  EXPECT_THAT(text, HasSubstr("subroutine f(a_2, b, x)"));
}

TEST(Bind, TextStaysText) {
  EXPECT_EQ(string_literal("say \"hi\"\n"), R"("say ""hi""" // char(10))");
  EXPECT_EQ(string_literal(""), R"("")");
}

RC_GTEST_PROP(Bind, WrappingKeepsEveryWordAndFitsTheLine, ()) {
  const std::string statement = "call f(" + made_of("a, |a_long_argument_name, |\"a b\", ") + "z)";
  const std::string text = wrapped(2, statement);
  RC_ASSERT(replace_all(text, "&\n      ", "") == "  " + statement + "\n");
  for (const std::string& line : split(text, '\n')) {
    RC_ASSERT(line.size() <= 132U);
  }
}

}  // namespace cuweld
