"""Once a match is under way, a seat changes hands only by agreement or by its holder's link."""

import json
from contextlib import closing
from random import Random

import pytest
from serving import eventually, is_waiting

from tabletop_rules.hosting import Operator

SHORT = [{"name": "turn-limit", "turns": 4}]


def hand(client):
    client.catch_up()
    return client.snapshot["view"]["hand"]


def ever_had_a_hand(texts):
    return any(json.loads(text).get("view", {}).get("hand") for text in texts)


def answer(client, agree=True):
    client.catch_up()
    return client.ask("answer", request=client.table["requests"][0]["id"], agree=agree)


def awaited(client):
    client.catch_up()
    return [request["awaited"] for request in client.table["requests"]]


def in_time(here, condition):
    """Let the clock run until the condition holds."""

    def holds():
        here.now += 1
        return condition()

    return eventually(holds)


def own_seats(client):
    client.catch_up()
    return [seat["name"] for seat in client.table["seats"] if seat["own"]]


@pytest.fixture
def cards(site):
    """Ann, Bo and Cy, and a bot in seat 3."""
    here = site()
    return here, *here.table("blame-the-cat", "Bo", "Cy", bots=1)


def test_a_newcomer_sees_nothing_of_a_seat_until_everyone_has_agreed(cards):
    here, ann, bo, cy = cards
    di, watcher = here.client(ann.name), here.client(ann.name)
    assert not di.ask("join", name="Di")
    assert awaited(watcher) == [[0, 1, 2]]
    assert watcher.table["requests"][0]["text"].startswith("Di asks for the seat of Bot.")
    assert (answer(watcher), answer(di)) == ("no-seat", "no-seat")
    answer(ann), answer(ann), answer(bo)
    assert (awaited(di), di.tokens, ever_had_a_hand(di.received)) == ([[2]], [], False)
    answer(cy)
    assert hand(di) == list(here.match(ann).view(3).hand)
    assert hand(here.client(ann.name, di.tokens)) == hand(di)
    assert awaited(watcher) == []
    assert json.loads(watcher.received[-2])["text"] == "Di has been given the seat."


def test_a_player_cannot_look_at_a_bots_hand_by_dropping_her_token(cards):
    _, ann, *_ = cards
    ann.ask("hello")
    ann.received.clear()
    ann.ask("join", name="Spy", seat=3)
    assert ann.ask("leave", seat=3) == "no-seat"
    assert not ever_had_a_hand(ann.received)


def test_a_second_tab_cannot_take_the_cats_seat_to_see_the_row(site):
    here = site()
    ann = here.open("black-cat")
    ann.ask("add_bot"), ann.ask("add_bot"), ann.ask("swap", seat=0, to=1), ann.ask("start")
    here.until([ann], is_waiting)
    for tokens in ([], ann.tokens):
        tab = here.client(ann.name, tokens)
        tab.ask("join", name="Spy", seat=0)
        assert (tab.tokens, tab.snapshot["view"]["row"]) == (tokens, None)


def test_one_refusal_ends_a_request_and_its_asker_is_told(cards):
    here, ann, bo, _ = cards
    di = here.client(ann.name)
    di.ask("join", name="Di")
    answer(ann), answer(bo, agree=False)
    assert (di.catch_up(), di.table["requests"], di.tokens) == ("declined", [], [])


@pytest.mark.parametrize("how", ["takes it back", "goes away"])
def test_a_request_ends_if_its_asker(cards, how):
    here, ann, *_ = cards
    di = here.client(ann.name)
    di.ask("join", name="Di")
    assert awaited(ann)
    answer(di, agree=False) if how == "takes it back" else di.socket.close()
    assert in_time(here, lambda: not awaited(ann))


