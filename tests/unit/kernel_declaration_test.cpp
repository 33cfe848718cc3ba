// From the text of `add kernel` to shapes, a launch and a body.

#include "helpers.hpp"
#include "kernel/body.hpp"
#include "kernel/launch.hpp"
#include "kernel/test_sizes.hpp"

namespace cuweld {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string gemm =
    "gemm(const float a[m][k], const float b[k][n], float c[m][n], int m, int n, int k)";

Extent extent_of(const std::string& text) {
  const Tokens tokens(text);
  return Extent::read(tokens, {0, tokens.size()});
}

/// A kernel in a project that has no files.
struct Kernel {
  explicit Kernel(const std::string& text, const std::string& over = {},
                  const std::string& reduction = {})
      : declaration(read_kernel_declaration(text, "")),
        launch(choose_launch(declaration, over, reduction, types)) {}

  Folder folder;
  SourceTree tree{folder.path()};
  TypeFinder types{tree, {}};
  KernelDeclaration declaration;
  KernelLaunch launch;
};

KernelBody read_example(const std::string& text, bool is_reduction = false,
                        KernelLaunch::Origin origin = KernelLaunch::Origin::shape) {
  static const Kernel kernel(
      "f(float a[m][n], float b[l][m][n + 1], int x[n], int l, int m, int n)");
  KernelLaunch launch = kernel.launch;
  launch.reduction = is_reduction ? "sum" : "";
  launch.origin = origin;
  return read_body(text, kernel.declaration, launch, "");
}

std::string body_of(const std::string& text, bool is_reduction = false) {
  return read_example(text, is_reduction, KernelLaunch::Origin::stated).text;
}

}  // namespace

TEST(Extent, IsWrittenForEachLanguage) {
  const Extent extent = extent_of("(n-1)%(2*2)*m");
  EXPECT_EQ(extent.text(), "(n - 1) % 4 * m");
  EXPECT_EQ(extent_of("n - 2").wide_text(), "int64_t(n) - 2");
  EXPECT_EQ(extent_of("n % 4").fortran_text({{"n", "n_2"}}), "n_2 - n_2 / 4 * 4");
  EXPECT_EQ(extent_of("2 * n").fortran_text({{"n", "n"}}), "2 * int(n, c_size_t)");
  EXPECT_EQ(extent_of("in / 2").python_text(), "in_ // 2");
  EXPECT_EQ(extent.value({{"n", 8}, {"m", 5}}), 15);
}

RC_GTEST_PROP(Extent, ItsTextHasItsValue, ()) {
  std::string text = "m";
  for (const std::string& step : some_of("+ n|- 3|* m|/ 2|% n|(|- (n - m)|* (n / 2)")) {
    if (text.size() < 30) {
      text = step == "(" ? fmt::format("({})", text) : fmt::format("{}{}", text, step);
    }
  }
  RC_PRE(Tokens(text).size() <= 32);
  const Sizes sizes = {{"m", 17}, {"n", 5}};
  const Extent extent = extent_of(text);
  RC_ASSERT(extent_of(extent.text()).value(sizes) == extent.value(sizes));
}

TEST(KernelDeclaration, AnArrayOfAnyRankIsOnePointer) {
  const KernelDeclaration kernel = read_kernel_declaration(
      "__global__ void f(const float a[static m][n+1], float *__restrict__ b, float c[], int m, "
      "int n)",
      "");
  EXPECT_EQ(kernel.parameters[0].type, "const float*");
  EXPECT_EQ(shape_text(kernel.parameters[0].shape), "[m][n + 1]");
  EXPECT_EQ(kernel.parameters[1].type, "float*");
  EXPECT_TRUE(kernel.parameters[2].shape.empty());
}

RC_GTEST_PROP(KernelDeclaration, AnyTextIsReadOrRefused, ()) {
  const std::string text =
      "f(" + made_of("float |int n|x|[|]|[n]|,|*|(|)|const |+|<|>|::|=|0|&") + ")";
  refusal_of([&] {
    const Kernel kernel(text);
    RC_ASSERT(kernel.launch.bounds.size() <= 15U);
  });
}

TEST(KernelLaunch, FollowsTheFirstArrayThatIsWritten) {
  const Kernel kernel(gemm);
  EXPECT_EQ(shape_text(kernel.launch.bounds), "[m][n]");
  EXPECT_THAT(kernel.launch.indices, ElementsAre("i", "j"));
  EXPECT_THAT(Kernel("f(float x[i][k][2], int i, int k)").launch.indices,
              ElementsAre("j", "l", "m"));
  EXPECT_EQ(shape_text(Kernel(gemm, "row:m, p : k-1").launch.bounds), "[m][k - 1]");
  EXPECT_EQ(Kernel("f(float r[1], const float x[n], int n)", "", "max").launch.array, "x");
}

