"""The variants of Black Cat. They use only what any other package can."""

from collections.abc import Sequence
from itertools import permutations
from random import Random

from attrs import field, frozen

from ..core import (
    Editor,
    Ended,
    Event,
    Outcome,
    Report,
    Scene,
    Variant,
    Words,
    between,
    evolve,
    guard,
    one_of,
)
from ..core import View as AnyView
from ..machines.black_cat import (
    CAT,
    LAYING_OUT,
    LIFTING,
    MEMORISING,
    SEARCHING,
    Asked,
    BlackCat,
    Find,
    Item,
    LayOut,
    Lift,
    RoundOpened,
    Rules,
    Run,
    Table,
    View,
    row_is_full,
)

__all__ = ["ExtraCheese", "FewerHats", "MovedHats", "PlayOff"]


class MovedHatsWords(Words[View]):
    def how_to_play(self, scene: Scene[View]) -> str:
        return scene.ngettext(
            "The cat slides {count} hat each round.",
            "The cat slides {count} hats each round.",
            scene.rules.moves,
        )


@frozen
class MovedHats(Variant[Rules, Table]):
    """The cat moves one to three hats a round (BC-V1)."""

    name = "moved-hats"
    game = BlackCat
    rulebook = {"BC-V1": "The cat moves 1, 2 or 3 hats a round. Ruling: three is the most."}
    words = MovedHatsWords()
    symmetric = True

    count: int = field(validator=between(1, 3))

    def amend(self, rules: Rules) -> Rules:
        """The rules with `count` moves a round."""
        return evolve(rules, moves=self.count)


@one_of("BC-V2", "Lay out {rules.hats} items, the black cat among them.", "row")
def is_short_row(rules: Rules, table: Table, seat: int) -> list[tuple[Item, ...]]:
    return [row for row in permutations(Item, rules.hats) if Item.BLACK_CAT in row]


class FewerHatsWords(Words[View]):
    def how_to_play(self, scene: Scene[View]) -> str:
        return scene.gettext("There are only {hats} hats.", hats=scene.rules.hats)


@frozen
class FewerHats(Variant[Rules, Table]):
    """The row has three or four items (BC-V2)."""

    name = "fewer-hats"
    game = BlackCat
    rulebook = {
        "BC-V2": "The row has 3 or 4 items. Ruling: the black cat is always one; the cat picks "
        "the foods when it lays out. A repeated item is still refused by BC-3."
    }
    words = FewerHatsWords()
    symmetric = True

    count: int = field(validator=between(3, 4))

    def amend(self, rules: Rules) -> Rules:
        """The rules with `count` hats."""
        return evolve(rules, hats=self.count)

    def rechart(self, chart: Editor[Rules, Table]) -> None:
        """Let the cat lay out a short row, which must have the black cat."""
        chart.replace_guard(LAYING_OUT, LayOut, row_is_full, is_short_row)


@frozen
class BestPlaced:
    """The play-off's own state: its winners, once it has been played."""

    seats: tuple[int, ...] = ()


def in_play_off(rules: Rules, table: Table) -> bool:
    return table.rounds_played == rules.rounds


def tied_for_play_off(rules: Rules, table: Table) -> bool:
    return in_play_off(rules, table) and len(table.leaders()) > 1


@guard("BC-V3", "Only the mice that are level in the lead run in the play-off.")
def not_an_outsider(rules: Rules, table: Table, seat: int, event: Event) -> bool:
    if isinstance(event, Run) and in_play_off(rules, table):
        return seat in (CAT, *table.leaders())
    return True


def rank_places(rules: Rules, table: Table, seat: int, event: Lift) -> Table:
    if not in_play_off(rules, table):
        return table
    on_right_hat = [p.seat for p in table.runs if table.find(p.hat) is Find.RIGHT and p.on_top]
    at_wrong_food = [p.seat for p in table.runs if table.find(p.hat) is Find.WRONG_FOOD]
    best = on_right_hat or at_wrong_food or [p.seat for p in table.runs]
    return table.with_extra(BestPlaced(tuple(sorted(best))))


