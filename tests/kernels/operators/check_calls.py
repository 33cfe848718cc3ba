"""The package's functions, called as users call them. It runs in a project, on a GPU or not."""

import subprocess
import sys
from contextlib import nullcontext

import my_ops
import numpy as np
import pytest
import torch
from torch.testing import assert_close

HAS_GPU = not my_ops.is_emulated()
DEVICE = "cuda" if HAS_GPU else "cpu"


def random(*shape, **options):
    return torch.randn(*shape, device=DEVICE, **options)


def test_numpy_arrays_need_no_pytorch():
    script = """if True:
        import sys, numpy, my_ops
        c = my_ops.gemm(numpy.ones((2, 3), "f"), numpy.ones((3, 4), "f"))
        print(type(c).__name__, c.dtype, c.shape, c[1, 3], "torch" in sys.modules)
    """
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output == "ndarray float32 (2, 4) 3.0 False\n"


def test_an_output_is_zeroed_or_else_used_as_it_is():
    a, b = random(5, 3), random(3, 7)
    torch.full((5, 7), 9.0, device=DEVICE)  # The next tensor is likely to get its memory.
    assert_close(my_ops.gemm(a, b), a @ b)
    c = torch.ones(5, 7, device=DEVICE)
    assert my_ops.gemm(a, b, c=c) is c
    assert_close(c, a @ b + 1)


def test_empty_arrays():
    assert_close(my_ops.gemm(random(5, 0), random(0, 7)), torch.zeros(5, 7, device=DEVICE))
    assert my_ops.gemm(random(0, 3), random(3, 7)).shape == (0, 7)
    assert my_ops.dot(random(0), random(0)).tolist() == [0]


def test_an_extent_that_only_an_output_has():
    values = torch.arange(10, device=DEVICE)
    assert my_ops.tally(values, 4).tolist() == [3, 3, 2, 2]
    assert my_ops.tally(values, counts=torch.ones_like(values[:2]).int()).tolist() == [6, 6]
    assert my_ops.scale(2, n=3).tolist() == [0, 0, 0]


def test_several_outputs():
    y, where = my_ops.pool(np.arange(7, dtype="f"), 3)
    assert (y.tolist(), where.tolist(), where.dtype) == ([0, 3], [0, 3], np.int32)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.int32])
def test_a_template_follows_the_dtype(dtype):
    x = torch.arange(5, device=DEVICE).to(dtype)
    assert my_ops.scale(3, x=x).tolist() == [0, 3, 6, 9, 12]


def test_a_kernel_without_shapes_keeps_its_form_and_its_names():
    x, y = np.arange(4, dtype="uint32"), np.zeros(4, "uint32")
    assert my_ops.flip_unsigned(x, y, 4) is None
    assert my_ops.flip(y, x, 2) is None
    assert (y.tolist(), x.tolist()) == ([3, 2, 1, 0], [2, 3, 2, 3])


def test_inputs_may_be_views_of_any_sort():
    a, b = random(3, 5).T, random(1, 1).expand(3, 7)
    assert_close(my_ops.gemm(a, b), a @ b)
    assert_close(torch.from_numpy(my_ops.gemm(a.cpu().numpy(), b.cpu().numpy())), (a @ b).cpu())
    negated = torch.tensor([1 + 2j], device=DEVICE).conj().imag
    assert my_ops.dot(negated, torch.ones(1, device=DEVICE)).tolist() == [-2]


def test_an_input_that_is_the_output_is_read_as_it_was():
    a = random(64, 64)
    expected = a + a @ a
    assert_close(my_ops.gemm(a, a, c=a), expected, rtol=1e-4, atol=1e-4)


X = np.ones((2, 3), "f")
WORDS = np.zeros(2, "int32")


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: my_ops.gemm(X, X), ValueError, "b must have shape [k][n] = (3, 3), not (2, 3)"),
        (lambda: my_ops.gemm(X[0], X), ValueError, "[m][k], which has 2 dimensions, not (3,)"),
        (lambda: my_ops.gemm(X, X.T, c=X), ValueError, "c must have shape [m][n] = (2, 2), not"),
        (lambda: my_ops.gemm(X, None), TypeError, "b must be a PyTorch, CuPy or NumPy array, not"),
        (
            lambda: my_ops.gemm(X.astype("d"), X.T),
            TypeError,
            "a must have dtype float32, not float64",
        ),
        (
            lambda: my_ops.bias_gelu(X > 0, X[0]),
            TypeError,
            "float64, float16 or bfloat16, not bool",
        ),
        (lambda: my_ops.gemm(torch.eye(2).to_sparse(), X), ValueError, "a must be a dense array"),
        (lambda: my_ops.scale(2, x=X[:, 0]), ValueError, "x must be C-contiguous"),
        (lambda: my_ops.scale(0.5, x=WORDS), TypeError, "factor must be an integer, not float"),
        (lambda: my_ops.scale(2**40, x=WORDS), ValueError, "factor must be from -2147483648 to"),
        (lambda: my_ops.scale("2", x=X[0]), TypeError, "factor must be a number, not str"),
        (lambda: my_ops.tally(np.arange(3)), TypeError, "so pass counts or bins"),
        (
            lambda: my_ops.tally(np.arange(3), 256),
            ValueError,
            "bins must be from 0 to 255, not 256",
        ),
        (lambda: my_ops.tally(np.arange(3), -1), ValueError, "[bins] = (-1,), and no array can"),
        (lambda: my_ops.pool(X[0], 0), ValueError, "(n - k) / k, which is 3 / 0 here"),
        (lambda: my_ops.pool(X[0], 4), ValueError, "-1 / 4 here; an array is too small"),
        (
            lambda: my_ops.pool(X[0, :2], 1, y=WORDS.view("f"), where=WORDS),
            ValueError,
            "y must not share memory with where",
        ),
    ],
)
def test_a_wrong_argument_is_named(call, error, message):
    with pytest.raises(error) as raised:
        call()
    assert message in str(raised.value)


