# The emulator is laid out as a toolkit: bin/nvcc, include/ and lib/.
set(root lib/cuweld/emulator)

add_executable(
  cuweld_nvcc
  driver/assembly.cpp
  driver/compile.cpp
  driver/host_tools.cpp
  driver/kernels.cpp
  driver/main.cpp
  driver/options.cpp
  driver/preprocessed.cpp
  driver/refusals.cpp
  driver/rewrite.cpp
  driver/variables.cpp
  driver/waiting.cpp
)
set_target_properties(cuweld_nvcc PROPERTIES OUTPUT_NAME nvcc)
target_include_directories(cuweld_nvcc PRIVATE .)
target_link_libraries(cuweld_nvcc PRIVATE cuweld_emulate cuweld_source)

add_library(
  cuweld_runtime
  STATIC
  runtime/api_copy.cpp
  runtime/api_device.cpp
  runtime/api_launch.cpp
  runtime/api_memory.cpp
  runtime/api_stream.cpp
  runtime/api_texture.cpp
  runtime/arena.cpp
  runtime/block.cpp
  runtime/device.cpp
  runtime/device_library.cpp
  runtime/endless_wait.cpp
  runtime/errors.cpp
  runtime/faults.cpp
  runtime/fibers.cpp
  runtime/grid.cpp
  runtime/indices.cpp
  runtime/math.cpp
  runtime/memory.cpp
  runtime/messages.cpp
  runtime/sampling.cpp
  runtime/warps.cpp
)
# One object, so that a program and its shared libraries agree on one copy of all of it.
set_target_properties(
  cuweld_runtime
  PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
)
target_compile_features(cuweld_runtime PRIVATE cxx_std_20)
target_include_directories(cuweld_runtime PRIVATE .)
target_include_directories(cuweld_runtime SYSTEM PRIVATE include)
# Without debug information, gdb steps over the runtime and not into it.
target_compile_options(
  cuweld_runtime
  PRIVATE -O2 -g0 -fno-lto -U_GLIBCXX_ASSERTIONS -fno-semantic-interposition
)
set_source_files_properties(
  runtime/indices.cpp
  PROPERTIES COMPILE_OPTIONS "-g2;-ffile-prefix-map=${PROJECT_SOURCE_DIR}=."
)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  target_compile_options(cuweld_runtime PRIVATE -mtls-dialect=gnu2)
endif()

set(generated "${CMAKE_CURRENT_BINARY_DIR}/toolkit")
include(toolkit_files.cmake)

install(TARGETS cuweld_nvcc DESTINATION ${root}/bin)
install(TARGETS cuweld_runtime DESTINATION ${root}/lib)
install(DIRECTORY include "${generated}/" DESTINATION ${root})
