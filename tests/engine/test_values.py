import copy
import pickle
from enum import IntEnum

import attrs
import pytest
from attrs import field, frozen
from hearts import Point
from support import racing
from trials import Bazaar, Goods, Lot, Offer

import tabletop_rules
from tabletop_rules import CHANCE, IllegalEvent, RecordError, TabletopError, create, to_data
from tabletop_rules.core import Event, Table, evolve
from tabletop_rules.machines.black_cat import BlackCat, Run
from tabletop_rules.variants.black_cat import MovedHats, PlayOff


class Size(IntEnum):
    SMALL = 1


@frozen
class Spot:
    x: int
    y: int = 0


@frozen
class PutDown(Event):
    spot: Spot
    pair: tuple[int, str]
    size: Size
    face_up: bool = False


GOOD = {"spot": {"x": 1}, "pair": [2, "a"], "size": 1}


def test_chance_is_no_number_and_no_text():
    assert CHANCE not in [*range(-9, 9), "chance", None]
    assert (to_data(CHANCE), repr(CHANCE)) == ("chance", "CHANCE")
    assert pickle.loads(pickle.dumps(CHANCE)) is CHANCE


def test_our_errors_derive_from_ours_and_from_a_built_in():
    for name in ("IllegalEvent", "RecordError", "StalePrompt", "UsageError"):
        assert {TabletopError, ValueError} < set(getattr(tabletop_rules, name).__mro__)
    refusal = pickle.loads(pickle.dumps(IllegalEvent("BC-7", "No.")))
    assert to_data([refusal]) == [{"rule": "BC-7", "text": "No."}]


def test_an_events_fields_get_their_types():
    event = PutDown(**GOOD)
    assert event == PutDown(Spot(1, 0), (2, "a"), Size.SMALL, False)
    assert to_data(event) == {
        **GOOD,
        "type": "put_down",
        "spot": {"x": 1, "y": 0},
        "face_up": False,
    }


@pytest.mark.parametrize(
    ("wrong", "why"),
    [
        ({"spot": {"x": True}}, "spot: x: expected a whole number, not true"),
        ({"spot": Spot("1")}, "spot: x: expected a whole number, not '1'"),
        ({"spot": {"x": 1.0}}, "expected a whole number"),
        ({"spot": {"x": 2**53}}, "too large"),
        ({"spot": {"x": -(2**53)}}, "too large"),
        ({"spot": {"z": 1}}, "unknown key 'z'; allowed: x, y"),
        ({"spot": {}}, "the key 'x' is missing"),
        ({"spot": None}, "expected an object, not null"),
        ({"pair": "2a"}, "expected a list"),
        ({"pair": [2]}, "a list of 2, not of 1"),
        ({"pair": [2, 3]}, "expected text"),
        ({"size": True}, "expected a whole number"),
        ({"size": 2}, "not a known size; use one of 1"),
        ({"face_up": 1}, "true or false"),
    ],
)
def test_a_field_of_the_wrong_type_is_refused(wrong, why):
    with pytest.raises(RecordError, match=why):
        PutDown(**GOOD | wrong)


def test_the_limits_on_numbers_and_lists_are_exact():
    assert Run(2**53 - 1).hat == 2**53 - 1
    read = BlackCat().event_from_data
    assert len(read({"type": "lay_out", "row": ["bacon"] * 10_000}).row) == 10_000
    with pytest.raises(RecordError, match="too long"):
        read({"type": "lay_out", "row": ["bacon"] * 10_001})


def test_an_event_cannot_name_its_seat():
    with pytest.raises(RecordError, match="unknown key 'seat'"):
        BlackCat().event_from_data({"type": "run", "hat": 1, "seat": 2})


def test_to_data_sorts_sets_and_refuses_what_has_no_form():
    assert to_data({"a": frozenset("cab")}) == {"a": ["a", "b", "c"]}
    with pytest.raises(ValueError, match="A object has no form"):
        to_data(object())


