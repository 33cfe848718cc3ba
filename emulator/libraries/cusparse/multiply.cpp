#include "libraries/cusparse/multiply.hpp"

#include <vector>

#include "runtime/messages.hpp"

namespace cuweld::emulator::cusparse {
namespace {

/// cuSPARSE does not check indices, and with a wrong one its result is undefined.
[[noreturn]] void stop_for_index(const char* kind, Index value, Index lowest, Index highest) {
  stop_program(std::string("a sparse matrix has the ") + kind + " " + std::to_string(value) +
                   " where it must be from " + std::to_string(lowest) + " to " +
                   std::to_string(highest),
               "check its arrays against the sizes and the index base that it was created with");
}

class Indices {
 public:
  /// Declares that `count` of them are read.
  Indices(const cusparseSpMatDescr::Indices& all, Index first, Index count, Index base)
      : array_(
            Array(all.start, all.type == CUSPARSE_INDEX_64I ? CUDA_R_64I : CUDA_R_32I).from(first)),
        base_(base) {
    library_reads(array_.memory(count));
  }

  /// Counted from zero, as are the limits.
  [[nodiscard]] Index at(Index i, const char* kind, Index lowest, Index highest) const {
    const Index value = array_.type() == CUDA_R_64I
                            ? static_cast<const std::int64_t*>(array_.start())[i]
                            : static_cast<const std::int32_t*>(array_.start())[i];
    if (value < lowest + base_ || value > highest + base_) {
      stop_for_index(kind, value, lowest + base_, highest + base_);
    }
    return value - base_;
  }

 private:
  Array array_;
  Index base_;
};

/// Calls visit(row, column, value) for each entry that one matrix of the batch stores.
template <typename T, typename Visit>
void for_each_entry(const cusparseSpMatDescr& a, Index item, Visit visit) {
  if (a.count == 0) {
    return;
  }
  const Indices inner(a.inner, item * a.stride, a.count, a.base);
  const Array values = Array(a.values, a.type).from(item * a.stride);
  library_reads(values.memory(a.count));

  if (a.format == CUSPARSE_FORMAT_COO) {
    const Indices rows(a.outer, item * a.outer_stride, a.count, a.base);
    for (Index i = 0; i < a.count; ++i) {
      visit(rows.at(i, "row", 0, a.rows - 1), inner.at(i, "column", 0, a.columns - 1),
            values.get<T>(i));
    }
    return;
  }

  const bool is_by_rows = a.format == CUSPARSE_FORMAT_CSR;
  const Index lines = is_by_rows ? a.rows : a.columns;
  const Indices offsets(a.outer, item * a.outer_stride, lines + 1, a.base);
  for (Index line = 0; line < lines; ++line) {
    const Index first = offsets.at(line, "offset", 0, a.count);
    const Index end = offsets.at(line + 1, "offset", first, a.count);
    for (Index i = first; i < end; ++i) {
      if (is_by_rows) {
        visit(line, inner.at(i, "column", 0, a.columns - 1), values.get<T>(i));
      } else {
        visit(inner.at(i, "row", 0, a.rows - 1), line, values.get<T>(i));
      }
    }
  }
}

/// One dense matrix of a batch, after its operation.
struct Dense {
  const cusparseDnMatDescr& stored;
  Array values;
  Index row_step = 1;
  Index column_step;

  Dense(const cusparseDnMatDescr& matrix, Index item, cusparseOperation_t operation)
      : stored(matrix),
        values(Array(matrix.values, matrix.type).from(item * matrix.stride)),
        column_step(matrix.leading) {
    if ((matrix.order == CUSPARSE_ORDER_ROW) == (operation == CUSPARSE_OPERATION_NON_TRANSPOSE)) {
      std::swap(row_step, column_step);
    }
  }

  [[nodiscard]] Index place_of(Index row, Index column) const {
    return row * row_step + column * column_step;
  }

  void declare(void (*access)(const Strided&)) const {
    for (Index run = 0; run < stored.run_count(); ++run) {
      access(values.from(run * stored.leading).memory(stored.run_length()));
    }
  }
};

template <typename T>
T under(cusparseOperation_t operation, T value) {
  return operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE ? conjugate(value) : value;
}

/// on_a(a) on_b(b), row by row.
template <typename T>
std::vector<T> sums_of(const Product& product, Index item) {
  const Dense b(product.b, item, product.on_b);
  b.declare(library_reads);
  const Index width = product.c.columns;
  std::vector<T> sums(product.c.rows * width);
  for_each_entry<T>(product.a, item, [&](Index row, Index column, T value) {
    if (product.on_a != CUSPARSE_OPERATION_NON_TRANSPOSE) {
      std::swap(row, column);
    }
    const T factor = under(product.on_a, value);
    for (Index j = 0; j < width; ++j) {
      sums[row * width + j] += factor * under(product.on_b, b.values.get<T>(b.place_of(column, j)));
    }
  });
  return sums;
}

template <typename T>
void multiply_item(const Product& product, Index item, T alpha, T beta) {
  const std::vector<T> sums =
      alpha != T() ? sums_of<T>(product, item) : std::vector<T>(product.c.rows * product.c.columns);
  const Dense c(product.c, item, CUSPARSE_OPERATION_NON_TRANSPOSE);
  if (beta != T()) {
    c.declare(library_reads);
  }
  c.declare(library_writes);
  for (Index i = 0; i < product.c.rows; ++i) {
    for (Index j = 0; j < product.c.columns; ++j) {
      T value = alpha * sums[i * product.c.columns + j];
      if (beta != T()) {
        value += beta * c.values.get<T>(c.place_of(i, j));
      }
      c.values.set(c.place_of(i, j), value);
    }
  }
}

}  // namespace

void multiply(const Product& product, const Scalar& alpha, const Scalar& beta) {
  in_arithmetic_for(product.c.type, [&]<typename T>(T) {
    for (Index item = 0; item < product.c.batch; ++item) {
      multiply_item(product, item, alpha.get<T>(), beta.get<T>());
    }
  });
}

}  // namespace cuweld::emulator::cusparse
