# Gives the runtime's API private names, and writes a function under each public name that jumps
# to the private one. It runs as a script, on the joined object.
#
# The loader binds a name to the first library that has it. Were cudaMalloc bound in that way, an
# emulated library would call NVIDIA's runtime in a process that has loaded it, as PyTorch does. So
# each program and library keeps the public names to itself, and only the private ones are left to
# the loader, which still makes them all agree on one device.

file(WRITE "${forwarders}" "// Written by write_forwarders.cmake.\n")
if(processor MATCHES "^(x86_64|AMD64)$")
  set(jump "endbr64; jmp cuweld_<name>@PLT")
elseif(processor MATCHES "^(aarch64|arm64)$")
  set(jump "b cuweld_<name>")
else()
  # The runtime keeps its public names, and works wherever NVIDIA's is not loaded.
  return()
endif()
set(
  forwarder
  "asm(\".pushsection .text; .globl <name>; .protected <name>; .type <name>, %function\\n\"
    \".balign 16; <name>: ${jump}; .size <name>, . - <name>; .popsection\");\n"
)

execute_process(
  COMMAND "${nm}" --defined-only --extern-only "${joined}"
  OUTPUT_VARIABLE symbols
  COMMAND_ERROR_IS_FATAL ANY
)
string(REGEX MATCHALL " T cuda[A-Z][A-Za-z0-9_]*" names "${symbols}")
list(TRANSFORM names REPLACE "^ T " "")

set(renames "")
foreach(name IN LISTS names)
  list(APPEND renames --redefine-sym ${name}=cuweld_${name})
  string(REPLACE "<name>" ${name} source "${forwarder}")
  file(APPEND "${forwarders}" "${source}")
endforeach()
execute_process(COMMAND "${objcopy}" ${renames} "${joined}" COMMAND_ERROR_IS_FATAL ANY)
