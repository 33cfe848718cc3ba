# Puts a script of detail/scripts in front of a target's compiler or linker. A launcher that is there
# already, such as ccache, still runs, inside the script. Visual Studio's generator has no launchers.

# One line of a CMake script, which calls `command`. The further arguments reach it as they are.
function(_cuweld_script_call out command)
  set(line "${command}(")
  math(EXPR last "${ARGC} - 1")
  foreach(index RANGE 2 ${last})
    set(equals "=")
    while("${ARGV${index}}]" MATCHES "]${equals}]")
      string(APPEND equals "=")
    endwhile()
    string(APPEND line " [${equals}[${ARGV${index}}]${equals}]")
  endforeach()
  set(${out} "${line})\n" PARENT_SCOPE)
endfunction()

# The words that start detail/scripts/`name`.cmake. Further arguments are its -D settings.
function(_cuweld_script_launcher out name)
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/scripts/${name}.cmake")
  set(
    ${out}
    "${CMAKE_COMMAND}"
    ${ARGN}
    -P
    "${script}"
    --
    PARENT_SCOPE
  )
endfunction()

function(_cuweld_launch_compiles_with target)
  get_property(inner TARGET ${target} PROPERTY CUDA_COMPILER_LAUNCHER)
  set_property(TARGET ${target} PROPERTY CUDA_COMPILER_LAUNCHER ${ARGN} ${inner})
endfunction()

# This property is the only one that reaches the device link. It holds a piece of a command line,
# and a target that lacks it follows its directory, and then the whole project.
function(_cuweld_launch_links_with target)
  get_property(inner TARGET ${target} PROPERTY RULE_LAUNCH_LINK)
  if("${inner}" STREQUAL "")
    get_property(folder TARGET ${target} PROPERTY SOURCE_DIR)
    get_property(inner DIRECTORY "${folder}" PROPERTY RULE_LAUNCH_LINK)
  endif()
  if("${inner}" STREQUAL "")
    get_property(inner GLOBAL PROPERTY RULE_LAUNCH_LINK)
  endif()
  list(JOIN ARGN "\" \"" words)
  set_property(TARGET ${target} PROPERTY RULE_LAUNCH_LINK "\"${words}\" ${inner}")
endfunction()
