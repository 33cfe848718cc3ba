# Settings for every language, from the directory that calls cuweld_enable_cuda downwards.

function(_cuweld_apply_warnings)
  _cuweld_option(CUWELD_WARNINGS wanted)
  if(NOT wanted)
    return()
  endif()
  if(MSVC)
    add_compile_options(
      "$<$<COMPILE_LANGUAGE:C,CXX>:/W4>"
      "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=/W4>"
    )
  else()
    add_compile_options(
      "$<$<COMPILE_LANG_AND_ID:C,GNU,Clang,IntelLLVM>:-Wall;-Wextra;-Wpedantic>"
      "$<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,IntelLLVM>:-Wall;-Wextra;-Wpedantic>"
      "$<$<COMPILE_LANG_AND_ID:Fortran,GNU>:-Wall;-Wextra>"
      "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:-Xcompiler=-Wall;-Xcompiler=-Wextra>"
      "$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:-Wall;-Wextra>"
    )
  endif()
endfunction()

function(_cuweld_apply_ccache)
  _cuweld_option(CUWELD_CCACHE wanted)
  if(NOT wanted)
    return()
  endif()
  find_program(_cuweld_ccache ccache NO_CACHE)
  if(NOT _cuweld_ccache)
    set(command "sudo apt install ccache")
    if(CMAKE_HOST_WIN32)
      set(command "winget install Ccache.Ccache")
    endif()
    _cuweld_fail(
      "CUWELD_CCACHE is on, and ccache is not installed."
      "install it (${command}), or turn CUWELD_CCACHE off."
    )
  endif()
  foreach(language IN ITEMS C CXX CUDA Fortran)
    if(NOT CMAKE_${language}_COMPILER_LAUNCHER)
      set(CMAKE_${language}_COMPILER_LAUNCHER "${_cuweld_ccache}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# clangd looks in build/, and presets build in build/NAME: link to the one configured last.
function(_cuweld_link_compile_commands)
  get_filename_component(parent "${CMAKE_BINARY_DIR}" DIRECTORY)
  get_filename_component(preset "${CMAKE_BINARY_DIR}" NAME)
  set(link "${parent}/compile_commands.json")
  if(NOT CMAKE_EXPORT_COMPILE_COMMANDS OR NOT parent STREQUAL "${CMAKE_SOURCE_DIR}/build")
    return()
  endif()
  if(IS_SYMLINK "${link}" OR NOT EXISTS "${link}")
    file(CREATE_LINK "${preset}/compile_commands.json" "${link}" RESULT ignored SYMBOLIC)
  endif()
endfunction()
