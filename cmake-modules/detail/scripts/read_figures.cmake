# Reads what NVIDIA's assembler and linker print about kernels. Each reader sets `out` to a list of
# rows, which are  SYMBOL|ARCHITECTURE|REGISTERS|LOCAL BYTES|SHARED BYTES. Local bytes are
# "unbounded" where a kernel recurses or calls through a pointer.

function(number_before out words text)
  set(${out} 0 PARENT_SCOPE)
  if(text MATCHES "([0-9]+) ${words}")
    set(${out} ${CMAKE_MATCH_1} PARENT_SCOPE)
  endif()
endfunction()

# Cuts `log` at each `heading`, and sets `out` to the pieces that begin there, without it.
function(split_log out log heading)
  string(REGEX REPLACE "[][;\\]" " " log "${log}")
  string(REPLACE "${heading}" ";" pieces "start${log}")
  list(POP_FRONT pieces)
  set(${out} "${pieces}" PARENT_SCOPE)
endfunction()

function(find_unbounded out log)
  string(REGEX MATCHALL "Stack size for entry function '[^']+'" symbols "${log}")
  list(TRANSFORM symbols REPLACE ".*'(.+)'" "\\1")
  set(${out} "${symbols}" PARENT_SCOPE)
endfunction()

# ptxas info    : Compiling entry function '_Z4blurPf' for 'sm_80'
# ptxas info    : Function properties for _Z4blurPf
#     160 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads
# ptxas info    : Used 32 registers, used 1 barriers, 160 bytes cumulative stack size, 400 bytes smem
function(read_assembler_log out log is_whole_program)
  find_unbounded(unbounded "${log}")
  split_log(pieces "${log}" "Compiling entry function '")
  set(rows "")
  foreach(piece IN LISTS pieces)
    if(NOT piece MATCHES "^([^']+)' for 'sm_([0-9a-z]+)'")
      continue()
    endif()
    set(symbol "${CMAKE_MATCH_1}")
    set(architecture "${CMAKE_MATCH_2}")
    string(REGEX MATCH "Used [0-9]+ registers[^\n]*" usage "${piece}")
    number_before(registers "registers" "${usage}")
    number_before(shared "bytes smem" "${usage}")
    number_before(local "bytes stack frame" "${piece}")
    number_before(with_calls "bytes cumulative stack size" "${usage}")
    if(with_calls GREATER local)
      set(local ${with_calls})
    endif()
    # In optimised code, the frames of called functions are part of the kernel's own. One that
    # follows the kernel with a frame that is not in its total is recursive.
    string(REGEX REPLACE " bytes gmem.*" "" piece "${piece}")
    if(symbol IN_LIST unbounded)
      set(local unbounded)
    elseif(
      is_whole_program
      AND NOT is_debug
      AND with_calls EQUAL 0
      AND piece MATCHES "registers.* [1-9][0-9]* bytes stack frame"
    )
      set(local unbounded)
    endif()
    list(APPEND rows "${symbol}|${architecture}|${registers}|${local}|${shared}")
  endforeach()
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()

# nvlink info    : Function properties for '_Z4blurPf':
# nvlink info    : used 46 registers, used 0 barriers, 264 stack, 400 bytes smem, 0 bytes lmem
function(read_linker_log out log requested_architecture)
  find_unbounded(unbounded "${log}")
  split_log(pieces "${log}" "Function properties for '")
  set(rows "")
  foreach(piece IN LISTS pieces)
    string(REGEX MATCH "^[^']+" symbol "${piece}")
    string(REGEX MATCH "used [0-9]+ registers[^\n]*" usage "${piece}")
    # The project's flags can add architectures to the link. Each line then says which it is about.
    set(architecture "${requested_architecture}")
    if(usage MATCHES "target: sm_([0-9a-z]+)")
      set(architecture "${CMAKE_MATCH_1}")
    endif()
    number_before(registers "registers" "${usage}")
    number_before(shared "bytes smem" "${usage}")
    number_before(stack "stack" "${usage}")
    number_before(other_local "bytes lmem" "${usage}")
    math(EXPR local "${stack} + ${other_local}")
    if(symbol IN_LIST unbounded)
      set(local unbounded)
    endif()
    # For this one architecture, the linker counts the kilobyte that the driver keeps for itself.
    if(architecture MATCHES "^90" AND shared GREATER_EQUAL 1024)
      math(EXPR shared "${shared} - 1024")
    endif()
    list(APPEND rows "${symbol}|${architecture}|${registers}|${local}|${shared}")
  endforeach()
  set(${out} "${rows}" PARENT_SCOPE)
endfunction()