def test_one_who_has_left_is_sent_no_hand_and_can_come_back_until_another_has_the_seat(cards):
    here, ann, bo, cy = cards
    own = hand(bo)
    bo.ask("leave", seat=1)
    assert (hand(bo), hand(here.client(ann.name, bo.tokens))) == (None, None)
    assert not bo.ask("back", seat=1)
    assert (hand(bo), ann.ask("remove", seat=1)) == (own, "playing")
    bo.ask("leave", seat=1)
    di = here.client(ann.name)
    di.ask("join", name="Di", seat=1)
    assert awaited(di) == [[0, 2]]
    answer(ann), answer(cy)
    assert (hand(di), bo.ask("back", seat=1)) == (own, "no-seat")
    bo.ask("join", name="Bo", seat=3)
    assert (awaited(bo), hand(bo)) == ([[0, 1, 2]], None)


def test_a_player_whose_phone_has_died_gets_her_seat_and_her_wins_from_another(site):
    here = site()
    ann, bo = clients = here.table("blame-the-cat", "Bo", bots=2, variants=SHORT)
    here.finish(clients, Random(1))
    ann.ask("rematch"), ann.ask("start")
    score = ann.table["score"]
    bo.socket.close()
    tablet = here.client(ann.name)
    tablet.ask("join", name="Bo", seat=2)
    answer(ann)
    assert (awaited(tablet), hand(tablet)) == ([[2]], None)
    in_time(here, lambda: hand(tablet))
    assert (tablet.table["seats"][2]["name"], tablet.table["score"]) == ("Bo", score)
    assert hand(tablet) == list(here.match(ann).view(2).hand)
    assert hand(here.client(ann.name, bo.tokens)) is None
    with closing(Operator(here.database)) as operator:
        (known,) = operator.users(name="Bo", room=ann.name)
        assert operator.forget(known.user).matches == 2


@pytest.mark.parametrize("others", [[], ["Bo"]])
def test_a_connected_player_keeps_her_seat_whoever_else_agrees(site, others):
    here = site()
    ann, *rest = here.table("blame-the-cat", *others, bots=3 - len(others))
    thief = here.client(ann.name)
    thief.ask("join", name="Ann", seat=0)
    for client in rest:
        answer(client)
    here.now += 60
    here.rooms.tick()
    assert (awaited(thief), hand(thief)) == ([[0]], None)
    answer(ann, agree=False)
    assert (thief.catch_up(), bool(hand(ann))) == ("declined", True)


def test_a_holder_whose_connection_ends_while_she_is_asked_need_not_answer(site):
    here = site()
    (ann,) = here.table("blame-the-cat", bots=3)
    tablet = here.client(ann.name)
    tablet.ask("join", name="Ann", seat=0)
    ann.socket.close()
    assert in_time(here, lambda: hand(tablet))


def test_a_seat_that_was_taken_while_its_holder_was_gone_is_hers_again_at_a_word(site):
    here = site()
    (ann,) = here.table("blame-the-cat", bots=3)
    ann.ask("pause"), ann.socket.close()
    other, liar = here.client(ann.name), here.client(ann.name)
    other.ask("join", name="Mal", seat=0)
    here.now += 60
    here.rooms.tick()
    assert (awaited(other), hand(other)) == ([[0]], None)
    liar.ask("join", name="Ann", seat=0)
    in_time(here, lambda: hand(liar))
    back = here.client(ann.name, ann.tokens)
    assert not back.ask("join", name="Ann", seat=0)
    assert (bool(hand(back)), back.tokens, hand(liar)) == (True, ann.tokens, None)
    liar.ask("join", name="Ann", seat=0)
    assert (awaited(liar), hand(liar)) == ([[0]], None)


def test_one_who_is_away_but_connected_still_has_a_say(site):
    here = site()
    ann, bo = clients = here.table("blame-the-cat", "Bo", bots=2)
    while not ann.table["seats"][1]["away"]:
        ann.play() if here.until(clients, is_waiting)["moves"] else here.step(clients)
        ann.catch_up()
    spy = here.client(ann.name)
    spy.ask("join", name="Bo", seat=1)
    answer(ann)
    assert (awaited(spy), hand(spy), own_seats(bo)) == ([[1]], None, ["Bo"])


