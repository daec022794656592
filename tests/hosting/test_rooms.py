import re

import pytest
from chat import PEOPLE, Chat
from house_rule import SecondThoughts
from hypothesis import given
from hypothesis import strategies as st
from own_views.kuhn import KuhnPoker
from tic_tac_toe import TicTacToe
from wordless import Grids

from tabletop_rules import Match, UsageError, text
from tabletop_rules.hosting import Host, Refused
from tabletop_rules.machines.black_cat import BlackCat
from tabletop_rules.variants.black_cat import MovedHats, PlayOff

CARD = re.compile(r"\b(?:10|[2-9JQK])[CDHS]\b")


def test_a_lobby_has_variants_seats_and_bots(chat):
    assert "'new black-cat' or 'new blame-the-cat'" in chat.answer("Ann", "new chess")
    assert "from 1 to 3" in chat.answer("Ann", "new black-cat moved-hats=7")
    chat.say("Ann", "NEW Black-Cat fewer-hats=3 play-off")
    assert "It takes 3" in chat.answer("Ann", "start")
    assert "'join' first" in chat.answer("Bo", "start")
    assert "A table is open" in chat.answer("Bo", "new blame-the-cat")
    chat.say("Bo", chat.button("Join"))
    for line in (
        "bot",
        "bot",
        "no bot",
        "seat 0",
        "variant moved-hats=3",
        "no fewer-hats",
        "start",
    ):
        assert not chat.say("Bo", line)
    assert chat.match().players == ("Bo", "Ann", "Bot")
    assert chat.match().game == BlackCat(3, [MovedHats(3), PlayOff()])


def test_a_person_takes_a_bots_seat_at_a_full_table_and_names_stay_distinct(chat):
    chat.say("Ann", "new blame-the-cat")
    for _ in range(3):
        chat.say("Ann", "bot")
    for user, name in [("2", "ann"), ("3", "\x00\n" + "😀" * 99), ("4", " ")]:
        chat.take(chat.host.handle("r", user, name, "join"))
    assert "Every seat is taken" in chat.answer("Ed", "join")
    chat.say("Ann", "start")
    assert chat.match().players == ("Ann", "Player", "\ufffd " + "😀" * 15, "ann 2")


def test_hands_are_private_and_the_room_sees_only_played_cards(chat):
    chat.start("blame-the-cat", 4)
    for seat, user in enumerate(PEOPLE[:4]):
        assert set(CARD.findall(chat.text(user))) == set(chat.match().view(seat).hand)
    chat.wait(3)
    (hand,) = chat.say("Bo", chat.button("My hand"))
    assert (hand.user, hand.secret) == ("Bo", True)
    assert set(CARD.findall(hand.text)) == set(chat.match().view(1).hand)
    assert not CARD.search(chat.answer("Stranger", "look"))
    while not chat.match().outcome:
        chat.play_one(lambda legal: legal[-1] if legal[-1].type == "accuse" else legal[0])
        chat.wait(3, 3)
    view, public = chat.match().view(), [m for _, m in chat.log if m.user is None]
    assert set(CARD.findall(repr(public))) == {*view.played, view.hidden}


def test_a_match_is_played_by_buttons_alone_and_a_rematch_moves_the_cat(chat):
    chat.start("black-cat", 3)
    chat.wait(3)
    old = []
    while not (match := chat.match()).outcome:
        user = match.players[match.to_act[0]]
        replies = chat.say(user, chat.button("My view") if user == "Ann" else "look")
        while replies and replies[0].buttons:
            old.append((user, replies[0].buttons[-1].command))
            replies = chat.say(*old[-1], room=None)
        chat.wait(9, 9)
    chat.until(lambda: "Rematch" in repr(chat.log[-1]), 9)
    assert chat.host.records("r") == [match.dumps()]
    assert "no seat" in chat.answer("Stranger", chat.button("Rematch"))
    chat.say("Bo", chat.button("Rematch"))
    assert chat.match() is None
    chat.say("Bo", "start")
    assert chat.match().players == ("Cy", "Ann", "Bo")
    for _, command in [*old, ("Bo", chat.button("Rematch"))]:
        assert chat.answer("Cy", command) == "That button is out of date."
    assert chat.host.records("r") == [match.dumps()]


def test_no_button_works_in_a_later_round(chat):
    chat.start_race()
    old = chat.button("hat 1")
    for user, line in [("Bo", old), ("Cy", old), ("Ann", "lift")]:
        assert not chat.say(user, line)
    while chat.match().view().phase != "searching":
        chat.play_one()
    assert chat.answer("Bo", old) == "That button is out of date."


