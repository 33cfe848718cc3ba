// What `add kernel` decides for a Python project: the call, zeroing, 16-bit floats and gradients.

#include "helpers.hpp"
#include "kernel/overwriting.hpp"
#include "kernel/python_call.hpp"
#include "kernel/python_declaration.hpp"
#include "kernel/small_floats.hpp"
#include "kernel/subscripts.hpp"

namespace cuweld {
namespace {

Extent read_extent(const std::string& text) {
  const Tokens tokens(text);
  return Extent::read(tokens, {0, tokens.size()});
}

std::string python_call_of(const std::string& parameters) {
  const KernelDeclaration kernel =
      with_python_defaults(read_kernel_declaration("f(" + parameters + ")", ""));
  return describe_python_call("f", choose_python_call(kernel));
}

/// The names of those that need no zeroing, with a space between them.
std::string overwritten_by(const std::string& body, const std::string& over = {}) {
  static const Folder folder;
  static const SourceTree tree(folder.path());
  TypeFinder types(tree, {});
  const KernelDeclaration kernel = read_kernel_declaration(
      "f(const float x[m][n], float y[m][n], float z[m][n], float sums[n], int m, int n)", "");
  const KernelLaunch launch = choose_launch(kernel, over, "", types);
  const std::string flat = with_flat_subscripts(body, kernel);
  return fmt::format("{}", fmt::join(overwritten_arrays(kernel, launch, flat), " "));
}

std::string widened(const std::string& body) {
  static const KernelDeclaration kernel = read_kernel_declaration(
      "template <class T> f(const T x[n], const int at[n], T y[n], T a, int n)", "float,half");
  return with_wide_arithmetic(body, kernel, "T");
}

}  // namespace

TEST(PythonCall, TakesWhatItCanFromTheArrays) {
  const std::map<std::string, std::string> rows = {
      {"const float a[m][k], const float b[k][n], float c[m][n], int m, int n, int k",
       "f(a, b, *, c=None)"},
      {"const float x[n + 2], float y[n], int n", "f(x, *, y=None)"},
      {"const float x[n + 2 * r], float y[n], int n, int r", "f(x, r, *, y=None)"},
      {"const float x[n + 2 * r], const float w[2 * r + 1], float y[n], int n, int r",
       "f(x, w, *, y=None)"},
      {"const float x[n / 2], float y[n], int n", "f(x, n=None, *, y=None)"},
      {"const float x[h * w], float y[h * w], int h, int w", "f(x, h, w, *, y=None)"},
      {"const int v[n], int counts[bins], int n, int bins", "f(v, bins=None, *, counts=None)"},
      {"float x[n], size_t n, float factor", "f(factor, *, n=None, x=None)"},
      {"const float in[n], float out[n], int n, cudaStream_t s", "f(in_, *, out=None)"},
      {"const float x[n], float* scratch, float y[n], int n", "f(x, *, scratch, y=None)"},
      {"const float* x, float* y, int n", "f(x, y, n)"},
      {"const int v[n], int counts[bins], int n, int bins = 256u",
       "f(v, bins=256, *, counts=None)"},
      {"float a = 1E-5f, double b = -2., float c = 1e20, long d = -100, bool e = true",
       "f(a=1e-05, b=-2.0, c=1e20, d=-100, e=True)"},
  };
  for (const auto& [parameters, call] : rows) {
    EXPECT_EQ(python_call_of(parameters), call);
  }
}

RC_GTEST_PROP(PythonCall, EveryExtentGetsItsTrueValue, ()) {
  const auto axis = rc::gen::elementOf(
      split("m|n|k|3|n + 2|2 * k + 1|m * n|n / 2|m + k|n + n|40 - m|(k - 1) * 3", '|'));
  const KernelDeclaration kernel = read_kernel_declaration(
      fmt::format("f(const float a[{}][{}], const float b[{}], float y[{}], int m, int n, int k)",
                  *axis, *axis, *axis, *axis),
      "");
  const Sizes truth = {{"m", *rc::gen::inRange(1, 30)},
                       {"n", *rc::gen::inRange(1, 30)},
                       {"k", *rc::gen::inRange(1, 30)}};
  Sizes known;
  for (const ExtentSource& source : choose_python_call(kernel).extents) {
    if (source.value) {
      const ArrayAxis& given = source.axes.at(0);
      known[axis_length] = given.array->shape[given.number].value(truth).value_or(-1);
      RC_ASSERT(source.value->value(known) == truth.at(source.name));
    }
    known[source.name] = truth.at(source.name);
  }
  for (const KernelParameter& parameter : kernel.parameters) {
    RC_ASSERT(product_of(parameter.shape).value(known).has_value());
  }
}

TEST(Extent, IsNotSolvedWhereSeveralValuesWouldFit) {
  for (const std::string text : {"n / 2", "n % 4", "n * m", "n + n", "m"}) {
    EXPECT_FALSE(read_extent(text).solved_for("n", Extent("length")).has_value()) << text;
  }
}

TEST(Overwriting, AnArrayIsLeftUnzeroedOnlyIfEveryElementIsSet) {
  const std::map<std::string, std::string> rows = {
      {"y[i][j] = x[i][j];", "y"},
      {"float v = x[i][j]; y[i * n + j] = v; z[i][j] = y[i][j];", "y z"},
      {"float s = 0; for (int p = 0; p < n; ++p) { s += x[i][p]; } y[i][j] = s;", "y"},
      {"y[i][j] = 1; y[i][j] += 2; atomicAdd(&sums[j], 1);", "y"},
      {"sums[j] = 1;", ""},
      {"y[i][j] += 1;", ""},
      {"y[i][j] = y[i][j] + 1;", ""},
      {"y[j][i] = 1;", ""},
      {"if (j > 0) y[i][j] = 1;", ""},
      {"if (j > 0) { z[i][j] = 1; y[i][j] = 1; }", ""},
      {"if (j > 0) z[i][j] = 1; else y[i][j] = 1;", ""},
      {"if (j == 0) return; y[i][j] = 1;", ""},
      {"j /= 2; y[i][j] = 1;", ""},
      {"reflect(j); y[i][j] = 1;", ""},
      {"float* row = y + i * n; y[i][j] = row[j];", ""},
      {"#if 0\n;y[i][j] = 1;\n#endif", ""},
      {"", ""},
  };
  for (const auto& [body, names] : rows) {
    EXPECT_EQ(overwritten_by(body), names) << body;
  }
  EXPECT_EQ(overwritten_by("y[i][j] = 1;", "i:m,j:n-1"), "");
}

TEST(SmallFloats, AreReadAsFloatsAndWrittenAsTheyAre) {
  const std::map<std::string, std::string> rows = {
      {"y[i] = a * x[i];", "y[i] = Wide<T>(a) * Wide<T>(x[i]);"},
      {"y[i] = exp(x[at[i]]);", "y[i] = exp(Wide<T>(x[at[i]]));"},
      {"T v = x[i]; y[i] = v * T(2);", "Wide<T> v = x[i]; y[i] = v * Wide<T>(2);"},
      {"auto v = x[i];", "auto v = Wide<T>(x[i]);"},
      {"const T* row = x + i; y[i] = -row[1];", "const T* row = x + i; y[i] = -Wide<T>(row[1]);"},
      {"y[i] = float(x[i]) / sizeof(T);", "y[i] = float(x[i]) / sizeof(T);"},
      {"y[i] *= a;", "y[i] = Wide<T>(y[i]) * Wide<T>(a);"},
      {"y[i + 1] -= x[i] - 1;", "y[i + 1] = Wide<T>(y[i + 1]) - (Wide<T>(x[i]) - 1);"},
      {"if (i) y[i] /= f(1, 2), ++k;", "if (i) y[i] = Wide<T>(y[i]) / (f(1, 2)), ++k;"},
      {"y[k++] += 1; y[next()] += 1;", "y[k++] += 1; y[next()] += 1;"},
      {"exchange(y[i], y[0]);", "exchange(y[i], y[0]);"},
      {"y[i] = p.a * p.x[i];", "y[i] = p.a * p.x[i];"},
      {"y[i] = __hmul(x[i], a);", "y[i] = __hmul(x[i], a);"},
  };
  for (const auto& [body, wide] : rows) {
    EXPECT_EQ(widened(body), wide);
  }
}

TEST(SmallFloats, PlainOnesAreReadAsFloats) {
  const KernelDeclaration kernel =
      read_kernel_declaration("f(const __half x[n], const float w[n], __half y[n], int n)", "");
  EXPECT_EQ(plain_small_floats(kernel), std::set<std::string>{"__half"});
  EXPECT_EQ(with_wide_arithmetic("__half v = x[i] * w[i]; y[i] = v;", kernel, "__half"),
            "float v = float(x[i]) * w[i]; y[i] = v;");
}

TEST(SmallFloats, LongSumsInAnArrayAreDoubted) {
  const KernelDeclaration kernel = read_kernel_declaration(
      "template <class T> f(const T x[n], T y[n], float wide[n], int n)", "float,half");
  const std::map<std::string, bool> rows = {
      {"for (int j = 0; j < n; ++j) y[i] += x[j];", true},
      {"for (int j = 0; j < n; ++j) { for (int k = 0; k < n; ++k) { y[k] -= x[j]; } }", true},
      {"atomicAdd(&y[0], x[i]);", true},
      {"atomicAdd(y + 1, x[i]);", true},
      {"atomicAdd(&wide[0], x[i]);", false},
      {"y[i] += x[i];", false},
      {"for (int j = 0; j < n; ++j) y[j] += x[j];", false},
      {"T sum = 0; for (int j = 0; j < n; ++j) { sum += x[j]; } y[i] += sum;", false},
  };
  for (const auto& [body, is_doubted] : rows) {
    EXPECT_EQ(!doubt_about_sums(body, kernel, "T").empty(), is_doubted) << body;
  }
}

RC_GTEST_PROP(SmallFloats, WideningOnlyAddsConversions, ()) {
  const std::string body = made_of("x[i]|y[i]|x[at[i]]| a | T | v | = |*|&|;|,|(v)|(x[i])|(T)");
  const auto letters_of = [](std::string text) {
    text = replace_all(text, "Wide<T>", "");
    std::erase_if(text,
                  [](char letter) { return letter == 'T' || letter == '(' || letter == ')'; });
    return text;
  };
  const std::string wide = widened(body);
  RC_ASSERT(letters_of(wide) == letters_of(body));
  RC_ASSERT(std::ranges::count(wide, '(') == std::ranges::count(wide, ')'));
}

}  // namespace cuweld
