"""Decides whether a call goes straight to its kernel, or through its PyTorch operator.

`cuweld update` keeps this file current.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, TypeVar


class Array(Protocol):
    """An array of PyTorch, CuPy, NumPy, or another library that has DLPack."""

    def __dlpack__(self) -> Any: ...


ArrayT = TypeVar("ArrayT", bound=Array)
# An array of the inputs' library, whose type may differ from theirs in its dtype or rank.
AnyArray = Any
_Function = TypeVar("_Function", bound=Callable[..., Any])


def route(name: str, compiled: _Function, *arrays: object) -> _Function:
    """The compiled function, which is quicker, unless PyTorch has to know of the call."""
    # sys.modules would tell whether PyTorch is in use, but torch.compile cannot safely trace it.
    for array in arrays:
        if array is not None and hasattr(array, "__torch_function__"):
            break
    else:
        return compiled
    if not _needs_operator(name, array, arrays):
        return compiled
    # Importing ops is what registers the operators.
    from . import _operators, ops  # noqa: F401

    operator: _Function = _operators.functions[name]
    return operator


def _needs_operator(name: str, first: Any, arrays: tuple[Any, ...]) -> bool:
    import torch  # type: ignore[import-not-found, unused-ignore]

    tensor: Any = torch.Tensor
    # Operators need PyTorch 2.4, which brought this function.
    if not isinstance(first, tensor) or not hasattr(torch.library, "register_fake"):
        return False
    if torch.compiler.is_compiling():
        return True
    # This private variable only saves the time of looking at each tensor.
    if getattr(torch.autograd.forward_ad, "_current_level", 0) >= 0:
        _refuse_tangents(torch, name, arrays)
    if torch.jit.is_tracing() or first.is_meta:
        return True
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
