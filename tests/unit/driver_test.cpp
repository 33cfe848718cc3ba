// The emulator's nvcc: from a command line to options, and from CUDA to plain C++.

#include "driver/options.hpp"
#include "driver/rewrite.hpp"
#include "helpers.hpp"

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
      {"__device__ void f() { printf(\"a\"); }", "void f() { cuweld_printf(\"a\"); }"},
      {"__device__ void f() { log.printf(\"a\"); }", "void f() { log.printf(\"a\"); }"},
      {"__device__ void f(int* __restrict__ p) {}", "void f(int* p) {}"},
      {"__device__ void f() { asm(\"exit;\"); }", "void f() { cuweld_inline_ptx(); }"},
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

TEST(Rewrite, AKernelLaunchesItsOwnBody) {
  EXPECT_THAT(rewritten("__global__ void __launch_bounds__(64) k(int* x, int) { *x = 1; }"),
              HasSubstr(R"(("k", ::cuweld::emulator::max_threads(64), x, cuweld_parameter_3))"));
}

TEST(Rewrite, WhatIsNotEmulatedIsRefusedAtItsLine) {
  const std::map<std::string, std::string> causes = {
      {"__global__ void k() { k<<<1, 1>>>(); }", "a launch from device code"},
      {"__global__ void __cluster_dims__(2) k() {}", "thread block clusters"},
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
      "__device__ void g() { asm(\"a\"\n\"b\"); }\n|__launch_bounds__(1,\n2) void h();\n");
  RC_ASSERT(std::ranges::count(rewritten(text), '\n') == std::ranges::count(text, '\n'));
}

}  // namespace cuweld::driver
