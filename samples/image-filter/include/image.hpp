#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>
#include <stdexcept>
#include <type_traits>
#include <vector>

template <typename T>
constexpr bool is_pixel = std::is_same_v<T, std::uint8_t> || std::is_same_v<T, float>;

inline void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

// What a kernel gets: it owns nothing, and `stride` counts pixels.
template <typename T>
struct View {
  T* pixels;
  size_t stride;
  int width, height;
};

template <typename T>
class DeviceImage {
  static_assert(is_pixel<T>, "add this type to is_pixel, and to the end of src/kernels.cu");

 public:
  DeviceImage(int width, int height) : view_{nullptr, 0, width, height} {
    void* memory = nullptr;
    check(cudaMallocPitch(&memory, &pitch_, row_bytes(), height));
    view_ = {static_cast<T*>(memory), pitch_ / sizeof(T), width, height};
  }
  ~DeviceImage() { cudaFree(view_.pixels); }
  DeviceImage(const DeviceImage&) = delete;
  DeviceImage& operator=(const DeviceImage&) = delete;

  const View<T>& view() const { return view_; }

  void upload(const std::vector<T>& pixels) {
    if (pixels.size() != size()) throw std::invalid_argument("the image has another size");
    check(cudaMemcpy2D(
        view_.pixels, pitch_, pixels.data(), row_bytes(), row_bytes(), view_.height,
        cudaMemcpyHostToDevice));
  }

  std::vector<T> download() const {
    std::vector<T> pixels(size());
    check(cudaMemcpy2D(
        pixels.data(), row_bytes(), view_.pixels, pitch_, row_bytes(), view_.height,
        cudaMemcpyDeviceToHost));
    return pixels;
  }

 private:
  size_t size() const { return static_cast<size_t>(view_.width) * view_.height; }
  size_t row_bytes() const { return view_.width * sizeof(T); }

  View<T> view_;
  size_t pitch_ = 0;
};

// Reads an image through the texture unit, which repeats the edge pixels by itself.
template <typename T>
class Texture {
 public:
  explicit Texture(const DeviceImage<T>& image) : view_(image.view()) {
    const auto kind =
        std::is_integral_v<T> ? cudaChannelFormatKindUnsigned : cudaChannelFormatKindFloat;
    cudaResourceDesc resource{};
    resource.resType = cudaResourceTypePitch2D;
    resource.res.pitch2D.devPtr = view_.pixels;
    resource.res.pitch2D.desc = cudaCreateChannelDesc(8 * sizeof(T), 0, 0, 0, kind);
    resource.res.pitch2D.width = view_.width;
    resource.res.pitch2D.height = view_.height;
    resource.res.pitch2D.pitchInBytes = view_.stride * sizeof(T);
    cudaTextureDesc sampling{};
    sampling.addressMode[0] = sampling.addressMode[1] = cudaAddressModeClamp;
    check(cudaCreateTextureObject(&object_, &resource, &sampling, nullptr));
  }
  ~Texture() { cudaDestroyTextureObject(object_); }
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;

  const View<T>& view() const { return view_; }
  cudaTextureObject_t object() const { return object_; }

 private:
  View<T> view_;
  cudaTextureObject_t object_ = 0;
};
