# Options that a project sets for all languages reach nvcc too, which misreads some (-Werror takes
# a value there) and refuses others. Rewrite each so that, for .cu files, it goes to the host compiler.

function(_cuweld_wrap_host_flags target property)
  get_property(options TARGET ${target} PROPERTY ${property})
  set(
    host_flag
    "-W[^l].*|-Wl[^,].*|-pedantic.*|-f.+|-m(arch|tune|cpu|avx|sse|fma|no-).*|-O(s|g|z|fast)|-g(gdb|dwarf|[0-3]).*|-pthread|-pipe|/[A-Za-z].*"
  )
  set(
    nvcc_flag
    "-W(error=?(all-warnings|cross-exec.*|ext-lambda.*|default-stream.*|missing-launch.*)|no-deprecated-gpu-targets|ext-lambda.*|default-stream.*|missing-launch.*)|-f(mad|tz|atbin|orward-|device-|random-seed).*"
  )
  # nvcc's line markers are an extension, so -pedantic would warn about each one. The rest are for C
  # alone, or name a standard that nvcc does not know.
  set(
    not_for_cu_files
    "-W?pedantic.*|-Wold-style-.*|-Wundef|-ansi|-std=(c[0-9]|gnu).*|-W(error=|no-)?(.*-prototypes|implicit|implicit-(int|function).*|nested-externs|bad-function-cast|declaration-after-statement|pointer-sign|int-conversion|incompatible-pointer-types)"
  )
  set(nvcc "$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>")

  set(result "")
  set(previous "")
  # Splitting at semicolons also opens lists inside generator expressions; joining closes them.
  foreach(option IN LISTS options)
    set(rewritten "${option}")
    if(previous MATCHES "(-X[a-z]+|--[a-z]+-options)$" OR option MATCHES "SHELL:|CUDA,NVIDIA")
      # The value of an nvcc option, or wrapped already.
    elseif(option MATCHES "^(all-warnings|cross-execution-space-call)>*$")
      list(POP_BACK result)
      set(rewritten "${previous};${option}")
    elseif(option MATCHES "^(\\$<.*>:)?([-/][^<>, ]+(,[^<>, ]+)*)(>*)$")
      set(before "${CMAKE_MATCH_1}")
      set(flag "${CMAKE_MATCH_2}")
      set(after "${CMAKE_MATCH_4}")
      if(flag MATCHES "^(${not_for_cu_files})$")
        set(rewritten "${before}$<$<NOT:${nvcc}>:${flag}>${after}")
      elseif(flag MATCHES "^(${host_flag})$" AND NOT flag MATCHES "^(${nvcc_flag})$")
        # nvcc splits at commas, unless they are escaped.
        string(REPLACE "," "\\," escaped "${flag}")
        set(rewritten "${before}$<${nvcc}:-Xcompiler=${escaped}>$<$<NOT:${nvcc}>:${flag}>${after}")
      endif()
    endif()
    list(APPEND result "${rewritten}")
    set(previous "${option}")
  endforeach()
  if(NOT result STREQUAL options)
    set_property(TARGET ${target} PROPERTY ${property} "${result}")
  endif()
endfunction()
