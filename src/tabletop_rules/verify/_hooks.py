"""A hook whose name is misspelt is never called. This finds the likely ones."""

from collections.abc import Iterator
from difflib import get_close_matches
from types import CodeType

import attrs

from ..core import Game, Variant


def misspelt(cls: type) -> Iterator[str]:
    """A sentence for each name in a game's or a variant's class that is nearly a hook's."""
    base = Variant if issubclass(cls, Variant) else Game
    owners = [owner for owner in cls.__mro__ if owner not in base.__mro__]
    own = {name: value for owner in owners for name, value in vars(owner).items()}
    fields = attrs.fields_dict(cls) if attrs.has(cls) else {}
    used = {name for value in own.values() for name in _names_in(_code_of(value))}
    # If the class has the hook as well, the other is a helper.
    hooks = [name for name in dir(base) if not name.startswith("_") and name not in own]
    for name, value in own.items():
        if name.startswith("_") or hasattr(base, name) or name in (*fields, *used, *_SET_LATE):
            continue
        among = [hook for hook in hooks if _is_a_hook(base, hook, is_method=bool(_code_of(value)))]
        within = [hook for hook in among if name.startswith(f"{hook}_") or f"make_{name}" == hook]
        for hook in (get_close_matches(name, among, n=1, cutoff=0.8) or within)[:1]:
            yield f"{cls.__name__}.{name} is no hook. Should it be {hook}?"


#: The bases only give the types of these.
_SET_LATE = ("name", "game", "title", "seat_range", "chart")


def _is_a_hook(base: type, name: str, *, is_method: bool) -> bool:
    if is_method:
        return name.startswith(("make_", "amend", "rechart"))
    return not hasattr(getattr(base, name), "__get__")


def _code_of(value: object) -> CodeType | None:
    function = getattr(value, "__func__", None) or getattr(value, "fget", value)
    return getattr(function, "__code__", None)


def _names_in(code: CodeType | None) -> Iterator[str]:
    if code:
        yield from code.co_names
        for inner in code.co_consts:
            yield from _names_in(inner if isinstance(inner, CodeType) else None)
