"""How variants change a chart."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Generic

from attrs import evolve

from .._errors import ChartError, UsageError
from .._frozen.kinds import Kind
from .._frozen.values import E, Event, R, T
from .._phrases import N_
from .chart import Chart
from .choices import needs_a_list, with_piece
from .guards import NO_CHOICE, Guard, listing
from .rows import AnyRow, Branch, Condition, Effect, Phase, Row, chained


class Claims:
    """Which variant has set each thing that only one may set."""

    def __init__(self) -> None:
        self._owners: dict[str, str] = {}

    def claim(self, thing: str, variant: str) -> None:
        owner = self._owners.setdefault(thing, variant)
        if owner != variant:
            raise UsageError(
                N_(
                    "The variants '{one}' and '{other}' both change {thing}.",
                    one=[owner],
                    other=[variant],
                    thing=thing,
                )
            )


class Editor(Generic[R, T]):
    """The chart as `Variant.rechart` gets it.

    Whole rows are added, replaced and removed first. All other edits are then made to the rows
    that result, so they hold whichever variant a row came from.
    """

    def __init__(self, chart: Chart[R, T]) -> None:
        self._rows = {(row.phase.name, row.event): row for row in chart.rows}
        self._phases = dict(chart.phases)
        self._exits = chart._exits
        self._removed: set[tuple[str, type[Event]]] = set()
        self._edits: list[Callable[[], None]] = []
        self._last_edits: list[Callable[[], None]] = []
        self._claims = Claims()
        self._variant = ""

    def row(self, phase: Phase[R, T], event: type[E]) -> Row[R, T, E]:
        """A row as it stands, to build a replacement from."""
        if (phase.name, event) not in self._rows:
            raise ChartError(f"The chart has no row '{phase.name}, {event.type}'.")
        return self._rows[phase.name, event]

    def add(self, row: AnyRow[R, T]) -> None:
        """Add a row, and any new phase that it names."""
        self._claims.claim(f"the row '{row}'", self._variant)
        if (row.phase.name, row.event) in self._rows:
            raise ChartError(f"Two rows clash: both are for '{row}'.")
        self._rows[row.phase.name, row.event] = row

    def replace(self, row: AnyRow[R, T]) -> None:
        """Put `row` in place of the one for its phase and event type."""
        self._claims.claim(f"the row '{row}'", self._variant)
        self.row(row.phase, row.event)
        self._rows[row.phase.name, row.event] = row

    def remove(self, phase: Phase[R, T], event: type[Event]) -> None:
        """Remove a row. A phase goes with the last row and branch that name it."""
        self._claims.claim(f"the row '{phase.name}, {event.type}'", self._variant)
        self.row(phase, event)
        del self._rows[phase.name, event]
        self._removed.add((phase.name, event))

    def replace_phase(self, phase: Phase[R, T]) -> None:
        """Put `phase` in place of the one with its name."""
        self._claims.claim(f"the phase '{phase.name}'", self._variant)
        self._phases[self._phase(phase).name] = phase

    def add_why_not(self, phase: Phase[R, T], guard: Guard[R, T, Event]) -> None:
        """Give a phase one more reason why a seat may not act."""

        def edit() -> None:
            old = self._phase(phase)
            self._phases[phase.name] = evolve(old, why_not=(*old.why_not, guard))

        self._edits.append(edit)

    def add_guard(self, phase: Phase[R, T], event: type[E], guard: Guard[R, T, E]) -> None:
        """Add a guard after a row's others."""
        self._edit(phase, event, lambda row: row.given(guard))

    def replace_guard(
        self, phase: Phase[R, T], event: type[E], old: Guard[R, T, E] | str, *new: Guard[R, T, E]
    ) -> None:
        """Put the `new` guards, or none, in place of `old`, which is a guard or its name.

        An event must still be one that `legal` can find. So what a row moves must be there, and
        its own candidates hold, as do the values that `old` listed if nothing else lists them.
        """

        def is_old(guard: Guard[R, T, E]) -> bool:
            return old in (guard, guard.name)

        known = self._rows[phase.name, event].guards if (phase.name, event) in self._rows else ()
        called = next(filter(is_old, known), old)
        name = f"the guard '{getattr(called, 'name', called)}' of the row"
        name += f" '{phase.name}, {event.type}'"
        self._claims.claim(name, self._variant)

        def edit(row: Row[R, T, E]) -> Row[R, T, E]:
            at = next((at for at, guard in enumerate(row.guards) if is_old(guard)), None)
            if at is None:
                names = ", ".join(guard.name for guard in row.guards)
                raise ChartError(f"The chart does not have {name}, only: {names}.")
            return _with_guards(row, at, new)

        self._edit(phase, event, edit)

    def add_effect(
        self, phase: Phase[R, T], event: type[E], effect: Effect[R, T, E], *, first: bool = False
    ) -> None:
        """Run `effect` after a row's own, or before it if `first`."""

        def edit(row: Row[R, T, E]) -> Row[R, T, E]:
            if first and row.move:
                return evolve(row, first=chained(effect, row.first))
            one, two = (effect, row.effect) if first else (row.effect, effect)
            return evolve(row, effect=chained(one, two))

        self._edit(phase, event, edit)

    def add_branch(
        self, phase: Phase[R, T], event: type[Event], to: Phase[R, T], *, when: Condition[R, T]
    ) -> None:
        """Add a branch ahead of a row's others."""
        branch = Branch(to, when)
        self._edit(phase, event, lambda row: evolve(row, branches=(branch, *row.branches)))

    def replace_branch(
        self, phase: Phase[R, T], event: type[Event], old: Phase[R, T], new: Phase[R, T] | None
    ) -> None:
        """Lead a row's branches for `old` to `new` instead, or remove them if that is `None`."""
        name = f"the branch to '{old.name}' of the row '{phase.name}, {event.type}'"
        self._claims.claim(name, self._variant)

        def edit(row: AnyRow[R, T]) -> AnyRow[R, T]:
            if all(branch.target.name != old.name for branch in row.branches):
                raise ChartError(f"The chart does not have {name}.")
            targets = [(new if b.target.name == old.name else b.target, b) for b in row.branches]
            return evolve(row, branches=tuple(evolve(b, target=to) for to, b in targets if to))

        self._edit(phase, event, edit)

    def divert(
        self,
        into: Collection[Phase[R, T]],
        to: Phase[R, T],
        *,
        when: Condition[R, T],
        sparing: Collection[Phase[R, T]] = (),
    ) -> None:
        """Add a branch `to` a phase, taken `when` that holds, to each row that leads `into` others.

        It goes just before the row's first branch into one of those phases. The rows of the phases
        in `sparing` are left as they are.
        """
        targets = {p.name for p in into}
        spared = {p.name for p in sparing}

        def edit() -> None:
            for key, row in self._rows.items():
                places = [at for at, b in enumerate(row.branches) if b.target.name in targets]
                if places and row.phase.name not in spared:
                    head = row.branches[: places[0]]
                    tail = row.branches[places[0] :]
                    self._rows[key] = evolve(row, branches=(*head, Branch(to, when), *tail))

        self._last_edits.append(edit)

    def _edit(
        self, phase: Phase[R, T], event: type[E], change: Callable[[Row[R, T, E]], Row[R, T, E]]
    ) -> None:
        def edit() -> None:
            # An event that another variant has ruled out needs no further rules.
            if (phase.name, event) not in self._removed and not self.row(phase, event).bar:
                self._rows[phase.name, event] = change(self.row(phase, event))

        self._edits.append(edit)

    def _phase(self, phase: Phase[R, T]) -> Phase[R, T]:
        return self._phases.setdefault(phase.name, phase)

    def _finish(self, rulebook: Mapping[str, str], piles: Mapping[str, Kind]) -> Chart[R, T]:
        for edit in self._edits + self._last_edits:
            edit()
        rows = [
            evolve(
                row,
                phase=self._phase(row.phase),
                branches=tuple(evolve(b, target=self._phase(b.target)) for b in row.branches),
            )
            for row in (*self._rows.values(), *self._exits)
        ]
        return Chart(*[with_piece(row, piles) for row in rows], rulebook=rulebook)


