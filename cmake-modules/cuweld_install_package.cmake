#[[
cuweld_install_package(NAME name TARGETS target...)

Installs the targets, the libraries of this project that they need, and their public headers and
Fortran modules. Adds a CMake package, whose targets are name::target, and name.pc for pkg-config.
The installation can be moved, and projects with no CUDA language can link it. They need no toolkit
either if its libraries are shared ones that use CUDA as PRIVATE.
#]]

include("${CMAKE_CURRENT_LIST_DIR}/detail/pkg_config.cmake")

function(cuweld_install_package)
  set(usage "cuweld_install_package(NAME name TARGETS target...)")
  cmake_parse_arguments(PARSE_ARGV 0 arg "" NAME TARGETS)
  _cuweld_check_arguments("${usage}")
  _cuweld_require_enable_cuda(cuweld_install_package)
  if(NOT arg_NAME MATCHES "^[A-Za-z0-9_.+-]+$" OR NOT arg_TARGETS)
    _cuweld_fail(
      "cuweld_install_package needs TARGETS, and a NAME of letters, digits and _.+-"
      "write ${usage}"
    )
  endif()
  set(targets "")
  foreach(name IN LISTS arg_TARGETS)
    _cuweld_require_target(target cuweld_install_package "${name}")
    list(APPEND targets ${target})
  endforeach()
  # By the end of the directory the targets have all their settings.
  list(JOIN targets " " targets)
  cmake_language(EVAL CODE "cmake_language(DEFER CALL _cuweld_install ${arg_NAME} ${targets})")
endfunction()

function(_cuweld_install name)
  include(GNUInstallDirs)
  _cuweld_spread_separable()
  _cuweld_package_contents(targets needs ${ARGN})
  _cuweld_archives_with(separable CUDA_SEPARABLE_COMPILATION ${targets})
  _cuweld_archives_with(resolved CUDA_RESOLVE_DEVICE_SYMBOLS ${targets})
  foreach(library IN LISTS resolved)
    _cuweld_separable_inputs(inputs ${library})
    list(REMOVE_ITEM separable ${library} ${inputs})
  endforeach()
  if(separable)
    _cuweld_add_device_link_archive(${name}_device_link)
    _cuweld_add_usage(${name}_device_link LINK_LIBRARIES ${separable})
    # In a user's own device link, it would hide the device functions.
    set(
      asks
      "$<OR:$<BOOL:$<TARGET_PROPERTY:CUDA_RESOLVE_DEVICE_SYMBOLS>>,$<BOOL:$<TARGET_PROPERTY:CUDA_SEPARABLE_COMPILATION>>>"
    )
    set(needs_it "$<NOT:$<AND:$<CUDA_COMPILER_ID:NVIDIA>,${asks}>>")
    set_property(
      TARGET ${separable}
      APPEND
      PROPERTY
        INTERFACE_LINK_LIBRARIES "$<INSTALL_INTERFACE:$<${needs_it}:${name}::${name}_device_link>>"
    )
    list(APPEND targets ${name}_device_link)
  endif()

  foreach(target IN LISTS targets)
    _cuweld_install_target(${name} ${target})
  endforeach()
  set(destination "${CMAKE_INSTALL_LIBDIR}/cmake/${name}")
  install(EXPORT ${name}Targets NAMESPACE ${name}:: DESTINATION "${destination}")
  _cuweld_install_config(${name} "${needs}" "${destination}")
  _cuweld_install_pkg_config(${name} "${targets}")
endfunction()

