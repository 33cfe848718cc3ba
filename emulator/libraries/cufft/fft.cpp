#include "libraries/cufft/fft.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <numbers>
#include <utility>

namespace cuweld::emulator::cufft {
namespace {

/// A factor costs its own size for each element, so from about here a convolution is quicker.
constexpr std::size_t largest_factor = 61;

/// The operator * would call a library function, to mend products of infinities.
Complex times(Complex a, Complex b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

Complex quarter_turn(Complex a) { return {a.imag(), -a.real()}; }

/// e^(-2 pi i * power / order). Whole quarter turns are taken out first, which makes them exact.
Complex root_of_unity(std::size_t power, std::size_t order) {
  const double rest = static_cast<double>(4 * power % order) / static_cast<double>(order);
  Complex root = std::polar(1.0, -std::numbers::pi / 2 * rest);
  for (std::size_t quarters = 4 * power / order; quarters != 0; --quarters) {
    root = quarter_turn(root);
  }
  return root;
}

/// One step of Stockham's algorithm, which needs no reordering at its end. It splits each of
/// `sequences` interleaved sequences into `factor` shorter ones, and interleaves those too. So a
/// sequence of 12 becomes 4 sequences of 3, and then 12 of 1, which are the result in order.
struct Pass {
  const Complex* from;
  Complex* to;
  std::size_t factor;
  std::size_t sequences;
  std::size_t short_length;
  std::span<const Complex> roots;

  /// `butterfly(in, step)` transforms `factor` values that are `step` apart. It returns an array of
  /// `room`, of which the pass uses `used`.
  template <std::size_t room, typename Butterfly>
  void run(std::size_t used, Butterfly butterfly) const {
    const std::size_t root_step = roots.size() / (short_length * factor);
    std::array<Complex, room> twiddles;
    for (std::size_t at = 0; at < short_length; ++at) {
      for (std::size_t part = 1; part < used; ++part) {
        twiddles[part] = roots[part * at * root_step];
      }
      for (std::size_t sequence = 0; sequence < sequences; ++sequence) {
        const auto& values = butterfly(from + at * sequences + sequence, short_length * sequences);
        Complex* const out = to + at * used * sequences + sequence;
        out[0] = values[0];
        for (std::size_t part = 1; part < used; ++part) {
          out[part * sequences] = times(values[part], twiddles[part]);
        }
      }
    }
  }

  void split_in_two() const {
    run<2>(2, [](const Complex* in, std::size_t step) {
      return std::array{in[0] + in[step], in[0] - in[step]};
    });
  }

  void split_in_four() const {
    run<4>(4, [](const Complex* in, std::size_t step) {
      const Complex even_sum = in[0] + in[2 * step];
      const Complex even_difference = in[0] - in[2 * step];
      const Complex odd_sum = in[step] + in[3 * step];
      const Complex odd_difference = quarter_turn(in[step] - in[3 * step]);
      return std::array{even_sum + odd_sum, even_difference + odd_difference, even_sum - odd_sum,
                        even_difference - odd_difference};
    });
  }

  /// Values k and factor - k have conjugate roots, so they are worked out together.
  void split_by_odd_factor() const {
    std::array<Complex, largest_factor> own_roots;
    for (std::size_t power = 0; power < factor; ++power) {
      own_roots[power] = roots[power * (roots.size() / factor)];
    }
    std::array<Complex, largest_factor> values;
    run<largest_factor>(factor, [&](const Complex* in, std::size_t step) -> const auto& {
      for (std::size_t part = 0; 2 * part < factor; ++part) {
        Complex with_cosines = in[0];
        Complex with_sines;
        std::size_t power = 0;
        for (std::size_t k = 1; 2 * k < factor; ++k) {
          power = power + part < factor ? power + part : power + part - factor;
          with_cosines += (in[k * step] + in[(factor - k) * step]) * own_roots[power].real();
          with_sines += (in[k * step] - in[(factor - k) * step]) * own_roots[power].imag();
        }
        values[part == 0 ? 0 : factor - part] = with_cosines + quarter_turn(with_sines);
        values[part] = with_cosines - quarter_turn(with_sines);
      }
      return values;
    });
  }
};

}  // namespace

Fft::Fft(std::size_t length) : length_(length) {
  std::size_t rest = length;
  for (; rest % 4 == 0; rest /= 4) {
    factors_.push_back(4);
  }
  for (std::size_t factor = 2; factor <= largest_factor; ++factor) {
    for (; rest % factor == 0; rest /= factor) {
      factors_.push_back(factor);
    }
  }
  if (rest != 1) {
    prepare_convolution();
    return;
  }
  roots_.resize(length);
  for (std::size_t power = 0; power < length; ++power) {
    roots_[power] = root_of_unity(power, length);
  }
}

// Bluestein's algorithm writes jk as (j^2 + k^2 - (k - j)^2) / 2. That turns the transform into a
// convolution with a chirp, which can be padded to a power of two.
void Fft::prepare_convolution() {
  const std::size_t padded_length = std::bit_ceil(2 * length_ - 1);
  padded_ = std::make_unique<Fft>(padded_length);
  chirp_.resize(length_);
  filter_.resize(padded_length);
  for (std::size_t at = 0; at < length_; ++at) {
    chirp_[at] = root_of_unity(at * at % (2 * length_), 2 * length_);
    filter_[at] = std::conj(chirp_[at]) / static_cast<double>(padded_length);
    filter_[(padded_length - at) % padded_length] = filter_[at];
  }
  std::vector<Complex> scratch(padded_length);
  padded_->transform(filter_, scratch);
}

void Fft::transform(std::span<Complex> data, std::span<Complex> scratch) const {
  if (padded_) {
    transform_by_convolution(data);
  } else {
    transform_by_factors(data, scratch);
  }
}

void Fft::transform_by_factors(std::span<Complex> data, std::span<Complex> scratch) const {
  Complex* from = data.data();
  Complex* to = scratch.data();
  std::size_t length = length_;
  for (const std::size_t factor : factors_) {
    const Pass pass{from, to, factor, data.size() / length, length / factor, roots_};
    if (factor == 4) {
      pass.split_in_four();
    } else if (factor == 2) {
      pass.split_in_two();
    } else {
      pass.split_by_odd_factor();
    }
    length /= factor;
    std::swap(from, to);
  }
  if (from != data.data()) {
    std::copy_n(from, data.size(), data.begin());
  }
}

void Fft::transform_by_convolution(std::span<Complex> data) const {
  const std::size_t sequences = data.size() / length_;
  std::vector<Complex> line(filter_.size());
  std::vector<Complex> scratch(filter_.size());
  for (std::size_t sequence = 0; sequence < sequences; ++sequence) {
    std::fill(line.begin(), line.end(), 0);
    for (std::size_t at = 0; at < length_; ++at) {
      line[at] = times(data[at * sequences + sequence], chirp_[at]);
    }
    padded_->transform(line, scratch);
    // An inverse transform is a forward one between two conjugations.
    for (std::size_t at = 0; at < line.size(); ++at) {
      line[at] = std::conj(times(line[at], filter_[at]));
    }
    padded_->transform(line, scratch);
    for (std::size_t at = 0; at < length_; ++at) {
      data[at * sequences + sequence] = times(std::conj(line[at]), chirp_[at]);
    }
  }
}

}  // namespace cuweld::emulator::cufft
