// Build files that old CMake let pass, and libraries that a tree carries or names in an old form.

#include "adopt/link_names.hpp"
#include "adopt/ported_build.hpp"
#include "helpers.hpp"

namespace cuweld {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

const std::string old_opening =
    "cmake_minimum_required(VERSION 2.8)\nproject(waves)\nfind_package(CUDA REQUIRED)\n"
    "cuda_add_executable(app a.cu)\n";

PortedBuild converted_from_old(const std::string& lists, FileSet files = {}) {
  files.try_emplace("a.cu", "");
  files["CMakeLists.txt"] = lists + "\n";
  const Folder folder(files);
  return convert_cmake(SourceTree(folder.path()), "demo");
}

std::string mended_lists(const std::string& lines, const FileSet& files = {}) {
  return converted_from_old(old_opening + lines, files).files["CMakeLists.txt"];
}

std::string lists_for_loose_files(const FileSet& files) {
  const Folder folder(files);
  const SourceTree tree(folder.path());
  PortedBuild build = read_loose_files(tree);
  complete_from_sources(build, tree, true);
  return write_cmake_lists(build, tree, "demo", [](const std::string&) { return true; })
      .at("CMakeLists.txt");
}

}  // namespace

TEST(OldBuildFiles, MendsWhatTodaysToolsRefuse) {
  const std::vector<std::pair<std::string, std::string>> changes = {
      {"add_custom_target(clean COMMAND x)", "add_custom_target(clean_target COMMAND x)"},
      {"add_executable(test t.c)\nenable_testing()\nadd_test(t test)", "add_test(t test_target)"},
      {"add_custom_target(doc)\nadd_dependencies(app a.h doc)", "add_dependencies(app doc)"},
      {"target_link_libraries(app app m)", "target_link_libraries(app m)"},
      {"add_custom_target(x DEPENDS *.py)",
       "file(GLOB inputs_5_2 *.py)\nadd_custom_target(x DEPENDS ${inputs_5_2})"},
      {"add_library(CUDA::x SHARED IMPORTED)", "if(NOT TARGET CUDA::x)\n  add_library(CUDA::x"},
      {"add_subdirectory(ext/glfw-3.2)", "else()\n  find_package(glfw3 REQUIRED GLOBAL)"},
      {"get_property(x TARGET app PROPERTY LOCATION)", "set(x $<TARGET_FILE:app>)"},
      {"set(CMAKE_CXX_FLAGS \"-O2 -m32\")", "set(CMAKE_CXX_FLAGS \"-O2\")"},
      {"add_link_options(-lfoo)", "link_libraries(-lfoo)"},
      {"if(NOT CUDA_SDK_ROOT_DIR)\nmessage(FATAL_ERROR x)\nendif()", "message(WARNING x)"},
      {"add_subdirectory(glm)", "  add_library(glm ALIAS glm::glm)\nendif()"},
      {"add_subdirectory(glew/build/cmake)", "find_package(GLEW REQUIRED GLOBAL)"},
      {"pkg_check_modules(CV REQUIRED opencv)", "REQUIRED opencv4)"},
      {"find_package(FFTW REQUIRED)\ntarget_link_libraries(app ${FFTW_LIBRARIES})",
       "find_package(FFTW QUIET)\nif(UNIX AND NOT FFTW_LIBRARIES)\n  set(FFTW_LIBRARIES fftw3"},
  };
  for (const auto& [lines, mended] : changes) {
    EXPECT_THAT(mended_lists(lines), HasSubstr(mended)) << lines;
  }
  EXPECT_THAT(mended_lists("set(CMAKE_CXX_COMPILER \"C:/VC/cl.exe\")"), Not(HasSubstr("cl.exe")));
}

TEST(OldBuildFiles, LeavesWhatStillWorks) {
  for (const char* const lines : {
           "add_executable(test t.c)",
           "add_dependencies(app ${MORE} Other::thing)",
           "add_subdirectory(glfw)",
           "if(WIN32)\nset(CMAKE_CXX_COMPILER cl)\nendif()",
           "find_package(OpenAL REQUIRED)\ntarget_link_libraries(app ${OPENAL_LIBRARY})",
       }) {
    const FileSet files = {{"glfw/CMakeLists.txt", ""}, {"a.cu", "#include <AL/al.h>\n"}};
    EXPECT_THAT(mended_lists(lines, files), testing::EndsWith(std::string(lines) + "\n"));
  }
}

