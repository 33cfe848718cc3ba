# Options that a project sets for all languages reach nvcc too, which misreads some (-Werror takes
# a value there) and refuses others. Rewrite each so that, for .cu files, it goes to the host compiler.

function(_cuweld_wrap_host_flags target property)
  get_property(options TARGET ${target} PROPERTY ${property})
  set(
    host_flag
    "-W[^l].*|-Wl[^,].*|-pedantic.*|-f.+|-m(arch|tune|cpu|avx|sse|fma|no-).*|-O(s|g|z|fast)|-g(gdb|dwarf|[0-3]).*|-pthread|-pipe|--coverage"
  )
  if(MSVC)
    string(APPEND host_flag "|/[A-Za-z].*")
  endif()
  set(
    nvcc_flag
    "-W(error=?(all-warnings|cross-exec.*|ext-lambda.*|default-stream.*|missing-launch.*)|no-deprecated-gpu-targets|ext-lambda.*|default-stream.*|missing-launch.*)|-f(mad|tz|atbin|orward-|device-|random-seed).*"
  )
  # nvcc's line markers are an extension, so -pedantic would warn about each one. With -flto, the
  # host's linker meets each file's device code under one name. The rest are for C
  # alone, or name a standard that nvcc does not know.
  set(
    not_for_cu_files
    "-W?pedantic.*|-Wold-style-.*|-Wundef|-flto.*|-ansi|-std=(c[0-9]|gnu).*|-W(error=|no-)?(.*-prototypes|implicit|implicit-(int|function).*|nested-externs|bad-function-cast|declaration-after-statement|pointer-sign|int-conversion|incompatible-pointer-types)"
  )
  set(nvcc "$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>")

  set(result "")
  set(previous "")
  # Splitting at semicolons also opens lists inside generator expressions; joining closes them.
  foreach(option IN LISTS options)
    set(rewritten "${option}")
    if(previous MATCHES "(-X[a-z]+|--[a-z]+-options)$" OR option MATCHES "SHELL:|CUDA,NVIDIA")
      # The value of an nvcc option, or wrapped already.
    elseif(
      option
        MATCHES
        "^(all-warnings|cross-execution-space-call|reorder|deprecated-declarations|default-stream-launch|missing-launch-bounds|ext-lambda-captures-this)(,[a-z,-]+)?>*$"
    )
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

# The older property holds one string, whose flags need the same care.
function(_cuweld_move_compile_flags target)
  get_property(flags TARGET ${target} PROPERTY COMPILE_FLAGS)
  if(flags MATCHES "(^| )-(W|pedantic|std=)" AND NOT flags MATCHES "(^| )(-X|--|[^ -])")
    separate_arguments(flags NATIVE_COMMAND "${flags}")
    set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS ${flags})
    set_property(TARGET ${target} PROPERTY COMPILE_FLAGS)
  endif()
endfunction()

# nvcc would split -fsanitize=address,undefined at its comma, so this makes two flags of it.
function(_cuweld_split_sanitizers out flags)
  while(flags MATCHES "(-f[a-z-]*sanitize[a-z-]*=)([a-z-]+),([a-z])")
    set(two "${CMAKE_MATCH_1}${CMAKE_MATCH_2};${CMAKE_MATCH_1}${CMAKE_MATCH_3}")
    string(REPLACE "${CMAKE_MATCH_0}" "${two}" flags "${flags}")
  endwhile()
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

# A device link gets the link options too, and would split those that have a comma.
function(_cuweld_keep_from_device_link target property)
  get_property(options TARGET ${target} PROPERTY ${property})
  if(NOT options MATCHES "-f[^;<>]*,")
    return()
  endif()
  if(NOT options MATCHES "SHELL:")
    _cuweld_split_sanitizers(options "${options}")
  endif()
  list(TRANSFORM options REPLACE "," "$<COMMA>" REGEX "^-f[^<>]*$")
  list(TRANSFORM options REPLACE "^-f([^<>]|\\$<COMMA>)*$" "$<HOST_LINK:\\0>")
  set_property(TARGET ${target} PROPERTY ${property} "${options}")
endfunction()
