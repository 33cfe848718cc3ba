#pragma once

#include "libraries/cublas/matrix.hpp"

namespace cuweld::emulator::cublas {

/// c = alpha a b + beta c, in the entries that `c` stores. Every product of levels 2 and 3 is this,
/// with matrices of the right shapes. `c` may be the same memory as `a` or `b`.
struct Product {
  Matrix a;
  Matrix b;
  Matrix c;
  /// For updates of rank 2: the mirror image of alpha a b is added too.
  bool adds_mirror_image = false;
};

/// For queued work. It reads neither `a` nor `b` if alpha is zero, and not `c` if beta is.
void multiply(const Product& product, const Scalar& alpha, const Scalar& beta);

}  // namespace cuweld::emulator::cublas
