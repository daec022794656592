"""The variants of Blame the Cat! They use only what any other package can."""

from collections.abc import Sequence

from attrs import field, frozen

from ..core import (
    Editor,
    Encoding,
    Event,
    Report,
    Scene,
    Step,
    Variant,
    Words,
    between,
    evolve,
    guard,
    move,
    one_of,
)
from ..machines.blame_the_cat import (
    CAT_TURN,
    DEALING,
    HUMAN_TURN,
    OVER,
    SETTING_ASIDE,
    BlameTheCat,
    Draw,
    Outcome,
    Reshuffled,
    Rules,
    SetAside,
    Suit,
    Table,
    Take,
    Trade,
    View,
    culprit_of,
    pile_has_card,
)

__all__ = ["OneWayTrade", "Reshuffle", "SixEach", "TurnLimit", "TurnsLeft"]

_SUITS_IN_ORDER = (Suit.CLUBS,) * 6 + (Suit.DIAMONDS,) * 6 + (Suit.SPADES,) * 6


@guard("BTC-V1", "Set aside six clubs, then six diamonds, then six spades.")
def suit_is_due(rules: Rules, table: Table, seat: int, event: SetAside) -> bool:
    return event.card.suit is _SUITS_IN_ORDER[len(table.aside)]


class SixEachWords(Words[View]):
    def how_to_play(self, scene: Scene[View]) -> str:
        return scene.gettext("Six cards of each human's suit are left out of the game.")


@frozen
class SixEach(Variant[Rules, Table]):
    """Six cards of each human suit are set aside (BTC-V1)."""

    name = "six-each"
    game = BlameTheCat
    rulebook = {
        "BTC-V1": "The other reading of BTC-2: six clubs, then six diamonds, then six spades are "
        "set aside. The pile starts at 19. A heart is still refused by BTC-2."
    }
    words = SixEachWords()
    symmetric = True

    def amend(self, rules: Rules) -> Rules:
        """The rules with 18 cards set aside."""
        return evolve(rules, set_aside=len(_SUITS_IN_ORDER))

    def rechart(self, chart: Editor[Rules, Table]) -> None:
        """Have chance set aside six clubs, then six diamonds, then six spades."""
        chart.add_guard(SETTING_ASIDE, SetAside, suit_is_due)


@guard("BTC-V2", "The pile is empty, and no played cards can refill it.")
def pile_can_be_filled(rules: Rules, table: Table, seat: int, event: Draw) -> bool:
    return bool(table.pile or table.played)


def refill(rules: Rules, table: Table, seat: int, event: Draw) -> Table:
    return table if table.pile else move(table, "played", "pile")


class ReshuffleWords(Words[View]):
    def how_to_play(self, scene: Scene[View]) -> str:
        return scene.gettext("When the pile is empty, the played cards refill it.")

    def report(self, report: Report, scene: Scene[View]) -> str | None:
        if isinstance(report, Reshuffled):
            return scene.gettext("The played cards become the pile.")
        return None


@frozen
class Reshuffle(Variant[Rules, Table]):
    """The played cards refill an empty pile (BTC-V2)."""

    name = "reshuffle"
    game = BlameTheCat
    rulebook = {
        "BTC-V2": "House rule: a draw on an empty pile is legal if cards have been played. They "
        "become the pile, and the top card follows. With none played, this rule refuses it. The "
        "Cat still never draws."
    }
    report_types = (Reshuffled,)
    words = ReshuffleWords()
    symmetric = True

    def rechart(self, chart: Editor[Rules, Table]) -> None:
        """Let a draw on an empty pile refill it from the played cards."""
        chart.replace_guard(HUMAN_TURN, Draw, pile_has_card, pile_can_be_filled)
        chart.add_effect(HUMAN_TURN, Draw, refill)

    def make_reports(
        self, rules: Rules, step: Step[Table], viewer: int | None, reports: Sequence[Report]
    ) -> Sequence[Report]:
        """The reports so far, and `Reshuffled` if the step refilled the pile."""
        refilled = isinstance(step.event, Draw) and not step.before.table.pile
        return [*reports, Reshuffled()] if refilled else reports


