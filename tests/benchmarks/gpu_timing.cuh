// What the benchmarks on a GPU share.
#pragma once

#include <algorithm>
#include <cstdio>
#include <cstdlib>

inline void require_success(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::printf("CUDA failed: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

// The best of five batches of twenty runs, in milliseconds a run.
template <typename Run>
float time_of(Run run) {
  cudaEvent_t start, stop;
  require_success(cudaEventCreate(&start));
  require_success(cudaEventCreate(&stop));
  float best = 1e9;
  for (int batch = 0; batch < 5; ++batch) {
    cudaEventRecord(start);
    for (int i = 0; i < 20; ++i) run();
    cudaEventRecord(stop);
    require_success(cudaEventSynchronize(stop));
    float taken = 0;
    cudaEventElapsedTime(&taken, start, stop);
    best = std::min(best, taken / 20);
  }
  return best;
}

template <typename Ours, typename Peer>
void compare(const char* title, Ours ours, Peer peer) {
  const float mine = time_of(ours), theirs = time_of(peer);
  std::printf("%s: %.3f ms against %.3f ms, %.1f%% of its speed\n", title, mine, theirs,
              100 * theirs / mine);
}
