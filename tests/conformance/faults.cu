// A fault ruins the context, so each is tried in a process of its own.
#include <sys/wait.h>
#include <unistd.h>

#include "common.cuh"

__global__ void writes(int* address) { *address = 1; }
__global__ void traps() { __trap(); }

void aftermath() {
  int count;
  void* memory;
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaMalloc(&memory, 4));
  SHOW(cudaGetDeviceCount(&count));
  traps<<<1, 1>>>();
  SHOW(cudaGetLastError());
  SHOW(cudaStreamSynchronize(nullptr));
}

template <typename Fault>
void apart(Fault fault) {
  if (fork() == 0) {
    fault();
    aftermath();
    exit(0);
  }
  wait(nullptr);
}

int main() {
  apart([] { writes<<<4, 64>>>(nullptr); });
  apart([] { traps<<<4, 64>>>(); });
}