def test_many_choices_come_in_steps_and_every_one_can_be_reached(chat):
    chat.start("black-cat", 3)

    def leaves(buttons):
        for button in buttons:
            if button.label.endswith("…"):
                yield from leaves(chat.say("Ann", button.command)[0].buttons)
            else:
                yield button.label

    assert len(set(leaves(chat.say("Ann", "look")[0].buttons))) == 120


def test_a_long_list_of_choices_is_paged():
    chat = Chat("sqlite://", pace=0)
    chat.start("blame-the-cat", 4)
    while max((view := chat.match().view()).hand_sizes) < 26 or view.phase != "cat_turn":
        legal = chat.match().legal(view.turn)
        takes = [event for event in legal if event.type == "take"]
        greedy = max(takes, key=lambda take: view.hand_sizes[take.target], default=legal[0])
        chat.play_one(lambda _, event=greedy: event)
    cat, buttons = PEOPLE[view.turn], []
    command = chat.button("give …", cat)
    while command:
        *_, last = page = chat.say(cat, command)[0].buttons
        buttons += page
        command = last.label == "more…" and last.command
    assert len(buttons) == 26 + 1


def test_strangers_old_buttons_repeats_and_nonsense_change_nothing(chat):
    chat.start("black-cat", 3)
    chat.say("Ann", "lay out", key="again")
    chat.say("Ann", "cover")
    move = chat.button("move 1 to 2", "Ann")
    assert not chat.say("Ann", move)
    before = chat.match().dumps()
    assert chat.answer("Ann", move) == "That button is out of date."
    fresh = chat.button("move 1 to 2", "Ann")
    assert chat.host.handle("r", "Ann", "Ann", "move 3 4", "again") == []
    for user, line, room, answer in [
        ("Stranger", "move 3 4", "r", "no seat"),
        ("Stranger", "stop", "r", "no seat"),
        ("Stranger", "join", "r", "no seat"),
        ("Stranger", fresh, "r", "no seat"),
        ("Stranger", fresh, None, "out of date"),
        ("Stranger", "new black-cat", "r", "is being played"),
        ("Ann", fresh, "elsewhere", "out of date"),
        ("Bo", fresh, "r", "not for you"),
        ("Bo", "move 3 4", "r", "(BC-1)"),
        ("Ann", "move 2 2", "r", "(BC-5)"),
        ("Ann", "dance", "r", "Type a move"),
        ("Ann", "move 3 4".ljust(501), "r", "not understood"),
        ("Ann", "rules bc-6", "r", "No hat is moved twice"),
        ("Ann", "help", "r", "'leave'"),
    ]:
        assert answer in chat.answer(user, line, room)
    assert chat.match().dumps() == before
    assert not chat.say("Ann", "move 3 4".ljust(500))


def test_a_refused_delivery_does_not_play_when_it_comes_again(chat):
    chat.start("black-cat", 3)
    assert chat.say("Ann", "cover", key="early")
    chat.say("Ann", "lay out")
    chat.say("Ann", "cover", key="early")
    assert len(chat.match().entries) == 1


def test_a_private_message_means_the_senders_room_or_asks_which(chat):
    assert "no game here" in chat.answer("Ann", "lay out", None)
    chat.start("black-cat", 3)
    assert not chat.say("Ann", "lay out", None)
    chat.start("black-cat", 3, room="other")
    (which,) = chat.say("Ann", "lay out", None)
    assert (which.text.startswith("Which game?"), len(which.buttons)) == (True, 2)
    assert not chat.say("Ann", which.buttons[1].label.split(":")[0] + ": lay out", None)
    assert [len(chat.match(room).entries) for room in ("r", "other")] == [1, 1]


def test_one_who_has_left_or_finished_can_still_write_privately(chat):
    chat.start("black-cat", 3)
    for line in ("leave", "join", "stop"):
        assert not chat.say("Ann", line, None)
    (look,) = chat.say("Ann", "look", None)
    assert [button.label for button in look.buttons] == ["Rematch"]
    assert not chat.say("Bo", "rematch", None)
    chat.say("Bo", "start")
    chat.say("Bo", "stop")
    chat.start("black-cat", 3, room="other")
    assert not chat.say("Ann", "lay out", None)


def test_a_failed_private_message_tells_the_room_once_what_to_do(chat):
    for user, line in [("Ann", "new black-cat"), ("Ann", "bot"), ("Ann", "bot")]:
        chat.say(user, line)
    for line in ("start", "lay out"):
        (private,) = chat.host.handle("r", "Ann", "Ann", line)
        chat.host.failed(private.id)
    chat.wait(60, 3)
    assert chat.text().count("Ann, I cannot message you privately") == 1
    assert chat.text("Ann") == ""


