// cuSPARSE's products in every format, order and number type, and what they refuse.
#include <cusparse.h>

#include "numbers.cuh"

cusparseHandle_t h;
constexpr auto N = CUSPARSE_OPERATION_NON_TRANSPOSE, T = CUSPARSE_OPERATION_TRANSPOSE;
constexpr auto narrow = CUSPARSE_INDEX_32I, wide = CUSPARSE_INDEX_64I;
constexpr auto from_zero = CUSPARSE_INDEX_BASE_ZERO;
constexpr auto by_columns = CUSPARSE_ORDER_COL, by_rows = CUSPARSE_ORDER_ROW;
constexpr cusparseFormat_t formats[] = {CUSPARSE_FORMAT_CSR, CUSPARSE_FORMAT_CSC,
                                        CUSPARSE_FORMAT_COO};
constexpr int rows = 4, columns = 5, count = 7, ld = 8;

struct Indices {
  Results<long long> room{8};

  Indices(std::initializer_list<int> list, cusparseIndexType_t type, int base) {
    for (size_t i = 0; i < list.size(); ++i) {
      if (type == wide) {
        room[i] = list.begin()[i] + base;
      } else {
        reinterpret_cast<int*>(room.get())[i] = list.begin()[i] + base;
      }
    }
  }
};

// Row 1 and column 2 are empty.
struct Sparse {
  Indices row_offsets, column_offsets, row_of, column_of, row_by_columns;
  Numbers values;
  cusparseSpMatDescr_t matrix;

  Sparse(Type type, cusparseFormat_t format = CUSPARSE_FORMAT_CSR,
         cusparseIndexType_t index = narrow, cusparseIndexBase_t base = from_zero)
      : row_offsets({0, 3, 3, 5, 7}, index, base),
        column_offsets({0, 2, 4, 4, 5, 7}, index, base),
        row_of({0, 0, 0, 2, 2, 3, 3}, index, base),
        column_of({0, 1, 4, 1, 3, 0, 4}, index, base),
        row_by_columns({0, 3, 0, 2, 2, 0, 3}, index, base),
        values(type, count, 1) {
    if (format == CUSPARSE_FORMAT_CSR) {
      cusparseCreateCsr(&matrix, rows, columns, count, row_offsets.room, column_of.room, values,
                        index, index, base, type.code);
    } else if (format == CUSPARSE_FORMAT_CSC) {
      cusparseCreateCsc(&matrix, rows, columns, count, column_offsets.room, row_by_columns.room,
                        values, index, index, base, type.code);
    } else {
      cusparseCreateCoo(&matrix, rows, columns, count, row_of.room, column_of.room, values, index,
                        base, type.code);
    }
  }
  ~Sparse() { cusparseDestroySpMat(matrix); }
};

struct Dense {
  Numbers values;
  cusparseDnMatDescr_t matrix;
  cusparseDnVecDescr_t vector;

  Dense(Type type, int height, int width = 1, cusparseOrder_t order = by_columns)
      : values(type, 2 * ld * ld, height) {
    cusparseCreateDnMat(&matrix, height, width, ld, values, type.code, order);
    cusparseCreateDnVec(&vector, height, values, type.code);
  }
  ~Dense() {
    cusparseDestroyDnMat(matrix);
    cusparseDestroyDnVec(vector);
  }
};

int spmv(cusparseOperation_t on_a, const void* alpha, cusparseConstSpMatDescr_t a, const Dense& x,
         const void* beta, const Dense& y, Type type,
         cusparseSpMVAlg_t algorithm = CUSPARSE_SPMV_ALG_DEFAULT) {
  size_t bytes = 0;
  if (const int error = cusparseSpMV_bufferSize(h, on_a, alpha, a, x.vector, beta, y.vector,
                                                type.code, algorithm, &bytes))
    return error;
  const Results<char> buffer(bytes + 1);
  const int status =
      cusparseSpMV(h, on_a, alpha, a, x.vector, beta, y.vector, type.code, algorithm, buffer);
  finish();
  return status;
}

int spmm(cusparseOperation_t on_a, cusparseOperation_t on_b, const void* alpha,
         cusparseConstSpMatDescr_t a, const Dense& b, const void* beta, const Dense& c, Type type,
         cusparseSpMMAlg_t algorithm = CUSPARSE_SPMM_ALG_DEFAULT) {
  size_t bytes = 0;
  if (const int error = cusparseSpMM_bufferSize(h, on_a, on_b, alpha, a, b.matrix, beta, c.matrix,
                                                type.code, algorithm, &bytes))
    return error;
  const Results<char> buffer(bytes + 1);
  cusparseSpMM_preprocess(h, on_a, on_b, alpha, a, b.matrix, beta, c.matrix, type.code, algorithm,
                          buffer);
  const int status =
      cusparseSpMM(h, on_a, on_b, alpha, a, b.matrix, beta, c.matrix, type.code, algorithm, buffer);
  finish();
  return status;
}

