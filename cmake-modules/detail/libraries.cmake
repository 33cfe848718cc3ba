# Checks that the toolkit has the libraries that a target asks for, and says where to get them.

# Sets `out` to words that name the packages with the library `name`. It is empty for a name that is
# not known here, since a package named after a misspelling could be anybody's.
function(_cuweld_packages_of_library out name)
  set(${out} "" PARENT_SCOPE)
  string(REGEX REPLACE "_static$" "" shared_name "${name}")
  string(TOLOWER "${shared_name}" family)
  # Some libraries come in the package of a relative.
  if(family STREQUAL "cublaslt")
    set(family cublas)
  elseif(family STREQUAL "cufftw")
    set(family cufft)
  elseif(family MATCHES "^npp(c|s|i(al|cc|dei|f|g|m|st|su|tc))$")
    set(family npp)
  endif()

  if(
    family MATCHES "^(cublas|cufft|cufile|curand|cusolver|cusparse|npp|nvfatbin|nvjitlink|nvjpeg)$"
  )
    set(conda lib${family})
    set(pip nvidia-${family})
  elseif(family MATCHES "^(cupti|nvrtc)$")
    set(conda cuda-${family})
    set(pip nvidia-cuda-${family})
  elseif(family STREQUAL "nvml")
    set(conda cuda-nvml)
    set(pip nvidia-nvml-dev)
  else()
    return()
  endif()

  # The wheels are made to run programs, so they cannot be relied on for static libraries.
  if(name STREQUAL shared_name)
    set(${out} "conda: ${conda}-dev; pip: ${pip}" PARENT_SCOPE)
  else()
    set(${out} "conda: ${conda}-static" PARENT_SCOPE)
  endif()
endfunction()

function(_cuweld_require_toolkit_library name)
  set(location "${CUDA_${name}_LIBRARY}")
  get_filename_component(folder "${location}" DIRECTORY)
  cmake_path(IS_PREFIX _cuweld_toolkit_library_dir "${folder}" NORMALIZE inside)
  # The driver comes apart from any toolkit, and NVIDIA's HPC SDK keeps math_libs beside it.
  if(inside OR NOT location OR name MATCHES "^(cuda_driver|nvml)$" OR folder MATCHES "/math_libs/")
    if(TARGET CUDA::${name})
      return()
    endif()
  endif()
  _cuweld_packages_of_library(packages "${name}")
  if(packages AND CMAKE_GENERATOR MATCHES "Visual Studio")
    set(fix "run NVIDIA's installer again, and tick that library under Development and Runtime.")
  elseif(packages)
    set(fix "install it in that toolkit (${packages}).")
  else()
    set(
      fix
      "check the spelling against FindCUDAToolkit's CUDA:: targets, or install it in that toolkit."
    )
  endif()
  _cuweld_fail("the toolkit in ${_cuweld_toolkit_root} has no library called '${name}'." "${fix}")
endfunction()
