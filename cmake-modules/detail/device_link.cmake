# Separable device code must be device-linked exactly once on its way into a program or a shared
# library, and for the architectures that it was compiled for.

include("${CMAKE_CURRENT_LIST_DIR}/linkable_architectures.cmake")

function(_cuweld_is_archive out target)
  set(${out} FALSE PARENT_SCOPE)
  if(TARGET ${target})
    get_target_property(type ${target} TYPE)
    get_target_property(imported ${target} IMPORTED)
    if(type MATCHES "^(STATIC|OBJECT)_LIBRARY$" AND NOT imported)
      set(${out} TRUE PARENT_SCOPE)
    endif()
  endif()
endfunction()

# Those of the further arguments that are archives with `property` on.
function(_cuweld_archives_with out property)
  set(found "")
  foreach(library IN LISTS ARGN)
    _cuweld_is_archive(is_archive ${library})
    if(is_archive)
      get_property(value TARGET ${library} PROPERTY ${property})
      if(value AND NOT property STREQUAL "CUDA_RESOLVE_DEVICE_SYMBOLS")
        _cuweld_has_device_code(value ${library})
      endif()
      if(value)
        list(APPEND found ${library})
      endif()
    endif()
  endforeach()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# The separable archives that `target` takes in, short of any shared library.
function(_cuweld_separable_inputs out target)
  _cuweld_link_closure(libraries ${target} STATIC_ONLY)
  _cuweld_archives_with(found CUDA_SEPARABLE_COMPILATION ${libraries})
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# A device call needs both its ends compiled as separable, so SEPARABLE spreads to the targets
# that use such a library, and to the cuweld libraries that it uses.
function(_cuweld_spread_separable)
  get_property(asked GLOBAL PROPERTY _cuweld_separable)
  get_property(ours GLOBAL PROPERTY _cuweld_targets)
  if(NOT asked)
    return()
  endif()
  set(reached "")
  _cuweld_all_targets(targets "${CMAKE_SOURCE_DIR}")
  foreach(target IN LISTS targets)
    _cuweld_link_closure(libraries ${target} STATIC_ONLY)
    foreach(library IN LISTS libraries)
      _cuweld_is_archive(is_archive ${library})
      set(type "")
      if(library IN_LIST asked)
        get_target_property(type ${library} TYPE)
      endif()
      if(type MATCHES "^(STATIC|OBJECT|INTERFACE)_LIBRARY$")
        list(APPEND reached ${target})
      elseif(is_archive AND target IN_LIST asked AND library IN_LIST ours)
        list(APPEND reached ${library})
      endif()
    endforeach()
  endforeach()
  foreach(target IN LISTS reached)
    get_property(decided TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION SET)
    _cuweld_has_device_code(has_code ${target})
    if(has_code AND NOT decided)
      set_property(TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION ON)
    endif()
  endforeach()
endfunction()

# Makes an archive that holds only a device link, for consumers that cannot run one. Kept apart
# from the libraries, it does not clash with a consumer that does run its own.
function(_cuweld_add_device_link_archive name)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.cu")
  file(CONFIGURE OUTPUT "${source}" CONTENT "// CMake wants a source for every library.\n")
  add_library(${name} STATIC ${ARGN} "${source}")
  set_target_properties(
    ${name}
    PROPERTIES
      CUDA_RESOLVE_DEVICE_SYMBOLS ON
      CUDA_SEPARABLE_COMPILATION OFF
      POSITION_INDEPENDENT_CODE ON
      FOLDER cuweld
      _cuweld_takes_architectures ON
  )
  # Visual Studio does the device link only for a project that is separable itself.
  if(CMAKE_GENERATOR MATCHES "Visual Studio")
    set_property(TARGET ${name} PROPERTY CUDA_SEPARABLE_COMPILATION ON)
  endif()
  cuweld_use_cuda(${name} PRIVATE)
  set_property(
    TARGET ${name}
    PROPERTY
      INTERFACE_LINK_DIRECTORIES
        "$<BUILD_INTERFACE:${_cuweld_toolkit_library_dir}>"
        "$<INSTALL_INTERFACE:$<TARGET_FILE_DIR:CUDA::cudart_static>>"
  )
  set_property(TARGET ${name} APPEND PROPERTY INTERFACE_LINK_LIBRARIES cudadevrt)
endfunction()

