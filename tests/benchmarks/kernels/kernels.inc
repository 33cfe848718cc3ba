// Kernels that are written once for CUDA and OpenCL. `out` has n * n numbers, and `in` twice that.

KERNEL saxpy(GLOBAL const float* in, GLOBAL float* out, int n) {
  const int i = BLOCK(x, 0) * SIZE(x, 0) + THREAD(x, 0);
  if (i < n * n) out[i] = 2 * in[i] + in[n * n + i];
}

KERNEL stencil(GLOBAL const float* in, GLOBAL float* out, int n) {
  const int x = BLOCK(x, 0) * SIZE(x, 0) + THREAD(x, 0);
  const int y = BLOCK(y, 1) * SIZE(y, 1) + THREAD(y, 1);
  const int i = y * n + x;
  if (x > 0 && y > 0 && x < n - 1 && y < n - 1) {
    out[i] = in[i - 1] + in[i + 1] + in[i - n] + in[i + n] - 4 * in[i];
  }
}

KERNEL tree_sum(GLOBAL const float* in, GLOBAL float* out, int n) {
  SHARED float part[256];
  const int t = THREAD(x, 0);
  const int i = BLOCK(x, 0) * 256 + t;
  part[t] = i < n * n ? in[i] : 0;
  BARRIER;
  for (int half = 128; half > 0; half /= 2) {
    if (t < half) part[t] += part[t + half];
    BARRIER;
  }
  if (t == 0) out[BLOCK(x, 0)] = part[0];
}

KERNEL matmul(GLOBAL const float* in, GLOBAL float* out, int n) {
  SHARED float a[16][16];
  SHARED float b[16][16];
  const int x = THREAD(x, 0), y = THREAD(y, 1);
  const int column = BLOCK(x, 0) * 16 + x, row = BLOCK(y, 1) * 16 + y;
  float sum = 0;
  for (int tile = 0; tile < n; tile += 16) {
    a[y][x] = in[row * n + tile + x];
    b[y][x] = in[n * n + (tile + y) * n + column];
    BARRIER;
    for (int k = 0; k < 16; ++k) sum += a[y][k] * b[k][x];
    BARRIER;
  }
  out[row * n + column] = sum;
}

KERNEL shuffle_sum(GLOBAL const float* in, GLOBAL float* out, int n) {
  const int t = THREAD(x, 0);
  const int i = BLOCK(x, 0) * 256 + t;
  float sum = i < n * n ? in[i] : 0;
#ifdef __CUDACC__
  for (int step = 16; step > 0; step /= 2) sum += __shfl_down_sync(~0u, sum, step);
#else
  // OpenCL has no shuffle, so values go through local memory.
  SHARED float lanes[256];
  for (int step = 16; step > 0; step /= 2) {
    lanes[t] = sum;
    BARRIER;
    sum += lanes[t % 32 + step < 32 ? t + step : t];
    BARRIER;
  }
#endif
  if (t % 32 == 0) out[i / 32] = sum;
}

KERNEL hash(GLOBAL const unsigned* in, GLOBAL unsigned* out, int n) {
  const int i = BLOCK(x, 0) * SIZE(x, 0) + THREAD(x, 0);
  if (i >= n * n) return;
  unsigned value = in[i];
  value = (value ^ value >> 16) * 0x45d9f3bu;
  value = (value ^ value >> 16) * 0x45d9f3bu;
  out[i] = value ^ value >> 16;
}

KERNEL grid_stride(GLOBAL const float* in, GLOBAL float* out, int n) {
  const int stride = BLOCKS(x, 0) * SIZE(x, 0);
  for (int i = BLOCK(x, 0) * SIZE(x, 0) + THREAD(x, 0); i < n * n; i += stride) {
    out[i] = in[i] > 1 ? in[i] * 3 : 0;
  }
}

