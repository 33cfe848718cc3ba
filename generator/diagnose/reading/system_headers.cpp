#include "diagnose/reading/system_headers.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "diagnose/includes.hpp"
#include "support/pattern.hpp"
#include "support/text.hpp"

namespace cuweld {
namespace {

struct HeaderGroup {
  /// It stands before each of `headers`.
  std::string_view folder;
  std::string_view headers;
  /// Only those matter that declared_names.cpp has a row for.
  std::string_view includes = {};
};

// As GCC 12 and CUDA 13.0 have them in C++17. A header is left out if that has not been measured.
constexpr std::array header_groups = std::to_array<HeaderGroup>({
    {"", nvccs_own_headers, "cuda_runtime.h ctype.h math.h stdlib.h string.h time.h"},
    {"",
     "assert.h ctype.h errno.h fcntl.h float.h getopt.h limits.h locale.h omp.h setjmp.h stdarg.h "
     "stdbool.h stddef.h stdint.h stdio.h string.h strings.h time.h unistd.h wchar.h sys/stat.h "
     "sys/time.h sys/timeb.h sys/types.h"},
    {"",
     "array cstddef deque exception initializer_list limits list new numeric set tuple type_traits "
     "typeinfo utility vector ciso646 clocale csetjmp csignal cwchar iosfwd ratio string_view"},
    {"", "map unordered_map unordered_set", "tuple"},
    {"", "any forward_list optional span variant"},
    {"", "codecvt", "string"},
    {"", "stack", "deque"},
    {"", "cerrno", "errno.h"},
    {"", "cinttypes", "cstdint inttypes.h"},
    {"", "cwctype"},
    {"", "emmintrin.h immintrin.h pmmintrin.h smmintrin.h x86intrin.h xmmintrin.h", "stdlib.h"},
    {"", "cassert", "assert.h"},
    {"", "cctype", "ctype.h"},
    {"", "cfloat", "float.h"},
    {"", "climits", "limits.h"},
    {"", "cmath", "math.h limits"},
    {"", "math.h", "cmath"},
    {"", "cstdarg", "stdarg.h"},
    {"", "cstdint inttypes.h atomic", "stdint.h"},
    {"", "cstdio malloc.h", "stdio.h"},
    {"", "cstdlib algorithm", "stdlib.h"},
    {"", "stdlib.h", "cstdlib"},
    {"", "cstring memory.h", "string.h"},
    {"", "ctime pthread.h", "time.h"},
    {"", "string", "cctype cerrno cstdint cstdio cstdlib"},
    {"", "bitset stdexcept streambuf system_error", "string"},
    {"", "fstream ios iostream istream iterator ostream sstream", "stdexcept time.h"},
    {"", "iomanip", "sstream ctime"},
    {"", "complex", "sstream cmath"},
    {"", "chrono", "cstdint ctime limits"},
    {"", "functional", "algorithm array vector unordered_map"},
    {"", "memory", "stdint.h time.h tuple"},
    {"", "mutex", "chrono stdexcept tuple"},
    {"", "condition_variable", "chrono memory stdexcept"},
    {"", "shared_mutex", "chrono"},
    {"", "future", "atomic condition_variable mutex thread"},
    {"", "filesystem", "chrono iomanip memory"},
    {"", "locale", "ctime stdexcept"},
    {"", "regex", "algorithm bitset map memory sstream stack vector"},
    {"", "valarray", "algorithm cmath"},
    {"", "queue", "deque vector"},
    {"", "random", "cmath numeric string vector"},
    {"", "thread", "chrono tuple"},

    {"",
     "builtin_types.h channel_descriptor.h cuda_profiler_api.h cuda_runtime.h cuda_runtime_api.h "
     "curand.h driver_functions.h driver_types.h surface_types.h texture_types.h "
     "vector_functions.h",
     "limits.h"},
    {"",
     "cuda_bf16.h cuda_device_runtime_api.h cuda_fp16.h device_atomic_functions.h "
     "device_double_functions.h device_functions.h device_launch_parameters.h device_types.h "
     "host_defines.h math_constants.h math_functions.h mma.h nvrtc.h sm_20_atomic_functions.h "
     "sm_20_intrinsics.h sm_30_intrinsics.h vector_types.h"},
    {"", "cuda.h", "stdint.h stdlib.h"},
    {"", "cuda_gl_interop.h", "limits.h stdint.h"},
    {"", "cufft.h", "cmath limits.h"},
    {"", "cublas.h cublas_v2.h", "cmath cstring limits.h stdint.h"},
    {"", "cuComplex.h", "cmath"},
    {"", "cooperative_groups.h", "cassert cfloat climits cmath chrono iterator unistd.h"},
    {"", "cusolverDn.h cusparse.h cusparse_v2.h", "cublas_v2.h stdio.h"},
    {"", "curand_kernel.h", "curand.h cmath stdlib.h string.h"},

    {"GL/", "gl.h glext.h glu.h", "stdint.h"},
    {"GL/", "glew.h", "cstdint"},
    {"GL/", "freeglut.h glut.h", "stdint.h stdlib.h"},
    {"GLFW/", "glfw3.h", "stdint.h"},
    {"glm/", "glm.hpp", "cassert cfloat climits cmath cstdint"},
    {"glm/", "gtc/matrix_transform.hpp", "cassert cmath cstdint"},

    {"thrust/", "version.h",
     "array atomic cassert cfloat climits cmath cstring iostream iterator memory "
     "cuda_runtime_api.h"},
    {"thrust/",
     "pair.h tuple.h advance.h iterator/reverse_iterator.h iterator/retag.h "
     "iterator/permutation_iterator.h iterator/counting_iterator.h "
     "iterator/transform_input_output_iterator.h iterator/transform_output_iterator.h",
     "thrust/version.h"},
    {"thrust/", "functional.h zip_function.h", "thrust/tuple.h"},
    {"thrust/", "random.h", "thrust/pair.h"},
    {"thrust/", "distance.h", "thrust/advance.h"},
    {"thrust/",
     "iterator/tabulate_output_iterator.h iterator/constant_iterator.h iterator/discard_iterator.h "
     "iterator/offset_iterator.h",
     "thrust/iterator/counting_iterator.h"},
    {"thrust/", "system_error.h iterator/transform_iterator.h", "thrust/functional.h"},
    {"thrust/", "complex.h", "complex sstream thrust/version.h"},
    {"thrust/", "iterator/zip_iterator.h", "thrust/advance.h thrust/pair.h thrust/tuple.h"},
    {"thrust/", "system/cuda/execution_policy.h",
     "thrust/system_error.h thrust/iterator/discard_iterator.h"},
    {"thrust/", "for_each.h",
     "thrust/system_error.h thrust/distance.h thrust/iterator/discard_iterator.h unistd.h"},
    {"thrust/", "generate.h", "thrust/for_each.h"},
    {"thrust/", "fill.h", "thrust/generate.h thrust/pair.h"},
    {"thrust/", "uninitialized_fill.h", "thrust/fill.h"},
    {"thrust/", "swap.h transform.h",
     "thrust/for_each.h thrust/iterator/zip_iterator.h chrono thrust/zip_function.h"},
    {"thrust/", "replace.h", "thrust/transform.h"},
    {"thrust/", "gather.h", "thrust/transform.h thrust/iterator/permutation_iterator.h"},
    {"thrust/", "tabulate.h", "thrust/transform.h thrust/system/cuda/execution_policy.h"},
    {"cub/", "cub.cuh",
     "thrust/system_error.h thrust/distance.h thrust/iterator/constant_iterator.h chrono map mutex "
     "set thrust/iterator/discard_iterator.h thrust/iterator/reverse_iterator.h "
     "thrust/iterator/tabulate_output_iterator.h unistd.h"},
    {"thrust/", "sequence.h", "thrust/tabulate.h"},
    {"thrust/", "memory.h", "thrust/swap.h thrust/uninitialized_fill.h thrust/transform.h"},
    {"thrust/", "binary_search.h adjacent_difference.h merge.h", "thrust/memory.h"},
    {"thrust/", "device_ptr.h device_reference.h",
     "thrust/memory.h thrust/device_ptr.h thrust/device_reference.h"},
    {"thrust/", "scan.h", "thrust/memory.h thrust/replace.h"},
    {"thrust/", "reverse.h", "thrust/memory.h thrust/iterator/reverse_iterator.h"},
    {"thrust/", "device_free.h device_malloc.h", "thrust/device_ptr.h"},
    {"thrust/", "device_allocator.h", "thrust/device_ptr.h vector"},
    {"thrust/", "device_new.h", "thrust/device_malloc.h"},
    {"thrust/", "device_delete.h", "thrust/device_free.h"},
    {"thrust/", "transform_scan.h", "thrust/scan.h thrust/iterator/transform_iterator.h"},
    {"thrust/", "copy.h scatter.h",
     "thrust/scan.h thrust/iterator/permutation_iterator.h thrust/copy.h thrust/scatter.h"},
    {"thrust/", "device_malloc_allocator.h", "thrust/device_free.h thrust/device_malloc.h"},
    {"thrust/", "shuffle.h",
     "thrust/scan.h thrust/iterator/transform_iterator.h "
     "thrust/iterator/transform_output_iterator.h thrust/random.h"},
    {"thrust/", "uninitialized_copy.h remove.h", "thrust/copy.h"},
    {"thrust/", "device_new_allocator.h", "thrust/device_delete.h thrust/device_new.h"},
    {"thrust/", "reduce.h",
     "thrust/copy.h thrust/iterator/constant_iterator.h "
     "thrust/iterator/tabulate_output_iterator.h"},
    {"thrust/", "find.h transform_reduce.h",
     "thrust/reduce.h thrust/iterator/transform_iterator.h"},
    {"thrust/", "mismatch.h logical.h", "thrust/find.h"},
    {"thrust/", "inner_product.h count.h", "thrust/transform_reduce.h"},
    {"thrust/", "execution_policy.h",
     "thrust/copy.h thrust/reverse.h thrust/iterator/transform_iterator.h thrust/merge.h "
     "thrust/system/cuda/execution_policy.h"},
    {"thrust/", "equal.h", "thrust/mismatch.h"},
    {"thrust/", "unique.h", "thrust/count.h"},
    {"thrust/", "host_vector.h", "thrust/equal.h thrust/iterator/reverse_iterator.h vector"},
    {"thrust/", "extrema.h", "thrust/execution_policy.h thrust/transform_reduce.h"},
    {"thrust/", "set_operations.h", "thrust/extrema.h"},
    {"thrust/", "device_vector.h",
     "thrust/equal.h thrust/device_allocator.h thrust/iterator/reverse_iterator.h"},
    {"thrust/", "sort.h", "thrust/extrema.h thrust/sequence.h thrust/find.h"},
    {"thrust/", "partition.h", "thrust/sort.h thrust/count.h thrust/remove.h"},
    {"thrust/",
     "random/linear_congruential_engine.h random/normal_distribution.h "
     "random/uniform_int_distribution.h random/uniform_real_distribution.h",
     "thrust/random.h"},
});

using HeaderLists = std::map<std::string, std::vector<std::string>, std::less<>>;

HeaderLists follow_header_groups() {
  HeaderLists direct;
  for (const HeaderGroup& group : header_groups) {
    for (const std::string& header : split(group.headers, ' ')) {
      std::vector<std::string>& includes = direct[std::string(group.folder) + header];
      if (!group.includes.empty()) {
        includes = split(group.includes, ' ');
      }
    }
  }
  HeaderLists all;
  for (const auto& entry : direct) {
    std::vector<std::string>& brought = all[entry.first] = {entry.first};
    for (std::size_t next = 0; next < brought.size(); ++next) {
      for (const std::string& header : direct.at(brought[next])) {
        add_once(brought, header);
      }
    }
  }
  return all;
}

/// Libraries whose files are named in lower case, in a folder that is spelled like this.
constexpr std::array library_folders = std::to_array<std::string_view>(
    {"GL/", "GLFW/", "glad/", "thrust/", "cub/", "opencv/", "opencv2/", "sys/"});

constexpr std::array headers_with_capitals = std::to_array<std::string_view>(
    {"cuComplex.h", "cudaGL.h", "cudaProfiler.h", "cublasLt.h", "cublasXt.h", "cufftXt.h",
     "cusolverDn.h", "cusolverSp.h", "nvToolsExt.h", "SDL.h", "SDL/SDL.h", "SDL2/SDL.h",
     "FreeImage.h", "GL/GLwDrawA.h", "GL/AntTweakBar.h", "GL/GLee.h"});

struct MovedHeader {
  /// In lower case.
  std::string_view elsewhere;
  std::string_view on_linux;
};

/// Windows has no usual place for these, and macOS has one of its own.
constexpr std::array moved_headers = std::to_array<MovedHeader>({
    {"gl.h opengl/gl.h", "GL/gl.h"},
    {"glu.h opengl/glu.h", "GL/glu.h"},
    {"glext.h opengl/glext.h", "GL/glext.h"},
    {"glew.h glew/glew.h", "GL/glew.h"},
    {"glut.h glut/glut.h freeglut/glut.h free_glut/glut.h", "GL/glut.h"},
    {"freeglut.h freeglut/freeglut.h free_glut/freeglut.h glut/freeglut.h", "GL/freeglut.h"},
    {"glfw3.h gl/glfw3.h glfw3/glfw3.h", "GLFW/glfw3.h"},
    {"malloc/malloc.h", "malloc.h"},
    {"cub.cuh", "cub/cub.cuh"},
});

constexpr std::string_view headers_of_windows =
    "windows.h windowsx.h winbase.h windef.h minwindef.h wingdi.h winuser.h winnt.h wtypes.h "
    "basetsd.h mmsystem.h timeapi.h synchapi.h sysinfoapi.h profileapi.h psapi.h shlobj.h "
    "shellapi.h commdlg.h sdkddkver.h winsdkver.h conio.h tchar.h io.h direct.h process.h intrin.h "
    "dos.h crtdbg.h crtdefs.h vld.h xmemory xstring xutility gl/wglew.h gl/wglext.h gl/glaux.h "
    "bits.h new.h sal.h vadefs.h yvals.h minmax.h excpt.h intsafe.h strsafe.h stralign.h "
    "mbstring.h share.h winerror.h wincon.h winnls.h winsock.h winsock2.h consoleapi.h debugapi.h "
    "errhandlingapi.h fileapi.h handleapi.h libloaderapi.h processenv.h processthreadsapi.h "
    "wtypesbase.h objbase.h ole2.h comdef.h commctrl.h shlwapi.h dbghelp.h tlhelp32.h xkeycheck.h "
    "xhash xiosbase xlocale xlocnum xstddef xtr1common xtree";

}  // namespace

const std::vector<std::string>* headers_brought_by(std::string_view header) {
  static const HeaderLists lists = follow_header_groups();
  const auto found = lists.find(header);
  return found != lists.end() ? &found->second : nullptr;
}

std::optional<std::string> system_spelling_of(std::string_view header) {
  std::string lower = to_lower(header);
  for (const std::string_view name : headers_with_capitals) {
    if (lower == to_lower(name)) {
      return std::string(name);
    }
  }
  for (const std::string_view folder : library_folders) {
    if (lower.starts_with(to_lower(folder))) {
      return std::string(folder) + lower.substr(folder.size());
    }
  }
  if (headers_brought_by(lower) != nullptr || is_toolkit_header(lower)) {
    return lower;
  }
  return std::nullopt;
}

std::optional<std::string> linux_place_of(std::string_view header) {
  const std::string lower = to_lower(header);
  for (const MovedHeader& moved : moved_headers) {
    if (is_listed(lower, moved.elsewhere)) {
      return std::string(moved.on_linux);
    }
  }
  return std::nullopt;
}

bool is_windows_header(std::string_view header) {
  const std::string lower = to_lower(header);
  return is_listed(lower, headers_of_windows) ||
         matches(lower, R"(^(corecrt|vcruntime|__msvc_)\w*\.h(pp)?$)");
}

}  // namespace cuweld
