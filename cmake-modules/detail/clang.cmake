# clang as the CUDA compiler. It still takes the headers, the assembler and the runtime from a toolkit.

# Sets `out` to the CUDA compiler that the user named, if that is a clang.
function(_cuweld_named_clang out)
  set(${out} "" PARENT_SCOPE)
  if(CUWELD_EMULATED)
    return()
  endif()
  _cuweld_named_compiler(compiler)
  cmake_path(GET compiler FILENAME name)
  if(name MATCHES "clang")
    set(${out} "${compiler}" PARENT_SCOPE)
  endif()
endfunction()

# clang includes two headers that small and new toolkits lack, and needs nothing from them. This
# folder has a stand-in for each.
function(_cuweld_clang_folders out_headers out_tools)
  set(${out_headers} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/clangd" PARENT_SCOPE)
  get_filename_component(tools "${_cuweld_toolkit_nvcc}" DIRECTORY)
  set(${out_tools} "${tools}" PARENT_SCOPE)
endfunction()

# Makes CMake's own trials use the chosen toolkit. Sets `cause` and `fix` if clang cannot use it.
function(_cuweld_prepare_clang)
  _cuweld_clang_folders(headers tools)
  get_filename_component(root "${tools}" DIRECTORY)
  _cuweld_lend_environment(CUDAToolkit_ROOT "${root}")
  foreach(search IN ITEMS "CPLUS_INCLUDE_PATH;${headers}" "COMPILER_PATH;${tools}")
    list(POP_FRONT search variable)
    list(APPEND search $ENV{${variable}})
    list(JOIN search ":" search)
    _cuweld_lend_environment(${variable} "${search}")
  endforeach()

  set(
    pair
    "${_cuweld_clang} ${_cuweld_toolkit_version} ${_cuweld_toolkit_root} ${_cuweld_architectures}"
  )
  if(NOT pair STREQUAL "$CACHE{_cuweld_working_clang}")
    _cuweld_try_clang()
    if(cause)
      return(PROPAGATE cause fix)
    endif()
    set(_cuweld_working_clang "${pair}" CACHE INTERNAL "The clang and toolkit that work together")
  endif()

  # Older CMake identifies clang by compiling for architectures that CUDA 13 lacks. It tries these
  # options first.
  _cuweld_clang_options(options)
  list(SUBLIST options 0 2 options)
  list(JOIN options "\" \"" options)
  set(CMAKE_CUDA_COMPILER_ID_TEST_FLAGS_FIRST "\"${options}\"" PARENT_SCOPE)
endfunction()

# The options that name the toolkit, and then each architecture.
function(_cuweld_clang_options out)
  # Debian keeps the toolkit's headers in /usr, and the rest of what clang needs in /usr/lib/cuda.
  _cuweld_first_folder_with(root nvvm/libdevice "${_cuweld_toolkit_root}" /usr/lib/cuda)
  set(architectures "${_cuweld_architectures}")
  list(FILTER architectures INCLUDE REGEX "^[0-9]")
  if(NOT architectures)
    set(architectures 75)
  endif()
  list(TRANSFORM architectures REPLACE "^([0-9]+[af]?).*" "--cuda-gpu-arch=sm_\\1")
  set(${out} "--cuda-path=${root}" ${architectures} PARENT_SCOPE)
endfunction()

# No table can say which pairs work, since clang accepts toolkits that are newer than it knows
# until one of them changes something that it uses. So a kernel is compiled.
function(_cuweld_try_clang)
  set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/cuweld/clang")
  file(WRITE "${folder}/trial.cu" "__global__ void kernel(float* x) { *x = sinf(*x); }\n")
  _cuweld_clang_options(options)
  set(flags "${CMAKE_CUDA_FLAGS}")
  if(NOT DEFINED CMAKE_CUDA_FLAGS)
    set(flags "$ENV{CUDAFLAGS} ${CMAKE_CUDA_FLAGS_INIT}")
  endif()
  separate_arguments(flags NATIVE_COMMAND "${flags}")
  execute_process(
    COMMAND "${_cuweld_clang}" ${flags} ${options} -c trial.cu
    WORKING_DIRECTORY "${folder}"
    OUTPUT_VARIABLE log
    ERROR_VARIABLE log
    RESULT_VARIABLE failed
    TIMEOUT 600
  )
  set(newest_known "")
  if(log MATCHES "latest (partially )?supported version ([0-9.]+)")
    set(newest_known "${CMAKE_MATCH_2}")
  endif()
  if(NOT failed)
    if(newest_known)
      message(
        STATUS
        "cuweld: this clang knows CUDA only up to ${newest_known}, but compiles a kernel with ${_cuweld_toolkit_version}"
      )
    endif()
    return()
  endif()

  string(REGEX MATCH "(error|fatal) *: *([^\n]*)" ignored "${log}")
  set(
    cause
    "${_cuweld_clang} cannot compile a kernel with CUDA ${_cuweld_toolkit_version} (${_cuweld_toolkit_root}). It says: ${CMAKE_MATCH_2}"
  )
  set(
    use_nvcc
    "or unset CMAKE_CUDA_COMPILER and CUDACXX to compile with nvcc. Then configure with --fresh."
  )
  if(log MATCHES "unsupported CUDA gpu architecture")
    set(
      fix
      "take that architecture out of CMAKE_CUDA_ARCHITECTURES, use a newer clang, ${use_nvcc}"
    )
  elseif(log MATCHES "error: (unknown|unsupported) (argument|option)")
    set(fix "take nvcc's options out of CMAKE_CUDA_FLAGS and CUDAFLAGS, ${use_nvcc}")
  elseif(newest_known VERSION_GREATER_EQUAL 12)
    set(
      fix
      "use a newer clang, set CUDAToolkit_ROOT to a toolkit no newer than ${newest_known}, ${use_nvcc}"
    )
  elseif(newest_known)
    set(fix "use a newer clang, as this one knows CUDA only up to ${newest_known}, ${use_nvcc}")
  else()
    set(fix "set CUDAToolkit_ROOT to another toolkit, use another clang, ${use_nvcc}")
  endif()
  return(PROPAGATE cause fix)
endfunction()

function(_cuweld_complete_clang)
  _cuweld_clang_folders(headers tools)
  # The warning was given once, above. conda keeps the tools apart from the rest of the toolkit.
  set(options -Wno-unknown-cuda-version "-idirafter${headers}" "-B${tools}")
  add_compile_options("$<$<COMPILE_LANGUAGE:CUDA>:${options}>")
  set(CMAKE_CUDA_DEVICE_LINKER "${tools}/nvlink" PARENT_SCOPE)
  set(CMAKE_CUDA_FATBINARY "${tools}/fatbinary" PARENT_SCOPE)
  if(EXISTS "${tools}/crt/link.stub")
    string(
      REPLACE "${CMAKE_CUDA_COMPILER_TOOLKIT_LIBRARY_ROOT}/bin/crt"
      "${tools}/crt"
      rule
      "${CMAKE_CUDA_DEVICE_LINK_COMPILE}"
    )
    set(CMAKE_CUDA_DEVICE_LINK_COMPILE "${rule}" PARENT_SCOPE)
  endif()
  get_property(compiler GLOBAL PROPERTY _cuweld_compiler)
  if(compiler STREQUAL "clang-linker")
    # CMake knows this from 4.5 on.
    set(CMAKE_CUDA_COMPILER_HAS_DEVICE_LINK_PHASE FALSE PARENT_SCOPE)
    # With this clang CMake 4.5 stops linking its trials, and so would not learn which libraries a
    # language needs if that is enabled later. The value is the usual one.
    if(NOT CMAKE_TRY_COMPILE_TARGET_TYPE)
      set(CMAKE_TRY_COMPILE_TARGET_TYPE EXECUTABLE PARENT_SCOPE)
    endif()
  endif()
endfunction()
