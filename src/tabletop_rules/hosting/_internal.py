"""What `web` shares of `hosting`. It is no part of the public interface."""

from ._errors import Unplayable
from ._settings import Offer
from ._stages import why_ended

__all__ = ["Offer", "Unplayable", "why_ended"]
