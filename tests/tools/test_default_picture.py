"""The picture that a game gets from its declarations."""

import json
import re
from random import Random
from typing import Annotated

import pytest
import trials
from attrs import frozen
from cheat import Cheat
from connect_four import ConnectFour, Drop
from goofspiel import Goofspiel
from hearts import Hearts
from kuhn_poker import KuhnPoker
from leduc_poker import LeducPoker
from liars_dice import Bid, Call, LiarsDice
from own_views import kuhn, noughts
from tic_tac_toe import TicTacToe

from tabletop_rules import Match, pictures, text
from tabletop_rules.core import Hidden, Look, Pile, Public
from tabletop_rules.live import Referee
from tabletop_rules.pictures._drawing import picture_of
from tabletop_rules.pieces import Card
from tabletop_rules.verify.testing import check_game

GAMES = [
    *trials.GAMES,
    *(Hearts(), Cheat(6), Goofspiel(4), KuhnPoker(), LeducPoker(), LiarsDice(6), TicTacToe()),
    *(ConnectFour(), kuhn.KuhnPoker(), noughts.TicTacToe(), trials.Whodunit(6), trials.Bazaar(6)),
]
each_game = pytest.mark.parametrize("game", GAMES, ids=repr)


def drawn(match, seat, language="en"):
    legal = () if seat is None else match.legal(seat)
    scene = text.scene(match, seat, language=language)
    return picture_of(match.game, scene, match.feed(seat), legal)


def by_id(picture):
    return {piece.id: piece for piece in picture.pieces}


def positions(game, seed=0, most=60):
    match, rng = Match(game, seed=seed), Random(seed)
    for _ in range(most):
        yield match
        if match.outcome:
            return
        match.play(match.to_act[0], rng.choice(match.legal(match.to_act[0])))


def after(game, count, seed=0):
    *_, match = positions(game, seed, count)
    return match


@each_game
def test_all_lies_within_the_picture_and_each_move_can_be_told_from_the_others(game):
    for match in positions(game, most=40):
        for seat, language in [(None, "de"), (0, "en"), *[(s, "en") for s in match.to_act[:1]]]:
            picture = drawn(match, seat, language)
            for piece in picture.pieces:
                assert piece.size[0] / 2 <= piece.x <= picture.width - piece.size[0] / 2, piece.id
                assert piece.size[1] / 2 <= piece.y <= picture.height - piece.size[1] / 2, piece.id
            legal = () if seat is None else match.legal(seat)
            ways = {(type(e), *sorted(picture.ties.get(e, ())), *picture.picks[e]) for e in legal}
            assert len(ways) == len(legal)


@pytest.mark.slow
@pytest.mark.parametrize("game", trials.GAMES, ids=repr)
def test_the_kit_passes_it(game):
    check_game(game, examples=3, max_events=80)


def test_nine_seats_and_52_cards_fit_a_phone_in_lettering_that_can_be_read():
    for match in positions(trials.Shedding(9)):
        picture = drawn(match, 4)
        assert picture.height <= 1150  # At 360 pixels it is less than 560 high.
        sizes = re.findall(r'font-size="([\d.]+)"', "".join(p.art for p in picture.pieces))
        assert min(map(float, sizes)) >= 24
    assert sum(piece.id.startswith("card-") for piece in picture.pieces) == 52


def test_the_viewer_sits_at_the_bottom_and_play_goes_clockwise():
    pieces = by_id(drawn(Match(trials.Shedding(6)), 4))
    own, left, *across, right = [pieces[f"seat-{seat % 6}"] for seat in range(4, 10)]
    assert own.y > left.y == right.y > across[0].y == across[-1].y
    assert [each.x for each in across] == sorted(each.x for each in across)
    assert left.x < own.x < right.x
    assert (pieces["turn"].x, pieces["at-hand-0"].label) == (
        across[0].x,
        "Player 1's hand: 9 cards",
    )


