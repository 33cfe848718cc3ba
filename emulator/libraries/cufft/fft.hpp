#pragma once

#include <complex>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace cuweld::emulator::cufft {

using Complex = std::complex<double>;

/// The forward transform of one length, in n log n steps whatever the length is.
class Fft {
 public:
  explicit Fft(std::size_t length);

  /// `data` holds one or more sequences, interleaved as the columns of a row-major matrix are.
  /// `scratch` is at least as large.
  void transform(std::span<Complex> data, std::span<Complex> scratch) const;

 private:
  void prepare_convolution();
  void transform_by_factors(std::span<Complex> data, std::span<Complex> scratch) const;
  void transform_by_convolution(std::span<Complex> data) const;

  std::size_t length_;

  // For a length with only small prime factors.
  std::vector<std::size_t> factors_;
  std::vector<Complex> roots_;

  // For any other.
  std::unique_ptr<const Fft> padded_;
  std::vector<Complex> chirp_;
  std::vector<Complex> filter_;
};

}  // namespace cuweld::emulator::cufft
