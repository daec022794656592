"""The phases, and who acts in each."""

from ... import core
from ...core import chance, nobody
from ._state import Rules, Table

Phase = core.Phase[Rules, Table]


def in_turn(rules: Rules, table: Table) -> tuple[int, ...]:
    return (table.turn,)


SETTING_ASIDE = Phase("setting_aside", chance, "BTC-6", event_rule="BTC-2")
HIDING = Phase("hiding", chance, "BTC-6", event_rule="BTC-3")
CASTING = Phase("casting", chance, "BTC-6", event_rule="BTC-4")
DEALING = Phase("dealing", chance, "BTC-6", event_rule="BTC-5")
HUMAN_TURN = Phase("human_turn", in_turn, "BTC-6")
CAT_TURN = Phase("cat_turn", in_turn, "BTC-6")
DRAWING = Phase("drawing", chance, "BTC-6", event_rule="BTC-7")
PICKING = Phase("picking", chance, "BTC-6", event_rule="BTC-13")
OVER = Phase("over", nobody, "BTC-14")
