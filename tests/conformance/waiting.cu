// However a loop waits for memory, the thread that will change it gets to run.
#include "common.cuh"

struct Flag {
  volatile int value;
  __device__ bool operator!() const { return value == 0; }
};

template <typename Pointer>
__device__ void wait_through(Pointer flag) {
  while (*flag == 0) {
  }
}
template <typename T>
__device__ void count_while_waiting(T& flag, int* turns) {
  for (*turns = 0; flag == 0; ++*turns) {
  }
}
__device__ void wait_by_reference(volatile int& flag) {
  do {
  } while (!flag);
}

__device__ bool wait_in_way(int way, Flag* flag) {
  int turns = 0;
  bool seen = false;
  switch (way) {
    case 0:
      while (flag->value == 0) {
      }
      return true;
    case 1:
      wait_by_reference(flag->value);
      return true;
    case 2:
      for (int i = 0; i < 100000000; ++i) {
        if (flag->value) return true;
      }
      return false;
    case 3:
      for (int i = 0; i < 100000000 && !seen; ++i) seen = flag->value;
      return seen;
    case 4:
    again:
      if (flag->value == 0) goto again;
      return true;
    case 5:
      wait_through(&flag->value);
      return true;
    case 6:
      count_while_waiting(flag->value, &turns);
      return true;
    case 7:
      while (const bool is_clear = !*flag) turns += is_clear;
      return true;
    case 8:
      while (turns < 3) {
        if (flag->value) ++turns;
      }
      return true;
    default:
      [&] {
        while (!*flag) continue;
      }();
      return true;
  }
}

// The first thread waits for the last, which is in a later warp or a later block.
__global__ void signal(int way, Flag* flag, int* out) {
  if (global_index() == 0) {
    out[way] = wait_in_way(way, flag);
  } else if (global_index() == gridDim.x * blockDim.x - 1) {
    flag->value = 1;
  }
}

int main() {
  constexpr int ways = 10;
  Results<> out(ways);
  Results<Flag> flags(2 * ways);
  for (int way = 0; way < ways; ++way) signal<<<1, 64>>>(way, flags + way, out);
  out.print("within a block", ways);
  for (int way = 0; way < ways; ++way) signal<<<2, 1>>>(way, flags + ways + way, out);
  out.print("between blocks", ways);
}
