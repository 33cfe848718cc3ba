#include <thread>

#include "graph_common.cuh"

struct alignas(16) Wide {
  int values[40];
};
__global__ void take_wide(char first, const Wide wide, int* result) {
  *result = first + wide.values[39] + reinterpret_cast<size_t>(&wide) % 16;
}
__global__ void add(int* sum, const int* a, const int* b) { *sum += *a + *b; }
__constant__ int constant;

cudaStream_t origin, side, idle;
cudaEvent_t fork_event, join_event, outside;
int *memory, *pinned;

void begin(cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal) {
  OK(cudaStreamBeginCapture(origin, mode));
}
cudaGraph_t end() {
  cudaGraph_t graph;
  OK(cudaStreamEndCapture(origin, &graph));
  return graph;
}
cudaError_t follow(cudaStream_t waiter, cudaStream_t stream, cudaEvent_t event = fork_event) {
  OK(cudaEventRecord(event, stream));
  return cudaStreamWaitEvent(waiter, event);
}
int status_of(cudaStream_t stream) {
  cudaStreamCaptureStatus status;
  OK(cudaStreamIsCapturing(stream, &status));
  return status;
}

void fork_and_join() {
  Results<> results(4);
  begin();
  OK(cudaMemsetAsync(memory, 0, 2 * sizeof(int), origin));
  OK(follow(side, origin));
  append<<<1, 1, 0, origin>>>(memory, 3);
  OK(cudaMemcpyAsync(memory + 1, pinned, sizeof(int), cudaMemcpyHostToDevice, side));
  printf("capturing: %d %d %d\n", status_of(origin), status_of(side), status_of(idle));
  OK(follow(origin, side, join_event));
  add<<<1, 1, 0, origin>>>(results, memory, memory + 1);
  OK(follow(side, origin));
  Wide wide{};
  wide.values[39] = 70;
  take_wide<<<1, 1, 0, side>>>(7, wide, results + 1);
  wide.values[39] = 0;
  OK(follow(origin, side, join_event));
  OK(cudaMemcpyToSymbolAsync(constant, results, sizeof(int), 0, cudaMemcpyDefault, origin));
  OK(cudaMemcpyFromSymbolAsync(pinned + 1, constant, sizeof(int), 0, cudaMemcpyDefault, origin));
  OK(cudaLaunchHostFunc(origin, [](void*) { pinned[0] += pinned[1]; }, nullptr));
  const cudaGraph_t graph = end();
  printf("ended: %d %d\n", status_of(origin), status_of(side));
  describe("fork and join", graph);
  results.print("nothing has run");
  pinned[0] = 100;
  use_up(graph, 3);
  results.print("three launches");
  printf("the host function made %d\n", pinned[0]);
  SHOW(cudaEventQuery(fork_event));
  SHOW(cudaEventSynchronize(fork_event));
  SHOW(cudaStreamWaitEvent(idle, fork_event));
  begin();
  SHOW(cudaStreamWaitEvent(origin, fork_event));
  cudaGraph_t unused = nullptr;
  SHOW(cudaStreamEndCapture(origin, &unused));
  OK(cudaEventRecord(fork_event, idle));
  SHOW(cudaEventSynchronize(fork_event));
}