# A target can be made only in a directory that has CUDA. Where the top one has none, a spare target
# is made for each separable one, before it is known which are needed.
function(_cuweld_prepare_device_link target)
  get_directory_property(top_has_cuda DIRECTORY "${CMAKE_SOURCE_DIR}" DEFINITION CUWELD_HAVE_CUDA)
  if(NOT top_has_cuda AND NOT TARGET cuweld_device_link_${target})
    _cuweld_add_device_link_archive(cuweld_device_link_${target} EXCLUDE_FROM_ALL)
    set_property(GLOBAL APPEND PROPERTY _cuweld_spare_links cuweld_device_link_${target})
  endif()
endfunction()

# The spare archive that links these libraries, or an unused one. With none left, a new one is made if
# the top directory has CUDA, and otherwise the last is shared.
function(_cuweld_choose_spare_link out libraries)
  get_property(spares GLOBAL PROPERTY _cuweld_spare_links)
  list(SORT libraries)
  set(${out} "" PARENT_SCOPE)
  foreach(spare IN LISTS spares)
    set(${out} ${spare} PARENT_SCOPE)
    get_property(serves TARGET ${spare} PROPERTY _cuweld_serves)
    if(NOT serves OR serves STREQUAL libraries)
      set_property(TARGET ${spare} PROPERTY _cuweld_serves "${libraries}")
      return()
    endif()
  endforeach()
  if(CUWELD_HAVE_CUDA)
    list(LENGTH spares number)
    set(spare cuweld_device_link_${number})
    _cuweld_add_device_link_archive(${spare} EXCLUDE_FROM_ALL)
    set_property(GLOBAL APPEND PROPERTY _cuweld_spare_links ${spare})
    set_property(TARGET ${spare} PROPERTY _cuweld_serves "${libraries}")
    _cuweld_link_runtime(${spare})
    _cuweld_finish_compile_settings(${spare} "")
    set(${out} ${spare} PARENT_SCOPE)
  endif()
endfunction()

function(_cuweld_can_device_link out target)
  get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
  get_directory_property(can DIRECTORY "${folder}" DEFINITION CMAKE_CUDA_COMPILER_LOADED)
  _cuweld_is_fortran_project(is_fortran ${target})
  if(is_fortran)
    set(can FALSE)
  endif()
  set(${out} "${can}" PARENT_SCOPE)
endfunction()

# The linker drops, in silence, device code that was built for another architecture.
function(_cuweld_match_architectures target libraries)
  _cuweld_cuda_sources(sources ${target})
  get_property(follows TARGET ${target} PROPERTY _cuweld_takes_architectures)
  # A target with no device code of its own follows its first library, unless it was given
  # architectures of its own and those will do.
  list(GET libraries 0 origins)
  get_property(own TARGET ${target} PROPERTY CUDA_ARCHITECTURES)
  _cuweld_variable_of(usual ${target} CMAKE_CUDA_ARCHITECTURES)
  if(sources AND NOT follows)
    set(origins ${target})
  elseif(own MATCHES "^[0-9]" AND NOT own STREQUAL usual AND NOT follows)
    list(PREPEND origins ${target})
  endif()
  foreach(origin IN LISTS origins)
    get_property(wanted TARGET ${origin} PROPERTY CUDA_ARCHITECTURES)
    _cuweld_find_misfit(misfit architecture "${wanted}" ${libraries})
    if(NOT misfit)
      set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES "${wanted}")
      return()
    endif()
    get_property(built TARGET ${misfit} PROPERTY CUDA_ARCHITECTURES)
    list(JOIN built " " built)
    set(
      cause
      "${origin} is built for architecture ${architecture}, which cannot take the code of ${misfit} (${built})"
    )
  endforeach()
  _cuweld_fail(
    "${cause}, so ${target} would lose its kernels."
    "give both the same CUDA_ARCHITECTURES, best by setting only CMAKE_CUDA_ARCHITECTURES."
  )
endfunction()

