#include "diagnose/reading/declared_names.hpp"

#include <array>
#include <map>

#include "support/text.hpp"

namespace cuweld {
namespace {

// A name is left out if other headers declare it too, as they do std::min and int32_t.
constexpr std::array declaring_headers = std::to_array<DeclaringHeader>({
    {"assert.h", "", "assert"},
    {"ctype.h", "",
     "isalnum isalpha isblank iscntrl isdigit isgraph islower ispunct isxdigit isprint isspace "
     "isupper tolower toupper",
     "", "cctype"},
    {"errno.h", "", "", "errno EINVAL ENOMEM ENOENT EEXIST ERANGE"},
    {"float.h", "", "",
     "FLT_MAX FLT_MIN FLT_EPSILON FLT_DIG FLT_MANT_DIG DBL_MAX DBL_MIN DBL_EPSILON DBL_DIG "
     "DBL_MANT_DIG LDBL_MAX LDBL_MIN LDBL_EPSILON"},
    {"limits.h", "", "",
     "CHAR_MIN SCHAR_MIN SCHAR_MAX "
     "CHAR_BIT CHAR_MAX UCHAR_MAX SHRT_MAX SHRT_MIN USHRT_MAX INT_MAX INT_MIN UINT_MAX LONG_MAX "
     "LONG_MIN ULONG_MAX LLONG_MAX LLONG_MIN ULLONG_MAX"},
    {"math.h", "",
     "sqrt sqrtf pow powf exp expf log logf log2 log10 sin sinf cos cosf tan tanf asin asinf acos "
     "acosf atan atanf atan2 atan2f tanh fabs fabsf floor floorf ceil ceilf round roundf fmod "
     "fmodf fmin fminf fmax fmaxf isnan isinf isfinite sinh cosh tanhf log2f log10f log1p exp2 "
     "cbrt hypot trunc lround rint erf erfc tgamma lgamma modf frexp ldexp copysign sinhf coshf "
     "exp2f hypotf truncf lroundf rintf erff cbrtf modff frexpf ldexpf copysignf nextafter expm1 "
     "asinh acosh atanh llround lrint nearbyint",
     "M_PI M_PI_2 M_PI_4 M_1_PI M_E M_SQRT2 M_LN2 INFINITY NAN HUGE_VAL", "cmath"},
    {"stdarg.h", "", "va_start va_end va_arg"},
    {"stdint.h", "", "",
     "uint8_t uint16_t uint32_t uint64_t uintptr_t uintmax_t uint_fast32_t uint_fast64_t SIZE_MAX "
     "UINT8_MAX UINT16_MAX UINT32_MAX UINT64_MAX INT16_MAX INT16_MIN INT32_MAX INT32_MIN "
     "INT64_MAX INT64_MIN",
     "cstdint"},
    {"stdio.h", "",
     "printf fprintf sprintf snprintf scanf fscanf sscanf fopen fclose fread fwrite fflush fgets "
     "puts getchar perror putchar fputs fputc fgetc fseek ftell feof freopen vprintf vfprintf "
     "vsprintf vsnprintf rewind ferror ungetc getc putc setvbuf setbuf popen pclose",
     "stderr stdout stdin EOF SEEK_SET SEEK_CUR SEEK_END BUFSIZ FILENAME_MAX", "cstdio"},
    {"stdlib.h", "",
     "malloc calloc realloc free exit atoi atof rand srand system qsort getenv atol "
     "atoll strtol strtoul strtoull strtod strtof strtoll bsearch drand48 srand48 abort atexit "
     "posix_memalign",
     "RAND_MAX EXIT_SUCCESS EXIT_FAILURE", "cstdlib"},
    {"string.h", "",
     "memcpy memmove memset memcmp strlen strcpy strncpy strcat strncat strcmp strncmp strchr "
     "strrchr strstr strtok strerror strdup strspn strcspn strpbrk strnlen memchr",
     "", "cstring"},
    {"time.h", "",
     "time clock difftime localtime gmtime mktime asctime ctime strftime clock_gettime",
     "CLOCKS_PER_SEC", "ctime"},
    {"inttypes.h", "", "", "PRId32 PRIu32 PRIx32 PRId64 PRIu64 PRIx64", "cinttypes"},
    {"omp.h", "",
     "omp_get_wtime omp_get_thread_num omp_get_num_threads omp_set_num_threads omp_get_max_threads "
     "omp_get_num_procs"},
    {.header = "unistd.h",
     .scope = "",
     .functions = "sleep usleep getpid getcwd chdir access unlink read write close lseek",
     .is_on_windows = false},
    {.header = "sys/time.h", .scope = "", .functions = "gettimeofday", .is_on_windows = false},
    {.header = "x86intrin.h", .scope = "", .functions = "__rdtsc", .is_on_windows = false},

    {.header = "algorithm",
     .scope = "std",
     .functions =
         "sort stable_sort partial_sort nth_element find find_if count count_if for_each transform "
         "generate reverse unique remove_if replace shuffle random_shuffle min_element max_element "
         "minmax_element binary_search all_of any_of none_of copy_if clamp "
         "find_if_not find_first_of adjacent_find generate_n is_sorted stable_partition "
         "remove_copy remove_copy_if replace_if reverse_copy unique_copy next_permutation "
         "prev_permutation set_union set_intersection set_difference set_symmetric_difference "
         "inplace_merge partial_sort_copy upper_bound equal_range",
     .common_names = "rotate merge partition includes minmax sample"},
    {"atomic", "std", "", "atomic atomic_int atomic_bool atomic_flag"},
    {"bitset", "std", "", "bitset"},
    {.header = "complex", .scope = "std", .functions = "", .common_names = "complex"},
    {"condition_variable", "std", "", "condition_variable"},
    {"deque", "std", "", "deque"},
    {.header = "future", .scope = "std", .functions = "", .common_names = "future promise async"},
    {"iterator", "std", "", "ostream_iterator istream_iterator"},
    {"list", "std", "", "list"},
    {"mutex", "std", "", "mutex recursive_mutex lock_guard unique_lock scoped_lock"},
    {"queue", "std", "", "queue priority_queue"},
    {"random", "std", "",
     "random_device default_random_engine mt19937 mt19937_64 minstd_rand minstd_rand0 ranlux24 "
     "ranlux48 knuth_b seed_seq generate_canonical uniform_real_distribution normal_distribution "
     "bernoulli_distribution binomial_distribution poisson_distribution exponential_distribution "
     "gamma_distribution lognormal_distribution cauchy_distribution discrete_distribution "
     "geometric_distribution weibull_distribution chi_squared_distribution student_t_distribution"},
    {"regex", "std", "regex_match regex_search regex_replace", "regex smatch"},
    {"set", "std", "", "set multiset"},
    {"stack", "std", "", "stack"},
    {"thread", "std", "", "thread this_thread"},
    {"tuple", "std", "make_tuple", "tuple"},
    {"unordered_map", "std", "", "unordered_map unordered_multimap"},
    {"unordered_set", "std", "", "unordered_set unordered_multiset"},
    {"valarray", "std", "", "valarray"},
    {"array", "std", "", "array"},
    {"chrono", "std", "", "chrono"},
    {"fstream", "std", "", "fstream ifstream ofstream"},
    {.header = "functional",
     .scope = "std",
     .functions = "mem_fn",
     .other_names = "function",
     .common_names = "bind placeholders"},
    {"iomanip", "std", "setw setprecision setfill setbase setiosflags resetiosflags put_time"},
    {"iostream", "std", "", "cout cerr cin clog wcout"},
    {"limits", "std", "", "numeric_limits"},
    {"map", "std", "", "map multimap"},
    {"memory", "std", "",
     "unique_ptr shared_ptr weak_ptr auto_ptr enable_shared_from_this make_unique make_shared"},
    {.header = "numeric",
     .scope = "std",
     .functions = "accumulate iota partial_sum inner_product adjacent_difference",
     .common_names = "gcd lcm reduce transform_reduce inclusive_scan exclusive_scan"},
    {"sstream", "std", "", "stringstream istringstream ostringstream"},
    {"stdexcept", "std", "",
     "runtime_error logic_error invalid_argument out_of_range domain_error length_error "
     "range_error overflow_error underflow_error"},
    {"string", "std", "to_string stoi stol stoll stoul stoull stof stod", "string"},
    {"vector", "std", "", "vector"},

    {"cuda.h", "", "cuInit cuMemGetInfo", "CUresult CUdevice CUcontext CUdeviceptr"},
    {"cuda_gl_interop.h", "",
     "cudaGLSetGLDevice cudaGLRegisterBufferObject cudaGLMapBufferObject "
     "cudaGraphicsGLRegisterBuffer cudaGraphicsGLRegisterImage"},
    {"cuda_profiler_api.h", "", "cudaProfilerStart cudaProfilerStop"},
    {"cufft.h", "", "", "cufftHandle cufftComplex cufftReal cufftResult"},
    {"curand.h", "", "", "curandGenerator_t"},

    {"thrust/adjacent_difference.h", "thrust", "adjacent_difference"},
    {"thrust/binary_search.h", "thrust", "binary_search lower_bound upper_bound equal_range"},
    {"thrust/complex.h", "thrust", "", "complex"},
    {"thrust/copy.h", "thrust", "copy copy_if copy_n"},
    {"thrust/count.h", "thrust", "count count_if"},
    {"thrust/device_allocator.h", "thrust", "", "device_allocator"},
    {"thrust/device_delete.h", "thrust", "device_delete"},
    {"thrust/device_free.h", "thrust", "device_free"},
    {"thrust/device_malloc.h", "thrust", "", "device_malloc"},
    {"thrust/device_malloc_allocator.h", "thrust", "", "device_malloc_allocator"},
    {"thrust/device_new.h", "thrust", "device_new"},
    {"thrust/device_new_allocator.h", "thrust", "", "device_new_allocator"},
    {"thrust/device_ptr.h", "thrust", "device_pointer_cast", "device_ptr"},
    {"thrust/device_vector.h", "thrust", "", "device_vector"},
    {"thrust/equal.h", "thrust", "equal"},
    {"thrust/execution_policy.h", "thrust", "", "device host"},
    {"thrust/extrema.h", "thrust", "min_element max_element minmax_element"},
    {"thrust/fill.h", "thrust", "fill fill_n"},
    {"thrust/find.h", "thrust", "find find_if find_if_not"},
    {"thrust/for_each.h", "thrust", "for_each for_each_n"},
    {"thrust/gather.h", "thrust", "gather gather_if"},
    {"thrust/generate.h", "thrust", "generate generate_n"},
    {"thrust/host_vector.h", "thrust", "", "host_vector"},
    {"thrust/inner_product.h", "thrust", "inner_product"},
    {"thrust/iterator/constant_iterator.h", "thrust", "make_constant_iterator",
     "constant_iterator"},
    {"thrust/iterator/counting_iterator.h", "thrust", "make_counting_iterator",
     "counting_iterator"},
    {"thrust/iterator/discard_iterator.h", "thrust", "make_discard_iterator", "discard_iterator"},
    {"thrust/iterator/permutation_iterator.h", "thrust", "make_permutation_iterator",
     "permutation_iterator"},
    {"thrust/iterator/reverse_iterator.h", "thrust", "make_reverse_iterator", "reverse_iterator"},
    {"thrust/iterator/transform_iterator.h", "thrust", "make_transform_iterator",
     "transform_iterator"},
    {"thrust/iterator/transform_output_iterator.h", "thrust", "make_transform_output_iterator",
     "transform_output_iterator"},
    {"thrust/iterator/zip_iterator.h", "thrust", "make_zip_iterator", "zip_iterator"},
    {"thrust/logical.h", "thrust", "all_of any_of none_of"},
    {"thrust/merge.h", "thrust", "merge merge_by_key"},
    {"thrust/mismatch.h", "thrust", "mismatch"},
    {"thrust/partition.h", "thrust",
     "partition stable_partition partition_copy stable_partition_copy partition_point "
     "is_partitioned"},
    {"thrust/random.h", "thrust", "",
     "default_random_engine minstd_rand minstd_rand0 ranlux24 ranlux48 taus88 "
     "uniform_int_distribution uniform_real_distribution normal_distribution"},
    {"thrust/reduce.h", "thrust", "reduce reduce_by_key"},
    {"thrust/remove.h", "thrust", "remove remove_if remove_copy remove_copy_if"},
    {"thrust/replace.h", "thrust", "replace replace_if replace_copy replace_copy_if"},
    {"thrust/reverse.h", "thrust", "reverse reverse_copy"},
    {"thrust/scan.h", "thrust",
     "inclusive_scan exclusive_scan inclusive_scan_by_key exclusive_scan_by_key"},
    {"thrust/scatter.h", "thrust", "scatter scatter_if"},
    {"thrust/sequence.h", "thrust", "sequence"},
    {"thrust/set_operations.h", "thrust",
     "set_difference set_intersection set_union set_symmetric_difference "
     "set_difference_by_key set_intersection_by_key set_union_by_key"},
    {"thrust/shuffle.h", "thrust", "shuffle shuffle_copy"},
    {"thrust/sort.h", "thrust",
     "sort sort_by_key stable_sort stable_sort_by_key is_sorted is_sorted_until"},
    {"thrust/tabulate.h", "thrust", "tabulate"},
    {"thrust/transform.h", "thrust", "transform transform_if"},
    {"thrust/transform_reduce.h", "thrust", "transform_reduce"},
    {"thrust/transform_scan.h", "thrust", "transform_inclusive_scan transform_exclusive_scan"},
    {"thrust/uninitialized_copy.h", "thrust", "uninitialized_copy uninitialized_copy_n"},
    {"thrust/unique.h", "thrust",
     "unique unique_copy unique_by_key unique_by_key_copy unique_count"},
});

struct NameInHeader {
  enum class Kind { function, other, common };

