#[[
cuweld_add_test(NAME name COMMAND program [argument...] [WORKING_DIRECTORY folder])

Like add_test(), for a test that needs a CUDA device. Where none is usable CTest reports it as
skipped, or as failed under CUWELD_REQUIRE_GPU. The test can also skip itself by exiting with 77.
Under CUWELD_SANITIZE it runs in compute-sanitizer, or with the emulator's checker.
#]]

function(cuweld_add_test)
  set(usage "cuweld_add_test(NAME name COMMAND program [argument...])")
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "NAME;WORKING_DIRECTORY" "COMMAND;CONFIGURATIONS")
  _cuweld_check_arguments("${usage}")
  _cuweld_require_enable_cuda(cuweld_add_test)
  if(NOT DEFINED arg_NAME OR NOT DEFINED arg_COMMAND)
    _cuweld_fail("cuweld_add_test needs both NAME and COMMAND." "write ${usage}")
  endif()
  _cuweld_option(CUWELD_REQUIRE_GPU required)
  if(NOT CUWELD_HAVE_CUDA)
    add_test(NAME "${arg_NAME}" COMMAND "${CMAKE_COMMAND}" -E echo "built without CUDA")
    if(required)
      set_tests_properties("${arg_NAME}" PROPERTIES FAIL_REGULAR_EXPRESSION "without CUDA")
    else()
      set_tests_properties("${arg_NAME}" PROPERTIES SKIP_REGULAR_EXPRESSION "without CUDA")
    endif()
    return()
  endif()

  _cuweld_test_prefix(prefix ${required})
  # Arguments are passed on by their ARGV names, as a list would drop empty ones and split others.
  set(call "")
  set(previous "")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE ${last})
    if(previous STREQUAL "COMMAND" AND NOT DEFINED program)
      _cuweld_test_program(program "${ARGV${index}}")
      string(APPEND call [[ ${prefix} "${program}"]])
    else()
      string(APPEND call " \"\${ARGV${index}}\"")
    endif()
    set(previous "${ARGV${index}}")
  endforeach()
  cmake_language(EVAL CODE "add_test(${call})")
  set_tests_properties("${arg_NAME}" PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# add_test() turns a target's name into its file only in first place, which the launcher takes.
function(_cuweld_test_program out name)
  set(program "${name}")
  if(TARGET "${name}")
    _cuweld_real_target(target ${name})
    add_dependencies(${target} cuweld_test_launcher)
  endif()
  if(name MATCHES "^[A-Za-z0-9_.+:-]+$")
    set(exists "$<TARGET_EXISTS:${name}>")
    set(program "$<${exists}:$<TARGET_FILE:${name}>>$<$<NOT:${exists}>:${name}>")
  endif()
  set(${out} "${program}" PARENT_SCOPE)
endfunction()

# The words that go before the test's own command.
function(_cuweld_test_prefix out required)
  if(NOT TARGET cuweld_test_launcher)
    add_executable(
      cuweld_test_launcher
      "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/detail/test_launcher.cpp"
    )
    set_target_properties(cuweld_test_launcher PROPERTIES FOLDER cuweld CXX_CLANG_TIDY "")
    cuweld_use_cuda(cuweld_test_launcher)
  endif()
  set(prefix cuweld_test_launcher --skip-without-device --run)
  if(required)
    set(prefix cuweld_test_launcher --fail-without-device --run)
  endif()

  _cuweld_option(CUWELD_SANITIZE sanitize)
  if(sanitize AND NOT CUWELD_EMULATED)
    get_filename_component(bin "${_cuweld_toolkit_nvcc}" DIRECTORY)
    find_program(CUWELD_COMPUTE_SANITIZER compute-sanitizer HINTS "${bin}")
    if(NOT CUWELD_COMPUTE_SANITIZER)
      _cuweld_fail(
        "CUWELD_SANITIZE is on, and compute-sanitizer is neither in ${bin} nor on PATH."
        "install it (conda: cuda-sanitizer-api), or turn CUWELD_SANITIZE off."
      )
    endif()
    list(APPEND prefix "${CUWELD_COMPUTE_SANITIZER}" --error-exitcode=1 --target-processes=all)
  endif()
  set(${out} "${prefix}" PARENT_SCOPE)
endfunction()
