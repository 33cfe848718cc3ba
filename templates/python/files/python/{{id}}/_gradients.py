"""Wires backward kernels to PyTorch's autograd. `cuweld update` keeps this file current."""

from __future__ import annotations

import functools
import keyword
from typing import Any

import torch  # type: ignore[import-not-found, unused-ignore]

# The backward operators of each operator, by its name.
kernels: dict[str, list[Any]] = {}


def differentiate(operator: Any, *backward_operators: Any) -> None:
    """Gives an operator its gradient.

    Parameters are matched by name. A backward operator may take the operator's arguments, its
    outputs, and grad_Y for an output Y. It returns grad_X for an argument X.
    """
    arguments, outputs = _names_in(operator.default)
    offered = [*arguments, *outputs, *map(_gradient_of, outputs)]
    for backward in backward_operators:
        for name in _names_in(backward.default)[0]:
            if name not in offered:
                raise TypeError(f"{backward} takes {name}, which is none of {', '.join(offered)}")
    kernels[operator.__name__] = [backward.default for backward in backward_operators]


def register(overload: Any, library: Any) -> None:
    """Tells autograd of an operator. Until differentiate() names it, its backward pass raises."""
    name = overload.overloadpacket.__name__
    arguments, outputs = _names_in(overload)

    def save(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
        results = output if isinstance(output, tuple) else (output,)
        values = dict(zip([*arguments, *outputs], [*inputs, *results]))
        needed = {one for backward in kernels.get(name, []) for one in _names_in(backward)[0]}
        kept = {key: value for key, value in values.items() if key in needed}
        ctx.tensor_names = [key for key, value in kept.items() if isinstance(value, torch.Tensor)]
        ctx.save_for_backward(*[kept.pop(key) for key in ctx.tensor_names])
        ctx.numbers = kept

    def go_back(ctx: Any, *output_gradients: Any) -> tuple[Any, ...]:
        values = ctx.numbers | dict(zip(ctx.tensor_names, ctx.saved_tensors))
        values |= dict(zip(map(_gradient_of, outputs), output_gradients))
        wanted = [_gradient_of(key) for key, needs in zip(arguments, ctx.needs_input_grad) if needs]
        found = _run_kernels(kernels.get(name, []), values, wanted)
        for key in wanted:
            if key not in found:
                raise NotImplementedError(_why_not(overload, key))
        return tuple(found.get(_gradient_of(key)) for key in arguments)

    torch.library.register_autograd(overload, go_back, setup_context=save, lib=library)


def _why_not(overload: Any, gradient: str) -> str:
    name = overload.overloadpacket.__name__
    for forward, overloads in kernels.items():
        if overload in overloads:
            return f"{forward} has no second derivative"
    fix = "detach that input"
    if name not in kernels:
        fix = "run its cuweld add kernel command again with --grad, or " + fix
    return f"{name} has no backward kernel that gives {gradient}; {fix}"


def _run_kernels(overloads: list[Any], values: dict[str, Any], wanted: list[str]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for overload in overloads:
        arguments, outputs = _names_in(overload)
        if any(output in wanted for output in outputs):
            result = overload(*[values[name] for name in arguments])
            found.update(zip(outputs, result if isinstance(result, tuple) else (result,)))
    return {key: gradient for key, gradient in found.items() if key in wanted}


def _gradient_of(name: str) -> str:
    # The kernel's parameter `in` is in_ here, and its gradient is still grad_in.
    return "grad_" + (name[:-1] if name.endswith("_") and keyword.iskeyword(name[:-1]) else name)


@functools.cache
def _names_in(overload: Any) -> tuple[list[str], list[str]]:
    schema = overload._schema
    return [one.name for one in schema.arguments], [one.name for one in schema.returns]
