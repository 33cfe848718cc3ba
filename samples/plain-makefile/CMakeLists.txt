cmake_minimum_required(VERSION 3.25...4.5)
project(plain-makefile LANGUAGES C CXX)

include(cmake/cuweld/Cuweld.cmake OPTIONAL RESULT_VARIABLE own_modules)
if(NOT own_modules)
  find_package(Cuweld REQUIRED)
endif()
cuweld_enable_cuda() # the Makefile's NVCC, ARCH and TOOLKIT

add_executable(squares app/main.c src/square.cu)
target_include_directories(squares PRIVATE include)
cuweld_use_cuda(squares) # its -isystem, -L and -l flags

enable_testing()
cuweld_add_test(NAME squares COMMAND squares)
