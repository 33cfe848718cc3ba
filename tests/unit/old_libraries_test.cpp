// What `--fix` makes of code for old versions of OpenCV, Thrust, CUB and cuBLAS.

#include "fixed_files.hpp"

namespace cuweld {
namespace {

/// The text of a.cu, without the #include that it may have got.
std::string library_fix_of(const std::string& text, FileSet files = {}) {
  files["a.cu"] = text;
  return replace_all(settled(files).at("a.cu"), "#include \"cuweld_compat.h\"\n", "");
}

constexpr const char* whole_opencv = "#include <opencv2/opencv.hpp>\n";

std::string opencv_with(std::string_view lines) {
  return fmt::format("{}#if CV_MAJOR_VERSION >= 4\n{}\n#endif\n", whole_opencv, lines);
}

}  // namespace

TEST(OldOpenCv, ANameGetsItsHeader) {
  for (const auto& [name, header] : std::vector<std::pair<std::string, std::string>>{
           {"CV_LOAD_IMAGE_COLOR", "imgcodecs/legacy/constants_c.h"},
           {"CV_CAP_PROP_FPS", "videoio/legacy/constants_c.h"},
           {"CV_WINDOW_AUTOSIZE", "highgui/highgui_c.h"},
           {"CV_BGR2GRAY", "imgproc/imgproc_c.h"},
           {"CV_TERMCRIT_EPS", "core/core_c.h"}}) {
    const std::string use = "int f() { return " + name + "; }\n";
    EXPECT_EQ(library_fix_of(whole_opencv + use),
              opencv_with(fmt::format("#include <opencv2/{}>", header)) + use);
  }
}

TEST(OldOpenCv, ARemovedHeaderIsReplaced) {
  EXPECT_EQ(library_fix_of("#include \"cv.h\"\n"), whole_opencv);
  EXPECT_EQ(library_fix_of("#include <opencv\\highgui.h>\n"), whole_opencv);
  EXPECT_EQ(library_fix_of("#include <opencv2/gpu/gpu.hpp>\n"),
            std::string(whole_opencv) +
                "#if CV_MAJOR_VERSION < 3\n#include <opencv2/gpu/gpu.hpp>\n#endif\n");
}

TEST(OldOpenCv, ItsNamespaceGetsBackWhatItTookFromStd) {
  for (const std::string use : {"cv::vector<int> v;\n", "using namespace cv;\nvector<int> v;\n"}) {
    EXPECT_EQ(library_fix_of(whole_opencv + use),
              opencv_with("namespace cv { using std::vector; }") + use);
  }
}

TEST(OldOpenCv, AnOptionalUseIsRepairedOnlyIfItIsSwitchedOn) {
  const std::string optional = "#ifdef use_opencv\n#ifdef A\n#endif\n#include <cv.h>\n#endif\n";
  EXPECT_EQ(library_fix_of(optional), optional);
  const std::string switched_on = "#define use_opencv\n" + optional;
  EXPECT_EQ(library_fix_of(switched_on), replace_all(switched_on, "cv.h", "opencv2/opencv.hpp"));
}

TEST(OldOpenCv, WhatBuildsStays) {
  for (const std::string rest : {"int f(int cvSize) { return cvRound(CV_PI) + CV_8UC3 + cvSize; }",
                                 "#include <opencv2/imgproc/types_c.h>\nint code = CV_BGR2GRAY;",
                                 "#define CV_AA 16\nint kind = CV_AA;",
                                 "#if CV_MAJOR_VERSION < 3\nint kind = CV_AA;\n#endif",
                                 "using namespace cv;\nusing std::vector;\nvector<int> v;"}) {
    EXPECT_EQ(library_fix_of(whole_opencv + rest), whole_opencv + rest);
  }
  const std::string old = "#include <cv.h>\nint kind = CV_AA;";
  EXPECT_EQ(library_fix_of(old, {{"third/opencv2/core/core.hpp", ""}}), old);
  EXPECT_EQ(library_fix_of("int kind = CV_AA;"), "int kind = CV_AA;");
}

TEST(OldLibraries, ANameGetsItsStandIn) {
  EXPECT_EQ(library_fix_of("thrust::identity<int> same; auto add = cub::Sum();"),
            "cuweld_identity<int> same; auto add = cuweld_plus();");
  EXPECT_EQ(library_fix_of("#include <thrust/system/cuda/experimental/pinned_allocator.h>\n"
                           "thrust::cuda::experimental::pinned_allocator<int> a;"),
            "cuweld_pinned_allocator<int> a;");
  for (const std::string sound :
       {"int a = cub::DeviceReduce::Sum(b), c = cub::BlockReduce<int, 32>(d).Sum(e);",
        "#if CUB_VERSION < 200800\ncub::Sum add;\n#endif",
        "#if CUDART_VERSION < 12000\ncub::Sum add;\n#endif"}) {
    EXPECT_EQ(library_fix_of(sound), sound);
  }
  EXPECT_EQ(library_fix_of("cub::Sum add;", {{"cub/cub.cuh", ""}}), "cub::Sum add;");
}

TEST(OldLibraries, AMergedHeaderGivesWayToItsSuccessor) {
  EXPECT_EQ(library_fix_of("#include <thrust/max_element.h>"), "#include <thrust/extrema.h>");
}

TEST(OldLibraries, OnlyOneHeaderOfCublasIsKept) {
  const std::string both = "#include <cublas.h>\n#include <cublas_v2.h>\n";
  EXPECT_EQ(library_fix_of(both + "cublasStatus s;"),
            "#include <cuda_runtime.h>\n#include <cublas_v2.h>\ncublasStatus_t s;");
  EXPECT_EQ(library_fix_of(both + "int s = cublasInit();"), both + "int s = cublasInit();");
}

TEST(OldLibraries, TheCompilersVersionIsTestedByItsParts) {
  EXPECT_EQ(library_fix_of("#if defined(__CUDACC_VER__) && __CUDACC_VER__ >= 70500\n#endif"),
            "#if defined(__CUDACC_VER__) && (__CUDACC_VER_MAJOR__ * 10000 + "
            "__CUDACC_VER_MINOR__ * 100) >= 70500\n#endif");
}

TEST(OldLibraries, AnIntrinsicIsRenamedUnlessTheProjectHasItsOwn) {
  EXPECT_EQ(library_fix_of("__device__ int f(int x) { return (int)N * saturate(x) + any(x); }"),
            "__device__ int f(int x) { return (int)N * __saturatef(x) + cuweld_any(x); }");
  const std::string own =
      "__device__ int any(int3 v);\n__device__ int f(int3 v) { return any(v); }";
  EXPECT_EQ(library_fix_of(own), own);
}

}  // namespace cuweld
