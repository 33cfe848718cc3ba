// Each case has a fault when run as `pairs NAME faulty THREADS`, and none as `pairs NAME mended
// ...`. The comment FAULT NAME marks a line that the report must name.

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

static bool faulty;
static int threads;

template <typename T = int>
T* zeros(size_t count) {
  T* memory = nullptr;
  cudaMalloc(&memory, count * sizeof(T));
  cudaMemset(memory, 0, count * sizeof(T));
  return memory;
}

__global__ void write_at(int* x, int shift) { x[threadIdx.x + shift] = 1; }  // FAULT global-write
__global__ void read_at(const int* x, int* y, int shift) {
  y[threadIdx.x] = x[static_cast<int>(threadIdx.x) + shift];  // FAULT global-read freed unwritten
}
__global__ void shared_overrun(int* y, int shift) {
  __shared__ int tile[1024], next[1024];
  next[threadIdx.x] = 0;
  tile[threadIdx.x + 1024 - blockDim.x + shift] = 1;  // FAULT shared-overrun
  __syncthreads();
  y[threadIdx.x] = tile[1023] + next[0];
}
__global__ void dynamic_overrun(int* y, int shift) {
  extern __shared__ int row[];
  row[threadIdx.x + shift] = 1;  // FAULT dynamic-overrun
  __syncthreads();
  y[threadIdx.x] = row[blockDim.x - 1];
}
__constant__ int before[4], taps[4], after[4];
__global__ void constant_overrun(int* y, int shift) {
  y[threadIdx.x] = before[0] + taps[3 + shift] + after[0];  // FAULT constant-overrun
}
__global__ void in_row(int* x, size_t pitch, int column) {
  x[threadIdx.x * pitch / sizeof(int) + column] = 1;  // FAULT pitched-overrun
}
__global__ void as_vector(const float* x, float4* y, int shift) {
  const float4 four = reinterpret_cast<const float4*>(x + shift)[threadIdx.x];  // FAULT misaligned
  y[threadIdx.x] = four;
}
__global__ void reverse(int* y, bool skip) {
  __shared__ int tile[1024];
  tile[threadIdx.x] = 0;
  __syncthreads();
  tile[threadIdx.x] = threadIdx.x + 1;  // FAULT shared-race
  if (!skip) __syncthreads();
  y[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];  // FAULT shared-race
}
__global__ void swap_in_warp(int* y, bool skip) {
  __shared__ int tile[1024];
  tile[threadIdx.x] = 0;
  __syncthreads();
  tile[threadIdx.x] = threadIdx.x + 1;  // FAULT warp-race
  if (!skip) __syncwarp();
  y[threadIdx.x] = tile[threadIdx.x ^ 1];  // FAULT warp-race
}
__global__ void count(int* total, bool plain) {
  if (plain) *total += 1;  // FAULT global-race block-race
  if (!plain) atomicAdd(total, 1);
}
__global__ void add_one(int* x) { x[threadIdx.x] += 1; }  // FAULT stream-race host-memory
__global__ void unwritten_shared(int* y, int limit) {
  __shared__ int tile[1024];
  if (threadIdx.x < limit) tile[threadIdx.x] = 1;
  __syncthreads();
  y[threadIdx.x] = tile[threadIdx.x];  // FAULT unwritten-shared
}
__global__ void two_barriers(int* y, unsigned limit) {
  if (threadIdx.x < limit) {
    __syncthreads();  // FAULT two-barriers
    y[threadIdx.x] = 1;
  } else {
    y[threadIdx.x] = 2;
    __syncthreads();  // FAULT two-barriers
  }
}
__global__ void skipped_barrier(int* y, unsigned limit) {
  if (threadIdx.x < limit) __syncthreads();  // FAULT skipped-barrier
  y[threadIdx.x] = 1;
}
__global__ void own_lane(int* y, unsigned mask) {
  if (threadIdx.x % 32 <= 16) __syncwarp(mask);  // FAULT warp-mask
  y[threadIdx.x] = 1;
}
__global__ void half_warp(int* y, unsigned mask) {
  int value = 1;
  if (threadIdx.x % 32 < 16) value = __shfl_xor_sync(mask, value, 1);  // FAULT absent-lanes
  y[threadIdx.x] = value;
}
// A plain read is harmless as the first guess of a compare-and-swap.
__global__ void guess(int* total, bool plain) {
  int old = *total;                      // FAULT atomic-and-plain
  if (plain) atomicAdd(total, old + 1);  // FAULT atomic-and-plain
  for (int seen = ~old; !plain && seen != old;) {
    seen = old;
    old = atomicCAS(total, seen, seen + 1);
  }
}
__device__ unsigned finished;
__global__ void last_block(int* parts, int* sum, bool skip) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = blockIdx.x + 1;  // FAULT missing-fence
    if (!skip) __threadfence();
    is_last = atomicInc(&finished, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (is_last && threadIdx.x < gridDim.x)
    atomicAdd(sum, parts[threadIdx.x]);  // FAULT missing-fence
  if (is_last && threadIdx.x == 0) finished = 0;
}
struct Padded {
  char tag;
  double value;
};
// Correct as it stands: neighbouring bytes, one flag for all, and a struct with padding.
__global__ void harmless(char* bytes, int* flag, Padded* from, Padded* to, int step) {
  bytes[threadIdx.x] = static_cast<char>(threadIdx.x);
  *flag = 1 + step * threadIdx.x;  // FAULT different-values
  from[threadIdx.x].tag = 1;
  from[threadIdx.x].value = 2;
  __syncthreads();
  const Padded copy = from[blockDim.x - 1 - threadIdx.x];
  to[threadIdx.x] = copy;
}