# Takes out of `pending` what a library of `target` has device-linked already.
function(_cuweld_remove_linked_elsewhere target)
  _cuweld_link_closure(direct ${target} STATIC_ONLY)
  _cuweld_link_closure(all ${target})
  _cuweld_archives_with(resolvers CUDA_RESOLVE_DEVICE_SYMBOLS ${direct})
  set(linked "")
  foreach(resolver IN LISTS resolvers)
    _cuweld_separable_inputs(inputs ${resolver})
    list(REMOVE_ITEM inputs ${resolvers})
    foreach(input IN LISTS inputs)
      if(input IN_LIST linked)
        set(twice ${input})
      endif()
    endforeach()
    list(APPEND linked ${inputs})
  endforeach()
  list(REMOVE_ITEM pending ${linked} ${resolvers})
  if(twice OR (linked AND (pending OR is_separable)))
    list(JOIN resolvers " and " names)
    _cuweld_fail(
      "device code would be linked twice on its way into ${target}, because CUDA_RESOLVE_DEVICE_SYMBOLS is set on ${names}."
      "remove that property: cuweld links device code once, in each program and shared library."
    )
  endif()

  foreach(library IN LISTS all)
    if(TARGET ${library})
      get_target_property(type ${library} TYPE)
      set(inputs "")
      if(type STREQUAL "SHARED_LIBRARY")
        _cuweld_separable_inputs(inputs ${library})
      endif()
      foreach(input IN LISTS inputs)
        if(input IN_LIST pending)
          _cuweld_fail(
            "${target} links the separable library ${input} both by itself and inside the shared library ${library}, and device code cannot be shared across a shared library."
            "link ${target} to only one of the two, or make ${library} STATIC."
          )
        endif()
      endforeach()
    endif()
  endforeach()
  return(PROPAGATE pending)
endfunction()

# Unasked, CMake device-links an archive that merely uses separable ones, and that link would then
# hide their device code from the program's own.
function(_cuweld_leave_device_link_to_users archive)
  get_property(decided TARGET ${archive} PROPERTY CUDA_RESOLVE_DEVICE_SYMBOLS SET)
  if(NOT decided)
    _cuweld_separable_inputs(inputs ${archive})
    if(inputs)
      set_property(TARGET ${archive} PROPERTY CUDA_RESOLVE_DEVICE_SYMBOLS OFF)
    endif()
  endif()
endfunction()

function(_cuweld_add_device_link_options target libraries)
  # Some pip wheels' nvcc would not find the runtime for launches from device code.
  get_property(finds_libraries GLOBAL PROPERTY _cuweld_toolkit_finds_libraries)
  get_property(compiler GLOBAL PROPERTY _cuweld_compiler)
  if(compiler STREQUAL "nvcc" AND NOT finds_libraries)
    set_property(
      TARGET ${target}
      APPEND
      PROPERTY LINK_OPTIONS "$<DEVICE_LINK:-L${_cuweld_toolkit_library_dir}>"
    )
  endif()
  _cuweld_finish_lto_link(${target} "${libraries}")
endfunction()

# Decides the device link of a program, a shared library, or an archive that asks for one.
function(_cuweld_finish_device_link target)
  _cuweld_separable_inputs(pending ${target})
  get_property(is_separable TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION)
  get_property(decided TARGET ${target} PROPERTY CUDA_RESOLVE_DEVICE_SYMBOLS SET)
  _cuweld_remove_linked_elsewhere(${target})
  _cuweld_can_device_link(can ${target})
  get_property(compiler GLOBAL PROPERTY _cuweld_compiler)
  if(compiler STREQUAL "clang-linker")
    _cuweld_let_clang_link(${target} "${pending}")
    return()
  endif()
  set(spare "")
  if(pending AND NOT can)
    _cuweld_choose_spare_link(spare "${pending}")
  endif()
  if(spare)
    _cuweld_add_usage(${spare} LINK_LIBRARIES ${pending})
    # The archive and the libraries need each other, so they are named on both sides of it.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${spare} ${pending})
    set_property(TARGET ${target} PROPERTY CUDA_RESOLVE_DEVICE_SYMBOLS OFF)
    _cuweld_match_architectures(${spare} "${pending}")
    _cuweld_add_device_link_options(${spare} "${pending}")
    return()
  endif()
  if(pending OR is_separable)
    _cuweld_add_device_link_options(${target} "${pending}")
  endif()
  if(pending)
    _cuweld_match_architectures(${target} "${pending}")
  endif()
  _cuweld_link_closure(all ${target})
  _cuweld_archives_with(any CUDA_SEPARABLE_COMPILATION ${all})
  if(pending AND NOT decided)
    set_property(TARGET ${target} PROPERTY CUDA_RESOLVE_DEVICE_SYMBOLS ON)
  elseif(any AND NOT is_separable AND NOT decided)
    set_property(TARGET ${target} PROPERTY CUDA_RESOLVE_DEVICE_SYMBOLS OFF)
  endif()
  get_property(resolves TARGET ${target} PROPERTY CUDA_RESOLVE_DEVICE_SYMBOLS)
  if(pending AND resolves AND can AND CMAKE_GENERATOR MATCHES "Visual Studio")
    _cuweld_make_visual_studio_device_link(${target})
  endif()
endfunction()
