# cpack --config BUILD/CPackConfig.cmake makes a .deb.
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The cuweld project")
set(
  CPACK_PACKAGE_DESCRIPTION_SUMMARY
  "Gets C, C++, Fortran and Python programs calling CUDA kernels"
)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "cmake (>= 3.25), g++, ninja-build | make, python3-jinja2")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-format, git, libclang1, make")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gdb, gfortran")
include(CPack)
