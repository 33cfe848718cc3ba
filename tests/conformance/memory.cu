#include <vector>

#include "common.cuh"

__global__ void number(cudaPitchedPtr volume) {
  char* row =
      static_cast<char*>(volume.ptr) + (blockIdx.y * volume.ysize + blockIdx.x) * volume.pitch;
  reinterpret_cast<int*>(row)[threadIdx.x] = 100 * blockIdx.y + 10 * blockIdx.x + threadIdx.x;
}

__global__ void increment(int* values) { ++values[threadIdx.x]; }

void describe(const char* name, const void* pointer) {
  cudaPointerAttributes attributes;
  OK(cudaPointerGetAttributes(&attributes, pointer));
  printf("%s: type %d, device %d, host pointer %d\n", name, attributes.type, attributes.device,
         attributes.hostPointer == pointer);
}

int main() {
  Results<> out(60);
  int *device, *pinned, *mapped;
  int plain[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  OK(cudaMalloc(&device, sizeof plain));
  OK(cudaHostAlloc(&pinned, sizeof plain, cudaHostAllocMapped));
  printf("aligned: %d\n", reinterpret_cast<size_t>(device) % 256 == 0);
  OK(cudaMemcpy(device, plain, sizeof plain, cudaMemcpyHostToDevice));
  OK(cudaMemset(device + 1, 1, 5));
  OK(cudaMemcpy(device + 6, device, 8, cudaMemcpyDeviceToDevice));
  OK(cudaMemcpy(pinned, device, sizeof plain, cudaMemcpyDefault));
  OK(cudaHostGetDevicePointer(&mapped, pinned, 0));
  increment<<<1, 8>>>(mapped);
  OK(cudaMemcpyAsync(out, mapped, sizeof plain, cudaMemcpyDefault));
  out.print("linear");
  describe("device", device + 1);
  describe("pinned", pinned);
  describe("managed", out);
  describe("plain", plain);

  cudaPitchedPtr volume;
  const cudaExtent size = make_cudaExtent(5 * sizeof(int), 4, 3);
  OK(cudaMalloc3D(&volume, size));
  printf("pitch %zu\n", volume.pitch);
  number<<<dim3(4, 3), 5>>>(volume);
  OK(cudaMemset2D(volume.ptr, volume.pitch, 0, 8, 2));
  OK(cudaMemcpy2D(out, 12, volume.ptr, volume.pitch, 12, 3, cudaMemcpyDeviceToHost));
  out.print("2D", 9);
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = volume;
  copy.srcPos = make_cudaPos(sizeof(int), 1, 1);
  copy.dstPtr = make_cudaPitchedPtr(out, 8, 2, 2);
  copy.extent = make_cudaExtent(8, 2, 2);
  copy.kind = cudaMemcpyDefault;
  OK(cudaMemcpy3D(&copy));
  out.print("3D");
  OK(cudaMemset3D(volume, 2, size));
  OK(cudaMemcpy3D(&copy));
  out.print("3D fill", 1);

  std::vector<int> own(4096, 1);
  SHOW(cudaHostRegister(own.data(), 16384, cudaHostRegisterDefault));
  SHOW(cudaHostRegister(own.data(), 16384, cudaHostRegisterDefault));
  describe("registered", own.data());
  SHOW(cudaHostUnregister(own.data()));
  SHOW(cudaHostUnregister(own.data()));

  void* nothing = &out;
  SHOW(cudaMalloc(&nothing, 0));
  printf("null: %d\n", nothing == nullptr);
  SHOW(cudaMalloc(&nothing, size_t{1} << 50));
  SHOW(cudaMalloc(nullptr, 4));
  SHOW(cudaMallocManaged(&nothing, 0));
  SHOW(cudaMallocManaged(&nothing, 4, 99));
  SHOW(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(nullptr, plain, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, nullptr, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, own.data(), 4096, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(own.data(), device + 1, sizeof plain, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(plain, device, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, plain, 4, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(device, device + 1, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, device + 1, 4, cudaMemcpyDeviceToHost));
  SHOW(cudaMemcpy(plain, plain + 1, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(plain, plain + 1, 4, cudaMemcpyHostToHost));
  SHOW(cudaMemcpy(device, plain, 4, cudaMemcpyDeviceToDevice));
  SHOW(cudaMemcpy(pinned, plain, 4, cudaMemcpyHostToDevice));
  SHOW(cudaMemcpy(device, plain, 4, static_cast<cudaMemcpyKind>(7)));
  SHOW(cudaMemcpy2D(device, 4, plain, 8, 8, 2, cudaMemcpyHostToDevice));
  SHOW(cudaMemset(device, 0, 4096));
  SHOW(cudaMemset(plain, 0, 4));
  SHOW(cudaMemset(pinned, 0, 4));
  SHOW(cudaHostGetDevicePointer(&mapped, plain, 0));
  SHOW(cudaFree(nullptr));
  SHOW(cudaFree(plain));
  SHOW(cudaFree(device + 1));
  SHOW(cudaFree(pinned));
  SHOW(cudaFreeHost(device));
  SHOW(cudaFreeHost(pinned));
  SHOW(cudaFree(device));
  SHOW(cudaFree(device));
  SHOW(cudaFree(volume.ptr));
}
