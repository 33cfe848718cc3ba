// cuBLAS at its edges: status codes, what a routine must not read, and the mixes of number types.
#include <cublas_v2.h>

#include "numbers.cuh"

cublasHandle_t h;
constexpr auto N = CUBLAS_OP_N, T = CUBLAS_OP_T;
constexpr auto upper = CUBLAS_FILL_MODE_UPPER;
constexpr auto left = CUBLAS_SIDE_LEFT;
constexpr auto non_unit = CUBLAS_DIAG_NON_UNIT;
const float zero = 0, one = 1, two = 2;

void settings() {
  for (const int status : {0, 1, 3, 7, 8, 11, 13, 14, 15, 16, 2}) {
    printf("%s: %s\n", cublasGetStatusName(cublasStatus_t(status)),
           cublasGetStatusString(cublasStatus_t(status)));
  }
  cublasMath_t math;
  int number;
  STATUS(cublasDestroy(nullptr));
  STATUS(cublasSetStream(nullptr, nullptr));
  STATUS(cublasGetStream(h, nullptr));
  STATUS(cublasGetVersion(nullptr, &number));
  STATUS(cublasGetProperty(libraryPropertyType(3), &number));
  STATUS(cublasSetPointerMode(h, cublasPointerMode_t(2)));
  STATUS(cublasSetAtomicsMode(h, cublasAtomicsMode_t(2)));
  STATUS(cublasSetSmCountTarget(h, -1));
  STATUS(cublasSetMathMode(h, cublasMath_t(CUBLAS_TF32_TENSOR_OP_MATH | 16)));
  STATUS(cublasGetMathMode(h, &math));
  STATUS(math);
  STATUS(cublasSetMathMode(h, CUBLAS_DEFAULT_MATH));
}

void transfers() {
  const Numbers device(S, {0, 0, 0, 0, 0, 0});
  float host[6] = {1, 2, 3, 4, 5, 6};
  STATUS(cublasSetVector(2, 4, host, 3, device, 2));
  device.print("set");
  STATUS(cublasSetMatrixAsync(2, 2, 4, host, 2, device, 3, nullptr));
  device.print("set");
  STATUS(cublasGetMatrix(1, 2, 4, device, 3, host, 1));
  STATUS(cublasGetVectorAsync_64(2, 4, device, 1, host + 3, 2, nullptr));
  finish();
  printf("%g %g %g %g %g %g\n", host[0], host[1], host[2], host[3], host[4], host[5]);
  STATUS(cublasSetVector(0, 4, host, 1, device, 1));
  STATUS(cublasSetVector(-1, 4, host, 1, device, 1));
  STATUS(cublasSetVector(2, 0, host, 1, device, 1));
  STATUS(cublasSetVector(2, 4, host, 0, device, 1));
  STATUS(cublasGetVector(2, 4, device, -1, host, 1));
  STATUS(cublasSetMatrix(-1, 2, 4, host, 2, device, 2));
  STATUS(cublasSetMatrix(2, 2, 4, host, 1, device, 2));
  STATUS(cublasSetMatrix(2, 1, 4, host, 1, device, 1));
  STATUS(cublasSetVector(2, 4, host, 1, nullptr, 1));
  cudaGetLastError();
}

