"""The kit finds what leaks, and what is wrong with an encoding."""

import warnings

import pytest
from attrs import evolve, frozen
from goofspiel import Goofspiel
from house_rule import SecondThoughts
from little import DEALING, FIRST, OVER, SEALED, Gem, Give, Go, its_target, little
from little import Deal as Roll
from own_views.kuhn import Bet, Deal, KuhnPoker
from own_views.noughts import Mark, TicTacToe
from support import played_out

from tabletop_rules import Match, UsageError, core
from tabletop_rules.core import Chart, Pile, Private, Report, Variant, on
from tabletop_rules.machines import black_cat as bc
from tabletop_rules.machines import blame_the_cat as btc
from tabletop_rules.verify import _run, _walk
from tabletop_rules.verify.testing import check_game


@frozen
class Told(Report):
    what: object


def telling(base, event, what, to=lambda step, viewer: True, shows=None):
    """A variant that adds a report to a step."""

    @frozen
    class Telling(Variant):
        name, game, report_types = "telling", base, (Told,)

        def rechart(self, chart):
            if shows:
                chart.replace(chart.row(btc.HUMAN_TURN, event).shows(shows))

        def make_reports(self, rules, step, viewer, reports):
            if isinstance(step.event, event) and to(step, viewer):
                return [*reports, Told(what(step))]
            return reports

    return base(variants=[Telling()])


def encoded(base, **changes):
    def make_encoding(self):
        return evolve(base.make_encoding(self), **changes)

    return type("Encoded", (base,), {"make_encoding": make_encoding})()


def the_hidden_card(step):
    return step.before.table.hidden[0]


def peek(rules, table, seat, event, viewer):
    return {"hidden": table.hidden} if viewer == seat else {}


@frozen
class OpenDeal(Deal):
    type, secret = "deal", False


class OpenKuhn(KuhnPoker):
    chart = Chart(
        evolve(KuhnPoker.chart.rows[0], event=OpenDeal).among(lambda *_: [*map(OpenDeal, "JQK")]),
        *KuhnPoker.chart.rows[1:],
        rulebook=KuhnPoker.chart.rulebook,
    )
    make_encoding = core.Game.make_encoding


@frozen
class Hands(core.Table):
    hand: Private[Pile[Gem]] = (Pile(list(Gem)[:2]), Pile(list(Gem)[2:]))


@frozen
class OpenGive(Give):
    secret = False


@frozen
class Offered(Give):
    secret_choice = False


@frozen
class Dice(core.Table):
    hand: Private[Pile[int]] = (Pile([1, 2]), Pile([0, 3]))
    pot: core.Hidden[Pile[int]] = Pile()


@frozen
class Stake(core.Event):
    die: int


@frozen
class Guess(core.Event):
    secret = secret_choice = False
    gem: Gem


@frozen
class Cups(core.Table):
    cup: Private[Pile[Gem]] = (Pile(), Pile())


ROLLING = little(
    Cups(),
    on(DEALING, Roll).do(lambda r, t, s, roll: Cups((Pile([roll.gem]), Pile()))).to(FIRST),
    on(FIRST, Go).to(OVER),
    seats=2,
)


def giving(event, phase=FIRST):
    return little(Hands(), on(phase, event).moving("hand", to=its_target).to(OVER), seats=2)


STAKING = little(Dice(), on(SEALED, Stake).moving("hand", to="pot").to(OVER), seats=2)

