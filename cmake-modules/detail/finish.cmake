# Work that needs the whole project: it runs after the last line of the top CMakeLists.txt, so it
# does not matter in which order the project sets sources, properties and libraries.

include("${CMAKE_CURRENT_LIST_DIR}/clang_targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/device_link.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/host_flags.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/launchers.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/link_time_optimisation.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/shared_device_code.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/shared_flags.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/targets.cmake")

get_property(_cuweld_scheduled GLOBAL PROPERTY _cuweld_finish_scheduled)
if(NOT _cuweld_scheduled AND NOT CMAKE_SCRIPT_MODE_FILE)
  set_property(GLOBAL PROPERTY _cuweld_finish_scheduled TRUE)
  # Deferred twice, to come after every other deferred call.
  cmake_language(
    DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
    CALL cmake_language
    DEFER
    CALL _cuweld_finish
  )
endif()

function(_cuweld_finish)
  get_property(cuda_targets GLOBAL PROPERTY _cuweld_targets)
  foreach(
    fact
    IN
    ITEMS nvcc version root include_dir library_dir
  )
    get_property(_cuweld_toolkit_${fact} GLOBAL PROPERTY _cuweld_toolkit_${fact})
  endforeach()
  foreach(target IN LISTS cuda_targets)
    _cuweld_link_runtime(${target})
  endforeach()

  _cuweld_finish_embedding()
  _cuweld_spread_separable()
  set(linked "")
  set(has_separable_code FALSE)
  _cuweld_all_targets(targets "${CMAKE_SOURCE_DIR}")
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type MATCHES "^(UTILITY|INTERFACE_LIBRARY)$")
      continue()
    endif()
    _cuweld_cuda_sources(sources ${target})
    if(sources)
      _cuweld_require_cuda_language(${target} "${sources}")
    endif()
    if(NOT _cuweld_toolkit_nvcc)
      continue()
    endif()
    get_property(is_separable TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION)
    if(is_separable)
      set(has_separable_code TRUE)
    endif()
    _cuweld_link_closure(libraries ${target})
    if(sources OR target IN_LIST cuda_targets)
      _cuweld_finish_compile_settings(${target} "${libraries}")
      _cuweld_explain_calls_across_shared_libraries(${target} "${libraries}")
    endif()
    if("CUDA::toolkit" IN_LIST libraries AND cuda_targets AND NOT type MATCHES "^(STATIC|OBJECT)")
      _cuweld_finish_link(${target} ${type} "${libraries}")
      list(APPEND linked ${target})
    elseif(type STREQUAL "STATIC_LIBRARY")
      _cuweld_leave_device_link_to_users(${target})
    endif()
    if(WIN32 AND cuda_targets AND type MATCHES "^(EXECUTABLE|MODULE_LIBRARY)$")
      _cuweld_copy_dlls(${target})
    endif()
  endforeach()
  if(has_separable_code)
    _cuweld_archives_with(resolvers CUDA_RESOLVE_DEVICE_SYMBOLS ${cuda_targets})
    foreach(target IN LISTS linked resolvers)
      _cuweld_finish_device_link(${target})
    endforeach()
  endif()
  _cuweld_finish_budgets()
  if(CMAKE_GENERATOR MATCHES "Visual Studio")
    _cuweld_finish_solution("${targets}")
  endif()
endfunction()

function(_cuweld_link_runtime target)
  get_property(cuda_targets GLOBAL PROPERTY _cuweld_targets)
  get_property(done TARGET ${target} PROPERTY _cuweld_has_runtime)
  if(done OR NOT target IN_LIST cuda_targets)
    return()
  endif()
  set_property(TARGET ${target} PROPERTY _cuweld_has_runtime TRUE)
  get_property(scope TARGET ${target} PROPERTY _cuweld_scope)
  get_property(choice TARGET ${target} PROPERTY CUDA_RUNTIME_LIBRARY)
  string(TOLOWER "${choice}" choice)
  # A target that links the shared runtime by name has made its choice.
  _cuweld_link_closure(libraries ${target})
  if(
    choice STREQUAL ""
    AND "CUDA::cudart" IN_LIST libraries
    AND NOT "CUDA::cudart_static" IN_LIST libraries
  )
    set(choice shared)
  endif()
  if(choice MATCHES "\\$<")
    get_property(choice TARGET ${target} PROPERTY CUDA_RUNTIME_LIBRARY)
    set(choice "$<LOWER_CASE:${choice}>")
    _cuweld_link(
      ${target}
      ${scope}
      "$<$<STREQUAL:${choice},shared>:CUDA::cudart>$<$<STREQUAL:${choice},static>:CUDA::cudart_static>"
    )
  elseif(choice STREQUAL "shared")
    _cuweld_link(${target} ${scope} CUDA::cudart)
  elseif(NOT choice STREQUAL "none")
    _cuweld_link(${target} ${scope} CUDA::cudart_static)
  endif()
endfunction()

