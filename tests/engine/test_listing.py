"""`moving`, `one_of` and `among` list events, and `legal` is always just what `apply` takes."""

import copy
import pickle
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, product
from random import Random
from typing import Annotated, Literal

import attrs
import pytest
from attrs import field, frozen, validators
from hearts import Hearts
from hypothesis import given
from hypothesis import strategies as st
from little import DEALING, FIRST, OVER, Deal, Gem, Go, little
from support import dealt, played_out, racing

from tabletop_rules import CHANCE, Match, core
from tabletop_rules.core import ChartError, Pile, Public, SeatNumber, Variant, guard, on, one_of
from tabletop_rules.machines import black_cat as bc
from tabletop_rules.machines import blame_the_cat as btc
from tabletop_rules.pieces import Card

RUBY, JADE, OPAL, ONYX = Gem


@frozen
class Table(core.Table):
    hand: core.Private[Pile[Gem]] = (Pile([RUBY, JADE]), Pile([OPAL]), Pile())
    played: Public[Pile[Gem]] = Pile()
    most: Public[int] = 2


@frozen
class Play(core.Event):
    card: Gem
    target: SeatNumber
    guess: Gem


@frozen
class Give(core.Event):
    card: Gem
    to: SeatNumber


@frozen
class Bid(core.Event):
    low: int
    high: int


def legal(game):
    return game.legal(game.initial(), 0)


def refusal(game, event):
    return game.check(game.initial(), 0, event)


def up_to_most(rules, table, seat):
    return (number for number in range(table.most + 1))


def test_moving_moves_the_field_that_it_is_told():
    game = little(Table(), on(FIRST, Play).moving("hand", to="played", piece="card").to(OVER))
    assert legal(game) == tuple(Play(*each) for each in product([RUBY, JADE], range(3), Gem))
    assert refusal(game, Play(ONYX, 1, RUBY)).text == "You do not have that."
    assert game.apply(game.initial(), 0, Play(JADE, 1, RUBY)).table.played == Pile([JADE])


def test_it_does_not_guess_between_two_fields_of_the_piles_type():
    with pytest.raises(ChartError, match="could move 'card' or 'guess'"):
        little(Table(), on(FIRST, Play).moving("hand", to="played").to(OVER))


def test_it_finds_the_one_field_of_the_piles_type_wherever_that_is():
    game = little(Table(), on(FIRST, Give).moving("hand", to="played").to(OVER))
    assert game.apply(game.initial(), 0, Give(RUBY, 2)).table.played == Pile([RUBY])


def test_a_seat_is_no_piece_even_among_numbers():
    @frozen
    class Numbers(core.Table):
        hand: core.Private[Pile[int]] = (Pile([7]),) * 3

    @frozen
    class Hand(core.Event):
        card: int
        to: SeatNumber

    row = on(FIRST, Hand).moving("hand", to=lambda r, t, s, event: ("hand", event.to))
    assert legal(little(Numbers(), row.to(OVER))) == (Hand(7, 0), Hand(7, 1), Hand(7, 2))


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        (lambda: on(FIRST, Give).moving("hand", to="played", piece="gem"), "one of the fields"),
        (lambda: on(FIRST, Give).moving("hand", to="played", rule="X"), "unknown rule 'X'"),
        (lambda: on(FIRST, Go).moving("hand", to="played"), "needs a field"),
        (lambda: on(FIRST, Bid).among(low=up_to_most), r"add .among\(high=...\)"),
        (lambda: on(FIRST, Bid).among(lo=up_to_most), "lists 'lo', which is no field"),
        (lambda: on(FIRST, Bid).among(), "a function for each field"),
        (lambda: on(FIRST, Bid).given(one_of("R", "No.")), "name of the event's field"),
        (lambda: on(FIRST, Deal).among(gem=lambda *_: [5]), "fits no Deal"),
    ],
)
def test_a_slip_in_listing_is_named(row, problem):
    with pytest.raises(ChartError, match=problem):
        legal(little(Table(), row().to(OVER)))


def test_its_guard_has_the_rule_and_the_place_that_it_is_given():
    not_oneself = guard("R", "Not to yourself.")(lambda r, t, seat, give: give.to != seat)
    row = on(FIRST, Give).given(not_oneself).moving("hand", to="played", rule="S", text="No.")
    chart = core.Chart(row.to(OVER), rulebook={"R": "One.", "S": "Another."})
    game = little(Table(), on(FIRST, Go).to(OVER), chart=chart)
    assert [refusal(game, Give(ONYX, to)).text for to in (0, 1)] == ["Not to yourself.", "No."]
    assert refusal(game, Give(ONYX, 1)).rule == "S"


