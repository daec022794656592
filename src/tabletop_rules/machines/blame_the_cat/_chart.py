"""The chart of Blame the Cat!"""

# ruff: noqa: I001  (Laid out to be read beside the rulebook.)
# fmt: off

from typing import TypeVar

from ...core import Chart, Row, on
from ._candidates import (
    accusations, aces, clues, deals, gifts, picks, spares, takes, top_cards, trades,
)
from ._effects import (
    accuse, cast, deal, draw_card, give, hide, offer, pass_turn, pick_card, reach, set_aside,
)
from ._events import (
    Accuse, BlindPick, Cast, Deal, Draw, Event, Give, Hide, Pass, SetAside, Take, TopCard, Trade,
)
from ._guards import (
    all_cast, all_set_aside, aside_from_pile, cat_is_next, dealt_from_pile, drawn_from_pile,
    gives_own_card, gives_to_human, hidden_from_pile, holds_evidence, in_targets_hand, is_evidence,
    is_free_ace, more_to_deal, not_a_heart, partner_has_card, pile_has_card, someone_guilty,
    takes_from_human, target_has_card, trades_own_card, trades_with_human,
)
from ._phases import (
    CASTING, CAT_TURN, DEALING, DRAWING, HIDING, HUMAN_TURN, OVER, PICKING, SETTING_ASIDE,
)
from ._rulebook import RULEBOOK
from ._state import Rules, Table

E = TypeVar("E", bound=Event)


def then_a_turn(row: Row[Rules, Table, E]) -> Row[Rules, Table, E]:
    """End a row with the branches to the next seat's turn."""
    return row.to(CAT_TURN, when=cat_is_next).to(HUMAN_TURN)


CHART = Chart(
    on(SETTING_ASIDE, SetAside).given(aside_from_pile, not_a_heart).among(spares)
        .do(set_aside).to(HIDING, when=all_set_aside).to(SETTING_ASIDE),
    on(HIDING, Hide).given(hidden_from_pile).among(clues)
        .do(hide).to(CASTING),
    on(CASTING, Cast).given(is_free_ace).among(aces)
        .do(cast).to(DEALING, when=all_cast).to(CASTING),
    then_a_turn(on(DEALING, Deal).given(dealt_from_pile).among(deals)
        .do(deal).to(DEALING, when=more_to_deal)),

    on(HUMAN_TURN, Draw).given(pile_has_card).to(DRAWING),
    on(HUMAN_TURN, Trade).given(trades_with_human, trades_own_card, partner_has_card).among(trades)
        .do(offer).to(PICKING),
    on(HUMAN_TURN, Take).refuse("BTC-9", "Only the Cat takes cards."),
    on(HUMAN_TURN, Give).refuse("BTC-10", "Only the Cat gives cards."),

    on(CAT_TURN, Draw).refuse("BTC-7", "The Cat never draws."),
    on(CAT_TURN, Trade).refuse("BTC-8", "The Cat does not trade."),
    on(CAT_TURN, Take).given(takes_from_human, target_has_card).among(takes)
        .do(reach).to(PICKING),
    then_a_turn(on(CAT_TURN, Give).given(gives_to_human, gives_own_card).among(gifts).do(give)),

    *[then_a_turn(on(turn, Accuse).given(is_evidence, holds_evidence).among(accusations)
        .do(accuse).to(OVER, when=someone_guilty)) for turn in (HUMAN_TURN, CAT_TURN)],
    *[then_a_turn(on(turn, Pass).last_resort("BTC-12", "Pass only when you can do nothing else.")
        .do(pass_turn)) for turn in (HUMAN_TURN, CAT_TURN)],

    then_a_turn(on(DRAWING, TopCard).given(drawn_from_pile).among(top_cards).do(draw_card)),
    then_a_turn(on(PICKING, BlindPick).given(in_targets_hand).among(picks).do(pick_card)),
    rulebook=RULEBOOK,
)
