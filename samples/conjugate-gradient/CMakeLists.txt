cmake_minimum_required(VERSION 3.25...4.5)
project(conjugate-gradient LANGUAGES CXX)

include(cmake/cuweld/Cuweld.cmake OPTIONAL RESULT_VARIABLE own_modules)
if(NOT own_modules)
  find_package(Cuweld REQUIRED)
endif()
cuweld_enable_cuda()

add_library(solver STATIC src/solver.cu)
target_include_directories(solver PUBLIC include)
target_compile_features(solver PUBLIC cxx_std_17 PRIVATE cuda_std_17)
cuweld_use_cuda(solver PRIVATE LIBRARIES cublas)

add_executable(conjugate-gradient app/main.cpp)
target_link_libraries(conjugate-gradient PRIVATE solver)

enable_testing()
cuweld_add_test(NAME program COMMAND conjugate-gradient)

find_package(GTest QUIET)
if(GTest_FOUND)
  add_executable(test_solver tests/test_solver.cpp)
  target_link_libraries(test_solver PRIVATE solver GTest::gtest_main)
  cuweld_discover_tests(test_solver)
else()
  message(STATUS "GoogleTest was not found, so the solver's tests are left out (apt: libgtest-dev)")
endif()
