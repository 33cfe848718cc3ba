#[[
cuweld_embed_kernels(TARGET NAME name SOURCE file.cu [FORMAT fatbin|ptx|source])

Puts kernels into TARGET as bytes, for the driver API or NVRTC to load. TARGET's sources can include
name.h, from C or C++, which declares `const unsigned char name[]` and `const size_t name_size`.
The file is compiled with TARGET's include folders, definitions, options and architectures, and
again whenever it or a header of its changes.

  fatbin  Machine code and PTX for each architecture. This is the default.
  ptx     PTX for the oldest architecture.
  source  The file's text, with the project's own headers written into it.

The two text formats end with a zero, which name_size counts. Where cuweld_enable_cuda(OPTIONAL)
found no CUDA, it does nothing.
#]]

include("${CMAKE_CURRENT_LIST_DIR}/detail/embedding.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/detail/embedding_order.cmake")

function(cuweld_embed_kernels target)
  set(usage "cuweld_embed_kernels(TARGET NAME name SOURCE file.cu [FORMAT fatbin|ptx|source])")
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "NAME;SOURCE;FORMAT" "")
  _cuweld_check_arguments("${usage}")
  _cuweld_require_enable_cuda(cuweld_embed_kernels)
  _cuweld_require_compiled_target(target cuweld_embed_kernels "${target}")
  if(NOT DEFINED arg_NAME OR NOT DEFINED arg_SOURCE)
    _cuweld_fail("cuweld_embed_kernels needs both NAME and SOURCE." "write ${usage}")
  endif()
  if(NOT DEFINED arg_FORMAT)
    set(arg_FORMAT fatbin)
  endif()
  string(TOLOWER "${arg_FORMAT}" format)
  get_filename_component(source "${arg_SOURCE}" ABSOLUTE)
  _cuweld_check_embedding(${target} "${arg_NAME}" "${source}" "${format}")
  if(NOT CUWELD_HAVE_CUDA)
    return()
  endif()
  set_property(TARGET ${target} APPEND PROPERTY _cuweld_embedded_names ${arg_NAME})
  set_property(GLOBAL APPEND PROPERTY _cuweld_embedding_targets ${target})

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/cuweld-embedded/${target}/${arg_NAME}")
  configure_file(
    "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/detail/embedded.h.in"
    "${folder}/${arg_NAME}.h"
    @ONLY
  )
  target_include_directories(${target} PRIVATE "${folder}")

  # Each configuration has bytes of its own. The file is C where it can be, as C++ would change
  # which compiler links the target.
  set(bytes "${folder}/${arg_NAME}-$<CONFIG>.cpp")
  _cuweld_variable_of(has_c ${target} CMAKE_C_COMPILER_LOADED)
  if(has_c)
    set(bytes "${folder}/${arg_NAME}-$<CONFIG>.c")
  endif()
  if(format STREQUAL "source")
    _cuweld_embed_text(${target} ${arg_NAME} "${source}" "${bytes}")
  else()
    _cuweld_embed_compiled(${target} ${arg_NAME} "${source}" ${format} "${bytes}")
  endif()
  target_sources(${target} PRIVATE "${bytes}")
  _cuweld_generate_inputs_first(${target} "${source}")

  # A rule serves only the targets of the directory that states it.
  get_property(home TARGET ${target} PROPERTY SOURCE_DIR)
  if(NOT home STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    add_custom_target(${target}_${arg_NAME}_bytes DEPENDS "${bytes}")
    set_property(TARGET ${target}_${arg_NAME}_bytes PROPERTY FOLDER cuweld)
    add_dependencies(${target} ${target}_${arg_NAME}_bytes)
    set_property(
      TARGET ${target}
      APPEND
      PROPERTY _cuweld_embedding_steps ${target}_${arg_NAME}_bytes
    )
    foreach(configuration IN LISTS CMAKE_CONFIGURATION_TYPES ITEMS "${CMAKE_BUILD_TYPE}")
      string(REPLACE "$<CONFIG>" "${configuration}" file "${bytes}")
      set_property(SOURCE "${file}" TARGET_DIRECTORY ${target} PROPERTY GENERATED TRUE)
    endforeach()
  endif()
endfunction()

function(_cuweld_check_embedding target name source format)
  if(NOT format MATCHES "^(fatbin|ptx|source)$")
    _cuweld_fail("FORMAT is '${format}'." "write fatbin, ptx or source.")
  endif()
  if(NOT name MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
    string(MAKE_C_IDENTIFIER "${name}" suggestion)
    _cuweld_fail("NAME is '${name}', which C cannot have as a variable's name." "write NAME ${suggestion}")
  endif()
  get_property(taken TARGET ${target} PROPERTY _cuweld_embedded_names)
  if(name IN_LIST taken)
    _cuweld_fail("${target} already has kernels under the NAME ${name}." "give each a NAME of its own.")
  endif()
  get_property(is_generated SOURCE "${source}" PROPERTY GENERATED)
  if(IS_DIRECTORY "${source}" OR (NOT EXISTS "${source}" AND NOT is_generated))
    _cuweld_fail(
      "SOURCE is ${source}, and there is no such file."
      "give its path from this CMakeLists.txt. If the build makes it, state that rule first."
    )
  endif()
  if(CUWELD_EMULATED AND NOT format STREQUAL "source")
    _cuweld_fail(
      "${target} embeds ${format}, which is code for a GPU. The emulator makes none, and has no driver API to load it."
      "build with NVIDIA's toolkit, or put this target inside if(NOT CUWELD_EMULATED)."
    )
  endif()
endfunction()

function(_cuweld_embed_text target name source bytes)
  set(scripts "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/detail/scripts")
  # Only file(GENERATE) can tell which folders a target has for one language.
  file(
    GENERATE OUTPUT "${bytes}.folders"
    CONTENT "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>"
    CONDITION "$<COMPILE_LANGUAGE:CUDA>"
  )
  set(
    foreign
    ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES}
    ${CUDAToolkit_INCLUDE_DIRS}
    "${_cuweld_toolkit_include_dir}"
  )
  add_custom_command(
    OUTPUT "${bytes}"
    COMMAND
      "${CMAKE_COMMAND}" "-Dsource=${source}" "-Dfolders_file=${bytes}.folders"
      "-Dforeign=${foreign}" "-Dtext=${bytes}.txt" "-Drule=${bytes}" -P
      "${scripts}/inline_headers.cmake"
    COMMAND
      "${CMAKE_COMMAND}" -Dname=${name} -Dis_msvc=${MSVC} "-Dinput=${bytes}.txt" -Dis_text=TRUE
      "-Doutput=${bytes}" -P "${scripts}/write_bytes.cmake"
    DEPENDS "${source}" "${bytes}.folders"
    DEPFILE "${bytes}.d"
    COMMENT "Embedding ${name} in ${target}"
    VERBATIM
  )
endfunction()

# An object library does the compiling, so CMake tracks the headers, and ccache and clangd work.
function(
  _cuweld_embed_compiled
  target
  name
  source
  format
  bytes
)
  set(library ${target}_${name}_${format})
  # A file that CMake would not compile as CUDA is included by one that it will.
  get_source_file_property(is_only_listed "${source}" HEADER_FILE_ONLY)
  if(is_only_listed OR NOT source MATCHES "\\.cu$")
    get_filename_component(folder "${bytes}" DIRECTORY)
    file(CONFIGURE OUTPUT "${folder}/${name}.cu" CONTENT "#include \"@source@\"\n" @ONLY)
    set(source "${folder}/${name}.cu")
  endif()
  add_library(${library} OBJECT EXCLUDE_FROM_ALL "${source}")
  set_target_properties(
    ${library}
    PROPERTIES FOLDER cuweld UNITY_BUILD OFF CUDA_SEPARABLE_COMPILATION OFF
  )
  foreach(
    property
    IN
    ITEMS INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS COMPILE_FEATURES
  )
    set_property(TARGET ${library} PROPERTY ${property} "$<TARGET_PROPERTY:${target},${property}>")
  endforeach()
  set_property(TARGET ${target} APPEND PROPERTY _cuweld_embedded_${format} ${library})
  set_property(TARGET ${target} APPEND PROPERTY _cuweld_embedding_steps ${library})

  set(compiled "$<TARGET_OBJECTS:${library}>")
  set(input "${compiled}")
  set(is_text FALSE)
  set(extraction "")
  if(format STREQUAL "ptx")
    set_property(TARGET ${library} PROPERTY CUDA_PTX_COMPILATION ON)
    # The target's options for the assembler have nothing to act on.
    target_compile_options(
      ${library}
      PRIVATE "$<$<CUDA_COMPILER_ID:Clang>:-Wno-unused-command-line-argument>"
    )
    set(is_text TRUE)
  elseif(CMAKE_CUDA_COMPILER_ID STREQUAL "Clang")
    # clang writes no fatbin by itself, but each of its objects holds one.
    set(input "${bytes}.fatbin")
    set(
      extraction
      COMMAND
      "${CMAKE_OBJCOPY}"
      -O
      binary
      --only-section=.nv_fatbin
      "${compiled}"
      "${input}"
    )
  elseif(CMAKE_VERSION VERSION_GREATER_EQUAL 3.27)
    set_property(TARGET ${library} PROPERTY CUDA_FATBIN_COMPILATION ON)
  else()
    target_compile_options(${library} PRIVATE -fatbin)
  endif()
  add_custom_command(
    OUTPUT "${bytes}" ${extraction}
    COMMAND
      "${CMAKE_COMMAND}" -Dname=${name} -Dis_msvc=${MSVC} "-Dinput=${input}" -Dis_text=${is_text}
      "-Doutput=${bytes}" -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/detail/scripts/write_bytes.cmake"
    DEPENDS ${library} "${compiled}"
    COMMENT "Embedding ${name} in ${target}"
    VERBATIM
  )
endfunction()
