#include "cuda/libraries.hpp"

#include "helpers.hpp"

namespace cuweld {
namespace {

std::string_view title_of(const Library* library) {
  return library != nullptr ? library->title : "none";
}

}  // namespace

TEST(Libraries, AreKnownByTheirFunctions) {
  const std::map<std::string_view, std::string_view> titles = {
      {"cudaMalloc", "the CUDA runtime"},
      {"__cudaRegisterFatBinary", "the CUDA runtime"},
      {"cuInit", "the driver API"},
      {"cublasSgemm_v2", "cuBLAS"},
      {"cublasLtMatmul", "cuBLASLt"},
      {"nvmlInit_v2", "NVML"},
      {"cudnnCreate", "cuDNN"},
      {"cuCadd", "none"},
      {"cuda_setup", "none"},
      {"cudafy", "none"}};
  for (const auto& [function, title] : titles) {
    EXPECT_EQ(title_of(library_with_function(function)), title) << function;
  }
}

TEST(Libraries, AreKnownByTheirFiles) {
  for (const char* file : {"/usr/lib/libcublas.so.13", "libcublas_static.a", "C:\\lib\\cublas.lib",
                           "cublas64_13.dll"}) {
    EXPECT_EQ(title_of(library_in_file(file)), "cuBLAS") << file;
  }
  EXPECT_EQ(library_in_file("libmycublas.so"), nullptr);
  EXPECT_EQ(title_of(library_with_header("thrust/iterator/zip_iterator.h")), "Thrust");
  EXPECT_EQ(library_with_header("mine/cufft.h"), nullptr);
}

TEST(Libraries, ACMakeTargetIsNotAlwaysTheLinkName) {
  const std::map<std::string_view, std::string_view> targets = {{"cufft", "cufft"},
                                                                {"cufft_static", "cufft_static"},
                                                                {"cuda", "cuda_driver"},
                                                                {"nvidia-ml", "nvml"},
                                                                {"cudnn", ""},
                                                                {"nccl", ""},
                                                                {"m", ""}};
  for (const auto& [link_name, target] : targets) {
    EXPECT_EQ(cmake_target_for(link_name), target);
  }
}

TEST(Libraries, NoRowHidesAnother) {
  for (const Library& library : cuda_libraries()) {
    SCOPED_TRACE(library.title);
    if (!library.link_name.empty()) {
      EXPECT_EQ(library_linked_as(library.link_name), &library);
    }
    for (const std::string_view header : library.headers) {
      EXPECT_EQ(library_with_header(header), &library);
    }
    for (const std::string_view prefix : library.symbol_prefixes) {
      EXPECT_EQ(library_with_function(std::string(prefix) + "X"), &library);
    }
    for (const std::string_view brought : library.brings) {
      EXPECT_NE(library_linked_as(brought), nullptr);
    }
  }
}

TEST(Libraries, AToolkitIsKnownByItsPath) {
  for (const char* path :
       {"/usr/local/cuda-12.4/lib64", "/opt/cuda/include", R"(C:\CUDA\v12.4\lib\x64)"}) {
    EXPECT_TRUE(is_in_toolkit(path)) << path;
  }
  for (const char* path : {"src/cuda/include", "/home/me/cuda/kernels", "/usr/include"}) {
    EXPECT_FALSE(is_in_toolkit(path)) << path;
  }
}

}  // namespace cuweld
