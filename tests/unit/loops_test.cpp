// Which kernels get a copy that runs in loops. tests/conformance checks what the copies compute.

#include "driver/loops/proof.hpp"
#include "driver/rewrite.hpp"
#include "helpers.hpp"

namespace cuweld::driver::loops {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Rewritten with_copies(std::string_view body, std::string_view before = "") {
  const std::string text = fmt::format(
      "# 1 \"k.cu\"\n{}\n__global__ void k(int* x, int n) {{ int t = threadIdx.x; {} }}\n", before,
      body);
  Preprocessed file(text);
  return rewrite(file, {.splits_kernels = true});
}

std::string verdict_on(std::string_view body, std::string_view before = "") {
  const Rewritten code = with_copies(body, before);
  return code.has_loops ? "has a copy" : code.verdicts.at(0);
}

/// `lines` have a bar between each and the next. A `@` before a name begins that function.
std::string assembly_of(std::string_view lines) {
  std::string text;
  for (const std::string& line : split(lines, '|')) {
    text += line.starts_with('@') ? fmt::format("\t.type {0}, @function\n{0}:\n", line.substr(1))
                                  : fmt::format("\t{}\n", line);
  }
  return text;
}

constexpr std::string_view start_of_symbol = "_ZN6cuweld8emulator12run_in_loopsI";
constexpr std::string_view next_part = "call _ZN6cuweld8emulator15begin_next_partERNS0_4PartE";

std::vector<std::string> verdicts_on_assembly(std::string_view flags, std::string_view lines) {
  return prove_copies(
             assembly_of(fmt::format("@{}{}|{}|{}", start_of_symbol, flags, next_part, lines)))
      .verdicts;
}

}  // namespace

TEST(Loops, BarriersThatAllThreadsReach) {
  for (const std::string_view body : {
           "__syncthreads();",
           "if (t >= n) return; __syncthreads();",
           "if (t < n) { x[t] = 1; __syncthreads(); }",
           "for (int s = blockDim.x / 2; s > 0; s >>= 1) { if (t < s) x[t]++; __syncthreads(); }",
           "int s; s = 1; while (s < n) { __syncthreads(); s *= 2; }",
           "for (;;) { __syncthreads(); if (x[blockIdx.x] == 0) break; }",
           "int m = n; { int m = t; m++; } if (m) __syncthreads(); x[t] = 1;",
           "int m = t; x[m] = 0; m = n; if (m) __syncthreads(); x[t] = 1;",
           "if (t / 32 == 1) x[t] = __shfl_sync(~0u, t, 0); __syncthreads();",
           "auto g = cg::this_thread_block(); g.sync(); cg::sync(g);",
       }) {
    EXPECT_EQ(verdict_on(body), "has a copy") << body;
  }
}

TEST(Loops, BarriersThatSomeThreadsMayMiss) {
  for (const std::string_view start : {
           "int m = t;",
           "int m = x[t];",
           "int m = n; if (t) m = 0;",
           "int m = 0; for (int i = 0; i < t; ++i) ++m;",
           "int m = 0; for (; m < n; ++m) if (x[t]) break;",
           "int m = 0; for (int i = 0; i < n; ++i) { if (t) continue; ++m; }",
           "int m = 0; switch (t) { case 1: m = 1; }",
           "int m = 0; int* p = &m; *p = t;",
           "int m = 0; int& r = m; r = t;",
           "int m = 0, o = 0; (t ? m : o) = 1;",
           "int m = 0; t && ++m;",
           "int m = 0; change(m);",
           "int m = 0; std::swap(m, t);",
           "int m = 0; (float&)m = t;",
           "int m = column();",
           "int m = 0; auto view = View{m};",
           "int m = 0; View view; view << m;",
           "int m = Index();",
           "int m = 0; for (int r = 0; r < 2; ++r) for (; m < t; m += 2) {}",
           "int m = atomicAdd(x, 1);",
           "int m = threadIdx.y;",
       }) {
    EXPECT_THAT(verdict_on(fmt::format("{} if (m) __syncthreads(); x[t] = 1;", start),
                           "__device__ void change(int& m) { m = threadIdx.x; }"
                           "struct View; template <typename Index> void other(Index);"),
                HasSubstr("some threads of a block may miss this barrier"))
        << start;
  }
}

