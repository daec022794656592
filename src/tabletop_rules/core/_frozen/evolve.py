"""Changed copies of frozen values. Effects spend most of their time on these.

A frozen class's `__setattr__` is slow to get round. So a copy is filled in as a *draft*, whose
class has the same layout but is not frozen. Setting its `__class__` then freezes it.
"""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, TypeVar, cast

import attrs

from .source import Source

X = TypeVar("X")

_MOST_CLASSES = 1024


def thawed(cls: type) -> Any:
    """The class of a frozen class's drafts. It takes no arguments."""
    thaw = {"__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    return type(cls.__name__, (cls,), {"__slots__": (), "__init__": object.__init__, **thaw})


def only_stores(cls: type) -> bool:
    """Whether its `__init__` does nothing but store its fields, so that a draft may skip it."""
    fields = attrs.fields(cls)
    return not (
        cls.__dictoffset__
        or "__attrs_init__" in vars(cls)
        or hasattr(cls, "__attrs_post_init__")
        or hasattr(cls, "__attrs_pre_init__")
        or hasattr(cls, "_attrs_cached_hash")
        or any(f.converter or f.validator or not f.init or f.alias != f.name for f in fields)
    )


#: For each class: the function that makes a draft of an instance, and if it `only_stores`.
drafters: dict[type, tuple[Callable[[Any], Any], bool]] = {}


def drafter_of(cls: type) -> tuple[Callable[[Any], Any], bool]:
    """For a class that `drafters` lacks."""
    source = Source("drafter", "value")
    source.add(f"draft = {source.name(thawed(cls))}()")
    for field in attrs.fields(cls):
        source.add(f"draft.{field.name} = value.{field.name}")
    source.add("return draft")
    if len(drafters) >= _MOST_CLASSES:
        drafters.clear()
    found = drafters[cls] = source.compiled(cls.__name__), only_stores(cls)
    return found


def quick_init(cls: type[X]) -> type[X]:
    """Have a class fill in its instances as drafts, which halves the time of its `__init__`.

    `attrs.evolve` calls that, so an effect that uses it gains too. It can be a decorator.
    """
    fields = attrs.fields(cast(type, cls))
    slow = vars(cls).get("__init__")
    has_factory = any(hasattr(field.default, "takes_self") for field in fields)
    if has_factory or not slow or hasattr(slow, "__wrapped__") or not only_stores(cls):
        return cls
    ordered = [field.name for field in fields if not field.kw_only]
    named = [field.name for field in fields if field.kw_only]
    source = Source("__init__", ", ".join(["self", *ordered, "*", *named]).removesuffix(", *"))
    every = ", ".join(f"{field.name}={field.name}" for field in fields)
    source.add(f"""
        if self.__class__ is not {source.name(cls)}:
            return {source.name(slow)}(self, {every})
        {source.name(vars(object)["__class__"].__set__)}(self, {source.name(thawed(cls))})
    """)
    for field in fields:
        source.add(f"self.{field.name} = {field.name}")
    source.add(f"self.__class__ = {source.name(cls)}")
    quick: Any = wraps(slow)(source.compiled(cls.__name__))
    quick.__defaults__ = slow.__defaults__
    quick.__kwdefaults__ = slow.__kwdefaults__
    cls.__init__ = quick  # type: ignore[method-assign]
    return cls


if TYPE_CHECKING:
    # mypy checks the field names and types of a call to this one.
    from attrs import evolve as evolve
else:

    def evolve(value, /, **changes):
        """A copy of a frozen value with some fields changed, like `attrs.evolve` but quicker."""
        cls = type(value)
        try:
            drafter, is_plain = drafters[cls]
        except KeyError:
            drafter, is_plain = drafter_of(cls)
        if not is_plain:
            return attrs.evolve(value, **changes)
        draft = drafter(value)
        try:
            for name in changes:
                setattr(draft, name, changes[name])
        except AttributeError:
            raise TypeError(f"{cls.__name__} has no field '{name}'.") from None
        draft.__class__ = cls
        return draft
