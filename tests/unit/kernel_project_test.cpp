// What `add kernel` learns from a project: its types, and the kernels that it has already.

#include "helpers.hpp"
#include "kernel/body_checks.hpp"
#include "kernel/existing_launch.hpp"
#include "kernel/languages.hpp"

namespace cuweld {
namespace {

using testing::HasSubstr;

struct Sources {
  explicit Sources(const FileSet& files) : folder(files) {}

  Folder folder;
  SourceTree tree{folder.path()};
  TypeFinder types{tree, {}};
};

std::string refusal_for(const std::string& header, const std::string& parameter,
                        const Callers& callers) {
  Sources sources(FileSet{{"types.h", header}});
  return refusal_of([&] {
    require_reachable(read_kernel_declaration("f(" + parameter + ")", ""), callers, sources.types);
  });
}

std::string grid_for(const std::string& kernel, const std::string& declared,
                     const std::string& block = {}) {
  Sources sources(FileSet{{"k.cu", "#define TILE 8\n__global__ void " + kernel}});
  const KernelDeclaration declaration = read_kernel_declaration(declared, "");
  const ExistingKernel existing = find_existing_kernel(sources.tree, declaration, {});
  const KernelLaunch launch = choose_launch(declaration, "", "", sources.types);
  const Grid grid = choose_grid(sources.tree, existing, declaration, launch, block);
  return split(describe_grid(grid, launch), '\n')[0];
}

}  // namespace

TEST(ProjectTypes, AreFoundHoweverTheyAreDefined) {
  struct Row {
    std::string header;
    std::string in_c;
    TypeFamily family = TypeFamily::record;
  };
  const std::vector<Row> rows = {
      {"struct T { int a; };", "struct T"},
      {"typedef struct { int a; } T, *Pointer;", "T"},
      {"typedef struct T T;\nstruct T { int a; };", "T"},
      {"struct __align__(16) T { int a; };", "struct T"},
      {"typedef struct { int a; } __attribute__((aligned(8))) T;", "T"},
      {"extern \"C\" { enum T { a, b }; }", "enum T", TypeFamily::enumeration},
      {"namespace a { namespace b { using T = float; } }", "a::b::T", TypeFamily::real},
      {"typedef unsigned long U;\ntypedef U T;", "T", TypeFamily::integer},
      {"#define T double // precision", "T", TypeFamily::real},
      {"typedef struct Hidden* T;", "T", TypeFamily::handle},
      {"\xef\xbb\xbfstruct T {\r\n  int a;\r\n};\r\n", "struct T"},
  };
  for (const Row& row : rows) {
    Sources sources(FileSet{{"types.h", row.header}});
    EXPECT_EQ(sources.types.find("T").c_spelling(), row.in_c) << row.header;
    EXPECT_EQ(sources.types.find("T").family, row.family) << row.header;
  }
}

TEST(ProjectTypes, OneThatCannotBeIncludedIsRefused) {
  const auto refusal = [](const FileSet& files) {
    return refusal_of([&] { Sources(files).types.find("Body"); });
  };
  EXPECT_THAT(refusal({{"a.cu", "struct Body {};"}}),
              HasSubstr("a.cu:1, which the wrapper's header"));
  EXPECT_THAT(refusal({{"a.h", "struct Body {};"}, {"b.h", "struct Body {};"}}),
              HasSubstr("both in a.h"));
  EXPECT_THAT(refusal({{"a.h", "struct Body* make(void) { struct Body {}; }"}}),
              HasSubstr("no header"));
}

TEST(ProjectTypes, AHeaderComesAfterThoseThatItCountsOn) {
  const Sources sources(
      {{"defs.h", "typedef char Byte;"},
       {"other.h", "int other;"},
       {"image.h", "struct Pixel { Byte red; };"},
       {"main.c", "#include \"other.h\"\n#include \"defs.h\"\n#include \"image.h\""}});
  TypeFinder types(sources.tree, {sources.tree.at("main.c")});
  EXPECT_THAT(types.find("Pixel").includes.project,
              testing::ElementsAre(sources.tree.at("defs.h"), sources.tree.at("image.h")));
}

TEST(ProjectTypes, WhatNvccWouldRefuseIsRefused) {
  EXPECT_THAT(refusal_for("typedef enum { no, yes } bool;\nstruct T { bool b; };", "T t", {}),
              HasSubstr("types.h:1 has bool as a name"));
  EXPECT_EQ(refusal_for("#ifndef __cplusplus\ntypedef int bool;\n#endif\nstruct T { bool b; };",
                        "T t", {}),
            "no error");

  Sources sources(FileSet{
      {"a.h",
       "struct T { int a, b; int area() const { return a * b; } __device__ int side(); };"}});
  const ValueType& type = sources.types.find("T");
  EXPECT_FALSE(type.has_pointers);
  EXPECT_THAT(
      refusal_of([&] { require_callable_on_device(Tokens("t.side() + t.area()"), type.includes); }),
      HasSubstr("calls area"));
}

RC_GTEST_PROP(ProjectTypes, EachNameThatIsReadIsInTheText, ()) {
  const std::string text =
      made_of("struct |typedef |enum |namespace |using |template |A |B |{|}|(|)|;|=|*|:|<|>|,|\n");
  for (const TypeDefinition& definition : read_type_definitions(text)) {
    RC_ASSERT(contains(text, definition.name));
  }
}

TEST(Languages, OnlyOneThatTheProjectHasRefusesAType) {
  const Callers c{.has_c = true};
  const Callers fortran{.has_fortran = true};
  const std::map<std::string, std::string> only_in_cxx = {
      {"__half x", ""},
      {"float x = 1", ""},
      {"std::complex<float>* x", ""},
      {"const T& x", "typedef int T;"},
      {"T a", "struct T { int a = 1; };"},
      {"T b", "struct T { int get() const { return 1; } };"},
      {"T c", "enum class T { a };"},
      {"T d", "#include <vector>\nstruct T { int a; };"},
      {"T e", "struct U { int a; };\nstruct T { U u; };"},
  };
  for (const auto& [parameter, header] : only_in_cxx) {
    EXPECT_EQ(refusal_for(header, parameter, {}), "no error");
    EXPECT_THAT(refusal_for(header, parameter, c), HasSubstr("cannot cross into C:"));
    EXPECT_THAT(refusal_for(header, parameter, fortran), HasSubstr("cannot cross into Fortran:"));
  }
  const std::string guarded = "struct T { int a[2 * 3];\n#ifdef __cplusplus\n  T() {}\n#endif\n};";
  for (const std::string parameter :
       {"__half* x", "curandState* x", "cuComplex x", "T x", "uint x"}) {
    EXPECT_EQ(refusal_for(guarded, parameter, c), "no error");
  }
  EXPECT_THAT(refusal_for("", "float2 x", {.has_python = true}), HasSubstr("into Python"));
  EXPECT_THAT(refusal_for("", "std::vector<int> x", {}), HasSubstr("only on the host"));
}

TEST(WrappedKernel, ItsGridFollowsItsIndices) {
  const std::string x = "int x = blockIdx.x * blockDim.x + threadIdx.x;";
  const std::string y = "int y = blockIdx.y * blockDim.y + threadIdx.y;";
  const std::map<std::string, std::string_view> rows = {
      {x + "if (x < h * w) return;", "x covers m * n in blocks of 256 threads"},
      {x + "if (x >= h) return;", "x covers m in blocks of 256 threads"},
      {x + y, "x covers n in blocks of 16 threads; y covers m in blocks of 16 threads"},
      {x + y + "if (x < h && y < w) return;",
       "x covers m in blocks of 16 threads; y covers n in blocks of 16 threads"},
      {"int x = TILE * blockIdx.x + threadIdx.x;", "x covers m * n in blocks of TILE threads"},
      {"int x = size_t(blockIdx.x) * blockDim.x + threadIdx.x;",
       "x covers m * n in blocks of 256 threads"},
      {"int row = blockIdx.x; a[row * w + threadIdx.x] = 0;", "x has m blocks of 256 threads"},
      {"a[blockIdx.x] = 0;", "x has m * n blocks of 1 thread"},
      {x + "int row = x / 32; if (row >= h) return;", "x covers m * 32 in blocks of 256 threads"},
      {x + "int row = x / w; if (row >= h) return;", "x covers m * n in blocks of 256 threads"},
      {x + y + "if (x < h) return;",
       "x covers m in blocks of 16 threads; y covers n in blocks of 16 threads"},
      {x + "int size = 3 * h * w; if (x >= size) return;",
       "x covers 3 * m * n in blocks of 256 threads"},
      {x + "if (x <= h * w) return;", "x covers m * n + 1 in blocks of 256 threads"},
      {"int x = (blockIdx.x + blockIdx.y * gridDim.x) * blockDim.x + threadIdx.x;",
       "x covers m * n in blocks of 256 threads"},
      {x + "__shared__ int s[128]; s[threadIdx.x] = 0;", "x covers m * n in blocks of 128 threads"},
      {x + "__shared__ int s[10]; s[a[x]] = 0;", "x covers m * n in blocks of 256 threads"},
      {x + "__shared__ int s[99]; } void f() { dim3 b(64); k<<<1, b>>>(0, 0, 0);",
       "x covers m * n in blocks of 64 threads"},
  };
  for (const auto& [body, grid] : rows) {
    EXPECT_EQ(grid_for("k(int* a, int h, int w) {" + body + "}", "k(int a[m][n], int m, int n)"),
              fmt::format("Launch: {}", grid));
  }
}

TEST(WrappedKernel, ABlockThatIsSmallerThanItsTileMustBeStated) {
  const std::string kernel =
      "k(int* a, int n) { int x = blockIdx.x * TILE + threadIdx.x; for (int j = 0; j < TILE; j += "
      "2) {} }";
  EXPECT_THAT(refusal_of([&] { grid_for(kernel, "k(int a[n], int n)"); }),
              HasSubstr("cannot be told"));
  EXPECT_EQ(grid_for(kernel, "k(int a[n], int n)", "2"),
            "Launch: x covers n in tiles of TILE, with blocks of 2 threads");
  EXPECT_THAT(refusal_of([&] { grid_for(kernel, "k(int a[n], int n)", "64,64"); }),
              HasSubstr("1024"));
}

TEST(WrappedKernel, OfTwoWithOneNameTheTargetsIsMeant) {
  const Sources sources({{"a.cu", "__global__ void k() {}"}, {"b.cu", "__global__ void k() {}"}});
  const KernelDeclaration kernel = read_kernel_declaration("k()", "");
  EXPECT_THAT(refusal_of([&] { find_existing_kernel(sources.tree, kernel, {}); }),
              HasSubstr("both a.cu and b.cu"));
  EXPECT_EQ(find_existing_kernel(sources.tree, kernel, {sources.tree.at("b.cu")}).source->path,
            "b.cu");
}

TEST(WrappedKernel, OneThatCannotBeWrappedIsRefused) {
  const auto refusal = [](const std::string& kernel) {
    return refusal_of([&] { grid_for(kernel, "k(int a[n], int n)"); });
  };
  EXPECT_THAT(refusal("other(int* a, int n) {}"), HasSubstr("no .cu file"));
  EXPECT_THAT(refusal("k(float* a, int n) {}"), HasSubstr("other parameters: k(float* a, int n)"));
  EXPECT_THAT(refusal("k(int* a, int n) { extern __shared__ int s[]; }"),
              HasSubstr("dynamic shared"));
}

}  // namespace cuweld
