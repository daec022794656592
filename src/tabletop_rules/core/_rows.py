"""What a chart is written in: phases, guards and rows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from string import Formatter
from typing import Any, Generic, Self, TypeAlias, TypeVar

from attrs import Factory, evolve, field, frozen

from ._declarations import check_value
from ._errors import N_, ChartError, IllegalEvent, Phrase
from ._moving import Moving
from ._pile import Where
from ._values import CHANCE, E, Event, R, Rules, Seat, T, Table

R_contra = TypeVar("R_contra", bound=Rules, contravariant=True)
T_contra = TypeVar("T_contra", bound=Table, contravariant=True)
E_contra = TypeVar("E_contra", bound=Event, contravariant=True)
F = TypeVar("F", bound=Callable[..., object])

# In chance's rows, the seat that these functions get is `CHANCE`.
Test: TypeAlias = Callable[[R, T, int, E], bool]
Effect: TypeAlias = Callable[[R, T, int, E], T]
Candidates: TypeAlias = Callable[[R, T, int], Sequence[E]]
Condition: TypeAlias = Callable[[R, T], bool]
Showing: TypeAlias = Callable[[R, T, int, E, int | None], Mapping[Where, Iterable[object]]]


@frozen
class Guard(Generic[R_contra, T_contra, E_contra]):
    """A test that an event must pass, with the rule it enforces and what to tell a player."""

    rule: str
    text: str
    test: Callable[[R_contra, T_contra, int, E_contra], bool]
    name: str = field(
        default=Factory(lambda self: _name(self.test, "guard"), takes_self=True),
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


def _name(function: object, otherwise: str) -> str:
    name: str = getattr(function, "__name__", "")
    return otherwise if name in ("", "<lambda>") else name


def guard(
    rule: str, text: str, *, name: str | None = None
) -> Callable[[Test[R, T, E]], Guard[R, T, E]]:
    """Make a guard of `test(rules, table, seat, event)`. `text` may hold `{rules.NAME}`.

    It bears the function's name, unless it is given another.
    """
    return lambda test: Guard(rule, text, test, name=name or _name(test, "guard"))


def meets(*guards: Guard[Any, Any, Any]) -> Callable[[F], F]:
    """Declare guards that a function's candidates pass by construction, so `legal` skips them.

    `apply` still runs them, and the test kit checks the claim.
    """

    def declare(candidates: F) -> F:
        vars(candidates)["meets"] = guards
        return candidates

    return declare


def chance(rules: Rules, table: Table) -> tuple[Seat, ...]:
    """Who acts in a phase that belongs to chance."""
    return (CHANCE,)


def engine(rules: Rules, table: Table) -> tuple[Seat, ...]:
    """Who acts in a phase whose one row is `auto`. No game ever rests in it."""
    return (CHANCE,)


def everyone(rules: Rules, table: Table) -> tuple[Seat, ...]:
    """Who acts in a race or a sealed phase that is for every seat."""
    return tuple(range(rules.seats))


def nobody(rules: Rules, table: Table) -> tuple[Seat, ...]:
    """Who acts in a phase that ends the game."""
    return ()


@frozen
class Phase(Generic[R, T]):
    """A state of the machine. `who(rules, table)` gives the seats that may act, ascending.

    `rule` refuses a seat that may not act, unless one of the guards in `why_not` fails and so
    gives a more particular one. It also refuses an event with no row here, unless there is an
    `event_rule`.

    Several seats may act only in a `race`, or if it is `sealed`. Then each plays one event, which
    is checked against the table as the phase opened, and all are applied together in seat order.
    A referee plays `default` for a seat that is late, if that is legal.
    """

    name: str
    who: Callable[[R, T], tuple[Seat, ...]]
    rule: str
    race: bool = field(default=False, kw_only=True)
    why_not: tuple[Guard[R, T, Event], ...] = field(default=(), kw_only=True)
    event_rule: str | None = field(default=None, kw_only=True)
    sealed: bool = field(default=False, kw_only=True)
    default: Event | None = field(default=None, kw_only=True)

    @property
    def automatic(self) -> bool:
        """Whether the engine takes this phase's step by itself."""
        return self.who is engine

    @property
    def final(self) -> bool:
        """Whether the game is over in this phase."""
        return self.who is nobody


@frozen
class Branch(Generic[R, T]):
    """A next phase, and the condition on the effect's result that leads there."""

    target: Phase[R, T]
    when: Condition[R, T] | None
    #: The group whose exit it is.
    group: Phase[R, T] | None = None


@frozen
class Auto(Event):
    """Stands for the event of a step that needs none. It is in no record."""

    secret = False


def unchanged(rules: Rules, table: T, seat: int, event: Event) -> T:
    """The effect of a row that has none."""
    return table


def _never(rules: Rules, table: Table, seat: int, event: Event) -> bool:
    return False