class PlayOffWords(Words[View]):
    def how_to_play(self, scene: Scene[View]) -> str:
        return scene.gettext("If mice are level at the end, they race once more to see who wins.")

    def report(self, report: Report, scene: Scene[View]) -> str | None:
        if isinstance(report, RoundOpened) and report.round > scene.rules.rounds:
            news = scene.gettext("A play-off between {who}!", who=scene.names(report.mice))
            return f"{news} {BlackCat.words.report(report, scene)}"
        return None

    def why(self, feed: Sequence[Report], scene: Scene[View]) -> str | None:
        last = feed[-1]
        if isinstance(last, RoundOpened) and last.round > scene.rules.rounds:
            return self.how_to_play(scene)
        is_asked = isinstance(last, Asked) and scene.view.round > scene.rules.rounds
        if is_asked or (isinstance(last, Ended) and last.outcome.reason == PlayOff.name):
            return scene.gettext(
                "No cheese moves in a play-off. On top of the right hat is best, and a wrong food "
                "is better than the black cat."
            )
        return None

    def outcome(self, outcome: Outcome, scene: Scene[View]) -> str | None:
        if outcome.reason != PlayOff.name:
            return None
        others = [seat for seat in outcome.winners if seat != scene.viewer]
        who = scene.names(others)
        if not others:
            return scene.gettext("You win the play-off.")
        if scene.viewer in outcome.winners:
            return scene.gettext("You and {who} share the play-off.", who=who)
        return scene.ngettext(
            "{who} wins the play-off.", "{who} share the play-off.", len(others), who=who
        )


@frozen
class PlayOff(Variant[Rules, Table]):
    """Mice that are level in the lead after round 4 play a round 5 (BC-V3)."""

    name = "play-off"
    game = BlackCat
    rulebook = {
        "BC-V3": "If several mice lead after round 4, they alone play a round 5 (play-off). "
        "Ruling: no cheese moves, so an empty supply cannot decide it and no outsider can "
        "overtake. Places rank: on the right hat, then a wrong food, then the black cat. The "
        "best-placed win, and share the win if still level."
    }
    reasons = (name,)
    words = PlayOffWords()

    def amend(self, rules: Rules) -> Rules:
        """The rules with a play-off in which only the leaders run, and no cheese moves."""

        def runners(now: Rules, table: Table) -> tuple[int, ...]:
            return table.leaders() if in_play_off(now, table) else rules.runners(now, table)

        def payout(now: Rules, table: Table) -> tuple[int, ...]:
            return table.cheese if in_play_off(now, table) else rules.payout(now, table)

        return evolve(rules, runners=runners, payout=payout)

    def rechart(self, chart: Editor[Rules, Table]) -> None:
        """Add a round after the last if several mice lead, and rank their places in it."""
        chart.add_branch(LIFTING, Lift, MEMORISING, when=tied_for_play_off)
        chart.add_why_not(SEARCHING, not_an_outsider)
        chart.add_effect(LIFTING, Lift, rank_places, first=True)

    def make_extra(self, rules: Rules) -> BestPlaced:
        """The play-off's winners, of whom there are none at the start."""
        return BestPlaced()

    def make_outcome(self, rules: Rules, table: Table) -> Outcome | None:
        """The play-off's winners, or `None` if there was no play-off."""
        winners = table.extra(BestPlaced).seats
        return Outcome(winners, self.name) if winners else None

    def make_sample(
        self, rules: Rules, table: Table, view: AnyView, feed: Sequence[Report], rng: Random
    ) -> Table:
        """A sampled table, with the play-off's winners if it has been played."""
        if table.rounds_played <= rules.rounds:
            return table
        told = [report.outcome.winners for report in feed if isinstance(report, Ended)]
        return table.with_extra(BestPlaced(told[0] if told else (rng.choice(table.leaders()),)))


class ExtraCheeseWords(Words[View]):
    def how_to_play(self, scene: Scene[View]) -> str:
        return scene.gettext("The cat's cheese never runs out.")


@frozen
class ExtraCheese(Variant[Rules, Table]):
    """There is enough cheese for the supply never to run short (BC-V4)."""

    name = "extra-cheese"
    game = BlackCat
    rulebook = {
        "BC-V4": "House rule: 62 bits, the most that eight mice can need, so BC-13 never bites."
    }
    words = ExtraCheeseWords()
    symmetric = True

    def amend(self, rules: Rules) -> Rules:
        """The rules with 62 bits of cheese."""
        return evolve(rules, total_cheese=62)