TEST(Loops, OtherReasonsForFibers) {
  const std::map<std::string_view, std::string_view> reasons = {
      {"if (t < 16) x[t] = __shfl_sync(0xffff, t, 0); x[0] = 1;", "some lanes of a warp may miss"},
      {"x[t] = n ? __shfl_sync(~0u, t, 0) : 0;", "it uses __shfl_sync"},
      {"for (;;) { if (x[t]) break; __syncthreads(); }", "only some threads may break"},
      {"while (atomicCAS(x, 0, 1)) {}", "a thread may wait for another"},
      {"volatile int* flag = x; while (!*flag) {}", "a thread may wait for another"},
      {"int& r = x[t]; __syncthreads(); r = 1;", "cannot be kept for each thread"},
      {"goto end; end:;", "the syntax at 'goto' is not covered"},
      {"static int calls; ++calls;", "a static or extern variable"},
      {"printf(\"%d\", t);", "it uses printf (k.cu:2)"},
  };
  for (const auto& [body, reason] : reasons) {
    EXPECT_THAT(verdict_on(body), HasSubstr(reason)) << body;
  }
}

TEST(Loops, ACalleeIsInlinedOnlyWhereItMeansTheSame) {
  constexpr std::string_view call = "x[t] = f(t);";
  const std::string callee = "__device__ int f(int v) { __syncthreads(); return g(v); }";
  EXPECT_EQ(verdict_on(call, callee), "has a copy");
  EXPECT_EQ(verdict_on(call, "template <class T> __device__ T f(T v) { __syncwarp(); return v; }"),
            "has a copy");
  for (const std::string& before : {
           callee + "__device__ int f(float v) { return 0; }",
           callee + "__device__ int g(int v);",
           callee + "using namespace other;",
           "int f(long);" + callee,
           "namespace a { " + callee + " } using a::f;",
           std::string("__device__ int f(int v) { __syncthreads(); return n; }"),
           std::string("__device__ int f(int& v) { __syncthreads(); return v; }"),
           std::string("__device__ int f(int v) { if (v) return 1; __syncthreads(); return 0; }"),
           std::string("__device__ int f(int v) { __syncthreads(); return f(v); }"),
       }) {
    EXPECT_THAT(verdict_on(call, before), HasSubstr("call of f cannot be inlined")) << before;
  }
  EXPECT_THAT(verdict_on("x[t] = n && f(t);", callee), HasSubstr("cannot be inlined"));
}

TEST(Loops, AValueIsRecomputedOnlyWhileItsSourcesStay) {
  const auto text_with = [](std::string_view between) {
    return with_copies(fmt::format("int i = t + n; __syncthreads(); {} x[i] = 1;", between)).text;
  };
  EXPECT_THAT(text_with(""), Not(HasSubstr("_i_slots")));
  EXPECT_THAT(text_with("++n;"), HasSubstr("_i_slots"));
  EXPECT_THAT(
      with_copies("int i = t; for (int r = 0; r < n; ++r) for (; i < r; i += 32) { x[i] = r; }")
          .text,
      Not(HasSubstr("_i_shift +=")));
  EXPECT_THAT(with_copies("int i = at(x, t); __syncthreads(); x[t] = i;",
                          "typedef int* P; __device__ int at(P p, int i) { return p[i]; }")
                  .text,
              HasSubstr("_i_slots"));
}

TEST(Loops, BlocksAreJoinedOnlyIfTheKernelCannotTell) {
  const auto is_joined = [](std::string_view body) {
    const std::string text = fmt::format("__global__ void k(int* x) {{ {} }}", body);
    Preprocessed file(text);
    return contains(rewrite(file, {.splits_kernels = true}).text, "run_in_loops<false, true");
  };
  EXPECT_TRUE(is_joined("x[threadIdx.x + blockDim.x * blockIdx.x] = blockIdx.y;"));
  EXPECT_FALSE(is_joined("x[threadIdx.x + blockDim.x * blockIdx.x] = blockIdx.x;"));
  EXPECT_FALSE(is_joined("x[threadIdx.x + 256 * blockIdx.x] = 0;"));
  EXPECT_FALSE(is_joined("__shared__ int s; x[threadIdx.x + blockDim.x * blockIdx.x] = s;"));
}