def test_a_row_lists_each_field_even_with_a_generator_and_refuses_other_values():
    rises = guard("R", "Rise.")(lambda rules, table, seat, bid: bid.low < bid.high)
    row = on(FIRST, Bid).among(low=up_to_most, high=up_to_most).given(rises)
    game = little(Table(), row.to(OVER))
    assert legal(game) == (Bid(0, 1), Bid(0, 2), Bid(1, 2))
    assert refusal(game, Bid(1, 3)).text == "That is not one of the choices."


def test_one_guard_lists_several_fields_and_another_narrows_one():
    in_range = one_of("R", "Too much.", "low", "high")(up_to_most)
    is_odd = one_of("R", "Odd only.", "high")(lambda rules, table, seat: [1, 3])
    game = little(Table(), on(FIRST, Bid).given(in_range, is_odd).to(OVER))
    assert legal(game) == (Bid(0, 1), Bid(1, 1), Bid(2, 1))
    assert [refusal(game, Bid(0, high)).text for high in (2, 3)] == ["Odd only.", "Too much."]


def test_a_guard_that_looks_at_the_seat_or_hides_its_look_is_asked_each_time():
    def hides(rules, table, seat, deal):
        try:
            return deal.gem in table.hand[seat]
        except Exception:
            return True

    def by_seat(rules, table, seat, deal):
        return deal.gem is list(Gem)[seat]

    both = core.Phase("both", lambda rules, table: (0, 1), "R", race=True)
    found = []
    for test in (hides, by_seat):
        game = little(Table(), on(both, Deal).given(guard("R", "No.")(test)).to(OVER))
        found += [[deal.gem for deal in game.legal(game.initial(), seat)] for seat in (0, 1)]
    assert found == [[RUBY, JADE], [OPAL], [RUBY], [JADE]]


def test_an_event_that_its_class_refuses_is_not_listed():
    @frozen
    class Even(core.Event):
        number: int = field(validator=validators.in_([0, 2]))

    game = little(Table(), on(FIRST, Even).among(number=up_to_most).to(OVER))
    assert legal(game) == (Even(0), Even(2))


def test_a_move_runs_the_tables_own_checks():
    @frozen
    class Checked(core.Table):
        deck: Public[Pile[Gem]] = Pile(Gem)
        out: Public[Pile[Gem]] = field(default=Pile(), validator=validators.max_len(0))

    game = little(Checked(), on(DEALING, Deal).moving("deck", to="out").to(OVER))
    with pytest.raises(ValueError, match="Length of 'out'"):
        game.apply(game.initial(), CHANCE, Deal(RUBY))
    with pytest.raises(ValueError, match="Length of 'out'"):
        core.move(Checked(), "deck", "out")


@frozen
class Meld(core.Event):
    gems: Annotated[Pile[Gem], range(1, 4)]


@frozen
class Heap(core.Table):
    heap: Public[Pile[Gem]] = Pile()
    played: Public[Pile[Gem]] = Pile()


MELDING = little(Heap(), on(FIRST, Meld).moving("heap", to="played").to(OVER))


@given(st.lists(st.sampled_from(Gem), max_size=9))
def test_the_handfuls_of_a_pile_are_a_tuple_however_they_are_read(gems):
    def listed():
        return MELDING.legal(core.State("first", Heap(Pile(gems))), 0)

    every = (each for size in (1, 2, 3) for each in combinations(Pile(gems), size))
    plain = tuple(map(Meld, dict.fromkeys(every)))
    assert tuple(listed()[at] for at in range(-len(plain), len(plain))) == plain + plain
    reads = [
        *(len, bool, list, set, hash, repr, copy.copy, copy.deepcopy),
        *(
            lambda t: t == plain,
            lambda t: plain == t,
            lambda t: plain != t,
            lambda t: t == listed(),
        ),
        *(lambda t: t + plain, lambda t: plain + t, lambda t: t + listed(), lambda t: 2 * t),
        *(lambda t: t[1:3], lambda t: [*reversed(t)], lambda t: (lambda *each: each)(*t)),
        *(lambda t: Meld([RUBY]) in t, lambda t: t.count(Meld([RUBY]))),
        *(lambda t: isinstance(t, tuple), lambda t: pickle.loads(pickle.dumps(t))),
    ]
    assert [read(listed()) for read in reads] == [read(plain) for read in reads]


PIECES = st.sampled_from(
    [1, 2, 3, "a", "b", RUBY, OPAL, Card("2C"), Card("10C"), (1, 2), Pile([1, 1])]
)


