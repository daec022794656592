"""A chart: the one table that declares a game, checked as it is declared."""

from collections.abc import Iterable, Mapping
from typing import Generic

from .._errors import ChartError
from .._frozen.values import Event, R, T
from .choices import completed
from .groups import flattened, is_exit, members
from .rows import AnyRow, Auto, Phase, Row, chance


class Chart(Generic[R, T]):
    """A game's state machine: its rows, and the `rulebook` that they cite, as texts by id.

    The game starts in the first row's phase. Raises `ChartError`, saying why, if the rows do not
    make a sound machine.
    """

    def __init__(self, *rows: AnyRow[R, T], rulebook: Mapping[str, str]) -> None:
        if not all(isinstance(row, Row) for row in rows):
            raise ChartError("A chart takes rows, each begun with on(...) or auto(...).")
        self._exits = tuple(filter(is_exit, rows))
        self.rows = rows = tuple(map(completed, flattened(rows)))
        if not rows:
            raise ChartError("A chart needs at least one row.")
        self.rulebook = dict(rulebook)
        #: The phase in which a game starts.
        self.initial = rows[0].phase
        #: Every phase, by name.
        self.phases: dict[str, Phase[R, T]] = {}
        #: Every class of event, by its `type`.
        self.event_types: dict[str, type[Event]] = {}
        seen = set()
        for row in rows:
            if str(row) in seen:
                raise ChartError(f"Two rows clash: both are for '{row}'.")
            seen.add(str(row))
            self._add_phase(row.phase)
            if row.event is not Auto:
                self._add_event(row.event)
            self._check_row(row)
        for row in rows:
            for branch in row.branches:
                self._add_phase(branch.target)
        #: The names of the phases in each group.
        self.groups: dict[str, list[str]] = {}
        shared = [row.group for row in rows] + [b.group for row in rows for b in row.branches]
        for group in filter(None, shared):
            self.groups[group.name] = [name for name in members(group) if name in self.phases]
        self._check_groups()
        self._check_paths()
        for phase in self.phases.values():
            self._check_phase(phase, [r for r in rows if r.phase == phase and not r.bar])

    def _add_event(self, event: type[Event]) -> None:
        if self.event_types.setdefault(event.type, event) is not event:
            raise ChartError(f"Two event classes have the type '{event.type}'.")

    def _add_phase(self, phase: Phase[R, T]) -> None:
        if self.phases.setdefault(phase.name, phase) != phase:
            raise ChartError(f"Two different phases are named '{phase.name}'.")
        cited = [phase.rule, phase.rule_for_events, *(g.rule for g in phase.why_not)]
        self._check_cited(f"The phase '{phase.name}'", cited)

    def _check_cited(self, who: str, rules: Iterable[str]) -> None:
        for rule in rules:
            if rule not in self.rulebook:
                raise ChartError(f"{who} cites the unknown rule '{rule}'.")

    def _check_row(self, row: AnyRow[R, T]) -> None:
        guards = [*row.guards, row.resort, row.bar]
        self._check_cited(f"A guard of the row '{row}'", (g.rule for g in guards if g))
        if row.phase.final:
            raise ChartError(f"The row '{row}' is in a phase in which nobody acts.")
        if row.bar:
            return
        if not row.branches or row.branches[-1].when is not None:
            raise ChartError(f"The row '{row}' has no last branch: end it with a plain .to(...).")
        if any(branch.when is None for branch in row.branches[:-1]):
            raise ChartError(f"The row '{row}' has a branch after its last one.")
        if row.phase.automatic != (row.event is Auto):
            raise ChartError(f"In '{row.phase.name}': auto(...) and who=engine go together.")
        if row.event is Auto and row.guards:
            raise ChartError(f"The row '{row}' has no event to refuse. Use a branch's condition.")

    def _check_phase(self, phase: Phase[R, T], rows: list[AnyRow[R, T]]) -> None:
        if phase.sealed and (phase.race or phase.automatic or phase.who is chance):
            raise ChartError(f"The sealed phase '{phase.name}' must be for seats, and no race.")
        if phase.sealed and len({row.branches for row in rows}) > 1:
            raise ChartError(f"All rows of the sealed phase '{phase.name}' need the same branches.")
        if phase.default is not None and not isinstance(phase.default, Event):
            raise ChartError(f"The default of '{phase.name}' is no event. Call its class.")

    def _check_groups(self) -> None:
        names = [name for group, inside in self.groups.items() for name in (group, *inside)]
        for name in names:
            if names.count(name) > 1 or (name in self.groups and name in self.phases):
                raise ChartError(f"'{name}' is in two groups, or names both a group and a phase.")

    def _check_paths(self) -> None:
        edges = {(row.phase.name, b.target.name) for row in self.rows for b in row.branches}
        reached = _reach({self.initial.name}, edges)
        endings = {name for name, phase in self.phases.items() if phase.final}
        can_end = _reach(endings, {(target, source) for source, target in edges})
        for name, phase in self.phases.items():
            if name not in reached:
                raise ChartError(f"The phase '{name}' cannot be reached.")
            if not phase.final and not any(a == name != b for a, b in edges):
                raise ChartError(f"The phase '{name}' cannot be left.")
        for name in self.phases:
            if name not in can_end:
                raise ChartError(f"No ending can be reached from the phase '{name}'.")


def _reach(start: set[str], edges: set[tuple[str, str]]) -> set[str]:
    more = {target for source, target in edges if source in start} - start
    return _reach(start | more, edges) if more else start
