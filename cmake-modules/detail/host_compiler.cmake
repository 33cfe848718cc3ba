# Chooses the C++ compiler that nvcc hands host code to. Each toolkit states the newest that it
# accepts in its own crt/host_config.h.

# Sets newest_GCC, newest_clang, oldest_MSVC and newest_MSVC, where the toolkit has such a limit.
function(_cuweld_host_compiler_limits)
  set(header "${_cuweld_toolkit_include_dir}/crt/host_config.h")
  if(NOT EXISTS "${header}")
    return()
  endif()
  file(READ "${header}" text)
  if(text MATCHES "#if __GNUC__ > ([0-9]+)[^\n]*[\r\n]+#error")
    set(newest_GCC "${CMAKE_MATCH_1}" PARENT_SCOPE)
  endif()
  if(text MATCHES "__clang_major__ >= *([0-9]+)[^\n]*[\r\n]+#error -- unsupported clang")
    math(EXPR newest "${CMAKE_MATCH_1} - 1")
    set(newest_clang "${newest}" PARENT_SCOPE)
  endif()
  if(text MATCHES "_MSC_VER < ([0-9]+) \\|\\| _MSC_VER >= ([0-9]+)")
    math(EXPR newest "${CMAKE_MATCH_2} - 1")
    set(oldest_MSVC "${CMAKE_MATCH_1}" PARENT_SCOPE)
    set(newest_MSVC "${newest}" PARENT_SCOPE)
  endif()
endfunction()

# Sets `out` to why the toolkit would refuse `compiler`, or to nothing.
function(_cuweld_host_compiler_objection out compiler)
  execute_process(
    COMMAND "${compiler}" -x c++ -dM -E /dev/null
    OUTPUT_VARIABLE macros
    ERROR_QUIET
    TIMEOUT 60
  )
  set(family "")
  if(macros MATCHES "#define __INTEL_(LLVM_)?COMPILER ")
    # It poses as clang or GCC, and toolkits refuse it all the same.
  elseif(macros MATCHES "#define __clang_major__ ([0-9]+)")
    set(family clang)
  elseif(macros MATCHES "#define __GNUC__ ([0-9]+)")
    set(family GCC)
  endif()
  set(objection "")
  if(NOT family)
    set(objection "${compiler} is not a working g++ or clang++, one of which nvcc needs.")
  elseif(DEFINED newest_${family} AND CMAKE_MATCH_1 GREATER newest_${family})
    set(
      objection
      "${compiler} is ${family} ${CMAKE_MATCH_1}, too new for CUDA ${_cuweld_toolkit_version}, which accepts ${family} ${newest_${family}} at most."
    )
  endif()
  set(${out} "${objection}" PARENT_SCOPE)
endfunction()

# Sets `out` to the newest installed compiler that the toolkit accepts, or to nothing.
function(_cuweld_search_host_compiler out)
  set(names "")
  set(toolsets "")
  foreach(version RANGE 7 30)
    list(PREPEND names clang++-${version})
  endforeach()
  list(PREPEND names g++ ${CMAKE_HOST_SYSTEM_PROCESSOR}-conda-linux-gnu-g++ clang++)
  foreach(version RANGE 6 30)
    list(PREPEND names g++-${version})
    list(PREPEND toolsets /opt/rh/gcc-toolset-${version}/root/usr/bin)
  endforeach()
  get_filename_component(beside_nvcc "${_cuweld_toolkit_nvcc}" DIRECTORY)
  find_program(
    _cuweld_found
    NAMES ${names}
    PATHS "${beside_nvcc}" ${toolsets}
    VALIDATOR _cuweld_validate_host_compiler
    NO_CACHE
    NO_CMAKE_SYSTEM_PATH
  )
  set(${out} "${_cuweld_found}" PARENT_SCOPE)
endfunction()

function(_cuweld_validate_host_compiler result compiler)
  _cuweld_host_compiler_objection(objection "${compiler}")
  if(objection)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Sets `cause` and `fix` where no compiler fits; otherwise leaves CMAKE_CUDA_HOST_COMPILER right.
function(_cuweld_choose_host_compiler)
  set(flags "${CMAKE_CUDA_FLAGS} $ENV{CUDAFLAGS} $ENV{CUDACXX}")
  string(APPEND flags " $ENV{NVCC_PREPEND_FLAGS} $ENV{NVCC_APPEND_FLAGS}")
  if(NOT flags MATCHES "-allow-unsupported-compiler")
    _cuweld_host_compiler_limits()
  endif()
  if(WIN32)
    _cuweld_check_windows_compiler()
    return(PROPAGATE cause fix)
  endif()
  if(flags MATCHES "-ccbin|--compiler-bindir" OR CMAKE_CUDA_COMPILER_LOADED)
    return()
  endif()

  # CMake lets CUDAHOSTCXX overrule the variable.
  set(named "")
  foreach(choice IN ITEMS "$ENV{NVCC_CCBIN}" "${CMAKE_CUDA_HOST_COMPILER}" "$ENV{CUDAHOSTCXX}")
    if(choice)
      set(named "${choice}")
    endif()
  endforeach()
  if(IS_DIRECTORY "${named}" OR named MATCHES "nvc\\+\\+$")
    return()
  elseif(named)
    _cuweld_host_compiler_objection(cause "${named}")
    set(compiler "${named}")
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "NVHPC")
    set(compiler "${CMAKE_CXX_COMPILER}")
  else()
    _cuweld_host_compiler_objection(cause "${CMAKE_CXX_COMPILER}")
    set(compiler "${CMAKE_CXX_COMPILER}")
    if(cause AND NOT CMAKE_CROSSCOMPILING)
      _cuweld_search_host_compiler(compiler)
      if(compiler)
        message(STATUS "cuweld: ${cause} nvcc will use ${compiler}.")
        set(cause "")
      endif()
    endif()
  endif()
  if(cause)
    set(
      fix
      "install g++-${newest_GCC} or older (and point CUDAHOSTCXX to it, if you have set that), or use a newer toolkit."
    )
    return(PROPAGATE cause fix)
  endif()
  set(CMAKE_CUDA_HOST_COMPILER "${compiler}" CACHE FILEPATH "The C++ compiler that nvcc calls")
endfunction()