TEST(KernelLaunch, AGuessSaysSo) {
  const Kernel flat("gemm(const float* A, float* C, int M, int N)");
  EXPECT_THAT(describe_launch(flat.declaration, flat.launch, 1),
              HasSubstr("i < N. That is a guess"));
  const Kernel lone("f(float* a, int imax, int jmax)");
  EXPECT_THAT(describe_launch(lone.declaration, lone.launch, 1),
              HasSubstr("one thread. That is a guess"));
}

TEST(KernelLaunch, ASignedExtentStaysSigned) {
  Kernel kernel("f(float y[n], const float w[2 * r + 1], size_t n, int r)");
  EXPECT_EQ(wide_type_for(extent_of("r"), kernel.declaration, kernel.types), "int64_t");
  EXPECT_EQ(wide_type_for(extent_of("n - r"), kernel.declaration, kernel.types), "size_t");
}

TEST(KernelLaunch, BadShapesAreRefusedWithTheReason) {
  struct Row {
    std::string declaration;
    std::string_view reason;
    std::string over = {};
    std::string reduction = {};
  };
  const std::vector<Row> rows = {
      {"f(float x[q], int n)", "unknown extent q"},
      {"f(float x[n], float n)", "not an integer"},
      {"f(const float x[n], int n)", "no array to write"},
      {"f(float x[][3])", "leaves an extent out"},
      {"f(float x[n, m], int n, int m)", "comma"},
      {"f(float x(n), int n)", "parentheses"},
      {"f(float x[2 - 2])", "less than 1"},
      {"f(float x[n / 0], int n)", "divides by zero"},
      {"f(float x[99999999999 * 99999999999])", "too large"},
      {"f(float x[n++], int n)", "no extent"},
      {"f(int a = 1, int b)", "b has no default"},
      {"f(cudaStream_t a, cudaStream_t b)", "two streams"},
      {"f(float x[n], int n)", "name of a parameter", "n:n"},
      {"f(float x[n], int n)", "unknown extent m", "i:m"},
      {"f(float x[n], int n)", "not an index and its bound", "i<n"},
      {"f(float x[n], int n)", "the shape [1]", "", "sum"},
      {"f(float x[n], float r[1], int n)", "x and r are not const", "", "sum"},
      {"f(const float* x, float r[1], int n)", "no shape to run over", "", "sum"},
      {"f(const float x[n], cuComplex r[1], int n)", "cannot work on", "", "min"},
  };
  for (const Row& row : rows) {
    EXPECT_THAT(refusal_of([&] { return Kernel(row.declaration, row.over, row.reduction).launch; }),
                HasSubstr(row.reason));
  }
}

TEST(KernelBody, SubscriptsBecomeFlat) {
  const std::map<std::string, std::string> rows = {
      {"a[i][j] = 1", "a[i * n + j] = 1;"},
      {"a[i * n + j] = 1;", "a[i * n + j] = 1;"},
      {"a[i + 1][j - 1] = 1;", "a[(i + 1) * n + j - 1] = 1;"},
      {"a[i][j & 1] = 1;", "a[i * n + (j & 1)] = 1;"},
      {"a[x[i]][int(a[0][j])] = 1;", "a[(x[i]) * n + int(a[0 * n + j])] = 1;"},
      {"float* row = a[i + 1];", "float* row = a + (i + 1) * n;"},
      {"x[j] = std::max(j - 1, 0);", "x[j] = max(j - 1, 0);"},
      {"b[i][j][k] = 1;", "b[(i * m + j) * (n + 1) + k] = 1;"},
      {"x[i] = p.a[i][j]; // a[i][j]", "x[i] = p.a[i][j]; // a[i][j]"},
  };
  for (const auto& [typed, flat] : rows) {
    EXPECT_EQ(body_of(typed), "  " + flat + "\n");
  }
}

TEST(KernelBody, AnIndexInAnUnrelatedExtentGetsANote) {
  EXPECT_THAT(read_example("a[i][j] = x[i];").doubt,
              HasSubstr("uses i in x[n], and the launch has i < m"));
  EXPECT_EQ(read_example("a[i][j] = x[j] + b[0][i][j];").doubt, "");
}

