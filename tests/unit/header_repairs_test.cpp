// What `--fix` does about headers, and about code for Windows. tests/trees/old-headers/ has
// programs that run.

#include "diagnose/compat_header.hpp"
#include "diagnose/diagnose.hpp"
#include "diagnose/fixes.hpp"
#include "diagnose/reading/linux_code.hpp"
#include "helpers.hpp"

namespace cuweld {
namespace {

using testing::HasSubstr;
using testing::Not;

struct FixedTree {
  /// Only those that changed.
  FileSet files;
  Findings findings;
  std::string header;
};

FixedTree fixed_tree(const FileSet& files) {
  const Folder folder(files);
  const Project project(folder.path());
  FixedTree fixed = {{}, check(project).findings, {}};
  Plan plan(folder.path());
  plan_certain_fixes(project, fixed.findings, plan);
  fixed.files = plan.written_files();
  fixed.header = fixed.files[std::string(compat_header_name)];
  fixed.files.erase(std::string(compat_header_name));
  return fixed;
}

/// Each case has the text of `path` and what it becomes, which is empty if nothing is found.
void expect_fixed_texts(const std::string& path,
                        const std::vector<std::pair<std::string, std::string>>& cases,
                        FileSet files = {}) {
  for (const auto& [before, after] : cases) {
    files[path] = before;
    FixedTree fixed = fixed_tree(files);
    EXPECT_EQ(fixed.files[path], after) << before;
    EXPECT_EQ(fixed.findings.empty(), after.empty()) << before;
  }
}

const std::string compat_line = "#include \"cuweld_compat.h\"\n";

}  // namespace

TEST(LinuxCode, KnowsWhichBranchesLinuxReads) {
  using enum Presence;
  const std::vector<std::pair<std::string, Presence>> cases = {
      {"#ifdef _WIN32", never},
      {"#if defined(WIN32) || defined(_WIN64)\n#else", always},
      {"#if _MSC_VER >= 1400 && OTHER", never},
      {"#if defined(__linux__)\n#elif OTHER", never},
      {"#if defined _WIN32 || OTHER", maybe},
      {"#ifdef OTHER\n#ifndef _WIN32", maybe},
      {"#ifndef GUARD\n#define GUARD", always},
      {"#define TIMING\n#ifdef TIMING", always},
  };
  for (const auto& [lines, presence] : cases) {
    EXPECT_EQ(LinuxCode(lines + "\nx").at_line(9), presence) << lines;
  }
}

RC_GTEST_PROP(HeaderRepairs, AnyTextIsSafeToFix, ()) {
  const std::string text = made_of(
      "#include <windows.h>|#include <cutil.h>|\n|\n|\r\n|#if |#else|#endif|#define |/*|*/|(|)|{|}|"
      "goto E;|E:|int n = 1;|void main|class A|A::|throw|unsigned int|enum "
      "|CUDA_SAFE_CALL|DWORD|FLT_MAX| |;|\"%I64d|"
      ": thrust::unary_function<|>|std::sqrtf");
  fixed_tree({{"a.cu", text}});
}

TEST(HeaderRepairs, WindowsHeadersAreGuarded) {
  expect_fixed_texts(
      "a.cu", {{"#include <Windows.h>\r\n#include <conio.h> // keys\r\nint a;\r\n",
                "#ifdef _WIN32\r\n#include <Windows.h>\r\n#include <conio.h> // "
                "keys\r\n#endif\r\nint a;\r\n"},
               {"#include <io.h> /* a\nb */", "#ifdef _WIN32\n#include <io.h> /* a\nb */\n#endif"},
               {"#include <windows.h>\nDWORD a;",
                "#ifdef _WIN32\n#include <windows.h>\n#endif\n" + compat_line + "DWORD a;"},
               {"#include <windows.h>\ntypedef char BYTE; BYTE a;",
                "#ifdef _WIN32\n#include <windows.h>\n#endif\ntypedef char BYTE; BYTE a;"},
               {"#ifdef _MSC_VER\n#include <windows.h>\n__int64 a;\n#endif", ""},
               {"#if OS == 2\n#include <windows.h>\n#endif", ""}});
}

TEST(HeaderRepairs, RealWin32CodeGetsOnlyAdvice) {
  const FixedTree fixed = fixed_tree({{"a.cu", "#include <windows.h>\nHWND window; DWORD a;"}});
  ASSERT_EQ(fixed.findings.size(), 1);
  EXPECT_THAT(fixed.findings[0].fix, HasSubstr("HWND"));
  EXPECT_FALSE(fixed.findings[0].is_error);
  EXPECT_TRUE(fixed.files.empty());
}

TEST(HeaderRepairs, MicrosoftsLibraryNeedsNoHeaderToBeFound) {
  const std::string code = "void f(char* s) { sprintf_s(s, 2, \"\"); __int64 n; }";
  EXPECT_THAT(
      fixed_tree({{"a.cu", code}}).header,
      testing::AllOf(HasSubstr("sprintf_s"), HasSubstr("__int64"), Not(HasSubstr("fopen"))));
  expect_fixed_texts(
      "a.cu", {{"#include \"port.h\"\n" + code, ""}},
      {{"port.h", "#define sprintf_s snprintf"}, {"build.sh", "nvcc -D__int64=long a.cu"}});
}

TEST(HeaderRepairs, ASourceThatLinuxDoesNotBuildIsLeft) {
  expect_fixed_texts(
      "other.cpp", {{"#include <windows.h>\n", ""}},
      {{"a.cpp", ""}, {"CMakeLists.txt", "project(p CXX)\nadd_executable(a a.cpp)"}});
}

TEST(HeaderRepairs, IncludesAreSpelledForLinux) {
  std::vector<std::pair<std::string, std::string>> cases;
  for (const auto& [before, after] :
       std::vector<std::pair<std::string, std::string>>{{"<gl\\GLU.h>", "<GL/glu.h>"},
                                                        {"<Stdio.h>", "<stdio.h>"},
                                                        {R"("..\\inc\\vec.H")", "\"../Inc/Vec.h\""},
                                                        {"\"vec.h\"", "\"Vec.h\""},
                                                        {R"("C:\me\Vec.h")", "\"../Inc/Vec.h\""},
                                                        {"<math.h>", ""},
                                                        {"\"math.h\"", ""},
                                                        {"\"config.h\"", ""},
                                                        {"<cuComplex.h>", ""}}) {
    cases.emplace_back("#include " + before, after.empty() ? "" : "#include " + after);
  }
  expect_fixed_texts(
      "src/a.cu", cases,
      {{"Inc/Vec.h", ""}, {"src/Math.h", ""}, {"src/Config.h", ""}, {"make.sh", "touch config.h"}});
}

TEST(HeaderRepairs, AHeaderIsAddedOnlyWhereItIsSureToBeMissing) {
  const std::string copy = "void f(char* s) { memset(s, 0, INT_MAX); }";
  const std::string sort = "void f(int* a) { thrust::sort(a, a); }";
  expect_fixed_texts(
      "a.cpp", {{"#include <vector>\n" + copy,
                 "#include <vector>\n#include <string.h>\n#include <limits.h>\n" + copy},
                {"#include <cstring>\n#include <climits>\n" + copy, ""},
                {"#include <unknown.h>\n" + copy, ""},
                {"auto shader = TEXT_OF(void main() { a = sqrt(2); });", ""},
                {"#include <iostream>\nuint32_t a = rand(); std::string s;", ""},
                {"using namespace std; int count, map; int a = count + map;", ""},
                {"enum { A, FLT_MAX }; int sqrt(int); int a = sqrt(FLT_MAX), b = c.exit(1);", ""}});
  expect_fixed_texts("a.h", {{"size_t n;", "#include <stddef.h>\nsize_t n;"}},
                     {{"a.cpp", "#include \"a.h\"\n#include <stdio.h>"}});
  expect_fixed_texts("a.h", {{"size_t n;", ""}},
                     {{"a.cpp", "#include <stdio.h>\n#include \"a.h\""}});
  expect_fixed_texts("a.cu", {{copy, ""},
                              {"int n = puts(0);", "#include <stdio.h>\nint n = puts(0);"},
                              {"#include <thrust/copy.h>\n" + sort,
                               "#include <thrust/copy.h>\n#include <thrust/sort.h>\n" + sort},
                              {"#include <thrust/partition.h>\n" + sort, ""}});
}

TEST(HeaderRepairs, AHeaderThatComesAfterItsUseIsMissing) {
  const std::string use = "int n = std::numeric_limits<int>::max();";
  expect_fixed_texts("a.h", {{use, "#include <limits>\n" + use}},
                     {{"a.cpp", "#include \"a.h\"\n#include <limits>"}});
  expect_fixed_texts("a.h", {{use, ""}}, {{"a.cpp", "#include <limits>\n#include \"a.h\""}});
}

TEST(HeaderRepairs, WindowsHeaderForFilesGivesWayToUnistd) {
  const std::string call = "void f(int file) { close(file); }";
  EXPECT_THAT(fixed_tree({{"a.cpp", "#include <io.h>\n" + call}}).files["a.cpp"],
              HasSubstr("#include <unistd.h>"));
  expect_fixed_texts("a.cpp", {{"#include <fstream>\n" + call, ""}});
}

TEST(HeaderRepairs, MicrosoftsFormsBecomeStandard) {
  expect_fixed_texts(
      "a.cu",
      {{"void main() { [] { return; }(); return; }", "int main() { [] { return; }(); return 0; }"},
       {"struct A { A::A(); int A::f(); A::~A(); };", "struct A { A(); int f(); ~A(); };"},
       {"struct A { A::T f(); int n = A::g(); friend int A::h(); void k() { A::f(); } };", ""},
       {"int a = unsigned char(b), c = std::powf(a, 2);",
        "int a = (unsigned char)(b), c = ::powf(a, 2);"},
       {"F<int, unsigned int(int)> f; int g(int, unsigned int (*p)[2]);", ""},
       {"int a; template List<int>; template int f<int>();",
        "int a; template class List<int>; template int f<int>();"},
       {"void f() const throw(E);", "void f() const noexcept(false);"},
       {"void f() throw() { if (a) throw(b); throw std::exception(); }", ""},
       {"float a = cuda::std::sqrtf(2); const char* b = \"%%I64d\";", ""}});
  expect_fixed_texts("a.c", {{"void main() {}", ""}});
}

TEST(HeaderRepairs, AGotoNoLongerPassesAnInitialisation) {
  const auto function_with = [](const std::string& statements, const std::string& top = "") {
    return "void f() {\n" + top + "  if (a) { goto End; }\n" + statements + "\n}";
  };
  expect_fixed_texts(
      "a.cu",
      {{function_with("  g();\n  dim3 n(2);\n  if (b) goto End;\nEnd:\n  g();"),
        function_with("  g();\n  {\n  dim3 n(2);\n  if (b) goto End;\n  }\nEnd:\n  g();")},
       {function_with("  const int n = h();\n  float *p = h(n), *q = p;\nEnd:\n  g(p);"),
        function_with("  {\n  const int n = h();\n  p = h(n), q = p;\n  }\nEnd:\n  g(p);",
                      "  float *p, *q;\n")},
       {function_with("  g(); char* p[2] = {};\nEnd:\n  g(p);"),
        function_with("  g(); \nEnd:\n  g(p);", "  char* p[2] = {};\n")},
       {function_with("  const int n = h();\nEnd:\n  g(n);"), ""},
       {function_with("  g(n); int n = h();\nEnd:\n  g(n);"), ""},
       {function_with("  int n; n = 1; static int m = 2; { int k = 3; } return n = 2;\nEnd:;"),
        ""}});
}

TEST(HeaderRepairs, StringsThatAreNotUtf8KeepTheirBytes) {
  const std::string latin = "auto a = \"caf\xE9 1\"; // \xE9\n#define B '\xE9'";
  expect_fixed_texts("a.cu", {{latin, "auto a = \"caf\\351 1\"; // \xE9\n#define B '\\351'"},
                              {"auto a = \"caf\xC3\xA9\"; // \xE9", ""}});
  expect_fixed_texts("a.cpp", {{latin, ""}});
}

TEST(HeaderRepairs, APortOfAPosixHeaderGivesWayToTheSystems) {
  const FileSet files = {{"a.cu", "#include \"dirent.h\""},
                         {"dirent.h", "#include <windows.h>\nHANDLE h;"}};
  const FixedTree fixed = fixed_tree(files);
  EXPECT_EQ(
      fixed.files.at("dirent.h"),
      "#ifndef _WIN32\n#include_next <dirent.h>\n#else\n#include <windows.h>\nHANDLE h;\n#endif\n");
  EXPECT_EQ(fixed.findings.size(), 1);
}

TEST(HeaderRepairs, OldLibrariesGetTheirNewForms) {
  expect_fixed_texts(
      "a.cu",
      {{"#include \"nvToolsExtCudaRt.h\"", "#include \"nvtx3/nvToolsExtCudaRt.h\""},
       {"#if NEW\n#include <nvtx3/nvToolsExt.h>\n#else\n#include <nvToolsExt.h>\n#endif", ""},
       {"struct F : public thrust::unary_function<A<int>, int> {};", "struct F {};"}});
}

TEST(HeaderRepairs, ASamplesHeaderIsReplacedUnlessThisMachineHasIt) {
  const std::string code = "#include <helper_cuda.h>\nvoid f() { checkCudaErrors(g()); }";
  const std::string fixed = compat_line + "void f() { checkCudaErrors(g()); }";
  for (const std::string folder : {"/home/author/samples/common/inc", "$(SDK)/inc", "../../inc"}) {
    expect_fixed_texts("a.cu", {{code, fixed}}, {{"Makefile", "a:\n\tnvcc -I" + folder + " a.cu"}});
  }
  const Folder samples(FileSet{{"helper_cuda.h", ""}});
  expect_fixed_texts("a.cu", {{code, ""}},
                     {{"build.sh", "nvcc a.cu -I" + samples.path().string()}});
}

TEST(HeaderRepairs, TheProjectsOwnNamesAreLeftToIt) {
  const FixedTree fixed = fixed_tree(
      {{"a.cu",
        "#include <helper_cuda.h>\nvoid checkCudaErrors(int); int cutPlane(); float3 v;\n"
        "void f() { checkCudaErrors(cutPlane()); getLastCudaError(\"\"); sdkUnheardOf(); }"}});
  EXPECT_THAT(fixed.header,
              testing::AllOf(HasSubstr("getLastCudaError"), Not(HasSubstr("checkCudaErrors")),
                             Not(HasSubstr("float3"))));
  ASSERT_EQ(fixed.findings.size(), 1);
  EXPECT_EQ(fixed.findings[0].repair.warning, "there is no stand-in for sdkUnheardOf");
}

TEST(HeaderRepairs, ACarriedCutilIsReplacedOnlyIfItsLibraryIsGone) {
  const std::string call = "void f() { cutStartTimer(1); }";
  FileSet files = {{"cutil.h", "int cutStartTimer(unsigned);\n#define CUDA_SAFE_CALL(x) x"}};
  expect_fixed_texts("a.cu",
                     {{"#include \"cutil.h\"\n" + call, compat_line + call},
                      {"#include \"cutil.h\"\nvoid f() { CUDA_SAFE_CALL(g()); }", ""}},
                     files);
  files["cutil.cpp"] = "int cutStartTimer(unsigned) { return 1; }";
  expect_fixed_texts("a.cu", {{"#include \"cutil.h\"\n" + call, ""}}, files);
}

}  // namespace cuweld
