# pip provides nanobind by itself. For a plain CMake build, ask Python where it is.
# pip also names the part of Python that a module for the stable ABI needs, where there is one.
find_package(Python 3.9 COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
if(NOT Python_FOUND)
  message(
    FATAL_ERROR
    " Python 3.9 or newer was not found with its headers, which an extension module needs.\n"
    " fix: on Debian and Ubuntu, sudo apt install python3-dev"
  )
endif()
execute_process(
  COMMAND "${Python_EXECUTABLE}" -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_folder
  OUTPUT_STRIP_TRAILING_WHITESPACE
  ERROR_QUIET
)
find_package(nanobind CONFIG QUIET HINTS "${nanobind_folder}")
if(NOT nanobind_FOUND)
  message(
    FATAL_ERROR
    " ${Python_EXECUTABLE} has no nanobind.\n"
    " fix: in a virtual environment, run pip install nanobind numpy pytest; then configure with --fresh."
  )
endif()
