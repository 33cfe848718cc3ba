#include "libraries/cufft/transform.hpp"

#include <algorithm>

#include "runtime/library_work.hpp"

namespace cuweld::emulator::cufft {
namespace {

/// The input or the output of one call. Its rows are numbered through all planes and batches.
///
/// An inverse transform is a forward one between two conjugations, which are made here.
template <typename Real>
class Rows {
 public:
  Rows(Real* start, const Problem& problem, Side side, bool is_in_place, bool conjugates)
      : start_(start),
        sizes_(problem.sizes_of(side)),
        layout_(problem.layout_of(side, is_in_place)),
        parts_(problem.is_real(side) ? 1 : 2),
        imaginary_sign_(conjugates ? -1 : 1) {}

  void read(std::size_t row, std::span<Complex> line) const {
    library_reads(memory_of(row));
    const Real* element = start_of(row);
    for (std::size_t at = 0; at < sizes_[2]; ++at, element += layout_.steps[2] * parts_) {
      line[at] = {element[0], parts_ == 2 ? imaginary_sign_ * element[1] : 0};
    }
  }

  void write(std::size_t row, std::span<const Complex> line) const {
    library_writes(memory_of(row));
    Real* element = start_of(row);
    for (std::size_t at = 0; at < sizes_[2]; ++at, element += layout_.steps[2] * parts_) {
      element[0] = static_cast<Real>(line[at].real());
      if (parts_ == 2) {
        // Adding zero keeps the conjugate of a zero from being printed with a minus sign.
        element[1] = static_cast<Real>(imaginary_sign_ * line[at].imag() + 0);
      }
    }
  }

 private:
  [[nodiscard]] Real* start_of(std::size_t row) const {
    const std::size_t plane = row / sizes_[1];
    return start_ +
           parts_ * (plane / sizes_[0] * layout_.batch_step + plane % sizes_[0] * layout_.steps[0] +
                     row % sizes_[1] * layout_.steps[1]);
  }

  [[nodiscard]] Strided memory_of(std::size_t row) const {
    const std::size_t bytes = parts_ * sizeof(Real);
    if (layout_.steps[2] == 1) {
      return {start_of(row), sizes_[2] * bytes};
    }
    return {start_of(row), bytes, sizes_[2], static_cast<std::ptrdiff_t>(layout_.steps[2] * bytes)};
  }

  Real* start_;
  Sizes sizes_;
  Layout layout_;
  std::size_t parts_;
  double imaginary_sign_;
};

/// Fills in the half of a real row's spectrum that is not kept.
void complete_by_symmetry(std::span<const Complex> kept, std::span<Complex> line) {
  std::copy(kept.begin(), kept.end(), line.begin());
  for (std::size_t at = kept.size(); at < line.size(); ++at) {
    line[at] = std::conj(kept[line.size() - at]);
  }
}

}  // namespace

Transform::Transform(const Problem& problem)
    : problem_(problem),
      along_{Fft(problem.sizes[0]), Fft(problem.sizes[1]), Fft(problem.sizes[2])} {}

void Transform::run(void* input, void* output, bool is_inverse) const {
  if (problem_.is_double()) {
    run_as(static_cast<double*>(input), static_cast<double*>(output), is_inverse);
  } else {
    run_as(static_cast<float*>(input), static_cast<float*>(output), is_inverse);
  }
}

template <typename Real>
void Transform::run_as(Real* input, Real* output, bool is_inverse) const {
  const Rows<Real> from(input, problem_, Side::input, input == output, is_inverse);
  const Rows<Real> to(output, problem_, Side::output, input == output, is_inverse);
  const std::size_t rows = problem_.sizes[0] * problem_.sizes[1];
  const std::size_t kept = problem_.spectrum_sizes()[2];
  std::vector<Complex> spectrum(rows * kept);
  std::vector<Complex> line(problem_.sizes[2]);
  std::vector<Complex> scratch(std::max(spectrum.size(), line.size()));
  const auto kept_row = [&](std::size_t row) {
    return std::span(spectrum).subspan(row * kept, kept);
  };

  // The halved rows must be transformed first on the way from real data, and last on the way back.
  const bool ends_real = problem_.is_real(Side::output);
  for (std::size_t batch = 0; batch < problem_.batches; ++batch) {
    for (std::size_t row = 0; row < rows; ++row) {
      from.read(batch * rows + row, line);
      if (!ends_real) {
        along_[2].transform(line, scratch);
      }
      std::copy_n(line.begin(), kept, kept_row(row).begin());
    }
    transform_across_rows(spectrum, scratch);
    for (std::size_t row = 0; row < rows; ++row) {
      if (ends_real) {
        complete_by_symmetry(kept_row(row), line);
        along_[2].transform(line, scratch);
      }
      to.write(batch * rows + row, ends_real ? line : kept_row(row));
    }
  }
}

void Transform::transform_across_rows(std::span<Complex> spectrum,
                                      std::span<Complex> scratch) const {
  const std::size_t plane = spectrum.size() / problem_.sizes[0];
  for (std::size_t start = 0; start < spectrum.size(); start += plane) {
    along_[1].transform(spectrum.subspan(start, plane), scratch);
  }
  along_[0].transform(spectrum, scratch);
}

}  // namespace cuweld::emulator::cufft
