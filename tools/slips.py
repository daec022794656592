"""Plant the slips that authors make in the example games, and count those that the kit finds.

python tools/slips.py [GAME...]

Each slip goes into one row, and the rows take turns. The kit runs with its default settings.
"""

import ast
import sys
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple
from zlib import crc32

from attrs import evolve, frozen

from tabletop_rules import Match, TabletopError
from tabletop_rules.core import CHANCE, Chart, Game, Guard, Pile, Report, Variant
from tabletop_rules.core._chart.rows import Branch, chained
from tabletop_rules.core._game.telling import parts_of
from tabletop_rules.core._places.moving import with_pile
from tabletop_rules.verify.testing import Fault, check_game

EXAMPLES = Path(__file__).parents[1] / "examples"
GAMES = (
    "tic_tac_toe", "connect_four", "goofspiel", "kuhn_poker", "leduc_poker", "liars_dice", "cheat",
    "hearts",
)  # fmt: skip


@frozen
class Hunch(Report):
    is_good: bool


class Planted(NamedTuple):
    """`names` is what the kit must say, for an author to find the place."""

    game: Callable[[], Any]
    names: str


def loaded(name: str) -> Any:
    """An example's game, with one more public field on its table."""
    tree = ast.parse((EXAMPLES / f"{name}.py").read_text("utf-8"))
    for node in tree.body:
        if isinstance(node, ast.ClassDef) and ast.unparse(node.bases[0]) == "core.Table":
            node.body += ast.parse("hint: core.Public[int] = 0").body
    module = sys.modules[f"slipped_{name}"] = ModuleType(f"slipped_{name}")
    exec(compile(tree, name, "exec"), vars(module))
    classes = [each for each in vars(module).values() if isinstance(each, type)]
    return next(each for each in classes if issubclass(each, Game) and hasattr(each, "name"))


class Bed:
    """One game, and what a few matches show of its rows."""

    def __init__(self, name: str, turn: int) -> None:
        self.cls = loaded(name)
        self.game = self.cls()
        self._turn = turn
        self.parts = []
        for seed in range(12):
            match = Match(self.game, seed=seed)
            while match.to_act:
                match.play(match.to_act[0], match.rng().choice(match.legal(match.to_act[0])))
            self.parts += [part for step in match.steps() for part in parts_of(self.game, step)]
        lowest = dict.fromkeys(self.secret(part[3].table)[:1] for part in self.parts)
        #: Every other of the lowest pieces that the last seat has had.
        self._lucky = [each for each in lowest if each][::2]

    def secret(self, table: Any) -> Any:
        """The last seat's unseen pieces."""
        own = [name for name in self.game._secrets.secret if type(getattr(table, name)) is tuple]
        return getattr(table, own[0])[-1] if own else ()

    def is_lucky(self, table: Any) -> bool:
        return self.secret(table)[:1] in self._lucky

    def row(self, fits: Callable[..., object] = lambda *_: True) -> Any:
        """One that was taken in a part that fits."""
        rows = list(dict.fromkeys(str(part[4]) for part in self.parts if fits(*part)))
        chosen = rows[self._turn % len(rows)] if rows else None
        return next((row for row in self.game.chart.rows if str(row) == chosen), None)

    def keeps_a_secret(self, before: Any, seat: Any, event: Any, after: Any, *_: Any) -> bool:
        sees = self.game._secrets.sees
        hidden = [where for where, pile in self.game._secrets.places(after.table).items() if pile]
        is_shown = all(sees(after, where, None) for where in hidden if type(where) is tuple)
        return bool(self.secret(before.table) and self.secret(after.table)) and not is_shown

    def having(self, **members: object) -> Callable[[], Any]:
        return lambda: type(self.cls.__name__, (self.cls,), members)()

    def changing(self, row: Any, **changes: Any) -> Planted:
        """A sealed phase's rows share their branches, but each example has only one."""
        rows = [evolve(row, **changes) if each is row else each for each in self.game.chart.rows]
        return Planted(self.having(chart=Chart(*rows, rulebook=self.game.chart.rulebook)), str(row))

    def then(self, row: Any, change: Callable[[Any, Any], Any]) -> Planted | None:
        def effect(rules: Any, table: Any, seat: Any, event: Any) -> Any:
            return change(table, event)

        return row and self.changing(row, effect=chained(row.effect, effect))

    def full_pile(self, table: Any) -> Any:
        first = self.game._secrets.places(self.game.initial().table)
        places = self.game._secrets.places(table).items() if any(first.values()) else ()
        return next(((where, pile) for where, pile in places if pile), None)


