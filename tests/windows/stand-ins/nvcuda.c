// Stands in for NVIDIA's driver, as far as cuweld asks it: CUDA 13.0, with one GPU of
// architecture 86.

#include <stdio.h>

int cuInit(unsigned flags) { return (int)flags; }

int cuDriverGetVersion(int* version) {
  *version = 13000;
  return 0;
}

int cuDeviceGetCount(int* count) {
  *count = 1;
  return 0;
}

int cuDeviceGet(int* device, int ordinal) {
  *device = ordinal;
  return 0;
}

int cuDeviceGetName(char* name, int size, int device) {
  snprintf(name, size, "Stand-in GPU %d", device);
  return 0;
}

int cuDeviceGetAttribute(int* value, int attribute, int device) {
  const int capability_major = 75;
  *value = attribute == capability_major ? 8 : 6;
  return device;
}
