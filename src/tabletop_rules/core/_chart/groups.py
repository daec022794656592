"""Phases that share their exits."""

from collections.abc import Iterator, Sequence

from attrs import evolve, field, frozen

from .._errors import ChartError
from .._frozen.values import R, T
from .rows import AnyRow, Auto, Phase, chance, unchanged


@frozen(init=False)
class Group(Phase[R, T]):
    """Phases that share their exits. A diagram draws them inside one state.

    `auto(group).to(…, when=…)` is tried first after every row of theirs. `on(group, Event)` is a
    row of each in which seats act openly. A branch to the group leads to its first phase.
    """

    phases: tuple[Phase[R, T], ...] = field(kw_only=True)

    def __init__(self, name: str, *phases: Phase[R, T]) -> None:
        if not phases or any(isinstance(each, Group) or each.final for each in phases):
            raise ChartError(f"The group '{name}' needs phases that are no groups and no endings.")
        self.__attrs_init__(name, phases[0].who, phases[0].rule, phases=phases)


def is_exit(row: AnyRow[R, T]) -> bool:
    return isinstance(row.phase, Group) and row.event is Auto


def flattened(rows: Sequence[AnyRow[R, T]]) -> list[AnyRow[R, T]]:
    """The rows, with what a group shares written out for each of its phases."""
    flat = [each for row in rows if not is_exit(row) for each in _for_each_phase(row)]
    for shared in reversed(list(filter(is_exit, rows))):
        if shared.effect is not unchanged or not all(each.when for each in shared.branches):
            raise ChartError(f"An exit of '{shared.phase.name}' needs a condition, and no effect.")
        flat = [_with_exit(row, shared) for row in flat]
    return [
        evolve(row, branches=tuple(evolve(b, target=_entered(b.target)) for b in row.branches))
        for row in flat
    ]


def members(group: Phase[R, T]) -> list[str]:
    return [phase.name for phase in group.phases] if isinstance(group, Group) else []


def _for_each_phase(row: AnyRow[R, T]) -> Iterator[AnyRow[R, T]]:
    if not isinstance(row.phase, Group):
        yield row
        return
    taking = [p for p in row.phase.phases if not (p.sealed or p.automatic or p.who is chance)]
    if not taking:
        raise ChartError(f"The row '{row}' needs a phase in its group in which seats act openly.")
    yield from (evolve(row, phase=phase, group=row.phase) for phase in taking)


def _with_exit(row: AnyRow[R, T], shared: AnyRow[R, T]) -> AnyRow[R, T]:
    if row.bar or row.phase.name not in members(shared.phase):
        return row
    held = [branch.when for branch in row.branches if branch.group == shared.phase]
    exits = [evolve(each, group=shared.phase) for each in shared.branches if each.when not in held]
    revealed = tuple(dict.fromkeys([*row.revealed, *shared.revealed]))
    return evolve(row, branches=(*exits, *row.branches), revealed=revealed)


def _entered(phase: Phase[R, T]) -> Phase[R, T]:
    return phase.phases[0] if isinstance(phase, Group) else phase