LEAKS = {
    "a drawn card": (telling(btc.BlameTheCat, btc.TopCard, lambda s: s.event.card), "Told", 24),
    "a peek that no row shows": (telling(btc.BlameTheCat, btc.Draw, the_hidden_card), "Told", 23),
    "a peek for the wrong seat": (
        telling(btc.BlameTheCat, btc.Draw, the_hidden_card, lambda s, v: v == 2, peek),
        "shows seat 2",
        27,
    ),
    "the covered row": (telling(bc.BlackCat, bc.Move, lambda s: s.after.table.row), "Told", 3),
    "a sealed number": (telling(type(STAKING), Stake, lambda s: s.event.die), "Told", 2),
    "a lone die": (telling(type(ROLLING), Go, lambda s: s.after.table.cup[0]), "Told", 2),
    "a card, by its disguise": (telling(KuhnPoker, Bet, lambda s: s.after.table.cards), "Told", 3),
    "a public deal": (OpenKuhn(), "The public event OpenDeal.* stays hidden", 1),
    "a public gift": (giving(OpenGive), "The public event OpenGive.* stays hidden", 1),
    "a public sealed gift": (giving(OpenGive, SEALED), "The public event OpenGive", 2),
    "buttons": (giving(Offered), "Offered has secret_choice = False", 0),
    "an event": (encoded(KuhnPoker, events=(Bet(),)), r"events lack Pass\(\)", 2),
    "a chance event": (encoded(KuhnPoker, chance_events=()), "chance_events lack Deal", 0),
    "a large number": (encoded(KuhnPoker, observe=lambda v, f: [2 * len(v.bets)]), "0 to 1", 3),
    "another size": (encoded(KuhnPoker, observe=lambda v, f: [0] * len(f)), "at the start", 1),
    "a short bound": (encoded(KuhnPoker, max_moves=2), "max_moves, 2, cuts off", 4),
    "a bound on Black Cat": (encoded(bc.BlackCat, max_moves=9), "max_moves, 9, cuts off", 9),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", LEAKS)
def test_it_fails_with_a_plain_reason_and_a_short_record(name):
    game, problem, most = LEAKS[name]
    with pytest.raises(AssertionError, match=problem) as caught:
        check_game(game, examples=10)
    record = str(caught.value).partition("\n")[2]
    extra = [type(game), *map(type, game.variants)]
    assert len(Match.loads(record, extra=extra, auto_chance=False).entries) <= most


SOUND = {
    "a peek that its row shows": telling(
        btc.BlameTheCat, btc.Draw, the_hidden_card, lambda s, v: v == s.seat, peek
    ),
    "a seat that is also a number in a hand": telling(type(STAKING), Stake, lambda s: s.seat),
    "a guess that leaves no trace": little(Hands(), on(FIRST, Guess).to(OVER), seats=2),
    "a sealed gift": giving(Give, SEALED),
    "a game that need not end": encoded(btc.BlameTheCat, max_moves=5),
    "a house rule": bc.BlackCat(4, [SecondThoughts()]),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", SOUND)
def test_it_passes_and_does_not_warn(name):
    with warnings.catch_warnings(action="error"):
        check_game(SOUND[name], examples=5, max_events=60)


def test_a_bound_is_checked_past_the_events_that_all_else_is():
    with pytest.raises(AssertionError, match="max_moves, 20"):
        check_game(encoded(Goofspiel, max_moves=20), examples=1, max_events=5)


def test_it_warns_if_nothing_says_what_is_secret(monkeypatch):
    monkeypatch.setattr(Mark, "secret", True)
    with pytest.warns(UserWarning, match=r"tic-tac-toe has secret events \(Mark\)"):
        check_game(TicTacToe(), examples=1)


def test_a_long_failure_is_shrunk():
    def has_two_lifts(match):
        return [entry.event.type for entry in match.entries].count("lift") == 2

    def has_an_accusation(match):
        return any(entry.event.type == "accuse" for entry in match.entries)

    match = played_out(btc.BlameTheCat(), seed=2)
    assert [entry.event.type for entry in match.entries].index("accuse") > 40
    assert len(_walk.shrunk(match, has_an_accusation).entries) <= 30  # 21 are the deal.
    assert len(_walk.shrunk(played_out(bc.BlackCat()), has_two_lifts).entries) <= 15


def test_the_environment_sets_the_number_of_examples(monkeypatch):
    runs = []
    monkeypatch.setattr(_run.Run, "check", lambda *_, **__: runs.append(1))
    monkeypatch.setenv("TABLETOP_EXAMPLES", "7")
    check_game(TicTacToe(), examples=2)
    assert len(runs) == 7
    monkeypatch.setenv("TABLETOP_EXAMPLES", "many")
    with pytest.raises(UsageError, match="TABLETOP_EXAMPLES"):
        check_game(TicTacToe())


@frozen
class Numbers(core.Table):
    hand: Private[Pile[int]] = (Pile(),) * 3
    deck: core.Hidden[Pile[int]] = Pile(range(4))


@frozen
class Number(core.Event):
    number: int


@frozen
class Swap(core.Event):
    secret = secret_choice = False
    target: core.SeatNumber


def test_a_seat_that_an_open_event_names_is_not_taken_for_a_hidden_number():
    def swap(rules, table, seat, event):
        hands = list(table.hand)
        hands[1], hands[event.target] = hands[event.target], hands[1]
        return evolve(table, hand=tuple(hands))

    deal = on(DEALING, Number).moving("deck", to="hand")
    deal = deal.to(FIRST, when=lambda rules, table: len(table.deck) == 1).to(DEALING)
    game = little(Numbers(), deal, on(FIRST, Swap).do(swap).to(OVER))
    assert check_game(game, examples=10) is None
