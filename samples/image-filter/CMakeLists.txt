cmake_minimum_required(VERSION 3.25...4.5)
project(image-filter LANGUAGES CXX)

include(cmake/cuweld/Cuweld.cmake OPTIONAL RESULT_VARIABLE own_modules)
if(NOT own_modules)
  find_package(Cuweld REQUIRED)
endif()
cuweld_enable_cuda()

add_library(filter STATIC src/filter.cpp src/kernels.cu src/pgm.cpp)
target_include_directories(filter PUBLIC include)
target_compile_features(filter PUBLIC cxx_std_17 PRIVATE cuda_std_17)
cuweld_use_cuda(filter)

add_executable(image-filter app/main.cpp)
add_executable(test_filter tests/test_filter.cpp)
target_link_libraries(image-filter PRIVATE filter)
target_link_libraries(test_filter PRIVATE filter)

enable_testing()
cuweld_add_test(NAME filter COMMAND test_filter)
cuweld_add_test(NAME program COMMAND image-filter)
