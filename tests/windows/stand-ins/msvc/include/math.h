// Wine's math.h has macros where CUDA expects the templates of Microsoft's.
#pragma once

#include_next <math.h>

#ifdef __cplusplus
#undef isfinite
#undef isinf
#undef isnan
#undef signbit

template <class T>
bool isfinite(T x) noexcept {
  return _dclass(x) <= 0;
}
template <class T>
bool isinf(T x) noexcept {
  return _dclass(x) == FP_INFINITE;
}
template <class T>
bool isnan(T x) noexcept {
  return _dclass(x) == FP_NAN;
}
#endif
