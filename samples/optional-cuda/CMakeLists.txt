cmake_minimum_required(VERSION 3.25...4.5)
project(optional-cuda LANGUAGES C)

include(cmake/cuweld/Cuweld.cmake OPTIONAL RESULT_VARIABLE own_modules)
if(NOT own_modules)
  find_package(Cuweld REQUIRED)
endif()
cuweld_enable_cuda(OPTIONAL)

add_library(histogram STATIC src/histogram.c)
target_include_directories(histogram PUBLIC include)
if(CUWELD_HAVE_CUDA)
  target_sources(histogram PRIVATE src/histogram_gpu.cu)
  target_compile_definitions(histogram PRIVATE HAVE_CUDA)
  cuweld_use_cuda(histogram)
endif()

add_executable(optional-cuda app/main.c)
target_link_libraries(optional-cuda PRIVATE histogram)

enable_testing()
add_test(NAME anywhere COMMAND optional-cuda)
cuweld_add_test(NAME on_gpu COMMAND optional-cuda --require-gpu)
