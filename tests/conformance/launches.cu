#include <utility>

#include "common.cuh"

__global__ void put(int* out, int value = 7) { out[global_index()] = value; }
__global__ void overloaded(int* out, int value) { *out = value; }
__global__ void overloaded(int* out, float value) { *out = -value; }
__global__ void unnamed(int, int* out, const char*, unsigned long, float[], void (*)(int)) {
  *out = 1;
}
__global__ void pointer_or_null(int* out, const int* maybe) { *out = maybe == nullptr; }
extern "C" __global__ void __launch_bounds__(64, 2) with_c_linkage(int out[]) { out[0] = 5; }
__global__ static void declared_first(int* out);
void __global__ qualifier_last(int* __restrict__ out) { *out = sizeof __func__; }

template <typename T, int scale = 1>
__global__ void scaled(T* out, T value) {
  out[threadIdx.x] = value * scale;
}
template <>
__global__ void scaled<int, 9>(int* out, int) {
  *out = 999;
}
template <typename... Values>
__global__ void count(int* out, Values... values) {
  const int all[] = {0, static_cast<int>(values)...};
  for (int value : all) *out += value;
}
template <typename T>
struct Box {
  T value;
};
template <typename T>
__global__ void unbox(int* out, T box) {
  *out = sizeof box;
}
template <typename T>
int size_of(int) {
  return sizeof(T);
}

struct Pair {
  int first, second;
};
struct Large {
  int values[500];
};
struct Counted {
  Counted() = default;
  __host__ __device__ Counted(const Counted& other) : value(other.value) {}
  int value = 3;
};
__global__ void changes_arguments(int* out, Pair pair, int n, Counted counted, const Large large) {
  out += threadIdx.x;
  pair.first += threadIdx.x;
  counted.value += ++n;
  __syncthreads();
  *out = pair.first + pair.second + counted.value + large.values[threadIdx.x];
}

namespace outer {
namespace {
namespace inner {
__global__ void nested(int* out) { *out = 11; }
}  // namespace inner
}  // namespace
}  // namespace outer

__global__ void coordinates(int* out) {
  const int block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
  const int thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  out[block * 30 + thread] = scramble(block) ^ (threadIdx.x << 16 | threadIdx.y << 8 | threadIdx.z);
}

template <typename Kernel, typename... Arguments>
void forward(Kernel kernel, Arguments&&... arguments) {
  kernel<<<1, 2>>>(std::forward<Arguments>(arguments)...);
}

struct Table {
  void (*kernel)(int*, int);
};
struct Printer {};
template <typename T>
int operator<<(Printer, T) {
  return 4;
}

#define LAUNCH(kernel, ...) kernel<<<1, 3>>>(__VA_ARGS__)

int main() {
  Results<> out(720);
  put<<<2, 2>>>(out);
  out.print("default argument");
  // clang-format off
  put << <1, 4 >> > (out, 1); out.print("spaced");
  put
      <<<dim3(1),  // a comment
         {5, 1, 1}, 0,
         0>>>
      (out, 2);
  // clang-format on
  out.print("several lines");
  LAUNCH(put, out, 3);
  out.print("macro");
  overloaded<<<1, 1>>>(out, 4);
  overloaded<<<1, 1>>>(out + 1, 4.0f);
  out.print("overloads");
  unnamed<<<1, 1>>>(0, out, "<<<", 0, nullptr, nullptr);
  pointer_or_null<<<1, 1>>>(out + 1, NULL);
  with_c_linkage<<<1, 1>>>(out + 2);
  declared_first<<<1, 1>>>(out + 3);
  qualifier_last<<<1, 1>>>(out + 4);
  ::outer::inner::nested<<<1, 1>>>(out + 5);
  out.print("declarations");

  scaled<<<1, 2>>>(out.get(), 2);
  // clang-format off
  scaled<int, (8 >> 1)><<<1, 256 >> 7>>>(out + 2, 2);
  // clang-format on
  scaled<int, 9><<<1, 1>>>(out + 4, 0);
  count<<<1, 1>>>(out + 5);
  count<<<1, 1>>>(out + 6, 1, 2.0, 'a');
  unbox<Box<Box<short>>><<<size_of<Box<Box<char>>>(0), 1>>>(out + 7, {});
  out.print("templates");

  Large large;
  for (int i = 0; i < 500; ++i) large.values[i] = 100 * i;
  changes_arguments<<<1, 40>>>(out, {1, 2}, 10, Counted(), large);
  out.print("own copies");

  Table tables[] = {{put}, {overloaded}};
  Table* table = tables;
  if (out[0] == 0)
    (*table->kernel)<<<1, 1>>>(out, 1);
  else
    put<<<1, 1>>>(out);
  tables[1].kernel<<<1, 1>>>(out + 1, 2);
  forward(put, out + 2, 3);
  put<<<1, 1>>>(out + 4, 4), put<<<1, 1>>>(out + 5, operator<< <int>(Printer(), 0));
  int* last = out + 6;
  int value = 6;
  void* arguments[] = {&last, &value};
  OK(cudaLaunchKernel(put, 1, 2, arguments, 0, nullptr));
  out.print("pointers");

  cudaLaunchConfig_t launch = {};
  launch.gridDim = 0;
  SHOW(cudaLaunchKernelEx(&launch, put, last, 7));
  launch.gridDim = 1;
  SHOW(cudaLaunchKernelEx(&launch, put, last, short{8}));
  SHOW(cudaGetLastError());
  out.print("with a configuration");

  coordinates<<<dim3(2, 3, 4), dim3(5, 3, 2)>>>(out);
  out.print("three dimensions", 0);

  int* data = out;
  call_with_index<<<2, 2>>>([=] __device__(int i) { data[i] = i * value; });
  auto both = [] __host__ __device__(int i) -> int { return i + 1; };
  call_with_index<<<1, 2>>>([=] __device__(int i) { data[4 + i] = [&] { return both(i); }(); });
  out.print("lambdas");
}

__global__ static void declared_first(int* out) { *out = 9; }