function(_cuweld_require_cuda_language target sources)
  get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
  get_directory_property(enabled DIRECTORY "${folder}" DEFINITION CMAKE_CUDA_COMPILER_LOADED)
  get_directory_property(old_module DIRECTORY "${folder}" DEFINITION CUDA_NVCC_EXECUTABLE)
  if(NOT enabled AND NOT old_module)
    list(GET sources 0 source)
    _cuweld_fail(
      "${target} lists ${source}, but CUDA is not enabled in ${folder}, so CMake would skip the file."
      "call cuweld_enable_cuda() in the top CMakeLists.txt; if CUDA is OPTIONAL, list the file inside if(CUWELD_HAVE_CUDA)."
    )
  endif()
endfunction()

function(_cuweld_finish_compile_settings target libraries)
  get_property(wanted TARGET ${target} PROPERTY CUDA_ARCHITECTURES)
  _cuweld_resolve_architectures(chosen "${wanted}" "the target ${target}")
  set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES "${chosen}")

  _cuweld_has_device_code(has_device_code ${target})
  if(has_device_code)
    _cuweld_share_flags(${target} "${libraries}")
    _cuweld_finish_lto_compile(${target})
    _cuweld_finish_clang_architectures(${target})
  endif()
  _cuweld_move_compile_flags(${target})
  _cuweld_wrap_host_flags(${target} COMPILE_OPTIONS)
  # nvcc warns if it is given -G and -lineinfo.
  get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
  if(options MATCHES "(^|;|LANGUAGE:CUDA>:)(-G|--device-debug)(>|;|$)")
    list(FILTER options EXCLUDE REGEX ":-lineinfo>$")
    set_property(TARGET ${target} PROPERTY COMPILE_OPTIONS "${options}")
  endif()
  foreach(library IN LISTS libraries)
    if(TARGET ${library} AND NOT library MATCHES "^CUDA::")
      _cuweld_wrap_host_flags(${library} INTERFACE_COMPILE_OPTIONS)
    endif()
  endforeach()
  if(MSVC)
    _cuweld_choose_msvc_preprocessor(${target})
  endif()
endfunction()

# CMake leaves the toolkit out of the run path, as if the loader knew it.
function(_cuweld_toolkit_run_path out libraries)
  list(FILTER libraries INCLUDE REGEX "^CUDA::")
  list(FILTER libraries EXCLUDE REGEX "_static|toolkit|culibos")
  get_property(library_dir GLOBAL PROPERTY _cuweld_toolkit_library_dir)
  if(NOT libraries OR library_dir IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
    set(library_dir "")
  endif()
  set(${out} "${library_dir}" PARENT_SCOPE)
endfunction()

function(_cuweld_finish_link target type libraries)
  if("CUDA::cudart" IN_LIST libraries AND "CUDA::cudart_static" IN_LIST libraries)
    _cuweld_require_one_runtime(${target} "${libraries}")
  elseif("CUDA::cudart" IN_LIST libraries)
    # Or CMake would add the static one.
    set_property(TARGET ${target} PROPERTY CUDA_RUNTIME_LIBRARY Shared)
  elseif("CUDA::cudart_static" IN_LIST libraries AND WIN32)
    # nvcc.exe 13 links cudart.lib by default, so CMake would add that as well.
    set_property(TARGET ${target} PROPERTY CUDA_RUNTIME_LIBRARY Static)
  endif()
  _cuweld_keep_from_device_link(${target} LINK_OPTIONS)
  foreach(library IN LISTS libraries)
    if(NOT library MATCHES "^CUDA::")
      _cuweld_keep_from_device_link(${library} INTERFACE_LINK_OPTIONS)
    endif()
  endforeach()
  _cuweld_toolkit_run_path(toolkit "${libraries}")
  set_property(TARGET ${target} APPEND PROPERTY BUILD_RPATH ${toolkit})

  if(type STREQUAL "EXECUTABLE")
    return()
  endif()
  foreach(library IN LISTS libraries)
    if(TARGET ${library} AND NOT library MATCHES "^CUDA::")
      get_property(decided TARGET ${library} PROPERTY POSITION_INDEPENDENT_CODE SET)
      get_target_property(library_type ${library} TYPE)
      if(NOT decided AND library_type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
        set_property(TARGET ${library} PROPERTY POSITION_INDEPENDENT_CODE ON)
      endif()
    endif()
  endforeach()
endfunction()

function(_cuweld_require_one_runtime target libraries)
  foreach(library IN LISTS target libraries)
    if(TARGET ${library})
      get_property(choice TARGET ${library} PROPERTY CUDA_RUNTIME_LIBRARY)
      if(choice MATCHES "\\$<")
        return()
      endif()
    endif()
  endforeach()
  _cuweld_fail(
    "${target} would link two CUDA runtimes, CUDA::cudart and CUDA::cudart_static."
    "remove both from target_link_libraries(): cuweld_use_cuda() links the static one, or the shared one after set(CMAKE_CUDA_RUNTIME_LIBRARY Shared)."
  )
endfunction()
