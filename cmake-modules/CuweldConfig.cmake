# What find_package(Cuweld) loads.
include("${CMAKE_CURRENT_LIST_DIR}/Cuweld.cmake")
