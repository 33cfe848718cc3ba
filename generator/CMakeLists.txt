# fmt, toml++ and xxHash are used as headers and the others as archives, so that the program needs
# nothing installed beside it.
set(
  packages
  "libcli11-dev libfmt-dev nlohmann-json3-dev libtomlplusplus-dev libuv1-dev libxxhash-dev libpcre2-dev libpugixml-dev libclang-dev"
)
foreach(
  header
  IN
  ITEMS CLI/App.hpp fmt/format.h nlohmann/json.hpp pcre2.h pugixml.hpp toml++/toml.h uv.h xxhash.h
)
  string(MAKE_C_IDENTIFIER "CUWELD_FOLDER_OF_${header}" folder)
  find_path(${folder} ${header})
  if(NOT ${folder})
    message(FATAL_ERROR " ${header} was not found.\n fix: sudo apt install ${packages}")
  endif()
  list(APPEND library_headers "${${folder}}")
endforeach()
find_library(CUWELD_LIBUV NAMES uv_a libuv.a uv REQUIRED)
find_library(CUWELD_PCRE2 NAMES libpcre2-8.a pcre2-8 REQUIRED)
find_library(CUWELD_PUGIXML NAMES libpugixml.a pugixml REQUIRED)
find_package(Threads REQUIRED)

add_library(
  cuweld_support
  STATIC
  support/confinement.cpp
  support/critical_section.cpp
  support/edits.cpp
  support/encoding.cpp
  support/environment.cpp
  support/files.cpp
  support/installation.cpp
  support/pattern.cpp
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
target_link_libraries(
  cuweld_support
  PRIVATE "${CUWELD_LIBUV}" "${CUWELD_PCRE2}" Threads::Threads ${CMAKE_DL_LIBS}
)

add_library(
  cuweld_scaffold
  STATIC
  scaffold/add_kernel.cpp
  scaffold/cmake_targets.cpp
  scaffold/diff.cpp
  scaffold/kernel_declaration.cpp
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
target_link_libraries(cuweld_scaffold PUBLIC cuweld_source)

add_library(
  cuweld_source
  STATIC
  source/build_scripts.cpp
  source/c_types.cpp
  source/cmake_syntax.cpp
  source/compilers.cpp
  source/conditions.cpp
  source/declarations.cpp
  source/fortran.cpp
  source/global_names.cpp
  source/outline.cpp
  source/source_tree.cpp
  source/lexer.cpp
  source/tokens.cpp
)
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

file(GLOB causes CONFIGURE_DEPENDS diagnose/causes/*.cpp)
add_library(
  cuweld_diagnose
  STATIC
  ${causes}
  diagnose/catalogue.cpp
  diagnose/diagnose.cpp
  diagnose/doctor.cpp
  diagnose/log.cpp
  diagnose/log_lines.cpp
  diagnose/project.cpp
  diagnose/report.cpp
)
target_link_libraries(cuweld_diagnose PUBLIC cuweld_emulate cuweld_source cuweld_toolchain)

add_library(
  cuweld_adopt
  STATIC
  adopt/adopt.cpp
  adopt/build.cpp
  adopt/cmake_edits.cpp
  adopt/cmake_in_place.cpp
  adopt/cmake_lists.cpp
  adopt/command_line.cpp
  adopt/cuda_settings.cpp
  adopt/loose_files.cpp
  adopt/makefiles.cpp
  adopt/msbuild.cpp
  adopt/solution.cpp
  adopt/trace.cpp
  adopt/visual_studio.cpp
)
target_link_libraries(
  cuweld_adopt
  PUBLIC cuweld_diagnose cuweld_scaffold
  PRIVATE "${CUWELD_PUGIXML}"
)

add_executable(tracer adopt/tracer.cpp)
target_link_libraries(tracer PRIVATE cuweld_support)

# Only libclang's header is needed here: `bind` loads the library when it runs.
file(GLOB llvm_folders /usr/lib/llvm-*/include)
find_path(CUWELD_LIBCLANG_HEADERS clang-c/Index.h PATHS ${llvm_folders})
if(NOT CUWELD_LIBCLANG_HEADERS)
  message(FATAL_ERROR " clang-c/Index.h was not found.\n fix: sudo apt install ${packages}")
endif()
add_library(
  cuweld_bind
  STATIC
  bind/bind.cpp
  bind/clang.cpp
  bind/fortran_text.cpp
  bind/module_writer.cpp
  bind/types.cpp
)
target_include_directories(cuweld_bind SYSTEM PRIVATE "${CUWELD_LIBCLANG_HEADERS}")
target_link_libraries(cuweld_bind PUBLIC cuweld_emulate cuweld_source cuweld_toolchain)

add_library(cuweld_run STATIC run/run.cpp)
target_link_libraries(cuweld_run PUBLIC cuweld_diagnose)

add_executable(
  cuweld
  cli/add.cpp
  cli/adopt.cpp
  cli/bind.cpp
  cli/check.cpp
  cli/commands.cpp
  cli/completion.cpp
  cli/doctor.cpp
  cli/explain.cpp
  cli/emulate.cpp
  cli/list.cpp
  cli/main.cpp
  cli/new.cpp
  cli/run.cpp
  cli/update.cpp
)
target_link_libraries(cuweld PRIVATE cuweld_adopt cuweld_bind cuweld_run)

install(DIRECTORY toolchain/probe diagnose/trial DESTINATION share/cuweld)
install(TARGETS cuweld DESTINATION bin)
install(TARGETS tracer DESTINATION lib/cuweld)
install(FILES scaffold/render.py DESTINATION share/cuweld/python)
install(FILES source/global-names.txt DESTINATION share/cuweld)
install(
  FILES cli/completion/cuweld.bash
  DESTINATION share/bash-completion/completions
  RENAME cuweld
)
install(FILES cli/completion/cuweld.zsh DESTINATION share/zsh/vendor-completions RENAME _cuweld)
