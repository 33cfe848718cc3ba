#[[
cuweld_kernel_budget(TARGET [REGISTERS n] [LOCAL_BYTES n] [SHARED_BYTES n])

Fails the build of TARGET where one of its kernels uses more than this on any architecture. For a
program or a shared library, that includes the kernels of the project's static libraries in it.
The build target kernel-report prints the figures of every target that has a budget, even an
empty one or one that is exceeded.

  REGISTERS     For each thread.
  LOCAL_BYTES   For each thread: its stack, which also holds the registers that spill.
  SHARED_BYTES  For each block, not counting what the launch asks for.

Debug builds are reported and not held to the budget, since unoptimised kernels use far more. With
the emulator, or where cuweld_enable_cuda(OPTIONAL) found no CUDA, there are no figures.
#]]

include("${CMAKE_CURRENT_LIST_DIR}/detail/budget.cmake")

function(cuweld_kernel_budget target)
  set(limits REGISTERS LOCAL_BYTES SHARED_BYTES)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "${limits}" "")
  _cuweld_check_arguments("cuweld_kernel_budget(TARGET [REGISTERS n] [LOCAL_BYTES n] [SHARED_BYTES n])")
  _cuweld_require_enable_cuda(cuweld_kernel_budget)
  _cuweld_require_compiled_target(target cuweld_kernel_budget "${target}")
  _cuweld_check_number(REGISTERS 1 1000000)
  _cuweld_check_number(LOCAL_BYTES 0 1000000000)
  _cuweld_check_number(SHARED_BYTES 0 1000000000)
  get_property(budgeted GLOBAL PROPERTY _cuweld_budgeted)
  if(target IN_LIST budgeted)
    _cuweld_fail("${target} has a budget already." "give all its limits in one call.")
  endif()
  set_property(GLOBAL APPEND PROPERTY _cuweld_budgeted ${target})
  _cuweld_why_no_figures(reason)
  if(reason)
    return()
  endif()

  # The limits are part of the command, so that a change to one runs the check again.
  set(check "${CMAKE_COMMAND}")
  foreach(limit IN LISTS limits)
    list(APPEND check "-D${limit}=${arg_${limit}}")
  endforeach()
  _cuweld_budget_settings_file(settings ${target})
  list(
    APPEND check
    "-Dsettings=${settings}"
    -P
    "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/detail/scripts/check_budget.cmake"
  )
  set_property(TARGET ${target} PROPERTY _cuweld_budget_check "${check}")

  get_target_property(type ${target} TYPE)
  get_property(home TARGET ${target} PROPERTY SOURCE_DIR)
  if(home STREQUAL CMAKE_CURRENT_SOURCE_DIR AND NOT type STREQUAL "OBJECT_LIBRARY")
    add_custom_command(TARGET ${target} POST_BUILD COMMAND ${check} VERBATIM)
    set_property(TARGET ${target} PROPERTY _cuweld_checks_itself TRUE)
  endif()
endfunction()