# Sets `out` to the given targets and the project's libraries that their users must link too, and
# `out_needs` to the imported targets among those.
function(_cuweld_package_contents out out_needs)
  set(targets ${ARGN})
  set(needs "")
  set(pending ${ARGN})
  while(pending)
    list(POP_FRONT pending target)
    _cuweld_link_runtime(${target})
    get_property(entries TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    string(REGEX REPLACE "\\$<BUILD_(LOCAL_)?INTERFACE:[^>]*>" "" entries "${entries}")
    _cuweld_targets_in(libraries "${entries}")
    _cuweld_unseen_dependencies(unseen ${target} "${entries}")
    list(APPEND needs ${unseen})
    # A shared library that is linked privately is still needed at run time.
    _cuweld_named_targets(private ${target} LINK_LIBRARIES)
    foreach(library IN LISTS libraries private)
      set(imported TRUE)
      if(TARGET ${library})
        get_target_property(imported ${library} IMPORTED)
        get_target_property(type ${library} TYPE)
      endif()
      if(imported AND library IN_LIST libraries AND library MATCHES "::")
        list(APPEND needs ${library})
      elseif(NOT imported AND NOT library IN_LIST targets)
        if(library IN_LIST libraries OR type STREQUAL "SHARED_LIBRARY")
          list(APPEND targets ${library})
          list(APPEND pending ${library})
        endif()
      endif()
    endforeach()
  endwhile()
  list(REMOVE_DUPLICATES needs)
  set(${out} "${targets}" PARENT_SCOPE)
  set(${out_needs} "${needs}" PARENT_SCOPE)
endfunction()

# An imported target cannot be seen outside the directory that found it. Sets `out` to those among
# `entries` whose flags are in the cache all the same, and warns of the rest.
function(_cuweld_unseen_dependencies out target entries)
  set(known "")
  list(TRANSFORM entries REPLACE "^\\$<LINK_ONLY:([^<>]*)>$" "\\1")
  _cuweld_entries_matching(names "${entries}" "^[A-Za-z].*::" "[<>]|^CUDA")
  foreach(name IN LISTS names)
    if(TARGET ${name})
      continue()
    elseif(name MATCHES "^(OpenMP|MPI|PkgConfig)::")
      list(APPEND known ${name})
    else()
      _cuweld_warn(
        "${target} passes on ${name}, which cannot be seen from here, so the installed package will not find it for its users."
        "add GLOBAL to the find_package() call that makes ${name}."
      )
    endif()
  endforeach()
  set(${out} "${known}" PARENT_SCOPE)
endfunction()

function(_cuweld_install_target name target)
  get_target_property(type ${target} TYPE)
  get_property(has_run_path TARGET ${target} PROPERTY INSTALL_RPATH)
  get_property(decided TARGET ${target} PROPERTY POSITION_INDEPENDENT_CODE SET)
  if(type STREQUAL "STATIC_LIBRARY" AND NOT decided)
    set_property(TARGET ${target} PROPERTY POSITION_INDEPENDENT_CODE ON)
  elseif(type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$" AND NOT has_run_path)
    set(from "${CMAKE_INSTALL_FULL_LIBDIR}")
    if(type STREQUAL "EXECUTABLE")
      set(from "${CMAKE_INSTALL_FULL_BINDIR}")
    endif()
    file(RELATIVE_PATH way "${from}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    _cuweld_link_closure(libraries ${target})
    _cuweld_toolkit_run_path(toolkit "${libraries}")
    set_property(TARGET ${target} PROPERTY INSTALL_RPATH "$ORIGIN/${way}" ${toolkit})
  endif()

  get_property(header_sets TARGET ${target} PROPERTY INTERFACE_HEADER_SETS)
  _cuweld_install_include_folders(${target} "${header_sets}")
  list(TRANSFORM header_sets PREPEND "FILE_SET;")
  list(TRANSFORM header_sets APPEND ";DESTINATION;${CMAKE_INSTALL_INCLUDEDIR}")
  install(
    TARGETS ${target}
    EXPORT ${name}Targets
    ${header_sets}
    INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}"
  )
endfunction()

# Installs the headers in the public include folders, unless file sets name them.
function(_cuweld_install_include_folders target header_sets)
  set(patterns "mod|smod")
  if(NOT header_sets)
    string(APPEND patterns "|h|hh|hpp|hxx|cuh|inc|inl|ipp|tpp")
  endif()
  get_property(entries TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
  set(destination "${CMAKE_INSTALL_INCLUDEDIR}")
  if(entries MATCHES "\\$<INSTALL_INTERFACE:([^<>;]+)>")
    set(destination "${CMAKE_MATCH_1}")
  endif()
  # CMake refuses an imported target whose include folder is missing.
  install(DIRECTORY DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
  install(DIRECTORY DESTINATION "${destination}")
  set(rewritten "")
  foreach(entry IN LISTS entries)
    string(REGEX REPLACE "^\\$<BUILD_INTERFACE:([^<>]*)>$" "\\1" folder "${entry}")
    cmake_path(IS_PREFIX CMAKE_SOURCE_DIR "${folder}" NORMALIZE in_sources)
    cmake_path(IS_PREFIX CMAKE_BINARY_DIR "${folder}" NORMALIZE in_build)
    if((in_sources OR in_build) AND NOT folder MATCHES "[<>]")
      set(entry "$<BUILD_INTERFACE:${folder}>")
      install(
        DIRECTORY "${folder}/"
        DESTINATION "${destination}"
        OPTIONAL
        FILES_MATCHING
        REGEX "\\.(${patterns})$"
        REGEX "/(\\.[^/]*|build|cmake|CMakeFiles)$" EXCLUDE
      )
    endif()
    list(APPEND rewritten "${entry}")
  endforeach()
  set_property(TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES "${rewritten}")
endfunction()

function(_cuweld_install_config name needs destination)
  include(CMakePackageConfigHelpers)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/cuweld/${name}")
  set(stand_ins "")
  foreach(library IN LISTS needs)
    if(library MATCHES "^(Threads|OpenMP|MPI|PkgConfig)::")
      _cuweld_link_flags(flags ${library})
      string(APPEND stand_ins "_cuweld_stand_in(${library} [==[${flags}]==])\n")
    elseif(library MATCHES "^CUDA::" AND TARGET ${library})
      # Where that name is an alias, CMake exports the real one, which other versions lack.
      _cuweld_real_target(real ${library})
      if(NOT real STREQUAL library)
        string(APPEND stand_ins "_cuweld_stand_in(${real} ${library})\n")
      endif()
    endif()
  endforeach()
  list(TRANSFORM needs REPLACE "::.*" "")
  list(REMOVE_DUPLICATES needs)
  list(REMOVE_ITEM needs Threads OpenMP MPI PkgConfig)
  set(needs_cuda FALSE)
  if("CUDA" IN_LIST needs)
    list(REMOVE_ITEM needs CUDA)
    set(needs_cuda TRUE)
  endif()
  string(REGEX MATCH "^[0-9]+" major "${_cuweld_toolkit_version}")
  configure_file(
    "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/detail/Config.cmake.in"
    "${folder}/${name}Config.cmake"
    @ONLY
  )
  install(FILES "${folder}/${name}Config.cmake" DESTINATION "${destination}")
  if(PROJECT_VERSION)
    write_basic_package_version_file(
      "${folder}/${name}ConfigVersion.cmake"
      COMPATIBILITY SameMajorVersion
    )
    install(FILES "${folder}/${name}ConfigVersion.cmake" DESTINATION "${destination}")
  endif()
endfunction()
