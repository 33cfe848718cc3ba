#include <gtest/gtest.h>

#include "source/launch_syntax.hpp"
#include "source/outline.hpp"

namespace cuweld {
namespace {

std::string last_callee_in(std::string_view code) {
  const Tokens tokens(code);
  Index at = tokens.size();
  while (at > 0 && !starts_launch(tokens, at)) {
    --at;
  }
  return tokens.text(read_launch(tokens, at).value_or(LaunchSyntax{}).callee);
}

}  // namespace

TEST(Declarations, AKernelsArgumentsMayHaveALessThan) {
  for (const std::string callee : {"k<N < 4>", "n::k<T, N < 4>", "k<A<int>, N < 4, M < 2>"}) {
    EXPECT_EQ(last_callee_in("f(); " + callee + "<<<1, 1>>>(x);"), callee);
  }
  EXPECT_EQ(read_outline("void f() { k<N < 4><<<1, 1>>>(x); }").launches.at(0).text, "k");
}

TEST(Declarations, ALessThanBeforeALaunchIsNoPartOfIt) {
  for (const std::string before : {"if (n < 4)", "n < 4 ?", "b = n < 4;", "j<1><<<1, 1>>>(x),"}) {
    EXPECT_EQ(last_callee_in(before + " k<2><<<1, 1>>>(x);"), "k<2>") << before;
  }
}

TEST(Declarations, ADeviceVariableMayHaveAConstantInParentheses) {
  for (const char* const code :
       {"const int y = 3; __device__ int x(y);",
        "constexpr int y = 3; __constant__ int w(y); __device__ int x(y + 1);"}) {
    const Outline outline = read_outline(code);
    EXPECT_TRUE(outline.functions.empty()) << code;
    EXPECT_TRUE(outline.outer_names.contains("x")) << code;
  }
}

TEST(Declarations, ATypeInParenthesesIsAParameter) {
  for (const char* const code :
       {"struct y; __device__ int x(y);", "using y = const int; __device__ int x(y);",
        "struct A { static const int y = 1; }; __device__ int x(y);"}) {
    EXPECT_EQ(read_outline(code).functions.size(), 1U) << code;
  }
}

}  // namespace cuweld
