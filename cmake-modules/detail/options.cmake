# An option left empty follows the environment variable of its name. That value is not cached, so
# it holds for one `cmake --workflow` run and does not stick to the build folder.
set(CUWELD_CCACHE "" CACHE STRING "ON compiles every language through ccache")
set(CUWELD_EMULATE "" CACHE STRING "ON builds with the emulator, which runs kernels on the CPU")
set(CUWELD_REQUIRE_GPU "" CACHE STRING "ON fails, rather than skips, tests that find no device")
set(
  CUWELD_SANITIZE
  ""
  CACHE STRING
  "ON runs tests under compute-sanitizer or the emulator's checker"
)
set(CUWELD_WARNINGS "" CACHE STRING "ON turns on the usual warnings of every compiler")

function(_cuweld_option name out)
  set(value "${${name}}")
  if(value STREQUAL "")
    set(value "$ENV{${name}}")
  endif()
  if(value)
    set(${out} TRUE PARENT_SCOPE)
  else()
    set(${out} FALSE PARENT_SCOPE)
  endif()
endfunction()
