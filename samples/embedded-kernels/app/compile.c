#include "compile.h"

#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>

#include "power_source.h"

static void check(nvrtcResult result) {
  if (result != NVRTC_SUCCESS) {
    fprintf(stderr, "NVRTC failed: %s\n", nvrtcGetErrorString(result));
    exit(EXIT_FAILURE);
  }
}

static char* allocate(size_t size) {
  char* memory = malloc(size);
  if (memory == NULL) check(NVRTC_ERROR_OUT_OF_MEMORY);
  return memory;
}

static void print_log(nvrtcProgram program) {
  size_t size = 0;
  check(nvrtcGetProgramLogSize(program, &size));
  char* log = allocate(size);
  check(nvrtcGetProgramLog(program, log));
  fputs(log, stderr);
  free(log);
}

void* compile_power(int exponent, int architecture) {
  char exponent_option[32], architecture_option[32];
  snprintf(exponent_option, sizeof exponent_option, "-DEXPONENT=%d", exponent);
  snprintf(architecture_option, sizeof architecture_option, "-arch=sm_%d", architecture);
  const char* options[] = {exponent_option, architecture_option};

  // power.h was written into the text, so there are no headers to pass.
  nvrtcProgram program = NULL;
  check(nvrtcCreateProgram(&program, (const char*)power_source, "power.cu", 0, NULL, NULL));
  const nvrtcResult result = nvrtcCompileProgram(program, 2, options);
  print_log(program);
  check(result);

  // Unlike PTX, machine code also loads where the driver is a little older than NVRTC.
  size_t size = 0;
  check(nvrtcGetCUBINSize(program, &size));
  char* code = allocate(size);
  check(nvrtcGetCUBIN(program, code));
  check(nvrtcDestroyProgram(&program));
  return code;
}
