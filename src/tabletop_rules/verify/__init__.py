"""Evidence that a game is right. `verify.testing` has the Hypothesis kit."""

from ..core import publish
from ._explore import Exploration, Violation, explore
from ._vectors import vectors

__all__ = ["Exploration", "Violation", "explore", "vectors"]

publish(__name__)
