#pragma once

#include <vector>

#include "image.hpp"
#include "kernels.hpp"

// Applies one set of taps down the columns and then along the rows. Edge pixels are repeated.
class SeparableFilter {
 public:
  // An odd number of taps, 17 at most.
  explicit SeparableFilter(std::vector<float> taps);
  static SeparableFilter gaussian(int radius);

  const std::vector<float>& taps() const { return taps_; }

  template <typename In, typename Out>
  void apply(const DeviceImage<In>& in, DeviceImage<Out>& out) const {
    run(in.view(), 0, out.view());
  }

  template <typename In, typename Out>
  void apply(const Texture<In>& in, DeviceImage<Out>& out) const {
    run(in.view(), in.object(), out.view());
  }

 private:
  template <typename In, typename Out>
  void run(View<In> in, cudaTextureObject_t texture, View<Out> out) const {
    if (in.width != out.width || in.height != out.height)
      throw std::invalid_argument("the images differ in size");
    if (static_cast<void*>(in.pixels) == out.pixels)
      throw std::invalid_argument("an image cannot be filtered in place");
    check(launch_filter(in, texture, out, taps_));
  }

  std::vector<float> taps_;
};
