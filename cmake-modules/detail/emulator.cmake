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
  if(CMAKE_HOST_WIN32)
    _cuweld_fail(
      "CUWELD_EMULATE is on, and the emulator runs in WSL, not on Windows itself."
      "install cuweld in WSL and configure there. In Visual Studio, choose WSL as the target system and emu-wsl as the configuration."
    )
  endif()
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

# The installed runtime is for this machine's processor. For another, this builds its source, once
# in each build folder, and sets `out` to the folder of libraries that results.
function(_cuweld_build_emulator_runtime out processor)
  set(source "${_cuweld_toolkit_root}/../runtime-source")
  file(TIMESTAMP "${_cuweld_toolkit_library_dir}/libcuweld_runtime.a" installed "%s")
  get_filename_component(name "${_cuweld_toolkit_root}" NAME)
  set(folder "${CMAKE_BINARY_DIR}/cuweld-runtime/${name}-${processor}")
  set(${out} "${folder}/lib" PARENT_SCOPE)
  if(EXISTS "${folder}/from-${installed}")
    return()
  endif()

  message(STATUS "cuweld: building the emulator's runtime for ${processor}")
  file(REMOVE_RECURSE "${folder}")
  file(COPY "${_cuweld_toolkit_library_dir}" DESTINATION "${folder}")
  set(settings -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=${processor} -Dtoolkit=${name})
  foreach(
    setting
    IN
    ITEMS CMAKE_CXX_COMPILER CMAKE_CXX_COMPILER_TARGET CMAKE_MAKE_PROGRAM CMAKE_SYSROOT
  )
    if(${setting})
      list(APPEND settings "-D${setting}=${${setting}}")
    endif()
  endforeach()
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  set(
    configure
    -S
    "${source}"
    -B
    build
    -G
    "${CMAKE_GENERATOR}"
    ${settings}
    "-Dlibraries=${folder}/lib"
  )
  set(build --build build --parallel ${cores})
  foreach(step IN ITEMS configure build)
    execute_process(
      COMMAND "${CMAKE_COMMAND}" ${${step}}
      WORKING_DIRECTORY "${folder}"
      OUTPUT_VARIABLE log
      ERROR_VARIABLE log
      RESULT_VARIABLE failed
    )
    if(failed)
      file(WRITE "${folder}/log.txt" "${log}")
      _cuweld_fail(
        "the emulator's runtime did not build for ${processor}; ${folder}/log.txt has the errors."
        "use a cross compiler that has C++20, such as g++ 11 or newer."
      )
    endif()
  endforeach()
  file(TOUCH "${folder}/from-${installed}")
endfunction()