def _with_guards(row: Row[R, T, E], at: int, new: Sequence[Guard[R, T, E]]) -> Row[R, T, E]:
    """The row with new guards for one of its own, such that `apply` takes just what is legal."""
    before = evolve(row, guards=(*row.guards[:at], *new))
    after = row.guards[at + 1 :]
    if candidates := row.candidates:

        def is_on_offer(rules: R, table: T, seat: int, event: E) -> bool:
            return event in candidates(rules, table, seat)

        last = Guard(row.phase.rule_for_events, NO_CHOICE, is_on_offer)
        return before.given(*after).among(candidates).given(last)
    if listed := listing(row.guards[at]):
        lost = [name for name in listed.fields if needs_a_list(before.given(*after), name)]
        if lost:
            before = before.among(None, **dict.fromkeys(lost, listed.values))
    return before.given(*after)


def edited(
    chart: Chart[R, T],
    recharts: Mapping[str, Callable[[Editor[R, T]], object]],
    rulebook: Mapping[str, str],
    piles: Mapping[str, Kind],
) -> Chart[R, T]:
    """The chart after each variant, by name, has made its edits, for a table with those piles."""
    editor = Editor(chart)
    for name, rechart in recharts.items():
        editor._variant = name
        if isinstance(rechart(editor), Row):
            raise ChartError(f"The variant '{name}' returns a row. Pass it to chart.add instead.")
    return editor._finish(rulebook, piles)
