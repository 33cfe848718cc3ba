# nvcc splits its arguments at commas and passes them through a shell, and build tools have
# special characters of their own, so some paths cannot work.
function(_cuweld_require_buildable_path role path nvcc)
  set(symlink "make a plainly named symlink to it (ln -s) and configure from there")
  if(CMAKE_HOST_WIN32)
    set(symlink "give it a drive letter (subst) and configure from there")
  endif()
  if(path MATCHES "[,'$;\"`|\\\n]")
    _cuweld_fail(
      "nvcc cannot build with the ${role} path ${path}, which has the character ${CMAKE_MATCH_0}"
      "rename or move the folder, or ${symlink}."
    )
  endif()
  if(path MATCHES "\\[[^]]*$")
    _cuweld_fail("CMake cannot build with this ${role} path, which has an unclosed bracket." "rename or move the folder, or ${symlink}.")
  endif()
  if(path MATCHES "[][]")
    execute_process(
      COMMAND "${nvcc}" --dryrun -E -x cu "-Icuweld[probe]" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
      OUTPUT_QUIET
      ERROR_VARIABLE steps
      TIMEOUT 60
    )
    if(steps MATCHES "cuweldprobe")
      _cuweld_fail(
        "this nvcc drops the brackets from include folders, and the ${role} path ${path} has some."
        "use CUDA 12.8 or newer, rename or move the folder, or ${symlink}."
      )
    endif()
  endif()
  if(CMAKE_HOST_WIN32 AND path MATCHES "[^ -~]")
    _cuweld_check_code_page(${role} "${path}" "${nvcc}" "rename or move the folder, or ${symlink}.")
  endif()
  if(CMAKE_GENERATOR STREQUAL "Unix Makefiles" AND path MATCHES "^/.*:")
    _cuweld_fail(
      "make cannot build with the ${role} path ${path}, which has a colon."
      "configure with --fresh -G Ninja, or ${symlink}."
    )
  endif()
  if(CMAKE_GENERATOR MATCHES "Ninja" AND role STREQUAL "source" AND path MATCHES "[#&*<?]")
    message(
      STATUS
      "cuweld: the ${CMAKE_MATCH_0} in ${path} makes Ninja rebuild .cu files every time"
    )
  endif()
endfunction()

# nvcc.exe reads its arguments in the system's code page, and gets a ? for any other character. That
# shows when it repeats an option that it does not know.
function(_cuweld_check_code_page role path nvcc fix)
  execute_process(COMMAND "${nvcc}" "--${path}" OUTPUT_VARIABLE echo ERROR_VARIABLE echo TIMEOUT 60)
  set(
    cause
    "nvcc cannot build with the ${role} path ${path}, which has characters outside the system's code page."
  )
  if(echo MATCHES "\\?" AND CMAKE_GENERATOR MATCHES "Visual Studio")
    # The solution is still of use, for its other projects.
    _cuweld_warn("${cause}" "${fix}")
  elseif(echo MATCHES "\\?")
    _cuweld_fail("${cause}" "${fix}")
  elseif(CMAKE_GENERATOR MATCHES "Ninja" AND role STREQUAL "source")
    message(
      STATUS
      "cuweld: the letters outside ASCII in ${path} make Ninja rebuild .cu files every time"
    )
  endif()
endfunction()
