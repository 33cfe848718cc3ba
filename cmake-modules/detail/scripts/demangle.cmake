# Sets `out` to the C++ names for the list `symbols`. A symbol stays as it is where there is no
# demangler, or the demangler cannot read it.
function(demangle out symbols)
  # Under separable compilation nvcc puts a prefix, which states its own length, on static kernels.
  set(plain "")
  foreach(symbol IN LISTS symbols)
    if(symbol MATCHES "^__nv_static_([0-9]+)_(.*)$")
      math(EXPR start "${CMAKE_MATCH_1} + 1")
      string(SUBSTRING "${CMAKE_MATCH_2}" ${start} -1 symbol)
    endif()
    list(APPEND plain "${symbol}")
  endforeach()
  set(${out} "${plain}" PARENT_SCOPE)

  find_program(demangler NAMES c++filt llvm-cxxfilt cu++filt HINTS ${demangler_folders})
  if(NOT demangler OR NOT plain)
    return()
  endif()
  # A command line is too short for the names of a large library.
  string(RANDOM LENGTH 12 unique)
  set(input "${CMAKE_CURRENT_BINARY_DIR}/cuweld-symbols-${unique}.txt")
  list(JOIN plain "\n" lines)
  file(WRITE "${input}" "${lines}\n")
  execute_process(
    COMMAND "${demangler}"
    INPUT_FILE "${input}"
    OUTPUT_VARIABLE lines
    OUTPUT_STRIP_TRAILING_WHITESPACE
    RESULT_VARIABLE failed
  )
  file(REMOVE "${input}")
  if(NOT failed)
    string(REPLACE "\n" ";" names "${lines}")
    set(${out} "${names}" PARENT_SCOPE)
  endif()
endfunction()
