#include <stdio.h>
#include <stdlib.h>

#include "fall.h"

int main(void) {
  // One Earth radius up, gravity is a quarter as strong.
  double heights[] = {0, 6.371e6};
  if (fall_for_a_second(heights, 2) != 0) return EXIT_FAILURE;
  const double low = -heights[0], high = 6.371e6 - heights[1];
  printf("Fell %.3f m at the surface and %.3f m one radius up\n", low, high);
  return low > 4.904 && low < 4.906 && high > 1.226 && high < 1.227 ? EXIT_SUCCESS : EXIT_FAILURE;
}
