cmake_minimum_required(VERSION 3.25...4.5)
project(device-link LANGUAGES C CXX)

include(cmake/cuweld/Cuweld.cmake OPTIONAL RESULT_VARIABLE own_modules)
if(NOT own_modules)
  find_package(Cuweld REQUIRED)
endif()
cuweld_enable_cuda()
enable_testing()

add_library(gravity STATIC src/gravity.cu)
target_include_directories(gravity PUBLIC include)
cuweld_use_cuda(gravity SEPARABLE)

add_library(fall STATIC src/fall.cu)
target_link_libraries(fall PUBLIC gravity)
cuweld_use_cuda(fall SEPARABLE)

add_executable(device-link app/main.c)
target_link_libraries(device-link PRIVATE fall)
cuweld_add_test(NAME from_c COMMAND device-link)

include(CheckLanguage)
check_language(Fortran)
# Many Windows machines have a gfortran on PATH, whose code cannot be linked with MSVC's.
if(CMAKE_Fortran_COMPILER AND NOT (MSVC AND CMAKE_Fortran_COMPILER MATCHES "gfortran"))
  enable_language(Fortran)
  add_executable(device-link-fortran app/main.f90)
  target_link_libraries(device-link-fortran PRIVATE fall)
  cuweld_add_test(NAME from_fortran COMMAND device-link-fortran)
else()
  message(STATUS "There is no Fortran compiler, so the Fortran program is left out")
endif()
