"""Programs that are nothing but `add kernel` and a main. Their sources are in tests/kernels."""

import re
import shutil

import pytest

from harness import HAS_GPU, REPOSITORY, cuweld, run, workflow

SOURCES = REPOSITORY / "tests/kernels"
PRESET = "release" if HAS_GPU else "emu-sanitize"
RUN_FLAGS = ["--on=gpu"] if HAS_GPU else ["--on=cpu", "--sanitize"]
NEEDS_FORTRAN = pytest.mark.skipif(not shutil.which("gfortran"), reason="there is no gfortran")

PRODUCT = "multiply(const float a[m][k], const float b[k][n], float c[m][n], int m, int n, int k)"
PRODUCT_BODY = "float sum = 0; for (int p = 0; p < k; ++p) sum += a[i][p] * b[p][j]; c[i][j] = sum;"


def add(project, *arguments):
    return cuweld("add", "kernel", *arguments, cwd=project).stdout


def start(tmp_path, name, kind):
    cuweld("new", tmp_path / name, "--kind", kind, "--bare")
    shutil.copytree(SOURCES / name, tmp_path / name, dirs_exist_ok=True)
    return tmp_path / name


def adopt(tmp_path, name):
    shutil.copytree(SOURCES / name, tmp_path / name)
    cuweld("adopt", tmp_path / name)
    return tmp_path / name


def build_and_test(project, preset=PRESET):
    log = workflow(project, preset)
    assert not re.search(r"\bwarning\b", log, re.IGNORECASE), log
    assert "Found no mistake" in cuweld("check", project).stdout
    return log


def output_of(project, *arguments, **options):
    return run(project / "build" / PRESET / project.name, *arguments, **options).text


def fill_in(test, placeholder, expected):
    text, count = re.subn(placeholder, expected, test.read_text())
    assert count == 1
    test.write_text(text)


def test_a_matrix_product_in_c(tmp_path):
    project = start(tmp_path, "gemm", "c")
    assert "over i < m and j < n" in add(project, PRODUCT, "--body", PRODUCT_BODY)
    build_and_test(project)
    assert (project / "CMakeLists.txt").read_text().count("target_include_directories") == 1
    assert "8777 of 8777" in output_of(project)

    fill_in(project / "tests/test_multiply.c", r"expected = c_result\[at\]", "expected = -5")
    assert "not -5" in workflow(project, PRESET, status=None)


@pytest.mark.skipif(HAS_GPU, reason="it needs the emulator's checker")
@pytest.mark.platforms
def test_the_generated_test_catches_either_extent_in_place_of_the_other(tmp_path):
    cuweld("new", tmp_path / "p", "--bare")
    for name, shape in [("wide", "[m][n]"), ("tall", "[n][m]")]:
        stride = shape[1]
        add(
            tmp_path / "p", f"{name}(int a{shape}, int m, int n)", f"--body=a[i * {stride} + j] = 0"
        )
    log = workflow(tmp_path / "p", PRESET, status=None)
    assert re.findall(r"(\w+)_kernel \(Failed\)", log) == ["wide", "tall"]


def test_an_n_body_step_on_structs_in_cpp(tmp_path):
    project = start(tmp_path, "nbody", "cpp")
    step = """
        Body body = now[i];
        for (int j = 0; j < n && settings.force == Force::gravity; ++j) {
          const Vector way = now[j].position + body.position * -1;
          const double inverse = rsqrt(way.squared() + 0.01);
          body.velocity = body.velocity + way * (settings.dt * now[j].mass * pow(inverse, 3));
        }
        body.position = body.position + body.velocity * settings.dt;
        next[i] = body;
    """
    add(
        project,
        "step(const Body now[n], Body next[n], int n, const Settings& settings)",
        "--body",
        step,
    )
    energy = "bodies[i].mass * bodies[i].velocity.squared() / 2"
    add(
        project,
        "energy(const Body bodies[n], double e[1], int n)",
        "--reduce=sum",
        "--body",
        energy,
    )
    build_and_test(project)
    assert "301 of 301 bodies are right, and the energy is right" in output_of(project)


@NEEDS_FORTRAN
def test_a_jacobi_solver_in_an_adopted_fortran_77_program(tmp_path):
    project = adopt(tmp_path, "jacobi")
    relax = """if (i == 0 || j == 0 || i == ny - 1 || j == nx - 1) return;
        v[i][j] = (u[i][j - 1] + u[i][j + 1] + u[i - 1][j] + u[i + 1][j]) / 4;"""
    add(
        project,
        "relax(const double u[ny][nx], double v[ny][nx], int nx, int ny)",
        "--body",
        relax,
        "--test",
    )
    change = (
        "change(const double u[ny][nx], const double v[ny][nx], double r[1], size_t nx, size_t ny)"
    )
    add(project, change, "--reduce=max", "--body=fabs(v[i][j] - u[i][j])")
    above = "count(const double u[ny][nx], bool hot[ny][nx], int nx, int ny)"
    add(project, above, "--body=hot[i][j] = u[i][j] > 50")
    log = workflow(project, PRESET)
    assert "100% tests passed out of 3" in log
    assert not re.search(r"_kernel\.f90:|_arrays\.f90:|/test_\w+\.f90:", log), log
    assert re.search(r"SETTLED AFTER \d\d SWEEPS", cuweld("run", project, *RUN_FLAGS).stdout)

    fill_in(project / "test_change.f90", r"! Put the expected values in (\w+) here\.", r"\1 = -5")
    assert "change_kernel (Failed)" in workflow(project, PRESET, status=None)