TEST(KernelBody, OneThatLeavesOutAnIndexOfItsShapeIsRefused) {
  EXPECT_THAT(refusal_of([] { read_example("a[i] = 0;"); }), HasSubstr("never uses the index j"));
}

TEST(KernelBody, CsComplexFunctionsBecomeCudas) {
  const Kernel kernel("f(double _Complex z[n], int n)");
  EXPECT_EQ(read_body("z[i] = cexp(I * creal(z[i]));", kernel.declaration, kernel.launch, "Z").text,
            "  z[i] = cuda::std::exp(Z(0, 1) * cuda::std::real(z[i]));\n");
}

TEST(KernelBody, GetsALineForEachStatement) {
  EXPECT_EQ(body_of("int s[] = {1, 2}; for (;;) { if (i) break; } x[i] = s[0]"),
            "  int s[] = {1, 2};\n  for (;;) {\n    if (i) break;\n  }\n  x[i] = s[0];\n");
  EXPECT_EQ(body_of("\r\n    if (i)\r\n      x[i] = 1;\r\n"), "  if (i)\n    x[i] = 1;\n");
  EXPECT_EQ(body_of("x[i] * 2", true), "  return x[i] * 2;\n");
}

TEST(KernelBody, WhatWouldBreakTheFileOrTheResultIsRefused) {
  const std::map<std::string, std::string_view> rows = {
      {"if (i) { x[i] = 1;", "unbalanced braces"},
      {"} void g() {", "unbalanced braces"},
      {"x[i = 1;", "unbalanced brackets"},
      {"x[i] = 1; /* note", "comment that is not closed"},
      {"puts(\"a);", "quote that is not closed"},
      {"x[i] = 1; // \\", "backslash"},
      {"__syncthreads();", "other threads"},
      {"x[threadIdx.x] = 1;", "several elements"},
      {"int j = 0;", "one of its indices"},
      {"x[j] = std::clamp(j, 0, 1);", "nvcc does not take"},
      {"return x[i];", "returns a value"},
      {"a[i, j] = 1;", "no element of a[m][n]"},
      {"a(i, j) = 1;", "no element of a[m][n]"},
      {"b[i][j] = 1;", "no element of b"},
      {"for (int n = 0; n < 3; ++n) a[i][n] = 1;", "hides an extent"},
  };
  for (const auto& row : rows) {
    EXPECT_THAT(refusal_of([&] { body_of(row.first); }), HasSubstr(row.second));
  }
  EXPECT_THAT(refusal_of([] { body_of("x[i] = 1;", true); }), HasSubstr("returns nothing"));
  EXPECT_EQ(body_of("puts(\"}\"); /* { */"), "  puts(\"}\"); /* { */\n");
}

RC_GTEST_PROP(KernelBody, WhatIsAcceptedCannotReachOutOfItsFunction, ()) {
  const std::string typed = made_of("a|[i]|[|]|{|}|(|)|;|\"|'|/*|*/|//|\n|\\| |x|return ");
  std::string code;
  if (refusal_of([&] { code = "{\n" + body_of(typed) + "}"; }) == "no error") {
    const Tokens tokens(code);
    RC_ASSERT(tokens.partner(0) == tokens.size() - 1);
  }
}

TEST(TestSizes, EachPairOfExtentsComesInBothOrders) {
  Kernel kernel(gemm);
  std::vector<Sizes> runs = choose_test_sizes(kernel.declaration, kernel.launch, kernel.types);
  ASSERT_EQ(runs.size(), 2U);
  for (const auto& [one, other] : {std::pair("m", "n"), std::pair("m", "k"), std::pair("n", "k")}) {
    EXPECT_LT((runs[0][one] - runs[0][other]) * (runs[1][one] - runs[1][other]), 0);
  }
}

TEST(TestSizes, FitTheShapes) {
  const auto runs_of = [](const std::string& text, const std::string& over = {}) {
    Kernel kernel(text, over);
    return choose_test_sizes(kernel.declaration, kernel.launch, kernel.types);
  };
  EXPECT_GT(extent_of("n - 9 * r").value(runs_of("f(float y[n - 9 * r], int n, int r)").at(0)), 0);
  const std::vector<Sizes> padded = runs_of("f(float a[m][lda], int m, int n, int lda)", "i:m,j:n");
  EXPECT_GT(padded.front().at("lda"), padded.front().at("n"));
  EXPECT_GT(padded.back().at("lda"), padded.back().at("n"));
  EXPECT_TRUE(runs_of("f(float a[100000][100000])").empty());
}

}  // namespace cuweld