TEST(LoopsProof, FollowsEveryCall) {
  constexpr std::string_view plain = "Lb0ELb0E";
  constexpr std::string_view waits = "_ZN6cuweld8emulator17arrive_at_barrierENS0_4SiteE";
  const std::map<std::string, std::string_view> verdicts = {
      {"call expf@PLT|jne .L3|call *memcpy@GOTPCREL(%rip)", "runs in loops"},
      {fmt::format("ret|@other|call {}", waits), "runs in loops"},
      {fmt::format("call other|@other|jmp {}@PLT", waits), "a call of arrive_at_barrier"},
      {fmt::format("leaq f(%rip), %rsi|@f|ret|@g|@f.cold|bl {}", waits), "arrive_at_barrier"},
      {"#DEBUG_VALUE: k:x <- $rdi|own_label:|call in_another_file", "in_another_file"},
      {"callq .Lf$local|@f|.Lf$local:|call in_another_file", "in_another_file"},
      {"call in_another_file", "a call of in_another_file"},
      {"call _ZN6cuweld8emulator8unprovenEv", "one of its types"},
      {"call *%rax", "through a pointer"},
      {"jmp *table(,%rax,8)", "through a pointer"},
      {"blr x1", "keeps its fibers"},
      {"movq threadIdx@gottpoff(%rip), %rax", "reads threadIdx"},
  };
  for (const auto& [lines, verdict] : verdicts) {
    EXPECT_THAT(verdicts_on_assembly(plain, lines), ElementsAre(HasSubstr(verdict))) << lines;
  }
  EXPECT_THAT(verdicts_on_assembly("Lb1ELb0E", "movq threadIdx@gottpoff(%rip), %rax"),
              ElementsAre(HasSubstr("runs in loops")));
  EXPECT_THAT(verdicts_on_assembly("Lb0ELb1E", "movq blockIdx@gottpoff(%rip), %rax"),
              ElementsAre(HasSubstr("reads blockIdx")));
}

TEST(LoopsProof, SendsAFailedCopyToTheFibers) {
  // It lacks the call that every copy makes.
  const std::string copy = std::string(start_of_symbol) + "Lb0ELb0E";
  const auto text_using = [&](const std::string& used) {
    return assembly_of(fmt::format(".weak {0}|@{0}|ret|@start|leaq {1}(%rip), %rax", copy, used));
  };
  EXPECT_EQ(prove_copies(text_using(copy)).assembly, text_using("cuweld_run_on_fibers"));
}

RC_GTEST_PROP(Loops, AnyBodyGetsACopyOrAReason, ()) {
  const std::string body = made_of(
      "int |auto |T |t|n|x|f|a |1|;|;|;| = | += |++|*|&|< t|>|,|?|:|.|::|(t)|(n, t)|()|[t]|{}|{ t; "
      "}|"
      "if (t) |else |for (;;) |while (n) |do |switch (t) |case 1: |break;|continue;|return;|"
      "sizeof|const |__shared__ |__syncthreads();|__shfl_sync(1, t, 0)|threadIdx.x|(int)|using ");
  const Rewritten code = with_copies(body, "__device__ int f(int v) { __syncwarp(); return v; }");
  RC_ASSERT(code.has_loops == code.verdicts.empty());
}

RC_GTEST_PROP(Loops, ACopyOfValidStatementsIsWhole, ()) {
  const std::string body = made_of(
      "{ int t = n; x[t] = t; }|t += n;|n = n * 2;|__syncthreads();|if (t < n) return;|"
      "for (int i = t; i < n; i += 32) x[i] = i;|do { __syncthreads(); } while (x[0]);|"
      "{ float a[2] = {1, 2}; __syncwarp(); x[t] = a[t & 1]; }|t = __shfl_sync(~0u, t, 1);");
  const Rewritten code = with_copies(body);
  RC_ASSERT(code.has_loops);
  const Tokens tokens(code.text);
  for (Index at = 0; at < tokens.size(); ++at) {
    RC_ASSERT(!tokens.is_any(at, "( [ { } ] )") || tokens.partner(at) != at);
  }
}

}  // namespace cuweld::driver::loops
