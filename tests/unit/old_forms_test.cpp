// The repairs of forms that only MSVC takes, or that C++ has dropped, and repairs that call for
// others.

#include "fixed_files.hpp"

namespace cuweld {
namespace {

/// The tree counts as Visual Studio's. The result is empty if the file is left alone.
std::string fixed_for_linux(const std::string& path, const std::string& text,
                            const std::string& header = "") {
  return files_after_fix({{path, text}, {"a.h", header}, {"a.props", "<Project/>"}})[path];
}

struct OldForm {
  const char* text;
  const char* repaired_piece;
};

void expect_repaired_forms(const std::string& path, const std::vector<OldForm>& forms) {
  for (const OldForm& form : forms) {
    EXPECT_THAT(fixed_for_linux(path, form.text), testing::HasSubstr(form.repaired_piece))
        << form.text;
  }
}

}  // namespace

TEST(OldForms, WhatTheStandardsDroppedIsRepaired) {
  expect_repaired_forms(
      "a.cu",
      {{"#define SAY(text) puts(\"> \"text)", "\"> \" text"},
       {"#define MAKE(T) template void f(T) throw(E);", "f(T) noexcept(false);"},
       {"auto p = &(std::ostringstream() << 1);", "ostringstream().flush() << 1"},
       {"void f(int a) { g(std::make_pair<int, int>(a, 1)); }", "std::pair<int, int>(a"},
       {"int* f() { return false; }", "return 0;"},
       {"bool f(std::ifstream& in) { return in; }", "return bool(in);"},
       {"void f(std::ifstream& in) { bool b = getline(in, s); }", "= bool(getline(in, s));"},
       {"void f(std::ifstream& in) { while ((in >> n) != NULL) {} }", "bool((in >> n)) != NULL"},
       {"int a; const N = 5; void f() { auto int j; }", "const int N = 5; void f() { int j; }"},
       {"using namespace std; void f() { g(s.begin(), tolower); }", ", ::tolower)"}});
}

TEST(OldForms, WhatOnlyMsvcTakesIsRepaired) {
  expect_repaired_forms(
      "a.cu",
      {{"struct A { friend __device__ static A f(A); };", "friend __device__ A f"},
       {"template <class T> typename T* S<T>::p = 0;", "> T* S<T>"},
       {"void f(__in const int& a, __out int* b);", "f(const int& a, int* b)"},
       {"struct S sealed { virtual void f() abstract; };", "S final { virtual void f() = 0;"},
       {"struct E : public std::exception { E(const char* m) : std::exception(m) {} };",
        "public std::runtime_error { E(const char* m) : std::runtime_error(m)"},
       {"void f() { v.swap(std::vector<int>()); }", "std::vector<int>().swap(v);"},
       {"#include <filesystem>\nnamespace fs = std::experimental::filesystem;",
        "= std::filesystem;"},
       {"#define STEPS 8\n#pragma unroll STEPS\n", "unroll 8"},
       {"#define FAST false;\n#if FAST\n#endif\n", "FAST false\n"},
       {"template <class T> struct S { template <class T> friend void g(S<T>); };",
        "<class OtherT> friend void g(S<OtherT>)"},
       {"template <class T> struct D : B<T> { D() : B(1) {} };", ": B<T>(1)"},
       {"auto s = \"in \" __FUNCTION__;", "\"in \" CUWELD_FUNCTION;"},
       {"template <class T> struct B { using U = T; }; template <class T> struct D : B<T> { U u; "
        "};",
        "{ using typename B<T>::U; U u;"},
       {"struct V { int x; }; V operator-(V& v) { return V(-v.x); } V g(); void f() { V v = -g(); "
        "}",
        "operator-(const V& v)"},
       {"int a; unsigned int main() {}", "int a; int main"},
       {"#include <X11/Xlib.h>\nstruct Complex {};", "#undef Complex\nstruct"},
       {"struct P { int x; P(P& other) { x = other.x; } };", "P(const P& other)"},
       {"template <class T> T f(T t) { return g(t); } template <class T> T g(T t) { return t; }",
        "template <class T> T g(T t);\n"}});
}

TEST(OldForms, SoundCodeIsLeftAlone) {
  for (const char* const text : {
           R"x(#define WAIT(s) f("1"_s, "a" s))x",
           "#define FAIL(x) throw(x)\nvoid f() throw(); void g() { if (a) throw(1); }",
           "#include <sstream>\nauto s = (std::ostringstream() << 1).str();",
           "void f() { g(std::make_pair<int, int>(h(), 1)); }",
           "int* f() { auto g = [] { return false; }; return 0; }",
           "#include <fstream>\nbool f(std::ifstream& in, int n) { return in >> n && n >> 1; }",
           "struct {} const x = {}; template <typename T, typename T::U* p> void f();",
           "template <template <class T> class A, template <class T> class B> void f();",
           "#define TIMED 0\n#if TIMED == 1\n__int64 n;\n#endif",
           "#include <sstream>\nauto& s = (const std::ostream&)(std::ostringstream() << 1);",
           "void f(int __in) { g(__in, 1); }",
           "struct E : public std::exception { E(const E& e) : std::exception(e) {} };",
           "#define STOP return;\nconst int steps = 8;\n#pragma unroll steps\n",
           "struct P { int x; P(P& other) { other.x = 0; } };",
       }) {
    EXPECT_EQ(fixed_for_linux("a.cu", text), "") << text;
  }
  EXPECT_EQ(
      fixed_for_linux(
          "a.cu",
          "template <class T> struct B { using U = T; };\n"
          "template <class T> struct D : B<T> { typedef typename T::template X<1>::Y U; U u; };"),
      "");
}

TEST(OldForms, MissingHeadersAreAdded) {
  expect_repaired_forms(
      "a.cpp",
      {{"#define TIMED 1\n#if TIMED == 1\nint n = INT_MAX;\n#endif", "#include <limits.h>"},
       {"#include < time.h >", "#include <time.h>"},
       {"#include <thrust/device_ptr.h>\nint n = thrust::reduce(a, b);", "<thrust/reduce.h>"},
       {"#include <vector>\nint* p = NULL;", "#include <stddef.h>"},
       {"#include <vector>\nvoid f() { sort(v.begin(), v.end()); }", "<algorithm>"}});
}

TEST(OldForms, Json11KeepsItsNullAsAPointer) {
  expect_repaired_forms("json11.cpp", {{"class N : Value<Json::NUL, std::nullptr_t> {};",
                                        "NUL, std::add_pointer<void>::type>"}});
}

TEST(OldForms, ThrustsNamesAreDeclaredOneByOne) {
  expect_repaired_forms("a.cu",
                        {{"#include <thrust/sort.h>\nusing namespace thrust;\nint count;\n"
                          "void f(device_vector<int> v) { sort(v.begin(), v.end()); }",
                          "#include <thrust/device_vector.h>\nusing thrust::device_vector;\n"
                          "using thrust::sort;\nint count;"}});
}

TEST(OldForms, AFunctionThatAHeaderOffersIsNoLongerInline) {
  const std::string text = "#include \"a.h\"\ninline void f() {}";
  EXPECT_EQ(fixed_for_linux("a.cpp", text, "void f();"), "#include \"a.h\"\nvoid f() {}");
  EXPECT_EQ(fixed_for_linux("a.cpp", text, "void f(int n);"), "");
}

TEST(OldForms, FixingGivesNoLeaveToReplaceAFileOfTheUsers) {
  const Folder folder(FileSet{{"a.cpp", "void main() {}"}, {"part/CMakeLists.txt", "# theirs"}});
  const Project project(folder.path());
  Plan plan(folder.path());
  plan.write("part/CMakeLists.txt", "# ours");
  const auto find = [](const Project& tree) { return check(tree).findings; };
  plan_fixes_until_settled(project, find(project), find, plan);
  EXPECT_THAT(refusal_of([&] { std::ignore = plan.checked_changes(); }),
              testing::HasSubstr("part/CMakeLists.txt"));
}

TEST(OldForms, AClashThatARepairBringsIsRepairedToo) {
  EXPECT_EQ(fixed_for_linux("a.cpp", "int index;\nvoid f() { memset(&index, 0, 4); }"),
            "#include <string.h>\nint my_index;\nvoid f() { memset(&my_index, 0, 4); }");
}

RC_GTEST_PROP(OldForms, AnyTextIsSafeToFix, ()) {
  fixed_for_linux(
      "a.cu", made_of("\n#define M(a) |\n#pragma unroll |\n|\"s\"|a|throw|(|(|)|)|{|}|;|,|<|>|&|"
                      "ostringstream|make_pair|return |false|bool |ifstream |getline|==|0|"
                      "template|class T|struct S|:|public |exception|.swap|vector|goto E;|E:|"
                      "int* p = "));
}

}  // namespace cuweld
