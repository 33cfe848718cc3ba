// Graphs and launches from the device, each with a fault and mended. Usage: queued_work CASE
// faulty|mended It also has what no GPU can be asked about: CUDA 12's forms of calls, which CUDA 13
// refuses.
#include <cstdio>
#include <cstring>

bool is_faulty;
int* number;

__global__ void increment(int* x) { ++*x; }

cudaGraphNode_t add_increment(cudaGraph_t graph, int* x) {
  void* arguments[] = {&x};
  cudaGraphNodeParams parameters{cudaGraphNodeTypeKernel};
  parameters.kernel = {(void*)increment, 1, 1, 0, arguments, nullptr};
  cudaGraphNode_t node;
  cudaGraphAddNode(&node, graph, nullptr, 0, &parameters);
  return node;
}

void launch_twice(cudaGraph_t graph) {
  cudaGraphExec_t exec;
  cudaGraphDebugDotPrint(graph, "graph.dot", 0);
  cudaGraphInstantiate(&exec, graph);
  for (int i = 0; i < 2; ++i) {
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    cudaGraphLaunch(exec, stream);
  }
}

void missing_edge() {
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  const cudaGraphNode_t first = add_increment(graph, number);
  // The host function waits for the first node, which must not hide the race.
  const cudaHostNodeParams nothing{[](void*) {}, nullptr};
  cudaGraphNode_t host;
  cudaGraphAddHostNode(&host, graph, &first, 1, &nothing);
  const cudaGraphNode_t second = add_increment(graph, number);
  if (!is_faulty) cudaGraphAddDependencies(graph, &first, &second, 1);
  launch_twice(graph);
}

void captured_branch() {
  cudaGraph_t graph;
  cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal);
  cudaMemsetAsync(number, 0, sizeof(int));  // captured-branch
  if (is_faulty) cudaStreamUpdateCaptureDependencies(0, NULL, 0, cudaStreamSetCaptureDependencies);
  for (int i = 0; i < 4; ++i) increment<<<1, 1>>>(number);
  cudaStreamEndCapture(0, &graph);
  launch_twice(graph);
}

void early_free() {
  cudaStream_t user, freer;
  cudaStreamCreate(&user);
  cudaStreamCreate(&freer);
  int* scratch;
  cudaMallocAsync(&scratch, sizeof(int), user);
  cudaMemsetAsync(scratch, 0, sizeof(int), user);
  for (int i = 0; i < 4; ++i) increment<<<1, 1, 0, user>>>(number);
  cudaFreeAsync(scratch, is_faulty ? freer : user);  // early-free
}

__global__ void parent(int* x, bool is_unordered) {
  *x = 2;
  increment<<<1, 1>>>(x);
  increment<<<1, 1, 0, is_unordered ? cudaStreamFireAndForget : cudaStreamTailLaunch>>>(x);
}

// Far deeper than a stack could follow.
__global__ void descend(int* x, int depth) {
  if (depth == 0) *x = 4;
  if (depth > 0) descend<<<1, 1>>>(x, depth - 1);
}

int main(int, char** argv) {
  is_faulty = strcmp(argv[2], "faulty") == 0;
  cudaMallocManaged(&number, sizeof(int));
  *number = 0;
  if (strcmp(argv[1], "missing-edge") == 0) missing_edge();
  if (strcmp(argv[1], "captured-branch") == 0) captured_branch();
  if (strcmp(argv[1], "early-free") == 0) early_free();
  if (strcmp(argv[1], "unordered-children") == 0) parent<<<1, 1>>>(number, is_faulty);
  if (strcmp(argv[1], "deep") == 0) descend<<<1, 1>>>(number, 50000);
  cudaDeviceSynchronize();
  printf("%d %s\n", *number, cudaGetErrorName(cudaGetLastError()));
  cudaFree(number);
}