@frozen
class Row(Generic[R, T, E]):
    """One line of a chart. Start it with `on`; each method returns a longer row."""

    phase: Phase[R, T]
    event: type[E]
    candidates: Candidates[R, T, E] | None = None
    guards: tuple[Guard[R, T, E], ...] = ()
    effect: Effect[R, T, E] = unchanged
    branches: tuple[Branch[R, T], ...] = ()
    weight: Callable[[R, T, E], Fraction] | None = None
    resort: Guard[R, T, E] | None = None
    bar: Guard[R, T, E] | None = None
    move: Moving | None = field(default=None, kw_only=True)
    showing: Showing[R, T, E] | None = field(default=None, kw_only=True)
    group: Phase[R, T] | None = field(default=None, kw_only=True)

    def among(self, candidates: Candidates[R, T, E]) -> Self:
        """Say where `legal` looks: `candidates(rules, table, seat)` lists each event once.

        `legal` runs the guards on each, but for those that the function is declared with `meets`.
        An event needs no candidates if its fields' types list their values, or if it is `moving`.
        """
        return evolve(self, candidates=candidates)

    def given(self, *guards: Guard[R, T, E]) -> Self:
        """Add guards. They run in order, and the first to fail refuses the event."""
        return evolve(self, guards=self.guards + guards)

    def do(self, effect: Effect[R, T, E]) -> Self:
        """Set the effect: `effect(rules, table, seat, event)` returns the next table."""
        return evolve(self, effect=chained(self.move.effect, effect) if self.move else effect)

    def moving(
        self,
        source: str | Callable[[R, T, int], Where],
        *,
        to: str | Callable[[R, T, int, E], Where],
    ) -> Self:
        """Move the piece, or `Pile`, in the event's last field from one place to another.

        That gives a guard, the candidates and chance's odds, and comes before any other effect.
        The name of a field with a pile for each seat means the acting seat's. For chance it means
        a deal: the target is the first seat with the fewest.
        """
        move = Moving(self.event, source, to)
        rule = self.phase.event_rule or self.phase.rule
        text = N_("That is not there.") if self.phase.who is chance else N_("You do not have that.")
        is_there = Guard[R, T, E](rule, text, move.is_there)
        return evolve(self, move=move, guards=(is_there, *self.guards)).do(self.effect)

    def shows(self, look: Showing[R, T, E]) -> Self:
        """Show pieces where they lie: `look(rules, table, seat, event, viewer)` has them by place.

        It gets the table before the effect. The kit lets that viewer's reports name them.
        """
        return evolve(self, showing=look)

    def to(self, phase: Phase[R, T], *, when: Condition[R, T] | None = None) -> Self:
        """Add a branch. The first whose `when(rules, table)` holds is taken; the last has none."""
        return evolve(self, branches=(*self.branches, Branch(phase, when)))

    def weighted(self, odds: Callable[[R, T, E], Fraction]) -> Self:
        """Give chance's events the uneven `odds(rules, table, event)`."""
        return evolve(self, weight=odds)

    def last_resort(self, rule: str, text: str) -> Self:
        """Make the row legal only when no other is."""
        return evolve(self, resort=Guard(rule, text, _never))

    def refuse(self, rule: str, text: str) -> "Row[R, T, E]":
        """Make the row a refusal: the event is never legal here, by that rule."""
        return Row(self.phase, self.event, bar=Guard(rule, text, _never))

    def branch(self, rules: R, table: T) -> Branch[R, T]:
        """The branch that is taken when the effect gives `table`."""
        for branch in self.branches:
            if branch.when is None or branch.when(rules, table):
                return branch
        raise ChartError(f"The row '{self}' has no last branch.")

    def label(self, branch: Branch[R, T]) -> str:
        """How a diagram names one of the row's branches."""
        if branch.when is None:
            return self.event.type
        return f"{self.event.type} [{self.condition(branch)}]"

    def condition(self, branch: Branch[R, T]) -> str:
        """The name of a branch's condition. A lambda is named for where it leads."""
        return _name(branch.when, f"to {branch.target.name}")

    def arrow(self, branch: Branch[R, T]) -> str:
        """How a report on the whole chart names one of the row's branches."""
        return f"{self.phase.name}, {self.label(branch)} -> {branch.target.name}"

    def __str__(self) -> str:
        return f"{self.phase.name}, {self.event.type}"


AnyRow: TypeAlias = Row[R, T, Any]


def on(phase: Phase[R, T], event: type[E]) -> Row[R, T, E]:
    """Start the row for an event type in a phase."""
    if not (isinstance(event, type) and issubclass(event, Event)):
        raise ChartError(f"on() takes a subclass of Event, not {event!r}.")
    check_value(event)
    return Row(phase, event)


def auto(phase: Phase[R, T], effect: Callable[[R, T], T] | None = None) -> Row[R, T, Event]:
    """Start the row of a step that needs no event, with any `effect(rules, table)`.

    Its phase is the `engine`'s. For a `Group`, the row's branches are exits that its phases share.
    """
    row = Row[R, T, Event](phase, Auto)
    return row.do(lambda rules, table, seat, event: effect(rules, table)) if effect else row


def chained(first: Effect[R, T, E], second: Effect[R, T, E]) -> Effect[R, T, E]:
    def both(rules: R, table: T, seat: int, event: E) -> T:
        return second(rules, first(rules, table, seat, event), seat, event)

    return both