def test_when_a_shared_screen_dies_its_players_get_their_seats_on_another(site):
    here = site()
    shared = here.open("black-cat")
    shared.ask("join", name="Bo"), shared.ask("add_bot"), shared.ask("start"), shared.ask("pause")
    shared.socket.close()
    tablet = here.client(shared.name)
    tablet.ask("join", name="Ann", seat=0)
    in_time(here, lambda: own_seats(tablet))
    tablet.ask("join", name="Bo", seat=1)
    answer(tablet)
    assert in_time(here, lambda: own_seats(tablet) == ["Ann", "Bo"])


@pytest.mark.parametrize("stage", ["finished", "lobby"])
def test_between_matches_a_player_gets_her_seat_and_her_wins_back_too(site, stage):
    here = site()
    ann, bo = clients = here.table("blame-the-cat", "Bo", bots=2, variants=SHORT)
    here.finish(clients, Random(1))
    score = ann.table["score"]
    bo.socket.close()
    tablet = here.client(ann.name)
    tablet.ask("join", name="Bo", seat=1)
    if stage == "lobby":
        ann.ask("rematch")
    answer(ann)
    assert in_time(here, lambda: own_seats(tablet)) == ["Bo"]
    assert (tablet.table["stage"], tablet.table["score"]) == (stage, score)


def test_a_link_outlasts_a_rematch(cards):
    here, ann, bo, _ = cards
    ann.ask("stop"), ann.ask("hand_over", player="Ann"), bo.ask("rematch")
    phone = here.client(ann.name)
    assert not phone.ask("claim", code=json.loads(ann.received[-2])["code"])
    assert own_seats(phone) == ["Ann"]


@pytest.mark.parametrize("started", [False, True])
def test_a_link_moves_a_seat_once_and_the_old_device_is_sent_nothing_more(site, started, tmp_path):
    here = site()
    ann = here.table("blame-the-cat", "Bo", bots=2)[0] if started else here.open("blame-the-cat")
    watcher, phone = here.client(ann.name), here.client(ann.name)
    assert watcher.ask("hand_over", player="Ann") == "no-seat"
    ann.ask("hand_over", player="Ann")
    offer = json.loads(ann.received[-2])
    assert offer["link"] == f"{here.url}tables/{ann.name}#{offer['code']}"
    ann.received.clear()
    assert watcher.ask("claim", code="guess") == "bad-code"
    for _ in range(2):
        assert not phone.ask("claim", code=offer["code"], token="p" * 43)
    assert watcher.ask("claim", code=offer["code"]) == "bad-code"
    assert (phone.table["seats"][0]["name"], phone.table["seats"][0]["own"]) == ("Ann", True)
    assert (ann.ask("stop"), ever_had_a_hand(ann.received)) == ("no-seat", False)
    assert not started or hand(phone)
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir()).decode("latin-1")
    assert not any(offer["code"] in text for text in (stored, *watcher.received))


@pytest.mark.parametrize("then", ["ten minutes pass", "she leaves", "she makes another"])
def test_a_link_is_no_good_once(cards, then):
    here, ann, *_ = cards
    ann.ask("pause"), ann.ask("hand_over", player="Ann")
    code = json.loads(ann.received[-2])["code"]
    if then == "ten minutes pass":
        here.now += 600
    else:
        ann.ask("leave" if then == "she leaves" else "hand_over", player="Ann")
    assert here.client(ann.name).ask("claim", code=code) == "bad-code"


def test_a_lost_answer_and_a_second_tab_make_one_seat_with_its_owner_in_it(site):
    here, token = site(), "t" * 43
    ann = here.open("black-cat")
    first, second = here.client(ann.name), here.client(ann.name)
    second.ask("hello", spare=token)
    first.send("join", name="Bo", token=token)
    eventually(lambda: ann.catch_up() or len(ann.table["seats"]) == 2)
    first.socket.close()
    again = here.client(ann.name)
    again.ask("hello", spare=token)
    second.ask("join", name="Bob", token=token)
    for client in (again, second):
        assert (client.tokens, [seat["own"] for seat in client.table["seats"]]) == (
            [token],
            [False, True],
        )
    assert again.ask("join", name="Cy", token="short") == "malformed"
