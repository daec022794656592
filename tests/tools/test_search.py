"""The general bot and its levels. Its strength is measured in `benchmarks/search.py`."""

from random import Random

import pytest
from connect_four import ConnectFour, Drop
from goofspiel import Goofspiel
from hearts import Hearts
from liars_dice import Bid, Call, LiarsDice
from own_views import kuhn, noughts
from support import dealt
from tic_tac_toe import TicTacToe

from tabletop_rules import Match, Unsupported, UsageError, bots, create
from tabletop_rules.bots import Search
from tabletop_rules.live import Room, Screen
from tabletop_rules.machines.blame_the_cat import Accuse

LEVELS = ["easy", "sensible", "hard"]


def dropped(*columns):
    match = Match(ConnectFour())
    for column in columns:
        match.play(match.to_act[0], Drop(column))
    return match


@pytest.mark.parametrize("iterations", [1, 30, None])
@pytest.mark.parametrize(
    ("columns", "best"),
    [((6, 0, 6, 0, 6, 0), 6), ((5, 0, 5, 0, 3, 0), 0), ((1, 1, 2, 2, 3, 0, 6), 4)],
    ids=["wins rather than blocks", "blocks a column", "blocks a row"],
)
def test_it_takes_a_win_in_one_and_blocks_a_loss_at_any_budget(columns, best, iterations):
    match = dropped(*columns)
    bot = Search(match.game, iterations)
    assert {bots.choose(bot, match, match.to_act[0], Random(n)) for n in range(3)} == {Drop(best)}


def test_it_takes_a_sure_win_in_a_game_with_secrets():
    match = Match(LiarsDice(dice=1), seed=2)
    assert 6 not in match.view(1).table.dice[1]
    match.play(0, Bid(2, next(f for f in (1, 2) if f not in match.view(1).table.dice[1])))
    assert bots.choose(Search(match.game, 1), match, 1, Random(0)) == Call()


def test_it_keeps_the_move_of_the_games_own_bot_when_nothing_is_clearly_better():
    match = dealt("2D 3D", "5D 6D", "5S 6S", "2H 3H 4H 5H")
    moves = {bots.choose(Search(match.game, 8), match, 0, Random(n)) for n in range(5)}
    assert moves == {Accuse(("2D", "3D"))}


@pytest.mark.parametrize(
    "game",
    [Hearts(), Goofspiel(cards=4), LiarsDice(dice=2), kuhn.KuhnPoker(), noughts.TicTacToe()],
    ids=lambda game: game.name,
)
def test_one_seed_gives_one_game(game):
    def record():
        match = Match(game, seed=1)
        bots.play_out(match, [Search(game, effort=0.02)] * game.seats, Random(1))
        assert match.outcome
        return match.dumps()

    assert record() == record()


def test_sensible_beats_easy_which_beats_random():
    for weaker, stronger in ("random", "easy"), ("easy", "sensible"):
        results = bots.simulate(ConnectFour(), [weaker, stronger], 12, seed=1, workers=1)
        assert results.seats[1].wins >= 9


def test_every_game_has_three_levels_and_keeps_its_own():
    assert bots.names(Hearts) == ("sensible", "easy", "hard", "random", "search")
    blame = create("blame-the-cat")
    assert bots.names(blame) == ("sensible", "detective", "easy", "hard", "random", "search")
    assert bots.create(blame, "sensible") is blame.bots["sensible"]


def test_a_lobby_offers_the_levels_in_order_and_its_usual_bot_is_sensible():
    room = Room(games=[TicTacToe])
    room.open("u1", "Ann", "tic-tac-toe")
    levels = Screen(room, ["u1"]).lobby.levels
    assert [level.name for level in levels] == ["random", *LEVELS]
    assert [level.name for level in levels if level.usual] == ["sensible"]


def test_a_level_still_plays_a_game_that_cannot_be_sampled():
    class Unknowable(noughts.TicTacToe):
        def make_sample(self, view, feed, rng):
            raise Unsupported("No.")

    assert bots.simulate(Unknowable(), ["hard"], 2, workers=1).unfinished == 0
    with pytest.raises(Unsupported):
        bots.simulate(Unknowable(), ["search"], 1, workers=1)


@pytest.mark.parametrize("effort", [0, -1, "1", float("nan"), float("inf")])
def test_an_effort_is_a_number_above_nothing(effort):
    with pytest.raises(UsageError, match="effort is a number above 0"):
        Search(TicTacToe(), effort=effort)
