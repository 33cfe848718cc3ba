#include "libraries/cusparse/descriptors.hpp"

using namespace cuweld::emulator::cusparse;

namespace {

struct StatusText {
  const char* name;
  const char* meaning;
};

StatusText text_of(cusparseStatus_t status) {
  switch (status) {
    case CUSPARSE_STATUS_SUCCESS:
      return {"CUSPARSE_STATUS_SUCCESS", "success"};
    case CUSPARSE_STATUS_NOT_INITIALIZED:
      return {"CUSPARSE_STATUS_NOT_INITIALIZED", "initialization error"};
    case CUSPARSE_STATUS_ALLOC_FAILED:
      return {"CUSPARSE_STATUS_ALLOC_FAILED", "out of memory"};
    case CUSPARSE_STATUS_INVALID_VALUE:
      return {"CUSPARSE_STATUS_INVALID_VALUE", "invalid value"};
    case CUSPARSE_STATUS_ARCH_MISMATCH:
      return {"CUSPARSE_STATUS_ARCH_MISMATCH", "architecture mismatch"};
    case CUSPARSE_STATUS_MAPPING_ERROR:
      return {"CUSPARSE_STATUS_MAPPING_ERROR", "texture memory mapping error"};
    case CUSPARSE_STATUS_EXECUTION_FAILED:
      return {"CUSPARSE_STATUS_EXECUTION_FAILED", "kernel launch failure"};
    case CUSPARSE_STATUS_INTERNAL_ERROR:
      return {"CUSPARSE_STATUS_INTERNAL_ERROR", "internal error"};
    case CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED:
      return {"CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED", "matrix type not supported"};
    case CUSPARSE_STATUS_ZERO_PIVOT:
      return {"CUSPARSE_STATUS_ZERO_PIVOT", "zero pivot"};
    case CUSPARSE_STATUS_NOT_SUPPORTED:
      return {"CUSPARSE_STATUS_NOT_SUPPORTED", "operation not supported"};
    case CUSPARSE_STATUS_INSUFFICIENT_RESOURCES:
      return {"CUSPARSE_STATUS_INSUFFICIENT_RESOURCES", "insufficient resources"};
    default:
      return {"unrecognized error code", "unrecognized error code"};
  }
}

}  // namespace

cusparseStatus_t cusparseCreate(cusparseHandle_t* handle) {
  return create(handle, cusparseContext());
}

cusparseStatus_t cusparseDestroy(cusparseHandle_t handle) { return destroy(handle); }

cusparseStatus_t cusparseGetVersion(cusparseHandle_t handle, int* version) {
  return handle == nullptr ? CUSPARSE_STATUS_INVALID_VALUE : give(version, CUSPARSE_VERSION);
}

cusparseStatus_t cusparseGetProperty(libraryPropertyType type, int* value) {
  switch (type) {
    case MAJOR_VERSION:
      return give(value, CUSPARSE_VER_MAJOR);
    case MINOR_VERSION:
      return give(value, CUSPARSE_VER_MINOR);
    case PATCH_LEVEL:
      return give(value, CUSPARSE_VER_PATCH);
    default:
      return CUSPARSE_STATUS_INVALID_VALUE;
  }
}

cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream) {
  return set(handle, &cusparseContext::stream, stream);
}

cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t* stream) {
  return get(handle, &cusparseContext::stream, stream);
}

cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode) {
  return set_option(handle, &cusparseContext::pointer_mode, mode, CUSPARSE_POINTER_MODE_DEVICE);
}

cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t* mode) {
  return get(handle, &cusparseContext::pointer_mode, mode);
}

const char* cusparseGetErrorName(cusparseStatus_t status) { return text_of(status).name; }
const char* cusparseGetErrorString(cusparseStatus_t status) { return text_of(status).meaning; }
