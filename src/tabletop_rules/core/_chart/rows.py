"""What a chart is written in: phases and rows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Generic, Self, TypeAlias

from attrs import evolve, field, fields_dict, frozen

from .._errors import ChartError
from .._frozen.pile import Where
from .._frozen.slips import check_value
from .._frozen.values import CHANCE, E, Event, R, Rules, Seat, T, Table
from .._phrases import N_
from .guards import NO_CHOICE, AnyGuard, Guard, Listed, Values, boolean, function_name, listing
from .moving import Moving
from .saying import Asking, Saying, slots

# In chance's rows, the seat that these functions get is `CHANCE`.
Effect: TypeAlias = Callable[[R, T, int, E], T]
Candidates: TypeAlias = Callable[[R, T, int], Sequence[E]]
Who: TypeAlias = Callable[[R, T], tuple[Seat, ...]]
Condition: TypeAlias = Callable[[R, T], bool]
Showing: TypeAlias = Callable[[R, T, int, E, int | None], Mapping[Where, Iterable[object]]]

#: The name of the guard that `among` makes.
ON_OFFER = "is_on_offer"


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
    def rule_for_events(self) -> str:
        """The rule that refuses an event which has no guard to say more."""
        return self.event_rule or self.rule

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
    #: A variant's effect, which comes before the move as `effect` comes after it.
    first: Effect[R, T, E] = field(default=unchanged, kw_only=True)
    showing: Showing[R, T, E] | None = field(default=None, kw_only=True)
    group: Phase[R, T] | None = field(default=None, kw_only=True)
    sayings: tuple[Saying, ...] = field(default=(), kw_only=True)
    pattern: str | None = field(default=None, kw_only=True)
    #: What the row tells the test kit: see `reveals`, `uses_up`, `makes` and `rare`.
    revealed: tuple[str, ...] = field(default=(), kw_only=True)
    used_up: tuple[str, ...] = field(default=(), kw_only=True)
    made: tuple[str, ...] = field(default=(), kw_only=True)
    is_rare: bool = field(default=False, kw_only=True)

    def among(self, candidates: Candidates[R, T, E] | None = None, **fields: Values[R, T]) -> Self:
        """Say which events `legal` tries, if the types of their fields do not list their values.

        Give a function for a field, as in `.among(cell=empty_cells)`. It is called as
        `values(rules, table, seat)`, and lists each value once. It is a guard too, in its place
        among the others. `one_of` makes such a guard with a rule of its own.

        Or give `candidates(rules, table, seat)`, which lists each whole event once. `legal` runs
        the guards on each, but for those that the function is declared with `meets`.
        """
        if bool(candidates) == bool(fields):
            raise ChartError("among takes a function for each field, or one for whole events.")
        guards = [guard for guard in self.guards if not _gives_way(guard, fields)]
        rule = self.phase.rule_for_events
        for name, values in fields.items():
            guards.append(Guard(rule, NO_CHOICE, Listed((name,), values).test, name=ON_OFFER))
        return evolve(self, candidates=candidates, guards=tuple(guards))

    def given(self, *guards: Guard[R, T, E]) -> Self:
        """Add guards. They run in order, and the first to fail refuses the event."""
        return evolve(self, guards=self.guards + guards)

    def do(self, effect: Effect[R, T, E]) -> Self:
        """Set the effect: `effect(rules, table, seat, event)` returns the next table."""
        return evolve(self, effect=effect)

    def moving(
        self,
        source: Where | Callable[[R, T, int], Where],
        *,
        to: Where | Callable[[R, T, int, E], Where],
        piece: str | None = None,
        rule: str | None = None,
        text: str | None = None,
        name: str = "is_there",
    ) -> Self:
        """Move the piece or pieces that the event names from the place `source` to the place `to`.

        A place is the name of a field that holds a pile, or `(name, seat)`. It can also be a
        function that returns one: `source(rules, table, seat)` or `to(rules, table, seat, event)`.
        The bare name of a field with a pile for each seat means the acting seat's pile. For chance
        it means a deal: the target is the first seat with the fewest.

        `piece` is the event's field that names the pieces, by default the one that has the pile's
        type. The move comes before the effect, and the source's pieces give `legal` its candidates
        and chance its odds. It adds a guard that the pieces are there, with that `rule`, `text` and
        `name`.
        """
        names = list(fields_dict(self.event))
        if not names:
            raise ChartError(f"To be moving, {self.event.__name__} needs a field for its piece.")
        if piece is not None and piece not in names:
            raise ChartError(f"piece is one of the fields {', '.join(names)}, not {piece!r}.")
        move = Moving(source, to, None)
        if piece or len(names) == 1:
            move = move.naming(self.event, piece or names[0])
        usual = is_there(self.phase, move)
        guard = evolve(usual, rule=rule or usual.rule, text=text or usual.text, name=name)
        return evolve(self, move=move).given(guard)

    def shows(self, look: Showing[R, T, E]) -> Self:
        """Show pieces to a viewer without moving them.

        `look(rules, table, seat, event, viewer)` returns the pieces that this viewer is shown, by
        place. It gets the table before the effect. The test kit lets that viewer's reports name
        them.
        """
        return evolve(self, showing=look)

    def reveals(self, *fields: str) -> Self:
        """Say that the row makes those public fields depend on secrets, on purpose.

        Beside the table's and the view's, they may be `"phase"`, `"outcome"` and `"reports"`.
        """
        return evolve(self, revealed=(*self.revealed, *_names("reveals", fields)))

    def uses_up(self, *piles: str) -> Self:
        """Tell the test kit that pieces from those fields leave the game, and are not lost."""
        return evolve(self, used_up=(*self.used_up, *_names("uses_up", piles)))

    def makes(self, *piles: str) -> Self:
        """Tell the test kit that those fields get new pieces, which were nowhere on the table."""
        return evolve(self, made=(*self.made, *_names("makes", piles)))

    def rare(self) -> Self:
        """Tell the test kit that random play may never take the row, or one of its branches."""
        return evolve(self, is_rare=True)

    def says(
        self, text: str, /, *, when: Asking | None = None, you: str | None = None, **values: Asking
    ) -> Self:
        """Give the sentence that tells this step, such as `"{who} leads {card}."`.

        A slot is `who`, a field of the event or the table, the `count` of the pieces that move, or
        one of `values`. `you` is the sentence for the seat that it begins with.

        A row can have several sentences, and the first whose `when` holds is told. `when` and
        `values` are functions of the rules and the table. The table is always as it was before the
        step, and as the reader sees it.
        """
        if you is not None and not set(slots(you)) <= set(slots(text)):
            raise ChartError(f"'{you}' can have only the slots of '{text}'.")
        return evolve(self, sayings=(*self.sayings, Saying(text, you, when, values)))

    def typed(self, pattern: str) -> Self:
        """Say what is typed for the event: `"bid {count} [x] {face}|raise {count} {face}"`.

        Each alternative has a slot for each of the event's fields. The first is the one shown.
        """
        fields = list(fields_dict(self.event))
        if sorted(slots(pattern)) != sorted(fields):
            wanted = " ".join(f"{{{name}}}" for name in fields) or "none"
            raise ChartError(f"The slots of '{pattern}' must be the event's fields: {wanted}.")
        return evolve(self, pattern=pattern)

    def to(self, phase: Phase[R, T], *, when: Condition[R, T] | None = None) -> Self:
        """Add a branch to the next phase, which is taken if `when(rules, table)` holds.

        Branches are tried in order, on the table after the effect. The last has no `when`.
        """
        return evolve(self, branches=(*self.branches, Branch(phase, when)))

    def weighted(self, odds: Callable[[R, T, E], Fraction]) -> Self:
        """Give chance's events uneven odds: `odds(rules, table, event)` is one's probability."""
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
            if branch.when is None or boolean(
                branch.when(rules, table), self._of_condition(branch)
            ):
                return branch
        raise ChartError(f"The row '{self}' has no last branch.")

    def label(self, branch: Branch[R, T]) -> str:
        """How a diagram names one of the row's branches."""
        if branch.when is None:
            return self.event.type
        return f"{self.event.type} [{self.condition(branch)}]"

    def condition(self, branch: Branch[R, T]) -> str:
        """The name of a branch's condition. A lambda is named for where it leads."""
        return function_name(branch.when, f"to {branch.target.name}")

    def _of_condition(self, branch: Branch[R, T]) -> str:
        return f"The condition '{self.condition(branch)}' of the row '{self}'"

    def arrow(self, branch: Branch[R, T]) -> str:
        """How a report on the whole chart names one of the row's branches."""
        return f"{self.phase.name}, {self.label(branch)} -> {branch.target.name}"

    def __str__(self) -> str:
        return f"{self.phase.name}, {self.event.type}"


AnyRow: TypeAlias = Row[R, T, Any]


def is_there(phase: Phase[R, T], move: Moving) -> AnyGuard:
    text = N_("That is not there.") if phase.who is chance else N_("You do not have that.")
    return Guard(phase.rule_for_events, text, move.is_there)


def _names(call: str, names: tuple[str, ...]) -> tuple[str, ...]:
    if not (names and all(isinstance(name, str) for name in names)):
        raise ChartError(f'{call} takes the names of fields, as in .{call}("hand").')
    return names


def _gives_way(guard: AnyGuard, fields: Mapping[str, object]) -> bool:
    """Whether it is of an earlier `among` that one for those fields, or for events, replaces."""
    if guard.name != ON_OFFER:
        return False
    listed = listing(guard)
    return not (listed and fields) or listed.fields[0] in fields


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
    if unchanged in (first, second):
        return second if first is unchanged else first

    def both(rules: R, table: T, seat: int, event: E) -> T:
        return second(rules, first(rules, table, seat, event), seat, event)

    return both
