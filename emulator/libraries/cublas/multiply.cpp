#include "libraries/cublas/multiply.hpp"

#include <array>
#include <cstring>
#include <vector>

namespace cuweld::emulator::cublas {
namespace {

// The product is made in tiles that fit the vector registers of every 64-bit processor. Each entry
// is summed in order, so the result is the same on all of them.
constexpr Index register_bytes = 16;
constexpr Index tile_columns = 4;
template <typename Real>
constexpr Index tile_rows = 2 * register_bytes / Index{sizeof(Real)};

constexpr Index rounded_up(Index size, Index unit) { return (size + unit - 1) / unit * unit; }

/// A matrix in the order in which tiles read it: strips of `height` rows, each column by column.
/// Zeros fill the last strip. A real matrix has no imaginary parts.
template <typename Real, Index height>
struct Strips {
  std::vector<Real> real;
  std::vector<Real> imaginary;

  explicit Strips(const Matrix& matrix)
      : real(rounded_up(matrix.rows(), height) * matrix.columns()) {
    const auto place = [depth = matrix.columns()](Index row, Index column) {
      return (row / height * depth + column) * height + row % height;
    };
    if (is_complex(matrix.type())) {
      imaginary.resize(real.size());
      matrix.for_each_entry<Complex>([&](Index row, Index column, Complex value) {
        real[place(row, column)] = static_cast<Real>(value.real());
        imaginary[place(row, column)] = static_cast<Real>(value.imag());
      });
    } else {
      matrix.for_each_entry<double>([&](Index row, Index column, double value) {
        real[place(row, column)] = static_cast<Real>(value);
      });
    }
  }
};

/// A product while it is summed: column by column, and in whole tiles.
template <typename Real>
class Sums {
 public:
  Sums(Index rows, Index columns, Index depth)
      : rows_(rounded_up(rows, tile_rows<Real>)),
        columns_(rounded_up(columns, tile_columns)),
        depth_(depth),
        sums_(rows_ * columns_) {}

  [[nodiscard]] Real at(Index row, Index column) const { return sums_[column * rows_ + row]; }

  /// Adds `sign` times the product of the strips of a and those of b's transpose.
  void add(Real sign, const std::vector<Real>& a, const std::vector<Real>& b) {
    // These rows of a stay in the cache while all of b goes by.
    constexpr Index block_rows = 64;
    for (Index block = 0; block < rows_; block += block_rows) {
      for (Index column = 0; column < columns_; column += tile_columns) {
        for (Index row = block; row < std::min(rows_, block + block_rows); row += tile_rows<Real>) {
          add_tile(sign, &a[row * depth_], &b[column * depth_], &sums_[column * rows_ + row]);
        }
      }
    }
  }

 private:
  using Register [[gnu::vector_size(register_bytes)]] = Real;
  static constexpr Index lanes = tile_rows<Real> / 2;

  struct TileColumn {
    Register top;
    Register bottom;
  };

  static Register load(const Real* numbers) {
    Register loaded;
    std::memcpy(&loaded, numbers, sizeof loaded);
    return loaded;
  }

  void add_tile(Real sign, const Real* a, const Real* b, Real* corner) const {
    std::array<TileColumn, tile_columns> tile{};
    for (Index k = 0; k < depth_; ++k) {
      const Register top = load(a + k * tile_rows<Real>);
      const Register bottom = load(a + k * tile_rows<Real> + lanes);
#pragma GCC unroll 4
      for (Index j = 0; j < tile_columns; ++j) {
        tile[j].top += top * b[k * tile_columns + j];
        tile[j].bottom += bottom * b[k * tile_columns + j];
      }
    }
    for (Index j = 0; j < tile_columns; ++j) {
      for (Index i = 0; i < lanes; ++i) {
        corner[j * rows_ + i] += sign * tile[j].top[i];
        corner[j * rows_ + lanes + i] += sign * tile[j].bottom[i];
      }
    }
  }

  Index rows_;
  Index columns_;
  Index depth_;
  std::vector<Real> sums_;
};

/// Gives an entry of a b.
template <typename T>
using Entries = std::function<T(Index row, Index column)>;

template <typename T, typename Real>
Entries<T> product_in_tiles(const Matrix& a, const Matrix& b) {
  const Strips<Real, tile_rows<Real>> left(a);
  const Strips<Real, tile_columns> right(b.transposed());
  Sums<Real> real(a.rows(), b.columns(), a.columns());
  real.add(1, left.real, right.real);
  if constexpr (std::is_same_v<T, Complex>) {
    real.add(-1, left.imaginary, right.imaginary);
    Sums<Real> imaginary(a.rows(), b.columns(), a.columns());
    imaginary.add(1, left.real, right.imaginary);
    imaginary.add(1, left.imaginary, right.real);
    return [real = std::move(real), imaginary = std::move(imaginary)](Index row, Index column) {
      return Complex(real.at(row, column), imaginary.at(row, column));
    };
  } else {
    return [real = std::move(real)](Index row, Index column) { return real.at(row, column); };
  }
}

/// This visits only what `a` stores, so a narrow band may have millions of rows.
template <typename T>
Entries<T> product_with_vector(const Matrix& a, const Matrix& x) {
  std::vector<T> factors(x.rows());
  x.for_each_entry<T>([&](Index row, Index, T value) { factors[row] = value; });
  std::vector<T> sums(a.rows());
  a.for_each_entry<T>(
      [&](Index row, Index column, T value) { sums[row] += value * factors[column]; });
  return [sums = std::move(sums)](Index row, Index) { return sums[row]; };
}

template <typename T>
Entries<T> product_of(const Matrix& a, const Matrix& b, cudaDataType result_type) {
  a.declare(library_reads);
  b.declare(library_reads);
  if (b.columns() == 1) {
    return product_with_vector<T>(a, b);
  }
  // A double holds every sum of 32-bit integers exactly.
  if (part_of(result_type) == CUDA_R_64F || result_type == CUDA_R_32I) {
    return product_in_tiles<T, double>(a, b);
  }
  return product_in_tiles<T, float>(a, b);
}

template <typename T>
void multiply_in(const Product& product, T alpha, T beta) {
  const Matrix& c = product.c;
  const bool has_product = alpha != T() && !product.a.is_empty();
  if (!has_product && beta == T(1)) {
    return;
  }
  const Entries<T> entry = has_product ? product_of<T>(product.a, product.b, c.type()) : nullptr;
  if (beta != T()) {
    c.declare(library_reads);
  }
  c.declare(library_writes);

  const bool is_hermitian = c.symmetry == Symmetry::hermitian;
  c.for_each_stored([&](Index i, Index j) {
    T value = has_product ? alpha * entry(i, j) : T();
    if (has_product && product.adds_mirror_image) {
      const T image = alpha * entry(j, i);
      value += is_hermitian ? conjugate(image) : image;
    }
    // The imaginary parts of a Hermitian diagonal need not be set, and become zero.
    const bool is_real = is_hermitian && i == j;
    if (beta != T()) {
      value += beta * (is_real ? T(c.get<double>(i, j)) : c.get<T>(i, j));
    }
    c.set(i, j, is_real ? T(std::real(value)) : value);
  });
}

}  // namespace

void multiply(const Product& product, const Scalar& alpha, const Scalar& beta) {
  in_arithmetic_for(product.c.type(),
                    [&]<typename T>(T) { multiply_in(product, alpha.get<T>(), beta.get<T>()); });
}

}  // namespace cuweld::emulator::cublas
