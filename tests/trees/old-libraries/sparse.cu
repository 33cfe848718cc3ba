// Each of cuSPARSE's removed routines, with results that were worked out by hand.
#include <cuda_runtime.h>
#include <cusparse.h>
#include <stdio.h>

#include <initializer_list>

template <class Value>
Value* shared(std::initializer_list<Value> values) {
  Value* memory = nullptr;
  cudaMallocManaged(&memory, values.size() * sizeof(Value));
  int next = 0;
  for (const Value& value : values) {
    memory[next++] = value;
  }
  return memory;
}

int failures = 0;

template <class Value>
void expect(int line, int status, const Value* found, std::initializer_list<Value> wanted) {
  bool is_right = status == 0 && cudaDeviceSynchronize() == cudaSuccess;
  for (const Value& value : wanted) {
    is_right = is_right && *found++ == value;
  }
  if (!is_right) {
    printf("line %d is wrong, with status %d\n", line, status);
    ++failures;
  }
}

void check(cusparseHandle_t handle, int base) {
  const auto plain = CUSPARSE_OPERATION_NON_TRANSPOSE, turned = CUSPARSE_OPERATION_TRANSPOSE;
  const double one = 1, two = 2, zero = 0;
  cusparseMatDescr_t form;
  cusparseCreateMatDescr(&form);
  cusparseSetMatIndexBase(form, cusparseIndexBase_t(base));

  // The matrix has the rows 1 0 2 and 0 3 4, and a gap after each column.
  double* dense = shared<double>({1, 0, -1, 0, 3, -1, 2, 4, -1});
  double* values = shared<double>({0, 0, 0, 0});
  int* starts = shared({0, 0, 0});
  int* places = shared({0, 0, 0, 0});
  int status =
      cusparseDdense2csr(handle, 2, 3, form, dense, 3, shared({2, 2}), values, starts, places);
  expect<double>(__LINE__, status, values, {1, 2, 3, 4});
  expect(__LINE__, status, starts, {base, base + 2, base + 4});
  expect(__LINE__, status, places, {base, base + 2, base + 1, base + 2});

  double* back = shared<double>({9, 9, 9, 9, 9, 9});
  status = cusparseDcsr2dense(handle, 2, 3, form, values, starts, places, back, 2);
  expect<double>(__LINE__, status, back, {1, 0, 0, 3, 2, 4});

  double* x = shared<double>({1, 10, 100, 2, 20, 200});
  double* y = shared<double>({5, 6, 0, 0, 0, 0});
  status = cusparseDcsrmv(handle, plain, 2, 3, 4, &two, form, values, starts, places, x, &one, y);
  expect<double>(__LINE__, status, y, {407, 866});
  status = cusparseDcsrmv(handle, turned, 2, 3, 4, &one, form, values, starts, places, x, &zero, y);
  expect<double>(__LINE__, status, y, {1, 30, 42});

  status = cusparseDcsrmm(handle, plain, 2, 2, 3, 4, &one, form, values, starts, places, x, 3,
                          &zero, y, 2);
  expect<double>(__LINE__, status, y, {201, 430, 402, 860});
  status = cusparseDcsrmm(handle, turned, 2, 2, 3, 4, &one, form, values, starts, places, x, 3,
                          &zero, y, 3);
  expect<double>(__LINE__, status, y, {1, 30, 42, 2, 60, 84});
  status = cusparseDcsrmm2(handle, plain, turned, 2, 2, 3, 4, &one, form, values, starts, places, x,
                           2, &zero, y, 2);
  expect<double>(__LINE__, status, y, {41, 380, 410, 806});

  float* by_column = shared<float>({0, 0, 0, 0});
  int* rows = shared({0, 0, 0, 0});
  int* column_starts = shared({0, 0, 0, 0});
  status =
      cusparseScsr2csc(handle, 2, 3, 4, shared<float>({1, 2, 3, 4}), starts, places, by_column,
                       rows, column_starts, CUSPARSE_ACTION_NUMERIC, cusparseIndexBase_t(base));
  expect<float>(__LINE__, status, by_column, {1, 3, 2, 4});
  expect(__LINE__, status, rows, {base, base + 1, base, base + 1});
  expect(__LINE__, status, column_starts, {base, base + 1, base + 2, base + 4});

  // Each complex number is a pair, and the matrix is i times the one above.
  const cuDoubleComplex unit = {1, 0}, nothing = {0, 0};
  status = cusparseZcsrmv(handle, plain, 2, 3, 4, &unit, form,
                          (cuDoubleComplex*)shared<double>({0, 1, 0, 2, 0, 3, 0, 4}), starts,
                          places, (cuDoubleComplex*)x, &nothing, (cuDoubleComplex*)y);
  expect<double>(__LINE__, status, y, {-410, 41, -806, 380});

  cusparseSetMatType(form, CUSPARSE_MATRIX_TYPE_SYMMETRIC);
  status = cusparseDcsrmv(handle, plain, 2, 3, 4, &one, form, values, starts, places, x, &zero, y);
  expect(__LINE__, 0, &status, {int(CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED)});
}

int main() {
  cusparseHandle_t handle;
  cusparseCreate(&handle);
  check(handle, 0);
  check(handle, 1);
  puts(failures == 0 ? "checked" : "failed");
}
