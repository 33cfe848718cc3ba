# Writes the C file `output`, which defines `name` as the bytes of the file `input`, and as a zero
# after those if `is_text`.
cmake_minimum_required(VERSION 3.25...4.5)

set(partial "${output}.partial")
file(
  WRITE "${partial}"
  "/* Written by cuweld_embed_kernels(). The driver wants a fatbin to be aligned. */
#include \"${name}.h\"
#ifdef _MSC_VER
__declspec(align(16))
#else
__attribute__((aligned(16)))
#endif
const unsigned char ${name}[] = {
"
)
# A piece at a time, as CMake's patterns slow down on long text. Each piece is one line.
set(piece_size 2048)
file(SIZE "${input}" size)
foreach(offset RANGE 0 ${size} ${piece_size})
  file(READ "${input}" digits OFFSET ${offset} LIMIT ${piece_size} HEX)
  string(REGEX REPLACE ".." "0x\\0," numbers "${digits}")
  file(APPEND "${partial}" "${numbers}\n")
endforeach()
if(is_text)
  file(APPEND "${partial}" "0\n")
endif()
file(APPEND "${partial}" "};\nconst size_t ${name}_size = sizeof ${name};\n")
file(RENAME "${partial}" "${output}")
