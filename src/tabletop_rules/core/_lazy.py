"""An attribute that is worked out when it is first read."""

from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    lazy = cached_property
else:

    class lazy(cached_property):
        """In Python 3.11, `cached_property` has one lock for all objects, so tables would queue."""

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = instance.__dict__[self.attrname] = self.func(instance)
            return value
