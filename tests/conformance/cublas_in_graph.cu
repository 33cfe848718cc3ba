// A library's call is captured with the arguments that it had, and runs at each launch.
#include <cublas_v2.h>

#include "graph_common.cuh"

int main() {
  Results<float> x(4), y(4);
  for (int i = 0; i < 4; ++i) x[i] = i + 1;
  cublasHandle_t handle;
  cudaStream_t stream;
  cudaGraph_t graph;
  OK(cudaStreamCreate(&stream));
  cublasCreate(&handle);
  cublasSetStream(handle, stream);
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  float factor = 2;
  printf("status %d\n", cublasSaxpy(handle, 4, &factor, x, 1, y, 1));
  factor = 100;
  OK(cudaStreamEndCapture(stream, &graph));
  describe("captured", graph);
  y.print("before a launch");
  use_up(graph, 3);
  y.print("after three");
  cublasDestroy(handle);
}