@given(st.lists(PIECES, max_size=5), st.lists(PIECES, max_size=3))
def test_a_pile_is_the_same_whichever_way_its_pieces_came(first, more):
    @frozen
    class Two(core.Table):
        one: Public[Pile[object]]
        other: Public[Pile[object]]

    whole = Pile([*first, *more])
    one_by_one = Pile(first)
    for piece in more:
        one_by_one += [piece]
    moved = core.move(Two(Pile(more), Pile(first)), "one", "other").other
    assert whole == one_by_one == moved == Pile(first) + more
    assert hash(whole) == hash(moved)
    assert whole - more == Pile(first)


def test_a_copy_that_joins_a_pile_is_listed_once_and_is_twice_as_likely():
    table = core.move(Heap(Pile([RUBY, JADE]), Pile([RUBY])), "played", "heap")
    game = little(table, on(DEALING, Deal).moving("heap", to="played").to(OVER))
    assert [(deal.gem, 3 * odds) for deal, odds in game.odds(game.initial())] == [
        (RUBY, 2),
        (JADE, 1),
    ]


def without(base, phase, event, old):
    members = {"name": "without", "game": base}
    members["rechart"] = lambda self, chart: chart.replace_guard(phase, event, old)
    return frozen(type("Without", (Variant,), members))()


def is_listed_just_if_taken(match, seat, events):
    game = match.game
    taken = {event for event in events if not game.check(match.state, seat, event)}
    assert taken == set(events) & set(match.legal(seat))
    return taken


def test_without_a_guard_that_lists_a_field_its_type_does():
    variant = without(btc.BlameTheCat, btc.HUMAN_TURN, btc.Trade, btc.trades_with_human)
    match = dealt("2C 3C", "2D 3D", "2S 3S", "2H 3H 4H 5H", variants=[variant])
    trades = [btc.Trade(target, "2C") for target in range(-1, 6)]
    assert is_listed_just_if_taken(match, 0, trades) == set(trades[1:5])


def test_if_its_type_does_not_then_the_list_still_holds():
    match = racing(3, without(bc.BlackCat, bc.SEARCHING, bc.Run, bc.hat_exists))
    runs = [bc.Run(hat) for hat in range(-1, 7)]
    assert is_listed_just_if_taken(match, 1, runs) == set(runs[1:6])


def test_what_a_row_moves_must_still_be_there():
    variant = without(btc.BlameTheCat, btc.CAT_TURN, btc.Give, btc.gives_own_card)
    match = dealt("2H 3H 4H 5H", "2D 3D", "2S 3S", "2C 3C", variants=[variant], aces="AH AD AS AC")
    assert len(is_listed_just_if_taken(match, 0, [btc.Give(1, card) for card in Card])) == 4


def test_a_rows_own_candidates_still_hold():
    small = guard("R", "Small.")(lambda rules, table, seat, bid: bid.low == bid.high == 1)
    row = on(FIRST, Bid).given(small).among(core.meets(small)(lambda *_: [Bid(1, 1)]))
    game = type(little(Table(), row.to(OVER)))(variants=[without(core.Game, FIRST, Bid, small)])
    assert is_listed_just_if_taken(Match(game), 0, [Bid(1, 1), Bid(2, 2)]) == {Bid(1, 1)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("base", "row", "old"),
    [
        (base, row, old)
        for base in (bc.BlackCat, btc.BlameTheCat)
        for row in base.chart.rows
        for old in row.guards
    ],
    ids=lambda each: getattr(each, "name", str(each)),
)
def test_a_stricter_guard_can_take_the_place_of_any_of_ours(base, row, old):
    same = guard(old.rule, "No.")(lambda *move: old.test(*move))

    @frozen
    class Replacing(Variant):
        name, game = "replacing", base

        def rechart(self, chart):
            chart.replace_guard(row.phase, row.event, old, same)

    game = base(variants=[Replacing()])
    for step in played_out(base(), max_events=60).steps():
        assert set(game.legal(step.before, step.seat)) == set(base().legal(step.before, step.seat))


def test_an_effect_with_attrs_evolve_and_a_subclass_of_the_table_work():
    @frozen
    class More(Table):
        more: Public[int] = 5

    row = on(FIRST, Give).moving("hand", to="played")
    game = little(Table(), row.do(lambda r, table, s, e: attrs.evolve(table, most=9)).to(OVER))
    after = game.apply(core.State("first", More()), 0, Give(RUBY, 1)).table
    assert after == More((Pile([JADE]), Pile([OPAL]), Pile()), Pile([RUBY]), 9)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        Table().most = 1


