// The repairs of references, comparisons and declarations that only MSVC accepts.

#include "fixed_files.hpp"

namespace cuweld {
namespace {

struct RepairedType {
  const char* text;
  const char* repaired_piece;
};

}  // namespace

TEST(DialectTypes, EachFormIsRepaired) {
  const std::vector<RepairedType> cases = {
      {"struct V {}; V g(); void f() { V& v = g(); }", "V&& v = g()"},
      {"void f(glm::vec3 a) { glm::vec3& v = 2 * glm::normalize(a); }", "vec3&& v"},
      {"struct C { vec3 up(); }; namespace { C c; } void f() { vec3& v = c.up(); }", "vec3&& v"},
      {"void f(std::stringstream& s) { std::string& t = s.str(); }", "string&& t"},
      {"struct V {}; int n(V v, int); V n(V v); void g(V& v) {} void f(V v) { g(n(v)); }",
       "g(const V& v)"},
      {"struct R { vec3 operator()(int t); }; void f(R r) { vec3& v = r(1); }", "vec3&& v"},
      {"bool f(int* p) { return p > 0; }", "p != 0"},
      {"bool f(int* p) { return p <= 0; }", "p == 0"},
      {"bool f(int* p) { return 0 < p; }", "0 != p"},
      {"struct S { int* p; }; bool f(S s) { return s.p < 0; }", "s.p < (void*)0"},
      {"bool f(char* p) { return strstr(p, p) >= 0; }", ">= (void*)0"},
      {"class M { friend M ones(int n); }; void f() { ones(1); }", "};\nM ones(int n);"},
      {"class A {}; class M { friend void g(A a); }; void f(A a) { g(a); }", "};\nvoid g(A a);"},
      {"template <class T> struct S { using type = std::decay<std::decay<T>::type>::type; };",
       "= typename std::decay<typename std::decay<T>::type>::type"},
      {"__device__ int a = 0, double b = 1, c;", "int a = 0; __device__ double b = 1, c;"},
      {"namespace n { template <class T> void f(T t) { n::g(t); } void g(int i) {} }",
       "{ void g(int i);\n\ntemplate"},
      {"void f(size_t a, unsigned b) { std::min(a, b + 1); }", "std::min<size_t>(a"},
      {"void f(unsigned a, unsigned b) { abs(a - b); }", "abs(int(a - b))"},
  };
  for (const RepairedType& one : cases) {
    EXPECT_THAT(text_after_fix("a.cu", one.text), testing::HasSubstr(one.repaired_piece))
        << one.text;
  }
}

TEST(DialectTypes, SoundCodeIsLeftAlone) {
  for (const char* const text : {
           "struct V {}; V& g(); V h(); void f(V* p) { V& a = g(); V& b = *p; const V& c = h(); }",
           "struct V {}; V get(); void f(Outside o) { V& a = o.get(); }",
           "bool f(int* p, int n) { return *p > 0 && p[0] <= 0 && n < 0 && 0 < *p && 0 < p[1]; }",
           "class M { friend M ones(int n); }; M ones(int n); void f() { ones(1); }",
           "class M { friend void g(M m); }; void f(M m) { g(m); }",
           "template <class T> struct S { A<cv::DataType<T>::type, B<T>::value> a; };",
           "template <class T> struct S { typedef T size_type; A<S<T>::size_type> a; };",
           "template <class T> using Plain = std::decay<T>::type;",
           "__device__ int a = f<int, double>(), b;",
           "namespace n { template <class T> void f(T t) { std::g(t); } void g(int i) {} }",
           "void f(size_t a, unsigned b, int c) { std::min(a, a + b); abs(c - 1); }",
       }) {
    EXPECT_EQ(text_after_fix("a.cu", text), "") << text;
  }
}

}  // namespace cuweld
