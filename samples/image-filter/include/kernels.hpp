// The wrapper that src/kernels.cu defines.
#pragma once

#include <vector>

#include "image.hpp"

constexpr int largest_radius = 8;

// Reads through `texture`, unless that is 0.
template <typename In, typename Out>
cudaError_t launch_filter(
    View<In> in, cudaTextureObject_t texture, View<Out> out, const std::vector<float>& taps);
