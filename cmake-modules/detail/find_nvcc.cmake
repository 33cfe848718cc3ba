# Chooses the one nvcc that the build uses.

# Sets `out` to the nvcc in the first of the given toolkit folders that has one.
function(_cuweld_nvcc_in out)
  find_program(
    _cuweld_found
    NAMES nvcc
    PATHS ${ARGN}
    PATH_SUFFIXES bin Library/bin NO_CACHE
    NO_DEFAULT_PATH
    NO_CMAKE_FIND_ROOT_PATH
  )
  set(${out} "${_cuweld_found}" PARENT_SCOPE)
endfunction()

# The folders that match the patterns, highest version first.
function(_cuweld_glob_newest_first out)
  file(GLOB folders ${ARGN})
  list(SORT folders COMPARE NATURAL ORDER DESCENDING)
  set(${out} "${folders}" PARENT_SCOPE)
endfunction()

# The toolkit folders that NVIDIA's pip wheels have put where Python imports from.
function(_cuweld_wheel_folders out)
  set(folders "")
  set(hints "")
  if(NOT "$ENV{VIRTUAL_ENV}" STREQUAL "")
    set(hints "$ENV{VIRTUAL_ENV}/bin" "$ENV{VIRTUAL_ENV}/Scripts")
  endif()
  find_program(
    _cuweld_python
    NAMES python3 python
    NAMES_PER_DIR
    HINTS ${hints} NO_CACHE
    NO_CMAKE_FIND_ROOT_PATH
  )
  # While pip builds a package, it takes the environment's own folder off sys.path.
  set(folder_list "sys.path + [sysconfig.get_path('purelib')]")
  set(script "import sys, sysconfig; print(';'.join(filter(None, ${folder_list})), end='')")
  foreach(python IN ITEMS "${Python_EXECUTABLE}" "${Python3_EXECUTABLE}" "${_cuweld_python}")
    if(python)
      execute_process(
        COMMAND "${python}" -X utf8 -c "${script}"
        OUTPUT_VARIABLE import_folders
        ERROR_QUIET
        ENCODING UTF-8
        TIMEOUT 20
      )
      string(REPLACE "\\" "/" import_folders "${import_folders}")
      foreach(folder IN LISTS import_folders)
        _cuweld_glob_newest_first(wheels "${folder}/nvidia/cu[0-9]*")
        list(APPEND folders ${wheels})
      endforeach()
    endif()
  endforeach()
  set(${out} "${folders}" PARENT_SCOPE)
endfunction()

function(_cuweld_standard_folders out)
  _cuweld_wheel_folders(wheels)
  if(CMAKE_HOST_WIN32)
    cmake_path(CONVERT "$ENV{ProgramFiles}" TO_CMAKE_PATH_LIST program_files)
    _cuweld_glob_newest_first(versioned "${program_files}/NVIDIA GPU Computing Toolkit/CUDA/v*")
    set(${out} ${wheels} ${versioned} PARENT_SCOPE)
    return()
  endif()
  _cuweld_glob_newest_first(versioned "/usr/local/cuda-*" "/opt/cuda-*")
  _cuweld_glob_newest_first(hpc_sdk "/opt/nvidia/hpc_sdk/*/*/cuda")
  set(
    ${out}
    ${wheels}
    /usr/local/cuda
    /opt/cuda
    ${versioned}
    ${hpc_sdk}
    PARENT_SCOPE
  )
endfunction()

# Looks where the user has not pointed: PATH, the usual variables, conda, pip, standard folders.
function(_cuweld_search_nvcc out)
  cmake_path(CONVERT "$ENV{PATH}" TO_CMAKE_PATH_LIST path)
  _cuweld_nvcc_in(nvcc ${path} ENV CUDA_HOME ENV CUDA_PATH ENV CUDA_ROOT ENV CONDA_PREFIX)
  if(NOT nvcc)
    _cuweld_standard_folders(folders)
    _cuweld_nvcc_in(nvcc ${folders})
  endif()

  # nvcc looks for its toolkit beside the name it was started by, so a lone symlink cannot work.
  if(IS_SYMLINK "${nvcc}")
    file(REAL_PATH "${nvcc}" real)
    if(EXISTS "${real}.profile" AND NOT EXISTS "${nvcc}.profile")
      set(nvcc "${real}")
    endif()
  endif()
  set(${out} "${nvcc}" PARENT_SCOPE)
