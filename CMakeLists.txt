cmake_minimum_required(VERSION 3.25...4.5)

# Fetched by another project, this gives it the CMake commands and builds nothing.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  include(cmake-modules/Cuweld.cmake)
  return()
endif()

include(cmake-modules/detail/version.cmake)
project(cuweld VERSION ${_cuweld_version} LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
# There are no C++ modules, and scanning for them takes time.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

# A wheel may count on nothing but the C library.
if(SKBUILD)
  add_link_options(-static-libstdc++ -static-libgcc -s)
endif()

add_subdirectory(generator)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(emulator)
else()
  # `bind` and `add kernel` read these where there is no toolkit.
  install(DIRECTORY emulator/include DESTINATION lib/cuweld/emulator)
endif()
install(DIRECTORY templates/ DESTINATION share/cuweld/templates REGEX "templates/[.]" EXCLUDE)
install(DIRECTORY cmake-modules/ DESTINATION share/cuweld/cmake)
file(GLOB samples CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" samples/[a-z]*)
foreach(sample IN LISTS samples)
  install(DIRECTORY ${sample} DESTINATION share/cuweld/samples PATTERN build EXCLUDE)
  install(FILES templates/base/files/CMakePresets.json DESTINATION share/cuweld/${sample})
endforeach()
install(FILES LICENSE DESTINATION share/doc/cuweld)

install(DIRECTORY docs/ DESTINATION share/doc/cuweld)
if(WIN32)
  include(packaging/windows/package.cmake)
else()
  include(packaging/deb.cmake)
endif()

option(BUILD_TESTING "Build the unit tests" ON)
if(BUILD_TESTING AND NOT WIN32)
  enable_testing()
  add_subdirectory(tests/unit)
endif()
