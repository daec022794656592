"""A house rule for Black Cat, from outside the package: its own event, state, guard and report.

tabletop-rules play black-cat --variant second-thoughts --load examples/house_rule.py
"""

from collections.abc import Sequence

from attrs import frozen

from tabletop_rules import Match
from tabletop_rules.core import Editor, Report, Scene, Step, Variant, Words, evolve, guard, on
from tabletop_rules.core import Event as AnyEvent
from tabletop_rules.machines import black_cat
from tabletop_rules.machines.black_cat import SEARCHING, BlackCat, Place, Rules, Table, View, arrive


@frozen
class Switch(black_cat.Event):
    """A mouse that has run goes to another hat."""

    secret_choice = False
    hat: int


@frozen
class Stay(black_cat.Event):
    """A mouse that has run keeps its place."""

    secret_choice = False


@frozen
class Switched(Report):
    seat: int
    hat: int


@frozen
class Minds:
    """The mice that have used their change of mind, and those that may yet this round."""

    changed: tuple[int, ...] = ()
    undecided: tuple[int, ...] = ()


@guard("HR-1", "You have changed your mind once this match.")
def has_a_change_left(rules: Rules, table: Table, seat: int, event: AnyEvent) -> bool:
    return not isinstance(event, Switch) or seat not in table.extra(Minds).changed


@guard("HR-1", "Switch to another of the {rules.hats} hats.")
def is_another_hat(rules: Rules, table: Table, seat: int, switch: Switch) -> bool:
    own = [place.hat for place in table.runs if place.seat == seat]
    return 0 <= switch.hat < rules.hats and switch.hat not in own


def hats(rules: Rules, table: Table, seat: int) -> range:
    return range(rules.hats)


def start_thinking(rules: Rules, table: Table, seat: int, event: AnyEvent) -> Table:
    minds = table.extra(Minds)
    seats = sorted(place.seat for place in table.runs if place.seat not in minds.changed)
    return table.with_extra(evolve(minds, undecided=() if table.waiting else tuple(seats)))


def stay(rules: Rules, table: Table, seat: int, event: AnyEvent) -> Table:
    minds = table.extra(Minds)
    return table.with_extra(evolve(minds, undecided=tuple(s for s in minds.undecided if s != seat)))


def switch(rules: Rules, table: Table, seat: int, event: Switch) -> Table:
    runs: tuple[Place, ...] = ()
    for place in table.runs:
        if place.seat != seat:
            runs = arrive(runs, place.seat, place.hat)
    table = stay(rules, evolve(table, runs=arrive(runs, seat, event.hat)), seat, event)
    minds = table.extra(Minds)
    return table.with_extra(evolve(minds, changed=tuple(sorted([*minds.changed, seat]))))


def undecided(rules: Rules, table: Table) -> tuple[int, ...]:
    return table.extra(Minds).undecided


def any_undecided(rules: Rules, table: Table) -> bool:
    return bool(undecided(rules, table))


THINKING = black_cat.Phase("thinking", undecided, "HR-1", race=True, why_not=(has_a_change_left,))


class SecondThoughtsWords(Words[View]):
    def view(self, scene: Scene[View]) -> str:
        changed = scene.view.extra(Minds).changed
        return f"Changed their mind: {scene.names(changed)}." if changed else ""

    def report(self, report: Report, scene: Scene[View]) -> str | None:
        if isinstance(report, Switched):
            return f"{scene.players[report.seat]} switches to hat {report.hat + 1}."
        return None

    def command(self, event: AnyEvent, scene: Scene[View]) -> Sequence[str] | None:
        return [f"switch {event.hat + 1}"] if isinstance(event, Switch) else None


@frozen
class SecondThoughts(Variant[Rules, Table]):
    """Each mouse may change its mind once a match (HR-1)."""

    name = "second-thoughts"
    game = BlackCat
    rulebook = {
        "HR-1": "Once all have run, each mouse stays or switches to another hat, where it arrives "
        "last. A mouse may switch once a match."
    }
    report_types = (Switched,)
    words = SecondThoughtsWords()

    def rechart(self, chart: Editor[Rules, Table]) -> None:
        chart.add_effect(SEARCHING, black_cat.Run, start_thinking)
        chart.add_branch(SEARCHING, black_cat.Run, THINKING, when=any_undecided)
        chart.add(
            on(THINKING, Stay).do(stay).to(THINKING, when=any_undecided).to(black_cat.LIFTING)
        )
        chart.add(
            on(THINKING, Switch).given(is_another_hat).among(hat=hats)
                .do(switch).to(THINKING, when=any_undecided).to(black_cat.LIFTING)
        )  # fmt: skip

    def make_extra(self, rules: Rules) -> Minds:
        return Minds()

    def make_view(self, rules: Rules, table: Table, seat: int | None) -> Minds:
        return table.extra(Minds)

    def make_reports(
        self, rules: Rules, step: Step[Table], viewer: int | None, reports: Sequence[Report]
    ) -> Sequence[Report]:
        if isinstance(step.event, Switch) and isinstance(step.seat, int):
            return [*reports, Switched(step.seat, step.event.hat)]
        return reports


if __name__ == "__main__":
    match = Match(BlackCat(variants=[SecondThoughts()]))
    while not match.outcome:
        seat = match.to_act[0]
        match.play(seat, match.legal(seat)[-1])
    print(Match.loads(match.dumps(), extra=[SecondThoughts]).outcome)
