# cuweld configures this project to learn which toolkit its modules choose on this machine.
cmake_minimum_required(VERSION 3.25...4.5)
project(probe LANGUAGES CXX)

include(../cmake/Cuweld.cmake)

# On Windows, what CMake prints is in the console's code page, which cannot spell every path.
function(tell name value)
  file(APPEND "${CMAKE_BINARY_DIR}/facts.txt" "fact ${name}=${value}\n")
endfunction()

# A toolkit that Visual Studio has no build rules for still serves Ninja and single files.
_cuweld_visual_studio_nvcc(integrated)
if(CMAKE_GENERATOR MATCHES "Visual Studio" AND NOT integrated)
  set(CMAKE_GENERATOR Ninja)
endif()

# Nothing is built here, so it does not matter where cuweld is installed.
function(_cuweld_require_buildable_folders nvcc)
endfunction()

_cuweld_select_toolkit()
foreach(fact IN ITEMS nvcc version include_dir library_dir)
  tell(${fact} "${_cuweld_toolkit_${fact}}")
endforeach()
_cuweld_standard_folders(folders)
cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST path)
file(REAL_PATH "${_cuweld_toolkit_root}/bin/nvcc${CMAKE_EXECUTABLE_SUFFIX}" chosen)
foreach(folder IN LISTS folders path ITEMS "$ENV{CUDA_HOME}" "$ENV{CUDA_PATH}" "$ENV{CONDA_PREFIX}")
  _cuweld_nvcc_in(nvcc "${folder}")
  cmake_path(REPLACE_EXTENSION nvcc .profile OUTPUT_VARIABLE profile)
  if(nvcc AND EXISTS "${profile}")
    file(REAL_PATH "${nvcc}" nvcc)
    list(APPEND others "${nvcc}")
  endif()
endforeach()
list(REMOVE_DUPLICATES others)
list(REMOVE_ITEM others "${chosen}")
tell(others "${others}")

_cuweld_prepare_language()
_cuweld_supported_architectures(supported "${_cuweld_toolkit_nvcc}")
tell(supported "${supported}")
tell(architectures "${_cuweld_architectures}")
if(MSVC)
  tell(host_compiler "${CMAKE_CXX_COMPILER}")
  _cuweld_msvc_preprocessor_option(options)
  list(TRANSFORM options PREPEND -Xcompiler=)
  tell(nvcc_options "${options}")
else()
  tell(host_compiler "${CMAKE_CUDA_HOST_COMPILER}")
endif()
