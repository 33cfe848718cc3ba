#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "cases.hpp"

static const char* source = R"(
  #define KERNEL __kernel void
  #define GLOBAL __global
  #define SHARED __local
  #define BARRIER barrier(CLK_LOCAL_MEM_FENCE)
  #define THREAD(name, axis) get_local_id(axis)
  #define BLOCK(name, axis) get_group_id(axis)
  #define SIZE(name, axis) get_local_size(axis)
  #define BLOCKS(name, axis) get_num_groups(axis)
  #define ATOMIC_ADD atomic_add
  #define half half_of_block
  #include "kernels.inc"
)";

int main(int argc, char** argv) {
  const Settings settings(argc, argv);
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  clGetPlatformIDs(1, &platform, nullptr);
  clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, nullptr);
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, nullptr);
  cl_program program = clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
  if (clBuildProgram(program, 1, &device, "-I" KERNEL_FOLDER, nullptr, nullptr) != CL_SUCCESS)
    return 1;

  for (const Case& one : settings.cases()) {
    std::vector<unsigned> values = input_for(one);
    std::vector<unsigned> results(values.size() / 2);
    const size_t bytes = results.size() * sizeof(unsigned);
    cl_mem in = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 2 * bytes, values.data(), nullptr);
    cl_mem out = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, results.data(), nullptr);
    cl_kernel kernel = clCreateKernel(program, one.name, nullptr);
    clSetKernelArg(kernel, 0, sizeof in, &in);
    clSetKernelArg(kernel, 1, sizeof out, &out);
    clSetKernelArg(kernel, 2, sizeof one.side, &one.side);
    const size_t block[] = {one.block[0], one.block[1]};
    const size_t all[] = {block[0] * one.blocks(0), block[1] * one.blocks(1)};
    const double seconds = settings.best_time([&] {
      clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, all, block, 0, nullptr, nullptr);
      clFinish(queue);
    });
    clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, results.data(), 0, nullptr, nullptr);
    report(one, seconds, results);
  }
}
