# Writes the toolkit's small and repetitive files into ${generated}.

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

# Headers that stop the build. They also keep a real toolkit's from being found.
function(refuse_headers feature)
  foreach(header IN LISTS ARGN)
    write_toolkit_file(
      include/${header}
      "#error \"${feature} (${header}) is not emulated by cuweld. Put that code under #ifndef __CUWELD_EMULATOR__, or build with NVIDIA's toolkit.\""
    )
  endforeach()
endfunction()
refuse_headers(cuBLAS cublas.h cublas_v2.h cublasLt.h cublasXt.h)
refuse_headers(cuDNN cudnn.h)
refuse_headers(cuFFT cufft.h cufftXt.h cufftw.h)
refuse_headers(cuRAND curand.h curand_kernel.h)
refuse_headers(cuSOLVER cusolverDn.h cusolverSp.h)
refuse_headers(cuSPARSE cusparse.h cusparse_v2.h)
refuse_headers(CUB cub/cub.cuh)
refuse_headers(NCCL nccl.h)
refuse_headers(NPP npp.h nppi.h npps.h)
refuse_headers(NVML nvml.h)
refuse_headers(NVRTC nvrtc.h)
refuse_headers("Code for tensor cores" mma.h cuda_fp8.h)
refuse_headers("Graphics interoperation" cuda_gl_interop.h)
refuse_headers(libcu++ cuda/atomic cuda/barrier cuda/pipeline cuda/std/atomic cuda_pipeline.h)
foreach(
  name
  IN
  ITEMS
    copy
    device_ptr
    device_vector
    execution_policy
    fill
    functional
    host_vector
    reduce
    scan
    sort
    transform
)
  refuse_headers(Thrust thrust/${name}.h)
endforeach()

# The runtime is C++, which a link by gcc or gfortran does not know. Programs get their own copy of
# it under either name, so they run with no library path set.
foreach(library IN ITEMS libcudart.so libcudart_static.a)
  write_toolkit_file(lib/${library} "INPUT(libcuweld_runtime.a libcuweld_backtrace.a -lstdc++ -lm -lpthread -ldl)")
endforeach()

# Many builds link these and call nothing in them. A call is an undefined reference that names it.
foreach(
  name
  IN
  ITEMS cublas cublasLt cuda cufft curand cusolver cusparse nvToolsExt nvrtc
)
  write_toolkit_file(lib/lib${name}.so "/* ${name} is not emulated. */")
endforeach()
foreach(name IN ITEMS cudadevrt culibos nvptxcompiler_static)
  write_toolkit_file(lib/lib${name}.a "!<arch>")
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
