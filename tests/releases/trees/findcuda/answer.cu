__global__ void set(int* x) { *x = 42; }

extern "C" int answer(void) {
  int* x = nullptr;
  int result = 0;
  cudaMalloc(&x, sizeof(int));
  set<<<1, 1>>>(x);
  cudaMemcpy(&result, x, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(x);
  return result;
}
