// What `--fix` does about OpenGL's loaders, libpng, cuSPARSE and names of CUDA's own insides.

#include "diagnose/compat_header.hpp"
#include "fixed_files.hpp"

namespace cuweld {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string settled_text(const std::string& text, FileSet files = {}) {
  files["a.cu"] = text;
  return settled(files).at("a.cu");
}

void expect_left_alone(const std::string& text, const FileSet& files = {}) {
  EXPECT_EQ(settled_text(text, files), text);
}

const std::string stand_ins_line = "#include \"cuweld_compat.h\"\n";
const FileSet studio_project = {
    {"a.vcxproj", R"(<Project><ItemGroup><CudaCompile Include="a.cu"/></ItemGroup></Project>)"}};

}  // namespace

TEST(LibraryRepairs, InternalDeviceFunctionsGetTheirPublicNames) {
  EXPECT_EQ(settled_text("__global__ void k(int* p) { syncthreads(); __iAtomicMin(p, 1); }"),
            "__global__ void k(int* p) { __syncthreads(); atomicMin(p, 1); }");
  expect_left_alone("__device__ void trap() {}\n__global__ void k() { trap(); }");
}

TEST(LibraryRepairs, AnOldToolkitsDeclarationDoesNotKeepAFunction) {
  const FileSet fixed = settled({{"a.cu", "void f() { cudaThreadExit(); }"},
                                 {"old/api.h", "extern int cudaThreadExit(void);"}});
  EXPECT_EQ(fixed.at("a.cu"), "void f() { cudaDeviceReset(); }");
  EXPECT_EQ(fixed.at("old/api.h"), "extern int cudaThreadExit(void);");
  expect_left_alone("int cudaThreadExit() { return 0; }\nvoid f() { cudaThreadExit(); }");
}

TEST(LibraryRepairs, AnInheritedFieldIsAskedOfTheDevice) {
  EXPECT_THAT(settled_text("struct Card : cudaDeviceProp { int f() { return clockRate; } };"),
              HasSubstr("return cuweld_device_attribute(*this, cudaDevAttrClockRate);"));
  expect_left_alone("struct Card : cudaDeviceProp { int f(int clockRate) { return clockRate; } };");
  expect_left_alone("struct Card : Other { int f() { return clockRate; } };");
}

TEST(LibraryRepairs, ACarriedHelperIsNotGivenTheLibrariesThatItTestsFor) {
  const std::string helper = "#ifdef _CUFFT_H_\nint f(cufftResult r);\n#endif\n";
  const FileSet fixed =
      settled({{"a.cu", "#include \"helper_cuda.h\"\n#include <helper_timer.h>\n"},
               {"helper_cuda.h", helper}});
  EXPECT_EQ(fixed.at("helper_cuda.h"), helper);
}

TEST(LibraryRepairs, TheHeadersOfCublasMayMeetFromTwoFiles) {
  FileSet files = {{"a.cu", "#include \"b.h\"\n#include <cublas_v2.h>\n"},
                   {"b.h", "#include <cublas.h>\n"}};
  EXPECT_EQ(settled(files).at("b.h"), "#include <cuda_runtime.h>\n#include <cublas_v2.h>\n");
  files["c.cu"] = "#include \"b.h\"\nfloat f(float* x) { return cublasSasum(1, x, 1); }";
  EXPECT_EQ(settled(files), files);
}

TEST(LibraryRepairs, ARoutineOfCusparseKeepsItsName) {
  const FileSet fixed = settled({{"a.cu", "void f() { cusparseScsrmm(a); }"}});
  EXPECT_EQ(fixed.at("a.cu"), stand_ins_line + "void f() { cusparseScsrmm(a); }");
  EXPECT_THAT(fixed.at("cuweld_compat.h"), HasSubstr("cusparseSpMM("));
  EXPECT_THAT(fixed.at("cuweld_compat.h"), Not(HasSubstr("cusparseSpMV(")));
}

TEST(LibraryRepairs, TheFieldsOfLibpngAreReadByCalls) {
  const std::string start = "#include <png.h>\nint f(png_structp png, png_infop info, Own* own) { ";
  EXPECT_EQ(
      settled_text(start + "g(png->jmpbuf, int_p_NULL); return info->width + own->width; }"),
      start + "g(png_jmpbuf(png), NULL); return png_get_image_width(png, info) + own->width; }");
  expect_left_alone(start + "info->width = 1; }");
}

TEST(LibraryRepairs, ALibraryIsAskedForWhatItOnceGave) {
  const std::string buffers = "#include <GL/glut.h>\nvoid f() { glGenBuffers(1, 0); }";
  EXPECT_EQ(settled_text("// A\n" + buffers), "// A\n#define GL_GLEXT_PROTOTYPES\n" + buffers);
  expect_left_alone("#include <GL/glew.h>\n" + buffers);
  expect_left_alone("#include \"helper_gl.h\"\n" + buffers, {{"helper_gl.h", ""}});
  const std::string trait = "#include <opencv2/core.hpp>\nint t = cv::DataType<cv::Vec3b>::type;";
  EXPECT_EQ(settled_text(trait), "#define OPENCV_TRAITS_ENABLE_DEPRECATED\n" + trait);
  expect_left_alone(replace_all(trait, "cv::Vec3b", "float"));
  EXPECT_EQ(settled_text("#include <OpenEXR/ImfOutputFile.h>\nImf::Header h;"),
            "#include <OpenEXR/ImfOutputFile.h>\n#include <OpenEXR/ImfHeader.h>\nImf::Header h;");
}

