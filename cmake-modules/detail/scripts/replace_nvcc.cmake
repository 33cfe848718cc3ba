# Runs a link, with the program `replacement` wherever the command has the program `nvcc`.
cmake_minimum_required(VERSION 3.25...4.5)
include("${CMAKE_CURRENT_LIST_DIR}/launch.cmake")

foreach(index IN LISTS indices)
  if(CMAKE_ARGV${index} STREQUAL nvcc)
    set(CMAKE_ARGV${index} "${replacement}")
  endif()
endforeach()
run_tool()
show("${errors}")
end_as_the_tool_did()
