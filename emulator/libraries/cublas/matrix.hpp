#pragma once

#include <algorithm>

#include "libraries/cublas/call.hpp"

namespace cuweld::emulator::cublas {

/// A vector or matrix as a routine is given it, without its shape.
struct Operand {
  /// The numbers of a batch's first item, or else a list on the device of every item's address.
  Array array;
  /// The increment of a vector, or the leading dimension of a matrix.
  Index step;
  /// How many numbers apart the items of a batch start.
  Index stride = 0;
  bool is_list = false;
};

inline Operand listed(const void* const* list, cudaDataType type, Index step) {
  return {.array = {static_cast<const void*>(list), type}, .step = step, .is_list = true};
}

template <Number T>
Operand listed(const T* const* list, Index step) {
  return listed(reinterpret_cast<const void* const*>(list), Array(static_cast<T*>(nullptr)).type(),
                step);
}

/// What stands in the half of a square matrix that is not stored.
enum class Symmetry { none, symmetric, hermitian };

/// From `first` up to, and without, `end`.
struct Rows {
  Index first;
  Index end;
};

/// Every vector and matrix of BLAS is columns, each of which holds one run of rows. In this band,
/// `below` is 1 and `above` is 0, and column 1 holds rows 1 and 2:
///
///     a . .     stored in full: a b ? ? c d ? ? e
///     b c .     as a band:      a b c d e ?
///     . d e
///
/// A triangle is a band that reaches a corner. A vector is one row, transposed, so that its
/// increment is the leading dimension.
struct Matrix {
  enum class Layout { full, band, packed };

  Operand operand;
  Index stored_rows;
  Index stored_columns;
  /// How many diagonals are stored on each side of the main one.
  Index below = stored_rows;
  Index above = stored_columns;
  Layout layout = Layout::full;
  /// Where column 0 starts. A negative increment puts that at the far end.
  Index origin = 0;
  Symmetry symmetry = Symmetry::none;
  bool is_upper = false;
  /// The diagonal is taken for ones, and is never read.
  bool has_unit_diagonal = false;
  bool is_transposed = false;
  bool is_conjugated = false;
  Problem problem = nullptr;

  [[nodiscard]] cudaDataType type() const { return operand.array.type(); }
  [[nodiscard]] Index rows() const { return is_transposed ? stored_columns : stored_rows; }
  [[nodiscard]] Index columns() const { return is_transposed ? stored_rows : stored_columns; }
  [[nodiscard]] bool is_empty() const { return stored_rows == 0 || stored_columns == 0; }

  [[nodiscard]] Matrix transposed() const;
  [[nodiscard]] Matrix adjoint() const;
  [[nodiscard]] Matrix under(cublasOperation_t operation) const;
  [[nodiscard]] Matrix mirrored(Symmetry kind) const;
  [[nodiscard]] Matrix with_diagonal(cublasDiagType_t diagonal) const;

  // The rest is for queued work.

  /// One matrix of a batch.
  [[nodiscard]] Matrix item(Index index) const;
  /// Passes the memory that is stored, and no other, to library_reads or library_writes.
  void declare(void (*access)(const Strided&)) const;

  [[nodiscard]] Rows rows_in(Index stored_column) const {
    Rows rows{std::max<Index>(0, stored_column - above),
              std::min(stored_rows, stored_column + below + 1)};
    if (has_unit_diagonal && is_upper) {
      --rows.end;
    } else if (has_unit_diagonal) {
      ++rows.first;
    }
    return rows;
  }

  /// Where a column's row 0 is, or would be if it were stored.
  [[nodiscard]] Index start_of(Index stored_column) const {
    if (layout == Layout::packed) {
      const Index twice_mean_length =
          is_upper ? stored_column + 1 : 2 * stored_rows - stored_column - 1;
      return stored_column * twice_mean_length / 2;
    }
    const Index start = origin + stored_column * operand.step;
    return layout == Layout::band ? start + above - stored_column : start;
  }

  /// The entry must be one that is stored.
  template <typename T>
  [[nodiscard]] T get(Index row, Index column) const {
    const T value = operand.array.get<T>(place_of(row, column));
    return is_conjugated ? conjugate(value) : value;
  }

  template <typename T>
  void set(Index row, Index column, T value) const {
    operand.array.set(place_of(row, column), value);
  }

  /// Calls visit(row, column) for each entry that is stored, in the order of memory.
  template <typename Visit>
  void for_each_stored(Visit visit) const {
    for (Index j = 0; j < stored_columns; ++j) {
      const auto [first, end] = rows_in(j);
      for (Index i = first; i < end; ++i) {
        visit(is_transposed ? j : i, is_transposed ? i : j);
      }
    }
  }

  /// Calls visit(row, column, value) for each entry that is stored or implied. The others are zero.
  template <typename T, typename Visit>
  void for_each_entry(Visit visit) const {
    for_each_stored([&](Index row, Index column) {
      const T value = get<T>(row, column);
      const bool is_real = symmetry == Symmetry::hermitian && row == column;
      visit(row, column, is_real ? T(std::real(value)) : value);
      if (symmetry != Symmetry::none && row != column) {
        // NOLINTNEXTLINE(readability-suspicious-call-argument): this is the mirror image.
        visit(column, row, symmetry == Symmetry::hermitian ? conjugate(value) : value);
      }
    });
    if (has_unit_diagonal) {
      for (Index i = 0; i < stored_rows; ++i) {
        visit(i, i, T(1));
      }
    }
  }

 private:
  [[nodiscard]] Index place_of(Index row, Index column) const {
    return is_transposed ? start_of(row) + column : start_of(column) + row;
  }
};

// Each of these notes in `problem` what is wrong with its arguments.

Matrix general(const Operand& a, Index rows, Index columns);
/// The matrix that has `rows` and `columns` once `operation` is applied.
Matrix general(const Operand& a, cublasOperation_t operation, Index rows, Index columns);
Matrix band(const Operand& a, Index rows, Index columns, Index below, Index above);
Matrix triangle(const Operand& a, cublasFillMode_t half, Index size);
Matrix band_triangle(const Operand& a, cublasFillMode_t half, Index size, Index diagonals);
Matrix packed_triangle(const Array& a, cublasFillMode_t half, Index size);
/// A matrix of one column.
Matrix vector(const Operand& x, Index size);

Problem if_no_operation(cublasOperation_t operation);
Problem if_no_side(cublasSideMode_t side);

}  // namespace cuweld::emulator::cublas
