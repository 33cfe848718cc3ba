# cuweld doctor builds a copy of this, and runs its target `run`.
cmake_minimum_required(VERSION 3.25...4.5)
project(trial LANGUAGES C CXX)

include("${MODULES}/Cuweld.cmake")
cuweld_enable_cuda()

add_library(kernel STATIC kernel.cu)
cuweld_use_cuda(kernel)

set(endings c cpp)
if(FORTRAN)
  enable_language(Fortran)
  list(APPEND endings f90)
endif()
foreach(ending IN LISTS endings)
  add_executable(from_${ending} main.${ending})
  target_link_libraries(from_${ending} PRIVATE kernel)
  list(APPEND commands COMMAND from_${ending})
endforeach()
add_custom_target(run ${commands})
