"""What a client is never sent, and what it cannot do."""

import json
import logging
import socket
from contextlib import suppress
from random import Random

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from serving import PATIENCE, Client, Site, eventually, is_waiting
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tabletop_rules import CHANCE, UsageError
from tabletop_rules.match import _chance
from tabletop_rules.web import Limits
from tabletop_rules.web._limits import address_of
from tabletop_rules.web._requests import REQUESTS

OPEN = {"game": "black-cat", "name": "Ann"}


def last_words(socket):
    """The reason of the last refusal before the server closes the socket."""
    reason = None
    with suppress(ConnectionClosed):
        while True:
            reason = json.loads(socket.recv(PATIENCE)).get("reason", reason)
    assert socket.close_code == 1008
    return reason


def test_games_that_differ_in_what_a_seat_has_not_seen_send_it_the_same_bytes(site, monkeypatch):
    """All the cards differ but the aces and seat 0's, and the others pass theirs around."""
    here, sent, hands = site(), [], []
    monkeypatch.setattr(_chance, "prompt", lambda seed, position: str(position))
    for end in (0, -1):
        own = ["2C", "3C", "2D", "3D", "2S", "3S"]

        def draw(game, state, seed, position, end=end, own=own):
            events = game.legal(state, CHANCE)
            if events[0].type == "cast":
                return events[0]
            if events[0].type == "top_card" or (events[0].type == "deal" and len(own) > 1):
                return type(events[0])(own.pop())
            return [event for event in events if event.card not in own][end]

        monkeypatch.setattr(_chance, "event_at", draw)
        clients = here.table("blame-the-cat", "Bo", "Cy", "Di")
        clients.append(here.client(clients[0].name))
        for _ in range(4):
            here.until(clients, is_waiting)
            mover = next(each for each in clients if each.snapshot["moves"])
            events = [move["event"] for move in mover.snapshot["moves"]]
            unseen = [e for e in events if e["type"] in ("trade", "give") and e["target"]]
            assert not mover.play({"type": "draw"} if mover is clients[0] else unseen[0])
        here.until(clients, is_waiting)
        sent.append([client.received for client in clients])
        hands.append([client.snapshot["view"]["hand"] for client in clients])
    assert [first == second for first, second in zip(*hands, strict=True)] == [1, 0, 0, 0, 1]
    assert [first == second for first, second in zip(*sent, strict=True)] == [1, 0, 0, 0, 1]


def test_nothing_of_a_round_is_sent_before_it_is_shown(site):
    """A bot as the cat, and as a mouse, may have played far ahead of the screen."""
    here = site()
    ann = here.open("black-cat")
    ann.ask("add_bot"), ann.ask("add_bot"), ann.ask("swap", seat=0, to=1), ann.ask("start")
    here.until([ann], is_waiting)
    snapshots = [each for each in map(json.loads, ann.received) if each["type"] == "snapshot"]
    told = [[line["report"]["type"] for line in each["feed"]] for each in snapshots]
    assert [each for each in told if each] == [
        ["round_opened"],
        ["covered"],
        ["hat_moved"],
        ["hat_moved"],
        ["asked"],
    ]
    asked = told.index(["asked"])
    assert not any(each["view"]["asked"] or each["moves"] for each in snapshots[:asked])


def test_a_token_goes_to_its_owner_and_is_in_no_link_log_or_database(site, caplog, tmp_path):
    caplog.set_level(logging.DEBUG, "tabletop_rules")
    caplog.set_level(logging.INFO, "uvicorn")
    here = site()
    clients = here.table(
        "blame-the-cat", "Bo", bots=2, variants=[{"name": "turn-limit", "turns": 4}]
    )
    here.finish(clients, Random(0))
    ann, bo = clients
    stored = b"".join(path.read_bytes() for path in tmp_path.iterdir()).decode("latin-1")
    pages = [here.http.get(f"tables/{ann.name}/{each}").text for each in ("record", "replay")]
    assert ann.name in stored
    assert ann.name in caplog.text
    for token in (*ann.tokens, *bo.tokens):
        assert len(token) == 43  # 256 bits.
        assert not any(token in text for text in (stored, caplog.text, *pages, *ann.received))
    assert not here.client(ann.name, ["A" * 43, ann.tokens[0][:-1], ""]).snapshot["view"]["hand"]


