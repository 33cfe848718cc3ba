# The figures are those that NVIDIA's assembler prints. A launcher keeps them beside each object,
# which works under ccache because that replays what the compiler printed. Separable code gets its
# figures only when it is linked, so scripts/check_budget.cmake links it once more and reads those.

function(_cuweld_why_no_figures out)
  get_property(compiler GLOBAL PROPERTY _cuweld_compiler)
  set(${out} "" PARENT_SCOPE)
  if(NOT compiler)
    set(${out} "this build has no CUDA" PARENT_SCOPE)
  elseif(compiler STREQUAL "emulator")
    set(${out} "the emulator makes no GPU code" PARENT_SCOPE)
  elseif(CMAKE_GENERATOR MATCHES "Visual Studio")
    set(${out} "Visual Studio does not hand on the compiler's figures, as Ninja does" PARENT_SCOPE)
  endif()
endfunction()

function(_cuweld_budget_settings_file out target)
  set(${out} "${CMAKE_BINARY_DIR}/CMakeFiles/cuweld/budgets/${target}-$<CONFIG>.cmake" PARENT_SCOPE)
endfunction()

# Called by the last pass, once it is known what is separable and what each target links.
function(_cuweld_finish_budgets)
  get_property(budgeted GLOBAL PROPERTY _cuweld_budgeted)
  if(NOT budgeted)
    return()
  endif()
  if(TARGET kernel-report)
    _cuweld_fail(
      "the project has a target called kernel-report, and cuweld_kernel_budget makes one."
      "rename the project's."
    )
  endif()
  _cuweld_why_no_figures(reason)
  if(reason)
    message(STATUS "cuweld: kernel budgets are not checked, as ${reason}")
    add_custom_target(
      kernel-report
      COMMAND "${CMAKE_COMMAND}" -E echo "There are no figures, as ${reason}."
      VERBATIM
    )
    return()
  endif()

  set(reports "")
  foreach(target IN LISTS budgeted)
    _cuweld_finish_budget(${target})
    get_property(check TARGET ${target} PROPERTY _cuweld_budget_check)
    list(INSERT check 1 -Dis_report=TRUE)
    list(APPEND reports COMMAND ${check})
  endforeach()

  # A target that is over its budget fails to build, so the report cannot depend on the targets.
  # Ninja can make their objects alone. make cannot, so it gets a build in which no budget fails.
  if(CMAKE_GENERATOR MATCHES "Ninja")
    get_property(objects GLOBAL PROPERTY _cuweld_measured_objects)
    set(compile DEPENDS ${objects})
  else()
    set(
      build
      "${CMAKE_COMMAND}"
      --build
      "${CMAKE_BINARY_DIR}"
      --target
      ${budgeted}
    )
    set(
      compile
      COMMAND
      "${CMAKE_COMMAND}"
      -E
      env
      _CUWELD_BUILDS_FOR_REPORT=1
      ${build}
    )
  endif()
  add_custom_target(kernel-report ${compile} ${reports} COMMENT "Measuring kernels" VERBATIM)
  set_property(TARGET kernel-report PROPERTY FOLDER cuweld)
endfunction()

# The targets whose kernels end up in the file of `target`.
function(_cuweld_budgeted_parts out target)
  get_target_property(type ${target} TYPE)
  _cuweld_link_closure(libraries ${target} STATIC_ONLY)
  set(candidates ${target})
  foreach(library IN LISTS libraries)
    _cuweld_is_archive(is_archive ${library})
    if(is_archive)
      get_target_property(library_type ${library} TYPE)
      if(NOT type MATCHES "^(STATIC|OBJECT)_LIBRARY$" OR library_type STREQUAL "OBJECT_LIBRARY")
        list(APPEND candidates ${library})
      endif()
    endif()
  endforeach()

  set(parts "")
  foreach(candidate IN LISTS candidates)
    _cuweld_has_device_code(has_code ${candidate})
    if(has_code)
      list(APPEND parts ${candidate})
    endif()
    get_property(fatbin_libraries TARGET ${candidate} PROPERTY _cuweld_embedded_fatbin)
    list(APPEND parts ${fatbin_libraries})
  endforeach()
  if(NOT parts)
    _cuweld_fail(
      "${target} has a kernel budget, and neither .cu files nor an embedded fatbin."
      "give the budget to the target that compiles the kernels."
    )
  endif()
  set(${out} "${parts}" PARENT_SCOPE)