endfunction()

# The CUDA compiler that the user named, or that this build folder already has.
function(_cuweld_named_compiler out)
  if(CMAKE_CUDA_COMPILER)
    list(GET CMAKE_CUDA_COMPILER 0 name)
    set(origin CMAKE_CUDA_COMPILER)
  elseif(NOT "$ENV{CUDACXX}" STREQUAL "")
    set(name "$ENV{CUDACXX}")
    set(origin CUDACXX)
  else()
    set(${out} "" PARENT_SCOPE)
    return()
  endif()
  get_filename_component(compiler "${name}" PROGRAM PROGRAM_ARGS ignored)
  if(NOT EXISTS "${compiler}" OR IS_DIRECTORY "${compiler}")
    _cuweld_fail(
      "${origin} is '${name}', and there is no such program."
      "set it to the full path of nvcc, or unset it and configure with --fresh to let cuweld look."
    )
  endif()
  set(${out} "${compiler}" PARENT_SCOPE)
endfunction()

# The nvcc of the toolkit that CUDAToolkit_ROOT names, or that find_package(CUDAToolkit) found.
function(_cuweld_named_toolkit_nvcc out)
  set(root "${CUDAToolkit_ROOT}")
  if(NOT root)
    set(root "$ENV{CUDAToolkit_ROOT}")
  endif()
  set(nvcc "")
  if(root)
    _cuweld_nvcc_in(nvcc "${root}")
    if(NOT nvcc)
      _cuweld_fail(
        "CUDAToolkit_ROOT is '${root}', which has no bin/nvcc."
        "set it to the folder that holds the toolkit's bin and include folders, or unset it."
      )
    endif()
  elseif(CUDAToolkit_FOUND)
    set(nvcc "${CUDAToolkit_NVCC_EXECUTABLE}")
  endif()
  set(${out} "${nvcc}" PARENT_SCOPE)
endfunction()

function(_cuweld_require_one_toolkit compiler other)
  _cuweld_inspect_toolkit("${compiler}" first)
  _cuweld_inspect_toolkit("${other}" second)
  file(REAL_PATH "${first_include_dir}" first_headers)
  file(REAL_PATH "${second_include_dir}" second_headers)
  if(NOT first_headers STREQUAL second_headers)
    _cuweld_fail(
      "two toolkits are in play: the compiler is ${compiler} (${first_version}), but CUDAToolkit_ROOT or an earlier find_package(CUDAToolkit) leads to ${other} (${second_version})."
      "name only one of them, leave CUDA out of project(), and configure with --fresh."
    )
  endif()
endfunction()

# Sets `out` to the toolkit's nvcc, or to a false value where there is none.
function(_cuweld_find_nvcc out)
  _cuweld_named_compiler(compiler)
  _cuweld_named_toolkit_nvcc(named)
  cmake_path(GET compiler FILENAME compiler_name)
  if(CMAKE_GENERATOR MATCHES "Visual Studio")
    _cuweld_visual_studio_nvcc(nvcc)
  elseif(compiler AND NOT compiler_name MATCHES "clang")
    set(nvcc "${compiler}")
  elseif(named)
    set(nvcc "${named}")
  else()
    _cuweld_search_nvcc(nvcc)
  endif()
  if(nvcc AND named AND NOT nvcc STREQUAL named)
    _cuweld_require_one_toolkit("${nvcc}" "${named}")
  endif()
  set(${out} "${nvcc}" PARENT_SCOPE)
endfunction()