void bad_arguments() {
  const Numbers a(S, 64, 1), b(S, 64, 2), c(S, 64, 3), z(C, {1, 0}), infos(I32, 8, 0);
  const List as(a, 32), bs(b, 32), cs(c, 32);
  int info = 0;
  STATUS(cublasSgemm(nullptr, N, N, 2, 2, 2, &one, a, 2, b, 2, &one, c, 2));
  STATUS(cublasSgemm(h, CUBLAS_OP_CONJG, N, 2, 2, 2, &one, a, 2, b, 2, &one, c, 2));
  STATUS(cublasSgemm(h, N, N, -1, 2, 2, &one, a, 2, b, 2, &one, c, 2));
  STATUS(cublasSgemm(h, N, N, 2, 2, -1, &one, a, 2, b, 2, &one, c, 2));
  STATUS(cublasSgemm(h, N, N, 3, 2, 2, &one, a, 2, b, 2, &one, c, 3));
  STATUS(cublasSgemm(h, T, N, 3, 2, 2, &one, a, 2, b, 2, &one, c, 3));
  STATUS(cublasSgemm(h, N, T, 2, 3, 2, &one, a, 2, b, 2, &one, c, 2));
  STATUS(cublasSgemm(h, N, N, 3, 2, 2, &one, a, 3, b, 2, &one, c, 2));
  STATUS(cublasSgemm(h, N, N, 0, 2, 2, &one, a, 0, b, 2, &one, c, 0));
  STATUS(cublasSgemm(h, N, N, 2, 2, 0, &one, a, 2, b, 0, &one, c, 2));
  STATUS(cublasSgemm(h, N, N, 0, 2, 2, nullptr, nullptr, 1, nullptr, 2, nullptr, nullptr, 1));
  STATUS(cublasSgemm(h, N, N, 2, 2, 2, nullptr, a, 2, b, 2, &one, c, 2));
  STATUS(cublasSgemmBatched(h, N, N, 2, 2, 2, &one, as, 2, bs, 2, &one, cs, 2, -1));
  STATUS(cublasSgemmBatched(h, N, N, 2, 2, 2, &one, as, 2, bs, 2, &one, cs, 2, 0));
  STATUS(cublasSgemv(h, T, 3, 2, &one, a, 2, b, 1, &one, c, 1));
  STATUS(cublasSgemv(h, N, 0, 2, &one, a, 0, b, 1, &one, c, 1));
  STATUS(cublasSgbmv(h, N, 4, 4, 1, 1, &one, a, 2, b, 1, &one, c, 1));
  STATUS(cublasSgbmv(h, N, 4, 4, -1, 1, &one, a, 2, b, 1, &one, c, 1));
  STATUS(cublasSsymv(h, CUBLAS_FILL_MODE_FULL, 2, &one, a, 2, b, 1, &one, c, 1));
  STATUS(cublasSger(h, 2, 2, &one, a, 0, b, 1, c, 2));
  STATUS(cublasStrsv(h, upper, N, cublasDiagType_t(2), 2, a, 2, b, 1));
  STATUS(cublasStrsm(h, cublasSideMode_t(2), upper, N, non_unit, 2, 2, &one, a, 2, b, 2));
  STATUS(cublasStrsm(h, CUBLAS_SIDE_RIGHT, upper, N, non_unit, 2, 3, &one, a, 2, b, 2));
  STATUS(cublasCsyrk(h, upper, CUBLAS_OP_C, 2, 2, z, a, 2, z, c, 2));
  STATUS(cublasCherk(h, upper, T, 2, 2, &one, a, 2, &one, c, 2));
  STATUS(cublasCsyr2k(h, upper, CUBLAS_OP_C, 2, 2, z, a, 2, b, 2, z, c, 2));
  STATUS(cublasCher2k(h, upper, T, 2, 2, z, a, 2, b, 2, &one, c, 2));
  STATUS(cublasSgeam(h, T, N, 2, 2, &one, c, 2, &one, b, 2, c, 2));
  STATUS(cublasSgeam(h, N, T, 2, 2, &one, a, 2, &zero, c, 2, c, 2));
  STATUS(cublasSgeam(h, T, N, 3, 2, &one, a, 2, &zero, nullptr, 3, c, 3));
  STATUS(cublasSgeam(h, T, N, 3, 2, &one, a, 2, &zero, nullptr, 2, c, 3));
  STATUS(cublasSdgmm(h, left, 2, 2, a, 2, b, 0, c, 2));
  STATUS(cublasSaxpy(nullptr, 2, &one, a, 1, b, 1));
  STATUS(cublasSaxpy(h, -1, &one, a, 1, b, 1));
  STATUS(cublasSgetrfBatched(h, 3, as, 2, infos, infos, 1));
  const Numbers large(S, 33 * 33, 4), inverse(S, 33 * 33, 5);
  STATUS(cublasSmatinvBatched(h, 33, List(large, 0), 33, List(inverse, 0), 33, infos, 1));
  STATUS(cublasSgetrsBatched(h, N, 3, 1, as, 2, nullptr, bs, 3, &info, 1));
  STATUS(info);
  STATUS(cublasSgetrsBatched(h, N, 3, 1, as, 3, nullptr, bs, 2, &info, 1));
  STATUS(info);
  STATUS(cublasSgeqrfBatched(h, 3, 2, as, 2, bs, &info, 1));
  STATUS(info);
  STATUS(cublasSgelsBatched(h, N, 3, 2, 1, as, 3, cs, 2, &info, infos, 1));
  STATUS(info);
  STATUS(cublasSgelsBatched(h, N, 3, 2, 1, as, 2, cs, 3, &info, infos, 1));
  STATUS(info);
  STATUS(cublasSgelsBatched(h, N, 2, 3, 1, as, 2, cs, 3, &info, infos, 1));
  STATUS(cublasSgelsBatched(h, T, 3, 2, 1, as, 3, cs, 3, &info, infos, 1));
  finish();
}