def test_long_texts_fit_and_lose_nothing(chat):
    assert chat.answer("Ann", "rules black-cat").count("\nBC-") == 19
    names = [f"{letter}{'😀' * 40}" for letter in "ABCDEFGHI"]
    chat.say(names[0], "new black-cat")
    for name in [*names[1:]]:
        chat.say(name, "join")
    chat.say(names[0], "start")
    for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon"):
        chat.say(names[0], line)
    chat.until(lambda: "Waiting for B" in chat.text())
    for name in names[1:]:
        chat.say(name, "1")
    chat.say(names[0], "lift")
    chat.say(names[0], "cover")
    chat.wait(90, 3)
    assert chat.text().count(" of cheese.") == 8
    assert "Under hat" not in chat.text()


@pytest.mark.parametrize("game", ["tic-tac-toe", "kuhn-poker", "black-cat second-thoughts"])
def test_other_peoples_games_are_hosted_as_they_are(chat, game):
    chat.restart(games=[TicTacToe, KuhnPoker, "black-cat", SecondThoughts], pace=0)
    assert "blame" not in chat.answer("Ann", "help")
    chat.start(game, 3 if "cat" in game else 2)
    while not chat.match().outcome:
        chat.play_one()
    assert ("Card: " in chat.text("Bo")) == (game == "kuhn-poker")
    assert not re.search("Card: [JQK]", chat.text())
    assert Match.loads(
        chat.host.records("r")[0], extra=[TicTacToe, KuhnPoker, SecondThoughts]
    ).outcome


def test_a_secret_that_is_there_from_the_start_is_sent_whole_and_once(chat):
    chat.restart(games=[Grids], pace=0)
    chat.start("grids", 2)
    chat.say("Ann", "stop")
    assert [chat.text(user) for user in ("Ann", "Bo")] == [
        "Grids\n...\n.0.\n.0.\n...",
        "Grids\n...\n.1.\n.1.\n...",
    ]
    assert not re.search(r"\.[01]\.", chat.text())


def test_a_word_that_is_a_legal_move_is_that_move_and_stop_game_is_the_command(chat):
    chat.restart(games=[Grids], pace=0)
    chat.start("grids", 2)
    assert "No game has been played" in chat.answer("Bo", "score")
    assert not chat.say("Ann", "score") + chat.say("Bo", "Stop")
    assert "say 'stop game'" in chat.answer("Bo", "stop")  # A second click ends nothing.
    assert ([entry.event.type for entry in chat.match().entries], chat.host.records("r")) == (
        ["score", "stop"],
        [],
    )
    assert not chat.say("Bo", "leave game") + chat.say("Ann", "stop game")
    assert "Ann has stopped the game" in chat.text()
    assert len(chat.match().entries) == 2


@pytest.mark.parametrize(
    "names",
    [("Eva", "E\u200bva"), ("Eva", "Eva\u2060"), ("\u3164", "\u200b\u2800"), ("Zoé", "Zoe\u0301")],
)
def test_two_names_that_look_alike_are_shown_and_typed_differently(chat, names):
    chat.say("Ann", "new blame-the-cat")
    for user, name in enumerate(names):
        chat.take(chat.host.handle("r", str(user), name, "join"))
    chat.say("Ann", "bot")
    chat.say("Ann", "start")
    match = chat.match()
    first, second = ["".join(filter(str.isalnum, name)) for name in match.players[1:3]]
    assert first
    assert second.endswith("2")
    assert text.names(match) == match.players


def test_a_lobby_is_one_message_that_is_edited_and_a_rematch_has_a_new_one(chat):
    for user, line in [("Ann", "new black-cat"), ("Bo", "join"), ("Ann", "bot hard")]:
        chat.say(user, line)
        chat.wait(3)
    (lobby,) = chat.shown.values()
    assert "Seat 1 (Green): Bo\nSeat 2 (Violet): Bot (hard)" in lobby.text
    for line in ("start", "stop", "rematch", "bot"):
        chat.say("Ann", line)
        chat.wait(6)
    assert chat.text().count("A table is open") == 2


def test_help_names_the_real_command(chat):
    chat.restart(command="/tabletop")
    assert "'/tabletop new black-cat'" in chat.answer("Ann", "help")
    chat.say("Ann", "new black-cat")
    assert "'/tabletop help'" in chat.text()
    assert "'/tabletop join' first" in chat.answer("Bo", "start")


