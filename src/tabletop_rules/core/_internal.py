"""What the library's other packages share of `core`. It is no part of the public interface."""

from ._errors import brief
from ._lifecycle import Lifecycle
from ._values import E, O, R, T, V, _Typed

__all__ = ["E", "Lifecycle", "O", "R", "T", "V", "_Typed", "brief"]
