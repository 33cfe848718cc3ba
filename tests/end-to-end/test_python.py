"""The python kind: its operators under a real PyTorch, its wheels and its stubs."""

import ast
import re
import shutil
import zipfile

import pytest

from harness import (
    CUWELD,
    HAS_GPU,
    PYTHON_WITH_TORCH,
    REPOSITORY,
    SYSTEM_PATH,
    TOOLS,
    WITHOUT_TOOLKIT,
    conda_toolkit,
    cuweld,
    environment,
    run,
    snapshot,
    workflow,
    write_files,
)

OPERATORS = REPOSITORY / "tests/kernels/operators"
SQUARE = "square(const float x[n], float y[n], int n)"


@pytest.fixture
def package(tmp_path):
    cuweld("new", tmp_path / "my-ops", "--kind", "python")
    return tmp_path / "my-ops"


def add_kernels(package):
    run(OPERATORS / "add-kernels", cwd=package, PATH=f"{CUWELD.parent}:{environment()['PATH']}")


def signatures(source):
    """For each function: its parameters, how many of them have defaults, and its keywords."""
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
    return {
        function.name: (
            [one.arg for one in function.args.args],
            len(function.args.defaults),
            [one.arg for one in function.args.kwonlyargs],
        )
        for function in functions
    }


@pytest.mark.platforms
def test_operators_work_under_pytorch(package):
    """On the emulator under its checker, or else on the GPU."""
    add_kernels(package)
    for check in OPERATORS.glob("check_*.py"):
        shutil.copy(check, package / "tests" / f"test_{check.name}")
    preset = "release" if HAS_GPU else "emu-sanitize"
    log = workflow(package, preset, python=PYTHON_WITH_TORCH, PYTEST_ADDOPTS="-v -s")
    assert not re.search(r"\bwarning\b", log), log
    results = (package / "build" / preset / "Testing/Temporary/LastTest.log").read_text()
    print(results)
    skipped = re.findall(r"SKIPPED \[\d+\] tests/(\w+)\.py:\d+: (.*)", results)
    reasons = "GPU|no body yet|could not import '(jax|cupy)"
    assert [one for one in skipped if not re.search(reasons, one[1])] == []
    assert {name for name, reason in skipped if "no body yet" in reason} == {"test_gemm"}
    for name in ("bias_gelu", "dot", "gate"):
        assert re.search(rf"test_{name}.py::test_the_gradient_passes_gradcheck\S* PASSED", results)


@pytest.mark.platforms
def test_the_readmes_wheel_serves_every_gpu_and_needs_no_toolkit(package):
    readme = (package / "README.md").read_text()
    build = re.search(r"^CUDAARCHS=(\S+) pip (wheel .*)$", readme, re.MULTILINE)
    repair = re.search(r"^(auditwheel repair.*) dist/\*\.whl$", readme, re.MULTILINE)
    path = f"{PYTHON_WITH_TORCH.parent}:{environment()['PATH']}"
    pip = [PYTHON_WITH_TORCH, "-m", "pip", *build[2].split(), "--no-build-isolation", "--no-index"]
    run(*pip, cwd=package, CUDAARCHS=build[1], PATH=path)
    run(*repair[1].split(), *package.glob("dist/*.whl"), cwd=package, PATH=path)

    (wheel,) = package.glob("wheelhouse/*manylinux*.whl")
    has_stable_abi = run(
        PYTHON_WITH_TORCH, "-c", "import sys; print(sys.version_info >= (3, 12))"
    ).stdout.startswith("True")
    assert ("-cp312-abi3-" in wheel.name) == has_stable_abi
    with zipfile.ZipFile(wheel) as files:
        (library,) = [name for name in files.namelist() if ".so" in name]
        module = files.extract(library, package / "unpacked")
    assert (".abi3." in library) == has_stable_abi
    assert not re.search(r"NEEDED.*(cu|torch|python)", run("readelf", "-d", module).stdout)
    assert "cudaMalloc" not in run("nm", "-D", module).stdout
    with open(module, "rb") as binary:
        assert {b"75", b"80", b"90"} <= set(re.findall(rb"-arch sm_(\d+)", binary.read()))


