# Every release keeps the commands of earlier ones, so any version that is new enough will do.
include("${CMAKE_CURRENT_LIST_DIR}/detail/version.cmake")
set(PACKAGE_VERSION "${_cuweld_version}")
if(PACKAGE_VERSION VERSION_GREATER_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
