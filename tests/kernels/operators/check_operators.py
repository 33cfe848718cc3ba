"""torch.ops and torch.compile. It runs in a project, on a GPU or not."""

import subprocess
import sys

import my_ops
import my_ops.ops
import pytest
import torch
from torch.nn import functional
from torch.testing import assert_close

HAS_GPU = not my_ops.is_emulated()
DEVICE = "cuda" if HAS_GPU else "cpu"
# On the CPU, Inductor takes most of a minute to compile its own C++.
BACKEND = "inductor" if HAS_GPU else "aot_eager"
ops = torch.ops.my_ops


def random(*shape, **options):
    return torch.randn(*shape, device=DEVICE, **options)


def compiled(function, **options):
    torch.compiler.reset()
    return torch.compile(function, fullgraph=True, dynamic=True, backend=BACKEND, **options)


def reference(x, bias):
    return functional.gelu(x + bias)


class Model(torch.nn.Module):
    def __init__(self, activation):
        super().__init__()
        torch.manual_seed(0)
        self.activation = activation
        self.first = torch.nn.Linear(8, 32, bias=False)
        self.bias = torch.nn.Parameter(torch.randn(32))
        self.last = torch.nn.Linear(32, 1)

    def forward(self, x):
        return self.last(self.activation(self.first(x), self.bias))


def train(model, steps):
    optimizer = torch.optim.SGD(model.parameters(), lr=0.05)
    torch.manual_seed(1)
    losses = []
    for step in range(steps):
        x = random(60 + step % 5, 8)
        loss = functional.mse_loss(model(x), x.sin().sum(1, keepdim=True))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return losses


@pytest.mark.parametrize("activation", [ops.bias_gelu, my_ops.bias_gelu], ids=["ops", "function"])
def test_a_compiled_model_trains_with_pytorchs_own_losses(activation):
    steps = 200 if HAS_GPU else 20
    expected = train(Model(reference).to(DEVICE), steps)
    losses = train(compiled(Model(activation).to(DEVICE)), steps)
    print("largest difference:", max(abs(a - b) / b for a, b in zip(losses, expected, strict=True)))
    assert losses == pytest.approx(expected, rel=1e-4)
    assert losses[-1] < losses[0] / 2


def test_bias_gelu_passes_gradcheck():
    arguments = [
        random(*shape, dtype=torch.float64, requires_grad=True) for shape in [(5, 3), (3,)]
    ]
    assert torch.autograd.gradcheck(ops.bias_gelu, arguments, nondet_tol=1e-9)


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_a_gradient_of_many_terms_does_not_stall_in_16_bits(dtype):
    x = torch.ones(5000, 2, device=DEVICE, dtype=dtype)
    bias = torch.zeros(2, device=DEVICE, dtype=dtype, requires_grad=True)
    (expected,) = torch.autograd.grad(reference(x.double(), bias.double()).sum(), bias)
    (actual,) = torch.autograd.grad(ops.bias_gelu(x, bias).sum(), bias)
    assert_close(actual, expected)


def test_functions_compile_though_nothing_imported_the_operators():
    script = f"""if True:
        import torch, my_ops
        x, y = torch.ones(3, device="{DEVICE}"), torch.ones(3, device="{DEVICE}")
        def step(x, y):
            my_ops.saxpy(2, x, y)
            return my_ops.dot(x, y)
        print(torch.compile(step, fullgraph=True, backend="{BACKEND}")(x, y).tolist(), y.tolist())
    """
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output == "[9.0] [3.0, 3.0, 3.0]\n"


def test_every_form_of_call_compiles():
    def step(x, values):
        y, where = my_ops.pool(x, 3)
        kept, places = my_ops.pool(x, 3, y=torch.zeros_like(y))
        my_ops.scale(2.0, x=y)
        counts = my_ops.tally(values, x.shape[0] - 3)
        gated, is_open = my_ops.gate(x, x, y=torch.zeros_like(x))
        halved = my_ops.halve(gated.half())
        return (
            y,
            where,
            kept,
            places,
            halved,
            is_open,
            counts,
            my_ops.tally(values, counts=counts + 1),
        )

    function = compiled(step)
    for size in (7, 11):
        arguments = random(size), torch.arange(size * 2, device=DEVICE)
        assert_close(function(*arguments), step(*arguments))


@pytest.mark.parametrize(
    "call",
    [lambda x: my_ops.tally(x.long(), 5, counts=x), lambda x: my_ops.scale(2, n=5, x=x)],
    ids=["tally", "scale"],
)
def test_a_compiled_call_checks_an_extent_against_its_output(call):
    with pytest.raises(ValueError, match=r"= \(5,\), not \(3,\)"):
        compiled(call)(torch.zeros(3, device=DEVICE, dtype=torch.int32))


def test_an_operator_writes_to_a_view():
    a, b, whole = random(3, 5).T, random(3, 4), torch.zeros(5, 8, device=DEVICE)
    ops.gemm_into(a, b, whole[:, ::2])
    assert_close(whole[:, ::2], a @ b)
    assert not whole[:, 1::2].any()
    torch.library.opcheck(ops.gemm_into, (a, b, whole[:, ::2]))


def test_a_compiled_write_drops_no_gradient():
    def step(x, y):
        my_ops.saxpy(2, x, y)
        return y.sum() + x.sum()

    with pytest.raises(Exception, match="x requires grad"):
        compiled(step)(random(4, requires_grad=True), random(4))


def test_a_missing_backward_kernel_is_named():
    y, where = ops.pool(random(6, requires_grad=True), 2)
    assert not where.requires_grad
    with pytest.raises(NotImplementedError, match="pool has no backward kernel that gives grad_x"):
        y.sum().backward()


def test_the_fake_kernel_checks_shapes_and_devices():
    x = torch.empty(2, 3, device="meta")
    assert ops.gemm(x, x.T).shape == (2, 2)
    with pytest.raises(
        RuntimeError, match=r"b must have shape \[k\]\[n\] = \(3, 3\), not \(2, 3\)"
    ):
        ops.gemm(x, x)
    with pytest.raises(ValueError, match="b is not on the same device as a"):
        ops.gemm(torch.empty(2, 3), x.T)


def test_an_exported_model_has_the_operator():
    program = torch.export.export(Model(my_ops.bias_gelu).to(DEVICE), (random(4, 8),))
    assert ops.bias_gelu.default in [node.target for node in program.graph.nodes]
