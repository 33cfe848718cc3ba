#pragma once

#include "libraries/cublas/matrix.hpp"

// Triangular systems, and the factorisations that lead to them.
namespace cuweld::emulator::cublas {

/// For queued work that has declared its memory: replaces `b` with the x for which a x = alpha b.
void substitute(const Matrix& a, const Matrix& b, const Scalar& alpha = 1.0);

cublasStatus_t trsv(const Call& call, const Matrix& a, const Operand& x);
cublasStatus_t trsm(const Call& call, cublasSideMode_t side, const Array& alpha, const Matrix& a,
                    const Matrix& b, Index batch = 1);

// These are in lu.cpp. `pivots` and `infos` are on the device, and have entries for each item of
// the batch. Null pivots stand for none. `bad_argument` is on the host.
cublasStatus_t getrf(const Call& call, const Matrix& a, int* pivots, int* infos, Index batch);
cublasStatus_t getrs(const Call& call, cublasOperation_t trans, const Matrix& a, const int* pivots,
                     const Matrix& b, int* bad_argument, Index batch);
cublasStatus_t getri(const Call& call, const Matrix& a, const int* pivots, const Matrix& inverse,
                     int* infos, Index batch);
cublasStatus_t matinv(const Call& call, const Matrix& a, const Matrix& inverse, int* infos,
                      Index batch);

// These are in qr.cpp.
cublasStatus_t geqrf(const Call& call, const Matrix& a, const Operand& tau, int* bad_argument,
                     Index batch);
cublasStatus_t gels(const Call& call, cublasOperation_t trans, const Matrix& a, const Matrix& c,
                    int* bad_argument, int* infos, Index batch);

/// An argument's place among those after the handle, counted from 1, and what is wrong with it.
struct Numbered {
  int place;
  Problem problem;
};

/// Checks as LAPACK does, which sets `bad_argument` to zero or to minus the place of the first.
cublasStatus_t check_numbered(const Call& call, std::initializer_list<Numbered> arguments,
                              int* bad_argument);

/// The place, counted from 1, of the first zero on the diagonal. Zero if there is none.
int first_zero_on_diagonal(const Matrix& a);
/// For queued work. Null `infos` are not wanted.
void report(int* infos, Index item, int info);

}  // namespace cuweld::emulator::cublas