TEST(LibraryRepairs, AHeaderFromBeforeTheStandardIsReplaced) {
  EXPECT_EQ(settled_text("#include <iostream.h>\n"), "#include <iostream>\nusing namespace std;\n");
  expect_left_alone("#include \"iostream.h\"\n", {{"iostream.h", ""}});
  EXPECT_EQ(settled_text("#include <hash_set.h>\nhash_set<char*, hash<char*> > a;"),
            "#include <ext/hash_set>\nusing __gnu_cxx::hash_set;\n"
            "hash_set<char*, __gnu_cxx::hash<char*> > a;");
}

TEST(LibraryRepairs, ThrustsExperimentalNamesAreFound) {
  const std::string start = "#include <thrust/random.h>\nthrust::random::";
  EXPECT_EQ(settled_text(start + "experimental::normal_distribution<float> d;"),
            start + "normal_distribution<float> d;");
  EXPECT_EQ(settled_text("#include <thrust/experimental/cuda/pinned_allocator.h>\n"
                         "thrust::experimental::cuda::pinned_allocator<int> a;"),
            stand_ins_line + "cuweld_pinned_allocator<int> a;");
}

#ifndef _WIN32
TEST(LibraryRepairs, TheSystemsOpenGlStandsInForAMissingGlad) {
  const std::string user = "#include <glad/glad.h>\nint a;\n";
  const std::string source = "#include <glad/glad.h>\nint gladLoadGL(void) { return 1; }\n";
  const FileSet fixed = settled({{"a.cu", user}, {"glad.c", source}});
  EXPECT_EQ(fixed.at("a.cu"),
            "#ifdef _WIN32\n#include <glad/glad.h>\n#endif\n" + stand_ins_line + "int a;\n");
  EXPECT_EQ(fixed.at("glad.c"), "#ifdef _WIN32\n" + source + "#endif\n");
  expect_left_alone(user, {{"glad.c", source}, {"glad/glad.h", ""}});
  expect_left_alone(user, {{"Makefile", "a: a.cu\n\tnvcc a.cu -lglad\n"}});
}

TEST(LibraryRepairs, ACarriedHelperGivesWayToGlew) {
  const std::string helper =
      "#ifdef __linux__\n#ifndef HELPERGL_EXTERN_GL_FUNC_I\n#endif\n#endif\n";
  FileSet files = {{"a.cu", "#include \"helper_gl.h\"\n"}, {"helper_gl.h", helper}};
  EXPECT_EQ(settled(files), files);
  files["a.cu"].insert(0, "#include <GL/glew.h>\n");
  EXPECT_THAT(settled(files).at("helper_gl.h"), HasSubstr("!defined(__glew_h__)"));
}

TEST(LibraryRepairs, APathThroughAMissingFolderLeadsToTheSystemsHeader) {
  for (const auto& [path, header] : std::vector<std::pair<std::string, std::string>>{
           {"../packages/glm.0.9/build/native/include/glm/vec3.hpp", "glm/vec3.hpp"},
           {"Dependencies\\glew\\glew.h", "GL/glew.h"},
           {"C:/CUDA/include/cuda_runtime.h", "cuda_runtime.h"}}) {
    const std::string line = "#include \"" + path + "\"";
    EXPECT_EQ(settled_text(line, studio_project),
              fmt::format("#ifdef __linux__\n#include <{}>\n#else\n{}\n#endif", header, line));
  }
  expect_left_alone("#include \"../other/include/time.h\"", studio_project);
  expect_left_alone("#include \"../fetched/glm/vec3.hpp\"");
}

TEST(LibraryRepairs, AUseAboveWindowsHeaderGetsItsStandInToo) {
  const FileSet fixed = settled(
      {{"a.cu", "#include \"b.h\"\n#include <windows.h>\n"}, {"b.h", "void f() { Sleep(1); }"}});
  EXPECT_EQ(fixed.at("b.h"), stand_ins_line + "void f() { Sleep(1); }");
}

TEST(LibraryRepairs, AMacroTurnsOnMicrosoftsCallsOnlyInAHeaderThatTestsIt) {
  const std::string user = "#define STBI_MSC_SECURE_CRT\n#include \"stb.h\"\n";
  const std::string call = "\nvoid f(char* s) { sprintf_s(s, 1, s); }\n#endif\n";
  EXPECT_TRUE(settled({{"a.cu", user}, {"stb.h", "#ifdef STBI_MSC_SECURE_CRT" + call}})
                  .contains("cuweld_compat.h"));
  EXPECT_FALSE(settled({{"a.cu", user}, {"stb.h", "#ifdef __STDC_LIB_EXT1__" + call}})
                   .contains("cuweld_compat.h"));
}

TEST(LibraryRepairs, OnlyAMessageBoxThatAsksNothingHasAStandIn) {
  const std::string box = "#include <windows.h>\nint f() { return MessageBox(0, a, b, MB_OK); }";
  EXPECT_THAT(settled_text(box), HasSubstr(stand_ins_line));
  expect_left_alone(replace_all(box, "MB_OK", "MB_YESNO"));
}
#endif

}  // namespace cuweld
