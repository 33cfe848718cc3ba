# Finds the emulator's toolkit. Past this file it is treated like any other toolkit.

function(_cuweld_is_emulator out nvcc)
  get_filename_component(root "${nvcc}/../.." ABSOLUTE)
  if(EXISTS "${root}/include/cuweld/kernel.h")
    set(${out} TRUE PARENT_SCOPE)
  else()
    set(${out} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Asks the cuweld that these modules were installed with, or else the one on PATH.
function(_cuweld_emulator_nvcc out)
  find_program(
    _cuweld_program
    NAMES cuweld
    HINTS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../../bin" NO_CACHE
    NO_CMAKE_FIND_ROOT_PATH
  )
  if(NOT _cuweld_program)
    _cuweld_fail(
      "CUWELD_EMULATE is on, and cuweld, which has the emulator, is not on PATH."
      "install cuweld and add its bin folder to PATH, or build for a GPU with the release preset."
    )
  endif()
  _cuweld_option(CUWELD_SANITIZE sanitize)
  set(flags "")
  if(sanitize)
    set(flags --sanitize)
    # For the lines of host code that touches device memory.
    add_compile_options(-g)
  endif()
  execute_process(
    COMMAND "${_cuweld_program}" emulate ${flags} -- "${CMAKE_COMMAND}" -E environment
    OUTPUT_VARIABLE environment
    ERROR_VARIABLE errors
    TIMEOUT 60
  )
  if(NOT "\n${environment}" MATCHES "\nCUDACXX=([^\n]+)")
    string(STRIP "${errors}" errors)
    _cuweld_fail(
      "${_cuweld_program} has no working emulator: ${errors}"
      "install cuweld again. The emulator needs Linux or WSL."
    )
  endif()
  set(nvcc "${CMAKE_MATCH_1}")

  if(CMAKE_CUDA_COMPILER AND NOT CMAKE_CUDA_COMPILER STREQUAL nvcc)
    _cuweld_fail(
      "CUWELD_EMULATE asks for ${nvcc}, but this build folder uses ${CMAKE_CUDA_COMPILER}."
      "use another build folder, as the emu preset does, or configure with --fresh; and take CUDA out of project(), since cuweld_enable_cuda() enables it."
    )
  endif()
  # These describe the machine's real toolkit, and the option is the more particular wish.
  foreach(name IN ITEMS CUDACXX CUDAToolkit_ROOT)
    unset(ENV{${name}})
  endforeach()
  set(${out} "${nvcc}" PARENT_SCOPE)
endfunction()
