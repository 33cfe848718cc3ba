"""Streams, graphs and CuPy, which need a GPU. It runs in a project."""

import my_ops
import my_ops.ops
import pytest
import torch
from torch.testing import assert_close

pytestmark = pytest.mark.skipif(my_ops.is_emulated(), reason="it needs a GPU")
ops = torch.ops.my_ops
HALF_A_SECOND = 10**9


@pytest.fixture
def x():
    """Loading a kernel waits for all streams, which would hide a launch on the wrong one."""
    ones = torch.ones(64, 64, device="cuda")
    my_ops.gemm(ones, ones.T.contiguous())
    ones.add_(0).clone()
    torch.cuda._sleep(1)
    torch.cuda.synchronize()
    return ones


def keep_busy_then_add_one(x):
    torch.cuda._sleep(HALF_A_SECOND)
    x.add_(1)


@pytest.mark.parametrize("gemm", [my_ops.gemm, ops.gemm], ids=["function", "ops"])
def test_a_call_joins_a_busy_side_stream_and_does_not_wait(x, gemm):
    side = torch.cuda.Stream()
    with torch.cuda.stream(side):
        keep_busy_then_add_one(x)
        product = gemm(x, x.T)
        assert not side.query()
    side.synchronize()
    assert (product == 4 * 64).all()


def test_a_launch_on_the_wrong_stream_would_be_seen(x):
    side, other, product = torch.cuda.Stream(), torch.cuda.Stream(), torch.zeros_like(x)
    torch.cuda.synchronize()
    with torch.cuda.stream(side):
        keep_busy_then_add_one(x)
        my_ops.gemm(x, x, c=product, stream=other.cuda_stream)
    torch.cuda.synchronize()
    assert (product == 64).all()


def test_what_pytorch_allocates_for_another_stream_is_waited_for(x):
    other = torch.cuda.Stream()
    keep_busy_then_add_one(x)
    assert (my_ops.gemm(x, x.T, stream=other.cuda_stream) == 4 * 64).all()


def test_the_backward_kernel_joins_the_side_stream_too(x):
    bias = torch.zeros(64, device="cuda", requires_grad=True)
    (expected,) = torch.autograd.grad(ops.bias_gelu(x, bias), bias, 2 * x)
    gradient = torch.ones_like(x)
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        y = ops.bias_gelu(x, bias)
        keep_busy_then_add_one(gradient)
        assert_close(torch.autograd.grad(y, bias, gradient)[0], expected)


@pytest.mark.parametrize("kernels", [my_ops, ops], ids=["functions", "ops"])
def test_calls_are_captured_in_a_graph(x, kernels):
    def step():
        product = kernels.gemm(x, x.T)
        kernels.scale(2.0, x=product[0])
        return kernels.dot(product[0], x[0])

    step()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        result = step()
    for value in (1, 2):
        x.fill_(value)
        graph.replay()
        assert result.tolist() == [2 * 64 * 64 * value**3]


def test_inductor_can_capture_it(x):
    function = torch.compile(my_ops.bias_gelu, fullgraph=True, mode="reduce-overhead")
    for value in range(4):
        assert_close(function(x * value, x[0]), torch.nn.functional.gelu(x * value + 1))


def test_another_device_is_named(x):
    with pytest.raises(ValueError, match="as a: it must be on cuda:0, not on the CPU"):
        my_ops.gemm(x, x.cpu())


def test_cupy_gets_its_own_arrays_on_its_own_stream(x):
    cupy = pytest.importorskip("cupy")
    ones = cupy.ones((64, 64), "float32")
    ones += 0
    ones.T.copy("C")
    cupy.cuda.Device().synchronize()
    with cupy.cuda.Stream(non_blocking=True) as side:
        with torch.cuda.stream(torch.cuda.ExternalStream(side.ptr)):
            torch.cuda._sleep(HALF_A_SECOND)
        ones += 1
        product = my_ops.gemm(ones, ones.T)
        assert isinstance(product, cupy.ndarray)
        assert bool((product == 4 * 64).all())
        assert my_ops.pool(ones[0], 2)[1].dtype == cupy.int32


def test_arrays_of_two_libraries_wait_for_both_streams(x):
    cupy = pytest.importorskip("cupy")
    ones = cupy.ones((64, 64), "float32")
    cupy.cuda.Device().synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        keep_busy_then_add_one(x)
        assert bool((my_ops.gemm(ones, x) == 2 * 64).all())
