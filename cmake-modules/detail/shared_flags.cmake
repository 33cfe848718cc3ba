# Some flags decide what host code does: without -fopenmp its pragmas are ignored, and without
# -fsanitize or --coverage it goes unwatched. Projects and find modules give these to C and C++
# alone, and the host code in .cu files then misses them in silence. This file passes them on.
#
# OpenMP::OpenMP_CXX has the option  $<$<COMPILE_LANGUAGE:CXX>:-fopenmp>. Putting 1 in place of the
# language test gives  $<1:-fopenmp>, which keeps any other condition. That is filtered down to the
# flags that matter, and added for CUDA. An option that names CUDA itself is left as it was written.

# A pattern for those flags, with no commas or angle brackets, so that $<FILTER> can take it.
function(_cuweld_shared_flag_pattern out)
  set(threads "[-/][fq]?openmp.*|-fopenacc|-pthread")
  set(
    coverage
    "--coverage|-fprofile-(arcs|abs-path|update=.*|instr-generate.*)|-ftest-coverage|-fcoverage-mapping"
  )
  set(sanitizers "[-/]f(no-)?sanitize.*")
  get_property(compiler GLOBAL PROPERTY _cuweld_compiler)
  get_property(has_other_host_compiler GLOBAL PROPERTY _cuweld_has_other_host_compiler)
  if(has_other_host_compiler)
    # GCC and clang can share OpenMP's run-time library, and none of the others.
    set(${out} "-fopenmp|-pthread" PARENT_SCOPE)
  elseif(compiler STREQUAL "emulator")
    # The emulator runs kernels on stacks of its own, which the host's sanitizers would misjudge.
    set(${out} "${threads}|${coverage}" PARENT_SCOPE)
  else()
    set(${out} "${threads}|${coverage}|${sanitizers}" PARENT_SCOPE)
  endif()
endfunction()

# Adds `flags`, a list that may hold generator expressions, to the host code of .cu files. `prefix`
# is INTERFACE_ or nothing. With BEFORE, the target's own options can undo them.
function(_cuweld_add_shared_flags target prefix flags)
  _cuweld_split_sanitizers(flags "${flags}")
  get_property(has_other_host_compiler GLOBAL PROPERTY _cuweld_has_other_host_compiler)
  if(has_other_host_compiler)
    string(REGEX REPLACE "-fopenmp=[a-z0-9]+" "-fopenmp" flags "${flags}")
  endif()
  _cuweld_shared_flag_pattern(pattern)
  string(REPLACE ";" "$<SEMICOLON>" flags "${flags}")
  set(chosen "$<FILTER:$<1:${flags}>,INCLUDE,^(${pattern})$>")
  set(wrapped "$<$<BOOL:${chosen}>:-Xcompiler=$<JOIN:${chosen},$<SEMICOLON>-Xcompiler=>>")
  set(for_nvcc "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:${wrapped}>")
  set(option "${for_nvcc}$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:${chosen}>")
  if("${ARGN}" STREQUAL "BEFORE")
    target_compile_options(${target} BEFORE PRIVATE "${option}")
  else()
    set_property(TARGET ${target} APPEND PROPERTY ${prefix}COMPILE_OPTIONS "${option}")
  endif()

  # The code now needs the flags' run-time libraries, whichever language links it. OpenMP's targets
  # bring theirs by name.
  if(target MATCHES "^OpenMP::" OR MSVC)
    return()
  endif()
  set(for_linker "$<FILTER:${chosen},EXCLUDE,^-fno->")
  set_property(TARGET ${target} APPEND PROPERTY ${prefix}LINK_OPTIONS "${for_linker}")
  get_target_property(type ${target} TYPE)
  if(NOT prefix AND type MATCHES "^(STATIC|OBJECT)_LIBRARY$")
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_OPTIONS "${for_linker}")
  endif()
endfunction()

# Sets `out` to the entries of a property that match `wanted` and not `unwanted`. A semicolon inside
# a generator expression does not end an entry.
function(_cuweld_entries_matching out entries wanted unwanted)
  set(found "")
  set(entry "")
  foreach(piece IN LISTS entries)
    list(APPEND entry "${piece}")
    string(REGEX MATCHALL "\\$<" openings "${entry}")
    string(REGEX MATCHALL ">" closings "${entry}")
    list(LENGTH openings opened)
    list(LENGTH closings closed)
    if(opened LESS_EQUAL closed)
      if(entry MATCHES "${wanted}" AND NOT entry MATCHES "${unwanted}")
        list(APPEND found "${entry}")
      endif()
      set(entry "")
    endif()
  endforeach()
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

# Sets `out` to the options among `options` that are for C or C++ alone, without that condition.
function(_cuweld_options_for_cxx_alone out options)
  _cuweld_entries_matching(found "${options}" "COMPILE_LANG" "[:,]CUDA[,>]")
  set(for_c_or_cxx "\\$<COMPILE_LANGUAGE:([A-Za-z]+,)*(C|CXX)(,[A-Za-z]+)*>")
  string(REGEX REPLACE "${for_c_or_cxx}" "$<BOOL:1>" found "${found}")
  string(REGEX REPLACE "COMPILE_LANG_AND_ID:(C|CXX)," "CXX_COMPILER_ID:" found "${found}")
  string(REGEX REPLACE "\\$<COMPILE_LANG[A-Z_]+:[^<>]*>" "$<BOOL:0>" found "${found}")
  string(REPLACE "SHELL:" "" found "${found}")
  string(REPLACE " " ";" found "${found}")
  set(${out} "${found}" PARENT_SCOPE)
endfunction()

