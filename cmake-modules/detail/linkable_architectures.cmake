# nvcc's rules for which separable code a device link takes. A link for 86 takes machine code for 80
# and PTX for 75. A link for 90a takes anything for 90, but a link for 90 takes no PTX for 90a.

# Whether a link for the architecture `wanted` takes code built for the CUDA_ARCHITECTURES entry `built`.
function(_cuweld_is_linkable out built wanted)
  set(${out} TRUE PARENT_SCOPE)
  # What is not a number, such as a generator expression, cannot be judged here.
  if(NOT wanted MATCHES "^(([0-9]+)[0-9])([af]?)")
    return()
  endif()
  set(wanted_number "${CMAKE_MATCH_1}")
  set(wanted_family "${CMAKE_MATCH_2}")
  set(wanted_suffix "${CMAKE_MATCH_3}")
  if(NOT built MATCHES "^(([0-9]+)[0-9])([af]?)")
    return()
  endif()
  set(number "${CMAKE_MATCH_1}")
  set(family "${CMAKE_MATCH_2}")
  set(suffix "${CMAKE_MATCH_3}")
  set(has_ptx TRUE)
  if(built MATCHES "-real$")
    set(has_ptx FALSE)
  endif()
  # The GPUs of Tegra boards share no machine code with the rest of their family.
  set(
    tegra
    53
    62
    72
    87
    88
    101
  )

  if(number GREATER wanted_number)
    set(${out} FALSE PARENT_SCOPE)
  elseif(suffix STREQUAL "a")
    if(number LESS wanted_number OR (built MATCHES "-virtual$" AND NOT wanted_suffix STREQUAL "a"))
      set(${out} FALSE PARENT_SCOPE)
    endif()
  elseif(number EQUAL wanted_number OR (has_ptx AND suffix STREQUAL ""))
    set(${out} TRUE PARENT_SCOPE)
  elseif(family LESS wanted_family OR number IN_LIST tegra OR wanted_number IN_LIST tegra)
    set(${out} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Sets `out_library` to the first of the further arguments that a link for the architectures
# `wanted` cannot take, or to nothing, and `out_architecture` to the one that is the trouble.
function(_cuweld_find_misfit out_library out_architecture wanted)
  set(${out_library} "" PARENT_SCOPE)
  list(TRANSFORM wanted REPLACE "-(real|virtual)$" "")
  foreach(library IN LISTS ARGN)
    get_property(entries TARGET ${library} PROPERTY CUDA_ARCHITECTURES)
    foreach(architecture IN LISTS wanted)
      set(fits TRUE)
      foreach(entry IN LISTS entries)
        _cuweld_is_linkable(fits "${entry}" "${architecture}")
        if(fits)
          break()
        endif()
      endforeach()
      if(NOT fits)
        set(${out_library} ${library} PARENT_SCOPE)
        set(${out_architecture} ${architecture} PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
endfunction()