static void use_freed() {
  int *x = zeros(threads), *y = zeros(threads);
  if (faulty) cudaFree(x);
  read_at<<<1, threads>>>(x, y, 0);
}

static void read_unwritten() {
  int* x = nullptr;
  cudaMalloc(&x, threads * sizeof(int));
  cudaMemset(x, 0, (threads - faulty) * sizeof(int));
  read_at<<<1, threads>>>(x, zeros(threads), 0);
}

static void overrun_row() {
  int* x = nullptr;
  size_t pitch = 0;
  cudaMallocPitch(&x, &pitch, 10 * sizeof(int), threads);
  in_row<<<1, threads>>>(x, pitch, 9 + faulty);
}

static void race_streams() {
  int* x = zeros(threads);
  cudaStream_t first, second;
  cudaEvent_t done;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEventCreate(&done);
  add_one<<<1, threads, 0, first>>>(x);
  cudaEventRecord(done, first);
  if (!faulty) cudaStreamWaitEvent(second, done);
  add_one<<<1, threads, 0, second>>>(x);
}

static void touch_device_memory() {
  int *x = zeros(threads), value = 0;
  if (faulty) value = x[1];  // FAULT host-access
  if (!faulty) cudaMemcpy(&value, x, sizeof value, cudaMemcpyDeviceToHost);
  std::printf("%d\n", value);
}

static void read_early() {
  int *x = zeros(threads), *pinned = nullptr;
  cudaMallocHost(&pinned, threads * sizeof(int));
  cudaMemcpyAsync(pinned, x, threads * sizeof(int), cudaMemcpyDeviceToHost);  // FAULT early-read
  if (!faulty) cudaStreamSynchronize(nullptr);
  std::printf("%d\n", pinned[threads - 1]);  // FAULT early-read
}

static void read_registered_early() {
  std::vector<int> host(4096);
  cudaHostRegister(host.data(), 4096 * sizeof(int), 0);
  cudaMemcpyAsync(host.data(), zeros(4096), 4096 * sizeof(int), cudaMemcpyDeviceToHost);
  if (!faulty) cudaStreamSynchronize(nullptr);
  std::printf("%d\n", host[2000]);  // FAULT early-registered
  cudaHostUnregister(host.data());
}

static void overrun_on_host() {
  int* managed = nullptr;
  cudaMallocManaged(&managed, threads * sizeof(int));
  managed[threads - 1 + faulty] = 1;  // FAULT managed-overrun
}

static void store_values() {
  Padded* structs = nullptr;
  cudaMalloc(&structs, 2 * threads * sizeof(Padded));
  harmless<<<1, threads>>>(zeros<char>(threads), zeros(1), structs, structs + threads, faulty);
  std::vector<Padded> result(threads);
  cudaMemcpy(result.data(), structs + threads, threads * sizeof(Padded), cudaMemcpyDeviceToHost);
}

int main(int, char** argv) {
  const auto is = [&](const char* name) { return std::strcmp(argv[1], name) == 0; };
  faulty = std::strcmp(argv[2], "faulty") == 0;
  const int n = threads = std::atoi(argv[3]);
  int *x = zeros(n), *y = zeros(n);
  std::vector<int> on_host(n);
  if (is("global-write")) write_at<<<1, n>>>(x, faulty);
  if (is("global-read")) read_at<<<1, n>>>(x, y, -faulty);
  if (is("shared-overrun")) shared_overrun<<<1, n>>>(y, faulty);
  if (is("dynamic-overrun")) dynamic_overrun<<<1, n, n * sizeof(int)>>>(y, faulty);
  if (is("constant-overrun")) constant_overrun<<<1, n>>>(y, faulty);
  if (is("pitched-overrun")) overrun_row();
  if (is("freed")) use_freed();
  if (is("misaligned")) as_vector<<<1, n>>>(zeros<float>(4 * n + 4), zeros<float4>(n), 4 - faulty);
  if (is("shared-race")) reverse<<<1, n>>>(y, faulty);
  if (is("warp-race")) swap_in_warp<<<1, n>>>(y, faulty);
  if (is("global-race")) count<<<1, n>>>(x, faulty);
  if (is("block-race")) count<<<n, 1>>>(x, faulty);
  if (is("missing-fence")) last_block<<<8, n>>>(x, y, faulty);
  if (is("different-values")) store_values();
  if (is("stream-race")) race_streams();
  if (is("unwritten")) read_unwritten();
  if (is("unwritten-shared")) unwritten_shared<<<1, n>>>(y, n - faulty);
  if (is("host-access")) touch_device_memory();
  if (is("host-memory")) add_one<<<1, n>>>(faulty ? on_host.data() : x);
  if (is("early-read")) read_early();
  if (is("early-registered")) read_registered_early();
  if (is("managed-overrun")) overrun_on_host();
  if (is("atomic-and-plain")) guess<<<2, n>>>(x, faulty);
  if (is("absent-lanes")) half_warp<<<1, n>>>(y, faulty ? ~0U : 0xffff);
  if (is("two-barriers")) two_barriers<<<1, n>>>(y, faulty ? n / 2 : n);
  if (is("skipped-barrier")) skipped_barrier<<<1, n>>>(y, faulty ? n / 2 : n);
  if (is("warp-mask")) own_lane<<<1, n>>>(y, faulty ? 0xffff : 0x1ffff);
  cudaDeviceSynchronize();
  cudaDeviceReset();
}