function(_cuweld_share_options target prefix)
  get_property(options TARGET ${target} PROPERTY ${prefix}COMPILE_OPTIONS)
  get_property(done TARGET ${target} PROPERTY _cuweld_shared_${prefix}options)
  if(done OR NOT options MATCHES "COMPILE_LANG")
    return()
  endif()
  set_property(TARGET ${target} PROPERTY _cuweld_shared_${prefix}options TRUE)
  _cuweld_shared_flag_pattern(pattern)
  if(options MATCHES "${pattern}")
    _cuweld_options_for_cxx_alone(flags "${options}")
    if(flags MATCHES "${pattern}")
      _cuweld_add_shared_flags(${target} "${prefix}" "${flags}")
    endif()
  endif()
endfunction()

# Those flags in CMAKE_CXX_FLAGS, unless CMAKE_CUDA_FLAGS has its own word on their subject.
function(_cuweld_shared_flags_in_variables out target configuration)
  string(TOUPPER "${configuration}" suffix)
  foreach(language IN ITEMS CXX CUDA)
    _cuweld_variable_of(general ${target} CMAKE_${language}_FLAGS)
    _cuweld_variable_of(particular ${target} CMAKE_${language}_FLAGS_${suffix})
    set(${language}_flags "${general} ${particular}")
  endforeach()
  separate_arguments(flags NATIVE_COMMAND "${CXX_flags}")
  _cuweld_shared_flag_pattern(pattern)
  list(FILTER flags INCLUDE REGEX "^(${pattern})$")
  foreach(
    subject
    IN
    ITEMS openmp openacc sanitize "coverage|profile" pthread
  )
    if(CUDA_flags MATCHES "${subject}")
      list(FILTER flags EXCLUDE REGEX "${subject}")
    endif()
  endforeach()
  set(${out} "${flags}" PARENT_SCOPE)
endfunction()

function(_cuweld_share_flag_variables target)
  _cuweld_configurations(configurations)
  foreach(configuration IN LISTS configurations)
    _cuweld_shared_flags_in_variables(flags ${target} ${configuration})
    if(flags)
      _cuweld_in_configuration(condition ${configuration})
      _cuweld_add_shared_flags(${target} "" "$<${condition}:${flags}>" BEFORE)
      list(JOIN flags " " flags)
      message(STATUS "cuweld: the .cu files of ${target} also get ${flags} from CMAKE_CXX_FLAGS")
    endif()
  endforeach()
endfunction()

# OpenMP's target may belong to a directory that cuweld never saw. Its flags are in the cache, and
# they take the place of its name, under whatever condition it is linked.
function(_cuweld_share_unseen_openmp target prefix)
  get_property(libraries TARGET ${target} PROPERTY ${prefix}LINK_LIBRARIES)
  get_property(done TARGET ${target} PROPERTY _cuweld_shared_${prefix}openmp)
  if(done OR NOT libraries MATCHES "OpenMP::OpenMP_C")
    return()
  endif()
  set_property(TARGET ${target} PROPERTY _cuweld_shared_${prefix}openmp TRUE)
  foreach(language IN ITEMS CXX C)
    set(name OpenMP::OpenMP_${language})
    _cuweld_entries_matching(flags "${libraries}" "${name}(>|;|$)" "\\$<(LINK_|INSTALL_INTERFACE)")
    if(flags AND OpenMP_${language}_FLAGS AND NOT TARGET ${name})
      separate_arguments(own_flags NATIVE_COMMAND "${OpenMP_${language}_FLAGS}")
      string(REPLACE "TARGET_EXISTS:${name}>" "BOOL:1>" flags "${flags}")
      string(REPLACE "TARGET_NAME_IF_EXISTS:${name}>" "1:${name}>" flags "${flags}")
      string(REGEX REPLACE "${name}(>|;|$)" "${own_flags}\\1" flags "${flags}")
      _cuweld_add_shared_flags(${target} "${prefix}" "${flags}")
    endif()
  endforeach()
endfunction()

# For a target that has .cu files, and the libraries that it links.
function(_cuweld_share_flags target libraries)
  _cuweld_share_options(${target} "")
  _cuweld_share_unseen_openmp(${target} "")
  _cuweld_share_flag_variables(${target})
  list(FILTER libraries EXCLUDE REGEX "^CUDA::")
  foreach(library IN LISTS libraries)
    _cuweld_share_options(${library} INTERFACE_)
    _cuweld_share_unseen_openmp(${library} INTERFACE_)
  endforeach()
endfunction()

# An imported target is out of reach once its directory has ended, so the last pass comes too late
# for it. This has the current directory, and those above it, treat theirs as they end.
function(_cuweld_watch_imported_targets)
  _cuweld_open_directories(folders)
  list(REMOVE_ITEM folders "${CMAKE_BINARY_DIR}")
  foreach(folder IN LISTS folders)
    get_property(is_watched DIRECTORY "${folder}" PROPERTY _cuweld_watched SET)
    if(NOT is_watched)
      set_property(DIRECTORY "${folder}" PROPERTY _cuweld_watched TRUE)
      cmake_language(DEFER DIRECTORY "${folder}" CALL _cuweld_finish_imported_targets)
    endif()
  endforeach()
endfunction()

function(_cuweld_finish_imported_targets)
  get_property(imported DIRECTORY PROPERTY IMPORTED_TARGETS)
  list(FILTER imported EXCLUDE REGEX "^CUDA(Toolkit)?::")
  foreach(library IN LISTS imported)
    _cuweld_share_options(${library} INTERFACE_)
    _cuweld_wrap_host_flags(${library} INTERFACE_COMPILE_OPTIONS)
  endforeach()
endfunction()
