#ifndef HISTOGRAM_H
#define HISTOGRAM_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

// Counts how often each byte occurs. Returns 1 if the GPU did the work, and 0 if the CPU did.
int histogram(const unsigned char* bytes, size_t n, unsigned counts[256]);

// Exists only in a build with CUDA. Returns 0 if it could not do the work.
int histogram_on_gpu(const unsigned char* bytes, size_t n, unsigned counts[256]);

#ifdef __cplusplus
}
#endif

#endif
