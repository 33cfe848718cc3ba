// Launches from the device.
#include "common.cuh"

__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }
__global__ void append_later(int* number, int digit) { append<<<1, 1>>>(number, digit); }
__global__ void count(int* total, int amount) { atomicAdd(total, amount); }
__global__ void copy_one(int* to, const int* from) { *to = *from; }
__global__ void release(void* memory) { cudaFree(memory); }

__global__ void in_order(int* numbers) {
  int* const own = numbers + blockIdx.x;
  if (threadIdx.x == 1) *own = blockIdx.x + 1;
  __syncthreads();
  if (threadIdx.x == 0) append_later<<<1, 1>>>(own, 5);
  __syncthreads();
  if (threadIdx.x == 1) append<<<1, 1>>>(own, 6);
}

__global__ void tails(int* numbers) {
  append_later<<<1, 1, 0, cudaStreamTailLaunch>>>(numbers, 2);
  append<<<1, 1, 0, cudaStreamTailLaunch>>>(numbers, 3);
  copy_one<<<1, 1, 0, cudaStreamTailLaunch>>>(numbers + 2, numbers + 1);
  append_later<<<1, 1, 0, cudaStreamFireAndForget>>>(numbers, 1);
  numbers[1] = 9;
}

__global__ void streams_and_memory(int* numbers, int** kept) {
  cudaStream_t first, second;
  cudaEvent_t event;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  cudaMalloc(reinterpret_cast<void**>(kept), 2 * sizeof(int));
  cudaMemsetAsync(*kept, 0, 2 * sizeof(int), first);
  append_later<<<1, 1, 0, first>>>(*kept, 4);
  cudaEventRecord(event, first);
  cudaStreamWaitEvent(second, event, 0);
  append<<<1, 1, 0, second>>>(*kept, 2);
  cudaMemcpyAsync(numbers, *kept, sizeof(int), cudaMemcpyDeviceToDevice, second);
  cudaEventDestroy(event);
  cudaStreamDestroy(first);
  cudaStreamDestroy(second);
  release<<<1, 1, 0, cudaStreamTailLaunch>>>(*kept);
  numbers[1] = cudaGetLastError();
  cudaDeviceGetAttribute(numbers + 2, cudaDevAttrWarpSize, 0);
}

// Each thread's launch is under way while the others make theirs.
__global__ void shuffled_arguments(int* totals) {
  count<<<1, threadIdx.x + 1>>>(totals + threadIdx.x, __shfl_xor_sync(0xF, threadIdx.x + 1, 1));
}

__global__ void errors(int* results) {
  count<<<1, threadIdx.x == 1 ? 2000 : 1>>>(results + 7, 1);
  __syncthreads();
  results[threadIdx.x] = cudaPeekAtLastError();
  results[threadIdx.x + 2] = cudaGetLastError();
  results[threadIdx.x + 4] = cudaGetLastError();
}

__global__ void bad_flags(int* results) {
  cudaStream_t stream;
  cudaEvent_t event;
  void* memory;
  results[0] = cudaStreamCreateWithFlags(&stream, cudaStreamDefault);
  results[1] = cudaEventCreateWithFlags(&event, cudaEventDefault);
  results[2] = cudaMalloc(&memory, size_t{1} << 40);
  results[3] = cudaGetLastError();
  count<<<0, 1>>>(results + 7, 1);
  results[4] = cudaGetLastError();
  count<<<1, 1, 1 << 20>>>(results + 7, 1);
  results[5] = cudaGetLastError();
}

template <int width>
__global__ void tree(int* leaves, int depth) {
  if (depth == 0) {
    atomicAdd(leaves, 1);
  } else {
    tree<width><<<1, width>>>(leaves, depth - 1);
  }
}

__global__ void chain(int* links, int left) {
  ++*links;
  if (left > 1) chain<<<1, 1, 0, cudaStreamTailLaunch>>>(links, left - 1);
}

__global__ void speak(int depth) {
  printf("depth %d\n", depth);
  if (depth < 2) speak<<<1, 1, 0, cudaStreamTailLaunch>>>(depth + 1);
}

int main() {
  Results<> results(8);
  in_order<<<3, 2>>>(results);
  append<<<1, 1>>>(results, 7);
  results.print("in order");
  tails<<<1, 1>>>(results);
  results.print("tails");
  int** kept;
  OK(cudaMalloc(&kept, sizeof(int*)));
  streams_and_memory<<<1, 1>>>(results, kept);
  results.print("streams and memory");
  OK(cudaFree(kept));
  shuffled_arguments<<<1, 4>>>(results);
  results.print("shuffled arguments");
  errors<<<1, 2>>>(results);
  results.print("errors");
  bad_flags<<<1, 1>>>(results);
  results.print("bad flags");
  tree<4><<<1, 1>>>(results, 5);
  chain<<<1, 1>>>(results + 1, 1000);
  results.print("wide and deep");
  speak<<<1, 1>>>(0);
  finish();

  cudaGraph_t graph;
  cudaGraphExec_t exec;
  OK(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
  append_later<<<1, 1, 0, cudaStreamPerThread>>>(results, 1);
  append<<<1, 1, 0, cudaStreamPerThread>>>(results, 2);
  OK(cudaStreamEndCapture(cudaStreamPerThread, &graph));
  OK(cudaGraphInstantiate(&exec, graph));
  OK(cudaGraphLaunch(exec, 0));
  results.print("in a graph");
}