endfunction()

# Has the compiler's figures kept beside each CUDA object of `target`.
function(_cuweld_keep_figures target)
  get_property(done TARGET ${target} PROPERTY _cuweld_keeps_figures)
  if(done)
    return()
  endif()
  set_property(TARGET ${target} PROPERTY _cuweld_keeps_figures TRUE)
  get_property(architectures TARGET ${target} PROPERTY CUDA_ARCHITECTURES)
  set(real "${architectures}")
  list(FILTER real EXCLUDE REGEX "-virtual$")
  if(architectures AND NOT real)
    _cuweld_fail(
      "${target} is built only as PTX, which gets its registers from the driver, so no budget can be checked."
      "take -virtual off one of its CUDA_ARCHITECTURES."
    )
  endif()
  set_property(
    TARGET ${target}
    APPEND
    PROPERTY
      COMPILE_OPTIONS
        "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--ptxas-options=--verbose>"
        "$<$<COMPILE_LANG_AND_ID:CUDA,Clang>:SHELL:-Xcuda-ptxas --verbose>"
  )
  _cuweld_script_launcher(launcher keep_figures)
  _cuweld_launch_compiles_with(${target} ${launcher})
endfunction()

# The command that links the separable code of `target`, without its output's name. `out_inputs`
# are the files that it reads. `out_objects` are the same with the objects in place of each archive
# that the project makes, for the report, which may have no archives.
function(
  _cuweld_budget_link
  out
  out_inputs
  out_objects
  target
  separable_parts
)
  _cuweld_separable_inputs(libraries ${target})
  list(REMOVE_ITEM libraries ${target})
  set(inputs "")
  if(target IN_LIST separable_parts)
    set(inputs "$<TARGET_OBJECTS:${target}>")
  endif()
  set(objects "${inputs}")
  # An installed library may have device functions too.
  _cuweld_link_closure(linked ${target} STATIC_ONLY)
  list(FILTER linked EXCLUDE REGEX "^CUDA::")
  foreach(library IN LISTS linked)
    get_target_property(type ${library} TYPE)
    get_target_property(imported ${library} IMPORTED)
    if(type STREQUAL "OBJECT_LIBRARY" AND library IN_LIST libraries)
      list(APPEND inputs "$<TARGET_OBJECTS:${library}>")
      list(APPEND objects "$<TARGET_OBJECTS:${library}>")
    elseif(type STREQUAL "STATIC_LIBRARY" AND imported)
      list(APPEND inputs "$<TARGET_FILE:${library}>")
      list(APPEND objects "$<TARGET_FILE:${library}>")
    elseif(type STREQUAL "STATIC_LIBRARY" AND library IN_LIST libraries)
      list(APPEND inputs "$<TARGET_FILE:${library}>")
      list(APPEND objects "$<TARGET_OBJECTS:${library}>")
    endif()
  endforeach()

  set(nvcc "${_cuweld_toolkit_nvcc}")
  set(
    options
    -dlink
    --resource-usage
    -Xnvlink=--ignore-host-info
    "-L${_cuweld_toolkit_library_dir}"
  )
  _cuweld_lto_condition(has_lto ${target} ${libraries})
  if(has_lto)
    _cuweld_nvcc_for_lto(nvcc)
    list(APPEND options "$<${has_lto}:-dlto$<SEMICOLON>-Xptxas=-v>")
  endif()
  _cuweld_variable_of(host_compiler ${target} CMAKE_CUDA_HOST_COMPILER)
  if(host_compiler)
    list(APPEND options "-ccbin=${host_compiler}")
  endif()
  _cuweld_variable_of(flags ${target} CMAKE_CUDA_FLAGS)
  separate_arguments(flags NATIVE_COMMAND "${flags}")
  # Only a warning tells of recursion, so the options that would silence it are replaced or left out.
  list(TRANSFORM flags REPLACE "--?suppress-stack-size-warning" "--verbose")
  list(REMOVE_ITEM flags -w --disable-warnings)
  set(${out} "${nvcc}" ${options} ${flags} PARENT_SCOPE)
  set(${out_inputs} "${inputs}" PARENT_SCOPE)
  set(${out_objects} "${objects}" PARENT_SCOPE)
