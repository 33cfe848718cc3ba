cmake_minimum_required(VERSION 3.25...4.5)
project(pitched-matrix LANGUAGES C CXX)

include(cmake/cuweld/Cuweld.cmake OPTIONAL RESULT_VARIABLE own_modules)
if(NOT own_modules)
  find_package(Cuweld REQUIRED)
endif()
cuweld_enable_cuda()

add_executable(pitched-matrix app/main.c src/transpose.cu)
target_include_directories(pitched-matrix PRIVATE include)
cuweld_use_cuda(pitched-matrix)

enable_testing()
cuweld_add_test(NAME transpose COMMAND pitched-matrix)
