"""What ops.py uses to make PyTorch operators of the compiled functions.

`cuweld update` keeps this file current.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import Any

import torch  # type: ignore[import-not-found, unused-ignore]
from torch import Tensor

from . import _core, _gradients

if not hasattr(torch.library, "register_fake"):
    raise ImportError(f"operators need PyTorch 2.4 or newer, and this is {torch.__version__}")

_Function = Callable[..., Any]
_registry: Any = torch.library
_namespace = __name__.split(".")[-2]
# PyTorch forgets the operators when this is freed.
_library = _registry.Library(_namespace, "FRAGMENT")

# For each kernel, a function that takes what its compiled function takes, and calls its operator.
functions: dict[str, Any] = {}


def define(schema: str, *, into: str) -> Callable[[_Function], Any]:
    """Makes an operator that returns its outputs, and the one `into`, which writes to given ones.

    It decorates the fake kernel, which returns empty outputs of the right shapes and dtypes.
    torch.compile calls that in place of the kernel, with sizes that may be symbols.
    """
    name = _name_in(schema)
    compiled = getattr(_core, name)

    def decorate(fake: _Function) -> Any:
        operator = _declare(schema)
        parameters = _parameters_of(operator)

        def run(*arguments: Any) -> Any:
            return compiled(**dict(zip(parameters, arguments)))

        _implement(operator, run, fake)
        _gradients.register(operator.default, _library)
        functions[name] = _allocating_function(operator, _define_writer(into, compiled), fake)
        return operator

    return decorate


def define_in_place(schema: str, *, returns: Sequence[str] = ()) -> Any:
    """Makes an operator that writes to its arguments. The kernel's function `returns` some."""
    name = _name_in(schema)
    operator = _define_writer(schema, getattr(_core, name))
    parameters, optional = _parameters_of(operator), _optional_in(operator)

    def function(*arguments: Any, **keywords: Any) -> Any:
        values = _by_name(parameters, arguments, keywords)
        operator.default(*_passed(parameters, values, optional))
        return _as_result([values[output] for output in returns])

    functions[name] = function
    return operator


def check_rank(name: str, tensor: Tensor, declared: str) -> None:
    """For a fake kernel. `declared` is a shape such as "[m][n]"."""
    rank = declared.count("[")
    if tensor.dim() != rank:
        wanted = f"{declared}, which has {rank} dimension{'' if rank == 1 else 's'}"
        raise ValueError(f"{name} must have shape {wanted}, not {tuple(tensor.shape)}")


def check_shape(name: str, tensor: Tensor, declared: str, shape: tuple[int, ...]) -> None:
    """For a fake kernel. It also tells the compiler which sizes are equal."""
    # Where a call passes only some outputs, torch.compile traces the fake kernel for the others. It
    # cannot trace this message, and the compiled function checks the shape anyway.
    if torch.compiler.is_dynamo_compiling():
        return
    check: Any = torch._check
    for given, wanted in zip(tensor.shape, shape):
        check(
            given == wanted,
            lambda: f"{name} must have shape {declared} = {shape}, not {tuple(tensor.shape)}",
        )


def wide(dtype: torch.dtype) -> torch.dtype:
    """The dtype of a kernel's Wide<T>."""
    return torch.float32 if dtype in (torch.float16, torch.bfloat16) else dtype


def _name_in(schema: str) -> str:
    return schema.partition("(")[0]


def _declare(schema: str) -> Any:
    _library.define(schema, tags=(torch.Tag.pt2_compliant_tag,))
    return getattr(getattr(torch.ops, _namespace), _name_in(schema))


def _parameters_of(operator: Any) -> list[str]:
    # A compiled function matches interned keywords more quickly.
    return [sys.intern(parameter.name) for parameter in operator.default._schema.arguments]


def _written_by(operator: Any) -> list[str]:
    # In a schema, only a tensor that is written to has a mark such as (a!).
    parameters = operator.default._schema.arguments
    return [parameter.name for parameter in parameters if parameter.alias_info is not None]


def _optional_in(operator: Any) -> list[str]:
    parameters = operator.default._schema.arguments
    return [parameter.name for parameter in parameters if parameter.has_default_value()]


