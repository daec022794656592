"""What `web` shares of `pictures`. It is no part of the public interface."""

from ._replay import STATIC

__all__ = ["STATIC"]
