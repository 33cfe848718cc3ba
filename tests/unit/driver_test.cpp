// The emulator's nvcc: from a command line to options, and from CUDA to plain C++.

#include "driver/options.hpp"
#include "driver/rewrite.hpp"
#include "helpers.hpp"
#include "support/pattern.hpp"

namespace cuweld::driver {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Options options_of(std::string_view line) { return read_options(split(line, ' ')); }

std::string rewritten(std::string_view text) {
  Preprocessed file(text);
  return rewrite(file, {}).text;
}

/// Rewriting leaves blanks in place of what it removes.
std::string without_blanks(std::string_view text) { return replace_all(text, " ", ""); }

}  // namespace

TEST(DriverOptions, TheGoal) {
  const std::map<std::string_view, Goal> goals = {{"a.cu", Goal::link},
                                                  {"-c a.cu", Goal::compile},
                                                  {"--device-c a.cu", Goal::compile},
                                                  {"-M -c a.cu", Goal::dependencies},
                                                  {"-dlink a.o", Goal::device_link},
                                                  {"-lib a.o", Goal::archive},
                                                  {"--dlink-time-opt --jobserver a.o", Goal::link}};
  for (const auto& [line, goal] : goals) {
    EXPECT_EQ(options_of(line).goal, goal) << line;
  }
}

TEST(DriverOptions, FlagsGoToTheirTools) {
  const Options options =
      options_of("-DA,B -I inc -Xcompiler -Wall,-fPIC -lm -Xlinker -z,defs -dc -O2 -o k.o k.cu");
  EXPECT_THAT(options.preprocessor_flags, ElementsAre("-DA", "-DB", "-Iinc"));
  EXPECT_THAT(options.compiler_flags, ElementsAre("-Wall", "-fPIC"));
  EXPECT_THAT(options.linker_flags, ElementsAre("-lm", "-Wl,-z", "-Wl,defs"));
  EXPECT_THAT(options.inputs, ElementsAre("k.cu"));
  EXPECT_EQ(options.output, "k.o");
  EXPECT_EQ(options.optimisation, "2");
  EXPECT_TRUE(options.separable);
  EXPECT_THAT(options_of("--default-stream per-thread a.cu").preprocessor_flags,
              ElementsAre("-DCUDA_API_PER_THREAD_DEFAULT_STREAM=1"));
  EXPECT_THAT(options_of("-forward-unknown-to-host-compiler -Wall a.cu").compiler_flags,
              ElementsAre("-Wall"));
}

TEST(DriverOptions, Refusals) {
  const std::map<std::string_view, std::string_view> causes = {
      {"-fPIC a.cu", "nvcc has no option '-fPIC'"},
      {"-openmp a.cu", "nvcc has no option '-openmp'"},
      {"-ptx a.cu", "-ptx asks for GPU code, which the emulator does not make"},
      {"-m32 a.cu", "the emulator cannot build 32-bit code"},
      {"a.cu -o", "nothing follows -o"}};
  for (const auto& row : causes) {
    EXPECT_EQ(refusal_of([&] { options_of(row.first); }), row.second);
  }
}

TEST(Rewrite, CudaBecomesPlainCxx) {
  const std::map<std::string_view, std::string_view> rows = {
      {"void f() { k<<<1, 2>>>(x); }", "void f() { (::cuweld::emulator::Launch(1, 2), k(x)); }"},
      {"void f() { n::k<T><<<g, b, 0, s>>>(); }",
       "void f() { (::cuweld::emulator::Launch(g, b, 0, s), n::k<T>()); }"},
      {"__host__ __device__ int f() { return 1; }", "int f() { return 1; }"},
      {"__device__ void f() { printf(\"a\"); }",
       "void f() { printf(\"a\"); }\nasm(\".set printf, cuweld_printf\");\n"
       "asm(\".set __printf_chk, cuweld_checked_printf\");\n"},
      {"template <> struct ::n::S<int> : B {};", "template <> struct n::S<int> : B {};"},
      {"__device__ void f(int* __restrict__ p) {}", "void f(int* p) {}"},
      {"#pragma unroll\nint a;", "\nint a;"}};
  for (const auto& [cuda, cxx] : rows) {
    EXPECT_EQ(without_blanks(rewritten(cuda)), without_blanks(cxx));
  }
}

TEST(Rewrite, HostCodeStaysAsItIs) {
  for (const char* text : {"void f() { printf(\"k<<<1, 1>>>() __device__\"); }",
                           "template <> void operator<<<int>(A&, int);", "A<B<C<int>>> a;"}) {
    EXPECT_EQ(rewritten(text), text);
  }
}

