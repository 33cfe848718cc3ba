# Embedding has steps of its own, which run before the target's sources are compiled. Whatever would
# be generated before those sources must therefore be generated before the steps too.

# make runs a rule once for each target that needs it, even at the same moment, unless one target
# runs it ahead of the others. This makes such a target for a generated SOURCE, and one for the
# generated headers among the sources of `target`. A rule is known only in its own directory.
function(_cuweld_generate_inputs_first target source)
  get_property(is_generated SOURCE "${source}" PROPERTY GENERATED)
  if(is_generated)
    string(MD5 unique "${source}")
    if(NOT TARGET cuweld_generate_${unique})
      add_custom_target(cuweld_generate_${unique} DEPENDS "${source}")
      set_property(TARGET cuweld_generate_${unique} PROPERTY FOLDER cuweld)
    endif()
    add_dependencies(${target} cuweld_generate_${unique})
  endif()

  # The target's sources are all known when its directory ends, if that is still to come.
  get_property(home TARGET ${target} PROPERTY BINARY_DIR)
  _cuweld_open_directories(folders)
  if(home IN_LIST folders)
    cmake_language(
      EVAL CODE
        "cmake_language(DEFER DIRECTORY \"\${home}\" CALL _cuweld_generate_headers_first ${target})"
    )
  endif()
endfunction()

function(_cuweld_generate_headers_first target)
  get_property(sources TARGET ${target} PROPERTY SOURCES)
  list(FILTER sources INCLUDE REGEX "^[^$]*\\.(h|hh|hpp|hxx|cuh|inc|inl)$")
  set(generated "")
  foreach(source IN LISTS sources)
    get_filename_component(path "${source}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    get_property(is_generated SOURCE "${path}" PROPERTY GENERATED)
    if(is_generated)
      list(APPEND generated "${path}")
    endif()
  endforeach()
  if(generated AND NOT TARGET ${target}_generated_headers)
    add_custom_target(${target}_generated_headers DEPENDS ${generated})
    set_property(TARGET ${target}_generated_headers PROPERTY FOLDER cuweld)
    add_dependencies(${target} ${target}_generated_headers)
  endif()
endfunction()

# Has each step wait for what `target` waits for, short of a library that links `target` back.
function(_cuweld_order_embedding_steps target libraries)
  get_property(steps TARGET ${target} PROPERTY _cuweld_embedding_steps)
  get_property(earlier TARGET ${target} PROPERTY MANUALLY_ADDED_DEPENDENCIES)
  list(REMOVE_ITEM earlier "" ${steps})
  list(FILTER libraries EXCLUDE REGEX "^CUDA::")
  foreach(library IN LISTS libraries)
    _cuweld_link_closure(its_libraries ${library} LOADED)
    if(NOT target IN_LIST its_libraries)
      list(APPEND earlier ${library})
    endif()
  endforeach()
  if(earlier)
    foreach(step IN LISTS steps)
      add_dependencies(${step} ${earlier})
    endforeach()
  endif()
  # A header's rule may belong to one of those.
  list(REMOVE_ITEM earlier ${target}_generated_headers)
  if(earlier AND TARGET ${target}_generated_headers)
    add_dependencies(${target}_generated_headers ${earlier})
  endif()
endfunction()