TEST(OldBuildFiles, EnablesCudaBeforeALateProject) {
  PortedBuild build = converted_from_old(
      "cmake_minimum_required(VERSION 2.8)\nfind_package(CUDA)\ncuda_add_executable(app a.cu)\n"
      "project(late)");
  const std::string& text = build.files["CMakeLists.txt"];
  EXPECT_LT(text.find("project(late)"), text.find("cuweld_enable_cuda"));
  EXPECT_LT(text.find("cuweld_enable_cuda"), text.find("add_executable"));
}

TEST(OldBuildFiles, NamesTheCommandForADemandedVariable) {
  EXPECT_THAT(
      converted_from_old(old_opening + "if(NOT DEFINED N)\nmessage(FATAL_ERROR x)\nendif()").notes,
      Contains(HasSubstr("-DN=VALUE")));
}

TEST(OldBuildFiles, SearchesAnUnusableCopyLast) {
  const auto with_thrust = [](const std::string& version) {
    return mended_lists("include_directories(ext)",
                        {{"a.cu", "#include <thrust/version.h>\n"},
                         {"ext/thrust/version.h", "#define THRUST_VERSION " + version + "\n"}});
  };
  EXPECT_THAT(with_thrust("100700"), HasSubstr("-idirafter${PROJECT_SOURCE_DIR}/ext"));
  EXPECT_THAT(with_thrust("300001"), Not(HasSubstr("-idirafter")));
}

TEST(OldBuildFiles, FindsHeadersThatPackagesKeepInFolders) {
  const auto including = [](const std::string& header) {
    return lists_for_loose_files({{"a.cu", "#include <" + header + ">\nint main() {}\n"}});
  };
  EXPECT_THAT(including("rapidxml.hpp"), HasSubstr("/usr/include/rapidxml"));
  EXPECT_THAT(including("rapidxml/rapidxml.hpp"), Not(HasSubstr("/usr/include")));
  EXPECT_THAT(including("../packages/x/GL/glew.h"), HasSubstr("GLEW::GLEW"));
  EXPECT_THAT(including("glad/glad.h"), HasSubstr("OpenGL::GL"));
  EXPECT_THAT(including("gtk/gtk.h"), HasSubstr("IMPORTED_TARGET gtk+-3.0"));
  EXPECT_THAT(including("H5Cpp.h"), HasSubstr("enable_language(C)\nfind_package(HDF5"));
}

TEST(OldBuildFiles, LinksWhatANamedLibraryOnceBrought) {
  const auto has_glu = [](const std::string& call) {
    const Folder folder({{"a.cu", "#include <GL/glut.h>\nint main() { " + call + "; }\n"}});
    PortedBuild build{.origin = "the Makefile", .form = PortedBuild::Form::make};
    build.targets.push_back({.name = "app", .sources = {{"a.cu", Language::cuda}}});
    add_library(build.targets[0], "glut");
    complete_from_sources(build, SourceTree(folder.path()), true);
    return build.targets[0].packages.contains(&host_library("GLU"));
  };
  EXPECT_TRUE(has_glu("gluOrtho2D(0, 1, 0, 1)"));
  EXPECT_FALSE(has_glu("glutMainLoop()"));
}

TEST(OldBuildFiles, KnowsACarriedHeaderByTheEndOfItsPath) {
  const auto with_header = [](const std::string& text) {
    return lists_for_loose_files(
        {{"a.cu", "#include \"ext/include/SDL.h\"\nint main() {}\n"}, {"ext/include/SDL.h", text}});
  };
  EXPECT_THAT(with_header("int SDL_Init(int);\n"), HasSubstr("SDL2::SDL2"));
  EXPECT_THAT(with_header("int own();\n"), Not(HasSubstr("SDL2")));
}

TEST(OldBuildFiles, GivesEigensFolderWhereItsVariableIsGone) {
  const FileSet files = {{"a.cu", "#include <Eigen/Core>\n"}};
  EXPECT_THAT(mended_lists("find_package(Eigen)\ninclude_directories(${EIGEN_INCLUDE_DIR})", files),
              HasSubstr("link_libraries(Eigen3::Eigen)"));
}

#ifndef _WIN32
TEST(OldBuildFiles, KnowsTheSuccessorsOfLibraries) {
  EXPECT_EQ(successor_of_link_name("boost_thread-gcc43-mt"), "boost_thread");
  EXPECT_EQ(successor_of_link_name("opencv_gpu"), "");
  EXPECT_EQ(successor_of_link_name("opencv_core"), std::nullopt);
}
#endif

}  // namespace cuweld