def _implement(operator: Any, run: _Function, fake: _Function) -> None:
    parameters = _parameters_of(operator)

    def checked_fake(*arguments: Any) -> Any:
        (first_name, first), *others = _tensors_among(parameters, arguments)
        for name, tensor in others:
            if tensor.device != first.device:
                raise ValueError(
                    f"{name} is not on the same device as {first_name}: "
                    f"it must be on {first.device}, not on {tensor.device}"
                )
        return fake(*arguments)

    # The compiled function copies CPU tensors to the GPU, or to the emulator, and back.
    for device in ("CPU", "CUDA"):
        _library.impl(operator.default, run, device)
    _registry.register_fake(operator.default, checked_fake, lib=_library)


def _define_writer(schema: str, compiled: _Function) -> Any:
    operator = _declare(schema)
    parameters, outputs = _parameters_of(operator), _written_by(operator)

    def run(*arguments: Any) -> None:
        values = dict(zip(parameters, arguments))
        views = {}
        for name in outputs:
            if not values[name].is_contiguous():
                views[name] = values[name]
                values[name] = views[name].contiguous()
        compiled(**values)
        for name, view in views.items():
            view.copy_(values[name])

    def fake(*arguments: Any) -> None:
        # Compiled code runs with autograd off, where the compiled function could not notice this.
        if torch.is_grad_enabled():
            _refuse_gradients(parameters, arguments, "a call that writes to its arguments")

    _implement(operator, run, fake)
    return operator


def _allocating_function(operator: Any, writer: Any, fake: _Function) -> _Function:
    name, parameters = operator.__name__, _parameters_of(operator)
    writers_parameters, outputs = _parameters_of(writer), _written_by(writer)
    optional = _optional_in(writer)
    numbers = [one.name for one in operator.default._schema.arguments if str(one.type) != "Tensor"]

    def function(*arguments: Any, **keywords: Any) -> Any:
        values = _by_name(parameters, arguments, keywords)
        if torch.is_grad_enabled():
            _refuse_gradients(numbers, [values[number] for number in numbers], "a number")
        missing = [output for output in outputs if values[output] is None]
        if len(missing) == len(outputs):
            passed = _passed(parameters, values)
            result = operator.default(*passed)
            if name not in _gradients.kernels and any(t.requires_grad for t in _as_list(result)):
                _refuse_gradients(parameters, passed, f"{name}, which was added without --grad,")
            return result
        if missing:
            for output, empty in zip(outputs, _as_list(fake(*_passed(parameters, values)))):
                if output in missing:
                    values[output] = empty.zero_()
        writer.default(*_passed(writers_parameters, values, optional))
        return _as_result([values[output] for output in outputs])

    return function


def _by_name(
    parameters: list[str], arguments: Sequence[Any], keywords: dict[str, Any]
) -> dict[str, Any]:
    if keywords["stream"] is not None:
        raise ValueError(
            "stream must be None where PyTorch records the call; use torch.cuda.stream()"
        )
    return {**dict(zip(parameters, arguments)), **keywords}


def _passed(
    parameters: list[str], values: dict[str, Any], optional: Sequence[str] = ()
) -> list[Any]:
    for name in parameters:
        if values[name] is None and name not in optional:
            raise TypeError(f"{name} must be passed, and not be None")
    return [values[name] for name in parameters]


def _tensors_among(names: list[str], arguments: Sequence[Any]) -> list[tuple[str, Tensor]]:
    return [(name, value) for name, value in zip(names, arguments) if isinstance(value, Tensor)]


def _refuse_gradients(names: list[str], arguments: Sequence[Any], culprit: str) -> None:
    for name, tensor in _tensors_among(names, arguments):
        if tensor.requires_grad:
            raise ValueError(
                f"{name} requires grad, and {culprit} has no gradient; "
                f"pass {name}.detach(), or call it under torch.no_grad()"
            )


def _as_list(result: Any) -> list[Tensor]:
    return list(result) if isinstance(result, tuple) else [result]


def _as_result(outputs: list[Any]) -> Any:
    if len(outputs) > 1:
        return tuple(outputs)
    return outputs[0] if outputs else None