def test_launches_of_any_shape_and_reductions_on_several_streams(tmp_path):
    project = start(tmp_path, "launches", "cpp")
    number = "number(long long x[a][b][c][d], int a, int b, int c, int d)"
    add(project, number, "--body=x[i][j][k][l] += 1 + 7 * i + 5 * j + 3 * k + l")
    add(
        project,
        "mark(uint8_t x[m][n], int m, int n)",
        "--body=x[i * n + j] += 1 + (3 * i + j) % 128",
    )
    total = "total(cudaStream_t on, const float x[m][n], float sum[1], size_t m, size_t n)"
    add(project, total, "--reduce=sum", "--body=x[i][j]")
    add(
        project, "least(const float x[n], float r[1], int n)", "--reduce=min", "--body=return x[i];"
    )
    with (project / "CMakeLists.txt").open("a") as lists:
        lists.write(
            "find_package(Threads)\ntarget_link_libraries(launches PRIVATE Threads::Threads)\n"
        )
    build_and_test(project)
    assert "The launches are right" in output_of(project, *(["huge"] if HAS_GPU else []))


@NEEDS_FORTRAN
@pytest.mark.platforms
def test_fortran_arrays_of_any_rank_and_type_stay_on_the_device(tmp_path):
    project = start(tmp_path, "resident", "fortran")
    turn = "turn(const int c[nz][ny][nx], cuDoubleComplex z[nz][ny][nx], cuDoubleComplex by, int nx, int ny, int nz)"
    add(project, turn, "--body=z[i][j][k] = cuCmul(by, make_cuDoubleComplex(c[i][j][k], 0))")
    kick = "kick(Particle particle[n], int n, float4 push, Strength strength)"
    add(project, kick, "--body=particle[i].speed.z += push.z * particle[i].mass * int(strength)")
    build_and_test(project)
    assert "The arrays are right" in output_of(project)
    assert "holds complex*16, not integer*4" in output_of(project, "type", status=1)
    assert "shape is not 4 5 3" in output_of(project, "shape", status=1)

    header = project / "include/resident/particle.h"
    header.write_text(header.read_text().replace("speed;", "speed;\n  int charge;"))
    assert "no longer matches Fortran's type(Particle)" in workflow(project, PRESET, status=None)


def test_wrapped_kernels_get_the_grid_that_their_indices_need(tmp_path):
    project = adopt(tmp_path, "wrapped")
    before = (project / "kernels.cu").read_text()
    add(project, "flat(const float in[n], float out[n], int n)", "--wrap", "--test")
    fill_in(project / "test_flat.cpp", r"expected = out.after\[i\]", "expected = 2 * in.before[i]")
    for name in ("rows_in_x", "tiled", "block_a_row"):
        add(project, f"{name}(int a[m][n], int m, int n)", "--wrap")
        fill_in(project / f"test_{name}.cpp", r"expected = a.after\[at\]", "expected = 2")
    assert (project / "kernels.cu").read_text().startswith(before)
    assert "100% tests passed out of 4" in workflow(project, PRESET)


TYPED_KERNELS = [
    (
        "move(Body body[n], index_t n, real dt, Vec3 g, Mode mode, enum Side side)",
        "--body=body[i].at.x += dt * g.x + SOFT; if (side == RIGHT) { body[i].mode = mode; }",
    ),
    (
        "wide(Wide w[n], Wide one, const float3 p[n], dim3 d, double complex z[n], float _Complex a, int n)",
        "--body=w[i].q = make_float4(a.real(), one.w, p[i].x, d.x); z[i] = conj(z[i]) * cexp(I);",
    ),
    (
        "halves(const __half x[m][n], __nv_bfloat16 y[n][m], int m, int n, cudaStream_t stream)",
        "--body=y[i][j] = __float2bfloat16(__half2float(x[min(j + 1, m - 1)][max(i - 1, 0)]));",
    ),
    (
        "least(const real w[W], real r[1], int W)",
        "--reduce=min",
        "--body=min(w[i], SOFT)",
    ),
    (
        "template <typename T> top(T top_value[1], const T x[a][b][3], unsigned a, int b)",
        "--types=int,__half",
        "--reduce=max",
        "--body=x[i][j][k]",
    ),
    (
        "smooth(const float x[size], const float w[2*r+1], float y[size-2*r], size_t size, int r, int stat)",
        "--body=for (int t = 0; t <= 2 * r; ++t) y[i] += x[i + t] * w[t];",
    ),
    (
        "handles(cudaTextureObject_t t, cudaPitchedPtr p, Grid g, float y[h/2][w%7+1], short h, int w)",
    ),
]


@pytest.mark.platforms
@pytest.mark.parametrize("kind", ["c", "cpp", pytest.param("fortran", marks=NEEDS_FORTRAN)])
def test_types_reach_the_projects_language(tmp_path, kind):
    project = tmp_path / "my-app"
    cuweld("new", project, "--kind", kind, "--bare")
    shutil.copy(SOURCES / "types/types.h", project / "src")
    for arguments in TYPED_KERNELS:
        add(project, *arguments)
    assert "100% tests passed out of 8" in build_and_test(project)