// Runs a call on fresh operands, and prints `y`.
#define EDGE(...)                                                                        \
  {                                                                                      \
    const Numbers x(S, {3, -4, 1, 2}), y(S, {1, 2, 3, 4}), nan(S, {NAN, NAN, NAN, NAN}); \
    __VA_ARGS__;                                                                         \
    y.print(#__VA_ARGS__);                                                               \
  }
#define SPOIL(y) cublasScopy(h, 4, nan, 1, y, 1)

void edges() {
  EDGE(SPOIL(y), cublasSgemm(h, N, N, 2, 2, 2, &one, x, 2, x, 2, &zero, y, 2));
  EDGE(cublasSgemm(h, N, N, 2, 2, 2, &zero, nan, 2, nan, 2, &two, y, 2));
  EDGE(cublasSgemm(h, N, N, 2, 2, 0, &one, nan, 2, nan, 2, &two, y, 2));
  EDGE(SPOIL(y), cublasSgemv(h, N, 2, 2, &one, x, 2, x, 1, &zero, y, 1));
  EDGE(cublasSgemv(h, N, 2, 2, &zero, nan, 2, nan, 1, &two, y, 1));
  EDGE(cublasSgemv(h, N, 2, 0, &one, x, 2, x, 1, &two, y, 1));
  EDGE(cublasSger(h, 2, 2, &zero, nan, 1, nan, 1, y, 2));
  EDGE(cublasSsyrk(h, upper, N, 2, 0, &one, nan, 2, &two, y, 2));
  EDGE(cublasSgeam(h, T, N, 2, 2, &one, x, 2, &zero, nan, 2, y, 2));
  EDGE(cublasSgeam(h, N, N, 2, 2, &zero, nan, 2, &zero, nan, 2, y, 2));
  EDGE(cublasSaxpy(h, 4, &zero, nan, 1, y, 1));
  EDGE(cublasSaxpy(h, 4, &two, x, 0, y, 1));
  EDGE(cublasScopy(h, 4, x, 0, y, 1));
  EDGE(SPOIL(y), cublasSscal(h, 4, &zero, y, 1));
  EDGE(cublasSscal(h, 4, &two, y, -1));
  EDGE(cublasSscal(h, 4, &two, y, 0));
  EDGE(cublasSdot(h, 0, x, 1, x, 1, y));
  EDGE(cublasSdot(h, -1, x, 1, x, 1, y));
  EDGE(cublasSdot(h, 4, x, 1, x, 0, y));
  EDGE(cublasSnrm2(h, 2, x, -1, y));
  EDGE(cublasSnrm2(h, 2, x, 0, y));
  EDGE(cublasSasum(h, 2, x, -1, y));
  EDGE(cublasSdgmm(h, left, 2, 2, x, 2, x, 0, y, 2));

  const Numbers place(I32, {9, 9}), some(S, {1, 5, 0.5});
  cublasIsamax_64(h, 2, Numbers(S, {1, -2}), 1, place);
  place.print("amax in 64 bits");
  cublasIsamax(h, 3, some, -1, place.from(0));
  cublasIsamin(h, 0, some, 1, place.from(1));
  place.print("amax backwards, amin of nothing");
  cublasIcamax(h, 2, Numbers(C, {5, 0, 3, 3}), 1, place);
  place.print("amax adds the parts");

  double length;
  cublasDnrm2(h, 2, Numbers(D, {3e200, 4e200}), 1, &length);
  printf("nrm2 does not overflow: %g\n", length);
}

// A scalar on the host is taken at the call, and one on the device in the stream's order.
void streams() {
  cudaStream_t stream, given;
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  cublasSetStream(h, stream);
  cublasGetStream(h, &given);
  STATUS(given == stream);
  const Numbers x(S, {1, 2}), product(S, {0});
  float factor = 3;
  cublasSscal(h, 2, &factor, x, 1);
  factor = 100;
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
  cublasSdot(h, 2, x, 1, x, 1, product);
  cublasSscal(h, 2, product, x, 1);
  cublasSetPointerMode(h, CUBLAS_POINTER_MODE_HOST);
  cublasSasum(h, 2, x, 1, &factor);
  printf("on a stream: %g\n", factor);
  cublasSetStream(h, nullptr);
  OK(cudaStreamDestroy(stream));
}

constexpr Type types[] = {H, B, S, D, C, Z, I8, I32, C8};

// Prints the mixes that `call` accepts, with a hash of what it then leaves in its last two arrays.
void mixes(const char* title, int (*call)(Type, Type, Type, void* scalar, void* x, void* y)) {
  printf("%s:", title);
  for (const Type p : types) {
    for (const Type q : types) {
      for (const Type r : types) {
        const Numbers scalar(p, 2, 1), x(q, 64, 2), y(r, 64, 3);
        if (QUIETLY(call(p, q, r, scalar, x, y)) != 0) continue;
        unsigned hash = 0;
        x.add_to(hash);
        y.add_to(hash);
        printf(" %s,%s,%s=%04x", p.name, q.name, r.name, hash & 0xffff);
      }
    }
  }
  printf("\n");
}

#define MIXES(name, ...) \
  mixes(#name, [](Type p, Type q, Type r, void* s, void* x, void* y) -> int { return __VA_ARGS__; })

// A call that names fewer than three types skips the mixes that it would repeat.
bool same(Type a, Type b) { return a.code == b.code; }

void mixed_types() {
  MIXES(DotEx, cublasDotEx(h, 4, x, q.code, 1, x, q.code, 2, y, r.code, p.code));
  MIXES(DotcEx, cublasDotcEx(h, 4, x, q.code, 1, x, q.code, 2, y, r.code, p.code));
  MIXES(Nrm2Ex, cublasNrm2Ex(h, 1, x, q.code, 1, y, r.code, p.code));
  MIXES(AsumEx, cublasAsumEx(h, 4, x, q.code, 1, y, r.code, p.code));
  MIXES(AxpyEx, cublasAxpyEx(h, 4, s, p.code, x, q.code, 1, y, r.code, 1, p.code));
  MIXES(ScalEx, cublasScalEx(h, 4, s, p.code, x, q.code, 1, r.code));
  MIXES(CopyEx, !same(p, S) || cublasCopyEx(h, 4, x, q.code, 1, y, r.code, 1));
  MIXES(SwapEx, !same(p, S) || cublasSwapEx(h, 4, x, q.code, 1, y, r.code, 1));
  MIXES(IamaxEx, !same(p, S) || !same(r, I32) || cublasIamaxEx(h, 4, x, q.code, 1, (int*)y));
  MIXES(RotEx, cublasRotEx(h, 4, x, q.code, 2, (char*)x + q.parts * q.part_bytes, q.code, 2, s, s,
                           p.code, r.code));
  MIXES(SgemmEx, !same(p, S) || cublasSgemmEx(h, T, N, 4, 4, 4, (float*)s, x, q.code, 4, x, q.code,
                                              8, &two, y, r.code, 4));
  MIXES(GemmEx, (p.parts == 2) != (r.parts == 2) ||
                    cublasGemmEx(h, T, N, 4, 4, 4, s, x, q.code, 4, x, q.code, 8, s, y, r.code, 4,
                                 p.code, CUBLAS_GEMM_DEFAULT));
  MIXES(GemmStridedBatchedEx,
        (p.parts == 2) != (r.parts == 2) ||
            cublasGemmStridedBatchedEx(h, T, N, 4, 4, 4, s, x, q.code, 4, 16, x, q.code, 8, 32, s,
                                       y, r.code, 4, 16, 2, p.code, CUBLAS_GEMM_DEFAULT_TENSOR_OP));
  MIXES(TF32, !same(p, r.parts == 2 ? C : S) ||
                  cublasGemmEx(h, T, N, 4, 4, 4, s, x, q.code, 4, x, q.code, 8, s, y, r.code, 4,
                               CUBLAS_COMPUTE_32F_FAST_TF32, CUBLAS_GEMM_DEFAULT));

  const Numbers a(H, 8, 1), b(H, 8, 2), c(H, 8, 3), alpha(H, {2}), y(S, 4, 4);
  cublasHgemm(h, N, T, 2, 2, 2, alpha, a, 2, b, 2, alpha, c, 2);
  cublasHgemmBatched(h, N, N, 2, 2, 2, alpha, List(a, 4), 2, List(b, 4), 2, alpha, List(c, 4), 2,
                     2);
  cublasGemmBatchedEx(h, T, N, 2, 2, 2, &one, List(a, 4), H.code, 2, List(b, 4), H.code, 2, &one,
                      List(c, 4), H.code, 2, 2, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  c.print("gemm");
  cublasHSSgemvStridedBatched(h, N, 2, 2, &two, a, 2, 4, b, 1, 2, &one, y, 1, 2, 2);
  y.print("gemv of halves");

  const Numbers bytes(I8, 64, 1), sums(I32, 64, 2), unit(I32, {1});
  STATUS(cublasGemmEx(h, T, N, 3, 3, 3, unit, bytes, I8.code, 3, bytes, I8.code, 3, unit, sums,
                      I32.code, 3, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT));
  STATUS(cublasGemmEx(h, T, N, 3, 3, 3, unit, bytes, I8.code, 4, bytes, I8.code, 4, unit, sums,
                      I32.code, 3, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT));
  STATUS(cublasGemmEx(h, N, T, 4, 4, 4, unit, bytes, I8.code, 4, bytes, I8.code, 4, unit, sums,
                      I32.code, 4, CUBLAS_COMPUTE_32I, CUBLAS_GEMM_DEFAULT));
  STATUS(cublasGemmEx(h, N, N, 2, 2, 2, &one, a, H.code, 2, y, S.code, 2, &one, y, S.code, 2,
                      CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  STATUS(cublasGemmEx(h, N, N, 2, 2, 2, &one, a, H.code, 2, a, H.code, 2, &one, y, S.code, 2,
                      cublasComputeType_t(1), CUBLAS_GEMM_DEFAULT));
  STATUS(cublasGemmEx(h, N, N, 2, 2, 2, &one, a, H.code, 2, a, H.code, 2, &one, y, S.code, 2,
                      CUBLAS_COMPUTE_32F, cublasGemmAlgo_t(50)));
  finish();
}

int main() {
  STATUS(cublasCreate(&h));
  settings();
  transfers();
  bad_arguments();
  edges();
  streams();
  mixed_types();
  STATUS(cublasDestroy(h));
}