@pytest.mark.platforms
def test_pip_installs_a_package_whose_types_are_right(package, tmp_path):
    pool = "pool(const float x[n], double y[k], int at[k], bool all, int n, int k)"
    cuweld("add", "kernel", pool, cwd=package)
    cuweld("add", "kernel", "template <class T> f(T* in, T a)", "--types=float,int", cwd=package)
    site = {"PYTHONPATH": tmp_path / "site"}
    tools = TOOLS / "python/bin"
    pip = [tools / "python", "-m", "pip", "install", "--no-build-isolation", "--no-index"]
    path = f"{CUWELD.parent}:{SYSTEM_PATH}"
    run(*pip, "--target", tmp_path / "site", package, PATH=path, CUWELD_EMULATE=1)
    assert "13 passed" in run(tools / "python", "-m", "pytest", cwd=package, **site).stdout

    use = """
        import my_ops, numpy
        x = numpy.ones(2)
        my_ops.saxpy(1, x, x)
        my_ops.saxpy(1, x, [2])
        my_ops.snake(x, x).reshape(2)
        my_ops.snake(x, x).no_such_method()
        my_ops.snake(x, x, x)
        y, at = my_ops.pool(x, True, k=2)
        my_ops.f_int(x, 0.5)
    """
    write_files(tmp_path, {"use.py": use})
    errors = run(tools / "mypy", "--strict", "use.py", cwd=tmp_path, status=1, **site).stdout
    assert re.findall(r"use.py:(\d+): error", errors) == ["4", "6", "7", "9"]
    run(tools / "mypy", "--strict", "python", cwd=package)

    # stubtest cannot read nanobind's functions. Each has its signature as its first line of help.
    script = """if True:
        from my_ops import _core
        for function in filter(callable, vars(_core).values()):
            print("def", function.__doc__.splitlines()[0] + ": ...")
    """
    compiled = signatures(run(tools / "python", "-c", script, cwd=tmp_path, **site).stdout)
    assert compiled["pool"] == (["x", "all", "k"], 1, ["y", "at", "stream"])
    assert signatures((package / "python/my_ops/_core.pyi").read_text()) == compiled


@pytest.mark.platforms
def test_kernels_build_for_the_oldest_gpu_of_cuda_12(package):
    """all-major has it. It has no atomicAdd for doubles, and no operators for 16-bit floats."""
    add_kernels(package)
    nvcc = [conda_toolkit("12.0") / "bin/nvcc", "-std=c++17", "-arch=sm_50", "-Iinclude", "-c"]
    for name in ("snake", "bias_gelu_backward", "scale"):
        assert run(*nvcc, f"src/{name}.cu", cwd=package).text == ""


@pytest.mark.platforms
def test_the_checker_reports_a_race_though_another_build_is_installed(tmp_path):
    folder = tmp_path / "racy"
    cuweld("new", folder, "--kind", "python", "--bare")
    total = "total(const float x[n], float y[1], int n)"
    cuweld("add", "kernel", total, "--over", "i:n", "--body", "y[0] += x[i];", cwd=folder)
    # This Python has the tools' packages, and is the one that the editable install goes into.
    run(TOOLS / "python/bin/python", "-m", "venv", "--without-pip", tmp_path / "venv")
    python = tmp_path / "venv/bin/python"
    tools = {"PYTHONPATH": next(TOOLS.glob("python/lib/python*/site-packages"))}
    pip = [python, "-m", "pip", "install", "--no-build-isolation", "--no-index", "-e", folder]
    run(*pip, CUWELD_EMULATE=1, **WITHOUT_TOOLKIT, **tools)
    log = workflow(folder, "emu-sanitize", python=python, status=None, **tools)
    assert re.search(r"race[^=]*total\.cu:\d+", log), log


def test_added_kernels_do_not_depend_on_the_example(package):
    add_kernels(package)
    users = [path.name for path in package.glob("src/*.cu") if "snake" in path.read_text()]
    assert users == ["snake.cu"]


def test_generated_python_is_formatted_and_has_no_lint(package):
    add_kernels(package)
    ruff = TOOLS / "python/bin/ruff"
    run(ruff, "format", "--diff", cwd=package)
    run(ruff, "check", "--select", "E4,E7,E9,F", cwd=package)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["f(float x[n], int n)", "--grad"], "f has no such input"),
        (["f(const float x[n], int y[n], int n)", "--grad"], "f has no such output"),
        (["f(const float* x, float y[n], int n)", "--grad"], "needs the shape of x"),
        (["f(const float x[n], float grad_x[n], int n)", "--grad"], "rename grad_x"),
        (["snake(const float x[n], float y[n], int n)", "--grad"], "snake_backward"),
        (["saxpy(const float x[n], float y[n], int n)", "--grad"], "was added with"),
        ([SQUARE, "--grad-body", "grad_x[i] = (2;"], "unbalanced"),
        ([SQUARE, "--grad-body", "int one = 1;"], "give grad_x its value"),
        (["f(float x[n], int n, float a = M_PI)"], "write it as a decimal number"),
        (["f(int n, float* x = nullptr)"], "cannot have a default"),
        (["snake(float x[n], int n)"], "edit src/snake.cu"),
        (["ops(float x[n], int n)"], "the Python package needs that name"),
        (["snake_into(float x[n], int n)"], "NAME_into is the operator"),
    ],
)
def test_refusals_change_nothing(package, arguments, message):
    before = snapshot(package)
    assert message in cuweld("add", "kernel", *arguments, cwd=package, status=2).stderr
    assert snapshot(package) == before


def test_only_a_python_project_has_gradients(tmp_path):
    cuweld("new", tmp_path / "p")
    error = cuweld("add", "kernel", SQUARE, "--grad", cwd=tmp_path / "p", status=2).stderr
    assert "--kind python" in error


def test_a_teams_template_goes_without_the_example(tmp_path):
    write_files(tmp_path, {"lab/template.toml": 'extends = "python"'})
    cuweld("new", "p", "--template", "lab", cwd=tmp_path)
    assert [path for path, text in snapshot(tmp_path / "p").items() if b"snake" in text] == []
    assert "Already up to date" in cuweld("update", tmp_path / "p").stdout
