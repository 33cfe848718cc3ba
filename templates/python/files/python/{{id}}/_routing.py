"""Decides whether a call goes straight to its kernel, or through its PyTorch operator.

`cuweld update` keeps this file current.
"""

from __future__ import annotations

import sys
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
    torch = sys.modules.get("torch")
    if torch is None or not _needs_operator(torch, arrays):
        return compiled
    # Importing ops is what registers the operators.
    from . import _operators, ops  # noqa: F401

    operator: _Function = _operators.functions[name]
    return operator


def _needs_operator(torch: Any, arrays: tuple[Any, ...]) -> bool:
    # Operators need PyTorch 2.4, which brought this function.
    if not hasattr(torch.library, "register_fake"):
        return False
    is_traced = torch.compiler.is_compiling() or torch.jit.is_tracing()
    tensor = torch.Tensor
    for array in arrays:
        if array is None or not isinstance(array, tensor):
            continue
        if is_traced or (array.requires_grad and torch.is_grad_enabled()):
            return True
        # A fake or a distributed tensor has no plain memory to give a kernel.
        kind = type(array)
        if kind is not tensor and kind.__torch_dispatch__ is not tensor.__torch_dispatch__:
            return True
    return False