endfunction()

function(_cuweld_finish_budget target)
  _cuweld_budgeted_parts(parts ${target})
  get_property(compiler GLOBAL PROPERTY _cuweld_compiler)
  set(whole_objects "")
  set(separable_objects "")
  set(separable_parts "")
  foreach(part IN LISTS parts)
    _cuweld_keep_figures(${part})
    get_property(is_separable TARGET ${part} PROPERTY CUDA_SEPARABLE_COMPILATION)
    if(is_separable)
      list(APPEND separable_parts ${part})
      list(APPEND separable_objects "$<TARGET_OBJECTS:${part}>")
    else()
      list(APPEND whole_objects "$<TARGET_OBJECTS:${part}>")
    endif()
  endforeach()
  set(link "")
  set(link_inputs "")
  set(link_objects "")
  if(separable_parts AND compiler STREQUAL "nvcc")
    _cuweld_budget_link(link link_inputs link_objects ${target} "${separable_parts}")
  endif()
  set_property(
    GLOBAL
    APPEND
    PROPERTY _cuweld_measured_objects ${whole_objects} ${separable_objects} ${link_objects}
  )

  get_property(architectures TARGET ${target} PROPERTY CUDA_ARCHITECTURES)
  get_filename_component(tools "${_cuweld_toolkit_nvcc}" DIRECTORY)
  get_filename_component(host_tools "${CMAKE_AR}" DIRECTORY)
  set(demangler_folders "${host_tools}" "${tools}")
  set(is_debug "$<CONFIG:Debug>")
  set(text "")
  foreach(
    setting
    IN
    ITEMS
      target
      whole_objects
      separable_objects
      link
      link_inputs
      link_objects
      architectures
      demangler_folders
      is_debug
  )
    _cuweld_script_call(call set ${setting} "${${setting}}")
    string(APPEND text "${call}")
  endforeach()
  _cuweld_budget_settings_file(settings ${target})
  file(GENERATE OUTPUT "${settings}" CONTENT "${text}")

  # A static library is not built again when one that it calls has changed, though its figures may
  # have. That, and a target that cannot have a step of its own, is checked by a second target.
  get_property(checks_itself TARGET ${target} PROPERTY _cuweld_checks_itself)
  get_target_property(type ${target} TYPE)
  list(LENGTH link_inputs input_count)
  if(NOT checks_itself OR (type STREQUAL "STATIC_LIBRARY" AND input_count GREATER 1))
    get_property(check TARGET ${target} PROPERTY _cuweld_budget_check)
    add_custom_command(
      OUTPUT "${settings}.passed"
      COMMAND ${check}
      COMMAND "${CMAKE_COMMAND}" -E touch "${settings}.passed"
      DEPENDS ${target} ${whole_objects} ${separable_objects} ${link_inputs}
      COMMENT "Checking the kernel budget of ${target}"
      VERBATIM
    )
    add_custom_target(${target}_kernel_budget ALL DEPENDS "${settings}.passed")
    set_property(TARGET ${target}_kernel_budget PROPERTY FOLDER cuweld)
  endif()
endfunction()
