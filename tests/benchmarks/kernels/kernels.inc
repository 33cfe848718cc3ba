// Five kernels, written once for CUDA and OpenCL. Each maps `in` to `out`, over SIDE x SIDE floats.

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
