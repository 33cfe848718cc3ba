#include <cuda_runtime.h>

extern "C" int kernel_fails();

int main() { return kernel_fails(); }