KERNEL blur(GLOBAL const int* in, GLOBAL int* out, int n) {
  const int x = BLOCK(x, 0) * SIZE(x, 0) + THREAD(x, 0);
  const int y = BLOCK(y, 1) * SIZE(y, 1) + THREAD(y, 1);
  if (x >= n || y >= n) return;
  int sum = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (x + dx >= 0 && x + dx < n && y + dy >= 0 && y + dy < n) sum += in[(y + dy) * n + x + dx];
    }
  }
  out[y * n + x] = sum / 9;
}

KERNEL plain_matmul(GLOBAL const float* in, GLOBAL float* out, int n) {
  const int column = BLOCK(x, 0) * SIZE(x, 0) + THREAD(x, 0);
  const int row = BLOCK(y, 1) * SIZE(y, 1) + THREAD(y, 1);
  if (row < n && column < n) {
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += in[row * n + k] * in[(n + k) * n + column];
    out[row * n + column] = sum;
  }
}

KERNEL collatz(GLOBAL const unsigned* in, GLOBAL unsigned* out, int n) {
  const int i = BLOCK(x, 0) * SIZE(x, 0) + THREAD(x, 0);
  if (i >= n * n) return;
  unsigned steps = 0;
  for (unsigned value = in[i] % 1000 + 1; value != 1; ++steps) {
    value = value % 2 == 0 ? value / 2 : 3 * value + 1;
  }
  out[i] = steps;
}

KERNEL reverse(GLOBAL const int* in, GLOBAL int* out, int n) {
  SHARED int tile[128];
  const int t = THREAD(x, 0);
  const int i = BLOCK(x, 0) * 128 + t;
  if (i < n * n) tile[t] = in[i];
  BARRIER;
  if (i < n * n) out[i] = tile[127 - t];
}

KERNEL transpose(GLOBAL const float* in, GLOBAL float* out, int n) {
  SHARED float tile[16][17];
  int x = BLOCK(x, 0) * 16 + THREAD(x, 0);
  int y = BLOCK(y, 1) * 16 + THREAD(y, 1);
  if (x < n && y < n) tile[THREAD(y, 1)][THREAD(x, 0)] = in[y * n + x];
  BARRIER;
  x = BLOCK(y, 1) * 16 + THREAD(x, 0);
  y = BLOCK(x, 0) * 16 + THREAD(y, 1);
  if (x < n && y < n) out[y * n + x] = tile[THREAD(x, 0)][THREAD(y, 1)];
}

KERNEL histogram(GLOBAL const unsigned* in, GLOBAL unsigned* out, int n) {
  SHARED unsigned counts[64];
  const int t = THREAD(x, 0);
  const int i = BLOCK(x, 0) * SIZE(x, 0) + t;
  if (t < 64) counts[t] = 0;
  BARRIER;
  if (i < n * n) ATOMIC_ADD(&counts[in[i] % 64], 1u);
  BARRIER;
  if (t < 64) out[BLOCK(x, 0) * 64 + t] = counts[t];
}

KERNEL scan(GLOBAL const int* in, GLOBAL int* out, int n) {
  SHARED int sums[256];
  const int t = THREAD(x, 0);
  const int i = BLOCK(x, 0) * 256 + t;
  sums[t] = i < n * n ? in[i] : 0;
  BARRIER;
  for (int step = 1; step < SIZE(x, 0); step *= 2) {
    int earlier = 0;
    if (t >= step) earlier = sums[t - step];
    BARRIER;
    sums[t] += earlier;
    BARRIER;
  }
  if (i < n * n) out[i] = sums[t];
}

KERNEL bitonic_sort(GLOBAL const int* in, GLOBAL int* out, int n) {
  SHARED int keys[256];
  const int t = THREAD(x, 0);
  keys[t] = in[BLOCK(x, 0) * 256 + t];
  BARRIER;
  for (int size = 2; size <= 256; size *= 2) {
    for (int distance = size / 2; distance > 0; distance /= 2) {
      const int other = t ^ distance;
      if (other > t && (keys[t] > keys[other]) == ((t & size) == 0)) {
        const int kept = keys[t];
        keys[t] = keys[other];
        keys[other] = kept;
      }
      BARRIER;
    }
  }
  out[BLOCK(x, 0) * 256 + t] = keys[t];
}
