cmake_minimum_required(VERSION 3.25...4.5)
project(embedded-kernels LANGUAGES C)

include(cmake/cuweld/Cuweld.cmake OPTIONAL RESULT_VARIABLE own_modules)
if(NOT own_modules)
  find_package(Cuweld REQUIRED)
endif()
cuweld_enable_cuda()
enable_testing()

if(CUWELD_EMULATED)
  add_executable(embedded-kernels app/not_emulated.c)
  cuweld_add_test(NAME program COMMAND embedded-kernels)
  return()
endif()

add_executable(embedded-kernels app/main.c app/compile.c)
target_include_directories(embedded-kernels PRIVATE include)
target_compile_features(embedded-kernels PRIVATE c_std_99)
cuweld_use_cuda(embedded-kernels LIBRARIES cuda nvrtc)

# One file, embedded twice: compiled, and as text to compile when the program runs.
cuweld_embed_kernels(embedded-kernels NAME power_fatbin SOURCE kernels/power.cu)
cuweld_embed_kernels(embedded-kernels NAME power_source SOURCE kernels/power.cu FORMAT source)
cuweld_kernel_budget(embedded-kernels REGISTERS 32 LOCAL_BYTES 0)

cuweld_add_test(NAME program COMMAND embedded-kernels PERCENT 25)