def a_result_of_chance_is_copied(bed: Bed) -> Planted | None:
    def is_unseen(before: Any, seat: Any, event: Any, after: Any, *_: Any) -> bool:
        is_secret = seat is CHANCE and event.secret
        return is_secret and bed.secret(before.table) != bed.secret(after.table)

    return bed.then(bed.row(is_unseen), lambda t, e: evolve(t, hint=crc32(repr(e).encode()) % 97))


def a_flag_is_worked_out_from_a_hand(bed: Bed) -> Planted | None:
    return bed.then(bed.row(bed.keeps_a_secret), lambda t, e: evolve(t, hint=int(bed.is_lucky(t))))


def a_seldom_flag_is_worked_out_from_a_hand(bed: Bed) -> Planted | None:
    """It tells of one piece alone."""
    piece = next(
        (bed.secret(part[3].table)[0] for part in bed.parts if bed.keeps_a_secret(*part)), 0
    )
    row = bed.row(bed.keeps_a_secret)
    return bed.then(row, lambda t, e: evolve(t, hint=int(piece in bed.secret(t))))


def the_phase_depends_on_a_hand(bed: Bed) -> Planted | None:
    row = bed.row(lambda *part: bed.keeps_a_secret(*part) and isinstance(part[1], int))
    end = next(phase for phase in bed.game.chart.phases.values() if phase.final)
    if not row or all(branch.target == end for branch in row.branches):
        return None
    sudden = Branch(end, lambda rules, table: bed.is_lucky(table))
    return bed.changing(row, branches=(sudden, *row.branches))


def the_outcome_depends_on_a_hand(bed: Bed) -> Planted | None:
    def make_outcome(self: Any, table: Any) -> Any:
        return evolve(bed.cls.make_outcome(self, table), winners=(int(bed.is_lucky(table)),))

    row = bed.row(lambda *part: bed.keeps_a_secret(*part) and bed.game.outcome(part[3]))
    members = {"make_outcome": make_outcome, "payoff_sum": None}
    return row and Planted(bed.having(**members), "'outcome'")


def a_report_depends_on_a_hand(bed: Bed) -> Planted | None:
    row = bed.row(bed.keeps_a_secret)

    def make_reports(self: Any, step: Any, viewer: Any) -> list[Report]:
        is_its = (step.before.phase, type(step.event)) == (row.phase.name, row.event)
        hunch = [Hunch(bed.is_lucky(step.after.table))] if is_its else []
        return [*bed.cls.make_reports(self, step, viewer), *hunch]

    return row and Planted(bed.having(make_reports=make_reports, report_types=(Hunch,)), str(row))


def a_piece_is_lost(bed: Bed) -> Planted | None:
    def lose(table: Any, event: Any) -> Any:
        found = bed.full_pile(table)
        return with_pile(table, found[0], found[1] - found[1][:1]) if found else table

    return bed.then(bed.row(lambda *part: bed.full_pile(part[3].table)), lose)


def a_piece_is_made(bed: Bed) -> Planted | None:
    def make(table: Any, event: Any) -> Any:
        found = bed.full_pile(table)
        return with_pile(table, found[0], found[1] + found[1][:1]) if found else table

    return bed.then(bed.row(lambda *part: bed.full_pile(part[3].table)), make)


def by_a_seat(before: Any, seat: Any, *_: Any) -> bool:
    return isinstance(seat, int)