void show(int status, const Dense& result) {
  unsigned hash = 0;
  result.values.add_to(hash);
  if (status == 0) {
    printf(" %04x", hash & 0xffff);
  } else {
    printf(" (%d)", status);
  }
}

void products(Type type, cusparseFormat_t format, cusparseOperation_t on_a) {
  const Numbers alpha(type, 1, 8), beta(type, 1, 9);
  const int m = on_a == N ? rows : columns, k = on_a == N ? columns : rows, n = 3;
  printf("%s, format %d, operation %d:", type.name, format, on_a);
  for (int i = 0; i < 4; ++i) {
    cusparseSetPointerMode(h, cusparsePointerMode_t(i % 2));
    const Sparse a(type, format, i % 2 ? wide : narrow, cusparseIndexBase_t(i / 2));
    const Dense x(type, k), y(type, m);
    show(QUIETLY(spmv(on_a, alpha, a.matrix, x, beta, y, type)), y);
    for (const auto on_b : {N, T, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE}) {
      const Dense b(type, on_b == N ? k : n, on_b == N ? n : k, i / 2 ? by_rows : by_columns);
      const Dense c(type, m, n, i % 2 ? by_rows : by_columns);
      show(QUIETLY(spmm(on_a, on_b, alpha, a.matrix, b, beta, c, type)), c);
    }
  }
  cusparseSetPointerMode(h, CUSPARSE_POINTER_MODE_HOST);
  printf("\n");
}

void mixes() {
  constexpr Type types[] = {H, B, S, D, C, Z, I8, I32};
  for (const Type of_a : types) {
    const Sparse a(of_a);
    for (const Type of_b : types) {
      const Dense b(of_b, columns, 2);
      for (const Type of_c : types) {
        for (const Type compute : {H, S, D, C, Z, I32}) {
          const Dense y(of_c, rows), c(of_c, rows, 2);
          const Numbers factor(compute, 1, 8);
          const int of_vector = QUIETLY(spmv(N, factor, a.matrix, b, factor, y, compute));
          const int of_matrix = QUIETLY(spmm(N, N, factor, a.matrix, b, factor, c, compute));
          if (of_vector != 0 && of_matrix != 0) continue;
          printf("%s %s %s in %s:", of_a.name, of_b.name, of_c.name, compute.name);
          show(of_vector, y);
          show(of_matrix, c);
          printf("\n");
        }
      }
    }
  }
}

void algorithms(cusparseFormat_t format) {
  const float one = 1;
  const Sparse a(S, format);
  const Dense b(S, columns, 2), c(S, rows, 2);
  printf("algorithms for format %d:", format);
  for (const int algorithm : {1, 2, 3, 4, 5, 6}) {
    printf(" %d", QUIETLY(spmv(N, &one, a.matrix, b, &one, c, S, cusparseSpMVAlg_t(algorithm))));
  }
  printf(",");
  for (const int algorithm : {1, 2, 3, 4, 5, 6, 12, 13, 14}) {
    printf(" %d", QUIETLY(spmm(N, N, &one, a.matrix, b, &one, c, S, cusparseSpMMAlg_t(algorithm))));
  }
  printf("\n");
  finish();
}

