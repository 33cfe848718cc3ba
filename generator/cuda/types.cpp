#include "cuda/types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "support/pattern.hpp"

namespace cuweld {
namespace {

using enum TypeFamily;
using Names = std::initializer_list<std::string_view>;

constexpr std::string_view pointer = "type(c_ptr)";

class Table {
 public:
  /// Adds the row once for each name.
  void add(Names names, ToolkitType row) {
    for (const std::string_view name : names) {
      row.name = name;
      rows.push_back(row);
    }
  }

  void add_vectors(Names elements, int element_bytes) {
    for (const std::string_view element : elements) {
      for (int count = 1; count <= 4; ++count) {
        const int bytes = count * element_bytes;
        rows.push_back({fmt::format("{}{}", element, count), record, bytes});
      }
    }
  }

  void add_only_in_cxx(Names names, ToolkitType row) {
    row.is_in_c = false;
    add(names, std::move(row));
  }

  std::vector<ToolkitType> rows;
};

void add_small_floats(Table& table) {
  constexpr std::string_view bits16 = "integer(c_int16_t)";
  constexpr std::string_view bits32 = "integer(c_int32_t)";
  table.add_only_in_cxx({"__half", "half"}, {{}, half, 2, "cuda_fp16.h", bits16, "uint16_t bits"});
  table.add_only_in_cxx({"__half2", "half2"},
                        {{}, record, 4, "cuda_fp16.h", bits32, "uint32_t bits"});
  table.add_only_in_cxx({"__nv_bfloat16", "nv_bfloat16"},
                        {{}, half, 2, "cuda_bf16.h", bits16, "uint16_t bits"});
  table.add_only_in_cxx({"__nv_bfloat162", "nv_bfloat162"},
                        {{}, record, 4, "cuda_bf16.h", bits32, "uint32_t bits"});
  table.add_only_in_cxx({"__nv_fp8_e4m3", "__nv_fp8_e5m2"},
                        {{}, record, 1, "cuda_fp8.h", "integer(c_int8_t)", "uint8_t bits"});
}

void add_complex_numbers(Table& table) {
  table.add({"cuComplex", "cuFloatComplex"},
            {{}, complex, 8, "cuComplex.h", "complex(c_float_complex)"});
  table.add({"cuDoubleComplex"}, {{}, complex, 16, "cuComplex.h", "complex(c_double_complex)"});
  table.add_only_in_cxx({"cuda::std::complex"}, {{}, complex, 0, "cuda/std/complex"});
  table.add_only_in_cxx({"thrust::complex"}, {{}, complex, 0, "thrust/complex.h"});
}

void add_random_states(Table& table) {
  constexpr std::string_view header = "curand_kernel.h";
  table.add_only_in_cxx(
      {"curandState", "curandState_t", "curandStateXORWOW", "curandStateXORWOW_t"},
      {{}, record, 48, header, {}, "uint64_t bits[6]"});
  table.add_only_in_cxx({"curandStatePhilox4_32_10", "curandStatePhilox4_32_10_t"},
                        {{}, record, 64, header, {}, "uint64_t bits[8]"});
  table.add_only_in_cxx({"curandStateMRG32k3a", "curandStateMRG32k3a_t"},
                        {{}, record, 48, header, {}, "uint64_t bits[6]"});
  table.add_only_in_cxx({"curandStateSobol32", "curandStateSobol32_t"},
                        {{}, record, 140, header, {}, "uint32_t bits[35]"});
}

void add_handles(Table& table) {
  table.add({"cudaTextureObject_t", "cudaSurfaceObject_t"},
            {{}, handle, 8, {}, "integer(c_long_long)"});
  table.add({"cudaStream_t", "cudaEvent_t", "cudaArray_t", "cudaMemPool_t"},
            {{}, handle, 8, {}, pointer});
  table.add({"cudaPitchedPtr"}, {.name = {}, .family = handle, .is_tag = true});
  table.add({"cublasHandle_t"}, {{}, handle, 8, "cublas_v2.h", pointer});
  table.add({"cusparseHandle_t"}, {{}, handle, 8, "cusparse.h", pointer});
  table.add({"cusolverDnHandle_t"}, {{}, handle, 8, "cusolverDn.h", pointer});
  table.add({"curandGenerator_t"}, {{}, handle, 8, "curand.h", pointer});
  table.add({"cufftHandle"}, {{}, handle, 4, "cufft.h", "integer(c_int)"});
}

std::vector<ToolkitType> make_table() {
  Table table;
  table.add_vectors({"char", "uchar"}, 1);
  table.add_vectors({"short", "ushort"}, 2);
  table.add_vectors({"int", "uint", "float"}, 4);
  table.add_vectors({"long", "ulong", "longlong", "ulonglong", "double"}, 8);
  table.add({"double4_16a", "double4_32a"}, {{}, record, 32});
  table.add({"dim3"}, {{}, record, 12});
  table.add({"cudaExtent", "cudaPos"}, {.name = {}, .is_tag = true});
  table.add_only_in_cxx({"cuda::std::array"}, {{}, record, 0, "cuda/std/array"});
  add_small_floats(table);
  add_complex_numbers(table);
  add_random_states(table);
  add_handles(table);
  return std::move(table.rows);
}

}  // namespace

std::span<const ToolkitType> toolkit_types() {
  static const std::vector<ToolkitType> rows = make_table();
  return rows;
}

const ToolkitType* toolkit_type_named(std::string_view name) {
  const auto found = std::ranges::find(toolkit_types(), name, &ToolkitType::name);
  return found != toolkit_types().end() ? &*found : nullptr;
}

std::string_view header_of_device_name(std::string_view name) {
  struct Family {
    std::string_view pattern;
    std::string_view header;
  };
  constexpr std::array families = {
      Family{"^__.*bfloat16", "cuda_bf16.h"},
      Family{"^__.*half", "cuda_fp16.h"},
      Family{"^make_cu|^cuC[a-z]+$", "cuComplex.h"},
      Family{"^curand($|_|4)", "curand_kernel.h"},
      Family{"^printf$", "cstdio"},
      Family{"^assert$", "cassert"},
      Family{"^(FLT|DBL)_[A-Z]+$", "cfloat"},
      Family{"^CUDART_", "math_constants.h"},
  };
  for (const Family& family : families) {
    if (matches(name, family.pattern)) {
      return family.header;
    }
  }
  return {};
}

}  // namespace cuweld
