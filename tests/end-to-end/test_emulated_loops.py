"""When a kernel runs in loops, and when on fibers. tests/conformance checks what each computes."""

import pytest

from harness import cuweld, emulate, run, write_files

# On fibers, each thread does all its turns before the next begins. In loops they go in step.
ORDER = """
    __global__ void k(int* log, int turns) {
      for (int turn = 0; turn < turns; ++turn) log[1] = log[1] * 2 + (threadIdx.x == 0);
    }
    int main(int count, char**) {
      int* log;
      cudaMallocManaged(&log, count > 1 ? size_t{2} << 30 : 8);
      log[1] = 0;
      k<<<1, 8>>>(log, 2);
      cudaDeviceSynchronize();
      puts(log[1] == 0x8080 ? "loops" : log[1] == 0xc000 ? "fibers" : "neither");
    }
"""

HIDDEN = """
    __noinline__ __device__ void wait_for_all() { __syncthreads(); }
    struct Wait { __device__ ~Wait() { wait_for_all(); } };
    struct Column { int value = threadIdx.x; };
    struct Counter { int* count; __device__ ~Counter() { ++*count; } };
    struct Odd { __device__ operator int() const { return threadIdx.x % 2; } };
    template <typename T> __global__ void waits(int* x) {
      __shared__ int tile[32];
      { T scope; (void)scope; tile[threadIdx.x] = threadIdx.x; }
      x[threadIdx.x] = tile[31 - threadIdx.x];
    }
    template <typename T> __global__ void reads_index(int* x) { x[threadIdx.x] = T().value; }
    template <typename T> __global__ void destroys(int* x) {
      T counter{x + threadIdx.x};
      __syncthreads();
      x[threadIdx.x] = 10;
    }
    template <typename T> __global__ void converts(int* x, T odd) {
      int own = odd;
      x[threadIdx.x] = own;
    }
    int main() {
      int* x;
      cudaMallocManaged(&x, 128);
      const auto show = [&] { cudaDeviceSynchronize(); printf("%d ", x[3]); };
      waits<Wait><<<1, 32>>>(x); show();
      reads_index<Column><<<1, 32>>>(x); show();
      destroys<Counter><<<1, 32>>>(x); show();
      converts<<<1, 32>>>(x, Odd()); show();
      converts<<<1, 32>>>(x, 7); show();
    }
"""

ROUNDING = """
    #include <cfenv>
    #include <random>
    template <typename T> struct Case { T x, y, results[15]; };
    #define ALL(p, m) __##p##add_##m(x, y), __##p##sub_##m(x, y), __##p##mul_##m(x, y), \\
                      __##p##div_##m(x, y), __##p##sqrt_##m(x)
    #define KERNEL(T, p) __global__ void k(Case<T>* cases) { \\
      const T x = cases[blockIdx.x].x, y = cases[blockIdx.x].y; \\
      cases[blockIdx.x] = {x, y, {ALL(p, rz), ALL(p, ru), ALL(p, rd)}}; }
    KERNEL(float, f)
    KERNEL(double, d)
    template <typename T> int count_wrong(int widest) {
      const int count = 100000, modes[] = {FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
      Case<T>* cases;
      cudaMallocManaged(&cases, count * sizeof *cases);
      std::mt19937_64 random;
      const auto any = [&](int range) {
        const T digits = T(static_cast<long long>(random()) >> random() % 64);
        return std::ldexp(digits, int(random() % (2 * range)) - range - 32);
      };
      for (int i = 0; i < count; ++i) cases[i] = {any(i % 2 ? widest : 3), any(i % 3 ? widest : 3), {}};
      k<<<count, 1>>>(cases);
      cudaDeviceSynchronize();
      int wrong = 0;
      for (int i = 0; i < 3 * count; ++i) {
        std::fesetround(modes[i % 3]);
        const volatile T x = cases[i / 3].x, y = cases[i / 3].y;
        const volatile T exact[] = {x + y, x - y, x * y, x / y, std::sqrt(x)};
        std::fesetround(FE_TONEAREST);
        for (int j = 0; j < 5; ++j) {
          const T a = exact[j], b = cases[i / 3].results[i % 3 * 5 + j];
          wrong += a == a ? a != b || std::signbit(a) != std::signbit(b) : b == b;
        }
      }
      return wrong;
    }
    int main() { printf("%d %d", count_wrong<float>(130), count_wrong<double>(1080)); }
"""


