# The emulator is laid out as a toolkit: bin/nvcc, include/ and lib/. So is its twin for --sanitize.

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

set(
  runtime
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
set(
  checker
  checker/barriers.cpp
  checker/instrumentation.cpp
  checker/operations.cpp
  checker/ordering.cpp
  checker/protection.cpp
  checker/regions.cpp
  checker/report.cpp
  checker/shadow.cpp
)
set_source_files_properties(
  runtime/indices.cpp
  PROPERTIES COMPILE_OPTIONS "-g2;-ffile-prefix-map=${PROJECT_SOURCE_DIR}=."
)

set(generated "${CMAKE_CURRENT_BINARY_DIR}/toolkit")
include(toolkit_files.cmake)

function(add_toolkit name)
  add_library(${name} STATIC ${ARGN})
  # One object, so that a program and its shared libraries agree on one copy of all of it.
  set_target_properties(
    ${name}
    PROPERTIES
      OUTPUT_NAME cuweld_runtime
      ARCHIVE_OUTPUT_DIRECTORY ${name}
      POSITION_INDEPENDENT_CODE ON
      UNITY_BUILD ON
      UNITY_BUILD_BATCH_SIZE 0
  )
  target_compile_features(${name} PRIVATE cxx_std_20)
  target_include_directories(${name} PRIVATE .)
  target_include_directories(${name} SYSTEM PRIVATE include)
  # Without debug information, gdb steps over the runtime and not into it.
  target_compile_options(
    ${name}
    PRIVATE -O2 -g0 -fno-lto -fno-sanitize=all -U_GLIBCXX_ASSERTIONS -fno-semantic-interposition
  )
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
    target_compile_options(${name} PRIVATE -mtls-dialect=gnu2)
  endif()

  install(TARGETS cuweld_nvcc DESTINATION lib/cuweld/${name}/bin)
  install(TARGETS ${name} DESTINATION lib/cuweld/${name}/lib)
  install(DIRECTORY include "${generated}/" DESTINATION lib/cuweld/${name})
endfunction()

add_toolkit(emulator ${runtime})
add_toolkit(emulator-sanitize ${runtime} ${checker})
target_compile_definitions(emulator-sanitize PRIVATE CUWELD_CHECKER)

# libbacktrace comes with GCC, in a folder of its own.
execute_process(
  COMMAND gcc -print-file-name=
  OUTPUT_VARIABLE gcc_folder
  OUTPUT_STRIP_TRAILING_WHITESPACE
)
find_library(CUWELD_LIBBACKTRACE libbacktrace.a HINTS "${gcc_folder}" REQUIRED)
find_file(CUWELD_LIBBACKTRACE_HEADER backtrace.h HINTS "${gcc_folder}/include" REQUIRED)
configure_file("${CUWELD_LIBBACKTRACE_HEADER}" backtrace/backtrace.h COPYONLY)
target_include_directories(emulator-sanitize SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/backtrace")
foreach(name IN ITEMS emulator emulator-sanitize)
  install(
    FILES "${CUWELD_LIBBACKTRACE}"
    DESTINATION lib/cuweld/${name}/lib
    RENAME libcuweld_backtrace.a
  )
endforeach()
