// Every routine of cuBLAS in the four number types. Each line is a hash of all the operands after
// the routine has run with every option, so it also shows what the routine must leave alone.
#include <cublas_v2.h>

#include "numbers.cuh"

cublasHandle_t h;
Type type;

#define REAL(name, ...) \
  (type.part_bytes == 4 ? cublasS##name(h, __VA_ARGS__) : cublasD##name(h, __VA_ARGS__))
#define COMPLEX(name, ...) \
  (type.part_bytes == 4 ? cublasC##name(h, __VA_ARGS__) : cublasZ##name(h, __VA_ARGS__))
#define EITHER(real, complex, ...) \
  (type.parts == 1 ? REAL(real, __VA_ARGS__) : COMPLEX(complex, __VA_ARGS__))
#define ANY(name, ...) EITHER(name, name, __VA_ARGS__)
#define NAMED(s, d, c, z, ...)               \
  (type.code == S.code   ? s(h, __VA_ARGS__) \
   : type.code == D.code ? d(h, __VA_ARGS__) \
   : type.code == C.code ? c(h, __VA_ARGS__) \
                         : z(h, __VA_ARGS__))

// Each number below `count` stands for one mix of options.
struct Options {
  static constexpr int count = 72;
  int number;
  cublasOperation_t trans = cublasOperation_t(number % 3);
  cublasOperation_t transb = cublasOperation_t(number / 3 % 3);
  cublasFillMode_t uplo = cublasFillMode_t(number / 9 % 2);
  cublasDiagType_t diag = cublasDiagType_t(number / 18 % 2);
  cublasSideMode_t side = cublasSideMode_t(number / 36);
  cublasPointerMode_t mode = cublasPointerMode_t(number % 2);
  int incx = transb == CUBLAS_OP_N ? 1 : transb == CUBLAS_OP_T ? 2 : -3;
  int incy = diag == CUBLAS_DIAG_UNIT ? -2 : 1;
  cublasOperation_t plain_or_transposed = trans == CUBLAS_OP_N ? CUBLAS_OP_N : CUBLAS_OP_T;
  cublasOperation_t plain_or_adjoint = trans == CUBLAS_OP_N ? CUBLAS_OP_N : CUBLAS_OP_C;
};

constexpr int m = 5, n = 4, k = 3, ld = 6, stride = 32;

struct Operands {
  Numbers a{type, 2 * stride, 0}, b{type, 2 * stride, 0}, c{type, 2 * stride, 0};
  Numbers alpha{type, 1, 0}, beta{type, 1, 0};
  Numbers real_alpha{real_of(type), {-2}}, real_beta{real_of(type), {0.5}};
  Numbers real_result{real_of(type), {0}}, place{I32, {0}};
  List as{a, stride}, bs{b, stride}, cs{c, stride};
  unsigned hash = 0;
  int turn = 0;

  // Gives the next options and fresh numbers, or prints the hash after the last.
  bool next(const char* title) {
    for (const Numbers* numbers : {&a, &b, &c, &real_result, &place}) {
      if (turn > 0) numbers->add_to(hash);
    }
    if (turn == Options::count) {
      printf("%s %s: %08x\n", type.name, title, hash);
      hash = turn = 0;
      real_result.fill(0);
      place.fill(0);
      return false;
    }
    unsigned seed = 5 * turn;
    for (Numbers* numbers : {&a, &b, &c, &alpha, &beta}) numbers->refill(++seed);
    cublasSetPointerMode(h, Options{turn++}.mode);
    return true;
  }
};

#define TRY(title, ...)                             \
  while (v.next(title)) {                           \
    [[maybe_unused]] const Options o{v.turn - 1};   \
    const int status = (__VA_ARGS__);               \
    if (status != 0) printf("status %d, ", status); \
  }

void level_1(Operands& v) {
  TRY("amax",
      NAMED(cublasIsamax, cublasIdamax, cublasIcamax, cublasIzamax, 9, v.a, abs(o.incx), v.place));
  TRY("amin",
      NAMED(cublasIsamin, cublasIdamin, cublasIcamin, cublasIzamin, 9, v.a, abs(o.incx), v.place));
  TRY("asum", NAMED(cublasSasum, cublasDasum, cublasScasum, cublasDzasum, 9, v.a, abs(o.incx),
                    v.real_result));
  TRY("nrm2", NAMED(cublasSnrm2, cublasDnrm2, cublasScnrm2, cublasDznrm2, 9, v.a, abs(o.incx),
                    v.real_result));
  TRY("dot", EITHER(dot, dotu, 9, v.a, o.incx, v.b, o.incy, v.c));
  TRY("dotc", EITHER(dot_64, dotc_64, 9, v.a, o.incx, v.b, o.incy, v.c));
  TRY("axpy", ANY(axpy, 9, v.alpha, v.a, o.incx, v.b, o.incy));
  TRY("scal", ANY(scal, 9, v.alpha, v.a, abs(o.incx)));
  TRY("copy", ANY(copy, 9, v.a, o.incx, v.b, o.incy));
  TRY("swap", ANY(swap, 9, v.a, o.incx, v.b, o.incy));
  TRY("rot", ANY(rot, 9, v.a, o.incx, v.b, o.incy, v.real_alpha, v.beta));
  TRY("scal by a real",
      NAMED(cublasSscal, cublasDscal, cublasCsscal, cublasZdscal, 9, v.real_alpha, v.a, 2));
  TRY("rot by reals", NAMED(cublasSrot, cublasDrot, cublasCsrot, cublasZdrot, 9, v.a, o.incx, v.b,
                            o.incy, v.real_alpha, v.real_beta));
  if (type.parts == 1) {
    const Numbers forms(type, {-2, -1, 0, 1, 2, 3, 4, 5});
    TRY("rotm", REAL(rotm, 9, v.a, o.incx, v.b, o.incy, forms.from(o.number / 2 % 4)));
  }
}

void level_2(Operands& v) {
  TRY("gemv", ANY(gemv, o.trans, m, n, v.alpha, v.a, ld, v.b, o.incx, v.beta, v.c, o.incy));
  TRY("gbmv", ANY(gbmv, o.trans, m, n, 2, 1, v.alpha, v.a, ld, v.b, o.incx, v.beta, v.c, o.incy));
  TRY("symv", ANY(symv, o.uplo, m, v.alpha, v.a, ld, v.b, o.incx, v.beta, v.c, o.incy));
  TRY("hemv", EITHER(symv_64, hemv, o.uplo, m, v.alpha, v.a, ld, v.b, o.incx, v.beta, v.c, o.incy));
  TRY("hbmv", EITHER(sbmv, hbmv, o.uplo, m, 2, v.alpha, v.a, ld, v.b, o.incx, v.beta, v.c, o.incy));
  TRY("hpmv", EITHER(spmv, hpmv, o.uplo, m, v.alpha, v.a, v.b, o.incx, v.beta, v.c, o.incy));
  TRY("trmv", ANY(trmv, o.uplo, o.trans, o.diag, m, v.a, ld, v.b, o.incx));
  TRY("tbmv", ANY(tbmv, o.uplo, o.trans, o.diag, m, 2, v.a, ld, v.b, o.incx));
  TRY("tpmv", ANY(tpmv, o.uplo, o.trans, o.diag, m, v.a, v.b, o.incx));
  TRY("trsv", ANY(trsv, o.uplo, o.trans, o.diag, m, v.a, ld, v.b, o.incx));
  TRY("tbsv", ANY(tbsv, o.uplo, o.trans, o.diag, m, 2, v.a, ld, v.b, o.incx));
  TRY("tpsv", ANY(tpsv, o.uplo, o.trans, o.diag, m, v.a, v.b, o.incx));
  TRY("geru", EITHER(ger, geru, m, n, v.alpha, v.a, o.incx, v.b, o.incy, v.c, ld));
  TRY("gerc", EITHER(ger_64, gerc, m, n, v.alpha, v.a, o.incx, v.b, o.incy, v.c, ld));
  TRY("syr", ANY(syr, o.uplo, m, v.alpha, v.a, o.incx, v.c, ld));
  TRY("her", EITHER(syr_64, her, o.uplo, m, v.real_alpha, v.a, o.incx, v.c, ld));
  TRY("hpr", EITHER(spr, hpr, o.uplo, m, v.real_alpha, v.a, o.incx, v.c));
  TRY("syr2", ANY(syr2, o.uplo, m, v.alpha, v.a, o.incx, v.b, o.incy, v.c, ld));
  TRY("her2", EITHER(syr2_64, her2, o.uplo, m, v.alpha, v.a, o.incx, v.b, o.incy, v.c, ld));
  TRY("hpr2", EITHER(spr2, hpr2, o.uplo, m, v.alpha, v.a, o.incx, v.b, o.incy, v.c));
}

void level_3(Operands& v) {
  TRY("gemm", ANY(gemm, o.trans, o.transb, m, n, k, v.alpha, v.a, ld, v.b, ld, v.beta, v.c, ld));
  TRY("gemm3m", EITHER(gemm_64, gemm3m, o.trans, o.transb, m, 1, k, v.alpha, v.a, ld, v.b, ld,
                       v.beta, v.c, ld));
  TRY("symm", ANY(symm, o.side, o.uplo, m, n, v.alpha, v.a, ld, v.b, ld, v.beta, v.c, ld));
  TRY("hemm",
      EITHER(symm_64, hemm, o.side, o.uplo, m, n, v.alpha, v.a, ld, v.b, ld, v.beta, v.c, ld));
  TRY("syrk", ANY(syrk, o.uplo, o.plain_or_transposed, m, k, v.alpha, v.a, ld, v.beta, v.c, ld));
  TRY("syrkx",
      ANY(syrkx, o.uplo, o.plain_or_transposed, m, k, v.alpha, v.a, ld, v.b, ld, v.beta, v.c, ld));
  TRY("syr2k",
      ANY(syr2k, o.uplo, o.plain_or_transposed, m, k, v.alpha, v.a, ld, v.b, ld, v.beta, v.c, ld));
  TRY("herk", EITHER(syrk, herk, o.uplo, o.plain_or_adjoint, m, k, v.real_alpha, v.a, ld,
                     v.real_beta, v.c, ld));
  TRY("herkx", EITHER(syrkx, herkx, o.uplo, o.plain_or_adjoint, m, k, v.alpha, v.a, ld, v.b, ld,
                      v.real_beta, v.c, ld));
  TRY("her2k", EITHER(syr2k, her2k, o.uplo, o.plain_or_adjoint, m, k, v.alpha, v.a, ld, v.b, ld,
                      v.real_beta, v.c, ld));
  TRY("trmm", ANY(trmm, o.side, o.uplo, o.trans, o.diag, m, n, v.alpha, v.a, ld, v.b, ld, v.c, ld));
  TRY("trmm in place",
      ANY(trmm, o.side, o.uplo, o.trans, o.diag, m, n, v.alpha, v.a, ld, v.b, ld, v.b, ld));
  TRY("trsm", ANY(trsm, o.side, o.uplo, o.trans, o.diag, m, n, v.alpha, v.a, ld, v.b, ld));
}

void extensions(Operands& v) {
  TRY("geam", ANY(geam, o.trans, o.transb, m, n, v.alpha, v.a, ld, v.beta, v.b, ld, v.c, ld));
  TRY("geam in place",
      ANY(geam, CUBLAS_OP_N, o.transb, m, n, v.alpha, v.c, ld, v.beta, v.b, ld, v.c, ld));
  TRY("dgmm", ANY(dgmm, o.side, m, n, v.a, ld, v.b, o.incx, v.c, ld));
  TRY("tpttr", ANY(tpttr, o.uplo, m, v.a, v.c, ld));
  TRY("trttp", ANY(trttp, o.uplo, m, v.a, ld, v.c));
  TRY("gemvBatched",
      ANY(gemvBatched, o.trans, m, n, v.alpha, v.as, ld, v.bs, abs(o.incx), v.beta, v.cs, 1, 2));
  TRY("gemvStridedBatched", ANY(gemvStridedBatched, o.trans, m, n, v.alpha, v.a, ld, stride, v.b,
                                abs(o.incx), 0, v.beta, v.c, 2, stride, 2));
  TRY("gemmBatched", ANY(gemmBatched, o.trans, o.transb, m, n, k, v.alpha, v.as, ld, v.bs, ld,
                         v.beta, v.cs, ld, 2));
  TRY("gemmStridedBatched", ANY(gemmStridedBatched, o.trans, o.transb, m, n, k, v.alpha, v.a, ld, 0,
                                v.b, ld, stride, v.beta, v.c, ld, stride, 2));
  TRY("trsmBatched",
      ANY(trsmBatched, o.side, o.uplo, o.trans, o.diag, m, n, v.alpha, v.as, ld, v.bs, ld, 2));
}

// Larger than a tile or a block of the emulator's product, and a multiple of neither.
void large_product(const Operands& v) {
  const Numbers a(type, 131 * 70, 1), b(type, 70 * 37, 2), c(type, 131 * 37, 3);
  ANY(gemm, CUBLAS_OP_N, CUBLAS_OP_C, 131, 37, 70, v.alpha, a, 131, b, 37, v.beta, c, 131);
  unsigned hash = 0;
  c.add_to(hash);
  printf("%s large gemm: %08x\n", type.name, hash);
}

void rotations() {
  for (const auto mode : {CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE}) {
    cublasSetPointerMode(h, mode);
    for (const double a : {0.0, -3.0, 7.0}) {
      for (const double b : {0.0, 4.0}) {
        const Numbers x(type, {a, b, b, a / 2, 9, 9, 9, 9});
        ANY(rotg, x.from(0), x.from(1), x.from(2), x.from(3));
        x.print("rotg");
      }
    }
    if (type.parts == 2) continue;
    for (const double d1 : {-1.0, 0.25, 5.0}) {
      for (const double y : {0.0, 3.0}) {
        const Numbers x(type, {d1, 2, 4, y, 9, 9, 9, 9, 9});
        REAL(rotmg, x.from(0), x.from(1), x.from(2), x.from(3), x.from(4));
        x.print("rotmg");
      }
    }
  }
}

void factorisations() {
  const auto matrices = [] {
    // The first of the two is singular if real.
    return type.parts == 1
               ? new Numbers(type, {1, 2, 4, 2, 4, 8, 3, 1, 7, 2, -5, 3, 7, 1, -4, 1, 6, 9})
               : new Numbers(type, {1, 0, 3,  3, 5, 0, 2, 1,  0, 7, 1,  -1, 4, 0, 1, 2,  -3, 1,
                                    2, 1, -5, 2, 3, 0, 7, -1, 1, 1, -4, 3,  1, 0, 6, -2, 9,  1});
  };
  const Numbers *lu = matrices(), *unpivoted = matrices(), *qr = matrices(), *tall = matrices();
  const Numbers pivots(I32, 6, 0), infos(I32, 2, 0), inverse(type, 9, 0), tau(type, 3, 0),
      x(type, 6, 1);
  int info = 9;

  ANY(matinvBatched, 3, List(*lu, 9), 3, List(inverse, 0), 3, infos, 1);
  inverse.print("matinv");
  ANY(getrfBatched, 3, List(*lu, 9), 3, pivots, infos, 2);
  lu->print("getrf");
  pivots.print("pivots");
  infos.print("infos");
  ANY(getrfBatched, 3, List(*unpivoted, 9), 3, nullptr, infos, 1);
  unpivoted->print("getrf without pivots");
  for (const auto trans : {CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C}) {
    const Numbers b(type, 6, 1);
    ANY(getrsBatched, trans, 3, 2, List(*lu, 9), 3, pivots, List(b, 0), 3, &info, 1);
    b.print("getrs");
  }
  ANY(getriBatched, 3, List(*lu, 9), 3, pivots, List(inverse, 0), 3, infos, 1);
  inverse.print("getri");
  ANY(geqrfBatched, 3, 3, List(*qr, 9), 3, List(tau, 0), &info, 1);
  qr->print("geqrf");
  tau.print("tau");
  ANY(gelsBatched, CUBLAS_OP_N, 3, 2, 2, List(*tall, 9), 3, List(x, 0), 3, &info, infos, 1);
  x.print("gels");
  printf("info: %d\n", info);
  for (const Numbers* numbers : {lu, unpivoted, qr, tall}) delete numbers;
}

int main() {
  cublasCreate(&h);
  for (const Type each : {S, D, C, Z}) {
    type = each;
    Operands operands;
    level_1(operands);
    level_2(operands);
    level_3(operands);
    extensions(operands);
    large_product(operands);
    rotations();
    factorisations();
  }
  cublasDestroy(h);
}
