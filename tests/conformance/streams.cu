#include <thread>
#include <vector>

#include "common.cuh"

__global__ void append(int* number, int digit) { *number = *number * 10 + digit; }
__global__ void add_all(int* total) {
  __shared__ int sum;
  if (threadIdx.x == 0) sum = 0;
  __syncthreads();
  atomicAdd(&sum, threadIdx.x);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(total, sum);
}

int work_on_own_stream(int rounds) {
  cudaStream_t stream;
  int *total, result = 0;
  OK(cudaStreamCreate(&stream));
  OK(cudaMallocAsync(&total, sizeof(int), stream));
  OK(cudaMemsetAsync(total, 0, sizeof(int), stream));
  for (int i = 0; i < rounds; ++i) add_all<<<4, 64, 0, stream>>>(total);
  OK(cudaMemcpyAsync(&result, total, sizeof result, cudaMemcpyDeviceToHost, stream));
  OK(cudaFreeAsync(total, stream));
  OK(cudaStreamSynchronize(stream));
  OK(cudaStreamDestroy(stream));
  return result;
}

int main() {
  int* number;
  OK(cudaMallocHost(&number, sizeof(int)));
  *number = 0;
  cudaStream_t first, second;
  cudaEvent_t start, done, untimed, unused;
  OK(cudaStreamCreate(&first));
  OK(cudaStreamCreateWithPriority(&second, cudaStreamNonBlocking, -1));
  OK(cudaEventCreate(&start));
  OK(cudaEventCreate(&done));
  OK(cudaEventCreate(&unused));
  OK(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));

  OK(cudaEventRecord(start, first));
  append<<<1, 1, 0, first>>>(number, 1);
  OK(cudaLaunchHostFunc(first, [](void* data) { *static_cast<int*>(data) += 1; }, number));
  OK(cudaEventRecord(untimed, first));
  OK(cudaStreamWaitEvent(second, untimed));
  append<<<1, 1, 0, second>>>(number, 3);
  OK(cudaStreamAddCallback(
      second,
      [](cudaStream_t, cudaError_t status, void* data) {
        printf("callback: %d, status %d\n", *static_cast<int*>(data), status);
      },
      number, 0));
  OK(cudaEventRecord(done, second));
  OK(cudaEventSynchronize(done));
  append<<<1, 1, 0, cudaStreamPerThread>>>(number, 4);
  append<<<1, 1, 0, cudaStreamLegacy>>>(number, 5);
  finish();

  float time = -1;
  unsigned flags;
  int priority;
  OK(cudaEventElapsedTime(&time, start, done));
  OK(cudaStreamGetFlags(second, &flags));
  OK(cudaStreamGetPriority(second, &priority));
  printf("number %d, time passed %d, flags %u, priority %d\n", *number, time > 0, flags, priority);
  SHOW(cudaStreamQuery(first));
  SHOW(cudaEventQuery(done));
  SHOW(cudaEventQuery(unused));
  SHOW(cudaEventElapsedTime(&time, start, unused));
  SHOW(cudaEventElapsedTime(&time, start, untimed));
  SHOW(cudaEventRecord(nullptr));
  SHOW(cudaStreamDestroy(nullptr));
  SHOW(cudaStreamCreateWithFlags(&first, 99));
  SHOW(cudaEventCreateWithFlags(&unused, 99));
  cudaGetLastError();
  OK(cudaFreeHost(number));

  std::vector<int> totals(4);
  std::vector<std::thread> threads;
  for (int i = 0; i < 4; ++i)
    threads.emplace_back([&, i] { totals[i] = work_on_own_stream(20 + i); });
  for (std::thread& thread : threads) thread.join();
  printf("host threads: %d %d %d %d\n", totals[0], totals[1], totals[2], totals[3]);

  cudaMemPoolProps properties = {};
  cudaMemPool_t pool = nullptr;
  SHOW(cudaMemPoolCreate(&pool, &properties));
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  SHOW(cudaMemPoolCreate(&pool, &properties));
  cudaStreamCaptureMode mode = cudaStreamCaptureModeRelaxed;
  OK(cudaThreadExchangeStreamCaptureMode(&mode));
  printf("the capture mode was %d\n", mode);
  SHOW(cudaDeviceReset());
  SHOW(cudaMallocFromPoolAsync(&number, sizeof(int), pool, nullptr));
  SHOW(cudaFreeAsync(number, nullptr));
  SHOW(cudaMemPoolDestroy(pool));
  cudaGetLastError();
  printf("after a reset: %d\n", work_on_own_stream(1));
}
