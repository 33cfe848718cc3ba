#pragma once

#include "cusparse.h"

// What cuSPARSE's handles point to. They are checked only for null, since a table of them would not
// be shared by a program and its libraries, which each have their own copy of this code.

struct cusparseContext {
  cudaStream_t stream = nullptr;
  cusparsePointerMode_t pointer_mode = CUSPARSE_POINTER_MODE_HOST;
};

struct cusparseDnVecDescr {
  int64_t size;
  void* values;
  cudaDataType type;
};

struct cusparseDnMatDescr {
  int64_t rows;
  int64_t columns;
  int64_t leading;
  void* values;
  cudaDataType type;
  cusparseOrder_t order = CUSPARSE_ORDER_COL;
  int batch = 1;
  int64_t stride = 0;

  /// A run is a column or a row, whichever lies together in memory.
  [[nodiscard]] int64_t run_length() const { return order == CUSPARSE_ORDER_COL ? rows : columns; }
  [[nodiscard]] int64_t run_count() const { return order == CUSPARSE_ORDER_COL ? columns : rows; }
};

struct cusparseSpMatDescr {
  struct Indices {
    void* start;
    cusparseIndexType_t type = CUSPARSE_INDEX_32I;
  };

  cusparseFormat_t format = CUSPARSE_FORMAT_CSR;
  int64_t rows;
  int64_t columns;
  /// How many entries are stored.
  int64_t count;
  /// Where each row starts in CSR, and each column in CSC. In COO, the row of each entry.
  Indices outer;
  /// The column of each entry, or in CSC its row.
  Indices inner;
  void* values;
  cusparseIndexBase_t base;
  cudaDataType type;
  int batch = 1;
  int64_t outer_stride = 0;
  /// Of `inner` and of `values`.
  int64_t stride = 0;
};

struct cusparseMatDescr {
  cusparseMatrixType_t type = CUSPARSE_MATRIX_TYPE_GENERAL;
  cusparseFillMode_t fill_mode = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
  cusparseIndexBase_t base = CUSPARSE_INDEX_BASE_ZERO;
};

namespace cuweld::emulator::cusparse {

template <typename... Pointers>
bool any_null(Pointers... pointers) {
  return (... || (pointers == nullptr));
}

/// A const descriptor has the same fields as any other. Its type keeps it from being a result.
inline void* writable(const void* memory) { return const_cast<void*>(memory); }

/// The matrices of a batch are all the same one, or else do not overlap.
inline bool is_batch(int count, int64_t stride, int64_t item_size) {
  return count == 1 || (count > 1 && (stride == 0 || stride >= item_size));
}

template <typename T, typename Value>
cusparseStatus_t give(T* destination, const Value& value) {
  if (destination == nullptr) {
    return CUSPARSE_STATUS_INVALID_VALUE;
  }
  *destination = value;
  return CUSPARSE_STATUS_SUCCESS;
}

template <typename Handle, typename Object>
cusparseStatus_t create(Handle* handle, const Object& object) {
  return handle == nullptr ? CUSPARSE_STATUS_INVALID_VALUE : give(handle, new Object(object));
}

template <typename Object>
cusparseStatus_t destroy(const Object* object) {
  delete object;
  return CUSPARSE_STATUS_SUCCESS;
}

template <typename Object, typename Field, typename T>
cusparseStatus_t get(const Object* object, Field Object::* field, T* value) {
  return object == nullptr ? CUSPARSE_STATUS_INVALID_VALUE : give(value, object->*field);
}

template <typename Object, typename Field>
cusparseStatus_t set(Object* object, Field Object::* field, Field value) {
  return object == nullptr ? CUSPARSE_STATUS_INVALID_VALUE : give(&(object->*field), value);
}

/// For an enum whose values go from zero to `last`.
template <typename Object, typename Option>
cusparseStatus_t set_option(Object* object, Option Object::* field, Option value, Option last) {
  const bool is_known = static_cast<unsigned>(value) <= static_cast<unsigned>(last);
  return is_known ? set(object, field, value) : CUSPARSE_STATUS_INVALID_VALUE;
}

}  // namespace cuweld::emulator::cusparse
