#include "libraries/cublas/vectors.hpp"

#include <array>
#include <cstring>

namespace cuweld::emulator::cublas {
namespace {

/// Level 1 does little with each number, so it finds them more directly than a Matrix does.
class Vector {
 public:
  Vector(const Operand& x, Index size)
      : first_(x.array.from(vector(x, size).origin)),
        size_(std::max<Index>(0, size)),
        step_(x.step) {}

  [[nodiscard]] Index size() const { return size_; }
  [[nodiscard]] cudaDataType type() const { return first_.type(); }
  [[nodiscard]] Strided memory() const { return first_.memory(size_, step_); }
  [[nodiscard]] char* bytes_at(Index i) const {
    return static_cast<char*>(first_.from(i * step_).start());
  }

  template <typename T>
  [[nodiscard]] T get(Index i) const {
    return first_.get<T>(i * step_);
  }

  template <typename T>
  void set(Index i, T value) const {
    first_.set(i * step_, value);
  }

 private:
  Array first_;
  Index size_;
  Index step_;
};

/// The size by which BLAS ranks and sums complex numbers.
double sum_of_parts(Complex value) { return std::abs(value.real()) + std::abs(value.imag()); }

/// Routines with one vector take it for empty unless its increment is positive.
Vector forwards_only(const Operand& x, Index size) { return {x, x.step > 0 ? size : 0}; }

void reads_and_writes(const Vector& x) {
  library_reads(x.memory());
  library_writes(x.memory());
}

/// Queues body(zero, x) for a number. The type of `zero` is that of the arithmetic.
template <typename Body>
cublasStatus_t reduce(const Call& call, const Vector& x, const Array& result, Body body) {
  if (const cublasStatus_t error = call.check({if_null(result)})) {
    return error;
  }
  return call.queue_for(result, [=] {
    library_reads(x.memory());
    return in_arithmetic_for(x.type(), [&](auto zero) { return Complex(body(zero, x)); });
  });
}

/// The place, counted from 1, of the first number whose size times `sign` is the greatest.
cublasStatus_t find_extreme(const Call& call, const Vector& all, const Array& result, double sign) {
  return reduce(call, all, result, [sign]<typename T>(T, const Vector& x) {
    Index place = 0;
    double best = 0;
    for (Index i = 0; i < x.size(); ++i) {
      const double rank = sign * sum_of_parts(x.get<T>(i));
      if (i == 0 || rank > best || (std::isnan(best) && !std::isnan(rank))) {
        place = i + 1;
        best = rank;
      }
    }
    return static_cast<double>(place);
  });
}

/// Multiplies each pair (x[i], y[i]) by a matrix of two by two, which is given row by row.
template <typename T>
void transform_pairs(const Vector& x, const Vector& y, const std::array<T, 4>& matrix) {
  reads_and_writes(x);
  reads_and_writes(y);
  for (Index i = 0; i < x.size(); ++i) {
    const T old_x = x.get<T>(i);
    const T old_y = y.get<T>(i);
    x.set(i, matrix[0] * old_x + matrix[1] * old_y);
    y.set(i, matrix[2] * old_x + matrix[3] * old_y);
  }
}

}  // namespace

cublasStatus_t amax(const Call& call, Index n, const Operand& x, const Array& result) {
  return find_extreme(call, forwards_only(x, n), result, 1);
}

cublasStatus_t amin(const Call& call, Index n, const Operand& x, const Array& result) {
  return find_extreme(call, forwards_only(x, n), result, -1);
}

cublasStatus_t asum(const Call& call, Index n, const Operand& x, const Array& result) {
  return reduce(call, forwards_only(x, n), result, []<typename T>(T, const Vector& all) {
    double sum = 0;
    for (Index i = 0; i < all.size(); ++i) {
      sum += sum_of_parts(all.get<T>(i));
    }
    return sum;
  });
}

cublasStatus_t nrm2(const Call& call, Index n, const Operand& x, const Array& result) {
  return reduce(call, forwards_only(x, n), result, []<typename T>(T, const Vector& all) {
    // The square of any double is within the range of a long double.
    long double sum = 0;
    for (Index i = 0; i < all.size(); ++i) {
      const std::complex<long double> value = Complex(all.get<T>(i));
      sum += value.real() * value.real() + value.imag() * value.imag();
    }
    return static_cast<double>(std::sqrt(sum));
  });
}

cublasStatus_t dot(const Call& call, Index n, const Operand& x, const Operand& y,
                   const Array& result, Conjugate of_x) {
  return reduce(call, Vector(x, n), result,
                [of_x, right = Vector(y, n)]<typename T>(T sum, const Vector& left) {
                  library_reads(right.memory());
                  for (Index i = 0; i < left.size(); ++i) {
                    const T value = left.get<T>(i);
                    sum += (of_x == Conjugate::yes ? conjugate(value) : value) * right.get<T>(i);
                  }
                  return sum;
                });
}

cublasStatus_t axpy(const Call& call, Index n, const Array& alpha, const Operand& x,
                    const Operand& y) {
  if (const cublasStatus_t error = call.check({if_null(alpha)})) {
    return error;
  }
  return call.queue([alpha = call.scalar(alpha), x = Vector(x, n), y = Vector(y, n)] {
    in_arithmetic_for(y.type(), [&]<typename T>(T zero) {
      const T factor = alpha.get<T>();
      if (factor == zero) {
        return;
      }
      library_reads(x.memory());
      reads_and_writes(y);
      for (Index i = 0; i < y.size(); ++i) {
        y.set(i, factor * x.get<T>(i) + y.get<T>(i));
      }
    });
  });
}

cublasStatus_t scal(const Call& call, Index n, const Array& alpha, const Operand& x) {
  if (const cublasStatus_t error = call.check({if_null(alpha)})) {
    return error;
  }
  const bool is_by_real = !is_complex(alpha.type());
  return call.queue([is_by_real, alpha = call.scalar(alpha), x = forwards_only(x, n)] {
    in_arithmetic_for(x.type(), [&]<typename T>(T) {
      const T factor = alpha.get<T>();
      reads_and_writes(x);
      for (Index i = 0; i < x.size(); ++i) {
        x.set(i, is_by_real ? std::real(factor) * x.get<T>(i) : factor * x.get<T>(i));
      }
    });
  });
}

// Copies and exchanges move bytes, since programs also use them for integers.
cublasStatus_t copy(const Call& call, Index n, const Operand& x, const Operand& y) {
  if (const cublasStatus_t error = call.check()) {
    return error;
  }
  const bool is_contiguous = x.step == 1 && y.step == 1;
  return call.queue([is_contiguous, x = Vector(x, n), y = Vector(y, n)] {
    library_reads(x.memory());
    library_writes(y.memory());
    const Index run = is_contiguous ? x.size() : 1;
    for (Index i = 0; i < x.size(); i += run) {
      std::memmove(y.bytes_at(i), x.bytes_at(i), run * bytes_of(x.type()));
    }
  });
}

cublasStatus_t exchange(const Call& call, Index n, const Operand& x, const Operand& y) {
  if (const cublasStatus_t error = call.check()) {
    return error;
  }
  return call.queue([x = Vector(x, n), y = Vector(y, n)] {
    reads_and_writes(x);
    reads_and_writes(y);
    for (Index i = 0; i < x.size(); ++i) {
      std::swap_ranges(x.bytes_at(i), x.bytes_at(i) + bytes_of(x.type()), y.bytes_at(i));
    }
  });
}

cublasStatus_t rot(const Call& call, Index n, const Operand& x, const Operand& y, const Array& c,
                   const Array& s) {
  if (const cublasStatus_t error = call.check({if_null(c), if_null(s)})) {
    return error;
  }
  return call.queue([c = call.scalar(c), s = call.scalar(s), x = Vector(x, n), y = Vector(y, n)] {
    in_arithmetic_for(x.type(), [&]<typename T>(T) {
      const T cosine = c.get<double>();
      const T sine = s.get<T>();
      transform_pairs<T>(x, y, {cosine, sine, -conjugate(sine), cosine});
    });
  });
}

cublasStatus_t rotm(const Call& call, Index n, const Operand& x, const Operand& y,
                    const Array& parameters) {
  if (const cublasStatus_t error = call.check({if_null(parameters)})) {
    return error;
  }
  const auto at = [&](Index i) { return call.scalar(parameters.from(i)); };
  return call.queue([form = at(0), h11 = at(1), h21 = at(2), h12 = at(3), h22 = at(4),
                     x = Vector(x, n), y = Vector(y, n)] {
    // The first parameter tells which of the others are implied. -2 stands for the identity.
    const auto flag = form.get<double>();
    if (flag == 0) {
      transform_pairs<double>(x, y, {1, h12.get<double>(), h21.get<double>(), 1});
    } else if (flag > 0) {
      transform_pairs<double>(x, y, {h11.get<double>(), 1, -1, h22.get<double>()});
    } else if (flag != -2) {
      transform_pairs<double>(
          x, y, {h11.get<double>(), h12.get<double>(), h21.get<double>(), h22.get<double>()});
    }
  });
}

}  // namespace cuweld::emulator::cublas
