"""A game's options and a variant's parameters, as a lobby offers and checks them."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, Literal, get_args

import attrs
from attrs import frozen

from .. import UsageError, to_data
from ..core import N_, AnyGame, Variant
from ..core._derived.looks import look_of
from ..core._errors import check_kind
from ..core._frozen.kinds import Kind, kinds_of
from ..core._game.setup import check_option_names, option_defaults
from ..core._game.types import classes_of
from ..core._game.variant import Between
from ..text._english import capital
from ..text._language import ENGLISH, Translator

#: A number whose type gives no range may be as large as this, or as ten times its default.
_LARGEST = 100
_LONGEST_TEXT = 100


@frozen
class Parameter:
    """A game's option, or a variant's parameter. `labels` are the words for its `choices`."""

    name: str
    label: str
    kind: Literal["number", "switch", "text"]
    value: Any
    low: int | None = None
    high: int | None = None
    choices: tuple[Any, ...] = ()
    labels: tuple[str, ...] = ()


def offered(game: AnyGame | type[AnyGame], spoken: Translator) -> tuple[Parameter, ...]:
    """Those that are a number, a switch, a choice or text, with a game's values or the defaults."""
    cls = game if isinstance(game, type) else type(game)
    defaults = option_defaults(cls)
    values = defaults if isinstance(game, type) else game.options
    kinds = kinds_of(classes_of(cls).rules)
    every = [
        _parameter(name, kinds[name], defaults[name], values[name], spoken) for name in defaults
    ]
    return tuple(filter(None, every))


def of_variant(
    kind: type[Variant[Any, Any]], chosen: Variant[Any, Any] | None, spoken: Translator
) -> tuple[Parameter, ...]:
    """With the values of the `chosen` one, or else with an example or the least that will do."""
    parameters = []
    for field in attrs.fields(kind):
        found = _parameter(field.name, kinds_of(kind)[field.name], 0, None, spoken)
        found = found or Parameter(field.name, spoken.name(field.name), "text", "")
        if field.name == "count" and not look_of(kinds_of(kind)[field.name]).label:
            found = attrs.evolve(found, label=spoken.gettext("How many"))
        if isinstance(limits := field.validator, Between):
            found = attrs.evolve(found, low=limits.low, high=limits.high)
        elif found.kind == "number" and not kinds_of(kind)[field.name].bounds:
            found = attrs.evolve(found, low=None, high=None)
        value = getattr(chosen, field.name, field.metadata.get("example", field.default))
        if value is attrs.NOTHING or isinstance(value, attrs.Factory):  # type: ignore[arg-type]
            value = _least(found)
        parameters.append(attrs.evolve(found, value=to_data(value)))
    return tuple(parameters)


def _least(parameter: Parameter) -> object:
    if parameter.choices:
        return parameter.choices[0]
    if parameter.kind == "number":
        return 1 if parameter.low is None else parameter.low
    return False if parameter.kind == "switch" else ""


def _parameter(
    name: str, kind: Kind, default: Any, value: object, spoken: Translator
) -> Parameter | None:
    look = look_of(kind)
    label = capital(spoken.name(look.label or name.replace("_", " ")))
    value = to_data(value)
    if look.lies == "nowhere":
        return None
    if kind.type is bool:
        return Parameter(name, label, "switch", value)
    if kind.type in (int, float):
        most = max(_LARGEST, int(10 * abs(default)))
        bounds = kind.bounds or range(-most if default < 0 else 0, most + 1)
        steps = tuple(bounds) if bounds.step != 1 else ()
        return Parameter(
            name,
            label,
            "number",
            value,
            min(bounds[0], bounds[-1]),
            max(bounds[0], bounds[-1]),
            steps,
        )
    if kind.origin is Literal or (isinstance(kind.type, type) and issubclass(kind.type, Enum)):
        choices = get_args(kind.type) or list(kind.type)
        labels = tuple(spoken.name(_name_of(choice)) for choice in choices)
        return Parameter(
            name, label, "text", value, choices=tuple(map(to_data, choices)), labels=labels
        )
    return Parameter(name, label, "text", value) if kind.type is str else None


def _name_of(choice: object) -> str:
    if isinstance(choice, Enum) and not isinstance(choice.value, str):
        return choice.name.lower().replace("_", " ")
    return str(to_data(choice))


def check(game: type[AnyGame], given: object) -> None:
    """Anyone at a table can set options, so none may make a game that is too large to lay."""
    check_kind("options", given, Mapping, "a mapping of names to values")
    assert isinstance(given, Mapping)
    check_option_names(game, given)
    known = {each.name: each for each in offered(game, ENGLISH)}
    for name, value in given.items():
        if not (option := known.get(name)):
            raise UsageError(f"The option '{name}' cannot be set in a lobby.")
        if option.low is not None and option.high is not None:
            is_a_number = isinstance(value, int | float) and not isinstance(value, bool)
            if not (is_a_number and option.low <= value <= option.high):
                limits = {"option": f"'{name}'", "low": option.low, "high": option.high}
                raise UsageError(N_("{option}: choose a number from {low} to {high}.", **limits))
        elif isinstance(value, str) and len(value) > _LONGEST_TEXT:
            raise UsageError(f"The option '{name}' has at most {_LONGEST_TEXT} characters.")


def in_words(option: Parameter, spoken: Translator) -> str:
    """Its value."""
    if option.kind == "switch":
        return spoken.gettext("yes") if option.value else spoken.gettext("no")
    return option.labels[option.choices.index(option.value)] if option.labels else str(option.value)
