cmake_minimum_required(VERSION 3.25...4.5)
project(fortran-heat LANGUAGES CXX Fortran)

include(cmake/cuweld/Cuweld.cmake OPTIONAL RESULT_VARIABLE own_modules)
if(NOT own_modules)
  find_package(Cuweld REQUIRED)
endif()
cuweld_enable_cuda()

add_library(heat_kernels STATIC src/heat.cu)
target_include_directories(heat_kernels PUBLIC include)
cuweld_use_cuda(heat_kernels)

add_executable(fortran-heat app/main.f90 src/heat_gpu.f90)
target_link_libraries(fortran-heat PRIVATE heat_kernels)

enable_testing()
cuweld_add_test(NAME solver COMMAND fortran-heat)
