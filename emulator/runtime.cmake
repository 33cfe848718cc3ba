# Builds the emulator's runtime. It is used by cuweld's own build, and by cross/CMakeLists.txt when a
# user builds for another processor. Each sets toolkit_headers first.

file(GLOB runtime CONFIGURE_DEPENDS runtime/*.cpp)
list(FILTER runtime EXCLUDE REGEX "/indices[.]cpp$")
file(GLOB checker CONFIGURE_DEPENDS checker/*.cpp)
set_source_files_properties(
  runtime/indices.cpp
  PROPERTIES COMPILE_OPTIONS "-g2;-ffile-prefix-map=${PROJECT_SOURCE_DIR}=."
)

add_library(runtime_settings INTERFACE)
target_compile_features(runtime_settings INTERFACE cxx_std_20)
target_include_directories(runtime_settings INTERFACE .)
target_include_directories(runtime_settings SYSTEM INTERFACE "${toolkit_headers}")
target_compile_definitions(runtime_settings INTERFACE CUWELD_REMOVED=)
# Without debug information, gdb steps over the runtime and not into it.
target_compile_options(
  runtime_settings
  INTERFACE -O2 -g0 -fPIC -fno-sanitize=all -U_GLIBCXX_ASSERTIONS -fno-semantic-interposition
)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  set(fast_thread_locals -mtls-dialect=gnu2)
  target_compile_options(runtime_settings INTERFACE ${fast_thread_locals})
endif()

# As in generator/CMakeLists.txt, a target's files are compiled in batches, and so cannot reuse a
# private name.
if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
  set(in_batches UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 32)
else()
  set(in_batches UNITY_BUILD OFF)
endif()

# Joins sources into one object, so that a program and its shared libraries agree on one copy of
# all of it. GCC also inlines across the files as it joins them.
function(add_joined_object name)
  add_library(${name}_parts OBJECT ${ARGN})
  target_link_libraries(${name}_parts PRIVATE runtime_settings)
  set_target_properties(${name}_parts PROPERTIES ${in_batches})
  set(inlining "")
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${name}_parts PRIVATE -flto)
    set(
      inlining
      -O2
      -g0
      -fPIC
      ${fast_thread_locals}
      -flto
      -flto-partition=one
      -flinker-output=nolto-rel
    )
  endif()
  add_custom_command(
    OUTPUT ${name}.o ${name}_forwarders.cpp
    COMMAND
      "${CMAKE_CXX_COMPILER}" -r -nostdlib ${inlining} "$<TARGET_OBJECTS:${name}_parts>" -o
      ${name}.o
    COMMAND
      "${CMAKE_COMMAND}" "-Dnm=${CMAKE_NM}" "-Dobjcopy=${CMAKE_OBJCOPY}" -Djoined=${name}.o
      -Dprocessor=${CMAKE_SYSTEM_PROCESSOR} -Dforwarders=${name}_forwarders.cpp -P
      "${CMAKE_CURRENT_SOURCE_DIR}/write_forwarders.cmake"
    DEPENDS ${name}_parts "$<TARGET_OBJECTS:${name}_parts>" write_forwarders.cmake
    COMMAND_EXPAND_LISTS
    VERBATIM
  )
endfunction()

# libbacktrace comes with GCC, in a folder of its own.
set(gcc gcc)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  set(gcc "${CMAKE_CXX_COMPILER}")
endif()
execute_process(
  COMMAND "${gcc}" -print-file-name=
  OUTPUT_VARIABLE gcc_folder
  OUTPUT_STRIP_TRAILING_WHITESPACE
)

# A number that differs between the two toolkits, and between releases. See runtime/process_wide.cpp.
function(runtime_id out name)
  file(GLOB_RECURSE files runtime/* checker/* libraries/*)
  set(hashes ${name})
  foreach(file IN LISTS files)
    file(MD5 "${file}" hash)
    string(APPEND hashes ${hash})
  endforeach()
  string(MD5 hash "${hashes}")
  string(SUBSTRING ${hash} 0 7 id)
  set(${out} ${id} PARENT_SCOPE)
endfunction()

# `name` is emulator or emulator-sanitize. The second has the checker, which needs libbacktrace.
function(add_runtime name)
  if(name STREQUAL "emulator")
    add_joined_object(${name} ${runtime})
  else()
    add_joined_object(${name} ${runtime} ${checker})
    find_library(CUWELD_LIBBACKTRACE libbacktrace.a HINTS "${gcc_folder}" REQUIRED)
    find_file(CUWELD_LIBBACKTRACE_HEADER backtrace.h HINTS "${gcc_folder}/include" REQUIRED)
    configure_file("${CUWELD_LIBBACKTRACE_HEADER}" backtrace/backtrace.h COPYONLY)
    target_include_directories(${name}_parts SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/backtrace")
    target_compile_definitions(${name}_parts PRIVATE CUWELD_CHECKER)
    # The checker follows frames from the runtime up to the user's line.
    target_compile_options(${name}_parts PRIVATE -fno-omit-frame-pointer)
  endif()
  runtime_id(id ${name})
  file(CONFIGURE OUTPUT ${name}/id/runtime_id.hpp CONTENT "#define CUWELD_RUNTIME_ID 0x${id}\n")
  target_include_directories(${name}_parts PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}/id")
  add_library(${name} STATIC "${CMAKE_CURRENT_BINARY_DIR}/${name}.o" runtime/indices.cpp)
  target_sources(${name} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}_forwarders.cpp")
  target_link_libraries(${name} PRIVATE runtime_settings)
  target_compile_options(${name} PRIVATE -fno-lto)
  set_target_properties(
    ${name}
    PROPERTIES OUTPUT_NAME cuweld_runtime ARCHIVE_OUTPUT_DIRECTORY ${name}
  )
endfunction()

# Each folder of libraries/ is named as its library is linked, and serves both toolkits. Its
# functions are protected, for the reason that write_forwarders.cmake gives.
file(
  GLOB library_folders
  CONFIGURE_DEPENDS
  RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/libraries"
  libraries/[a-z]*
)
# The files beside the folders are headers that libraries share.
list(FILTER library_folders EXCLUDE REGEX "[.]")
foreach(folder IN LISTS library_folders)
  file(GLOB sources CONFIGURE_DEPENDS libraries/${folder}/*.cpp)
  add_library(cuweld_${folder} STATIC ${sources})
  target_link_libraries(cuweld_${folder} PRIVATE runtime_settings)
  target_compile_options(cuweld_${folder} PRIVATE -fvisibility=protected -fno-lto)
  set_target_properties(cuweld_${folder} PROPERTIES ${in_batches})
  list(APPEND emulated_libraries cuweld_${folder})
endforeach()
# cuBLAS's two interfaces give the same names to different functions.
set_source_files_properties(libraries/cublas/legacy.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