def test_what_keeps_a_kernel_on_fibers(tmp_path):
    write_files(tmp_path, {"k.cu": ORDER})
    program = tmp_path / "a.out"
    assert "cuweld: k runs in loops" in emulate("nvcc", "-v", "k.cu", cwd=tmp_path).stderr
    assert run(program).stdout == "loops\n"
    assert run(program, CUWELD_FIBERS=1).stdout == "fibers\n"
    assert run(program, "with a huge allocation").stdout == "fibers\n"
    assert "set it to 1" in run(program, CUWELD_FIBERS="yes", status=1).stderr
    emulate("nvcc", "k.cu", cwd=tmp_path, CUWELD_FIBERS=1)
    assert run(program).stdout == "fibers\n"
    emulate("nvcc", "-G", "-O2", "k.cu", cwd=tmp_path)
    assert run(program).stdout == "fibers\n"
    checked = cuweld("emulate", "--sanitize", "--", "nvcc", "-v", "-c", "k.cu", cwd=tmp_path)
    assert "in loops" not in checked.stderr


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
@pytest.mark.parametrize("flags", ["-g -O2", "-Xcompiler -fPIC,-fno-semantic-interposition"])
def test_what_only_the_compiler_can_see(tmp_path, compiler, flags):
    write_files(tmp_path, {"k.cu": HIDDEN})
    verdicts = emulate(
        "nvcc", "-v", "-ccbin", compiler, *flags.split(), "k.cu", cwd=tmp_path
    ).stderr
    assert run(tmp_path / "a.out").stdout == "28 3 11 1 7 "
    assert verdicts.count("keeps its fibers") == 4
    assert "converts<int> runs in loops" in verdicts


def test_a_copy_that_does_not_compile_costs_only_its_own_kernel(tmp_path):
    source = """
        struct Source { __device__ void operator>>(int& value) const { value = 5; } };
        __global__ void k(int* x, Source* from) { int n = 0; *from >> n; x[threadIdx.x] = n; }
        __global__ void other(int* x) { *x = 1; }
        int main() {
          int* x;
          cudaMallocManaged(&x, 128);
          k<<<1, 32>>>(x, (Source*)x);
          cudaDeviceSynchronize();
          return x[9];
        }
    """
    write_files(tmp_path, {"k.cu": source})
    verdicts = emulate("nvcc", "-v", "k.cu", cwd=tmp_path).stderr
    assert "k keeps its fibers, because its copy did not compile" in verdicts
    assert "other runs in loops" in verdicts
    assert "error:" not in verdicts
    run(tmp_path / "a.out", status=5)


def test_a_warning_is_given_once_and_at_its_line(tmp_path):
    source = "__global__ void k(int* x) {\nint spare;\n__syncthreads();\n}\nvoid f() { int late; }"
    write_files(tmp_path, {"k.cu": source})
    errors = emulate("nvcc", "-Xcompiler", "-Wall", "-c", "k.cu", cwd=tmp_path).stderr
    lines = [line.split(":")[1] for line in errors.splitlines() if "warning:" in line]
    assert lines == ["2", "5"]


def test_a_fault_in_loops_names_its_thread(tmp_path):
    source = """
        __global__ void k(int* x, int wild) {
          const int i = blockIdx.x * blockDim.x + threadIdx.x;
          *(i == wild ? (int*)8 : x) = 1;
        }
        int main() { int* x; cudaMalloc(&x, 4); k<<<1000, 32>>>(x, 99); return cudaFree(x) / 100; }
    """
    write_files(tmp_path, {"k.cu": source})
    assert "runs in loops" in emulate("nvcc", "-v", "k.cu", cwd=tmp_path).stderr
    errors = run(tmp_path / "a.out", status=7).stderr
    assert (
        errors == "cuweld: kernel k, block (3,0,0), thread (3,0,0) used the illegal address 0x8\n"
    )


def test_directed_rounding_agrees_with_the_processor(tmp_path):
    write_files(tmp_path, {"k.cu": ROUNDING})
    emulate("nvcc", "k.cu", cwd=tmp_path)
    assert run(tmp_path / "a.out").stdout == "0 0"
