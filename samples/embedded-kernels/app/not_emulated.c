// Takes the place of the program where the toolkit is cuweld's emulator.
#include <stdio.h>

int main(void) {
  puts("This sample needs a GPU: the emulator has no driver API and no NVRTC.");
  // CTest reports this status as a skip.
  return 77;
}