def test_no_id_label_or_art_depends_on_a_card_that_is_unseen():
    match = after(Hearts(), 11)
    for seat in range(4):
        unseen = [
            card for other in range(4) if other != seat for card in match.state.table.hand[other]
        ]
        passed = {
            card
            for entry in match.entries
            if entry.by == seat
            for card in getattr(entry.event, "cards", ())
        }
        assert {id for id in by_id(drawn(match, seat)) if id[5:] in set(unseen) - passed} == set()
    assert not any(id[5:] in set(Card) for id in by_id(drawn(Match(Hearts()), None)))


def test_a_card_keeps_its_id_and_an_unseen_one_flies_from_its_place():
    match = after(Hearts(), 4)
    (seat,) = match.to_act
    before = by_id(drawn(match, seat))["card-2C"]
    match.play(seat, match.legal(seat)[0])
    assert by_id(drawn(match, seat))["card-2C"].y < before.y
    other = by_id(drawn(match, (seat + 1) % 4))
    assert other["card-2C"].origin[0] == pytest.approx(other[f"at-hand-{seat}"].x, abs=1)
    match = after(Cheat(3), 1)
    pieces = by_id(drawn(match, 1))
    (gone,) = [p for id, p in pieces.items() if id.startswith("gone-") and p.origin[1] < p.y]
    assert (gone.x, gone.y) == pytest.approx((pieces["at-claim"].x, pieces["at-claim"].y), abs=1)


def test_equal_cards_will_do_for_each_other():
    match = Match(Cheat(2), seed=0)
    picture = drawn(match, 0)
    copies = [piece for piece in picture.pieces if piece.like]
    assert copies
    assert all(by_id(picture)[piece.like].label == piece.label for piece in copies)


def test_a_move_is_tied_to_its_card_and_player_and_a_guess_is_picked():
    match = Match(trials.Whodunit(3), seed=1)
    picture = drawn(match, 0)
    event = next(event for event in match.legal(0) if event.guess)
    assert picture.ties[event] == [f"at-hand-0-{event.card}-0", f"seat-{event.target}"]
    assert picture.picks[event] == [("Guess", "butler")]
    assert picture.hint == "Question: tap a card and a player."


@pytest.mark.parametrize(
    ("game", "event", "touches"),
    [
        (ConnectFour(), Drop(2), ["board-column-2"]),
        (trials.Stacking(), trials.Drop(3), ["board-column-2"]),
        (noughts.TicTacToe(), noughts.Mark(5), ["rows-5"]),
        (trials.Leapfrog(), trials.Hop(16, 13), ["pond-16-F", "pond-13"]),
    ],
    ids=lambda each: getattr(each, "name", ""),
)
def test_a_move_on_a_board_is_tied_to_what_it_changes(game, event, touches):
    assert drawn(Match(game), 0).ties[event] == touches


def test_a_peek_is_drawn_for_the_one_who_peeks():
    match = Match(trials.Whodunit(3), seed=3)
    peek = next(event for event in match.legal(0) if event.guess is None)
    seen = match.state.table.hand[peek.target]
    match.play(0, peek)
    id = f"at-hand-{peek.target}-{seen[0]}-0"
    assert [id in by_id(drawn(match, seat)) for seat in (0, 3 - peek.target, None)] == [
        True,
        False,
        False,
    ]


def on_show(match, seat, event, paces=1.5):
    """The table that a spectator is shown after that move, which stays for so long."""
    referee = Referee(match, now=0, pace=1, deadline=None)
    referee.advance(100)
    referee.submit(seat, event, 100)
    first = referee.snapshot(None).view.table
    referee.advance(99.9 + paces)
    assert referee.snapshot(None).view.table == first
    assert not any(referee.snapshot(each).legal for each in range(match.game.seats))
    referee = Referee.loads(referee.dumps(), game=type(match.game))
    referee.advance(100 + paces)
    assert referee.snapshot(None).view.table != first
    return first


def test_a_full_trick_both_bids_and_a_showdown_stay_in_sight():
    match = after(Hearts(), 7)
    assert all(on_show(match, match.to_act[0], match.legal(match.to_act[0])[0]).trick)
    match = after(Goofspiel(2), 1)
    assert all(on_show(match, 1, match.legal(1)[0]).bid)
    match = Match(LiarsDice(2))
    match.play(0, Bid(1, 1))
    assert [len(dice.pieces) for dice in on_show(match, 1, Call(), paces=3).dice] == [5, 5]


