#include "diagnose/repairs/system_headers.hpp"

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
    {"", "cwctype", "ctype.h"},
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
    {"", "condition_variable shared_mutex", "memory mutex"},
    {"", "future", "atomic condition_variable functional thread"},
    {"", "filesystem", "chrono iomanip memory"},
    {"", "locale", "ctime stdexcept"},
    {"", "regex", "bitset functional iterator map memory sstream stack"},
    {"", "valarray", "algorithm cmath"},
    {"", "queue", "deque vector"},
    {"", "random", "cmath numeric string vector"},
    {"", "thread", "chrono memory"},

    {"",
     "builtin_types.h cuda_profiler_api.h device_launch_parameters.h driver_types.h host_defines.h "
     "math_constants.h vector_functions.h vector_types.h",
     "limits.h"},
    {"", "cuda_runtime.h cuda_runtime_api.h device_functions.h math_functions.h curand.h",
     "limits.h"},
    {"", "cuda.h", "stdint.h stdlib.h"},
    {"", "cuda_gl_interop.h", "limits.h stdint.h"},
    {"", "cufft.h", "cmath limits.h"},
    {"", "cublas.h cublas_v2.h", "cmath cstring limits.h stdint.h"},
    {"", "cuComplex.h cuda_fp16.h", "cmath"},
    {"",
     "channel_descriptor.h cuda_device_runtime_api.h device_atomic_functions.h device_types.h "
     "device_double_functions.h driver_functions.h nvrtc.h sm_20_atomic_functions.h "
     "sm_20_intrinsics.h sm_30_intrinsics.h surface_types.h texture_types.h",
     "limits.h"},
    {"", "cuda_bf16.h mma.h", "cuda_fp16.h"},
    {"", "cooperative_groups.h", "cassert cfloat climits cmath chrono iterator unistd.h"},
    {"", "cub/cub.cuh", "map mutex set unistd.h thrust/version.h"},
    {"", "cusolverDn.h cusparse.h cusparse_v2.h", "cublas_v2.h stdio.h"},
    {"", "curand_kernel.h", "curand.h cmath stdlib.h string.h"},

    {"GL/", "gl.h glext.h glu.h", "stdint.h"},
    {"GL/", "glew.h", "cstdint"},
    {"GL/", "freeglut.h glut.h", "stdint.h stdlib.h"},
    {"GLFW/", "glfw3.h", "stdint.h"},
    {"glm/", "glm.hpp gtc/matrix_transform.hpp", "cassert cfloat climits cmath cstdint"},

    {"thrust/", "version.h",
     "array atomic cassert cfloat climits cmath cstring iostream iterator memory "
     "cuda_runtime_api.h"},
    {"thrust/",
     "adjacent_difference.h binary_search.h copy.h device_ptr.h fill.h find.h for_each.h "
     "functional.h gather.h generate.h logical.h merge.h random.h reduce.h remove.h replace.h "
     "reverse.h scan.h scatter.h tabulate.h transform.h transform_reduce.h transform_scan.h "
     "tuple.h "
     "iterator/constant_iterator.h iterator/counting_iterator.h iterator/permutation_iterator.h "
     "iterator/transform_iterator.h iterator/zip_iterator.h",
     "thrust/version.h"},
    {"thrust/",
     "equal.h mismatch.h iterator/discard_iterator.h iterator/reverse_iterator.h "
     "iterator/transform_output_iterator.h pair.h swap.h advance.h distance.h system_error.h",
     "thrust/version.h"},
    {"thrust/", "system/cuda/execution_policy.h", "thrust/execution_policy.h"},
    {"thrust/",
     "random/linear_congruential_engine.h random/normal_distribution.h "
     "random/uniform_int_distribution.h random/uniform_real_distribution.h",
     "thrust/random.h"},
    {"thrust/", "complex.h", "complex thrust/version.h"},
    {"thrust/", "device_delete.h device_new.h", "thrust/device_free.h thrust/device_malloc.h"},
    {"thrust/", "shuffle.h", "thrust/execution_policy.h thrust/random.h"},
    {"thrust/", "count.h inner_product.h", "thrust/transform_reduce.h"},
    {"thrust/", "device_free.h device_malloc.h", "thrust/device_ptr.h"},
    {"thrust/", "device_vector.h", "chrono vector unistd.h thrust/device_ptr.h"},
    {"thrust/", "execution_policy.h sort.h",
     "unistd.h thrust/merge.h thrust/reverse.h thrust/sequence.h"},
    {"thrust/", "extrema.h", "thrust/execution_policy.h thrust/transform_reduce.h"},
    {"thrust/", "host_vector.h", "vector thrust/version.h"},
    {"thrust/", "partition.h", "thrust/count.h thrust/remove.h thrust/sort.h"},
    {"thrust/", "sequence.h", "thrust/tabulate.h"},
    {"thrust/", "set_operations.h", "thrust/iterator/constant_iterator.h"},
    {"thrust/", "unique.h", "thrust/count.h"},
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
    {"glut.h glut/glut.h", "GL/glut.h"},
    {"freeglut.h freeglut/freeglut.h", "GL/freeglut.h"},
    {"glfw3.h gl/glfw3.h", "GLFW/glfw3.h"},
    {"malloc/malloc.h", "malloc.h"},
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
