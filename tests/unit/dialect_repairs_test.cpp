// Where the repairs of MSVC's dialect and of clashing names must hold back, and what they write in
// the rarer cases. tests/trees/permissive/ has a program that runs.

#include "fixed_files.hpp"

namespace cuweld {

TEST(DialectRepairs, SoundCodeIsLeftAlone) {
  for (const char* const text : {
           "#define E 2\n#include <vector>\n",
           "#include <thrust/sort.h>\n#define E 2\n#include <thrust/sort.h>\n",
           "#define E 2\n#undef E\n#include <thrust/sort.h>\n",
           "#include <string>\nint data;\nvoid f() { using namespace std; }",
           "namespace own { int index; }\ntypedef unsigned int uint;",
           "float random(float low, float high) { return low; }",
           "struct V {}; void f(V& v); V& g(); void h(V* p) { V v; f(v); f(g()); f(p[0]); f(*p); }",
           "struct V {}; void f(V& v); void f(const V& v); void h() { f(V()); }",
           "struct B { int m; }; template <class T> struct D : B { int f() { return m; } };",
           "#define SAY(a, ...) f(a, __VA_ARGS__)\nvoid g() { SAY(1, 2); }",
           "void f() { size_t a, b; cudaMemGetInfo(&a, &b); }",
           "static struct Point { int x; } origin;",
       }) {
    EXPECT_EQ(text_after_fix("a.cu", text), "") << text;
  }
}

TEST(DialectRepairs, AParameterThatIsChangedGetsAnOverload) {
  const std::string start = "struct V { int x; };\nvoid f(V& v) { ++v.x; }";
  const std::string end = "\nvoid g() { f(V()); }";
  EXPECT_EQ(text_after_fix("a.cpp", start + end),
            start + "\ninline void f(V&& v) { return f(v); }" + end);
}

TEST(DialectRepairs, ARenameLeavesMembersAndTheLibrarysFunction) {
  EXPECT_EQ(text_after_fix("a.cu",
                           "int time; struct S { int time; int f() { return time; } };\n"
                           "void g(S s) { time = s.time + time(0); }"),
            "int my_time; struct S { int time; int f() { return time; } };\n"
            "void g(S s) { my_time = s.time + time(0); }");
}

TEST(DialectRepairs, NoRenameIsCertainIfAMacroMayMeanALocal) {
  EXPECT_EQ(text_after_fix("a.cu", "#define NEXT index++\nint index; void f(int index) { NEXT; }"),
            "");
}

TEST(DialectRepairs, AHeaderInAnotherSystemsFolderIsChosenBySystem) {
  EXPECT_EQ(text_after_fix("a.cpp", "#include <GLUT/glut.h>\n"),
            "#ifdef __linux__\n#include <GL/glut.h>\n#else\n#include <GLUT/glut.h>\n#endif\n");
}

TEST(DialectRepairs, ACLibraryDoesNotShieldTheStandardHeadersFromAMacro) {
  EXPECT_THAT(text_after_fix("a.cu", "#define min(a, b) a\n#include <png.h>\n#include <string>\n"),
              testing::HasSubstr("#undef min\n#include <string>\n#pragma pop_macro(\"min\")"));
}

TEST(DialectRepairs, AContainersHeaderHasSizeTOnlyInStd) {
  EXPECT_EQ(text_after_fix("a.cpp", "#include <vector>\nsize_t n;"),
            "#include <vector>\n#include <stddef.h>\nsize_t n;");
}

RC_GTEST_PROP(DialectRepairs, AnyTextIsSafeToFix, ()) {
  text_after_fix(
      "a.cu",
      made_of("struct V|template<class T>|template|V& v|V(1)|f|operator|+|-|(|(|)|)|{|}|;|,|"
              ":|::|<|>|=|.|int index|index|return |enum E|static |\n#define E |\n| |##|"
              "\n#include <thrust/sort.h>\n|cudaMemGetInfo|&|for each| in |T::x y"));
}

}  // namespace cuweld
