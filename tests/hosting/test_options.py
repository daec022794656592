"""A game's options, in each lobby."""

import pytest
from chat import Chat
from cheat import Cheat
from goofspiel import Goofspiel
from trials import Bazaar

from tabletop_rules import UsageError
from tabletop_rules.live import Refused, Room, Screen

GAMES = [Goofspiel, Bazaar, Cheat]


def lobby(game):
    room = Room(games=GAMES, pace=0)
    room.open("u1", "Ann", game)
    room.join("u2", "Bo")
    return room


@pytest.fixture
def chat(tmp_path):
    chat = Chat(f"sqlite:///{tmp_path}/chat.db", games=GAMES)
    yield chat
    chat.host.close()


def test_a_room_plays_with_its_options_and_keeps_them_for_a_rematch():
    room = lobby("goofspiel")
    room.set_options("u2", {"cards": 5})
    (option,) = Screen(room, ["u1"]).lobby.options
    assert (option.label, option.value, option.low, option.high) == (
        "Cards for each player",
        5,
        1,
        52,
    )
    room.start("u1")
    assert room.match.game == Goofspiel(2, cards=5)
    with pytest.raises(Refused):
        room.set_options("u1", {})
    room.stop("u1")
    room.rematch("u1")
    assert room.options == {"cards": 5}
    room.set_options("u1", {})
    assert room.game.options == {"cards": 13}


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"purse": 21}, "from 5 to 20"),
        ({"purse": "9"}, "from 5 to 20"),
        ({"purse": 7.5}, "whole number"),
        ({"bonus": 10**12}, "from 0 to 100"),
        ({"ties": "never"}, "ties"),
        ({"losers_pay": 1}, "true or false"),
        ({"seats": 3}, "not an option"),
        (["purse"], "a mapping"),
    ],
)
def test_a_bad_option_is_refused_and_changes_nothing(options, problem):
    room = lobby("bazaar")
    room.set_options("u1", {"purse": 6})
    with pytest.raises(UsageError, match=problem):
        room.set_options("u1", options)
    with pytest.raises(Refused):
        room.set_options("stranger", {"purse": 7})
    assert room.options == {"purse": 6}


@pytest.mark.parametrize(
    "lines",
    [
        ["new goofspiel cards=5"],
        ["New Goofspiel, with 5 cards!"],
        ["new goofspiel cards = 5"],
        ["new goofspiel", "cards=5"],
        ["new goofspiel cards=9", "option cards 5"],
        ["new goofspiel", "Cards for each player: 5."],
    ],
)
def test_chat_takes_an_option_as_people_type_it(chat, lines):
    for line in [*lines, "bot"]:
        chat.say("Ann", line)
    chat.wait(5)
    assert "Cards for each player: 5" in chat.text()
    chat.restart(games=GAMES)
    chat.say("Ann", "start")
    assert chat.match().game.options == {"cards": 5}


def test_chat_sets_switches_and_choices_and_explains_a_mistake(chat):
    assert "from 1 to 52" in chat.answer("Ann", "new goofspiel cards=99")
    assert "Cards for each player (1 to 52): say 'cards=13'." in chat.answer(
        "Ann", "new goofspiel x"
    )
    chat.say("Ann", "new bazaar 8 purse 3 bonus, losers pay ties=Last")
    assert "Ties (first or last): say 'ties=last'." in chat.answer("Ann", "help")
    for line in ("without losers pay", "bot", "start"):
        chat.say("Ann", line)
    assert chat.match().game == Bazaar(2, ties="last", purse=8, bonus=3)


def test_a_browser_sets_options_and_every_screen_is_told(site):
    here = site(games=GAMES)
    ann = here.open("goofspiel")
    bo = here.join(ann.name, "Bo")
    assert ann.ask("set_options", options={"cards": 0})
    assert not ann.ask("set_options", options={"cards": 3})
    bo.catch_up()
    assert [option["value"] for option in bo.table["lobby"]["options"]] == [3]
