// The two routines that make a rotation. All their arguments are scalars, so with scalars on the
// host they do their work at once.

#include "libraries/cublas/vectors.hpp"

namespace cuweld::emulator::cublas {
namespace {

/// Reads and writes scalars on the side that the pointer mode names.
struct Scalars {
  bool are_on_device;

  template <typename T = double>
  [[nodiscard]] T read(const Array& place) const {
    return Scalar(place, are_on_device).get<T>();
  }

  void write(const Array& place, Complex value) const {
    if (are_on_device) {
      library_writes(place.memory(1));
    }
    place.set(0, value);
  }
};

cublasStatus_t run(const Call& call, const std::function<void(Scalars)>& work) {
  if (call.has_scalars_on_device()) {
    return call.queue([work] { work({.are_on_device = true}); });
  }
  work({.are_on_device = false});
  return CUBLAS_STATUS_SUCCESS;
}

struct Rotation {
  double cosine;
  Complex sine;
  /// What the rotation makes of the first number. It makes zero of the second.
  Complex length;
};

Rotation real_rotation(double a, double b) {
  const double length = std::copysign(std::hypot(a, b), std::abs(a) > std::abs(b) ? a : b);
  return length == 0 ? Rotation{1, 0, 0} : Rotation{a / length, b / length, length};
}

Rotation complex_rotation(Complex a, Complex b) {
  if (a == Complex()) {
    return {0, 1, b};
  }
  const double length = std::hypot(std::abs(a), std::abs(b));
  const Complex direction = a / std::abs(a);
  return {std::abs(a) / length, direction * std::conj(b) / length, direction * length};
}

/// The one number from which BLAS can recover a real rotation.
double summary_of(const Rotation& rotation) {
  if (rotation.cosine == 0) {
    return 1;
  }
  const double sine = rotation.sine.real();
  return std::abs(rotation.cosine) > std::abs(sine) ? sine : 1 / rotation.cosine;
}

/// The matrix H that makes zero of y in (sqrt(d1) x, sqrt(d2) y), with the new d1, d2 and x.
struct ModifiedRotation {
  /// The values are those of rotm's first parameter.
  enum class Form { identity = -2, full = -1, unit_diagonal = 0, unit_off_diagonal = 1 };

  Form form = Form::full;
  double h11 = 0;
  double h21 = 0;
  double h12 = 0;
  double h22 = 0;
  double d1 = 0;
  double d2 = 0;
  double x = 0;
};

using Form = ModifiedRotation::Form;

ModifiedRotation modified_rotation(double d1, double d2, double x, double y) {
  if (d1 < 0) {
    return {};
  }
  if (d2 * y == 0) {
    return {.form = Form::identity, .d1 = d1, .d2 = d2, .x = x};
  }
  if (std::abs(d1 * x * x) > std::abs(d2 * y * y)) {
    const double h21 = -y / x;
    const double h12 = d2 * y / (d1 * x);
    const double u = 1 - h12 * h21;
    if (u <= 0) {
      return {};
    }
    return {Form::unit_diagonal, 1, h21, h12, 1, d1 / u, d2 / u, x * u};
  }
  if (d2 < 0) {
    return {};
  }
  const double h11 = d1 * x / (d2 * y);
  const double h22 = x / y;
  const double u = 1 + h11 * h22;
  return {Form::unit_off_diagonal, h11, -1, 1, h22, d2 / u, d1 / u, y * u};
}

/// Brings a weight within BLAS's limits, and returns the factor that makes up for it in H.
double rescale(double& weight) {
  constexpr double step = 4096;
  constexpr double limit = step * step;
  double factor = 1;
  while (weight != 0 && std::abs(weight) <= 1 / limit) {
    weight *= limit;
    factor /= step;
  }
  while (std::isfinite(weight) && std::abs(weight) >= limit) {
    weight /= limit;
    factor *= step;
  }
  return factor;
}

ModifiedRotation rescaled(ModifiedRotation rotation) {
  if (rotation.form == Form::identity) {
    return rotation;
  }
  const double first = rescale(rotation.d1);
  const double second = rescale(rotation.d2);
  if (first != 1 || second != 1) {
    rotation.form = Form::full;
  }
  rotation.x *= first;
  rotation.h11 *= first;
  rotation.h12 *= first;
  rotation.h21 *= second;
  rotation.h22 *= second;
  return rotation;
}

}  // namespace

cublasStatus_t rotg(const Call& call, const Array& a, const Array& b, const Array& c,
                    const Array& s) {
  if (const cublasStatus_t error = call.check({if_null(a), if_null(b), if_null(c), if_null(s)})) {
    return error;
  }
  return run(call, [=](Scalars scalars) {
    const auto first = scalars.read<Complex>(a);
    const auto second = scalars.read<Complex>(b);
    const bool is_real = !is_complex(a.type());
    const Rotation rotation =
        is_real ? real_rotation(first.real(), second.real()) : complex_rotation(first, second);
    scalars.write(a, rotation.length);
    if (is_real) {
      scalars.write(b, summary_of(rotation));
    }
    scalars.write(c, rotation.cosine);
    scalars.write(s, rotation.sine);
  });
}

cublasStatus_t rotmg(const Call& call, const Array& d1, const Array& d2, const Array& x1,
                     const Array& y1, const Array& parameters) {
  if (const cublasStatus_t error =
          call.check({if_null(d1), if_null(d2), if_null(x1), if_null(y1), if_null(parameters)})) {
    return error;
  }
  return run(call, [=](Scalars scalars) {
    const ModifiedRotation rotation = rescaled(
        modified_rotation(scalars.read(d1), scalars.read(d2), scalars.read(x1), scalars.read(y1)));
    scalars.write(d1, rotation.d1);
    scalars.write(d2, rotation.d2);
    scalars.write(x1, rotation.x);
    scalars.write(parameters, static_cast<int>(rotation.form));
    if (rotation.form == Form::full || rotation.form == Form::unit_off_diagonal) {
      scalars.write(parameters.from(1), rotation.h11);
      scalars.write(parameters.from(4), rotation.h22);
    }
    if (rotation.form == Form::full || rotation.form == Form::unit_diagonal) {
      scalars.write(parameters.from(2), rotation.h21);
      scalars.write(parameters.from(3), rotation.h12);
    }
  });
}

}  // namespace cuweld::emulator::cublas
