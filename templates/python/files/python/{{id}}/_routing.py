"""Decides whether a call goes straight to its kernel, or through its PyTorch operator.

`cuweld update` keeps this file current.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, TypeVar


class Array(Protocol):
    """An array of PyTorch, CuPy, NumPy, or another library that has DLPack."""

    # NumPy's stubs deny __dlpack__ itself to an array of bool.
    def __dlpack_device__(self) -> Any: ...


ArrayT = TypeVar("ArrayT", bound=Array)
# An array of the inputs' library, whose type may differ from theirs in its dtype or rank.
AnyArray = Any
_Function = TypeVar("_Function", bound=Callable[..., Any])


def route(name: str, compiled: _Function, *arrays: Any) -> _Function:
    """The compiled function, which is quicker, unless PyTorch has to know of the call."""
    for first in arrays:
        if first is not None:
            break
    # Only PyTorch's tensors have this attribute. Not every version of torch.compile can trace
    # hasattr(), or a look into sys.modules.
    try:
        is_meta = first.is_meta
    except AttributeError:
        return compiled
    import torch  # type: ignore[import-not-found, unused-ignore]

    if not is_meta and not _needs_operator(torch, name, arrays):
        return compiled
    # Importing ops is what registers the operators.
    from . import _operators, ops  # noqa: F401

    operator: _Function = _operators.functions[name]
    return operator


def _needs_operator(torch: Any, name: str, arrays: tuple[Any, ...]) -> bool:
    # Operators need PyTorch 2.4, which brought this function.
    if not hasattr(torch.library, "register_fake"):
        return False
    if torch.compiler.is_compiling():
        return True
    # This private variable only saves the time of looking at each tensor.
    if getattr(torch.autograd.forward_ad, "_current_level", 0) >= 0:
        _refuse_tangents(torch, name, arrays)
    if torch.jit.is_tracing():
        return True
    tensor = torch.Tensor
    for array in arrays:
        if array is None or not isinstance(array, tensor):
            continue
        if array.requires_grad and torch.is_grad_enabled():
            return True
        # A fake or a distributed tensor has no plain memory to give a kernel.
        kind = type(array)
        if kind is not tensor and kind.__torch_dispatch__ is not tensor.__torch_dispatch__:
            return True
    return False


def _refuse_tangents(torch: Any, name: str, arrays: tuple[Any, ...]) -> None:
    """PyTorch would take the derivative for zero."""
    for tensor in filter(torch.is_tensor, arrays):
        if torch.autograd.forward_ad.unpack_dual(tensor).tangent is not None:
            raise NotImplementedError(f"{name} has no forward-mode derivative")
