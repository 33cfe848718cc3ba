#[[
cuweld_add_test(NAME name COMMAND program [argument...] [WORKING_DIRECTORY folder]
                [CONFIGURATIONS configuration...] [GPUS n] [PERCENT p])

Like add_test(), for a test that needs a CUDA device. Where none is usable CTest reports it as
skipped, or as failed under CUWELD_REQUIRE_GPU. The test can also skip itself by exiting with 77.
Under CUWELD_SANITIZE it runs in compute-sanitizer, or with the emulator's checker.

  GPUS     How many GPUs it needs. It sees only those that CTest gives it, numbered from 0, and it
           is skipped on a machine that has fewer. With PERCENT alone, that is 1.
  PERCENT  How much of each it needs, 100 unless given. Under ctest -j, tests run together on a GPU
           while their shares add up to 100 at most.
#]]

include("${CMAKE_CURRENT_LIST_DIR}/detail/tests.cmake")

function(cuweld_add_test)
  set(usage "cuweld_add_test(NAME name COMMAND program [argument...] [GPUS n] [PERCENT p])")
  cmake_parse_arguments(
    PARSE_ARGV 0
    arg
    ""
    "NAME;WORKING_DIRECTORY;GPUS;PERCENT"
    "COMMAND;CONFIGURATIONS"
  )
  _cuweld_check_arguments("${usage}")
  _cuweld_require_enable_cuda(cuweld_add_test)
  if(NOT DEFINED arg_NAME OR NOT DEFINED arg_COMMAND)
    _cuweld_fail("cuweld_add_test needs both NAME and COMMAND." "write ${usage}")
  endif()
  _cuweld_read_gpu_share(gpus resource_groups)
  if(NOT CUWELD_HAVE_CUDA)
    _cuweld_add_test_without_cuda("${arg_NAME}")
    return()
  endif()

  list(GET arg_COMMAND 0 name)
  _cuweld_test_prefix(prefix "${name}" "${gpus}")
  # Arguments are passed on by their ARGV names, as a list would drop empty ones and split others.
  set(call "")
  set(previous "")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE ${last})
    if("${previous}" STREQUAL "COMMAND" AND NOT DEFINED is_past_program)
      set(is_past_program TRUE)
      _cuweld_test_program(program "${ARGV${index}}")
      string(APPEND call [[ ${prefix} "${program}"]])
    elseif(NOT ARGV${index} MATCHES "^(GPUS|PERCENT)$" AND NOT previous MATCHES "^(GPUS|PERCENT)$")
      string(APPEND call " \"\${ARGV${index}}\"")
    endif()
    set(previous "${ARGV${index}}")
  endforeach()
  cmake_language(EVAL CODE "add_test(${call})")
  set_tests_properties("${arg_NAME}" PROPERTIES SKIP_RETURN_CODE 77)

  if(gpus EQUAL 1)
    _cuweld_count_gpus_in_ctest("${name}")
    set_tests_properties("${arg_NAME}" PROPERTIES RESOURCE_GROUPS "${resource_groups}")
  elseif(gpus)
    _cuweld_count_gpus_in_ctest("${name}")
    _cuweld_claim_several_gpus("${arg_NAME}" ${gpus} "${resource_groups}")
  endif()
endfunction()

# add_test() turns a target's name into its file only in first place, which the launcher takes.
function(_cuweld_test_program out name)
  set(program "${name}")
  if(name MATCHES "^[A-Za-z0-9_.+:-]+$")
    set(exists "$<TARGET_EXISTS:${name}>")
    set(program "$<${exists}:$<TARGET_FILE:${name}>>$<$<NOT:${exists}>:${name}>")
  endif()
  set(${out} "${program}" PARENT_SCOPE)
endfunction()

# CTest fails a test that claims more GPUs than there are, so the claim is made only once they have
# been counted. CTest reads a directory's scripts before its tests, and its subdirectories after
# them, which is why the script that makes the claim goes in a subdirectory.
function(_cuweld_claim_several_gpus test gpus resource_groups)
  _cuweld_script_call(call _cuweld_claim_gpus "${test}" ${gpus} "${resource_groups}")
  string(MD5 unique "${test}")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/cuweld/claim-${unique}")
  file(WRITE "${folder}/claim.cmake" "${call}")
  file(
    CONFIGURE
    OUTPUT "${folder}/CMakeLists.txt"
    CONTENT
      [[set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES "${CMAKE_CURRENT_LIST_DIR}/claim.cmake")
enable_testing()
]]
    @ONLY
  )
  add_subdirectory("${folder}" "${folder}")
endfunction()
