# CMake compiles separable code for nvcc's link-time optimisation where INTERPROCEDURAL_OPTIMIZATION
# is on. This file sees to the rest: the link, debug builds, and the toolkits that pip installs.

# Whether the device code of `target` is compiled for link-time optimisation in `configuration`.
function(_cuweld_has_lto out target configuration)
  string(TOUPPER "${configuration}" suffix)
  get_property(wanted TARGET ${target} PROPERTY INTERPROCEDURAL_OPTIMIZATION_${suffix})
  if("${wanted}" STREQUAL "")
    get_property(wanted TARGET ${target} PROPERTY INTERPROCEDURAL_OPTIMIZATION)
  endif()
  get_property(is_separable TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION)
  get_property(compiler GLOBAL PROPERTY _cuweld_compiler)
  set(${out} FALSE PARENT_SCOPE)
  if(wanted AND is_separable AND compiler STREQUAL "nvcc")
    set(${out} TRUE PARENT_SCOPE)
  endif()
endfunction()

# nvcc refuses to combine -G with link-time optimisation, so one of the two must give way.
function(_cuweld_finish_lto_compile target)
  _cuweld_configurations(configurations)
  foreach(configuration IN LISTS configurations)
    _cuweld_has_lto(has_lto ${target} ${configuration})
    if(NOT has_lto)
      continue()
    endif()
    string(TOUPPER "${configuration}" suffix)
    set(property INTERPROCEDURAL_OPTIMIZATION_${suffix})
    get_property(is_insisted_on TARGET ${target} PROPERTY ${property})
    get_property(options TARGET ${target} PROPERTY COMPILE_OPTIONS)
    _cuweld_variable_of(flags ${target} CMAKE_CUDA_FLAGS)
    _cuweld_variable_of(more_flags ${target} CMAKE_CUDA_FLAGS_${suffix})

    # The project's own -G. One that is only for some configurations is taken to be for Debug.
    _cuweld_entries_matching(own_options "${options}" "-G|--device-debug" "CONFIG:")
    if(suffix STREQUAL "DEBUG")
      _cuweld_entries_matching(own_options "${options}" "-G|--device-debug" "NVIDIA>,\\$<CONFIG:Debug>>:-G>")
    endif()

    if(suffix STREQUAL "DEBUG" AND NOT is_insisted_on)
      set_property(TARGET ${target} PROPERTY ${property} OFF)
      message(STATUS "cuweld: ${target} has no link-time optimisation in Debug, where it needs -G")
    elseif(" ${flags} ${more_flags} ;${own_options};" MATCHES "[ ;:](-G|--device-debug)[ ;>]")
      _cuweld_fail(
        "${target} has both -G and INTERPROCEDURAL_OPTIMIZATION, which nvcc cannot combine."
        "take -G out, as Debug builds get it anyway, or turn the optimisation off."
      )
    elseif(suffix STREQUAL "DEBUG")
      list(FILTER options EXCLUDE REGEX "CONFIG:Debug>>:-G>$")
      set_property(TARGET ${target} PROPERTY COMPILE_OPTIONS "${options}")
      message(STATUS "cuweld: ${target} has ${property}, so cuda-gdb cannot step its kernels")
    endif()
  endforeach()
endfunction()

# Sets `out` to a generator expression that is true where any of the further arguments has the
# optimisation, or to nothing if none ever has.
function(_cuweld_lto_condition out)
  set(conditions "")
  _cuweld_configurations(configurations)
  foreach(configuration IN LISTS configurations)
    foreach(target IN LISTS ARGN)
      _cuweld_has_lto(has_lto ${target} ${configuration})
      if(has_lto)
        _cuweld_in_configuration(condition ${configuration})
        list(APPEND conditions "${condition}")
      endif()
    endforeach()
  endforeach()
  set(${out} "" PARENT_SCOPE)
  if(conditions)
    list(JOIN conditions "," conditions)
    set(${out} "$<OR:${conditions}>" PARENT_SCOPE)
  endif()
endfunction()

# CMake optimises a device link only if the linking target is itself separable and asks for it,
# which a program in C or Fortran never is.
function(_cuweld_finish_lto_link target libraries)
  _cuweld_lto_condition(condition ${target} ${libraries})
  if(NOT condition)
    return()
  endif()
  set_property(TARGET ${target} APPEND PROPERTY LINK_OPTIONS "$<${condition}:$<DEVICE_LINK:-dlto>>")
  _cuweld_nvcc_for_lto(nvcc)
  if(NOT nvcc STREQUAL _cuweld_toolkit_nvcc)
    _cuweld_script_launcher(
      launcher
      replace_nvcc
      "-Dnvcc=${_cuweld_toolkit_nvcc}"
      "-Dreplacement=${nvcc}"
    )
    _cuweld_launch_links_with(${target} ${launcher})
  endif()
endfunction()

# nvcc has its linker load nvvm/lib64/libnvvm.so, and no option changes that. The pip wheels keep the
# library in lib. For those, this mirrors the toolkit with links, adds that one, and gives its nvcc.
function(_cuweld_nvcc_for_lto out)
  set(${out} "${_cuweld_toolkit_nvcc}" PARENT_SCOPE)
  set(root "${_cuweld_toolkit_root}")
  file(GLOB library "${root}/lib/libnvvm.so.[0-9]")
  if(NOT library OR EXISTS "${root}/nvvm/lib64/libnvvm.so")
    return()
  endif()
  set(mirror "${CMAKE_BINARY_DIR}/CMakeFiles/cuweld/toolkit")
  file(MAKE_DIRECTORY "${mirror}/bin" "${mirror}/nvvm/lib64")
  file(GLOB entries RELATIVE "${root}" "${root}/*" "${root}/bin/*" "${root}/nvvm/*")
  list(REMOVE_ITEM entries bin nvvm nvvm/lib64)
  foreach(entry IN LISTS entries)
    file(CREATE_LINK "${root}/${entry}" "${mirror}/${entry}" SYMBOLIC)
  endforeach()
  list(GET library -1 library)
  file(CREATE_LINK "${library}" "${mirror}/nvvm/lib64/libnvvm.so" SYMBOLIC)
  set(${out} "${mirror}/bin/nvcc" PARENT_SCOPE)
endfunction()
