"""A game's set-up: its class, seats, variants and options, checked."""

import inspect
import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import attrs
from attrs import frozen

from .._errors import ChartError, RecordError, UsageError, as_int, brief
from .._frozen.data import field_types, settled
from .._frozen.kinds import Mark, cached, kinds_of
from .._frozen.slips import check_value
from .._frozen.values import Data, fields_to_data, to_data
from .types import classes_of
from .variant import Variant

AnyVariant: TypeAlias = Variant[Any, Any]

#: Those of `Game`, which no option can be called.
_ARGUMENTS = ("seats", "variants", "options")


@frozen
class Setup:
    """All that tells one game from another. The variants are in order of name."""

    game: Any
    seats: int
    variants: tuple[AnyVariant, ...]
    options: tuple[tuple[str, object], ...]

    @staticmethod
    def checked(
        game: Any, seats: object, variants: Iterable[AnyVariant], options: Mapping[str, object]
    ) -> "Setup":
        if missing := [each for each in ("name", "seat_range", "chart") if not hasattr(game, each)]:
            raise ChartError(f"{game.__name__} must set {' and '.join(missing)}.")
        if not isinstance(game.seat_range, range):
            advice = "For 2 to 4 seats, write range(2, 5)."
            warnings.warn(f"The seat_range of {game.name} is no range. {advice}", stacklevel=3)
        ordered = _checked_variants(game, variants)
        count = _checked_seats(game, seats, ordered)
        return Setup(game, count, ordered, tuple(_checked_options(game, options).items()))

    @property
    def changed_options(self) -> dict[str, object]:
        defaults = option_defaults(self.game)
        return {name: value for name, value in self.options if value != defaults[name]}


def variant_data(variant: AnyVariant) -> dict[str, Data]:
    """A variant as it is stored, and as `create` takes it."""
    return {"name": variant.name, **fields_to_data(variant)}


def _checked_variants(game: Any, variants: Iterable[AnyVariant]) -> tuple[AnyVariant, ...]:
    if not isinstance(variants, Iterable):
        raise UsageError(f"variants are given as a list, not as {brief(variants)}")
    named: dict[str, AnyVariant] = {}
    for variant in variants:
        if not isinstance(variant, Variant):
            raise UsageError(f"{brief(variant)} is no Variant instance; create() takes data")
        if not issubclass(game, variant.game):
            raise UsageError(
                f"'{variant.name}' is a variant of {variant.game.__name__}; "
                f"{game.name} takes only its own"
            )
        if variant.name in named:
            raise UsageError(f"the variant '{variant.name}' may be given only once")
        named[variant.name] = variant
    return tuple(named[name] for name in sorted(named))


def seat_range(game: Any, variants: Sequence[AnyVariant]) -> range:
    """The numbers of seats that a game's class takes with those variants."""
    allowed: range = game.seat_range
    for variant in variants:
        if variant.seat_range is not None:
            both = [count for count in allowed if count in variant.seat_range]
            if not both:
                raise UsageError(f"{_with_narrowing(game, variants)} takes no number of seats")
            allowed = range(both[0], both[-1] + 1, both[1] - both[0] if both[1:] else 1)
    return allowed


def _checked_seats(game: Any, seats: object, variants: Sequence[AnyVariant]) -> int:
    allowed = seat_range(game, variants)
    seats = allowed[0] if seats is None else as_int(seats)
    if type(seats) is not int or seats not in allowed:
        name = _with_narrowing(game, variants)
        raise UsageError(f"{name} takes {_in_words(allowed)} seats, not {brief(seats)}")
    return seats


def _with_narrowing(game: Any, variants: Sequence[AnyVariant]) -> str:
    narrowing = [f" with '{each.name}'" for each in variants if each.seat_range is not None]
    return "".join([game.name, *narrowing])


def _in_words(numbers: Sequence[int]) -> str:
    if len(numbers) <= numbers[-1] - numbers[0]:
        return " or ".join(map(str, numbers))
    return f"{numbers[0]} to {numbers[-1]}" if numbers[1:] else str(numbers[0])


@cached
def option_defaults(game: Any) -> dict[str, object]:
    """The options of a game's class: the fields of its rules that it can be given by name."""
    rules = classes_of(game).rules
    check_value(rules)
    parameters = inspect.signature(game.__init__).parameters
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
    defaults = {}
    for field in attrs.fields(rules):
        own = parameters.get(field.name)
        is_fixed = Mark.FIXED in kinds_of(rules)[field.name].marks
        if own and own.kind is own.KEYWORD_ONLY and own.default is not own.empty:
            defaults[field.name] = own.default
        elif takes_any and not is_fixed and _is_data(field.default):
            defaults[field.name] = field.default
    return {name: value for name, value in defaults.items() if name not in _ARGUMENTS}


def option_types(game: Any) -> dict[str, Any]:
    return {name: field_types(classes_of(game).rules)[name] for name in option_defaults(game)}


def check_option_names(game: Any, names: Iterable[object]) -> None:
    known = option_defaults(game)
    for name in names:
        if name not in known:
            offered = f"use one of {', '.join(known)}" if known else "it has none"
            raise UsageError(f"{brief(name)} is not an option of {game.name}; {offered}")


def _is_data(default: object) -> bool:
    """Whether a field's default is one that a record could hold. A rule function is not."""
    try:
        hash(default)
        to_data(default)
    except (TypeError, UsageError):
        return False
    return default is not attrs.NOTHING


def _checked_options(game: Any, given: Mapping[str, object]) -> dict[str, object]:
    check_option_names(game, given)
    options = dict(option_defaults(game))
    for name, value in given.items():
        try:
            options[name] = settled(name, value, option_types(game)[name])
        except RecordError as error:
            raise UsageError(f"{game.name}: {error}") from None
        kind = kinds_of(classes_of(game).rules)[name]
        if kind.bounds and not kind.is_run and options[name] not in kind.bounds:
            raise UsageError(f"{game.name}: {name} is {_in_words(kind.bounds)}, not {brief(value)}")
    return options
