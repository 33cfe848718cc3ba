#pragma once

#include "libraries/cufft/fft.hpp"
#include "libraries/cufft/problem.hpp"

namespace cuweld::emulator::cufft {

/// A problem with the tables that solve it. It works in double whatever the data's type is, on a
/// dense copy of one batch at a time.
class Transform {
 public:
  explicit Transform(const Problem& problem);

  [[nodiscard]] const Problem& problem() const { return problem_; }

  /// It is to be called from queued work, since it declares what it reads and writes.
  void run(void* input, void* output, bool is_inverse) const;

 private:
  template <typename Real>
  void run_as(Real* input, Real* output, bool is_inverse) const;
  void transform_across_rows(std::span<Complex> spectrum, std::span<Complex> scratch) const;

  Problem problem_;
  std::array<Fft, 3> along_;
};

}  // namespace cuweld::emulator::cufft
