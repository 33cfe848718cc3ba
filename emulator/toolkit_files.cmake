# Writes the toolkit's small and repetitive files into ${generated}. The stand-ins for CUDA's
# libraries come from their table, through write_stand_ins.cpp.

function(write_toolkit_file path text)
  file(CONFIGURE OUTPUT "${generated}/${path}" CONTENT "${text}\n" @ONLY)
endfunction()

# Headers whose contents the emulator keeps in another.
foreach(
  name
  IN
  ITEMS
    builtin_types
    channel_descriptor
    common_functions
    cuda_device_runtime_api
    cuda_profiler_api
    cuda_surface_types
    cuda_texture_types
    device_atomic_functions
    device_functions
    device_launch_parameters
    device_types
    driver_functions
    host_defines
    math_functions
    sm_20_atomic_functions
    sm_20_intrinsics
    sm_30_intrinsics
    sm_32_intrinsics
    sm_60_atomic_functions
    surface_types
    texture_indirect_functions
)
  write_toolkit_file(include/${name}.h "#include \"cuda_runtime.h\""
  )
endforeach()

# The runtime is C++, which a link by gcc or gfortran does not know. Programs get their own copy of
# it under either name, so they run with no library path set.
foreach(library IN ITEMS libcudart.so libcudart_static.a)
  write_toolkit_file(lib/${library} "INPUT(libcuweld_runtime.a libcuweld_backtrace.a -lstdc++ -lm -lpthread -ldl)")
endforeach()

# CMake takes a folder for a toolkit only if it has this.
write_toolkit_file(nvvm/libdevice/README "The emulator needs no device library.")

# `cuweld emulate` puts these before the host compilers, to redirect flags that name a real toolkit.
foreach(
  name
  IN
  ITEMS cc c++ gcc g++ clang clang++ gfortran f95
)
  file(MAKE_DIRECTORY "${generated}/compilers/${name}")
  file(CREATE_LINK ../../bin/nvcc "${generated}/compilers/${name}/${name}" SYMBOLIC)
endforeach()
