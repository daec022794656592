"""The names in pickles of 0.2.0 that have since moved. Later pickles name public paths alone."""

import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

import attrs


class _OldPile:
    """A pile was filled in once it was made, as a tuple cannot be. `_with_piles` replaces this."""

    pieces: tuple[object, ...]
    unseen: int

    def __iter__(self) -> Iterator[object]:
        return iter(self.pieces)


#: A module's names, or one name, with where that is now. A function stands for one that has gone.
MOVED: dict[str, str | Callable[..., object]] = {
    "adapters._position:_replayed": lambda *parts: _now("adapters.openspiel:Position")(
        *map(_with_piles, parts)
    ),
    "adapters._spiel:_restored": lambda game, text: game.deserialize_state(text),
    "adapters.openspiel:_unpickled": lambda game, max_moves: _now("adapters.openspiel:wrap")(
        game, max_moves=None if max_moves == game.encoding().max_moves else max_moves
    ),
    "core._moves": "core",
    "core._pile:Pile": _OldPile,
    "core._sealing": "core",
    "core._simple": "core",
    "core._values": "core",
    "live._referee:_reopen": lambda text, match: _now("live:Referee").loads(text, match=match),
    "match._match:_reopen": lambda record, auto_chance: _now("match._match:reopened")(
        _with_piles(record), auto_chance
    ),
    "machines.black_cat._events": "machines.black_cat",
    "machines.black_cat._state": "machines.black_cat",
    "machines.black_cat._views": "machines.black_cat",
    "machines.blame_the_cat._cards": "pieces",
    "machines.blame_the_cat._events": "machines.blame_the_cat",
    "machines.blame_the_cat._outcome": "machines.blame_the_cat",
    "machines.blame_the_cat._state": "machines.blame_the_cat",
    "machines.blame_the_cat._state:Table": "machines.blame_the_cat._stored:TableOfTuples",
    "machines.blame_the_cat._views": "machines.blame_the_cat",
}

#: Those that can be pickled by themselves, with piles in them.
_WITH_PILES = ("Moved", "Played", "Seen", "Shown", "State", "Step")
_PREFIX = f"{__package__}."
_MODULES = {old.partition(":")[0] for old in MOVED}


def keep_old_names(module: str) -> None:
    """Let a module answer to the names that have moved out of it."""
    old = module.removeprefix(_PREFIX)

    def moved(name: str) -> object:
        if now := MOVED.get(f"{old}:{name}"):
            return now if callable(now) else _now(now)
        if old in MOVED and not name.startswith("_"):
            found = _now(f"{MOVED[old]}:{name}")
            return _minding_piles(found) if name in _WITH_PILES else found
        raise AttributeError(f"module '{module}' has no attribute '{name}'")

    vars(sys.modules[module])["__getattr__"] = moved


class GoneModules(MetaPathFinder, Loader):
    """On `sys.meta_path`, it stands in for the modules that no longer exist."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        is_ours = name.startswith(_PREFIX) and name.removeprefix(_PREFIX) in _MODULES
        return ModuleSpec(name, self) if is_ours else None

    def exec_module(self, module: ModuleType) -> None:
        keep_old_names(module.__name__)


@cache
def _minding_piles(cls: Any) -> type:
    """A subclass whose instances, once loaded, are of the class itself, and hold true piles."""

    def load(value: object, fields: dict[str, object]) -> None:
        object.__setattr__(value, "__class__", cls)
        cls.__setstate__(value, _with_piles(fields))

    return type(cls.__name__, (cls,), {"__slots__": (), "__setstate__": load})


def _with_piles(value: Any) -> Any:
    """What has just been loaded, with a `Pile` for each `_OldPile` in it."""
    if isinstance(value, _OldPile):
        return _now("core:Pile")(_with_piles(value.pieces), value.unseen)
    if isinstance(value, dict):
        return {key: _with_piles(each) for key, each in value.items()}
    if type(value) in (list, tuple, frozenset):
        return type(value)(map(_with_piles, value))
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make(map(_with_piles, value))
    for field in attrs.fields(type(value)) if attrs.has(type(value)) else ():
        object.__setattr__(value, field.name, _with_piles(getattr(value, field.name)))
    for variant in getattr(value, "variants", ()):
        _with_piles(variant)
    return value


def _now(path: str) -> Any:
    return resolve_name(_PREFIX + path)
