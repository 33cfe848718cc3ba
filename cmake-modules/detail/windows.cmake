# What differs on Windows, under any generator. It is tested under Wine, with stand-ins for MSVC.

# Sets `cause` and `fix` where nvcc cannot work with this compiler.
function(_cuweld_check_windows_compiler)
  if(NOT MSVC)
    set(
      cause
      "on Windows nvcc works only with Visual Studio's compiler, not ${CMAKE_CXX_COMPILER}."
    )
    set(fix "use the vs preset, or the vs-ninja preset in an x64 Native Tools Command Prompt.")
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
      "add a fitting toolset in the Visual Studio Installer and select it, as with -T v143 for MSVC 1930 to 1949; or use another toolkit."
    )
  endif()
  return(PROPAGATE cause fix)
endfunction()

# CMAKE_MSVC_RUNTIME_LIBRARY reaches cl and nvcc alike. A /MT or /MD written into the flags reaches
# only cl, and the link then fails with LNK2038, so repeat it for nvcc.
function(_cuweld_match_msvc_runtime target)
  # Unless CMP0091 is old or the property is empty, CMake's own flag comes last for cl, and wins.
  get_target_property(runtime ${target} MSVC_RUNTIME_LIBRARY)
  if(CMAKE_MSVC_RUNTIME_LIBRARY_DEFAULT AND NOT runtime STREQUAL "")
    return()
  endif()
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

# Thrust, CUB and cooperative groups refuse cl's traditional preprocessor from CUDA 13.2, and pip also
# gives those headers to an older CUDA 13. Sets `out` to the option for the standard one, or to nothing.
function(_cuweld_msvc_preprocessor_option out)
  set(${out} "" PARENT_SCOPE)
  if(_cuweld_toolkit_version VERSION_GREATER_EQUAL 13)
    set(${out} /Zc:preprocessor PARENT_SCOPE)
  endif()
endfunction()

# A project that has asked for the traditional one, with /Zc:preprocessor-, keeps its choice.
function(_cuweld_choose_msvc_preprocessor target)
  _cuweld_configurations(configurations)
  string(TOUPPER "${configurations}" endings)
  list(TRANSFORM endings PREPEND FLAGS_)
  get_property(flags TARGET ${target} PROPERTY COMPILE_OPTIONS)
  foreach(ending IN ITEMS FLAGS ${endings})
    _cuweld_variable_of(cxx_flags ${target} CMAKE_CXX_${ending})
    _cuweld_variable_of(cuda_flags ${target} CMAKE_CUDA_${ending})
    string(APPEND flags " ${cxx_flags} ${cuda_flags}")
  endforeach()
  _cuweld_msvc_preprocessor_option(option)
  if(option AND NOT flags MATCHES "Zc:preprocessor-")
    set_property(
      TARGET ${target}
      APPEND
      PROPERTY
        COMPILE_OPTIONS
          "$<$<COMPILE_LANG_AND_ID:CXX,MSVC>:${option}>"
          "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=${option}>"
    )
  endif()
endfunction()

# The DLLs of the CUDA:: targets among `libraries`. NVIDIA's installer puts them in bin or bin/x64,
# and its wheels in bin/x86_64.
function(_cuweld_toolkit_dlls out libraries)
  get_property(root GLOBAL PROPERTY _cuweld_toolkit_root)
  list(FILTER libraries INCLUDE REGEX "^CUDA::")
  list(TRANSFORM libraries REPLACE "^CUDA::" "")
  # These load it, which not every CMake knows.
  if("${libraries};" MATCHES "(cufft|cusolver|cusparse);")
    list(APPEND libraries nvJitLink)
  endif()
  set(dlls "")
  foreach(name IN LISTS libraries)
    foreach(folder IN ITEMS bin bin/x64 bin/x86_64)
      file(GLOB found "${root}/${folder}/${name}*.dll")
      list(APPEND dlls ${found})
    endforeach()
  endforeach()
  set(${out} "${dlls}" PARENT_SCOPE)
endfunction()

# Windows has no run path: a program or plug-in that uses CUDA finds the DLLs that lie beside it.
function(_cuweld_copy_dlls program)
  _cuweld_link_closure(libraries ${program} LOADED)
  if(NOT libraries MATCHES "(^|;)CUDA::")
    return()
  endif()
  _cuweld_toolkit_dlls(dlls "${libraries}")
  set(shared "")
  # A plug-in's imported DLLs, such as Python's, belong to the program that loads it.
  get_target_property(program_type ${program} TYPE)
  foreach(library IN LISTS libraries)
    if(TARGET ${library} AND NOT library MATCHES "^CUDA::")
      get_target_property(type ${library} TYPE)
      get_target_property(imported ${library} IMPORTED)
      if(type STREQUAL "SHARED_LIBRARY" AND (program_type STREQUAL "EXECUTABLE" OR NOT imported))
        list(APPEND shared ${library})
        list(APPEND dlls "$<TARGET_FILE:${library}>")
      endif()
    endif()
  endforeach()
  if(NOT dlls)
    return()
  endif()

  # Under the old CMP0112, a command that named the program's folder would wait for the program, so
  # a script names it. Programs that share a folder take turns.
  set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/cuweld")
  set(script "${folder}/${program}-dlls-$<CONFIG>.cmake")
  file(
    GENERATE OUTPUT "${script}"
    CONTENT
      "set(dlls [=[${dlls}]=])
file(LOCK [=[${folder}/dlls.lock]=])
file(COPY \${dlls} DESTINATION [=[$<TARGET_FILE_DIR:${program}>]=])
"
  )
  # A POST_BUILD step can be added only in the program's own directory; a target can be anywhere.
  add_custom_target(${program}_dlls COMMAND "${CMAKE_COMMAND}" -P "${script}" VERBATIM)
  set_property(TARGET ${program}_dlls PROPERTY FOLDER cuweld)
  if(shared)
    add_dependencies(${program}_dlls ${shared})
  endif()
  add_dependencies(${program} ${program}_dlls)
endfunction()
