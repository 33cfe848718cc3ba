# What Visual Studio's generator needs beyond the others: its toolkit, its device link, and a
# solution that is ready to work in.

# That generator ignores CMAKE_CUDA_COMPILER: its toolset (-T cuda=...) decides.
function(_cuweld_visual_studio_nvcc out)
  string(REPLACE "." "_" version "${CMAKE_VS_PLATFORM_TOOLSET_CUDA}")
  # CMake ends this folder with a backslash, which in a list would join it to the next.
  string(REPLACE "\\" "/" custom "${CMAKE_VS_PLATFORM_TOOLSET_CUDA_CUSTOM_DIR}")
  if(custom)
    _cuweld_nvcc_in(nvcc "${custom}" "${custom}/nvcc")
  else()
    _cuweld_nvcc_in(nvcc ENV CUDA_PATH_V${version})
  endif()
  set(${out} "${nvcc}" PARENT_SCOPE)
endfunction()

# Sets `cause` and `fix`, for when that function finds nothing.
function(_cuweld_explain_missing_toolset)
  set(version "${CMAKE_VS_PLATFORM_TOOLSET_CUDA}")
  string(REPLACE "." "_" variable "CUDA_PATH_V${version}")
  string(REPLACE "\\" "/" custom "${CMAKE_VS_PLATFORM_TOOLSET_CUDA_CUSTOM_DIR}")
  if(custom)
    set(cause "-T cuda= names ${custom}, which has no bin/nvcc.exe.")
    set(fix "name the folder that holds the toolkit's bin and include, and configure with --fresh.")
  elseif(version)
    set(cause "Visual Studio has rules for CUDA ${version}, but ${variable} leads to no toolkit.")
    set(
      fix
      "if you have just installed it, open a new terminal. Otherwise set ${variable} to its folder, or choose another toolkit with --fresh -T cuda=VERSION."
    )
  else()
    set(cause "Visual Studio has no CUDA toolset.")
    set(
      fix
      "run the CUDA toolkit's installer with 'Visual Studio Integration' ticked, or pass -T cuda=FOLDER. A toolkit from pip or conda works with the vs-ninja preset, in an x64 Native Tools Command Prompt."
    )
  endif()
  return(PROPAGATE cause fix)
endfunction()

# A target with a Fortran source becomes a project of Intel's, which can hold nothing else.
function(_cuweld_is_fortran_project out target)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  set(${out} FALSE PARENT_SCOPE)
  if(CMAKE_GENERATOR MATCHES "Visual Studio" AND "${sources};" MATCHES "\\.[fF](or|[0-9][0-9])?;")
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# NVIDIA's build rules do the device link only for a project that compiles separable code of its
# own, so a target with no .cu file gets an empty one.
function(_cuweld_make_visual_studio_device_link target)
  get_property(decided TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION SET)
  get_property(is_separable TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION)
  if(decided AND NOT is_separable)
    _cuweld_warn(
      "Visual Studio will skip the device link that ${target} needs, since its CUDA_SEPARABLE_COMPILATION is off."
      "remove that setting, or build with Ninja."
    )
    return()
  endif()
  set_property(TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION ON)
  _cuweld_has_device_code(has_device_code ${target})
  if(NOT has_device_code)
    set(source "${CMAKE_BINARY_DIR}/CMakeFiles/cuweld/device_link.cu")
    file(
      CONFIGURE
      OUTPUT "${source}"
      CONTENT "// This file makes Visual Studio link device code.\n"
    )
    set_property(TARGET ${target} APPEND PROPERTY SOURCES "${source}")
    _cuweld_match_msvc_runtime(${target})
    _cuweld_link_closure(libraries ${target})
    _cuweld_finish_compile_settings(${target} "${libraries}")
  endif()
endfunction()

# F5 runs the program that bears the project's name, or else the first that is no test or benchmark.
function(_cuweld_choose_startup_project targets)
  get_property(chosen DIRECTORY "${CMAKE_SOURCE_DIR}" PROPERTY VS_STARTUP_PROJECT)
  if(chosen)
    return()
  endif()
  set(programs "")
  set(tests "")
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    get_target_property(folder ${target} SOURCE_DIR)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${CMAKE_SOURCE_DIR}")
    if(NOT type STREQUAL "EXECUTABLE" OR target STREQUAL "cuweld_test_launcher")
      continue()
    elseif(target STREQUAL CMAKE_PROJECT_NAME)
      list(PREPEND programs ${target})
    elseif(folder MATCHES "^(tests?|bench|benchmarks)(/|$)" OR target MATCHES "_test$")
      list(APPEND tests ${target})
    else()
      list(APPEND programs ${target})
    endif()
  endforeach()
  list(APPEND programs ${tests})
  if(NOT programs STREQUAL "")
    list(GET programs 0 chosen)
    set_property(DIRECTORY "${CMAKE_SOURCE_DIR}" PROPERTY VS_STARTUP_PROJECT ${chosen})
  endif()