def test_a_game_follows_its_room_to_a_new_id(chat):
    chat.start("black-cat", 3, room="new")
    chat.say("Ann", "stop", "new")
    chat.start("black-cat", 3)
    for line in ("lay out", "cover", "move 1 2", "move 3 4", "ask bacon"):
        chat.say("Ann", line)
    chat.until(lambda: "Remember" in chat.text())
    for _ in range(2):
        chat.host.move("r", "new")
    chat.until(lambda: "Where is" in chat.text(room="new"))
    assert not chat.say("Bo", chat.button("hat 1"), "new")
    assert (chat.match("r"), len(chat.host.records("new"))) == (None, 1)
    chat.say("Di", "new black-cat", "busy")
    with pytest.raises(Refused, match="both"):
        chat.host.move("new", "busy")


@pytest.mark.parametrize(
    "call",
    [
        lambda host: host.handle(42, "u", "n", "help"),
        lambda host: host.handle("r", None, "n", "help"),
        lambda host: host.handle("r" * 129, "u", "n", "help"),
        lambda host: host.handle("r", "u\x00", "n", "help"),
        lambda host: host.handle("r", "u", "n", "help", key="k" * 129),
        lambda host: host.handle("r", "u", "n", None),
        lambda host: host.handle("r", "u", "n", "stop", admin="no"),
        lambda host: host.move("r", ""),
        lambda host: host.sent("1"),
        lambda host: Host("sqlite://", command=None),
        lambda host: Host("games.db"),
        lambda host: Host("sqlite://", games=["chess"]),
        lambda host: Host("sqlite://", games=[]),
        lambda host: Host("sqlite://", deadline=0),
        lambda host: Host("sqlite://", pace=float("nan")),
    ],
)
def test_a_wrong_argument_is_a_usage_error(call):
    host = Host("sqlite://")
    assert host.handle("r" * 128, "u" * 128, "n", "new black-cat", "k" * 128)[0].id
    with pytest.raises(UsageError):
        call(host)


WORDS = (
    "new join bot no start seat variant look leave stop rules help rematch in 1 1: 2 0 -1 black-cat"
)
WORDS += (
    " blame-the-cat play-off moved-hats=1 turn-limit=2 turn-limit= = lay out cover move ask bacon"
)
WORDS += " pause resume deadline 300 score kick game easy lift draw accuse hearts take from Ann"
WORDS += " @1.0000000000000000.join @999999999999999.0000000000000000.+"
ANY = st.text(st.characters(exclude_categories=()), max_size=12)
LINES = ANY | st.lists(st.sampled_from(WORDS.split()) | ANY, min_size=1, max_size=3).map(" ".join)
SAID = st.tuples(
    st.sampled_from(["r", "r", None]), st.sampled_from(PEOPLE[:5]), ANY, LINES | st.integers(0, 99)
)


@pytest.mark.slow
@given(
    st.sampled_from([None, "black-cat", "blame-the-cat"]), st.lists(SAID, min_size=10, max_size=30)
)
def test_anything_said_is_answered_or_obeyed_and_an_answer_changes_nothing(game, said):
    chat = Chat("sqlite://")
    chat.start(game, 3, 1) if game else chat.say("Ann", "new black-cat")
    for room, user, name, line in said:
        if isinstance(line, int):  # A button that was shown, whole or cut short.
            commands = [button.command for _, message in chat.log for button in message.buttons]
            line = commands[-line % len(commands)][: 64 if line % 5 else -1]
        before = chat.match() and chat.match().dumps()
        messages = chat.host.handle(room, user, name, line)
        chat.take(messages)
        if messages and messages[0].reply:
            assert "went wrong" not in messages[0].text
            assert (chat.match() and chat.match().dumps()) == before
        chat.wait(3, 3)


def test_a_line_may_keep_the_command_that_people_type_first(chat):
    chat.restart(command="/tt")
    for line in ("/tt new blame-the-cat", "bot", " /tt  bot", "bot", "/tt start"):
        assert not chat.say("Ann", line)
    for line in ("/tt my hand", "my view"):
        assert "Your hand" in chat.answer("Ann", line)


def test_a_lobby_says_when_it_has_not_understood(chat):
    chat.say("Ann", "new black-cat")
    assert chat.answer("Ann", "strat").startswith("That was not understood. Say 'help'")


@pytest.mark.parametrize("how", ["leave", "kick"])
def test_a_seat_that_was_given_up_sends_its_old_holder_nothing_more(chat, how):
    for user, line in [("Ann", "new blame-the-cat"), *[(u, "join") for u in PEOPLE[1:4]]]:
        chat.say(user, line)
    chat.host.handle("r", "Ann", "Ann", "start")  # The hands do not get through.
    chat.say("Bo", "leave") if how == "leave" else chat.say("Mod", "kick Bo", admin=True)
    chat.wait(90, 3)
    assert ("Your hand" in chat.text("Cy"), chat.text("Bo")) == (True, "")
    assert "Your hand" not in chat.answer("Bo", "look") + chat.answer("Bo", "look", None)