def with_guard(bed: Bed, test: Callable[..., Any]) -> Planted:
    row = bed.row(by_a_seat)
    return bed.changing(row, guards=(*row.guards, Guard(row.phase.rule, "No.", test, name="slip")))


def a_guard_forgets_to_return(bed: Bed) -> Planted | None:
    return with_guard(bed, lambda rules, table, seat, event: None if seat else table.hint == 0)


def a_guard_never_passes(bed: Bed) -> Planted | None:
    return with_guard(bed, lambda rules, table, seat, event: table.hint > 0)


def a_condition_returns_a_number(bed: Bed) -> Planted | None:
    row = bed.row(lambda *part: len(part[4].branches) > 1)
    first, *rest = row.branches

    def counts(rules: Any, table: Any) -> Any:
        return int(first.when(rules, table))

    return bed.changing(row, branches=(Branch(first.target, counts), *rest))


def a_branch_is_never_taken(bed: Bed) -> Planted | None:
    row = bed.row()
    end = next(phase for phase in bed.game.chart.phases.values() if phase.final)
    never = Branch(end, lambda rules, table: table.hint > 0)
    return bed.changing(row, branches=(never, *row.branches))


def a_variants_hook_is_misspelt(bed: Bed) -> Planted | None:
    typed = ["ammend", "re_chart", "make_report", "amend_rules", "invariant"][bed._turn % 5]
    member = () if typed == "invariant" else lambda self, *given: given[-1]
    variant = type("House", (Variant,), {"name": "house", "game": bed.cls, typed: member})
    return Planted(lambda: bed.cls(variants=[variant()]), "Should it be")


def a_private_field_gets_a_bare_pile(bed: Bed) -> Planted | None:
    secrets = bed.game._secrets
    own = [name for name in secrets.secret if name in secrets._by_seat]
    planted = own and bed.then(bed.row(), lambda t, e: evolve(t, **{own[0]: Pile()}))
    return planted._replace(names="Make it a tuple") if planted else None


KINDS = [
    a_result_of_chance_is_copied,
    a_flag_is_worked_out_from_a_hand,
    a_seldom_flag_is_worked_out_from_a_hand,
    the_phase_depends_on_a_hand,
    the_outcome_depends_on_a_hand,
    a_report_depends_on_a_hand,
    a_piece_is_lost,
    a_piece_is_made,
    a_guard_forgets_to_return,
    a_condition_returns_a_number,
    a_guard_never_passes,
    a_branch_is_never_taken,
    a_variants_hook_is_misspelt,
    a_private_field_gets_a_bare_pile,
]


def verdict(planted: Planted) -> tuple[str, str]:
    """Whether the kit `fails` or `warns` and names the place, and what it says."""
    with warnings.catch_warnings(record=True) as warned:
        warnings.simplefilter("always")
        try:
            check_game(planted.game())
        except (Fault, TabletopError) as error:
            said = getattr(error, "problem", str(error))
            return "fails" if planted.names in said else "fails vaguely", said
    said = " ".join(str(each.message) for each in warned)
    return "warns" if planted.names in said else "MISSES", said


def tried(name: str, number: int) -> tuple[str, str, float] | None:
    if not (planted := KINDS[number](Bed(name, number + GAMES.index(name)))):
        return None
    began = time.process_time()
    return *verdict(planted), time.process_time() - began


def every(names: list[str]) -> Iterator[tuple[str, int]]:
    return ((name, number) for number in range(len(KINDS)) for name in names or GAMES)


def main() -> None:
    tally: Counter[str] = Counter()
    work = list(every(sys.argv[1:]))
    with ProcessPoolExecutor() as pool:
        for (name, number), found in zip(
            work, pool.map(tried, *zip(*work, strict=True)), strict=True
        ):
            if found:
                result, said, seconds = found
                tally[result] += 1
                print(
                    f"{KINDS[number].__name__}, {name}: {result} in {seconds:.0f} s. {said[:100]}",
                    flush=True,
                )
    print(f"Of {tally.total()} slips:", ", ".join(f"{n} {each}" for each, n in tally.most_common()))


if __name__ == "__main__":
    main()
