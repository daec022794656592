import pytest
from support import dealt

from tabletop_rules import CHANCE, IllegalEvent, Match, create, text
from tabletop_rules.machines.blame_the_cat import Draw
from tabletop_rules.variants.black_cat import MovedHats, PlayOff


def test_the_card_that_a_loose_command_picks_does_not_follow_from_the_public_prompt(monkeypatch):
    monkeypatch.setattr(Match, "prompt", "the same")
    matches = [dealt("2S 3S", "2D 3D", "2H 3H", "4H 5H 6H 4C") for _ in range(30)]
    assert {text.parse(m, 0, "trade a spade with East").card for m in matches} == {"2S", "3S"}


@pytest.mark.parametrize("thing", [Draw, {"type": "draw"}])
def test_what_is_no_event_is_told_how_to_become_one(thing):
    match = Match(create("blame-the-cat"), auto_chance=False)
    with pytest.raises(IllegalEvent, match="event_from_data"):
        match.play(CHANCE, thing)


def test_create_takes_variants_as_people_type_them():
    for typed in ("moved-hats=3", "Moved-Hats=count= 3"):
        assert create("black-cat", variants=["play-off", typed]).variants == (
            MovedHats(3),
            PlayOff(),
        )
