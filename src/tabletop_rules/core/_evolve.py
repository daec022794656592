"""`attrs.evolve`, four times as fast: effects spend most of their time copying a table."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import attrs

_KEEP = object()
_copiers: dict[type, Callable[..., Any]] = {}


def thawed(cls: type) -> Any:
    """A subclass with the same layout, whose instances are quick to fill in.

    A frozen class's `__setattr__` is slow to get round. Setting `__class__` then freezes one.
    """
    thaw = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    return type(cls.__name__, (cls,), {"__slots__": (), "__init__": object.__init__, **thaw})


def copier(cls: type) -> Callable[..., Any]:
    """Compile an `evolve` for `cls`, as attrs compiles `__init__`. Call it directly for speed."""
    fields = attrs.fields(cls)
    if (
        cls.__dictoffset__
        or hasattr(cls, "__attrs_post_init__")
        or hasattr(cls, "__attrs_pre_init__")
        or hasattr(cls, "_attrs_cached_hash")
        or any(f.converter or f.validator or not f.init or f.alias != f.name for f in fields)
    ):
        return attrs.evolve  # Its `__init__` does more than store the fields.
    source = [
        f"def evolve(_old, /, *, {', '.join(f'{f.name}=_KEEP' for f in fields)}):",
        "    if _old.__class__ is not _cls:",
        f"        return _other(_old, {', '.join(f'{f.name}={f.name}' for f in fields)})",
        "    _copy = _thawed()",
        *(f"    _copy.{f.name} = _old.{f.name} if {f.name} is _KEEP else {f.name}" for f in fields),
        "    _copy.__class__ = _cls",
        "    return _copy",
    ]
    scope: dict[str, Any] = {"_KEEP": _KEEP, "_thawed": thawed(cls), "_cls": cls, "_other": _other}
    exec("\n".join(source), scope)
    compiled: Callable[..., Any] = scope["evolve"]
    return compiled


def _other(value: Any, /, **changes: object) -> Any:
    return evolve(value, **{name: new for name, new in changes.items() if new is not _KEEP})


if TYPE_CHECKING:
    # mypy checks the field names and types of a call to this one.
    from attrs import evolve as evolve
else:

    def evolve(value, /, **changes):
        """A copy of a frozen value with some fields changed, like `attrs.evolve`."""
        try:
            copy = _copiers[type(value)]
        except KeyError:
            copy = _copiers[type(value)] = copier(type(value))
        return copy(value, **changes)