def test_a_replay_has_a_picture_of_the_full_trick():
    page = pictures.replay(after(Hearts(), 8))
    data = json.loads(re.search(r'id="replay">(.*?)</script>', page)[1])
    ids = [[data["stock"][each]["id"] for each in step["picture"][3]] for step in data["seen"][0]]
    assert max(sum(id.startswith("card-") for id in own) for own in ids) == 4


def test_an_author_sets_a_label_a_colour_and_where_a_place_lies():
    @frozen
    class Laid(trials.Heap):
        stock: Annotated[Hidden[Pile[int]], Look("Talon", lies="top", colour="#a12")] = Pile([1])
        rounds: Annotated[Public[int], Look(lies="nowhere")] = 0

    class Game(trials.core.SimpleGame[Laid]):
        name, seat_range, chart = "laid", range(2, 3), trials.Shedding.chart
        make_outcome = trials.Shedding.make_outcome

        def make_table(self):
            return Laid((Pile(), Pile()), (0, 0))

    match = Match(Game())
    pieces = by_id(drawn(match, 0))
    assert pieces["at-stock"].y < pieces["at-played"].y
    assert ("#a12" in pieces["at-stock"].art, "at-rounds" in pieces) == (True, False)
    words = text.describe(match, match.view(0))
    assert ("Talon: 1 card" in words, "Rounds" in words) == (True, False)


@frozen
class Upright(trials.core.Table):
    board: Public[tuple[tuple[int, ...], ...]]
    turn: Public[int] = 0


@pytest.mark.parametrize("by_column", [False, True])
def test_a_board_that_is_kept_by_column_or_from_the_bottom_stands_upright(by_column):
    def drop(rules, table, seat, event):
        columns = list(map(list, table.board if by_column else zip(*table.board, strict=True)))
        column = columns[event.column - 1]
        column[column.index(0)] = seat + 1
        board = tuple(map(tuple, columns if by_column else zip(*columns, strict=True)))
        return Upright(board, 1 - seat)

    class Game(trials.core.SimpleGame[Upright]):
        name, seat_range, make_outcome = "upright", range(2, 3), trials.Stacking.make_outcome
        row = trials.on(trials.TURN, trials.Drop).do(drop)
        chart = trials.Chart(
            row.to(trials.OVER, when=lambda r, t: all(map(any, t.board))).to(trials.TURN),
            rulebook=trials.RULES,
        )

        def make_table(self):
            return Upright(((0,) * 6,) * 7 if by_column else ((0,) * 7,) * 6)

    match, usual = Match(Game()), Match(trials.Stacking())
    for each in (match, usual):
        each.play(0, trials.Drop(2))
    assert text.describe(match, match.view(1)) == text.describe(usual, usual.view(1))
    assert drawn(match, 1).ties == drawn(usual, 1).ties


def test_a_square_is_not_tied_to_a_move_that_counts_in_another_way():
    class Mirrored(noughts.TicTacToe):
        def make_view(self, state, seat):
            return noughts.View(rows=super().make_view(state, seat).rows[::-1])

    picture = drawn(Match(Mirrored()), 0)
    assert (picture.ties, picture.picks[noughts.Mark(0)]) == ({}, [("Cell", "0")])


def test_a_view_with_lists_within_it_is_still_told_and_drawn():
    @frozen
    class Listed(trials.core.View):
        marks: tuple[dict[str, list[int]], ...]
        seen: frozenset

    class Game(
        trials.core.Game[trials.core.Rules, noughts.Board, noughts.Mark, Listed, trials.Outcome]
    ):
        name, seat_range, chart = "listed", range(2, 3), noughts.TicTacToe.chart
        make_outcome = noughts.TicTacToe.make_outcome

        def make_view(self, state, seat):
            return Listed(({"x": [state.table.cells.find("X")]},), frozenset())

    match = after(Game(), 1)
    assert "at-marks" in by_id(drawn(match, 0))
