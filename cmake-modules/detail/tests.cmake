# What cuweld_add_test and cuweld_discover_tests share. The part of their work that needs the machine
# on which the tests run is in scripts/ctest.cmake, which CTest reads as it starts.

# Reads the caller's arg_GPUS and arg_PERCENT. Both results are empty if neither is set.
function(_cuweld_read_gpu_share out_gpus out_resource_groups)
  _cuweld_check_number(GPUS 1 1024)
  _cuweld_check_number(PERCENT 1 100)
  set(${out_gpus} "" PARENT_SCOPE)
  set(${out_resource_groups} "" PARENT_SCOPE)
  if(NOT DEFINED arg_GPUS AND NOT DEFINED arg_PERCENT)
    return()
  endif()
  if(NOT DEFINED arg_GPUS)
    set(arg_GPUS 1)
  endif()
  if(NOT DEFINED arg_PERCENT)
    set(arg_PERCENT 100)
  endif()
  # CTest would put two shares of one test on the same GPU if they fitted there.
  if(arg_GPUS GREATER 1 AND arg_PERCENT LESS 51)
    set(arg_PERCENT 51)
  endif()
  set(${out_gpus} ${arg_GPUS} PARENT_SCOPE)
  set(${out_resource_groups} "${arg_GPUS},gpus:${arg_PERCENT}" PARENT_SCOPE)
endfunction()

function(_cuweld_add_test_without_cuda name)
  add_test(NAME "${name}" COMMAND "${CMAKE_COMMAND}" -E echo "built without CUDA")
  _cuweld_option(CUWELD_REQUIRE_GPU required)
  if(required)
    set_tests_properties("${name}" PROPERTIES FAIL_REGULAR_EXPRESSION "without CUDA")
  else()
    set_tests_properties("${name}" PROPERTIES SKIP_REGULAR_EXPRESSION "without CUDA")
  endif()
endfunction()

# The words, such as qemu-aarch64, that run a cross-built program here. `program` need not be a target.
function(_cuweld_cross_emulator out program)
  set(words "")
  get_property(other_processor GLOBAL PROPERTY _cuweld_other_processor)
  if(CMAKE_CROSSCOMPILING OR other_processor)
    set(words "${CMAKE_CROSSCOMPILING_EMULATOR}")
    if(TARGET "${program}")
      get_property(words TARGET ${program} PROPERTY CROSSCOMPILING_EMULATOR)
    endif()
  endif()
  set(${out} "${words}" PARENT_SCOPE)
endfunction()

# The words that start cuweld's launcher. The project's own TEST_LAUNCHER, such as srun, comes first,
# since it may be what leads to the machine with the GPUs.
function(_cuweld_launcher_command out program)
  set(owner cuweld_test_launcher)
  if(TARGET "${program}")
    set(owner ${program})
  endif()
  set(own_launcher "")
  get_property(has_one TARGET ${owner} PROPERTY TEST_LAUNCHER SET)
  if(has_one)
    get_property(own_launcher TARGET ${owner} PROPERTY TEST_LAUNCHER)
  endif()
  _cuweld_cross_emulator(emulator "${program}")
  set(${out} ${own_launcher} ${emulator} "$<TARGET_FILE:cuweld_test_launcher>" PARENT_SCOPE)
endfunction()

# The words that go before the command of a test of `program`. Further arguments are options for
# compute-sanitizer.
function(_cuweld_test_prefix out program gpus)
  if(NOT TARGET cuweld_test_launcher)
    add_executable(cuweld_test_launcher "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/test_launcher.cpp")
    set_target_properties(cuweld_test_launcher PROPERTIES FOLDER cuweld CXX_CLANG_TIDY "")
    cuweld_use_cuda(cuweld_test_launcher)
  endif()
  if(TARGET "${program}")
    _cuweld_real_target(target ${program})
    add_dependencies(${target} cuweld_test_launcher)
  endif()

  _cuweld_cross_emulator(emulator "${program}")
  _cuweld_launcher_command(prefix "${program}")
  foreach(word IN LISTS emulator)
    list(APPEND prefix --emulator "${word}")
  endforeach()
  if(gpus)
    list(APPEND prefix --gpus ${gpus})
  endif()
  _cuweld_option(CUWELD_REQUIRE_GPU required)
  if(required)
    list(APPEND prefix --fail-without-device)
  endif()
  list(APPEND prefix --run)

  _cuweld_option(CUWELD_SANITIZE sanitize)
  if(sanitize AND NOT CUWELD_EMULATED)
    get_filename_component(bin "${_cuweld_toolkit_nvcc}" DIRECTORY)
    find_program(
      CUWELD_COMPUTE_SANITIZER
      compute-sanitizer
      HINTS "${bin}" "${bin}/../compute-sanitizer"
    )
    if(NOT CUWELD_COMPUTE_SANITIZER)
      _cuweld_fail(
        "CUWELD_SANITIZE is on, and compute-sanitizer is neither in ${bin} nor on PATH."
        "install it (conda: cuda-sanitizer-api), or turn CUWELD_SANITIZE off."
      )
    endif()
    list(
      APPEND prefix
      "${CUWELD_COMPUTE_SANITIZER}"
      --error-exitcode=1
      --target-processes=all
      ${ARGN}
    )
  endif()
  set(${out} "${prefix}" PARENT_SCOPE)
endfunction()

# Has CTest run `script`, which may hold generator expressions, before this directory's tests.
function(_cuweld_add_ctest_script script)
  _cuweld_script_call(commands include "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/scripts/ctest.cmake")
  get_property(earlier DIRECTORY PROPERTY TEST_INCLUDE_FILES)
  list(LENGTH earlier number)
  set(stem "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/cuweld/ctest-${number}")
  get_property(has_several GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(has_several)
    file(GENERATE OUTPUT "${stem}-$<LOWER_CASE:$<CONFIG>>.cmake" CONTENT "${script}")
    string(
      APPEND commands
      "_cuweld_include_for_configuration(\"\${CMAKE_CURRENT_LIST_DIR}/ctest-${number}\")\n"
    )
    file(WRITE "${stem}.cmake" "${commands}")
  else()
    file(GENERATE OUTPUT "${stem}.cmake" CONTENT "${commands}${script}")
  endif()
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${stem}.cmake")
endfunction()

# Has CTest count the machine's GPUs as it starts, in whichever directory it is started.
function(_cuweld_count_gpus_in_ctest program)
  get_property(is_counted DIRECTORY PROPERTY _cuweld_counts_gpus)
  if(is_counted)
    return()
  endif()
  set_property(DIRECTORY PROPERTY _cuweld_counts_gpus TRUE)
  _cuweld_launcher_command(launcher "${program}")
  _cuweld_script_call(call _cuweld_describe_gpus "${launcher}" "${CMAKE_BINARY_DIR}/CMakeFiles/cuweld")
  _cuweld_add_ctest_script("${call}")
endfunction()
