# cuweld configures this project to learn which toolkit its modules choose on this machine.
cmake_minimum_required(VERSION 3.25...4.4)
project(probe LANGUAGES CXX)

include(../cmake/Cuweld.cmake)
_cuweld_select_toolkit()
foreach(fact IN ITEMS nvcc version library_dir)
  message(STATUS "fact ${fact}=${_cuweld_toolkit_${fact}}")
endforeach()
_cuweld_prepare_language()
_cuweld_supported_architectures(supported "${_cuweld_toolkit_nvcc}")
message(STATUS "fact supported=${supported}")
message(STATUS "fact architectures=${_cuweld_architectures}")
message(STATUS "fact host_compiler=${CMAKE_CUDA_HOST_COMPILER}")
