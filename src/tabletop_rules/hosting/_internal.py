"""What `web` shares of `hosting`. It is no part of the public interface."""

from ._errors import Unplayable
from ._seat_requests import claims_to_be
from ._settings import Offer
from ._stages import why_ended

__all__ = ["Offer", "Unplayable", "claims_to_be", "why_ended"]