@one_of("BTC-V3", "Take from another human who has a card.", "target")
def takes_from_a_hand(rules: Rules, table: Table, seat: int) -> list[int]:
    return [human for human in table.other_humans(seat) if table.hands[human]]


class OneWayTradeWords(Words[View]):
    def how_to_play(self, scene: Scene[View]) -> str:
        return scene.gettext("Instead of trading, a human just takes a card from another.")


@frozen
class OneWayTrade(Variant[Rules, Table]):
    """A human takes a card and gives none back (BTC-V3)."""

    name = "one-way-trade"
    game = BlameTheCat
    rulebook = {
        "BTC-V3": "The other reading of BTC-8: in place of trade, a human may take from another "
        "human who has a card."
    }
    words = OneWayTradeWords()
    symmetric = True

    def rechart(self, chart: Editor[Rules, Table]) -> None:
        """Let a human take a card as the Cat does, and refuse trades."""
        chart.replace(
            evolve(chart.row(CAT_TURN, Take), phase=HUMAN_TURN, guards=(takes_from_a_hand,))
        )
        chart.replace(chart.row(HUMAN_TURN, Trade).refuse("BTC-V3", "Take a card; give none back."))


@frozen
class TurnsLeft:
    """The state of `TurnLimit`. Every view shows it."""

    turns_left: int


def out_of_turns(rules: Rules, table: Table) -> bool:
    return not table.extra(TurnsLeft).turns_left and rules.guilty_at not in table.blame


@guard("BTC-V4", "The game is over: its turns have run out.")
def within_limit(rules: Rules, table: Table, seat: int, event: Event) -> bool:
    return not out_of_turns(rules, table)


class TurnLimitWords(Words[View]):
    def how_to_play(self, scene: Scene[View]) -> str:
        return scene.ngettext(
            "If nobody is convicted in {count} turn, nobody wins.",
            "If nobody is convicted in {count} turns, nobody wins.",
            scene.view.extra(TurnsLeft).turns_left,
        )

    def view(self, scene: Scene[View]) -> str:
        return scene.gettext("Turns left: {turns}.", turns=scene.view.extra(TurnsLeft).turns_left)


@frozen
class TurnLimit(Variant[Rules, Table]):
    """Nobody wins if nobody is guilty after so many turns (BTC-V4)."""

    name = "turn-limit"
    game = BlameTheCat
    rulebook = {
        "BTC-V4": "House rule: when that many turns (1 or more, passes included) are complete "
        "with nobody guilty, the game ends, the hidden card is shown and nobody wins (turn-limit)."
    }
    reasons = (name,)
    words = TurnLimitWords()
    symmetric = True

    turns: int = field(validator=between(1), metadata={"example": 60})

    def amend(self, rules: Rules) -> Rules:
        """The rules with each turn counted as it ends."""

        def end_turn(now: Rules, table: Table) -> Table:
            left = TurnsLeft(table.extra(TurnsLeft).turns_left - 1)
            return rules.end_turn(now, table).with_extra(left)

        return evolve(rules, end_turn=end_turn)

    def rechart(self, chart: Editor[Rules, Table]) -> None:
        """End the game when its turns have run out."""
        chart.divert([HUMAN_TURN, CAT_TURN], OVER, when=out_of_turns, sparing=[DEALING])
        chart.add_why_not(OVER, within_limit)

    def make_extra(self, rules: Rules) -> TurnsLeft:
        """The turns that are left at the start: all of them."""
        return TurnsLeft(self.turns)

    def make_view(self, rules: Rules, table: Table, seat: int | None) -> TurnsLeft:
        """The turns that are left, which every seat sees."""
        return table.extra(TurnsLeft)

    def make_encoding(self, rules: Rules, encoding: Encoding[View]) -> Encoding[View]:
        """The encoding, with a `max_moves` that has room for every turn."""
        return evolve(encoding, max_moves=max(encoding.max_moves, self.turns))

    def make_outcome(self, rules: Rules, table: Table) -> Outcome | None:
        """An outcome with no winner if the turns have run out, and otherwise `None`."""
        if not out_of_turns(rules, table):
            return None
        return Outcome((), self.name, guilty=None, culprit=culprit_of(table), honours=())