endfunction()

# The project's own headers in `folder`, which `how` searches as GLOB or GLOB_RECURSE.
function(_cuweld_headers_in out how folder)
  set(${out} "" PARENT_SCOPE)
  cmake_path(IS_PREFIX CMAKE_SOURCE_DIR "${folder}" NORMALIZE is_in_project)
  cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${folder}" NORMALIZE is_in_build)
  cmake_path(IS_PREFIX folder "${CMAKE_BINARY_DIR}" NORMALIZE holds_build)
  if(NOT is_in_project OR (is_in_build AND NOT CMAKE_BINARY_DIR STREQUAL CMAKE_SOURCE_DIR))
    return()
  elseif(holds_build)
    set(how GLOB)
  endif()
  set(
    patterns
    h
    hh
    hpp
    hxx
    cuh
    inl
  )
  list(TRANSFORM patterns PREPEND "${folder}/*.")
  file(${how} headers ${patterns})
  # So many are a library that the project carries along, and would bury its own.
  list(LENGTH headers count)
  if(count LESS 500)
    set(${out} "${headers}" PARENT_SCOPE)
  endif()
endfunction()

# Solution Explorer shows only the files that a target lists. One that lists no header gets those
# that lie beside its sources or in its own include folders.
function(_cuweld_list_headers target)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  get_property(header_sets TARGET ${target} PROPERTY HEADER_SETS)
  # Qt's moc would work on each header that is listed.
  get_property(uses_moc TARGET ${target} PROPERTY AUTOMOC)
  _cuweld_is_fortran_project(is_fortran ${target})
  if(header_sets OR uses_moc OR is_fortran OR "${sources};" MATCHES "\\.(h|hh|hpp|hxx|cuh);")
    return()
  endif()
  get_property(base TARGET ${target} PROPERTY SOURCE_DIR)
  get_property(include_folders TARGET ${target} PROPERTY INCLUDE_DIRECTORIES)
  string(REGEX REPLACE "\\$<BUILD_INTERFACE:([^<>]*)>" "\\1" include_folders "${include_folders}")
  string(GENEX_STRIP "${include_folders}" include_folders)
  string(GENEX_STRIP "${sources}" sources)
  set(source_folders "")
  foreach(source IN LISTS sources)
    get_filename_component(folder "${source}/.." ABSOLUTE BASE_DIR "${base}")
    list(APPEND source_folders "${folder}")
  endforeach()
  list(REMOVE_DUPLICATES source_folders)

  set(headers "")
  foreach(folder IN LISTS source_folders)
    # What lies below the folder of CMakeLists.txt may be other targets'.
    if(folder STREQUAL base)
      _cuweld_headers_in(found GLOB "${folder}")
    else()
      _cuweld_headers_in(found GLOB_RECURSE "${folder}")
    endif()
    list(APPEND headers ${found})
  endforeach()
  foreach(folder IN LISTS include_folders)
    get_filename_component(folder "${folder}" ABSOLUTE BASE_DIR "${base}")
    _cuweld_headers_in(found GLOB_RECURSE "${folder}")
    list(APPEND headers ${found})
  endforeach()
  if(headers)
    list(REMOVE_DUPLICATES headers)
    set_property(TARGET ${target} APPEND PROPERTY SOURCES ${headers})
    # CMake does not know .cuh as the ending of a header.
    set_property(SOURCE ${headers} TARGET_DIRECTORY ${target} PROPERTY HEADER_FILE_ONLY ON)
  endif()
endfunction()

# A solution that only takes in a project of cuweld's, as a subdirectory, is left as it is.
function(_cuweld_finish_solution targets)
  if(NOT DEFINED CUWELD_HAVE_CUDA)
    return()
  endif()
  _cuweld_choose_startup_project("${targets}")
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    get_target_property(folder ${target} FOLDER)
    if(NOT type MATCHES "^(UTILITY|INTERFACE_LIBRARY)$" AND NOT folder STREQUAL "cuweld")
      _cuweld_list_headers(${target})
    endif()
  endforeach()
endfunction()
