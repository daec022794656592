"""Putting a game together: its types, seats, variants and options, checked."""

import inspect
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, get_args, get_origin

import attrs
from transitions import Machine

from . import _machine
from ._data import field_types, settled
from ._declarations import check_value
from ._editor import Claims, edited
from ._errors import ChartError, RecordError, UsageError, as_int, brief
from ._kinds import cached, kinds_of
from ._runner import Runner
from ._secrets import Secrets
from ._values import Event, Outcome, Rules, Table, View
from ._variant import Variant, amended

AnyVariant = Variant[Any, Any]
Options = tuple[tuple[str, object], ...]

_BASES = (Rules, Table, Event, View, Outcome)


class Assembly(NamedTuple):
    runner: Runner[Any, Any]
    machine: Machine
    secrets: Secrets


def types_of(base: Any) -> tuple[Any, ...]:
    """A game's five types, from a base class such as `Game[…]` or `SimpleGame[Table]`."""
    origin = get_origin(base)
    defaults = [getattr(each, "__default__", Any) for each in origin.__parameters__]
    arguments = [*get_args(base), *defaults[len(get_args(base)) :]]
    given = dict(zip(origin.__parameters__, arguments, strict=True))

    def filled(kind: Any) -> Any:
        if isinstance(kind, TypeVar):
            return given.get(kind, kind)
        blanks = getattr(kind, "__parameters__", ()) if get_origin(kind) else ()
        return kind[tuple(map(filled, blanks))] if blanks else kind

    return tuple(map(filled, getattr(origin, "_types", origin.__parameters__)))


def classes_of(game: Any) -> list[Any]:
    """Its rules, table, event, view and outcome. One that is left open is the base class."""
    classes = [get_origin(kind) or getattr(kind, "__bound__", kind) for kind in game._types]
    return [
        cls if isinstance(cls, type) and issubclass(cls, base) else base
        for cls, base in zip(classes, _BASES, strict=True)
    ]


def checked_variants(game: Any, variants: Iterable[AnyVariant]) -> tuple[AnyVariant, ...]:
    if not isinstance(variants, Iterable):
        raise UsageError(f"variants are given as a list, not as {brief(variants)}")
    named: dict[str, AnyVariant] = {}
    for variant in variants:
        if not isinstance(variant, Variant):
            raise UsageError(f"{brief(variant)} is no Variant instance; create() takes data")
        if not isinstance(game, variant.game):
            raise UsageError(
                f"'{variant.name}' is a variant of {variant.game.__name__}; "
                f"{game.name} takes only its own"
            )
        if variant.name in named:
            raise UsageError(f"the variant '{variant.name}' may be given only once")
        named[variant.name] = variant
    return tuple(named[name] for name in sorted(named))


def checked_seats(game: Any, seats: object, variants: Sequence[AnyVariant]) -> tuple[int, range]:
    """The number of seats, and all those that the game takes with its variants."""
    allowed = type(game).seat_range
    name = game.name
    if not isinstance(allowed, range):
        advice = "For 2 to 4 seats, write range(2, 5)."
        warnings.warn(f"The seat_range of {name} is no range. {advice}", stacklevel=3)
    for variant in variants:
        if variant.seat_range is not None:
            both = [count for count in allowed if count in variant.seat_range]
            name += f" with '{variant.name}'"
            if not both:
                raise UsageError(f"{name} takes no number of seats")
            allowed = range(both[0], both[-1] + 1, both[1] - both[0] if both[1:] else 1)
    if seats is None:
        return allowed[0], allowed
    seats = as_int(seats)
    if type(seats) is not int or seats not in allowed:
        raise UsageError(f"{name} takes {_in_words(allowed)} seats, not {brief(seats)}")
    return seats, allowed


def _in_words(numbers: Sequence[int]) -> str:
    if len(numbers) <= numbers[-1] - numbers[0]:
        return " or ".join(map(str, numbers))
    return f"{numbers[0]} to {numbers[-1]}" if numbers[1:] else str(numbers[0])


@cached
def option_defaults(cls: Any) -> dict[str, object]:
    """A game's options: the keyword-only arguments of its class that are fields of its rules."""
    parameters = inspect.signature(cls.__init__).parameters.values()
    numbers = attrs.fields_dict(classes_of(cls)[0])
    return {p.name: p.default for p in parameters if p.kind is p.KEYWORD_ONLY and p.name in numbers}


def changed_options(game: Any) -> dict[str, object]:
    defaults = option_defaults(type(game)) if game._options else {}
    return {name: value for name, value in game._options if value != defaults[name]}


def option_types(cls: Any) -> dict[str, Any]:
    return {name: field_types(classes_of(cls)[0])[name] for name in option_defaults(cls)}


def checked_options(game: Any, options: Mapping[str, object]) -> Options:
    rules = classes_of(game)[0]
    checked = []
    check_value(rules)
    for name, given in options.items():
        default = option_defaults(type(game)).get(name, inspect.Parameter.empty)
        if default is inspect.Parameter.empty:
            raise ChartError(
                f"An option such as {brief(name)} is a field of the game's Rules, and a "
                "keyword-only argument of its __init__ that has a default."
            )
        try:
            value = settled(name, given, field_types(rules)[name])
        except RecordError as error:
            raise UsageError(f"{game.name}: {error}") from None
        if (bounds := kinds_of(rules)[name].bounds) and value not in bounds:
            raise UsageError(f"{game.name}: {name} is {_in_words(bounds)}, not {brief(given)}")
        checked.append((name, value))
    return tuple(checked)


@lru_cache(maxsize=256)
def assemble(
    cls: Any, seats: int, variants: tuple[AnyVariant, ...], options: Options, derives_view: bool
) -> Assembly:
    """Apply the variants. Equal games share the result, so each match does not carry its own."""
    rules_class, table, _, view, outcome = classes_of(cls)
    for each in (rules_class, *map(type, variants)):
        check_value(each, constants=True)
    reports = [report for each in (cls, *variants) for report in each.report_types]
    for each in (table, view, outcome, *reports):
        check_value(each)
    rulebook = dict(cls.chart.rulebook)
    claims = Claims()
    for variant in variants:
        for rule, text in variant.rulebook.items():
            if rulebook.setdefault(rule, text) != text:
                raise ChartError(f"The variant '{variant.name}' reuses the rule id '{rule}'.")
        for name in variant.secrets:
            claims.claim(f"who sees '{name}'", variant.name)
    secrets = Secrets(table, {k: v for variant in variants for k, v in variant.secrets.items()})
    secrets.check(view_is_derived=derives_view)
    rules = amended(rules_class(seats=seats, **dict(options)), variants)
    chart = edited(cls.chart, {variant.name: variant.rechart for variant in variants}, rulebook)
    for row in chart.rows:
        for place in (row.move.source, row.move.target) if row.move else ():
            if isinstance(place, str) and place not in secrets.piles:
                piles = ", ".join(secrets.piles) or "none"
                raise ChartError(f"The row '{row}' moves by '{place}', but the piles are: {piles}.")
    runner = Runner(chart, rules)
    return Assembly(runner, _machine.build_machine(runner), secrets)


@cached
def check_view_fields(view: type, extras: tuple[type, ...]) -> None:
    """As data, the fields that variants add sit beside the view's own."""
    taken = set(attrs.fields_dict(view))
    for extra in extras:
        for name in attrs.fields_dict(extra) if attrs.has(extra) else ():
            if name in taken:
                raise ChartError(
                    f"The view already has a field '{name}', so {extra.__name__}, which a variant "
                    "adds to it, must call its own something else."
                )
            taken.add(name)