def test_values_are_frozen_even_when_copied_quickly():
    match = racing()
    for value, name in [(match.state.table, "row"), (match.view(), "row"), (Run(1), "hat")]:
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, name, 0)


def test_evolve_agrees_with_attrs():
    @frozen
    class Checked:
        size: int = field(converter=abs)

    @frozen(cache_hash=True)
    class Hashed:
        size: int

    hash(hashed := Hashed(1))
    assert evolve(Spot(1, 2), y=5) == Spot(1, 5)
    assert evolve(Checked(1), size=-2) == Checked(2)
    assert hash(evolve(hashed, size=2)) == hash(Hashed(2))
    with pytest.raises(RecordError):
        evolve(Run(1), hat="2")
    with pytest.raises(TypeError, match="'z'"):
        evolve(Spot(1), z=1)


def test_a_table_keeps_one_extra_of_each_class():
    table = Table(extras=(Spot(1), Size.SMALL)).with_extra(Spot(2))
    assert (table.extra(Spot), table.extra(Size)) == (Spot(2), Size.SMALL)
    with pytest.raises(ValueError, match="keeps a Run"):
        table.extra(Run)


def test_games_with_the_same_rules_are_equal_however_they_are_made():
    game = BlackCat(4, [PlayOff(), MovedHats(3)])
    data = [{"name": " Moved-Hats", "count": 3}, {"name": "play-off"}]
    assert {game} == {create("Black-Cat ", 4, data), copy.deepcopy(game)}
    assert game not in (BlackCat(5, game.variants), BlackCat(4), "black-cat")
    assert repr(game) == "BlackCat(seats=4, variants=[MovedHats(count=3), PlayOff()])"


@pytest.mark.parametrize("seat", [-1, 3, True, "1", 1.0])
def test_only_a_seat_or_a_spectator_has_a_view(seat):
    match = racing()
    with pytest.raises(ValueError, match="seats are 0 to 2"):
        match.view(seat)
    with pytest.raises(ValueError, match="seats are 0 to 2"):
        match.game.reports_of(match.steps()[0], seat)


def test_a_refusal_made_with_keywords_can_be_pickled():
    assert str(pickle.loads(pickle.dumps(IllegalEvent(rule="BC-7", text="No.")))) == "No. (BC-7)"


@pytest.mark.parametrize(
    ("seats", "quoted"), [(2**64 - 1, str(2**64 - 1)), (2**64, "a huge number")]
)
def test_an_error_quotes_a_number_of_up_to_64_bits(seats, quoted):
    with pytest.raises(ValueError, match=f"not {quoted}$"):
        BlackCat(seats)


@pytest.mark.parametrize("data", [{}, {"hat": 1}, ["type"], "type", None])
def test_event_data_is_an_object_with_a_type(data):
    with pytest.raises(RecordError, match="expected an object with the key 'type'"):
        BlackCat().event_from_data(data)


def test_a_wrong_value_in_a_mapping_is_a_record_error():
    @frozen
    class Tally(Event):
        marks: dict[str, int]

    with pytest.raises(RecordError, match="marks: expected a whole number, not '1'"):
        Tally({"a": "1"})


def test_evolve_runs_init_if_any_one_field_needs_it():
    @frozen
    class Mixed:
        plain: int
        size: int = field(converter=abs)

    @frozen
    class Stamped:
        stamp: object = field(init=False, factory=object)

    @frozen
    class Private:
        _size: int

    assert evolve(Mixed(0, 1), size=-2).size == 2
    assert evolve(old := Stamped()).stamp is not old.stamp
    assert evolve(Private(1), size=2) == Private(2)


def test_a_literal_and_an_enum_of_numbers_are_read_back_or_refused_in_words():
    lot = Lot(Goods.SPICE, 2)
    assert Bazaar().event_from_data(to_data(Offer(lot))) == Offer(lot)
    with pytest.raises(
        RecordError, match="direction: expected one of nowhere, left, across, right"
    ):
        Point("up")
