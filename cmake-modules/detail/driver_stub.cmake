# A program that uses the driver API links libcuda, which comes with NVIDIA's driver. For machines
# without one, most toolkits have a stub: a library of the same name whose functions do nothing. The
# pip wheels and conda's small packages have none, so this makes one from the names in cuda.h.
function(_cuweld_make_driver_stub)
  set(header "${_cuweld_toolkit_include_dir}/cuda.h")
  if(WIN32 OR NOT EXISTS "${header}")
    return()
  endif()
  set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/cuweld/${_cuweld_toolkit_version}/stubs")
  if(NOT EXISTS "${folder}/libcuda.so")
    file(GLOB headers "${header}" "${_cuweld_toolkit_include_dir}/cuda[A-Z]*.h")
    set(names "")
    foreach(header IN LISTS headers)
      file(READ "${header}" text)
      string(REGEX MATCHALL "[ (]cu[A-Z][A-Za-z0-9_]*" found "${text}")
      list(APPEND names ${found})
    endforeach()
    list(TRANSFORM names REPLACE "^[ (]" "")
    list(REMOVE_DUPLICATES names)
    # With a default stream for each thread, macros add one of two endings to a name.
    list(TRANSFORM names REPLACE ".+" "void \\0() {} void \\0_ptds() {} void \\0_ptsz() {}")
    list(FILTER names EXCLUDE REGEX "^void [A-Za-z0-9_]+_pt(ds|sz)\\(")
    list(JOIN names "\n" functions)
    file(WRITE "${folder}/stub.cpp" "extern \"C\" {\n${functions}\n}\n")

    set(target_flag "")
    if(CMAKE_CXX_COMPILER_TARGET AND CMAKE_CXX_COMPILE_OPTIONS_TARGET)
      set(target_flag "${CMAKE_CXX_COMPILE_OPTIONS_TARGET}${CMAKE_CXX_COMPILER_TARGET}")
    endif()
    execute_process(
      COMMAND
        "${CMAKE_CXX_COMPILER}" ${CMAKE_CXX_COMPILER_ARG1} ${target_flag} -shared -fPIC -nostdlib
        -Wl,-soname,libcuda.so.1 stub.cpp -o libcuda.so
      WORKING_DIRECTORY "${folder}"
      ERROR_VARIABLE errors
      RESULT_VARIABLE failed
    )
    if(failed)
      _cuweld_fail(
        "there is no libcuda here, and making a stub for it failed: ${errors}"
        "install NVIDIA's driver, or the toolkit's stub (conda: cuda-driver-dev)."
      )
    endif()
  endif()
  add_library(CUDA::cuda_driver UNKNOWN IMPORTED GLOBAL)
  set_property(TARGET CUDA::cuda_driver PROPERTY IMPORTED_LOCATION "${folder}/libcuda.so")
endfunction()

# The linker checks that a shared library's own libraries exist, and looks for the driver under the
# name libcuda.so.1, which no stub has. This folder is for the linker only, and never for the loader.
function(_cuweld_show_driver_stub_to_users library)
  get_target_property(stub CUDA::cuda_driver IMPORTED_LOCATION)
  if(NOT stub)
    get_target_property(stub CUDA::cuda_driver IMPORTED_IMPLIB)
  endif()
  if(WIN32 OR NOT stub MATCHES "/stubs/")
    return()
  endif()
  set(folder "${CMAKE_BINARY_DIR}/CMakeFiles/cuweld/driver-for-linking")
  file(MAKE_DIRECTORY "${folder}")
  file(CREATE_LINK "${stub}" "${folder}/libcuda.so.1" SYMBOLIC)
  set_property(
    TARGET ${library}
    APPEND
    PROPERTY INTERFACE_LINK_OPTIONS "$<BUILD_INTERFACE:LINKER:-rpath-link=${folder}>"
  )
endfunction()
