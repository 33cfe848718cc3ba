"""CUDA kernels for PyTorch, CuPy and NumPy arrays."""

from ._core import *  # noqa: F403
