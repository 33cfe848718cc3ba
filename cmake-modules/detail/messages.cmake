# Stops with two lines: the cause and the fix. The leading spaces keep CMake from rewrapping them.
function(_cuweld_fail cause fix)
  message(FATAL_ERROR " cuweld: ${cause}\n fix: ${fix}")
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