def test_threads_that_share_a_game_play_what_one_alone_does(monkeypatch):
    def play(seed):
        game, rng = Hearts(), Random(seed)
        state = game.initial()
        while acting := game.to_act(state):
            state = game.apply(state, acting[0], rng.choice([*game.legal(state, acting[0])]))
        return state

    alone = list(map(play, range(8)))
    monkeypatch.setattr("tabletop_rules.core._step.events._MOST_EVENTS", 50)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(play, range(8, 16))) == list(map(play, range(8, 16)))
        assert list(pool.map(play, range(8))) == alone


def test_a_last_field_that_could_be_the_piece_too_is_not_passed_over():
    @frozen
    class Numbers(core.Table):
        hand: core.Private[Pile[int]] = (Pile([1]),) * 3
        pot: Public[Pile[int]] = Pile()

    @frozen
    class Bet(core.Event):
        stake: Annotated[int, range(1, 3)]
        card: Literal[1, 2, 3]

    with pytest.raises(ChartError, match="could move 'stake' or 'card'"):
        little(Numbers(), on(FIRST, Bet).moving("hand", to="pot").to(OVER))


def test_moving_takes_a_place_with_its_seat():
    game = little(Table(), on(FIRST, Deal).moving(("hand", 1), to=("hand", 2)).to(OVER))
    assert legal(game) == (Deal(OPAL),)
    assert game.apply(game.initial(), 0, Deal(OPAL)).table.hand[1:] == (Pile(), Pile([OPAL]))


def test_several_pieces_are_a_pile_and_are_listed_as_one():
    @frozen
    class Lay(core.Event):
        gems: Annotated[tuple[Gem, ...], range(2, 3)]

    with pytest.raises(ChartError, match="make 'gems' a Pile"):
        little(Table(), on(FIRST, Lay).moving("hand", to="played").to(OVER))
    with pytest.raises(ChartError, match="by the values that it has"):
        legal(little(Table(), on(FIRST, Meld).among(gems=lambda *_: [(ONYX, JADE)]).to(OVER)))


def test_a_mix_of_flags_and_a_run_of_letters_are_no_choices():
    @frozen
    class Pick(core.Event):
        flag: re.RegexFlag

    @frozen
    class Say(core.Event):
        letter: str

    letters = on(FIRST, Say).among(letter=lambda rules, table, seat: "abc"[: table.most])
    game = little(Table(), on(FIRST, Pick).to(OVER), letters.to(OVER))
    events = [Pick(re.I), Pick(re.I | re.M), Say("a"), Say("ab"), Say("")]
    assert is_listed_just_if_taken(Match(game), 0, events) == {Pick(re.I), Say("a")}


@pytest.mark.parametrize("sealed", [False, True])
@pytest.mark.parametrize(
    "who",
    [
        lambda rules, table: (s for s in range(3) if table.hand[s]),
        lambda rules, table: iter([0, 1]),
    ],
)
def test_who_may_give_an_iterator(who, sealed):
    both = core.Phase("both", who, "R", race=not sealed, sealed=sealed)
    match = Match(little(Table(), on(both, Go).to(OVER)))
    assert match.to_act == match.game.to_act(match.state) == (0, 1)
    match.play(1, Go())
    assert match.to_act == ((0,) if sealed else ())


def test_piles_differ_by_what_is_unseen_and_can_be_doubled():
    for seen in (Pile([1]), Pile([1, 1]), Pile([1, 1]) - [1, 1]):
        assert seen != Pile(seen, 2) != seen
        assert (seen == Pile(seen, 2), Pile(seen, 2) == seen) == (False, False)
    assert repr(Pile([2, 1]) * 2) == repr(2 * Pile([2, 1])) == "Pile([1, 1, 2, 2])"


def test_attrs_can_copy_a_snapshot_with_handfuls():
    match = Match(little(Heap(Pile([RUBY])), on(FIRST, Meld).moving("heap", to="played").to(OVER)))
    assert list(attrs.asdict(match.snapshot(0))["legal"]) == [{"gems": Pile([RUBY])}]


def test_one_games_pieces_do_not_turn_up_in_anothers_feed():
    def moved(kind, piece):
        fields = {"heap": Public[Pile[kind]], "played": Public[Pile[kind]]}
        table = frozen(type("Table", (core.Table,), {"__annotations__": fields}))
        row = on(FIRST, Go).do(lambda r, table, s, e: core.move(table, "heap", "played"))
        match = Match(little(table(Pile([piece]), Pile()), row.to(OVER)))
        match.play(0, Go())
        return match.feed()[1].pieces[0]

    assert moved(int, 1) == 1
    assert moved(bc.Find, bc.Find(1)) is bc.Find(1)
