#[[
cuweld_use_cuda(TARGET [PRIVATE] [SEPARABLE] [LIBRARIES NAME...])

Gives every language of TARGET, and of the targets that link it, the toolkit's headers and the
CUDA runtime. Its .cu files can be stepped in cuda-gdb in Debug builds, and keep their line
numbers in the others. Host compiler flags that are set on it are wrapped for nvcc.

  PRIVATE    The targets that link it get no headers. Those that link a shared library get nothing
             of the toolkit, and those that link a static one get only the libraries.
  SEPARABLE  Its device code may call, and be called from, other files and static libraries.
  LIBRARIES  Toolkit libraries to link as well, such as cublas or cufft.

Where cuweld_enable_cuda(OPTIONAL) found no CUDA, it does nothing.
#]]

include("${CMAKE_CURRENT_LIST_DIR}/detail/driver_stub.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/finish.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/libraries.cmake")

function(cuweld_use_cuda target)
  set(usage "cuweld_use_cuda(TARGET [PRIVATE] [SEPARABLE] [LIBRARIES cublas ...])")
  cmake_parse_arguments(PARSE_ARGV 1 arg "PRIVATE;PUBLIC;SEPARABLE" "" LIBRARIES)
  _cuweld_check_arguments("${usage}")
  _cuweld_require_enable_cuda(cuweld_use_cuda)
  _cuweld_require_target(target cuweld_use_cuda "${target}")
  get_target_property(type ${target} TYPE)
  set(scope PUBLIC)
  if(arg_PRIVATE AND arg_PUBLIC)
    _cuweld_fail("cuweld_use_cuda was given both PRIVATE and PUBLIC." "write ${usage}")
  elseif(arg_PRIVATE AND type STREQUAL "INTERFACE_LIBRARY")
    _cuweld_fail(
      "${target} is an interface library, so it has nothing to keep PRIVATE."
      "leave PRIVATE out, or call cuweld_use_cuda on the targets that compile."
    )
  elseif(arg_PRIVATE)
    set(scope PRIVATE)
  endif()
  if(NOT CUWELD_HAVE_CUDA)
    return()
  endif()
  _cuweld_watch_imported_targets()

  list(TRANSFORM arg_LIBRARIES REPLACE "^CUDA::" "")
  list(TRANSFORM arg_LIBRARIES REPLACE "^cuda$" cuda_driver)
  # The runtime is always linked, in the form that CUDA_RUNTIME_LIBRARY chooses.
  list(REMOVE_ITEM arg_LIBRARIES cudart cudart_static)
  foreach(name IN LISTS arg_LIBRARIES)
    if(name MATCHES "^[A-Z_]+$" AND NOT TARGET CUDA::${name})
      _cuweld_fail("${name} is neither a keyword nor a library of the toolkit." "write ${usage}, with libraries in lower case.")
    endif()
    if(name STREQUAL "cuda_driver" AND NOT TARGET CUDA::cuda_driver)
      _cuweld_make_driver_stub()
    endif()
    _cuweld_require_toolkit_library("${name}")
    _cuweld_link(${target} ${scope} CUDA::${name})
    if(name STREQUAL "cuda_driver" AND arg_PRIVATE AND type STREQUAL "SHARED_LIBRARY")
      _cuweld_show_driver_stub_to_users(${target})
    endif()
  endforeach()
  if(arg_SEPARABLE)
    set_property(TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION ON)
    set_property(GLOBAL APPEND PROPERTY _cuweld_separable ${target})
    _cuweld_prepare_device_link(${target})
  endif()

  # As with target_link_libraries(), one call that passes the toolkit on outweighs the others.
  get_property(earlier_scope TARGET ${target} PROPERTY _cuweld_scope)
  if(NOT "${earlier_scope}" MATCHES "^(PUBLIC|${scope})$")
    set_property(TARGET ${target} PROPERTY _cuweld_scope ${scope})
    _cuweld_link(${target} ${scope} CUDA::toolkit)
  endif()
  if(earlier_scope)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY _cuweld_targets ${target})

  if(NOT type STREQUAL "INTERFACE_LIBRARY")
    _cuweld_add_nvcc_flags(${target})
  endif()
  if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
    _cuweld_add_cxx_runtime(${target})
  endif()
endfunction()

function(_cuweld_require_enable_cuda command)
  if(NOT DEFINED CUWELD_HAVE_CUDA)
    _cuweld_fail(
      "${command} needs cuweld_enable_cuda() first, in this directory or one above it."
      "add cuweld_enable_cuda() below project() in the top CMakeLists.txt."
    )
  endif()
endfunction()

function(_cuweld_add_nvcc_flags target)
  set(nvcc "$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>")
  target_compile_options(${target} PRIVATE "$<$<AND:${nvcc},$<CONFIG:Debug>>:-G>")
  # -G includes line numbers, and nvcc warns if it is given both.
  string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
  if(NOT " ${CMAKE_CUDA_FLAGS} ${CMAKE_CUDA_FLAGS_${config}} " MATCHES " (-G|--device-debug) ")
    target_compile_options(${target} PRIVATE "$<$<AND:${nvcc},$<NOT:$<CONFIG:Debug>>>:-lineinfo>")
  endif()
  _cuweld_share_kernel_templates(${target})
  # 12.8 and 12.9 warn of each GPU that 13 drops, though they build for it.
  if(_cuweld_toolkit_version VERSION_GREATER_EQUAL 12.8 AND _cuweld_toolkit_version VERSION_LESS 13)
    target_compile_options(${target} PRIVATE "$<${nvcc}:-Wno-deprecated-gpu-targets>")
  endif()
  if(MSVC)
    _cuweld_match_msvc_runtime(${target})
  endif()

  # .clangd includes a header from this folder. Nothing in it takes part in a build.
  if(CMAKE_EXPORT_COMPILE_COMMANDS)
    set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/detail/clangd")
    target_include_directories(${target} SYSTEM PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${folder}>")
  endif()
endfunction()

# From CUDA 13 a kernel template can be launched only in the file that defines it, unless told.
# 12.8 and 12.9 warn of that.
function(_cuweld_share_kernel_templates target)
  if(_cuweld_toolkit_version VERSION_GREATER_EQUAL 12.8)
    set(nvcc "$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>")
    target_compile_options(${target} PRIVATE "$<${nvcc}:--static-global-template-stub=false>")
  endif()
endfunction()

# Code from nvcc needs the C++ runtime, which a C or Fortran link does not bring.
function(_cuweld_add_cxx_runtime target)
  foreach(library IN ITEMS stdc++ c++ m)
    if(library IN_LIST CMAKE_CXX_IMPLICIT_LINK_LIBRARIES)
      # As a flag, since the project may have a target of that name.
      set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES -l${library})
    endif()
  endforeach()
endfunction()
