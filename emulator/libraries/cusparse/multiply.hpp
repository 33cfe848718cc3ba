#pragma once

#include "libraries/cusparse/descriptors.hpp"
#include "libraries/numbers.hpp"

namespace cuweld::emulator::cusparse {

using namespace algebra;

/// c = alpha on_a(a) on_b(b) + beta c. It holds copies of the descriptors, which the program may
/// change or destroy once the product is queued.
struct Product {
  cusparseOperation_t on_a;
  cusparseOperation_t on_b;
  cusparseSpMatDescr a;
  cusparseDnMatDescr b;
  cusparseDnMatDescr c;
};

/// For queued work. It reads neither `a` nor `b` if alpha is zero, and not `c` if beta is.
void multiply(const Product& product, const Scalar& alpha, const Scalar& beta);

}  // namespace cuweld::emulator::cusparse
