"""What the library's other packages share of `text`. It is no part of the public interface."""

from ._names import OWN_NAME, own_name
from ._speaker import Speaker
from ._telling import instructions, told, view_lines

__all__ = ["OWN_NAME", "Speaker", "instructions", "own_name", "told", "view_lines"]
