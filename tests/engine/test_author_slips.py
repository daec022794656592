"""An author's likely slip gets a `ChartError` that says what to change."""

from dataclasses import dataclass

import pytest
from attrs import frozen
from little import DEALING, FIRST, OVER, Deal, Gem, Go, little

from tabletop_rules import Match, UsageError, bots, core, text
from tabletop_rules.core import ChartError, Hidden, Outcome, Phase, Pile, Private, Public, move, on


@frozen
class Table(core.Table):
    hand: Private[Pile[Gem]] = (Pile(),) * 3
    deck: Hidden[Pile[Gem]] = Pile(Gem)


def test_a_bare_seat_is_no_tuple_of_winners():
    game = little(Table(), on(FIRST, Go).to(OVER), make_outcome=lambda *_: Outcome(0, "won"))
    with pytest.raises(ChartError, match="winners are a tuple"):
        game.outcome(game.apply(game.initial(), 0, Go()))


def test_nor_is_it_in_a_variants_outcome():
    game = little(Table(), on(FIRST, Go).to(OVER))

    class Decider(core.Variant):
        name = "decider"
        game = core.Game

        def make_outcome(self, rules, table):
            return Outcome(0, "won")

    game = type(game)(variants=[Decider()])
    with pytest.raises(ChartError, match="winners are a tuple"):
        game.outcome(game.apply(game.initial(), 0, Go()))


def simulated(game):
    bots.simulate(game, games=1, workers=1)


@pytest.mark.parametrize("use", [Match, simulated, lambda game: game.to_act(game.initial())])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_bare_seat_is_no_tuple_of_seats_to_act(seat, use):
    game = little(Table(), on(Phase("bare", lambda *_: seat, "R"), Go).to(OVER))
    with pytest.raises(ChartError, match="'bare' must give a tuple"):
        use(game)


@pytest.mark.parametrize("use", [lambda game: Match(game).play(0, Go()), simulated])
def test_an_effect_that_returns_nothing_is_named(use):
    game = little(Table(), on(FIRST, Go).do(lambda *_: None).to(OVER))
    with pytest.raises(ChartError, match="'go' in 'first' returns no table"):
        use(game)


@pytest.mark.parametrize("hand", [Pile(), [Pile()] * 3])
def test_a_field_for_each_seat_must_be_a_tuple(hand):
    game = little(Table(hand), on(DEALING, Deal).moving("deck", to="hand").to(OVER))
    with pytest.raises(ChartError, match=f"'hand' is a {type(hand).__name__}, .* Make it a tuple"):
        Match(game)


def test_a_place_that_is_a_list_or_has_no_such_seat():
    with pytest.raises(ChartError, match="'deck' is a list"):
        move(Table(deck=[]), "deck", ("hand", 0))
    with pytest.raises(ChartError, match="no seat 3"):
        move(Table(), "deck", ("hand", 3))


@frozen
class Grab(core.Event):
    gems: Pile[Gem]


@pytest.mark.parametrize("answer", [None, 1, ["hand", 0], Pile(Gem)])
@pytest.mark.parametrize("event", [Deal(Gem.RUBY), Grab(Pile([Gem.RUBY]))])
def test_a_function_that_gives_a_move_no_place_is_named_with_its_row(event, answer):
    def somewhere(*_):
        return answer

    row = on(FIRST, type(event))
    no_source = little(Table(), row.moving(somewhere, to="hand").to(OVER))
    no_target = little(Table(), row.moving("deck", to=somewhere).to(OVER))
    named = f"'somewhere' of the row 'first, {event.type}' returns .*, which is no place"
    with pytest.raises(ChartError, match=named):
        no_source.legal(no_source.initial(), 0)
    for game in no_source, no_target:
        with pytest.raises(ChartError, match=named):
            Match(game).play(0, event)


@pytest.mark.parametrize("place", [None, 1, (), ("hand",), ("hand", None), (None, 0)])
def test_what_has_not_the_shape_of_a_place_is_a_chart_error(place):
    with pytest.raises(ChartError, match="is no place on the table"):
        move(Table(), "deck", place)
    game = little(Table(), on(DEALING, Deal).moving("deck", to=lambda *_: place).to(OVER))
    with pytest.raises(ChartError, match="is no place on the table"):
        Match(game)


def test_what_a_game_has_not_set_is_named():
    class Bare(core.SimpleGame[Table]):
        name = "bare"

        def make_table(self): ...

        def make_outcome(self, table): ...

    with pytest.raises(ChartError, match="must set seat_range and chart"):
        Bare()


def test_a_piece_is_read_and_typed_by_its_own_name():
    @frozen
    class Card:
        rank: int
        gem: Gem

        def __str__(self):
            return f"{self.gem} {self.rank}"

    @frozen
    class Cards(core.Table):
        row: Public[Pile[Card]] = Pile([Card(1, Gem.RUBY), Card(2, Gem.RUBY)])
        taken: Public[Pile[Card]] = Pile()

    @frozen
    class Take(core.Event):
        card: Card

    match = Match(little(Cards(), on(FIRST, Take).moving("row", to="taken").to(OVER)))
    assert text.parse(match, 0, "take ruby 2") == Take(Card(2, Gem.RUBY))
    assert "Row: ruby 1 / ruby 2" in text.describe(match, match.view(0))

    @frozen
    class Meld(core.Event):
        cards: Pile[Card]

    match = Match(little(Cards(), on(FIRST, Meld).moving("row", to="taken").to(OVER)))
    for line in ("meld ruby 2 ruby 1", "meld ruby 2, ruby 1", "meld ruby 1 / ruby 2"):
        assert text.parse(match, 0, line) == Meld(Cards().row)


def test_a_list_of_winners_will_do():
    game = little(Table(), on(FIRST, Go).to(OVER), make_outcome=lambda *_: Outcome([0], "won"))
    match = Match(game)
    match.play(0, Go())
    assert match.outcome == Outcome((0,), "won")


def test_a_seat_range_that_is_no_range_gets_a_warning():
    with pytest.warns(UserWarning, match=r"write range\(2, 5\)"):
        game = little(Table(), on(FIRST, Go).to(OVER), seat_range=(2, 4))
    with pytest.warns(UserWarning, match="no range"), pytest.raises(UsageError, match="2 or 4"):
        type(game)(3)


def test_a_dataclass_is_no_piece():
    @dataclass(frozen=True)
    class Card:
        rank: int

    with pytest.raises(ChartError, match="@frozen from attrs"):
        Pile([Card(1), Card(2)])


def test_a_variant_names_its_games_class_and_adds_its_rows():
    with pytest.raises(ChartError, match="the game's class, not its name"):
        type("Named", (core.Variant,), {"name": "named", "game": "little"})

    class Returning(core.Variant):
        name = "returning"
        game = core.Game

        def rechart(self, chart):
            return on(FIRST, Deal).to(OVER)

    with pytest.raises(ChartError, match=r"chart\.add"):
        type(little(Table(), on(FIRST, Go).to(OVER)))(variants=[Returning()])


@pytest.mark.parametrize("name", ["when", "count"])
def test_a_sentences_function_takes_no_event(name):
    with pytest.raises(ChartError, match=rf"{name} must take \(rules, table\) alone"):
        on(FIRST, Go).says("{who} goes.", **{name: lambda rules, table, seat, event: True})
