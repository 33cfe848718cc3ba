# Commands for CTest, which reads this file each time it starts. So they see the machine on which the
# tests run, which on a cluster is not the one that built them.
if(COMMAND _cuweld_describe_gpus)
  return()
endif()
cmake_policy(VERSION 3.25...4.5)

macro(_cuweld_include_for_configuration stem)
  string(TOLOWER "${CTEST_CONFIGURATION_TYPE}" cuweld_configuration)
  if(EXISTS "${stem}-${cuweld_configuration}.cmake")
    include("${stem}-${cuweld_configuration}.cmake")
  else()
    # CTest knows this word, and asks for -C.
    add_test(cuweld_tests NOT_AVAILABLE)
  endif()
endmacro()

# Sets cuweld_gpu_count, and gives CTest a resource file with 100 slots for each GPU. With no GPU it
# gives none, so CTest starts every test and the launcher skips it. The user's own file comes first.
function(_cuweld_describe_gpus launcher folder)
  if(DEFINED cuweld_gpu_count)
    return()
  endif()
  execute_process(COMMAND ${launcher} --count OUTPUT_VARIABLE text ERROR_QUIET TIMEOUT 120)
  set(count 0)
  if(text MATCHES "GPUs: ([0-9]+)")
    set(count ${CMAKE_MATCH_1})
  endif()
  set(cuweld_gpu_count ${count} PARENT_SCOPE)
  if(count EQUAL 0 OR CTEST_RESOURCE_SPEC_FILE)
    return()
  endif()

  set(gpus "")
  math(EXPR last "${count} - 1")
  foreach(id RANGE ${last})
    list(APPEND gpus "{\"id\": \"${id}\", \"slots\": 100}")
  endforeach()
  list(JOIN gpus ", " gpus)
  # Machines with different counts may share a build folder, and even run at the same time.
  set(file "${folder}/gpus-${count}.json")
  string(RANDOM LENGTH 12 unique)
  file(
    WRITE "${file}.${unique}"
    "{\"version\": {\"major\": 1, \"minor\": 0}, \"local\": [{\"gpus\": [${gpus}]}]}\n"
  )
  file(RENAME "${file}.${unique}" "${file}")
  set(CTEST_RESOURCE_SPEC_FILE "${file}" PARENT_SCOPE)
endfunction()

# A test that needs more GPUs than there are claims none, and the launcher skips it.
function(_cuweld_claim_gpus test gpus resource_groups)
  if(gpus AND (cuweld_gpu_count EQUAL 0 OR cuweld_gpu_count GREATER_EQUAL gpus))
    set_tests_properties("${test}" PROPERTIES RESOURCE_GROUPS "${resource_groups}")
  endif()
endfunction()

# Sets `out` to the program's cases as Suite.Case, and `out_trouble` to why there may be none.
function(_cuweld_list_cases out out_trouble)
  set(filter "")
  if(NOT cuweld_arg_TEST_FILTER STREQUAL "")
    set(filter "--gtest_filter=${cuweld_arg_TEST_FILTER}")
  endif()
  execute_process(
    COMMAND ${cuweld_emulator} "${cuweld_program}" --gtest_list_tests ${filter}
    WORKING_DIRECTORY "${cuweld_arg_WORKING_DIRECTORY}"
    TIMEOUT ${cuweld_arg_DISCOVERY_TIMEOUT}
    OUTPUT_VARIABLE listing
    ERROR_VARIABLE errors
    RESULT_VARIABLE status
  )
  set(${out} "" PARENT_SCOPE)
  string(SUBSTRING "${errors}" 0 2000 errors)
  set(${out_trouble} "--gtest_list_tests ended with '${status}'. ${errors}" PARENT_SCOPE)
  if(NOT status EQUAL 0)
    return()
  endif()

  # A suite's line ends with a full stop, and its cases follow, indented. Either may have a comment
  # with a parameter's value, and the program may print lines of its own.
  string(REGEX REPLACE " +# [^\n]*|\r" "" listing "${listing}")
  string(REGEX REPLACE "[][;\\]" " " listing "${listing}")
  string(REPLACE "\n" ";" lines "${listing}")
  set(suite "")
  set(cases "")
  foreach(line IN LISTS lines)
    if(line MATCHES "^[^ ]+\\.$")
      set(suite "${line}")
    elseif(line MATCHES "^  ([^ ]+)$")
      if(NOT suite STREQUAL "")
        list(APPEND cases "${suite}${CMAKE_MATCH_1}")
      endif()
    endif()
  endforeach()
  set(${out} "${cases}" PARENT_SCOPE)
