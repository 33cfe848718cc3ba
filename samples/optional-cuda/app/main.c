#include <stdio.h>
#include <stdlib.h>

#include "histogram.h"

enum { copies = 4000, n = 251 * copies };

int main(int argc, char** argv) {
  static unsigned char bytes[n];
  unsigned counts[256];
  for (int i = 0; i < n; ++i) bytes[i] = (unsigned char)(i % 251);
  const int on_gpu = histogram(bytes, n, counts);

  int right = 0;
  for (int value = 0; value < 256; ++value) right += counts[value] == (value < 251 ? copies : 0u);
  printf("%s: %d of 256 counts match\n", on_gpu ? "With CUDA" : "On the CPU", right);
  if (argc > 1 && !on_gpu) printf("%s was given, and no GPU was used\n", argv[1]);
  return right == 256 && (on_gpu || argc == 1) ? EXIT_SUCCESS : EXIT_FAILURE;
}
