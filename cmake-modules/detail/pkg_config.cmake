# Writes and installs a package's pkg-config file.

# The linker flags for one entry of INTERFACE_LINK_LIBRARIES, other than the package's own targets.
function(_cuweld_link_flags out entry)
  string(REGEX REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1" entry "${entry}")
  set(flags "")
  string(REGEX REPLACE "^CUDA::" "" library "${entry}")
  if(entry STREQUAL "CUDA::cuda_driver")
    set(flags "-L\${cudalibdir}/stubs" -lcuda)
  elseif(entry MATCHES "^CUDA::" AND CUDA_${library}_LIBRARY)
    # By file name, since the pip wheels have only versioned ones.
    get_filename_component(file "${CUDA_${library}_LIBRARY}" NAME)
    string(REGEX REPLACE "^:lib(.*)\\.(a|so)$" "\\1" file ":${file}")
    set(flags "-l${file}")
  elseif(entry MATCHES "^OpenMP::OpenMP_(.*)")
    set(flags ${OpenMP_${CMAKE_MATCH_1}_FLAGS})
  elseif(entry MATCHES "^MPI::MPI_(.*)")
    # These variables are in the cache, so it does not matter which directory found MPI.
    foreach(name IN LISTS MPI_${CMAKE_MATCH_1}_LIB_NAMES)
      list(APPEND flags ${MPI_${name}_LIBRARY})
    endforeach()
  elseif(TARGET "${entry}")
    get_target_property(imported ${entry} IMPORTED)
    get_target_property(type ${entry} TYPE)
    if(imported AND NOT type STREQUAL "INTERFACE_LIBRARY")
      set(flags "$<TARGET_LINKER_FILE:${entry}>")
    elseif(imported AND entry MATCHES "^(PkgConfig|Threads)::")
      get_property(flags TARGET ${entry} PROPERTY INTERFACE_LINK_LIBRARIES)
    endif()
  elseif(entry MATCHES "^PkgConfig::(.*)")
    set(flags ${${CMAKE_MATCH_1}_LDFLAGS})
  elseif(entry MATCHES "^[-/]")
    set(flags "${entry}")
  elseif(entry MATCHES "^[A-Za-z0-9_.+-]+$")
    set(flags "-l${entry}")
  endif()
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

function(_cuweld_install_pkg_config name targets)
  set(own "")
  set(others "")
  set(defines "")
  set(passed_on "")
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type MATCHES "^(STATIC|SHARED)_LIBRARY$")
      list(APPEND own "-l$<TARGET_FILE_BASE_NAME:${target}>")
    endif()
    _cuweld_has_device_code(has_device_code ${target})
    if(type STREQUAL "STATIC_LIBRARY" AND has_device_code)
      _cuweld_shared_flags_in_variables(flags ${target} "${CMAKE_BUILD_TYPE}")
      list(APPEND others ${flags})
    endif()
    get_property(definitions TARGET ${target} PROPERTY INTERFACE_COMPILE_DEFINITIONS)
    list(APPEND defines ${definitions})
    get_property(entries TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    list(APPEND passed_on ${entries})
    foreach(entry IN LISTS entries)
      _cuweld_link_flags(flags "${entry}")
      list(APPEND others ${flags})
    endforeach()
  endforeach()
  list(FILTER defines EXCLUDE REGEX "[$<>]")
  list(TRANSFORM defines REPLACE "([\\\"' #])" "\\\\\\1")
  list(TRANSFORM defines PREPEND -D)
  list(REMOVE_DUPLICATES others)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # One word, since pkg-config reorders and merges separate ones.
    list(LENGTH own count)
    if(count GREATER 1)
      list(JOIN own "," own)
      set(own "-Wl,--start-group,${own},--end-group")
    endif()
    list(REMOVE_ITEM others -lstdc++ -lm)
    list(
      APPEND others
      -lstdc++
      -lm
      -ldl
      -lrt
      -lpthread
    )
  endif()

  set(cflags "-I\${includedir}" ${defines})
  set(libs "-L\${libdir}" ${own})
  set(toolkit "")
  if(passed_on MATCHES "CUDA::")
    set(
      toolkit
      "cudaincludedir=${_cuweld_toolkit_include_dir};cudalibdir=${_cuweld_toolkit_library_dir}"
    )
    string(REPLACE " " "\\ " toolkit "${toolkit}")
    list(APPEND libs "-L\${cudalibdir}")
  endif()
  if(passed_on MATCHES "(^|;)CUDA::")
    list(APPEND cflags "-I\${cudaincludedir}")
  endif()
  list(JOIN cflags " " cflags)
  list(APPEND libs ${others})
  list(JOIN libs " " libs)
  file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  set(version "${PROJECT_VERSION}")
  if(version STREQUAL "")
    set(version 0)
  endif()
  string(
    JOIN "\n"
    text
    "libdir=\${pcfiledir}/.."
    "includedir=\${libdir}/${to_headers}"
    ${toolkit}
    "\nName: ${name}"
    "Description: The ${name} library"
    "Version: ${version}"
    "Cflags: ${cflags}"
    "Libs: ${libs}\n"
  )
  set(file "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/cuweld/${name}/$<CONFIG>/${name}.pc")
  file(GENERATE OUTPUT "${file}" CONTENT "${text}")
  install(FILES "${file}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()
