# Questions about targets and the graph that links them.

function(_cuweld_real_target out name)
  get_target_property(aliased ${name} ALIASED_TARGET)
  if(aliased)
    set(name ${aliased})
  endif()
  set(${out} ${name} PARENT_SCOPE)
endfunction()

function(_cuweld_require_target out command name)
  if(NOT TARGET "${name}")
    _cuweld_fail(
      "${command} was given '${name}', which is not a target."
      "call it after the add_library() or add_executable() that makes the target."
    )
  endif()
  _cuweld_real_target(target ${name})
  set(${out} ${target} PARENT_SCOPE)
endfunction()

# The same, for a command that needs a target which this project compiles.
function(_cuweld_require_compiled_target out command name)
  _cuweld_require_target(target ${command} "${name}")
  get_target_property(type ${target} TYPE)
  get_target_property(imported ${target} IMPORTED)
  if(imported OR type MATCHES "^(UTILITY|INTERFACE_LIBRARY)$")
    _cuweld_fail(
      "${command} was given '${name}', which this project does not compile."
      "name a program, or a static, shared or object library."
    )
  endif()
  set(${out} ${target} PARENT_SCOPE)
endfunction()

# The value that the variable `name` has in the directory that made `target`.
function(_cuweld_variable_of out target name)
  get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
  get_directory_property(value DIRECTORY "${folder}" DEFINITION ${name})
  set(${out} "${value}" PARENT_SCOPE)
endfunction()

# The configurations of this build. One that has no CMAKE_BUILD_TYPE is called None here.
function(_cuweld_configurations out)
  get_property(has_several GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(has_several)
    set(${out} "${CMAKE_CONFIGURATION_TYPES}" PARENT_SCOPE)
  elseif(CMAKE_BUILD_TYPE)
    set(${out} "${CMAKE_BUILD_TYPE}" PARENT_SCOPE)
  else()
    set(${out} None PARENT_SCOPE)
  endif()
endfunction()

# A generator expression that is true in one of those configurations.
function(_cuweld_in_configuration out configuration)
  get_property(has_several GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(has_several)
    set(${out} "$<CONFIG:${configuration}>" PARENT_SCOPE)
  else()
    set(${out} 1 PARENT_SCOPE)
  endif()
endfunction()

# Appends to a property of the target and of its users. Setting properties, where
# target_link_libraries() would be usual, leaves the project free to use either of its forms.
function(_cuweld_add_usage target property)
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL "INTERFACE_LIBRARY")
    set_property(TARGET ${target} APPEND PROPERTY ${property} ${ARGN})
  endif()
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_${property} ${ARGN})
endfunction()

# Does what target_link_libraries() does with PUBLIC or PRIVATE, in the same way.
function(_cuweld_link target scope library)
  if(scope STREQUAL "PUBLIC")
    _cuweld_add_usage(${target} LINK_LIBRARIES "${library}")
    return()
  endif()
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES "${library}")
  get_target_property(type ${target} TYPE)
  if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
    set_property(
      TARGET ${target}
      APPEND
      PROPERTY INTERFACE_LINK_LIBRARIES "$<LINK_ONLY:${library}>"
    )
  endif()
endfunction()

