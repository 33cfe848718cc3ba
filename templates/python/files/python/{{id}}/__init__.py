"""CUDA kernels for PyTorch, CuPy and NumPy arrays."""

from ._core import *  # noqa: F403

# These take the place of the compiled functions of the same names.
from ._kernels import *  # noqa: F403
