# Runs the compiler or linker of `target`, and explains a missing device function or variable.
# `shared` names the separable shared libraries that the target is or links, with commas between.
cmake_minimum_required(VERSION 3.25...4.5)
include("${CMAKE_CURRENT_LIST_DIR}/demangle.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/launch.cmake")

run_tool()
show("${errors}")
set(
  missing
  "(nvlink error *: Undefined reference to|Unresolved extern (function|variable)) '([^']+)'"
)
if(NOT status EQUAL 0 AND errors MATCHES "${missing}")
  demangle(name "${CMAKE_MATCH_3}")
  string(REPLACE "," " or " shared "${shared}")
  _cuweld_fail(
    "device code in ${target} uses ${name}, which none of the code that is linked with it defines. Device code cannot reach into or out of a shared library, such as ${shared}."
    "make the library STATIC and SEPARABLE, or define ${name} in a header."
  )
endif()
end_as_the_tool_did()