void edit_while_capturing() {
  Results<> results(2);
  cudaEvent_t timed;
  OK(cudaEventCreate(&timed));
  begin();
  append<<<1, 1, 0, origin>>>(results, 1);
  cudaStreamCaptureStatus status;
  unsigned long long id = 0, side_id = 1;
  cudaGraph_t graph;
  const cudaGraphNode_t* last;
  size_t count;
  OK(cudaStreamGetCaptureInfo(origin, &status, &id, &graph, &last, nullptr, &count));
  cudaGraphNode_t added;
  OK(cudaGraphAddEmptyNode(&added, graph, last, count));
  OK(cudaStreamUpdateCaptureDependencies(origin, &added, nullptr, 1,
                                         cudaStreamSetCaptureDependencies));
  OK(follow(side, origin));
  OK(cudaStreamGetCaptureInfo(side, &status, &side_id));
  OK(cudaEventRecordWithFlags(timed, origin, cudaEventRecordExternal));
  OK(cudaStreamWaitEvent(origin, outside, cudaEventWaitExternal));
  append<<<1, 1, 0, origin>>>(results, 2);
  printf("status %d, one capture %d, one graph %d\n", status, id == side_id, end() == graph);
  SHOW(cudaStreamUpdateCaptureDependencies(origin, &added, nullptr, 1));
  SHOW(cudaEventRecordWithFlags(timed, origin, cudaEventRecordExternal));
  SHOW(cudaStreamWaitEvent(origin, outside, cudaEventWaitExternal));

  OK(cudaStreamBeginCaptureToGraph(origin, graph, &added, nullptr, 1, cudaStreamCaptureModeGlobal));
  append<<<1, 1, 0, origin>>>(results + 1, 5);
  describe("edited", end());
  use_up(graph, 2);
  results.print("edited");
  float time = -1;
  SHOW(cudaEventElapsedTime(&time, outside, timed));

  OK(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeThreadLocal));
  int* scratch;
  OK(cudaMallocAsync(&scratch, 2 * sizeof(int), cudaStreamPerThread));
  OK(cudaMemsetAsync(scratch, 1, 2 * sizeof(int), cudaStreamPerThread));
  add<<<1, 1, 0, cudaStreamPerThread>>>(results, scratch, scratch + 1);
  OK(cudaFreeAsync(scratch, cudaStreamPerThread));
  OK(cudaStreamEndCapture(cudaStreamPerThread, &graph));
  describe("scratch memory", graph);
  use_up(graph, 2);
  results.print("scratch memory");
}

