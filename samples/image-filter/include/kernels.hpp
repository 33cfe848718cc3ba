// The wrappers that src/kernels.cu defines.
#pragma once

#include "image.hpp"

constexpr int largest_radius = 8;

cudaError_t upload_taps(const float* values, int count);

// Reads through `texture`, unless that is 0.
template <typename In, typename Out>
cudaError_t launch_filter(View<In> in, cudaTextureObject_t texture, View<Out> out, int radius);
