# Runs a CUDA compiler that was told to print its kernels' figures, and puts what it printed in
# OBJECT.figures. The user sees the rest, and the figures too if the project asked for them as well.
cmake_minimum_required(VERSION 3.25...4.5)
include("${CMAKE_CURRENT_LIST_DIR}/launch.cmake")

set(previous "")
set(is_asked_for FALSE)
foreach(index IN LISTS indices)
  set(word "${CMAKE_ARGV${index}}")
  if("${previous}" STREQUAL "-o")
    set(object "${word}")
  elseif(
    "${previous} ${word}" MATCHES "ptxas(-options)?[ =]([^ ]*,)?-v(,|$)| --?res(ource)?-usage$"
  )
    set(is_asked_for TRUE)
  endif()
  set(previous "${word}")
endforeach()

run_tool()
file(WRITE "${object}.figures" "${errors}")
if(NOT is_asked_for)
  string(
    REGEX REPLACE "ptxas info +:[^\n]*\n|[ \t]+[0-9]+ bytes stack frame[^\n]*\n"
    ""
    errors
    "${errors}"
  )
endif()
show("${errors}")
end_as_the_tool_did()
