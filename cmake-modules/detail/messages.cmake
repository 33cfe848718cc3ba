# Stops with two lines: the cause and the fix. The leading spaces keep CMake from rewrapping them.
function(_cuweld_fail cause fix)
  message(FATAL_ERROR " cuweld: ${cause}\n fix: ${fix}")
endfunction()

function(_cuweld_warn cause fix)
  message(WARNING " cuweld: ${cause}\n fix: ${fix}")
endfunction()

# Stops if the caller's arg_<keyword> is set to anything but a whole number within the limits.
function(_cuweld_check_number keyword least most)
  set(value "${arg_${keyword}}")
  if(NOT DEFINED arg_${keyword})
    return()
  endif()
  if(NOT value MATCHES "^(0|[1-9][0-9]*)$" OR value LESS least OR value GREATER most)
    _cuweld_fail("${keyword} is '${value}'." "give it a whole number from ${least} to ${most}.")
  endif()
endfunction()

# Stops if cmake_parse_arguments(... arg ...) in the caller left anything over.
function(_cuweld_check_arguments usage)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    list(JOIN arg_UNPARSED_ARGUMENTS " " unknown)
    _cuweld_fail("unknown arguments: ${unknown}" "write ${usage}")
  endif()
  if(DEFINED arg_KEYWORDS_MISSING_VALUES)
    list(JOIN arg_KEYWORDS_MISSING_VALUES " and " empty)
    _cuweld_fail("nothing follows ${empty}" "write ${usage}")
  endif()
endfunction()