endfunction()

# A pair at a time, as a list would lose an empty value.
function(_cuweld_set_given_properties test)
  set(name "")
  foreach(word IN LISTS cuweld_arg_PROPERTIES)
    if(name STREQUAL "")
      set(name "${word}")
    else()
      set_tests_properties("${test}" PROPERTIES "${name}" "${word}")
      set(name "")
    endif()
  endforeach()
endfunction()

# Its settings are the cuweld_* variables that cuweld_discover_tests() wrote just before the call.
function(_cuweld_add_cases)
  string(TOLOWER ";${cuweld_arg_CONFIGURATIONS};" wanted)
  string(TOLOWER "${CTEST_CONFIGURATION_TYPE}" configuration)
  if(cuweld_arg_CONFIGURATIONS AND (configuration STREQUAL "" OR NOT configuration IN_LIST wanted))
    return()
  endif()
  if(NOT EXISTS "${cuweld_program}")
    add_test(${cuweld_target}_NOT_BUILT ${cuweld_target}_NOT_BUILT)
    return()
  endif()

  _cuweld_list_cases(cases trouble)
  if(cases STREQUAL "")
    _cuweld_add_test_for_unlisted_program("${trouble}")
    return()
  endif()
  # GoogleTest also skips a case whose suite failed to set up, and a [  FAILED  ] line then follows.
  set(skipped "\\[  SKIPPED \\][^[]*(\\[ ?[^ ][^[]*)*$")
  set(tests "")
  foreach(case IN LISTS cases)
    set(test "${cuweld_arg_TEST_PREFIX}${case}${cuweld_arg_TEST_SUFFIX}")
    set(report "")
    if(NOT cuweld_arg_XML_OUTPUT_DIR STREQUAL "")
      set(report "--gtest_output=xml:${cuweld_arg_XML_OUTPUT_DIR}/${test}.xml")
    endif()
    add_test(
      "${test}"
      ${cuweld_prefix}
      "${cuweld_program}"
      "--gtest_filter=${case}"
      ${report}
      ${cuweld_arg_EXTRA_ARGS}
    )
    if(case MATCHES "(^|[./])DISABLED_")
      set_tests_properties("${test}" PROPERTIES DISABLED TRUE)
    endif()
    set_tests_properties(
      "${test}"
      PROPERTIES
        WORKING_DIRECTORY "${cuweld_arg_WORKING_DIRECTORY}"
        SKIP_RETURN_CODE 77
        SKIP_REGULAR_EXPRESSION "${skipped}"
    )
    _cuweld_set_given_properties("${test}")
    _cuweld_claim_gpus("${test}" "${cuweld_gpus}" "${cuweld_resource_groups}")
    list(APPEND tests "${test}")
  endforeach()
  set(${cuweld_arg_TEST_LIST} "${tests}" PARENT_SCOPE)
endfunction()

# A program that links the driver, or looks for a GPU as it starts, lists nothing where there is
# none. One test stands for all its cases: skipped without a GPU, and a failure with one.
function(_cuweld_add_test_for_unlisted_program trouble)
  set(test "${cuweld_arg_TEST_PREFIX}${cuweld_target}${cuweld_arg_TEST_SUFFIX}")
  set(cause "cuweld: ${cuweld_program} lists no GoogleTest case: ${trouble}")
  set(
    fix
    "fix: link it to GoogleTest, check TEST_FILTER, and raise DISCOVERY_TIMEOUT if it is slow to start."
  )
  add_test("${test}" ${cuweld_prefix} "${cuweld_cmake}" -E echo "${cause}\n${fix}")
  set_tests_properties(
    "${test}"
    PROPERTIES SKIP_RETURN_CODE 77 FAIL_REGULAR_EXPRESSION "lists no GoogleTest case"
  )
  _cuweld_set_given_properties("${test}")
endfunction()
