# Holds a target's kernels to REGISTERS, LOCAL_BYTES and SHARED_BYTES, any of which may be empty.
# With `is_report` it only prints their figures. The file `settings` describes the target.
cmake_minimum_required(VERSION 3.25...4.5)
include("${CMAKE_CURRENT_LIST_DIR}/../messages.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/demangle.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/read_figures.cmake")
include("${settings}")
if(is_report)
  set(link_inputs "${link_objects}")
endif()

# Objects of C and C++ files have no figures beside them.
function(read_objects out objects is_whole_program)
  set(rows "")
  foreach(object IN LISTS objects)
    if(EXISTS "${object}.figures")
      file(READ "${object}.figures" log)
      read_assembler_log(found "${log}" ${is_whole_program})
      list(APPEND rows ${found})
    endif()
  endforeach()
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()

# The link also takes in other libraries' kernels and the toolkit's. The target's own are those
# whose names its objects register.
function(keep_own_kernels out rows)
  foreach(object IN LISTS separable_objects)
    if(EXISTS "${object}.figures")
      file(STRINGS "${object}" names REGEX "^[A-Za-z_$][A-Za-z0-9_$]*$")
      foreach(name IN LISTS names)
        set("is_own_${name}" TRUE)
      endforeach()
    endif()
  endforeach()
  set(kept "")
  foreach(row IN LISTS rows)
    string(REGEX MATCH "^[^|]+" symbol "${row}")
    if(DEFINED "is_own_${symbol}")
      list(APPEND kept "${row}")
    endif()
  endforeach()
  set(${out} "${kept}" PARENT_SCOPE)
endfunction()

function(link_separable_code out)
  set(${out} "" PARENT_SCOPE)
  list(FILTER architectures EXCLUDE REGEX "-virtual$")
  list(TRANSFORM architectures REPLACE "-real$" "")
  list(REMOVE_DUPLICATES architectures)
  string(RANDOM LENGTH 12 unique)
  set(output "${settings}.${unique}.o")
  set(rows "")
  foreach(architecture IN LISTS architectures)
    execute_process(
      COMMAND
        ${link} "-gencode=arch=compute_${architecture},code=sm_${architecture}" ${link_inputs} -o
        "${output}"
      OUTPUT_VARIABLE log
      ERROR_VARIABLE log
      RESULT_VARIABLE failed
    )
    file(REMOVE "${output}")
    if(log MATCHES "Undefined reference to")
      # A library may call device functions that its users define.
      set(lacks_callees TRUE PARENT_SCOPE)
    elseif(failed)
      _cuweld_fail(
        "the separable code of ${target} could not be linked to measure its kernels:\n${log}"
        "mend what the linker says, or give the budget to the program that links ${target}."
      )
    endif()
    read_linker_log(found "${log}" ${architecture})
    if(NOT found)
      # With link-time optimisation the assembler runs last, on the whole of the code.
      read_assembler_log(found "${log}" TRUE)
    endif()
    list(APPEND rows ${found})
  endforeach()
  keep_own_kernels(rows "${rows}")
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()

function(pad out text width)
  string(LENGTH "${text}" length)
  set(padding "")
  if(length LESS width)
    math(EXPR missing "${width} - ${length}")
    string(REPEAT " " ${missing} padding)
  endif()
  set(${out} "${padding}${text}" PARENT_SCOPE)
endfunction()

# A kernel's name can be of any length, so it comes last.
function(
  table_line
  out
  architecture
  registers
  local
  shared
  name
)
  pad(architecture "${architecture}" 12)
  pad(registers "${registers}" 11)
  pad(local "${local}" 13)
  pad(shared "${shared}" 14)
  set(${out} "${architecture}${registers}${local}${shared}  ${name}\n" PARENT_SCOPE)
endfunction()

set(lacks_callees FALSE)
read_objects(rows "${whole_objects}" TRUE)
set(separable_rows "")
if(link AND architectures MATCHES "^[0-9]")
  link_separable_code(separable_rows)
endif()
if(NOT separable_rows)
  read_objects(separable_rows "${separable_objects}" FALSE)
  if(separable_rows)
    set(lacks_callees TRUE)
  endif()
endif()
list(APPEND rows ${separable_rows})
list(REMOVE_DUPLICATES rows)
list(SORT rows COMPARE NATURAL)
list(TRANSFORM rows REPLACE "\\|.*" "" OUTPUT_VARIABLE symbols)
demangle(names "${symbols}")

table_line(table architecture registers "local bytes" "shared bytes" kernel)
string(PREPEND table "Kernels of ${target}\n")
set(excesses "")
set(limits REGISTERS LOCAL_BYTES SHARED_BYTES)
set(units "registers" "bytes of local memory" "bytes of shared memory")
foreach(row name IN ZIP_LISTS rows names)
  string(REPLACE "|" ";" figures "${row}")
  list(POP_FRONT figures symbol architecture)
  table_line(line sm_${architecture} ${figures} "${name}")
  string(APPEND table "${line}")
  foreach(figure limit unit IN ZIP_LISTS figures limits units)
    if(NOT ${limit} STREQUAL "" AND (figure STREQUAL "unbounded" OR figure GREATER ${limit}))
      string(
        APPEND excesses
        "\n   ${name} uses ${figure} ${unit} on sm_${architecture}, and ${limit} is ${${limit}}"
      )
      set(exceeds_${limit} TRUE)
    endif()
  endforeach()
endforeach()
if(NOT "${REGISTERS}${LOCAL_BYTES}${SHARED_BYTES}" STREQUAL "")
  table_line(line budget "${REGISTERS}" "${LOCAL_BYTES}" "${SHARED_BYTES}" "")
  string(APPEND table "${line}")
endif()

set(notes "")
if(NOT rows)
  string(APPEND notes "cuweld: ${target} has no kernels to measure.\n")
endif()
if(lacks_callees)
  string(
    APPEND notes
    "cuweld: the figures of ${target} leave out device functions that are linked in later.\n"
  )
endif()
if(excesses AND is_debug)
  string(
    APPEND notes
    "cuweld: ${target} is over its kernel budget, which a Debug build is not held to.\n"
  )
  set(excesses "")
endif()
if(excesses AND DEFINED ENV{_CUWELD_BUILDS_FOR_REPORT})
  # A newer object makes the next build link the target again, and so hold it to its budget.
  file(TOUCH_NOCREATE ${whole_objects} ${separable_objects})
  return()
endif()
if(excesses AND is_report)
  string(APPEND notes "cuweld: ${target} is over its kernel budget, so its build fails.\n")
endif()
if(is_report OR excesses)
  string(PREPEND notes "${table}")
endif()
if(notes)
  # message() would write to standard error, or put dashes first.
  string(RANDOM LENGTH 12 unique)
  file(WRITE "${settings}.${unique}.txt" "${notes}")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E cat "${settings}.${unique}.txt")
  file(REMOVE "${settings}.${unique}.txt")
endif()

if(excesses AND NOT is_report)
  set(fixes "")
  if(exceeds_REGISTERS)
    string(APPEND fixes "cap registers with __launch_bounds__ or split the kernel, ")
  endif()
  if(exceeds_LOCAL_BYTES)
    string(
      APPEND fixes
      "avoid recursion and arrays with computed indices, and allow enough registers, "
    )
  endif()
  if(exceeds_SHARED_BYTES)
    string(APPEND fixes "make the __shared__ arrays smaller, ")
  endif()
  _cuweld_fail("${target} is over its kernel budget:${excesses}" "${fixes}or raise the limit in cuweld_kernel_budget(${target}).")
endif()
