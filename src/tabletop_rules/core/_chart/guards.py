"""Guards: what an event must pass, and the rule that refuses it otherwise."""

import reprlib
from collections.abc import Callable, Iterable
from string import Formatter
from typing import Any, Generic, TypeAlias, TypeVar

from attrs import Factory, field, frozen

from .._errors import ChartError, IllegalEvent
from .._frozen.values import E, Event, R, Rules, T, Table
from .._phrases import N_, Phrase

R_contra = TypeVar("R_contra", bound=Rules, contravariant=True)
T_contra = TypeVar("T_contra", bound=Table, contravariant=True)
E_contra = TypeVar("E_contra", bound=Event, contravariant=True)
F = TypeVar("F", bound=Callable[..., object])

# In chance's rows, the seat that these functions get is `CHANCE`.
Test: TypeAlias = Callable[[R, T, int, E], bool]
Values: TypeAlias = Callable[[R, T, int], Iterable[object]]

NO_CHOICE = N_("That is not one of the choices.")


@frozen
class Listed:
    """The test that each of some fields has one of the `values(rules, table, seat)`."""

    fields: tuple[str, ...]
    values: Values[Any, Any]

    def test(self, rules: Rules, table: Table, seat: int, event: Event) -> bool:
        values = self.values(rules, table, seat)
        listed = values if isinstance(values, range) else tuple(values)
        return all(getattr(event, name) in listed for name in self.fields)


@frozen
class Guard(Generic[R_contra, T_contra, E_contra]):
    """A test that an event must pass, with the rule it enforces and what to tell a player."""

    rule: str
    text: str
    test: Callable[[R_contra, T_contra, int, E_contra], bool]
    name: str = field(
        default=Factory(lambda self: function_name(self.test, "guard"), takes_self=True),
        kw_only=True,
        eq=False,
    )

    def refusal(self, rules: Rules) -> IllegalEvent:
        """The error for an event that fails. Its text never sees the table, so it cannot leak."""
        phrase = Phrase(self.text.format(rules=rules))
        formatter = Formatter()
        fields = [name for _, name, _, _ in formatter.parse(self.text) if name]
        phrase.id = self.text
        phrase.values = {
            name: formatter.get_field(name, (), {"rules": rules})[0] for name in fields
        }
        return IllegalEvent(self.rule, phrase)


AnyGuard: TypeAlias = Guard[Any, Any, Any]


def listing(guard: AnyGuard) -> Listed | None:
    """The values that a guard lists, if it is of that kind."""
    owner = getattr(guard.test, "__self__", None)
    return owner if isinstance(owner, Listed) else None


def boolean(answer: object, whose: str) -> bool:
    """A guard's or a condition's answer. NumPy's booleans will do, and nothing else."""
    if type(answer).__name__ in ("bool", "bool_"):
        return bool(answer)
    mend = "Is a return missing?" if answer is None else "Compare it, or put it in bool()."
    raise ChartError(f"{whose} returns {reprlib.repr(answer)}, not True or False. {mend}")


def function_name(function: object, otherwise: str) -> str:
    name: str = getattr(function, "__name__", "")
    return otherwise if name in ("", "<lambda>") else name


def guard(
    rule: str, text: str, *, name: str | None = None
) -> Callable[[Test[R, T, E]], Guard[R, T, E]]:
    """A decorator that makes a `Guard` of `test(rules, table, seat, event)`.

    If the test returns `False`, the event is refused with that `rule` id and `text`. The text may
    hold `{rules.NAME}`. The guard bears the function's name, unless it is given a `name`.
    """
    return lambda test: Guard(rule, text, test, name=name or function_name(test, "guard"))


def one_of(
    rule: str, text: str, *fields: str, name: str | None = None
) -> Callable[[Values[R, T]], Guard[R, T, Event]]:
    """A decorator that makes a `Guard` of `values(rules, table, seat)`.

    That function lists, once each, the values that those `fields` of the event may have. Any other
    is refused with that `rule` id and `text`. `legal` tries only the listed values, so the row
    needs no other candidates.
    """
    if not fields:
        raise ChartError("one_of takes the name of the event's field, after the rule and text.")

    def made(values: Values[R, T]) -> Guard[R, T, Event]:
        test = Listed(fields, values).test
        return Guard(rule, text, test, name=name or function_name(values, "guard"))

    return made


def meets(*guards: AnyGuard) -> Callable[[F], F]:
    """A decorator for a function given to `Row.among`, whose events always pass those guards.

    `legal` then skips those guards. `apply` still runs them, and the test kit checks the claim.
    """

    def declare(candidates: F) -> F:
        vars(candidates)["meets"] = guards
        return candidates

    return declare
