# Installed beside the runtime's source. The modules build it for a project that runs the emulator
# on another processor. `toolkit` is emulator or emulator-sanitize, and `libraries` is a copy of its
# lib folder, in which this replaces the compiled libraries.
cmake_minimum_required(VERSION 3.25...4.5)
project(cuweld_runtime LANGUAGES CXX)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

set(toolkit_headers "${PROJECT_SOURCE_DIR}/../${toolkit}/include")
include(runtime.cmake)
add_runtime(${toolkit})

# The generator expression keeps a configuration's name from being added to the folder.
set_target_properties(
  ${toolkit}
  ${emulated_libraries}
  PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "$<1:${libraries}>"
)
file(GLOB for_this_machine "${libraries}/libcuweld_*.a")
file(REMOVE ${for_this_machine})
if(CUWELD_LIBBACKTRACE)
  file(COPY_FILE "${CUWELD_LIBBACKTRACE}" "${libraries}/libcuweld_backtrace.a")
else()
  file(WRITE "${libraries}/libcuweld_backtrace.a" "!<arch>\n")
endif()
