#[[
cuweld_discover_tests(TARGET [GPUS n] [PERCENT p] [WORKING_DIRECTORY folder]
                      [CONFIGURATIONS configuration...] [TEST_PREFIX text] [TEST_SUFFIX text]
                      [TEST_FILTER filter] [EXTRA_ARGS argument...] [PROPERTIES name value...]
                      [DISCOVERY_TIMEOUT seconds] [XML_OUTPUT_DIR folder] [TEST_LIST variable])

Adds a test for each GoogleTest case of the program TARGET, under the name that --gtest_filter
takes. Each is skipped and shares GPUs as one from cuweld_add_test does. The other options mean
what they mean to gtest_discover_tests().

The cases are listed when CTest starts, so the build never runs the program. gtest_discover_tests()
cannot serve here: it stops the build or CTest where a program cannot start without a driver.
#]]

include("${CMAKE_CURRENT_LIST_DIR}/detail/tests.cmake")

function(cuweld_discover_tests target)
  set(
    usage
    "cuweld_discover_tests(TARGET [GPUS n] [PERCENT p] [TEST_PREFIX text] [EXTRA_ARGS ...] [PROPERTIES ...])"
  )
  set(
    passed_on
    TEST_PREFIX
    TEST_SUFFIX
    TEST_FILTER
    TEST_LIST
    DISCOVERY_TIMEOUT
    XML_OUTPUT_DIR
    WORKING_DIRECTORY
  )
  set(lists EXTRA_ARGS PROPERTIES CONFIGURATIONS)
  # NO_PRETTY_* and DISCOVERY_MODE are taken so that a call to gtest_discover_tests() can be renamed.
  cmake_parse_arguments(
    PARSE_ARGV 1
    arg
    "NO_PRETTY_TYPES;NO_PRETTY_VALUES"
    "GPUS;PERCENT;DISCOVERY_MODE;${passed_on}"
    "${lists}"
  )
  _cuweld_check_arguments("${usage}")
  _cuweld_require_enable_cuda(cuweld_discover_tests)
  _cuweld_read_gpu_share(gpus resource_groups)
  if(NOT CUWELD_HAVE_CUDA)
    if(NOT TEST "${arg_TEST_PREFIX}${target}${arg_TEST_SUFFIX}")
      _cuweld_add_test_without_cuda("${arg_TEST_PREFIX}${target}${arg_TEST_SUFFIX}")
    endif()
    return()
  endif()
  _cuweld_require_target(target cuweld_discover_tests "${target}")
  _cuweld_check_discovery_arguments(${target})

  if(NOT DEFINED arg_DISCOVERY_TIMEOUT)
    set(arg_DISCOVERY_TIMEOUT 60)
  endif()
  if(NOT DEFINED arg_TEST_LIST)
    set(arg_TEST_LIST ${target}_TESTS)
  endif()
  if(NOT DEFINED arg_WORKING_DIRECTORY)
    set(arg_WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  elseif(NOT arg_WORKING_DIRECTORY MATCHES "^\\$<")
    cmake_path(ABSOLUTE_PATH arg_WORKING_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  endif()
  # A case may well make no CUDA call, which compute-sanitizer would take for a failure.
  _cuweld_test_prefix(prefix ${target} "${gpus}" --require-cuda-init=no)
  _cuweld_cross_emulator(emulator ${target})
  if(gpus)
    _cuweld_count_gpus_in_ctest(${target})
  endif()

  set(program "$<TARGET_FILE:${target}>")
  set(cmake "${CMAKE_COMMAND}")
  set(
    settings
    target
    program
    cmake
    prefix
    emulator
    gpus
    resource_groups
  )
  list(TRANSFORM passed_on PREPEND arg_)
  list(TRANSFORM lists PREPEND arg_)
  set(script "")
  foreach(setting IN LISTS settings passed_on lists)
    _cuweld_script_call(call set cuweld_${setting} "${${setting}}")
    string(APPEND script "${call}")
  endforeach()
  _cuweld_add_ctest_script("${script}_cuweld_add_cases()\n")
endfunction()

function(_cuweld_check_discovery_arguments target)
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL "EXECUTABLE")
    _cuweld_fail(
      "cuweld_discover_tests was given '${target}', which is not a program."
      "name the target of add_executable() that links GoogleTest."
    )
  endif()
  list(LENGTH arg_PROPERTIES count)
  if(count MATCHES "[13579]$")
    _cuweld_fail(
      "PROPERTIES has a name without a value."
      "write a value after each name, and put a list of values in quotes."
    )
  endif()
  _cuweld_check_number(DISCOVERY_TIMEOUT 1 1000000)
endfunction()