TEST(Rewrite, AKernelNamesItsOwnInstance) {
  const std::map<std::string_view, std::string_view> rows = {
      {"__global__ void k(int) {}", "(&k)"},
      {"template <class T, int... n> __global__ void k() {}", "(&k<T, n...>)"},
      {"template <int n, bool b = n < 2, class U = V<n ? 1 : 2>> __global__ void k() {}",
       "(&k<n, b, U>)"},
      {"template <template <class> class C, typename T::type v> __global__ void k() {}",
       "(&k<C, v>)"},
      {"template <class T> requires A<T> && requires(T x) { x; } __global__ void k() {}",
       "(&k<T>)"},
      {"template <> __global__ void k<int>(int) {}", "(&k<int>)"},
      {"template <> __global__ void k(int) {}", "(&k<>)"}};
  for (const auto& [kernel, address] : rows) {
    EXPECT_THAT(rewritten(kernel), HasSubstr(address)) << kernel;
  }
}

TEST(Rewrite, AKernelsBodyFollowsItsRequirements) {
  EXPECT_THAT(
      rewritten("template <class T> __global__ void k() requires requires { T(); } { go(); }"),
      HasSubstr("requires { T(); } { struct cuweld_head"));
}

TEST(Rewrite, OnlyTheDeviceHasAKernelsBodyAndBounds) {
  const std::string_view kernel = "__global__ void __launch_bounds__(64) k() { work(); }";
  for (const Side side : {Side::host, Side::device, Side::both}) {
    Preprocessed file(kernel);
    const std::string text = rewrite(file, {.side = side}).text;
    EXPECT_EQ(contains(text, "work()"), side != Side::host);
    EXPECT_EQ(contains(text, "max_threads(64)"), side != Side::host);
  }
}

// `true` says that only another thread can end the loop.
TEST(Rewrite, LoopsThatMayWaitLetOthersRun) {
  const std::map<std::string, std::string> rows = {
      {"while (!*flag) {}", "watch(true)"},
      {"while (!*flag) sum += 1;", "watch(true)"},
      {"do { n = *flag; } while (n != 2);", "watch(true)"},
      {"while (!*flag) work();", "watch(false)"},
      {"while (!flag[n]) n = n + 1;", "watch(false)"},
      {"while (!*flag) if (++n > 9) break;", "watch(false)"},
      {"for (n = 0; n < 9; ++n) if (*flag) break;", "watch(false)"},
      {"again: if (!*flag) goto again;", "poll(true)"},
      {"while (!hidden()) {}", "work(false)"},
      {"while (n < 9) if (*flag) ++n;", "watch(false)"},
      {"while (!*flag) table[1](sum);", "watch(false)"},
      {"for (n = 0; n < 9; ++n) sum += flag[n];", ""},
      {"do { sum = 1; } while (0);", ""}};
  for (const auto& [loop, call] : rows) {
    const std::string text = rewritten("__device__ void f(volatile int* flag) { " + loop + " }");
    EXPECT_EQ(search(text, R"((?:watch|work|poll)\((?:true|false)\))")[0], call) << loop;
  }
}

TEST(Rewrite, WhatIsNotEmulatedIsRefusedAtItsLine) {
  const std::map<std::string, std::string> causes = {
      {"__global__ void k() { cudaDeviceSynchronize(); }", "CUDA 12 removed"},
      {"__global__ void __cluster_dims__(2) k() {}", "__cluster_dims__ is not emulated"},
      {"void f() { k<<<1, 1>>>; }", "this launch is incomplete"}};
  for (const auto& row : causes) {
    EXPECT_THAT(refusal_of([&] { rewritten("# 7 \"mine.cu\"\n\n" + row.first); }),
                testing::StartsWith("mine.cu:8: " + row.second));
  }
}

RC_GTEST_PROP(Rewrite, NoLineMoves, ()) {
  const std::string text = made_of(
      "__global__ void\nk(int* x,\nint) {\n__shared__ int s[4];\nwhile (*x) {}\n}\n|"
      "void f() { k\n<<<1,\n2>>>\n(p, 1); }\n|__constant__ float\nc[2];\n|"
      "__device__ void g() { asm(\"a\"\n\"b\"); }\n|__launch_bounds__(1,\n2) void h();\n|"
      "__device__ void v(volatile int* p) { if (*p) p[0\n] +=\np[1]; }\n");
  RC_ASSERT(std::ranges::count(rewritten(text), '\n') == std::ranges::count(text, '\n'));
}

}  // namespace cuweld::driver