void edges() {
  const float zero = 0, one = 1;
  Sparse a(S);
  Dense x(S, columns), y(S, rows), b(S, columns, 2), c(S, rows, 2);
  printf("a zero beta, batches, no entries, a zero alpha:");
  y.values.fill(NAN);
  show(spmv(N, &one, a.matrix, x, &zero, y, S), y);
  cusparseDnMatSetStridedBatch(b.matrix, 2, ld * ld);
  cusparseDnMatSetStridedBatch(c.matrix, 2, ld * ld);
  show(QUIETLY(spmm(N, N, &one, a.matrix, b, &one, c, S)), c);
  cusparseCsrSetStridedBatch(a.matrix, 2, 0, 0);
  show(QUIETLY(spmm(N, N, &one, a.matrix, b, &one, c, S)), c);
  show(QUIETLY(spmm(N, N, &one, a.matrix, Dense(S, columns, 2), &one, c, S)), c);
  cusparseCsrSetStridedBatch(a.matrix, 1, 0, 0);
  const Indices offsets({0, 0, 0, 0, 0}, narrow, 0);
  cusparseConstSpMatDescr_t empty;
  cusparseCreateConstCsr(&empty, rows, columns, 0, offsets.room, nullptr, nullptr, narrow, narrow,
                         from_zero, S.code);
  show(spmv(N, &one, empty, x, &zero, y, S), y);
  cusparseDestroySpMat(empty);
  a.values.fill(NAN);
  show(spmv(N, &zero, a.matrix, x, &one, y, S), y);
  printf("\n");

  cusparseSpMatDescr_t sparse;
  cusparseDnMatDescr_t dense;
  cusparseDnVecDescr_t vector;
  void* const p = a.values;
  STATUS(spmv(T, &one, a.matrix, x, &one, y, S));
  STATUS(spmv(N, nullptr, a.matrix, x, &one, y, S));
  STATUS(spmv(N, &one, nullptr, x, &one, y, S));
  STATUS(spmv(N, &one, a.matrix, x, &one, y, D));
  STATUS(spmm(N, T, &one, a.matrix, b, &one, c, S));
  STATUS(spmm(N, N, &one, a.matrix, b, &one, Dense(S, rows, 2), S));
  STATUS(cusparseCreateCsr(&sparse, -1, 2, 1, p, p, p, narrow, narrow, from_zero, S.code));
  STATUS(cusparseCreateCsr(&sparse, 2, 2, 5, p, p, p, narrow, narrow, from_zero, S.code));
  STATUS(cusparseCreateCsr(&sparse, 2, 2, 1, p, nullptr, p, narrow, narrow, from_zero, S.code));
  STATUS(cusparseCreateCsr(&sparse, 2, 2, 0, nullptr, nullptr, nullptr, narrow, narrow, from_zero,
                           S.code));
  STATUS(
      cusparseCreateCsr(&sparse, 2, 2, 1, p, p, p, narrow, narrow, cusparseIndexBase_t(2), S.code));
  STATUS(
      cusparseCreateCsr(&sparse, 2, 2, 1, p, p, p, CUSPARSE_INDEX_16U, narrow, from_zero, S.code));
  STATUS(cusparseCreateCsr(&sparse, 2, 2, 1, p, p, p, narrow, wide, from_zero, S.code));
  STATUS(cusparseCreateCsr(&sparse, 1LL << 32, 2, 1, p, p, p, narrow, narrow, from_zero, S.code));
  STATUS(cusparseCsrSetStridedBatch(a.matrix, 2, 1, count));
  STATUS(cusparseCooSetStridedBatch(a.matrix, 2, count));
  STATUS(cusparseDnMatSetStridedBatch(b.matrix, 2, 1));
  STATUS(cusparseCreateDnVec(&vector, -1, p, S.code));
  STATUS(cusparseCreateDnVec(&vector, 2, nullptr, S.code));
  STATUS(cusparseCreateDnMat(&dense, 3, 2, 2, p, S.code, by_columns));
  STATUS(cusparseCreateDnMat(&dense, 3, 2, 2, p, S.code, by_rows));
  STATUS(cusparseCreateDnMat(&dense, 3, 2, 3, nullptr, S.code, by_rows));
  STATUS(cusparseCreateDnMat(&dense, 2, 2, 2, p, S.code, cusparseOrder_t(0)));
  STATUS(cusparseDnMatSetStridedBatch(b.matrix, 0, 64));
  STATUS(cusparseCooSetPointers(a.matrix, p, p, p));
  STATUS(cusparseSetStream(nullptr, nullptr));
  STATUS(cusparseSetPointerMode(h, cusparsePointerMode_t(2)));
  STATUS(cusparseDestroyDnVec(nullptr));
  STATUS(cusparseDestroySpMat(nullptr));
  STATUS(cusparseDestroyMatDescr(nullptr));
  STATUS(cusparseDestroy(nullptr));
  finish();
}

void descriptors() {
  const Sparse a(D, CUSPARSE_FORMAT_CSC, wide, CUSPARSE_INDEX_BASE_ONE);
  int64_t height, width, entries;
  void *offsets, *indices, *values;
  cusparseIndexType_t offset_type, index_type;
  cusparseIndexBase_t base;
  cudaDataType type;
  STATUS(cusparseCscGet(a.matrix, &height, &width, &entries, &offsets, &indices, &values,
                        &offset_type, &index_type, &base, &type));
  printf("%d %d %d %d %d %d %d\n", int(height), int(width), int(entries), offset_type, index_type,
         base, type);
  STATUS(offsets == a.column_offsets.room && indices == a.row_by_columns.room &&
         values == a.values.from(0).address);

  cusparseMatDescr_t old;
  cusparseCreateMatDescr(&old);
  STATUS(cusparseSetMatIndexBase(old, CUSPARSE_INDEX_BASE_ONE));
  STATUS(cusparseSetMatType(old, cusparseMatrixType_t(4)));
  printf("%d %d %d %d\n", cusparseGetMatType(old), cusparseGetMatFillMode(old),
         cusparseGetMatDiagType(old), cusparseGetMatIndexBase(old));
  cusparseDestroyMatDescr(old);
  for (int status = 0; status <= 12; ++status) {
    printf("%s: %s\n", cusparseGetErrorName(cusparseStatus_t(status)),
           cusparseGetErrorString(cusparseStatus_t(status)));
  }
}

int main() {
  STATUS(cusparseCreate(&h));
  for (const Type type : {S, D, C, Z}) {
    for (const auto format : formats) {
      for (const auto on_a : {N, T, CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE})
        products(type, format, on_a);
    }
  }
  mixes();
  descriptors();
  edges();
  for (const auto format : formats) algorithms(format);
  STATUS(cusparseDestroy(h));
}
