// The driver API is plain C, and so is this program. nvcc compiles none of its host code.
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>

#include "compile.h"
#include "power.h"
#include "power_fatbin.h"

#define CHECK(call) check(call, #call)

enum { count = 1000 };

static void check(CUresult result, const char* call) {
  if (result != CUDA_SUCCESS) {
    const char* text = "unknown error";
    cuGetErrorString(result, &text);
    fprintf(stderr, "%s failed: %s\n", call, text);
    exit(EXIT_FAILURE);
  }
}

// Loads a fatbin, PTX or machine code, and applies its kernel to the values.
static void run_power(const void* code, float* values, unsigned n) {
  CUmodule module = NULL;
  CUfunction kernel = NULL;
  CHECK(cuModuleLoadData(&module, code));
  CHECK(cuModuleGetFunction(&kernel, module, "power"));

  CUdeviceptr x = 0;
  const size_t bytes = n * sizeof(float);
  CHECK(cuMemAlloc(&x, bytes));
  CHECK(cuMemcpyHtoD(x, values, bytes));
  void* arguments[] = {&x, &n};
  const unsigned blocks = (n + POWER_THREADS - 1) / POWER_THREADS;
  CHECK(cuLaunchKernel(kernel, blocks, 1, 1, POWER_THREADS, 1, 1, 0, NULL, arguments, NULL));
  CHECK(cuMemcpyDtoH(values, x, bytes));
  CHECK(cuMemFree(x));
  CHECK(cuModuleUnload(module));
}

static int is_right(const char* origin, const void* code, int exponent) {
  float values[count];
  for (int i = 0; i < count; ++i) values[i] = (float)(i % 10);
  run_power(code, values, count);

  int right = 0;
  for (int i = 0; i < count; ++i) {
    float expected = 1;
    for (int k = 0; k < exponent; ++k) expected *= (float)(i % 10);
    right += values[i] == expected;
  }
  printf("x^%d, %s: %d of %d results match the CPU's\n", exponent, origin, right, count);
  return right == count;
}

int main(void) {
  CUdevice device = 0;
  CUcontext context = NULL;
  int major = 0, minor = 0;
  CHECK(cuInit(0));
  CHECK(cuDeviceGet(&device, 0));
  CHECK(cuDeviceGetAttribute(&major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, device));
  CHECK(cuDeviceGetAttribute(&minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, device));
  CHECK(cuDevicePrimaryCtxRetain(&context, device));
  CHECK(cuCtxSetCurrent(context));

  const int is_fatbin_right = is_right("from the fatbin", power_fatbin, POWER_DEFAULT_EXPONENT);
  void* variant = compile_power(5, 10 * major + minor);
  const int is_variant_right = is_right("compiled by NVRTC", variant, 5);

  free(variant);
  CHECK(cuDevicePrimaryCtxRelease(device));
  return is_fatbin_right && is_variant_right ? EXIT_SUCCESS : EXIT_FAILURE;
}
