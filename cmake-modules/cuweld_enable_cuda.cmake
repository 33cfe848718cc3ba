#[[
cuweld_enable_cuda([OPTIONAL])

Picks one CUDA toolkit, a host compiler that it accepts and the GPU architectures, then enables
the CUDA and CXX languages and defines the CUDA:: library targets. Call it after project(), in
the top directory. Sets CUWELD_HAVE_CUDA, and CUWELD_EMULATED if the toolkit is the emulator.

  OPTIONAL  Where CUDA cannot be had, set CUWELD_HAVE_CUDA to false and carry on.
#]]

include("${CMAKE_CURRENT_LIST_DIR}/detail/architectures.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/clang.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/compilers.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/cross.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/emulator.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/find_nvcc.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/host_compiler.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/paths.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/toolkit.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/visual_studio.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/windows.cmake")

# A macro, because enable_language() must run in the directory's own scope.
macro(cuweld_enable_cuda)
  _cuweld_select_toolkit(${ARGN})
  if(CUWELD_HAVE_CUDA)
    if(NOT CMAKE_CXX_COMPILER_LOADED)
      enable_language(CXX)
    endif()
    _cuweld_prepare_language()
  endif()
  if(CUWELD_HAVE_CUDA)
    enable_language(CUDA)
    _cuweld_find_toolkit_package()
    _cuweld_complete_language()
    _cuweld_record_compiler()
    if(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
      _cuweld_complete_clang()
    endif()
    _cuweld_watch_imported_targets()
  endif()
  _cuweld_restore_environment()
  _cuweld_apply_ccache()
  _cuweld_apply_warnings()
  _cuweld_link_compile_commands()
endmacro()

function(_cuweld_give_up cause fix)
  if(NOT _cuweld_optional)
    _cuweld_fail("${cause}" "${fix}")
  endif()
  message(STATUS "cuweld: building without CUDA: ${cause}")
endfunction()

function(_cuweld_select_toolkit)
  cmake_parse_arguments(PARSE_ARGV 0 arg OPTIONAL "" "")
  _cuweld_check_arguments("cuweld_enable_cuda([OPTIONAL])")
  if(NOT PROJECT_NAME)
    _cuweld_fail("cuweld_enable_cuda() comes before project()." "move it below project().")
  endif()
  set(_cuweld_optional ${arg_OPTIONAL})
  set(CUWELD_HAVE_CUDA FALSE)
  set(CUWELD_EMULATED FALSE)
  if(arg_OPTIONAL AND CMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit)
    _cuweld_give_up("CMAKE_DISABLE_FIND_PACKAGE_CUDAToolkit is on." "")
    return(PROPAGATE CUWELD_HAVE_CUDA CUWELD_EMULATED)
  endif()

  _cuweld_option(CUWELD_EMULATE emulate)
  if(emulate)
    _cuweld_emulator_nvcc(nvcc)
    set(CUDAToolkit_ROOT "" PARENT_SCOPE)
  else()
    _cuweld_find_nvcc(nvcc)
  endif()
  if(NOT nvcc AND CMAKE_GENERATOR MATCHES "Visual Studio")
    _cuweld_explain_missing_toolset()
    _cuweld_give_up("${cause}" "${fix}")
  elseif(NOT nvcc)
    set(emulator "run kernels on the CPU with the emu preset or CUWELD_EMULATE=ON")
    if(CMAKE_HOST_WIN32)
      set(emulator "run kernels on the CPU in WSL, with the emu-wsl preset")
    elseif(SKBUILD)
      set(emulator "run kernels on the CPU with CUWELD_EMULATE=1 before pip")
    endif()
    _cuweld_give_up(
      "no CUDA toolkit was found."
      "install one (in a Python virtual environment, pip install \"cuda-toolkit[nvcc,cudart,cccl]\" is enough), or set CUDACXX to its nvcc; or ${emulator}."
    )
  else()
    # The project with which cuweld asks about the machine lies wherever cuweld is installed.
    if(NOT _cuweld_builds_nothing)
      _cuweld_require_buildable_path(source "${CMAKE_CURRENT_SOURCE_DIR}" "${nvcc}")
      _cuweld_require_buildable_path(build "${CMAKE_CURRENT_BINARY_DIR}" "${nvcc}")
    endif()
    _cuweld_require_buildable_path(toolkit "${nvcc}" "${nvcc}")
    _cuweld_inspect_toolkit("${nvcc}" _cuweld_toolkit)
    _cuweld_is_emulator(CUWELD_EMULATED "${nvcc}")
    set(CUWELD_HAVE_CUDA TRUE)
  endif()
  _cuweld_toolkit_variables(facts _cuweld_toolkit)
  return(PROPAGATE CUWELD_HAVE_CUDA CUWELD_EMULATED _cuweld_optional ${facts})
endfunction()

function(_cuweld_prepare_language)
  set(cause "")
  _cuweld_named_clang(_cuweld_clang)
  if(NOT _cuweld_clang)
    _cuweld_choose_host_compiler()
  endif()
  if(NOT cause)
    _cuweld_follow_target_processor()
  endif()
  if(NOT cause)
    _cuweld_choose_architectures(_cuweld_architectures)
  endif()
  if(_cuweld_clang AND NOT cause)
    _cuweld_prepare_clang()
  endif()
  if(cause)
    _cuweld_give_up("${cause}" "${fix}")
    set(CUWELD_HAVE_CUDA FALSE PARENT_SCOPE)
    return()
  endif()
  _cuweld_toolkit_variables(facts _cuweld_toolkit)
  foreach(fact IN LISTS facts)
    set_property(GLOBAL PROPERTY ${fact} "${${fact}}")
  endforeach()
  if(NOT CMAKE_CUDA_COMPILER AND "$ENV{CUDACXX}" STREQUAL "")
    set(CMAKE_CUDA_COMPILER "${_cuweld_toolkit_nvcc}" CACHE FILEPATH "CUDA compiler" FORCE)
    unset(CMAKE_CUDA_COMPILER PARENT_SCOPE)
  endif()

  # CMake's trial compilations need only one architecture, and take seconds longer with many.
  string(REGEX MATCH "^[0-9]+|^[^0-9].*" CMAKE_CUDA_ARCHITECTURES "${_cuweld_architectures};")
  string(REGEX REPLACE ";$" "" CMAKE_CUDA_ARCHITECTURES "${CMAKE_CUDA_ARCHITECTURES}")

  # nvcc adds LIBRARIES to its link line, from which CMake learns the folders for good.
  _cuweld_pin_toolkit_libraries()
  _cuweld_missing_link_folders(folders)
  foreach(folder IN LISTS folders)
    _cuweld_lend_environment(LIBRARIES "\"-L${folder}\" $ENV{LIBRARIES}")
  endforeach()
  return(
    PROPAGATE
      CMAKE_CUDA_ARCHITECTURES
      CMAKE_CUDA_COMPILER_ID_TEST_FLAGS_FIRST
      _cuweld_architectures
      _cuweld_clang
      ${facts}
  )
endfunction()

# Changes an environment variable for as long as CMake takes to enable the language.
function(_cuweld_lend_environment name value)
  get_property(lent GLOBAL PROPERTY _cuweld_lent)
  if(NOT name IN_LIST lent)
    set_property(GLOBAL APPEND PROPERTY _cuweld_lent ${name})
    set_property(GLOBAL PROPERTY _cuweld_users_${name} "$ENV{${name}}")
  endif()
  set(ENV{${name}} "${value}")
endfunction()

function(_cuweld_restore_environment)
  get_property(lent GLOBAL PROPERTY _cuweld_lent)
  foreach(name IN LISTS lent)
    get_property(value GLOBAL PROPERTY _cuweld_users_${name})
    if("${value}" STREQUAL "")
      unset(ENV{${name}})
    else()
      set(ENV{${name}} "${value}")
    endif()
  endforeach()
  set_property(GLOBAL PROPERTY _cuweld_lent "")
endfunction()

# The last pass runs in the top directory, which may not have CUDA's variables. _cuweld_compiler is
# nvcc, emulator, clang, or clang-linker for a clang that links device code within the host's link.
function(_cuweld_record_compiler)
  set(compiler nvcc)
  set(host_family "${CMAKE_CUDA_SIMULATE_ID}")
  if(CUWELD_EMULATED)
    set(compiler emulator)
  elseif(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
    set(compiler clang)
    set(host_family Clang)
    if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 20)
      set(compiler clang-linker)
    endif()
  endif()
  set_property(GLOBAL PROPERTY _cuweld_compiler ${compiler})
  if(host_family AND NOT host_family STREQUAL CMAKE_CXX_COMPILER_ID)
    set_property(GLOBAL PROPERTY _cuweld_has_other_host_compiler TRUE)
  endif()
endfunction()

function(_cuweld_complete_language)
  set(CMAKE_CUDA_ARCHITECTURES "${_cuweld_architectures}" PARENT_SCOPE)

  # nvcc has C++20 from CUDA 12, which CMake 3.25.0 and 3.25.1 do not know.
  if(
    NOT CMAKE_CUDA20_STANDARD_COMPILE_OPTION
    AND CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12
  )
    set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20 PARENT_SCOPE)
    set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20 PARENT_SCOPE)
    set(CMAKE_CUDA_COMPILE_FEATURES ${CMAKE_CUDA_COMPILE_FEATURES} cuda_std_20 PARENT_SCOPE)
    set(CMAKE_CUDA20_COMPILE_FEATURES cuda_std_20 PARENT_SCOPE)
  endif()

  # Where CUDA's default standard satisfies a target, CMake passes that of C++ in its place. nvcc's
  # default follows its host compiler's, but the emulator's is 17 even where that is older.
  if(CUWELD_EMULATED AND CMAKE_CXX_STANDARD_DEFAULT MATCHES "^(11|14)$")
    set(CMAKE_CUDA_STANDARD_DEFAULT ${CMAKE_CXX_STANDARD_DEFAULT} PARENT_SCOPE)
  endif()

  # Older CMake does not know the folders of Thrust, CUB and libcu++.
  if(_cuweld_toolkit_cccl_dirs)
    _cuweld_real_target(headers CUDA::toolkit)
    target_include_directories(${headers} SYSTEM INTERFACE ${_cuweld_toolkit_cccl_dirs})
  endif()

  # Spell include folders so that clangd can read them too.
  set(CMAKE_CUDA_USE_RESPONSE_FILE_FOR_INCLUDES 0 PARENT_SCOPE)
  set(CMAKE_INCLUDE_SYSTEM_FLAG_CUDA "-isystem " PARENT_SCOPE)

  list(JOIN _cuweld_architectures " " shown)
  set(
    toolkit
    "CUDA ${_cuweld_toolkit_version} (${_cuweld_toolkit_nvcc}) for architectures ${shown}"
  )
  if(_cuweld_clang)
    set(toolkit "clang ${CMAKE_CUDA_COMPILER_VERSION} with ${toolkit}")
  endif()
  if(CUWELD_EMULATED)
    set(toolkit "the emulator (${_cuweld_toolkit_nvcc}): kernels will run on the CPU")
  endif()
  message(STATUS "cuweld: ${toolkit}")
endfunction()
