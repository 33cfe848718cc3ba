# Builds for another processor. nvcc chooses between the folders of targets/ by asking its host
# compiler, so the toolkit is inspected again once that compiler is known.

# The first word of a name such as aarch64-linux-gnu, as compilers spell it.
function(_cuweld_processor_in out name)
  string(REGEX MATCH "^[^-\n]*" processor "${name}")
  string(TOLOWER "${processor}" processor)
  string(REGEX REPLACE "^arm64$" aarch64 processor "${processor}")
  string(REGEX REPLACE "^amd64$" x86_64 processor "${processor}")
  string(REGEX REPLACE "^ppc64le$" powerpc64le processor "${processor}")
  set(${out} "${processor}" PARENT_SCOPE)
endfunction()

function(_cuweld_processor_of_compiler out compiler target)
  if(NOT target)
    execute_process(
      COMMAND "${compiler}" -dumpmachine
      OUTPUT_VARIABLE target
      ERROR_QUIET
      TIMEOUT 60
    )
  endif()
  _cuweld_processor_in(processor "${target}")
  set(${out} "${processor}" PARENT_SCOPE)
endfunction()

# The processor of the first ELF object in an archive, or nothing if it is none that CUDA has.
function(_cuweld_processor_of_archive out archive)
  set(machine_3e00 x86_64)
  set(machine_b700 aarch64)
  set(machine_1500 powerpc64le)
  file(READ "${archive}" bytes LIMIT 1000000 HEX)
  string(FIND "${bytes}" 7f454c460201 start)
  set(machine "")
  if(start GREATER_EQUAL 0)
    # The machine is the two bytes from byte 18 on, and each byte is two digits here.
    math(EXPR start "${start} + 36")
    string(SUBSTRING "${bytes}" ${start} 4 machine)
  endif()
  set(${out} "${machine_${machine}}" PARENT_SCOPE)
endfunction()

# The options among the user's flags that choose nvcc's host compiler and its target folder.
function(_cuweld_target_options out)
  set(flags "${CMAKE_CUDA_FLAGS} ${CMAKE_CUDA_FLAGS_INIT} $ENV{CUDAFLAGS} $ENV{CUDACXX}")
  string(
    REGEX MATCHALL
      "(-ccbin|--compiler-bindir|-target-dir|--target-directory)[= ]+(\"[^\"]+\"|[^ ]+)"
    options
    "${flags}"
  )
  list(JOIN options " " options)
  separate_arguments(options NATIVE_COMMAND "${options}")
  if(CMAKE_CUDA_HOST_COMPILER AND NOT options MATCHES "-ccbin|--compiler-bindir")
    list(APPEND options "-ccbin=${CMAKE_CUDA_HOST_COMPILER}")
  endif()
  set(${out} "${options}" PARENT_SCOPE)
endfunction()

# Where the project is for another processor than this machine's, changes the toolkit's variables to
# suit. Sets `cause` and `fix` where that cannot be done.
function(_cuweld_follow_target_processor)
  _cuweld_processor_in(this_processor "${CMAKE_HOST_SYSTEM_PROCESSOR}")
  # Setting only CXX to a cross compiler leaves CMAKE_CROSSCOMPILING off.
  if(
    WIN32
    OR
      (
        NOT CMAKE_CROSSCOMPILING
        AND CMAKE_CXX_LIBRARY_ARCHITECTURE MATCHES "^(${this_processor}-.*)?$"
      )
  )
    return()
  endif()
  _cuweld_processor_of_compiler(processor "${CMAKE_CXX_COMPILER}" "${CMAKE_CXX_COMPILER_TARGET}")
  if(NOT processor OR processor STREQUAL this_processor)
    return()
  endif()
  set_property(GLOBAL PROPERTY _cuweld_other_processor ${processor})

  if(_cuweld_clang)
    set(cause "this is a build for ${processor}, and cuweld cross-compiles CUDA only with nvcc.")
    set(fix "leave CMAKE_CUDA_COMPILER and CUDACXX unset, and configure with --fresh.")
    return(PROPAGATE cause fix)
  endif()
  _cuweld_target_options(options)
  set(host_compiler g++)
  if(options MATCHES "(-ccbin|--compiler-bindir)[=;]([^;]+)")
    set(host_compiler "${CMAKE_MATCH_2}")
  elseif(NOT "$ENV{NVCC_CCBIN}" STREQUAL "")
    set(host_compiler "$ENV{NVCC_CCBIN}")
  endif()
  _cuweld_processor_of_compiler(host_processor "${host_compiler}" "")
  if(
    host_processor
    AND NOT host_processor STREQUAL processor
    AND NOT "${CMAKE_CUDA_FLAGS} ${CMAKE_CUDA_FLAGS_INIT} $ENV{CUDAFLAGS}" MATCHES "--target="
  )
    set(
      cause
      "this is a build for ${processor}, but nvcc's host compiler, ${host_compiler}, builds for ${host_processor}."
    )
    set(
      fix
      "set CUDAHOSTCXX to a g++ for ${processor}, leave CUDA out of project(), and configure with --fresh."
    )
    return(PROPAGATE cause fix)
  endif()

  _cuweld_toolkit_variables(facts _cuweld_toolkit)
  if(CUWELD_EMULATED)
    _cuweld_build_emulator_runtime(_cuweld_toolkit_library_dir ${processor})
    set(_cuweld_toolkit_finds_libraries FALSE)
    return(PROPAGATE ${facts})
  endif()
  _cuweld_inspect_toolkit("${_cuweld_toolkit_nvcc}" _cuweld_toolkit ${options})
  _cuweld_processor_of_archive(runtime "${_cuweld_toolkit_library_dir}/libcudart_static.a")
  if(runtime AND NOT runtime STREQUAL processor)
    _cuweld_describe_missing_target(${processor})
    return(PROPAGATE cause fix)
  endif()
  return(PROPAGATE ${facts})
endfunction()

function(_cuweld_describe_missing_target processor)
  set(folder "targets/${processor}-linux")
  set(package "NVIDIA's cross package for that processor")
  if(processor STREQUAL "aarch64")
    set(folder "targets/sbsa-linux or targets/aarch64-linux")
    set(
      package
      "NVIDIA's cuda-cross-sbsa package (for a Jetson before CUDA 13, cuda-cross-aarch64)"
    )
  endif()
  set(
    cause
    "this is a build for ${processor}, and the toolkit in ${_cuweld_toolkit_root} has no runtime for it: that would be in ${folder}."
  )
  set(fix "install ${package}, or set CUDACXX to the nvcc of a toolkit that has the folder.")
  return(PROPAGATE cause fix)
endfunction()
