#include <cublas_v2.h>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/transform.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <stdexcept>

#include "solver.hpp"

namespace {

using Vector = thrust::device_vector<double>;

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

void check(cublasStatus_t status) {
  if (status != CUBLAS_STATUS_SUCCESS) throw std::runtime_error(cublasGetStatusString(status));
}

// cuBLAS on whole vectors. A call that returns a number waits for the GPU.
class Blas {
 public:
  Blas() { check(cublasCreate(&handle_)); }
  ~Blas() { cublasDestroy(handle_); }
  Blas(const Blas&) = delete;
  Blas& operator=(const Blas&) = delete;

  double dot(const Vector& x, const Vector& y) const {
    double result = 0;
    check(cublasDdot(handle_, length(x), x.data().get(), 1, y.data().get(), 1, &result));
    return result;
  }

  double norm(const Vector& x) const {
    double result = 0;
    check(cublasDnrm2(handle_, length(x), x.data().get(), 1, &result));
    return result;
  }

  // y += factor * x
  void add(double factor, const Vector& x, Vector& y) const {
    check(cublasDaxpy(handle_, length(x), &factor, x.data().get(), 1, y.data().get(), 1));
  }

 private:
  static int length(const Vector& x) { return static_cast<int>(x.size()); }

  cublasHandle_t handle_ = nullptr;
};

__device__ double diagonal(double cooling) { return 4 + cooling; }

struct DivideByDiagonal {
  __device__ double operator()(double value, double cooling) const {
    return value / diagonal(cooling);
  }
};

// One thread for each cell. Neighbouring threads read neighbouring cells, and the cache serves the
// rows above and below.
__global__ void apply_matrix(
    int width, int cells, const double* __restrict__ cooling, const double* __restrict__ in,
    double* __restrict__ out) {
  const unsigned thread = blockIdx.x * blockDim.x + threadIdx.x;
  if (thread >= static_cast<unsigned>(cells)) return;
  const int cell = static_cast<int>(thread);
  const int column = cell % width;

  double neighbours = 0;
  if (column > 0) neighbours += in[cell - 1];
  if (column < width - 1) neighbours += in[cell + 1];
  if (cell >= width) neighbours += in[cell - width];
  if (cell < cells - width) neighbours += in[cell + width];
  out[cell] = diagonal(cooling[cell]) * in[cell] - neighbours;
}

void multiply(int width, const Vector& cooling, const Vector& in, Vector& out) {
  constexpr int threads = 256;
  const int cells = static_cast<int>(in.size());
  // Unlike <<<...>>> followed by cudaGetLastError, this never reports an earlier call's error.
  cudaLaunchConfig_t launch = {};
  launch.gridDim = (cells - 1) / threads + 1;
  launch.blockDim = threads;
  check(cudaLaunchKernelEx(
      &launch, apply_matrix, width, cells, cooling.data().get(), in.data().get(),
      out.data().get()));
}

void precondition(const Vector& cooling, const Vector& in, Vector& out) {
  // Thrust's default policy would wait for the GPU, which the next dot product does anyway.
  thrust::transform(
      thrust::cuda::par_nosync, in.begin(), in.end(), cooling.begin(), out.begin(),
      DivideByDiagonal());
}

void validate(const Plate& plate) {
  if (plate.width < 1 || plate.height < 1 || plate.width > INT_MAX / plate.height)
    throw std::invalid_argument("a plate has from 1 to INT_MAX cells");
  const size_t cells = static_cast<size_t>(plate.width) * plate.height;
  if (plate.cooling.size() != cells || plate.heating.size() != cells)
    throw std::invalid_argument("cooling and heating need one value for each cell");
  const auto is_heating = [](double value) { return std::isfinite(value); };
  const auto is_cooling = [](double value) { return std::isfinite(value) && value >= 0; };
  if (!std::all_of(plate.heating.begin(), plate.heating.end(), is_heating))
    throw std::invalid_argument("heating must be finite");
  if (!std::all_of(plate.cooling.begin(), plate.cooling.end(), is_cooling))
    throw std::invalid_argument("cooling must be finite, and not negative");
}

}  // namespace

Solution solve(const Plate& plate, const Limits& limits) {
  validate(plate);
  const Blas blas;
  const size_t cells = plate.heating.size();
  const Vector cooling(plate.cooling.begin(), plate.cooling.end());
  // The first guess is zero, which leaves all of the heating as the residual.
  Vector temperature(cells), residual(plate.heating.begin(), plate.heating.end());
  Vector direction(cells), next_direction(cells), response(cells);

  Solution solution;
  const double heating_norm = blas.norm(residual);
  solution.residual = heating_norm == 0 ? 0 : 1;
  double last_alignment = 0;
  while (solution.residual > limits.residual && solution.iterations < limits.iterations) {
    // The new direction is the preconditioned residual, made conjugate to all the earlier ones.
    precondition(cooling, residual, next_direction);
    const double alignment = blas.dot(residual, next_direction);
    if (solution.iterations > 0) blas.add(alignment / last_alignment, direction, next_direction);
    direction.swap(next_direction);
    last_alignment = alignment;

    multiply(plate.width, cooling, direction, response);
    const double step = alignment / blas.dot(direction, response);
    blas.add(step, direction, temperature);
    blas.add(-step, response, residual);
    solution.residual = blas.norm(residual) / heating_norm;
    ++solution.iterations;
  }

  solution.has_converged = solution.residual <= limits.residual;
  solution.temperature.resize(cells);
  thrust::copy(temperature.begin(), temperature.end(), solution.temperature.data());
  return solution;
}
