// What people who come from Fortran, Python or Visual Studio are told.

#include "adopt/starting.hpp"
#include "helpers.hpp"
#include "kernel/other_languages.hpp"

namespace cuweld {
namespace {

std::string refusal_of_language_in(const std::string& body) {
  return refusal_of([&] {
    require_cxx_arithmetic(body, read_kernel_declaration("f(double x[n], int n, int p)", ""));
    require_cxx_names(body);
  });
}

/// For a tree whose one program is game/src/main.cu.
std::vector<std::string> starting_notes_for(const std::string& code, FileSet files) {
  files["game/src/main.cu"] = code;
  const Folder folder(files);
  const SourceTree tree(folder.path());
  BuildTarget program{"game"};
  program.sources.push_back({"game/src/main.cu", tree.at("game/src/main.cu")});
  Build build;
  build.targets.push_back(program);
  return notes_on_starting(tree, build);
}

}  // namespace

TEST(OtherLanguages, AreRefusedInABody) {
  const std::map<std::string, std::string> named = {
      {"x[i] *= 0.25D0;", "exponent D in 0.25D0"},
      {"x[i] += 1.d-3;", "exponent D"},
      {"x[i] = x[i]**2;", "** for a power"},
      {"x[i] = (x[i] + 1) ** p;", "** for a power"},
      {"if (1.EQ.i) x[i] = 0;", ".EQ."},
      {"if (i > 0 .and. i < n) x[i] = 0;", ".and."},
      {"IF (i > 0) x[i] = 0;", "has IF"},
      {"x[i] = dmax1(x[i], 0.0);", "has dmax1"},
      {"x[i] = SQRT(x[i]);", "has SQRT"},
      {"x[i] = torch.sigmoid(x[i]);", "has torch.sigmoid"}};
  for (const auto& [body, piece] : named) {
    EXPECT_THAT(refusal_of_language_in(body), testing::HasSubstr(piece)) << body;
  }
}

TEST(OtherLanguages, AreNotSeenInCxx) {
  for (const char* const body :
       {"x[i] = 2 **x;", "x[i] = 0x1d + 0xD0;", "double* q = x; double** r = &q; x[i] = **r;",
        "printf(\"a.eq.b DABS(1D0)\");", "auto mod = [](int a) { return a % 3; }; x[i] = mod(p);",
        "const double dsin = sin(x[i]); x[i] = max(dsin, 0.0);"}) {
    EXPECT_EQ(refusal_of_language_in(body), "no error") << body;
  }
}

TEST(OtherLanguages, AreNamedInADeclaration) {
  EXPECT_THAT(refusal_of([] { read_kernel_declaration("SUBROUTINE F(U, N)", ""); }),
              testing::HasSubstr("is Fortran"));
  EXPECT_TRUE(type_of_another_language("INTEGER"));
  EXPECT_TRUE(type_of_another_language("torch::Tensor"));
  EXPECT_FALSE(type_of_another_language("real_t"));
}

TEST(Starting, NamesTheFolderThatHasTheProgramsFiles) {
  const FileSet in_project = {{"game/maps/first.txt", ""}};
  EXPECT_THAT(starting_notes_for("#define MAP \"maps/first.txt\"\n", in_project),
              testing::ElementsAre("run game in the folder game/, where it finds maps/first.txt"));
  EXPECT_THAT(starting_notes_for("#include \"maps/first.txt\"\n", in_project), testing::IsEmpty());
  EXPECT_THAT(starting_notes_for("auto map = \"a.txt\";", {{"a.txt", ""}, {"game/a.txt", ""}}),
              testing::IsEmpty());
}

TEST(Starting, PointsToBackslashesInTheNameOfAFileThatExists) {
  EXPECT_THAT(
      starting_notes_for(R"(auto a = "maps\\a.txt", b = "maps\\b.txt";)", {{"maps/a.txt", ""}}),
      testing::ElementsAre(
          R"(game/src/main.cu:1: only Windows finds "maps\\a.txt"; write "maps/a.txt")"));
}

TEST(Starting, ShowsTheDebuggersArguments) {
  const std::string settings =
      "<Project><PropertyGroup/><PropertyGroup><LocalDebuggerCommandArguments>-n &quot;a b&quot;"
      "</LocalDebuggerCommandArguments></PropertyGroup></Project>";
  EXPECT_THAT(starting_notes_for("", {{"g.vcxproj", "<Project/>"}, {"g.vcxproj.user", settings}}),
              testing::ElementsAre(testing::EndsWith(R"(after --: -n "a b")")));
}

}  // namespace cuweld
