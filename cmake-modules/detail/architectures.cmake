# Chooses and checks GPU architectures. nvcc is asked which it has: CMake's own list goes stale.

function(_cuweld_supported_architectures out nvcc)
  # Every target's architectures are checked, and nvcc need be asked only once.
  get_property(text GLOBAL PROPERTY "_cuweld_architectures_of_${nvcc}")
  if(NOT text)
    execute_process(COMMAND "${nvcc}" --list-gpu-arch OUTPUT_VARIABLE text ERROR_QUIET TIMEOUT 60)
    set_property(GLOBAL PROPERTY "_cuweld_architectures_of_${nvcc}" "${text}")
  endif()
  string(REGEX MATCHALL "[0-9]+" numbers "${text}")
  list(REMOVE_DUPLICATES numbers)
  list(SORT numbers COMPARE NATURAL)
  set(${out} "${numbers}" PARENT_SCOPE)
endfunction()

# The architectures of this machine's GPUs.
function(_cuweld_present_architectures out nvcc)
  get_filename_component(bin "${nvcc}" DIRECTORY)
  execute_process(
    COMMAND "${bin}/__nvcc_device_query"
    OUTPUT_VARIABLE text
    RESULT_VARIABLE failed
    ERROR_QUIET
    TIMEOUT 60
  )
  if(failed)
    execute_process(
      COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
      OUTPUT_VARIABLE text
      RESULT_VARIABLE failed
      ERROR_QUIET
      TIMEOUT 60
    )
  endif()
  set(numbers "")
  if(NOT failed)
    string(REPLACE "." "" text "${text}")
    string(REGEX MATCHALL "[0-9]+" numbers "${text}")
  endif()
  set(${out} "${numbers}" PARENT_SCOPE)
endfunction()

# For each GPU, the newest architecture that both it and the toolkit have. A bare number makes
# CMake embed PTX as well, which newer GPUs compile when the program starts.
function(_cuweld_default_architectures out supported)
  # This machine's GPUs say nothing of the machine that a cross build is for.
  set(present "")
  get_property(other_processor GLOBAL PROPERTY _cuweld_other_processor)
  if(NOT other_processor)
    _cuweld_present_architectures(present "${_cuweld_toolkit_nvcc}")
  endif()
  set(chosen "")
  foreach(gpu IN LISTS present)
    set(best "")
    foreach(candidate IN LISTS supported)
      if(candidate LESS_EQUAL gpu)
        set(best ${candidate})
      endif()
    endforeach()
    if(NOT best)
      _cuweld_warn(
        "CUDA ${_cuweld_toolkit_version} cannot build for this machine's GPU of architecture ${gpu}."
        "to run on that GPU, use an older toolkit."
      )
    endif()
    list(APPEND chosen ${best})
  endforeach()
  if(NOT chosen)
    set(chosen 75)
    if(supported AND NOT 75 IN_LIST supported)
      list(GET supported 0 chosen)
    endif()
  endif()
  list(REMOVE_DUPLICATES chosen)
  list(SORT chosen COMPARE NATURAL)
  set(${out} "${chosen}" PARENT_SCOPE)
endfunction()

# Turns native, all and all-major into numbers, and stops at a number that the toolkit lacks.
function(_cuweld_resolve_architectures out wanted origin)
  _cuweld_supported_architectures(supported "${_cuweld_toolkit_nvcc}")
  if(wanted STREQUAL "native")
    _cuweld_default_architectures(wanted "${supported}")
  elseif(wanted MATCHES "^all(-major)?$" AND supported)
    set(kept "${supported}")
    if(wanted STREQUAL "all-major")
      list(GET supported 0 oldest)
      list(FILTER kept INCLUDE REGEX "^${oldest}$|0$")
    endif()
    list(POP_BACK kept newest)
    list(TRANSFORM kept APPEND -real)
    set(wanted ${kept} ${newest})
  elseif(wanted AND supported AND NOT wanted MATCHES "\\$<")
    foreach(entry IN LISTS wanted)
      string(REGEX REPLACE "^([0-9]+)[af]?(-real|-virtual)?$" "\\1" number "${entry}")
      if(entry AND NOT number IN_LIST supported)
        list(JOIN supported " " choices)
        _cuweld_fail(
          "${origin} asks for architecture '${entry}', which CUDA ${_cuweld_toolkit_version} lacks. It has: ${choices}"
          "name some of those, separated by semicolons, or use native, all or all-major."
        )
      endif()
    endforeach()
  endif()
  set(${out} "${wanted}" PARENT_SCOPE)
endfunction()

# Sets `out` to the build's architectures, and caches the choice where the user made none.
function(_cuweld_choose_architectures out)
  set(wanted "${CMAKE_CUDA_ARCHITECTURES}")
  set(origin CMAKE_CUDA_ARCHITECTURES)

  # The help text tells whose choice a cached value is: -D replaces it, and CMake has its own.
  set(ours "GPU architectures to build for; cuweld chose")
  get_property(help CACHE CMAKE_CUDA_ARCHITECTURES PROPERTY HELPSTRING)
  set(cached_only FALSE)
  if(wanted STREQUAL "$CACHE{CMAKE_CUDA_ARCHITECTURES}")
    set(cached_only TRUE)
  endif()
  if(wanted STREQUAL "" OR (cached_only AND help STREQUAL "CUDA architectures"))
    set(wanted native)
  elseif(NOT cached_only OR NOT help STREQUAL "${ours} ${wanted}")
    set(origin_is_user TRUE)
  endif()
  if(NOT origin_is_user AND NOT "$ENV{CUDAARCHS}" STREQUAL "")
    set(wanted "$ENV{CUDAARCHS}")
    set(origin CUDAARCHS)
  endif()

  _cuweld_resolve_architectures(chosen "${wanted}" ${origin})
  if(NOT origin_is_user)
    set(CMAKE_CUDA_ARCHITECTURES "${chosen}" CACHE STRING "${ours} ${chosen}" FORCE)
  endif()
  set(${out} "${chosen}" PARENT_SCOPE)
endfunction()
