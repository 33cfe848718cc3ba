// From a tree's build files to the model.

#include "build/readers.hpp"
#include "helpers.hpp"

namespace cuweld {
namespace {

using testing::HasSubstr;

/// The flags that have one of the roles that these tests use. A ? marks one that is not certain.
std::string flags_of(const Step& step) {
  const std::set<Role> shown = {Role::define,    Role::include_folder, Role::library,
                                Role::separable, Role::openmp,         Role::position_independent};
  std::string text;
  for (const Flag& flag : step.flags) {
    const bool is_toolkits = flag.value.starts_with("cuda") || flag.value.starts_with('/');
    if (shown.contains(flag.role) && !is_toolkits) {
      const std::string spelled = flag.role == Role::include_folder ? "-I" + flag.value : flag.text;
      text += fmt::format(" {}{}", spelled, flag.is_certain ? "" : "?");
    }
  }
  return step.doubt.empty() ? text : text + " ...";
}

/// A line for each target, such as "app: a.cu[CUDA -DA] link[CXX -lm] uses kernels".
std::string describe(const FileSet& build_files) {
  const Folder folder({{"a.cu", ""}, {"b.cu", ""}, {"m.c", ""}, {"m.cpp", ""}, {"sub/s.cu", ""}});
  for (const auto& [name, text] : build_files) {
    folder.write(name, replace_all(text, "ROOT", folder.path().string()));
  }
  const SourceTree tree(folder.path());
  const Build build = read_build(tree);
  std::vector<std::string> lines;
  for (const BuildTarget& target : build.targets) {
    std::string line = target.name + ":";
    for (const BuildSource& source : target.sources) {
      line += fmt::format(" {}{}[{}{}]", source.path, source.is_certain ? "" : "?",
                          cmake_name_of(source.language), flags_of(*source.compile));
    }
    if (target.link != nullptr && !flags_of(*target.link).empty()) {
      line += fmt::format(" link[{}]", trim(flags_of(*target.link)));
    }
    for (const std::size_t used : target.uses) {
      line += " uses " + build.targets[used].name;
    }
    lines.push_back(line);
  }
  std::ranges::copy(build.notes, std::back_inserter(lines));
  return fmt::format("{}", fmt::join(lines, "\n"));
}

struct ModelRow {
  std::string text;
  std::string_view model;
};

void expect_models(const std::string& file, const std::string& start,
                   const std::vector<ModelRow>& rows) {
  for (const ModelRow& row : rows) {
    EXPECT_EQ(describe({{file, start + row.text}}), row.model) << row.text;
  }
}

const std::string preamble = "cmake_minimum_required(VERSION 3.25)\nproject(p C CXX CUDA)\n";

}  // namespace

TEST(BuildModel, ShellScripts) {
  expect_models(
      "build.sh", "",
      {{"nvcc -DA a.cu -o app -lm", "app: a.cu[CUDA -DA -lm] link[-DA -lm]"},
       {"icc -openmp m.c -o app", "app: m.c[C -openmp] link[-openmp]"},
       {"nvcc -x cu -c m.cpp", "objects: m.cpp[CUDA]"},
       {"F=-DA\nnvcc $F -c a.cu\ngcc -c m.c\ng++ a.o m.o -o app", "app: a.cu[CUDA -DA] m.c[C]"},
       {"nvcc $FROM_OUTSIDE -c a.cu", "objects: a.cu[CUDA ...]"},
       {"nvcc -Xcompiler -fPIC,-fopenmp -c a.cu", "objects: a.cu[CUDA -fPIC -fopenmp]"},
       {"# nvcc a.cu\necho nvcc a.cu", ""}});
}

TEST(BuildModel, Makefiles) {
  expect_models(
      "Makefile", "",
      {{"app: a.o b.o\n\tg++ $^ -o $@\n%.o: %.cu\n\tnvcc -DA -c $< -o $@",
        "app: a.cu[CUDA -DA] b.cu[CUDA -DA]"},
       {"libk.a: a.o\n\tar rcs $@ $^\na.o: a.cu\n\tnvcc -c $<\napp: m.c\n\tgcc $< -L. -lk -o $@",
        "libk: a.cu[CUDA]\napp: m.c[C -lk] link[-lk] uses libk"},
       {"ifdef X\nF += -DX\nendif\na.o: a.cu\n\tnvcc $(F) -c $<", "objects: a.cu[CUDA -DX?]"},
       {"a.o: a.cu\n\tnvcc $(shell flags) -c $<", "objects: a.cu[CUDA ...]"},
       {"N := $(shell which nvcc)\na.o: a.cu\n\t$(N) -c $< >log; echo -DA", "objects: a.cu[CUDA]"},
       {"O = $(patsubst %.cu,%.o,$(wildcard *.cu))\napp: $(O)\n\tnvcc $^ -o $@\n"
        "%.o: %.cu\n\tnvcc -c $< -o $@",
        "app: a.cu[CUDA] b.cu[CUDA]"},
       {"a.o: %.o: %.cu\n\tnvcc -DA -c $<\nb.o: %.o: %.cu\n\tnvcc -DB -c $<",
        "objects: a.cu[CUDA -DA] b.cu[CUDA -DB]"}});
}

TEST(BuildModel, MakeCompilesByItsOwnRulesWhereTheFileHasNone) {
  const std::string rules = "FFLAGS = -DF\nCPPFLAGS = -DP\napp: x.o y.o z.o\n\tg++ $^ -o $@";
  EXPECT_EQ(describe({{"Makefile", rules}, {"x.cc", ""}, {"y.f", ""}, {"z.F", ""}}),
            "app: x.cc[CXX -DP] y.f[Fortran -DF] z.F[Fortran -DF -DP]");
}

TEST(BuildModel, MakesFunctions) {
  expect_models("Makefile", "a.o: a.cu\n\tnvcc $(F) -c $<\nifdef X\nMAYBE = -DX\nendif\nF = ",
                {{"$(addprefix -D,A  B)", "objects: a.cu[CUDA -DA -DB]"},
                 {"$(filter -D%,-DA -Ib -DC)", "objects: a.cu[CUDA -DA -DC]"},
                 {"$(filter-out -DA -I%,-DA -Ib -DC)", "objects: a.cu[CUDA -DC]"},
                 {"$(sort -DB -DA -DB)", "objects: a.cu[CUDA -DA -DB]"},
                 {"$(patsubst -DA,-DB,-DA -DAA)", "objects: a.cu[CUDA -DB -DAA]"},
                 {"$(subst x,y,-Xcompiler -Dx,-Ix)", "objects: a.cu[CUDA -Dy -Iy]"},
                 {"$(foreach N,A B,-D$(N)) -D$(N)\nN = C", "objects: a.cu[CUDA -DA -DB -DC]"},
                 // What is not sure going in is not sure coming out.
                 {"$(strip $(MAYBE))", "objects: a.cu[CUDA -DX?]"},
                 {"$(filter -D%,-DA $(shell flags))", "objects: a.cu[CUDA -DA ...]"},
                 {"$(filter-out $(MAYBE),-DX)", "objects: a.cu[CUDA ...]"},
                 {"$(subst too,few)", "objects: a.cu[CUDA ...]"}});
}

TEST(BuildModel, CMake) {
  expect_models(
      "CMakeLists.txt", preamble,
      {{"add_executable(x a.cu)\nadd_executable(y b.cu)\ntarget_compile_definitions(x PRIVATE A)",
        "x: a.cu[CUDA -DA]\ny: b.cu[CUDA]"},
       {"add_library(k a.cu)\ntarget_include_directories(k PUBLIC sub PRIVATE own)\n"
        "add_executable(x m.c)\ntarget_link_libraries(x k)",
        "k: a.cu[CUDA -Isub -Iown]\nx: m.c[C -Isub] uses k"},
       {"find_package(Boost)\nadd_executable(x m.c)", "x: m.c[C]"},
       {"find_package(Odd)\nadd_executable(x m.c)\ntarget_link_libraries(x Odd::odd)",
        "x: m.c[C ...] link[...]"},
       {"add_executable(x m.c)\nset_property(TARGET x PROPERTY LINKER_LANGUAGE CXX)", "x: m.c[C]"},
       {"add_executable(x m.cpp)\nset_source_files_properties(m.cpp PROPERTIES LANGUAGE CUDA)",
        "x: m.cpp[CUDA]"},
       {"add_executable(x a.cu m.c)\n"
        "target_compile_options(x PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:-DGPU>)",
        "x: a.cu[CUDA -DGPU] m.c[C]"},
       {"function(f n)\nadd_executable(${n} ${n}.cu)\nendfunction()\n"
        "foreach(n a b)\nf(${n})\nendforeach()",
        "a: a.cu[CUDA]\nb: b.cu[CUDA]"},
       {"file(GLOB_RECURSE s *.cu)\nlist(REMOVE_ITEM s ${CMAKE_SOURCE_DIR}/b.cu)\n"
        "add_library(k ${s})",
        "k: a.cu[CUDA] sub/s.cu[CUDA]"},
       {"add_executable(x a.cu)\nif(FROM_OUTSIDE)\ntarget_sources(x PRIVATE b.cu)\nendif()",
        "x: a.cu[CUDA] b.cu?[CUDA]"}});
}

TEST(BuildModel, ASubfolderInheritsWhatWasSetBeforeIt) {
  EXPECT_EQ(describe({{"CMakeLists.txt", preamble + "add_definitions(-DA)\nadd_subdirectory(sub)\n"
                                                    "add_compile_options(-DLATE)"},
                      {"sub/CMakeLists.txt", "add_library(s s.cu)"}}),
            "s: sub/s.cu[CUDA -DA]");
}

TEST(BuildModel, VisualStudio) {
  EXPECT_EQ(describe({{"app.vcxproj", R"(<Project>
    <ItemGroup><ProjectConfiguration Include="Release|x64"/></ItemGroup>
    <ItemDefinitionGroup><CudaCompile><Defines>A</Defines></CudaCompile></ItemDefinitionGroup>
    <ItemGroup><CudaCompile Include="Sub\S.cu"/></ItemGroup></Project>)"}}),
            "app: sub/s.cu[CUDA -DA ...] link[...]");
}

TEST(BuildModel, CompileCommandsSettleWhatWasInDoubt) {
  FileSet files = {{"Makefile", "a.o: a.cu\n\tnvcc $(shell flags) -c $<"}};
  const std::string start = R"([{"directory": "ROOT/build", "file": "../a.cu", )";
  for (const char* command :
       {R"("command": "ccache nvcc -DA -I../sub -c ../a.cu"}])",
        R"("arguments": ["nvcc", "-DA", "-I", "../sub", "-c", "../a.cu"]}])"}) {
    files["build/compile_commands.json"] = start + command;
    EXPECT_EQ(describe(files), "objects: a.cu[CUDA -DA -Isub]");
  }
  files["build/compile_commands.json"] = start;
  EXPECT_THAT(describe(files), HasSubstr("...]\nbuild/compile_commands.json was not used"));
}

TEST(BuildModel, AFlagKnowsWhereItWasWritten) {
  const Folder folder({{"Makefile", "include flags.mk\na.o: a.cu\n\tnvcc $(F) -c $<"},
                       {"flags.mk", "F = -O2 \\\n  -arch=sm_35"},
                       {"a.cu", ""}});
  const SourceTree tree(folder.path());
  const Build build = read_build(tree);
  const Step& step = *build.targets.at(0).sources.at(0).compile;
  EXPECT_EQ(step.place.text(), "Makefile:3");
  ASSERT_TRUE(step.has(Role::architecture));
  EXPECT_EQ(step.find(Role::architecture)->place.text(), "flags.mk:2");
}

RC_GTEST_PROP(BuildModel, OneTargetIsNotChangedByTheSettingsOfOthers, ()) {
  const std::string others = made_of(
      "target_compile_definitions(y PUBLIC B)\n|target_link_libraries(y PUBLIC Odd::odd)\n|"
      "find_package(Boost)\n|set_property(TARGET y PROPERTY CUDA_SEPARABLE_COMPILATION ON)\n|"
      "target_compile_options(y PRIVATE ${FROM_OUTSIDE})\n|target_sources(y PRIVATE m.c)\n");
  const std::string model = describe(
      {{"CMakeLists.txt", preamble + "add_executable(x a.cu)\nadd_library(y b.cu)\n" + others}});
  RC_ASSERT(model.starts_with("x: a.cu[CUDA]\n"));
}

}  // namespace cuweld
