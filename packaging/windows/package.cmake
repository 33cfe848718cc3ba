# What cuweld.exe needs beyond the other platforms' build, and its zip.

target_compile_definitions(cuweld_settings INTERFACE NOMINMAX PCRE2_STATIC WIN32_LEAN_AND_MEAN)
target_link_libraries(cuweld_support PUBLIC iphlpapi psapi userenv ws2_32)

# The program needs no DLL but Windows' own. Its readers recurse as deep as Linux's stack allows.
target_link_options(cuweld PRIVATE -static LINKER:--stack,8388608)

# Windows' shells leave it to the program to expand *.cu, which mingw-w64 does with this object.
target_link_options(cuweld PRIVATE -l:CRT_glob.o)

enable_language(RC)
target_sources(cuweld PRIVATE "${CMAKE_CURRENT_LIST_DIR}/cuweld.rc")

# GCC 12.2 makes a path from a string by taking each byte for a letter, and later versions take
# UTF-8. The program is compiled with a copy of that header which reads the string as cuweld reads
# all text.
find_file(
  CUWELD_PATH_HEADER
  bits/fs_path.h
  PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
  NO_CMAKE_FIND_ROOT_PATH
  REQUIRED
)
file(READ "${CUWELD_PATH_HEADER}" header)
set(old_way "struct _UCvt : std::codecvt<wchar_t, char, std::mbstate_t>")
string(REPLACE "${old_way}" "return cuweld::wide_text({__f, __l}); ${old_way}" header "${header}")
file(
  CONFIGURE
  OUTPUT mended/bits/fs_path.h
  CONTENT "#include \"support/wide_text_windows.hpp\"\n@header@"
  @ONLY
)
target_include_directories(cuweld_settings SYSTEM INTERFACE "${PROJECT_BINARY_DIR}/mended")

install(DIRECTORY "${CMAKE_FIND_ROOT_PATH}/licences" DESTINATION share/doc/cuweld)

set(CPACK_GENERATOR ZIP)
set(CPACK_SYSTEM_NAME win64)
set(CPACK_STRIP_FILES ON)
include(CPack)
