# What differs on Windows. Written from CMake's and NVIDIA's documentation; not run with MSVC.

# Sets `cause` and `fix` where nvcc cannot work with this compiler.
function(_cuweld_check_windows_compiler)
  if(NOT MSVC)
    set(
      cause
      "on Windows nvcc works only with Visual Studio's compiler, not ${CMAKE_CXX_COMPILER}."
    )
    set(fix "use the vs preset, or configure from an x64 Native Tools Command Prompt.")
  elseif(NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    set(cause "this is a 32-bit build, and CUDA is 64-bit only.")
    set(fix "configure with --fresh and -A x64, or from an x64 Native Tools Command Prompt.")
  elseif(MSVC_VERSION LESS oldest_MSVC OR MSVC_VERSION GREATER newest_MSVC)
    set(
      cause
      "this is MSVC ${MSVC_VERSION}, and CUDA ${_cuweld_toolkit_version} accepts ${oldest_MSVC} to ${newest_MSVC}."
    )
    set(
      fix
      "add a fitting toolset in the Visual Studio Installer and select it with -T, or use another toolkit."
    )
  endif()
  return(PROPAGATE cause fix)
endfunction()

# CMAKE_MSVC_RUNTIME_LIBRARY reaches cl and nvcc alike. A /MT or /MD written into the flags reaches
# only cl, and the link then fails with LNK2038, so repeat it for nvcc.
function(_cuweld_match_msvc_runtime target)
  foreach(config IN LISTS CMAKE_CONFIGURATION_TYPES CMAKE_BUILD_TYPE)
    string(TOUPPER "${config}" suffix)
    if(" ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${suffix}} " MATCHES ".* [-/](M[TD]d?) ")
      target_compile_options(
        ${target}
        PRIVATE
          "$<$<AND:$<COMPILE_LANGUAGE:CUDA>,$<CONFIG:${config}>>:-Xcompiler=-${CMAKE_MATCH_1}>"
      )
    endif()
  endforeach()
endfunction()

# Windows has no run path: a program that uses CUDA finds the DLLs that lie beside it.
function(_cuweld_copy_dlls program)
  get_property(root GLOBAL PROPERTY _cuweld_toolkit_root)
  _cuweld_link_closure(libraries ${program} LOADED)
  if(NOT libraries MATCHES "(^|;)CUDA::")
    return()
  endif()
  set(dlls "")
  foreach(library IN LISTS libraries)
    if(library MATCHES "^CUDA::(.+)$")
      file(GLOB found "${root}/bin/${CMAKE_MATCH_1}*.dll" "${root}/bin/x64/${CMAKE_MATCH_1}*.dll")
      list(APPEND dlls ${found})
    elseif(TARGET ${library})
      get_target_property(type ${library} TYPE)
      if(type STREQUAL "SHARED_LIBRARY")
        list(APPEND dlls "$<TARGET_FILE:${library}>")
      endif()
    endif()
  endforeach()
  if(dlls)
    # A POST_BUILD step can be added only in the program's own directory; a target can be anywhere.
    add_custom_target(
      ${program}_dlls
      COMMAND "${CMAKE_COMMAND}" -E make_directory "$<TARGET_FILE_DIR:${program}>"
      COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${dlls} "$<TARGET_FILE_DIR:${program}>"
      VERBATIM
    )
    add_dependencies(${program} ${program}_dlls)
  endif()
endfunction()
