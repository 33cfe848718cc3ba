# Writes the C file `output`, which defines `name` as the bytes of the file `input`, and as a zero
# after those if `is_text`.
cmake_minimum_required(VERSION 3.25...4.5)

# GCC reads one long string far faster than a list of numbers, and in far less memory.
# MSVC refuses long strings. Either form ends with a zero.
if(is_msvc)
  set(opening "__declspec(align(16)) const unsigned char ${name}[] = {")
  set(byte "0x\\0,")
  set(quote "")
  set(closing "0}")
else()
  set(opening "__extension__ __attribute__((aligned(16))) const unsigned char ${name}[] =")
  set(byte "\\\\x\\0")
  set(quote "\"")
  set(closing "")
endif()

set(partial "${output}.partial")
file(
  WRITE "${partial}"
  "/* Written by cuweld_embed_kernels(). The driver wants a fatbin to be aligned. */\n"
  "#include \"${name}.h\"\n"
  "${opening}\n"
)
# A piece at a time, as CMake's patterns slow down on long text. Each piece is one line.
set(piece_size 2048)
file(SIZE "${input}" size)
foreach(offset RANGE 0 ${size} ${piece_size})
  file(READ "${input}" digits OFFSET ${offset} LIMIT ${piece_size} HEX)
  string(REGEX REPLACE ".." "${byte}" piece "${digits}")
  file(APPEND "${partial}" "${quote}${piece}${quote}\n")
endforeach()
if(is_text)
  math(EXPR size "${size} + 1")
endif()
file(APPEND "${partial}" "${closing};\nconst size_t ${name}_size = ${size};\n")
file(RENAME "${partial}" "${output}")