def test_a_token_is_good_for_its_own_table_only(site):
    here = site()
    ann, other = here.open("black-cat"), here.open("black-cat")
    assert here.client(other.name, ann.tokens).ask("stop") == "no-seat"


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "null", "http://127.0.0.1:1"])
def test_another_sites_page_can_open_no_socket_and_post_nothing(site, origin):
    here = site()
    table = here.open("black-cat").name
    with pytest.raises(InvalidStatus, match="403"):
        here.socket(table, origin=origin)
    assert here.http.post("tables", json=OPEN, headers={"origin": origin}).status_code == 403
    assert here.http.post("tables", content=json.dumps(OPEN)).status_code == 400  # As a form does.
    assert "access-control-allow-origin" not in here.http.get("about").headers
    assert here.socket(table, origin=here.url.rstrip("/"))


def test_a_name_that_another_site_points_here_is_refused(site):
    http = site(address="https://games.example/play/").http
    hosts = ["elsewhere.example", "games.example", "attic.local:8000", "192.168.1.20:8000", "a b"]
    answers = [http.get("about", headers={"host": host}).status_code for host in hosts]
    assert answers == [403, 200, 200, 200, 403]


def test_every_answer_has_a_policy_and_is_not_cached(site):
    here = site()
    table = here.open("black-cat").name
    paths = ["", "about", "static/page.js", "nowhere", f"tables/{table}", f"tables/{table}/record"]
    for answer in [*map(here.http.get, paths), here.http.post("tables", json=OPEN)]:
        assert answer.headers["cache-control"] == "no-store"
        policy = answer.headers["content-security-policy"]
        assert "default-src 'none'; script-src 'self'" in policy
        assert f"connect-src 'self' ws{here.url[4:-1]} " in policy  # For Safari before 16.
    assert here.http.get("static/..%2F_app.py").status_code == 404


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ("x" * 8193, "too-large"),
        ("[" * 5000, "too-deep"),
        ("[" * 11 + "]" * 11, "too-deep"),
        (b"\xff\xfe\xfd", "malformed"),
        ("", "malformed"),
        ("9" * 5000, "malformed"),
        ('{"type": "start"}', "malformed"),
        ('{"game": "chess", "name": "Ann"}', "malformed"),
        ('{"type": "hello", "tokens": ["a", "b", "c", "d", "e"]}', "malformed"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_bad_first_message_or_post_is_refused_with_its_reason(site, data, reason):
    here = site()
    socket = here.socket(here.open("black-cat").name)
    socket.send(data)
    assert last_words(socket) == reason
    answer = here.http.post("tables", content=data, headers={"content-type": "application/json"})
    assert (answer.status_code // 100, answer.json()["reason"]) == (4, reason)


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    """A player in a lobby, and one in a match."""
    with Site(f"sqlite:///{tmp_path_factory.mktemp('web')}/web.db") as here:
        yield here.open("black-cat"), here.table("blame-the-cat", bots=3)[0]


_odd = st.recursive(
    st.sampled_from([None, True, -1, 0, 1, 9, 2**70, 1e300, float("nan"), "", "\0", "\ud800", "x"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["type", "name", "count", "cards", "target"]),
            inner | st.sampled_from(["accuse", "take", "fewer-hats"]),
            max_size=3,
        )
    ),
    max_leaves=4,
)


@pytest.mark.slow
@pytest.mark.parametrize("kind", sorted(set(REQUESTS) - {"hello", "leave", "stop"}))
@given(data=st.data())
def test_no_values_in_a_request_make_the_server_fail(tables, kind, data):
    fields = {each.name: data.draw(_odd) for each in REQUESTS[kind].__attrs_attrs__}
    for client in tables:
        assert client.ask(kind, **fields) not in ("error", "storage")


def test_a_flood_closes_its_own_socket_only(site):
    here = site(limits=Limits())
    ann = here.open("black-cat")
    flood = here.client(ann.name)
    with suppress(ConnectionClosed):
        for _ in range(2000):
            flood.send("ping")
    assert last_words(flood.socket) == "too-fast"
    assert not ann.ask("add_bot")


@pytest.mark.parametrize("limits", [Limits(sockets=3), Limits(sockets_per_seat=2)])
def test_a_socket_too_many_is_refused_until_another_closes(site, limits):
    here = site(limits=limits)
    ann = here.open("black-cat")
    watchers = [here.client(ann.name) for _ in range(2)]

    def answer():
        client = Client(here.socket(ann.name), ann.name, [])
        with suppress(ConnectionClosed):
            client.send("hello")
        message = client.receive()
        return message.get("reason", message["type"])

    assert answer() == "too-many-sockets"
    watchers[0].socket.close()
    assert eventually(lambda: answer() == "table")


def test_watchers_cannot_crowd_a_player_out(site):
    here = site(limits=Limits(sockets_per_seat=2))
    ann = here.open("black-cat")
    here.client(ann.name), here.client(ann.name)
    assert not here.client(ann.name, ann.tokens).ask("add_bot")


def test_a_table_too_many_is_refused_until_another_closes(site):
    here = site(limits=Limits(tables=2))
    ann, _ = here.open("black-cat"), here.open("black-cat")
    refused = here.http.post("tables", json=OPEN)
    assert (refused.status_code, refused.json()["reason"]) == (503, "too-many-tables")
    ann.ask("stop")
    assert here.open("black-cat")


def test_one_address_cannot_use_up_the_tables_or_sockets(site):
    """Uvicorn believes a proxy on loopback."""
    here = site(limits=Limits(address_tables_per_minute=1, address_sockets=1))
    far, other = {"x-forwarded-for": "198.51.100.7"}, {"x-forwarded-for": "198.51.100.8"}
    answers = [here.http.post("tables", json=OPEN, headers=far) for _ in range(4)]
    assert [each.status_code for each in answers] == [201, 201, 201, 429]
    assert here.http.post("tables", json=OPEN, headers=other).status_code == 201
    table = answers[0].json()["table"]
    assert not Client(here.socket(table, additional_headers=far), table, []).ask("hello")
    assert last_words(here.socket(table, additional_headers=far)) == "too-many-sockets"


def test_a_household_in_ipv6_is_one_address():
    assert address_of("2001:db8::1") == address_of("2001:db8::2") != address_of("2001:db8:1::1")
    assert address_of("::ffff:198.51.100.7") == "198.51.100.7"


def test_a_limit_is_a_whole_number_above_0():
    with pytest.raises(UsageError, match="sockets"):
        Limits(sockets=0)


def test_a_client_that_never_reads_is_dropped_and_holds_up_nobody(site):
    here = site(limits=Limits(messages_per_second=10_000, sockets_per_seat=1))
    ann = here.open("black-cat")
    for _ in range(8):
        ann.ask("add_bot")
    small = socket.socket()
    small.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    small.connect(("127.0.0.1", httpx.URL(here.url).port))
    deaf = Client(here.socket(ann.name, sock=small, max_queue=1), ann.name, [])
    deaf.ask("hello")

    def has_gone():
        for seconds in range(10, 60):
            assert not ann.ask("set_deadline", seconds=seconds)
        watcher = Client(here.socket(ann.name), ann.name, [])
        watcher.send("hello")
        return watcher.receive()["type"] == "table"

    assert eventually(has_gone)
