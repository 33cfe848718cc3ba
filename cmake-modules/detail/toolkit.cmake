# Learns a toolkit's layout from its own nvcc, and keeps FindCUDAToolkit inside it.

# The folders that follow `flag` on one "#$ NAME=" line of nvcc's verbose output.
function(_cuweld_nvcc_folders out report name flag)
  set(folders "")
  if(report MATCHES "#\\$ ${name}=([^\r\n]*)")
    string(REGEX MATCHALL "\"${flag}[^\"]+\"|${flag}[^\" ]+" words "${CMAKE_MATCH_1}")
    foreach(word IN LISTS words)
      string(REGEX REPLACE "^\"?${flag}([^\"]+)\"?$" "\\1" folder "${word}")
      get_filename_component(folder "${folder}" ABSOLUTE)
      list(APPEND folders "${folder}")
    endforeach()
  endif()
  set(${out} "${folders}" PARENT_SCOPE)
endfunction()

function(_cuweld_first_folder_with out file)
  foreach(folder IN LISTS ARGN)
    if(EXISTS "${folder}/${file}")
      set(${out} "${folder}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  set(${out} "" PARENT_SCOPE)
endfunction()

# The variables that describe a toolkit. <prefix>_finds_libraries is false where nvcc itself looks
# for its libraries in the wrong folder.
function(_cuweld_toolkit_variables out prefix)
  set(
    names
    nvcc
    version
    root
    include_dir
    cccl_dirs
    library_dir
    finds_libraries
  )
  list(TRANSFORM names PREPEND ${prefix}_)
  set(${out} "${names}" PARENT_SCOPE)
endfunction()

# Sets those variables. Further arguments are the options that tell nvcc which processor to build for.
function(_cuweld_inspect_toolkit nvcc prefix)
  execute_process(
    COMMAND "${nvcc}" --version
    OUTPUT_VARIABLE banner
    ERROR_VARIABLE banner
    TIMEOUT 60
  )
  if(NOT banner MATCHES " V([0-9]+\\.[0-9]+\\.[0-9]+)")
    _cuweld_fail(
      "${nvcc} does not answer --version as nvcc does."
      "reinstall that toolkit, or set CUDACXX to another nvcc and configure with --fresh."
    )
  endif()
  set(version "${CMAKE_MATCH_1}")

  # nvcc prints its settings before it objects to the file name.
  execute_process(
    COMMAND "${nvcc}" ${ARGN} -v __cuweld_probe
    OUTPUT_VARIABLE report
    ERROR_VARIABLE report
    TIMEOUT 60
  )
  get_filename_component(root "${nvcc}/../.." ABSOLUTE)
  if(report MATCHES "#\\$ TOP=([^\r\n]+)")
    get_filename_component(root "${CMAKE_MATCH_1}" ABSOLUTE)
  endif()
  _cuweld_nvcc_folders(includes "${report}" INCLUDES -I)
  _cuweld_nvcc_folders(libraries "${report}" LIBRARIES -L)
  _cuweld_first_folder_with(include_dir cuda_runtime_api.h ${includes} "${root}/include")
  _cuweld_first_folder_with(library_dir libcudart_static.a ${libraries} "${root}/lib")
  if(CMAKE_HOST_WIN32)
    _cuweld_first_folder_with(library_dir cudart_static.lib "${root}/lib/x64" "${root}/lib")
  endif()
  if(NOT include_dir OR NOT library_dir)
    _cuweld_fail(
      "${nvcc} has no CUDA runtime with it: cuda_runtime_api.h or the cudart_static library is missing from ${root}."
      "install it (conda: cuda-cudart-dev and cuda-cudart-static; pip: nvidia-cuda-runtime). If nvcc is a symlink, name the real file."
    )
  endif()
  # CUDA 13 keeps Thrust, CUB and libcu++ in a folder of their own, and the emulator uses the user's.
  string(REPLACE "\"-isystem\" \"" "\"-I" report "${report}")
  _cuweld_nvcc_folders(cccl_dirs "${report}" SYSTEM_INCLUDES -I)
  if(EXISTS "${include_dir}/cccl")
    set(cccl_dirs "${include_dir}/cccl")
  endif()
  set(finds_libraries FALSE)
  if(CMAKE_HOST_WIN32 OR library_dir IN_LIST libraries)
    set(finds_libraries TRUE)
  endif()
  _cuweld_toolkit_variables(names ${prefix})
  foreach(name IN LISTS names)
    string(REPLACE "${prefix}_" "" fact ${name})
    set(${name} "${${fact}}" PARENT_SCOPE)
  endforeach()
endfunction()

# FindCUDAToolkit would take a library from whichever toolkit it meets first, and knows none of
# the versioned names (libcudart.so.13) that are all the pip wheels have. So answer for it.
function(_cuweld_pin_toolkit_libraries)
  file(GLOB files "${_cuweld_toolkit_library_dir}/lib[cn][uvp]*")
  foreach(file IN LISTS files)
    if(file MATCHES "/lib([A-Za-z0-9_]+)\\.(a|so|so\\.[0-9]+)$")
      set(CUDA_${CMAKE_MATCH_1}_LIBRARY "${file}" CACHE FILEPATH "A library of the CUDA toolkit")
      mark_as_advanced(CUDA_${CMAKE_MATCH_1}_LIBRARY)
    endif()
  endforeach()
  # CMake 3.25.0 stops if one of these is absent, as they are from small or new toolkits.
  foreach(name IN ITEMS nvptxcompiler_static nvToolsExt)
    if(CMAKE_VERSION VERSION_LESS 3.25.1 AND NOT CUDA_${name}_LIBRARY AND NOT TARGET CUDA::${name})
      add_library(CUDA::${name} INTERFACE IMPORTED)
    endif()
  endforeach()
  if(CUDA_cudart_LIBRARY)
    set(CUDA_CUDART "${CUDA_cudart_LIBRARY}" CACHE FILEPATH "The CUDA runtime")
  endif()
endfunction()

# FindCUDAToolkit would search the whole system for each of the dozens of libraries that a toolkit
# lacks, which takes a tenth of the configure. Only these four can come from there.
macro(_cuweld_find_toolkit_package)
  set(_cuweld_searches "")
  if(NOT WIN32 AND NOT CUWELD_EMULATED)
    find_library(CUDA_cuda_driver_LIBRARY cuda HINTS "${_cuweld_toolkit_library_dir}")
    find_library(CUDA_nvml_LIBRARY nvidia-ml HINTS "${_cuweld_toolkit_library_dir}")
    find_library(CUDA_OpenCL_LIBRARY OpenCL HINTS "${_cuweld_toolkit_library_dir}")
    find_library(CUDAToolkit_rt_LIBRARY rt PATHS ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
    set(_cuweld_searches CMAKE_FIND_USE_CMAKE_SYSTEM_PATH CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH)
  endif()
  foreach(_cuweld_search IN LISTS _cuweld_searches)
    set(_cuweld_users_${_cuweld_search} ${${_cuweld_search}})
    set(${_cuweld_search} OFF)
  endforeach()
  find_package(CUDAToolkit QUIET REQUIRED)
  # With no value to give back, set() leaves the variable unset.
  foreach(_cuweld_search IN LISTS _cuweld_searches)
    set(${_cuweld_search} ${_cuweld_users_${_cuweld_search}})
  endforeach()
endmacro()

# Sets `out` to the folders where -lcudart and -lcudadevrt are, if nvcc's own settings miss them.
# That is so in the pip wheels: some point to a lib64 that is not there, and none has libcudart.so.
function(_cuweld_missing_link_folders out)
  set(folders "")
  if(NOT _cuweld_toolkit_finds_libraries)
    list(APPEND folders "${_cuweld_toolkit_library_dir}")
  endif()
  if(CUDA_cudart_LIBRARY MATCHES "\\.so\\.[0-9]+$")
    # Not in CMakeFiles, as CMake drops such folders from those that it learns.
    set(links "${CMAKE_BINARY_DIR}/cuweld-runtime")
    file(MAKE_DIRECTORY "${links}")
    file(CREATE_LINK "${CUDA_cudart_LIBRARY}" "${links}/libcudart.so" SYMBOLIC)
    list(APPEND folders "${links}")
  endif()
  set(${out} "${folders}" PARENT_SCOPE)
endfunction()
