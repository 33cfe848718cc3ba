# fmt, toml++ and xxHash are used as headers and libuv as an archive, so that the program needs
# nothing installed beside it.
set(
  packages
  "libcli11-dev libfmt-dev nlohmann-json3-dev libtomlplusplus-dev libuv1-dev libxxhash-dev"
)
foreach(
  header
  IN
  ITEMS CLI/App.hpp fmt/format.h nlohmann/json.hpp toml++/toml.h uv.h xxhash.h
)
  string(MAKE_C_IDENTIFIER "CUWELD_FOLDER_OF_${header}" folder)
  find_path(${folder} ${header})
  if(NOT ${folder})
    message(FATAL_ERROR " ${header} was not found.\n fix: sudo apt install ${packages}")
  endif()
  list(APPEND library_headers "${${folder}}")
endforeach()
find_library(CUWELD_LIBUV NAMES uv_a libuv.a uv REQUIRED)
find_package(Threads REQUIRED)

add_library(
  cuweld_support
  STATIC
  support/critical_section.cpp
  support/edits.cpp
  support/encoding.cpp
  support/environment.cpp
  support/files.cpp
  support/installation.cpp
  support/process.cpp
  support/shared_library.cpp
  support/terminal.cpp
  support/text.cpp
)
target_compile_features(cuweld_support PUBLIC cxx_std_20)
target_compile_definitions(
  cuweld_support
  PUBLIC FMT_HEADER_ONLY
  PRIVATE CUWELD_VERSION="${PROJECT_VERSION}"
)
target_include_directories(cuweld_support PUBLIC .)
target_include_directories(cuweld_support SYSTEM PUBLIC ${library_headers})
target_link_libraries(cuweld_support PRIVATE "${CUWELD_LIBUV}" Threads::Threads ${CMAKE_DL_LIBS})

add_library(
  cuweld_scaffold
  STATIC
  scaffold/diff.cpp
  scaffold/jinja.cpp
  scaffold/managed_files.cpp
  scaffold/manifest.cpp
  scaffold/new_project.cpp
  scaffold/plan.cpp
  scaffold/project_name.cpp
  scaffold/samples.cpp
  scaffold/templates.cpp
  scaffold/toml_file.cpp
)
target_link_libraries(cuweld_scaffold PUBLIC cuweld_support)

add_library(cuweld_source STATIC source/declarations.cpp source/lexer.cpp source/tokens.cpp)
target_link_libraries(cuweld_source PUBLIC cuweld_support)

add_library(
  cuweld_emulate
  STATIC
  emulate/emulate.cpp
  emulate/makefile_variables.cpp
  emulate/real_toolkit.cpp
)
target_link_libraries(cuweld_emulate PUBLIC cuweld_support)

add_library(cuweld_toolchain STATIC toolchain/cmake.cpp toolchain/gpus.cpp toolchain/toolkit.cpp)
target_link_libraries(cuweld_toolchain PUBLIC cuweld_support)

add_library(cuweld_run STATIC run/run.cpp)
target_link_libraries(cuweld_run PUBLIC cuweld_emulate cuweld_toolchain)

add_executable(
  cuweld
  cli/commands.cpp
  cli/emulate.cpp
  cli/list.cpp
  cli/main.cpp
  cli/new.cpp
  cli/run.cpp
  cli/update.cpp
)
# CLI11 takes longer to compile than all the commands together, so it is compiled once.
set_target_properties(cuweld PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(cuweld PRIVATE cuweld_run cuweld_scaffold)

install(DIRECTORY toolchain/probe DESTINATION share/cuweld)
install(TARGETS cuweld DESTINATION bin)
install(FILES scaffold/render.py DESTINATION share/cuweld/python)
install(FILES scaffold/global-names.txt DESTINATION share/cuweld)