# The build folders of the current directory and of those above it, which have yet to end. CMake names
# a parent by its source folder, which may have been added twice, so the walk stops at one that does
# not hold the current build folder.
function(_cuweld_open_directories out)
  set(folders "")
  set(directory "${CMAKE_CURRENT_BINARY_DIR}")
  while(NOT "${directory}" STREQUAL "")
    get_property(folder DIRECTORY "${directory}" PROPERTY BINARY_DIR)
    cmake_path(IS_PREFIX folder "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE is_above)
    if(folders AND NOT is_above)
      break()
    endif()
    list(APPEND folders "${folder}")
    get_property(directory DIRECTORY "${directory}" PROPERTY PARENT_DIRECTORY)
  endwhile()
  set(${out} "${folders}" PARENT_SCOPE)
endfunction()

# Every target that is built in `directory` or below it.
function(_cuweld_all_targets out directory)
  get_property(targets DIRECTORY "${directory}" PROPERTY BUILDSYSTEM_TARGETS)
  get_property(children DIRECTORY "${directory}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _cuweld_all_targets(below "${child}")
    list(APPEND targets ${below})
  endforeach()
  set(${out} "${targets}" PARENT_SCOPE)
endfunction()

function(_cuweld_named_targets out target property)
  get_property(entries TARGET ${target} PROPERTY ${property})
  string(REGEX REPLACE "\\$<INSTALL_INTERFACE:[^>]*>" "" entries "${entries}")
  _cuweld_targets_in(found "${entries}")
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# A generator expression cannot be evaluated yet, so what it names counts as linked. CUDA:: targets
# count even where they are out of scope. They keep that name where it is an alias, as it is of
# CUDAToolkit::NAME in CMake 4.5.0.
function(_cuweld_targets_in out entries)
  string(REGEX MATCHALL "[A-Za-z0-9_.+-]+(::[A-Za-z0-9_.+-]+)*" words "${entries}")
  set(found "")
  foreach(word IN LISTS words)
    if(word MATCHES "^CUDA(Toolkit)?::(.+)$")
      list(APPEND found CUDA::${CMAKE_MATCH_2})
    elseif(TARGET ${word})
      _cuweld_real_target(word ${word})
      list(APPEND found ${word})
    endif()
  endforeach()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

function(_cuweld_object_libraries out target)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  string(REGEX MATCHALL "TARGET_OBJECTS:[^<>;]+" sources "${sources}")
  list(TRANSFORM sources REPLACE "^TARGET_OBJECTS:" "")
  _cuweld_targets_in(found "${sources}")
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# Every target on the link line of `target`. With STATIC_ONLY, not what shared libraries pass on.
# With LOADED, also what they keep to themselves, and what the toolkit's own targets link.
function(_cuweld_link_closure out target)
  _cuweld_named_targets(pending ${target} LINK_LIBRARIES)
  _cuweld_object_libraries(objects ${target})
  list(APPEND pending ${objects})
  set(closure "")
  while(NOT pending STREQUAL "")
    list(POP_FRONT pending library)
    if(NOT library IN_LIST closure AND NOT library STREQUAL target)
      list(APPEND closure ${library})
      if(TARGET ${library} AND ("${ARGN}" STREQUAL "LOADED" OR NOT library MATCHES "^CUDA::"))
        _cuweld_named_targets(next ${library} INTERFACE_LINK_LIBRARIES)
        get_target_property(type ${library} TYPE)
        if("${ARGN}" STREQUAL "LOADED")
          _cuweld_named_targets(private ${library} LINK_LIBRARIES)
          list(APPEND next ${private})
        endif()
        if(NOT ("${ARGN}" STREQUAL "STATIC_ONLY" AND type STREQUAL "SHARED_LIBRARY"))
          _cuweld_object_libraries(objects ${library})
          list(APPEND pending ${next} ${objects})
        endif()
      endif()
    endif()
  endwhile()
  set(${out} "${closure}" PARENT_SCOPE)
endfunction()

# The .cu files that `target` lists and means to compile as CUDA.
function(_cuweld_cuda_sources out target)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
  list(FILTER sources INCLUDE REGEX "^[^$]*\\.cu$")
  set(found "")
  foreach(source IN LISTS sources)
    get_filename_component(path "${source}" ABSOLUTE BASE_DIR "${folder}")
    get_source_file_property(listed_only "${path}" TARGET_DIRECTORY ${target} HEADER_FILE_ONLY)
    get_source_file_property(language "${path}" TARGET_DIRECTORY ${target} LANGUAGE)
    if(NOT listed_only AND (NOT language OR language STREQUAL "CUDA"))
      list(APPEND found "${source}")
    endif()
  endforeach()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# Whether `target` may compile device code, however its sources are spelled.
function(_cuweld_has_device_code out target)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
  _cuweld_cuda_sources(plain ${target})
  set(${out} TRUE PARENT_SCOPE)
  if(plain OR sources MATCHES "\\$<.*\\.cu[;>]")
    return()
  endif()
  list(FILTER sources EXCLUDE REGEX "[<>]")
  foreach(source IN LISTS sources)
    get_filename_component(path "${source}" ABSOLUTE BASE_DIR "${folder}")
    get_source_file_property(language "${path}" TARGET_DIRECTORY ${target} LANGUAGE)
    if(language STREQUAL "CUDA" AND NOT source MATCHES "\\.cu$")
      return()
    endif()
  endforeach()
  set(${out} FALSE PARENT_SCOPE)
endfunction()
