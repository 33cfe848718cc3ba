# What the last pass does for targets that clang compiles.

# A bare architecture means machine code and PTX. clang has no PTX for separable code, and from
# version 20 it makes none for other code unless it is asked, which older CMake does not do.
function(_cuweld_finish_clang_architectures target)
  get_property(compiler GLOBAL PROPERTY _cuweld_compiler)
  get_property(architectures TARGET ${target} PROPERTY CUDA_ARCHITECTURES)
  get_property(is_separable TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION)
  if(NOT compiler MATCHES "^clang" OR NOT architectures MATCHES "(^|;)[0-9]+[af]?(-virtual)?(;|$)")
    return()
  endif()
  if(is_separable)
    list(TRANSFORM architectures REPLACE "^([0-9]+[af]?).*" "\\1-real")
    set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES "${architectures}")
    message(
      STATUS
      "cuweld: clang gives the separable ${target} no PTX, so newer GPUs cannot run it"
    )
    # Older CMake turns -real into an option that clang then has no use for.
    set_property(
      TARGET ${target}
      APPEND
      PROPERTY COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CUDA>:-Wno-unused-command-line-argument>"
    )
  elseif(compiler STREQUAL "clang-linker")
    list(FILTER architectures EXCLUDE REGEX "-real$")
    list(
      TRANSFORM architectures
      REPLACE "^([0-9]+[af]?).*" "$<$<COMPILE_LANGUAGE:CUDA>:--cuda-include-ptx=sm_\\1>"
    )
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS ${architectures})
  endif()
endfunction()

# Distributions pack these apart from clang, which then says only that it could not start a program.
function(_cuweld_require_clang_tools target)
  get_property(has_tools GLOBAL PROPERTY _cuweld_has_clang_tools)
  if(has_tools)
    return()
  endif()
  _cuweld_variable_of(clang ${target} CMAKE_CUDA_COMPILER)
  _cuweld_variable_of(version ${target} CMAKE_CUDA_COMPILER_VERSION)
  string(REGEX MATCH "^[0-9]+" major "${version}")
  set(tools clang-linker-wrapper clang-offload-packager)
  if(major GREATER_EQUAL 22)
    set(tools clang-linker-wrapper llvm-offload-binary)
  endif()
  foreach(tool IN LISTS tools)
    execute_process(
      COMMAND "${clang}" -print-prog-name=${tool}
      OUTPUT_VARIABLE path
      OUTPUT_STRIP_TRAILING_WHITESPACE
      TIMEOUT 60
    )
    if(NOT IS_ABSOLUTE "${path}")
      _cuweld_fail(
        "clang needs ${tool} for the separable code in ${target}, and it is not installed."
        "install it (Debian and Ubuntu: clang-tools-${major} and llvm-${major})."
      )
    endif()
  endforeach()
  set_property(GLOBAL PROPERTY _cuweld_has_clang_tools TRUE)
endfunction()

# From version 20, clang links separable code when it links the program, so it must be the linker.
function(_cuweld_let_clang_link target libraries)
  get_property(is_separable TARGET ${target} PROPERTY CUDA_SEPARABLE_COMPILATION)
  get_target_property(type ${target} TYPE)
  if(NOT libraries AND NOT is_separable)
    return()
  endif()
  _cuweld_variable_of(has_cuda ${target} CMAKE_CUDA_COMPILER_LOADED)
  if(type STREQUAL "STATIC_LIBRARY")
    _cuweld_fail(
      "${target} is a static library that must hold a device link, and clang cannot make one."
      "make the separable library SHARED, take CUDA_RESOLVE_DEVICE_SYMBOLS off, or compile with nvcc."
    )
  elseif(NOT has_cuda)
    _cuweld_fail(
      "clang must link the separable code in ${target}, and CUDA is not enabled in its directory."
      "call cuweld_enable_cuda() in the top CMakeLists.txt."
    )
  endif()
  if(libraries)
    _cuweld_match_architectures(${target} "${libraries}")
  endif()
  # clang passes over the device code of a library that only host code refers to.
  foreach(library IN LISTS libraries)
    get_target_property(library_type ${library} TYPE)
    if(library_type STREQUAL "STATIC_LIBRARY")
      set_property(TARGET ${target} PROPERTY LINK_LIBRARY_OVERRIDE_${library} WHOLE_ARCHIVE)
    endif()
  endforeach()
  _cuweld_require_clang_tools(${target})
  _cuweld_clang_folders(headers tools)
  set_property(TARGET ${target} PROPERTY LINKER_LANGUAGE CUDA)
  # Each of the two programs that clang starts would otherwise take its tool from PATH.
  get_filename_component(root "${tools}" DIRECTORY)
  set_property(
    TARGET ${target}
    APPEND
    PROPERTY
      LINK_OPTIONS
        --offload-link
        "--cuda-path=${root}"
        "SHELL:-Xoffload-linker \"--cuda-path=${root}\""
        -Wno-unknown-cuda-version
  )
endfunction()
