"""Kernels that wait. tests/conformance has those that a GPU finishes."""

import pytest

from harness import emulate, run, write_files


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        (
            "if (threadIdx.x < 3) __syncwarp();\nelse __syncthreads();",
            ["stuck.cu:2: waiting for the lanes of mask 0xffffffff: threads 0-2", "stuck.cu:3"],
        ),
        (
            "auto seen = (volatile int*)flag; int turns = 0; while (*seen == 0) ++turns;",
            ["stuck.cu:2: waiting in a loop"],
        ),
        ("while (atomicAdd(flag, 0) == 0) {}", ["stuck.cu:2: waiting in a loop"]),
        ("again: if (!*(volatile int*)flag) goto again;", ["stuck.cu:2: waiting in a loop"]),
        (
            "volatile int& seen = *flag; int* count = flag + 1;\nwhile (!seen) *count += 1;",
            ["stuck.cu:3: waiting in a loop"],
        ),
    ],
)
def test_a_block_that_cannot_finish_is_reported(tmp_path, body, lines):
    main = "int main() { int* p; cudaMalloc(&p, 8); cudaMemset(p, 0, 8); k<<<1, 64>>>(p); }"
    write_files(tmp_path, {"stuck.cu": f"__global__ void k(int* flag) {{\n{body}\n}}\n{main}"})
    emulate("nvcc", "stuck.cu", cwd=tmp_path)
    errors = run(tmp_path / "a.out", status=1, timeout=60).stderr
    assert all(line in errors for line in ["of kernel k can never finish", *lines]), errors


def test_a_wait_in_another_file_lets_the_writer_run(tmp_path):
    main = """
        __device__ bool is_set(int* flag);
        __global__ void k(int* flag) {
          if (threadIdx.x == 32) *flag = 1;
          if (threadIdx.x == 0) while (!is_set(flag)) {}
        }
        int main() { int* p; cudaMallocManaged(&p, 4); *p = 0; k<<<1, 64>>>(p); }
    """
    other = "__device__ bool is_set(int* flag) { return *(volatile int*)flag; }"
    write_files(tmp_path, {"main.cu": main, "other.cu": other})
    emulate("nvcc", "-rdc=true", "main.cu", "other.cu", cwd=tmp_path)
    run(tmp_path / "a.out", timeout=60)


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_the_marks_for_volatile_leave_other_code_as_it_was(tmp_path, compiler):
    source = """
        struct Bits { unsigned low : 4, high : 4; };
        struct Only { __device__ Only() {} Only(const Only&) = delete; __device__ void operator=(Only&&) {} };
        template <int a, int b> __device__ int add(int c) { return a + b + c; }
        __device__ int overloaded(int x) { return x; }
        __device__ float overloaded(float x) { return x; }
        __global__ void k(int* out, volatile int* unused) {
          int grid[2][2] = {{1, 2}, {3, 4}}, *p = out, &first = out[0];
          int (*rows)[2] = grid;
          struct { int n; } local = {5};
          enum { one = 1, two = 2 };
          Bits bits[1] = {};
          int* pointers[1];
          decltype(local.n) copy = 1;
          ::size_t (*sizes)[2] = nullptr;
          struct { int (*f)(int); } table[1];
          table[0].f = &overloaded;
          constexpr int three = [] { int n = 0; while (n < 3) ++n; return n; }();
          switch (copy) { case 0: while (copy < three) { case 1: ++copy; } }
          pointers[0] = sizes ? pointers[0] = p : &*p++, --p;
          Only only[1];
          only[0] = Only();
          pointers[0] = 0;
          bits[0].high = table[0].f(copy) < 9, out[0] = 9 > copy;
          bits[0].high += copy - 1;
          bits[0] = {bits[0].high, two};
          first = add<1, 2>(3), *++p = rows[1][0];
          switch (local.n) { case 5: out[2] = one ? two : 0; break; default: out[2] = -1; }
          out[3] = ({ out[3] = 4; }) + 1;
          for (int i = 0; (out[4] = i) < 3; out[5] += i) ++i;
          int n = 0;
          if (out) do n += 2; while (n < 5); else n = -1;
          #pragma GCC unroll 2
          while (n < 8) if (++n == 100) break;
          if (n < 0) [[unlikely]] { unused[0] = 1; }
          out[6] = n; ++out[6]; out[6]--; (out[6])++;
          out[7] = bits[0].low + (pointers[0] == nullptr);
        }
        int main() {
          int* out;
          cudaMallocManaged(&out, 32);
          memset(out, 0, 32);
          k<<<1, 1>>>(out, nullptr);
          cudaDeviceSynchronize();
          for (int i = 0; i < 8; ++i) printf("%d ", out[i]);
        }
    """
    write_files(tmp_path, {"a.cu": source})
    emulate("nvcc", "-ccbin", compiler, "a.cu", cwd=tmp_path)
    assert run(tmp_path / "a.out").stdout == "6 3 2 5 3 6 9 4 "
