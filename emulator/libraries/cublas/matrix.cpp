#include "libraries/cublas/matrix.hpp"

namespace cuweld::emulator::cublas {
namespace {

void note(Matrix& matrix, Problem problem) {
  if (matrix.problem == nullptr) {
    matrix.problem = problem;
  }
}

/// `column_length` is the room that a column takes in memory.
Matrix with_columns(const Operand& a, Index rows, Index columns, Index column_length) {
  Matrix matrix{a, rows, columns};
  note(matrix, if_negative(std::min(rows, columns)));
  note(matrix, problem_if(a.step < std::max<Index>(1, column_length),
                          "a leading dimension is less than the length of a column"));
  return matrix;
}

Matrix half_of(Matrix matrix, cublasFillMode_t half) {
  note(matrix, problem_if(half != CUBLAS_FILL_MODE_LOWER && half != CUBLAS_FILL_MODE_UPPER,
                          "the fill mode is neither lower nor upper"));
  matrix.is_upper = half == CUBLAS_FILL_MODE_UPPER;
  if (matrix.is_upper) {
    matrix.below = 0;
  } else {
    matrix.above = 0;
  }
  return matrix;
}

}  // namespace

Matrix Matrix::transposed() const {
  Matrix result = *this;
  result.is_transposed = !is_transposed;
  return result;
}

Matrix Matrix::adjoint() const {
  Matrix result = transposed();
  result.is_conjugated = !is_conjugated;
  return result;
}

Matrix Matrix::under(cublasOperation_t operation) const {
  if (operation == CUBLAS_OP_T) {
    return transposed();
  }
  if (operation == CUBLAS_OP_C) {
    return adjoint();
  }
  Matrix result = *this;
  note(result, if_no_operation(operation));
  return result;
}

Matrix Matrix::mirrored(Symmetry kind) const {
  Matrix result = *this;
  result.symmetry = kind;
  return result;
}

Matrix Matrix::with_diagonal(cublasDiagType_t diagonal) const {
  Matrix result = *this;
  result.has_unit_diagonal = diagonal == CUBLAS_DIAG_UNIT;
  note(result, problem_if(diagonal != CUBLAS_DIAG_UNIT && diagonal != CUBLAS_DIAG_NON_UNIT,
                          "the diagonal is neither unit nor non-unit"));
  return result;
}

Matrix Matrix::item(Index index) const {
  Matrix result = *this;
  if (operand.is_list) {
    void* const* const entry = static_cast<void* const*>(operand.array.start()) + index;
    library_reads({static_cast<const void*>(entry), sizeof(void*)});
    result.operand = {{*entry, type()}, operand.step};
  } else {
    result.operand = {operand.array.from(index * operand.stride), operand.step};
  }
  return result;
}

void Matrix::declare(void (*access)(const Strided&)) const {
  const bool is_whole = layout == Layout::full && below == stored_rows && above == stored_columns;
  if (is_whole && stored_rows == 1) {
    access(operand.array.from(origin).memory(stored_columns, operand.step));
    return;
  }
  if (is_whole && stored_rows == operand.step) {
    access(operand.array.memory(stored_rows * stored_columns));
    return;
  }
  for (Index column = 0; column < stored_columns; ++column) {
    const auto [first, end] = rows_in(column);
    if (first < end) {
      access(operand.array.from(start_of(column) + first).memory(end - first));
    }
  }
}

Matrix general(const Operand& a, Index rows, Index columns) {
  return with_columns(a, rows, columns, rows);
}

Matrix general(const Operand& a, cublasOperation_t operation, Index rows, Index columns) {
  if (operation != CUBLAS_OP_N) {
    std::swap(rows, columns);
  }
  return general(a, rows, columns).under(operation);
}

Matrix band(const Operand& a, Index rows, Index columns, Index below, Index above) {
  Matrix matrix = with_columns(a, rows, columns, below + 1 + above);
  note(matrix, if_negative(std::min(below, above)));
  matrix.layout = Matrix::Layout::band;
  matrix.below = below;
  matrix.above = above;
  return matrix;
}

Matrix triangle(const Operand& a, cublasFillMode_t half, Index size) {
  return half_of(general(a, size, size), half);
}

Matrix band_triangle(const Operand& a, cublasFillMode_t half, Index size, Index diagonals) {
  if (half == CUBLAS_FILL_MODE_UPPER) {
    return half_of(band(a, size, size, 0, diagonals), half);
  }
  return half_of(band(a, size, size, diagonals, 0), half);
}

Matrix packed_triangle(const Array& a, cublasFillMode_t half, Index size) {
  Matrix matrix = triangle({a, std::max<Index>(1, size)}, half, size);
  matrix.layout = Matrix::Layout::packed;
  return matrix;
}

Matrix vector(const Operand& x, Index size) {
  Matrix row{x, 1, size};
  note(row, if_negative(size));
  note(row, problem_if(x.step == 0, "an increment is zero"));
  if (x.step < 0) {
    row.origin = (1 - size) * x.step;
  }
  return row.transposed();
}

Problem if_no_operation(cublasOperation_t operation) {
  return problem_if(
      operation != CUBLAS_OP_N && operation != CUBLAS_OP_T && operation != CUBLAS_OP_C,
      "the operation is not N, T or C");
}

Problem if_no_side(cublasSideMode_t side) {
  return problem_if(side != CUBLAS_SIDE_LEFT && side != CUBLAS_SIDE_RIGHT,
                    "the side is neither left nor right");
}

}  // namespace cuweld::emulator::cublas
