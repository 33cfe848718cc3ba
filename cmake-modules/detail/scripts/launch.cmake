# What the scripts that stand in front of a tool share. Each is run as:
#   cmake -Dsetting=... -P SCRIPT -- TOOL ARGUMENT...

include("${CMAKE_CURRENT_LIST_DIR}/../messages.cmake")

# Sets `indices` to the positions of TOOL and its arguments among CMAKE_ARGV0, CMAKE_ARGV1 and so
# on. They stay in those variables, as a list would split an argument at a semicolon.
set(indices "")
set(has_begun FALSE)
math(EXPR last "${CMAKE_ARGC} - 1")
foreach(index RANGE ${last})
  if(has_begun)
    list(APPEND indices ${index})
  elseif(CMAKE_ARGV${index} STREQUAL "--")
    set(has_begun TRUE)
  endif()
endforeach()

# Runs the tool. Sets `status`, and `errors` to what it wrote to standard error.
function(run_tool)
  list(TRANSFORM indices REPLACE ".+" [["${CMAKE_ARGV\0}"]] OUTPUT_VARIABLE words)
  list(JOIN words " " words)
  set(streams "ERROR_VARIABLE errors")
  # nvcc.exe passes on what its own tools write there through its standard output.
  if(CMAKE_HOST_WIN32)
    string(APPEND streams " OUTPUT_VARIABLE errors")
  endif()
  cmake_language(EVAL CODE "execute_process(COMMAND ${words} RESULT_VARIABLE status ${streams})")
  return(PROPAGATE status errors)
endfunction()

function(show text)
  string(STRIP "${text}" text)
  if(NOT text STREQUAL "")
    message(NOTICE "${text}")
  endif()
endfunction()

function(end_as_the_tool_did)
  if(status MATCHES "^[0-9]+$" AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.29)
    cmake_language(EXIT ${status})
  elseif(NOT status EQUAL 0)
    message(FATAL_ERROR "The compiler or linker ended with '${status}'. Its own message is above.")
  endif()
endfunction()