@pytest.mark.parametrize("mode", [nullcontext, torch.no_grad])
def test_a_write_is_noticed_by_autograd(mode):
    weight, y = random(4, requires_grad=True), random(4)
    loss = (weight * y).sum()
    with mode():
        my_ops.scale(2, x=y)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_tensors_that_require_grad_are_taken_where_autograd_is_off():
    weight = torch.nn.Parameter(torch.ones(4, device=DEVICE))
    with torch.no_grad():
        my_ops.saxpy(2, weight, weight)
    with torch.inference_mode():
        assert my_ops.scale(2, x=my_ops.dot(weight, weight)).tolist() == [72]

    class Doubled(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x):
            y = torch.zeros_like(x)
            my_ops.saxpy(2, x, y)
            return y

        @staticmethod
        def backward(ctx, gradient):
            return 2 * gradient

    Doubled.apply(weight).sum().backward()
    assert weight.grad.tolist() == [2] * 4


def test_no_gradient_is_dropped_in_silence():
    x, plain = random(4, requires_grad=True), random(4)
    for call in (
        lambda: my_ops.saxpy(2, x, plain),
        lambda: my_ops.pool(x, 2),
        lambda: my_ops.dot(x, plain, r=random(1)),
        lambda: my_ops.scale(x[0], x=plain),
    ):
        with pytest.raises(ValueError, match="requires grad"):
            call()
    with pytest.raises(NotImplementedError, match="no body yet"):
        my_ops.gemm(x.view(2, 2), plain.view(2, 2)).sum().backward()


def test_an_input_that_the_backward_body_leaves_out_gets_no_zeros():
    x, table = random(4, requires_grad=True), random(4)
    my_ops.gate(x, table)[0].sum().backward()
    assert_close(x.grad, table / 2)
    with pytest.raises(NotImplementedError, match="no backward kernel that gives grad_table"):
        my_ops.gate(x, table.requires_grad_())[0].sum().backward()


def test_derivatives_that_do_not_exist_are_refused():
    x, bias = random(2, 3, requires_grad=True), random(3)
    (gradient,) = torch.autograd.grad(my_ops.bias_gelu(x, bias).sum(), x, create_graph=True)
    with pytest.raises(NotImplementedError, match="bias_gelu has no second derivative"):
        gradient.sum().backward()
    with pytest.raises(NotImplementedError, match="bias_gelu has no forward-mode derivative"):
        torch.func.jvp(lambda one: my_ops.bias_gelu(one, bias), (x.detach(),), (x.detach(),))
    with pytest.raises(ValueError, match="vmap, call the operator"):
        torch.vmap(lambda one: my_ops.bias_gelu(one, bias))(random(2, 2, 3))


def test_defaults_are_the_functions():
    x = np.array([2, -2], "f")
    assert [one.tolist() for one in my_ops.gate(x, x)] == [[2, 2], [True, False]]
    assert [one.tolist() for one in my_ops.gate(x, x, 1, True)] == [[4, 4], [False, True]]


def test_a_number_is_not_rounded_to_16_bits():
    x = torch.tensor([2**-10], device=DEVICE, dtype=torch.float16)
    assert my_ops.scale(2**20, x=x).tolist() == [1024]


def test_meta_tensors_give_shapes():
    x = torch.empty(2, 3, device="meta")
    assert my_ops.gemm(x, x.T).shape == (2, 2)


def test_jax_arrays_are_read_and_made_but_never_changed():
    jnp = pytest.importorskip("jax.numpy")
    x = jnp.ones((2, 2))
    product = my_ops.gemm(x, x)
    assert type(product) is type(x)
    assert product.tolist() == [[2, 2], [2, 2]]
    with pytest.raises(ValueError, match="y is read-only"):
        my_ops.saxpy(1, x, x)


def test_arrays_of_a_jax_module_are_never_written():
    """JAX does not mark its arrays as read-only, so they are known by their type."""

    class ArrayImpl:
        __module__ = "jaxlib._jax"
        memory = np.ones(4, "f")

        def __dlpack__(self, **options):
            return self.memory.__dlpack__(**options)

    with pytest.raises(ValueError, match="y is read-only, as every JAX array is"):
        my_ops.saxpy(1, np.ones(4, "f"), ArrayImpl())