// Prints what a call returns during a capture, and what it does to that capture.
template <typename Call>
void try_in(cudaStreamCaptureMode mode, Call call) {
  begin(mode);
  append<<<1, 1, 0, origin>>>(memory, 1);
  const int result = call();
  const int status = status_of(origin);
  cudaGraph_t graph = nullptr;
  const int ended = cudaStreamEndCapture(origin, &graph);
  printf("%3d %d %3d %d | ", result, status, ended, graph != nullptr);
  if (graph != nullptr) OK(cudaGraphDestroy(graph));
  cudaGetLastError();
}
#define TRY(...)                                                       \
  try_in(cudaStreamCaptureModeGlobal, [&] { return (__VA_ARGS__); });  \
  try_in(cudaStreamCaptureModeRelaxed, [&] { return (__VA_ARGS__); }); \
  puts(#__VA_ARGS__)

cudaError_t launch_in(cudaStream_t stream, int threads = 1) {
  call_with_index<<<1, threads, 0, stream>>>([] __device__(int) {});
  return cudaGetLastError();
}
cudaError_t allocate_and_free() {
  void* more;
  const cudaError_t status = cudaMalloc(&more, 4);
  return status != cudaSuccess ? status : cudaFree(more);
}
cudaError_t allocate_relaxed() {
  cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  OK(cudaThreadExchangeStreamCaptureMode(&mode));
  const cudaError_t status = allocate_and_free();
  OK(cudaThreadExchangeStreamCaptureMode(&mode));
  return status;
}
cudaError_t on_another_thread(cudaError_t (*call)()) {
  cudaError_t status;
  std::thread([&] { status = call(); }).join();
  return status;
}
cudaError_t merge_captures() {
  OK(cudaStreamBeginCapture(side, cudaStreamCaptureModeRelaxed));
  const cudaError_t status = follow(side, origin);
  cudaGraph_t graph;
  printf("(%d) ", cudaStreamEndCapture(side, &graph));
  return status;
}

void mistakes() {
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  OK(cudaGraphCreate(&graph, 0));
  OK(cudaGraphInstantiate(&exec, graph));
  const Results<> managed(1);
  void* more = nullptr;
  cudaStream_t made;
  cudaStreamCaptureStatus status;
  size_t bytes;
  float time;
  SHOW(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal));
  SHOW(cudaStreamEndCapture(origin, &graph));
  cudaGetLastError();
  TRY(cudaStreamBeginCapture(origin, cudaStreamCaptureModeGlobal));
  TRY(cudaStreamSynchronize(origin));
  TRY(cudaStreamQuery(origin));
  TRY(cudaStreamSynchronize(idle));
  TRY(cudaStreamQuery(idle));
  TRY(cudaStreamSynchronize(0));
  TRY(cudaDeviceSynchronize());
  TRY(cudaEventSynchronize(outside));
  TRY(cudaEventQuery(outside));
  TRY(cudaEventElapsedTime(&time, outside, outside));
  TRY(cudaEventRecord(fork_event, origin), cudaEventQuery(fork_event));
  TRY(cudaEventRecord(fork_event, origin), cudaEventSynchronize(fork_event));
  TRY(cudaEventRecord(fork_event, origin), cudaEventElapsedTime(&time, outside, fork_event));
  TRY(cudaStreamWaitEvent(origin, outside));
  TRY(cudaStreamIsCapturing(0, &status));
  TRY(launch_in(0));
  TRY(launch_in(idle));
  TRY(launch_in(origin, 2000));
  TRY(cudaDeviceSynchronize(), cudaGetLastError(), launch_in(origin));
  TRY(cudaDeviceSynchronize(), cudaEventRecord(fork_event, origin));
  TRY(cudaMemcpy(pinned, memory, 4, cudaMemcpyDeviceToHost));
  TRY(cudaMemcpyAsync(&time, memory, 4, cudaMemcpyDeviceToHost, origin));
  TRY(cudaMemcpyAsync(nullptr, memory, 4, cudaMemcpyDeviceToDevice, origin));
  TRY(cudaMemset(memory, 0, 4));
  TRY(cudaStreamAddCallback(origin, [](cudaStream_t, cudaError_t, void*) {}, nullptr, 0));
  TRY(cudaGraphLaunch(exec, origin));
  TRY(allocate_and_free());
  TRY(allocate_relaxed());
  TRY(on_another_thread(allocate_and_free));
  TRY(cudaFree(nullptr));
  TRY(cudaMallocHost(&more, 4) ?: cudaFreeHost(more));
  TRY(cudaMallocManaged(&more, 4) ?: cudaFree(more));
  TRY(cudaMallocAsync(&more, 4, idle) ?: cudaFreeAsync(more, idle));
  TRY(cudaFreeAsync(memory, origin));
  TRY(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
  TRY(cudaMemPrefetchAsync(managed, 4, {cudaMemLocationTypeDevice, 0}, 0, origin));
  TRY(cudaMemsetAsync(memory, 0, 0, origin));
  TRY(cudaMemGetInfo(&bytes, &bytes));
  TRY(cudaStreamCreate(&made) ?: cudaStreamDestroy(made));
  TRY(follow(0, origin));
  TRY(follow(side, origin));
  TRY(follow(side, origin), launch_in(side));
  TRY(follow(side, origin), cudaStreamEndCapture(side, &graph));
  TRY(merge_captures());

  // The legacy stream has nothing to do with a non-blocking one.
  OK(cudaStreamCreateWithFlags(&origin, cudaStreamNonBlocking));
  TRY(launch_in(0));
  TRY(cudaMemcpy(pinned, memory, 4, cudaMemcpyDeviceToHost));
  TRY(cudaDeviceSynchronize());
  try_in(cudaStreamCaptureModeThreadLocal, allocate_and_free);
  try_in(cudaStreamCaptureModeThreadLocal, [] { return on_another_thread(allocate_and_free); });
  try_in(cudaStreamCaptureModeGlobal, [] {
    return on_another_thread([] {
      cudaGraph_t ended;
      return cudaStreamEndCapture(origin, &ended);
    });
  });
  printf("\n");
}

int main() {
  OK(cudaStreamCreate(&origin));
  OK(cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking));
  OK(cudaStreamCreateWithFlags(&idle, cudaStreamNonBlocking));
  for (cudaEvent_t* event : {&fork_event, &join_event, &outside}) OK(cudaEventCreate(event));
  OK(cudaMalloc(&memory, 2 * sizeof(int)));
  OK(cudaMallocHost(&pinned, 2 * sizeof(int)));
  OK(launch_in(idle));
  OK(cudaEventRecord(outside, idle));
  finish();
  fork_and_join();
  edit_while_capturing();
  mistakes();
  OK(cudaFree(memory));
  OK(cudaFreeHost(pinned));
}