  const DeclaringHeader* header;
  Kind kind;
};

using NamesInHeaders = std::multimap<std::string, NameInHeader, std::less<>>;

NamesInHeaders index_declared_names() {
  NamesInHeaders index;
  for (const DeclaringHeader& header : declaring_headers) {
    for (const std::string& name : split(header.functions, ' ')) {
      index.emplace(name, NameInHeader{&header, NameInHeader::Kind::function});
    }
    for (const std::string& name : split(header.other_names, ' ')) {
      index.emplace(name, NameInHeader{&header, NameInHeader::Kind::other});
    }
    for (const std::string& name : split(header.common_names, ' ')) {
      index.emplace(name, NameInHeader{&header, NameInHeader::Kind::common});
    }
  }
  return index;
}

const NamesInHeaders& names_in_headers() {
  static const NamesInHeaders index = index_declared_names();
  return index;
}

bool is_use_of(const NameUse& use, const NameInHeader& declared) {
  const DeclaringHeader& header = *declared.header;
  if (!use.scope.empty()) {
    return use.scope == header.scope || (use.scope == "std" && !header.header_with_std.empty());
  }
  if (header.scope == "thrust" || declared.kind == NameInHeader::Kind::common) {
    return false;
  }
  if (declared.kind == NameInHeader::Kind::function) {
    return use.form == NameUse::Form::call;
  }
  // Many of the names in std are those of variables too.
  return header.scope.empty() || use.form == NameUse::Form::type;
}

}  // namespace

bool is_declared_name(std::string_view name) {
  return !name.empty() && names_in_headers().contains(name);
}

const DeclaringHeader* header_that_declares(const NameUse& use) {
  const auto [first, last] = names_in_headers().equal_range(use.name);
  for (auto entry = first; entry != last; ++entry) {
    if (is_use_of(use, entry->second)) {
      return entry->second.header;
    }
  }
  return nullptr;
}

}  // namespace cuweld
