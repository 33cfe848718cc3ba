#include "histogram.h"

int histogram(const unsigned char* bytes, size_t n, unsigned counts[256]) {
#ifdef HAVE_CUDA
  if (histogram_on_gpu(bytes, n, counts)) return 1;
#endif
  for (int value = 0; value < 256; ++value) counts[value] = 0;
  for (size_t i = 0; i < n; ++i) ++counts[bytes[i]];
  return 0;
}
