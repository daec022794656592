"""A table, as a client of the documented messages has it."""

import json
from random import Random

import jsonschema
import pytest
from chat import sql
from fastapi import FastAPI
from kuhn_poker import KuhnPoker
from serving import Clients, Serve, is_waiting, running
from starlette.applications import Starlette
from starlette.routing import Mount
from support import ROW

from tabletop_rules import Match, UsageError
from tabletop_rules.core import Artist
from tabletop_rules.web import create_app

SHORT = [{"name": "turn-limit", "turns": 8}]


def racing(site, *others, bots=1):
    """Black Cat with a bot as the cat, at the first question."""
    ann = site.open("black-cat")
    clients = [ann, *[site.join(ann.name, name) for name in others]]
    for _ in range(bots):
        ann.ask("add_bot")
    assert not ann.ask("swap", seat=0, to=len(clients))
    assert not ann.ask("start")
    site.until(clients, is_waiting)
    return clients


def test_the_first_page_offers_each_game_with_how_to_play_in_the_viewers_language(site):
    http = site().http
    about = http.get("about", headers={"accept-language": "fr,de-AT;q=0.8"}).json()
    assert (about["language"], about["words"]["start"]) == ("de", "Starten")
    assert [game["name"] for game in about["games"]] == ["black-cat", "blame-the-cat"]
    assert all("Katze" in game["how_to_play"] for game in about["games"])
    assert "--host" not in http.get("about").json()["reach"]
    assert "--host 0.0.0.0" in site(address="http://127.0.0.1").http.get("about").json()["reach"]


def test_a_link_and_its_code_bear_the_address_that_others_can_reach(site):
    here = site(address="http://192.168.1.20:8000", direct=True)
    about = here.http.get("about").json()
    assert about["address"] == "http://192.168.1.20:8000/"
    assert about["address"] in about["reach"]
    by_name = here.http.get("about", headers={"host": "attic.local:8000"}).json()
    assert by_name["address"] == "http://attic.local:8000/"
    code = here.http.get(f"tables/{here.open('black-cat').name}/qr")
    assert code.headers["content-type"] == "image/svg+xml"
    assert here.http.get("tables/abcdefghjkmn/qr").status_code == 404


def test_a_lobby_takes_people_bots_and_variants_and_refuses_onlookers(site):
    here = site()
    ann = here.open("black-cat")
    watcher = here.client(ann.name)
    assert ann.table["status"] == "2 more players or bots are needed."
    assert ann.ask("start") == "too-few"
    assert [watcher.ask(each) for each in ("add_bot", "start", "stop")] == ["no-seat"] * 3
    assert ann.ask("add_bot", level="search=999999999") == "malformed"
    assert not ann.ask("add_bot", level="easy")
    bo = here.join(ann.name, "Bo")
    assert bo.ask("set_variants", variants=[{"name": "fewer-hats", "count": 9}]) == "malformed"
    assert not bo.ask("set_variants", variants=[{"name": "fewer-hats", "count": 4}])
    watcher.catch_up()
    seats, lobby = watcher.table["seats"], watcher.table["lobby"]
    assert [(seat["role"], seat["bot"]) for seat in seats] == [
        ("Cat", None),
        ("Green", "easy"),
        ("Violet", None),
    ]
    (chosen,) = [each for each in lobby["variants"] if each["chosen"]]
    assert (chosen["parameters"][0]["value"], "4" in chosen["words"]) == (4, True)
    assert not ann.ask("remove", seat=2)
    assert bo.ask("start") == "no-seat"


@pytest.mark.parametrize("game", ["black-cat", "blame-the-cat"])
def test_every_variant_can_be_chosen_as_it_is_offered(site, game):
    ann = site().open(game)
    for variant in ann.table["lobby"]["variants"]:
        values = {each["name"]: each["value"] for each in variant["parameters"]}
        assert not ann.ask("set_variants", variants=[{"name": variant["name"], **values}])
        assert variant["words"].endswith(".")


def test_a_game_ends_with_a_score_a_record_a_replay_and_a_rematch(site):
    here = site()
    clients = here.table("blame-the-cat", "Bo", bots=2, variants=SHORT)
    ann, address = clients[0], f"tables/{clients[0].name}"
    assert [here.http.get(f"{address}/{each}").status_code for each in ("record", "replay")] == [
        409,
        409,
    ]
    here.finish(clients, Random(1))
    match = Match.loads(here.http.get(f"{address}/record").text)
    assert list(match.outcome.winners) == ann.snapshot["outcome"]["winners"]
    assert {each["name"]: each["wins"] for each in ann.table["score"]} == {
        name: int(seat in match.outcome.winners) for seat, name in enumerate(match.players)
    }
    assert "Replay: Blame the Cat!" in here.http.get(f"{address}/replay").text
    assert not ann.ask("rematch")
    assert [seat["name"] for seat in ann.table["seats"]][1:3] == ["Ann", "Bo"]
    assert Match.loads(here.http.get(f"{address}/record").text).entries == match.entries
    assert not ann.ask("start")
    assert Match.loads(here.http.get(f"{address}/record").text).entries == match.entries


def test_every_finished_match_stays_reachable_and_never_the_one_in_play(site):
    here = site()
    (ann,) = clients = here.table("blame-the-cat", bots=3, variants=SHORT)
    here.finish(clients, Random(1))
    records = [here.match(ann).dumps()]
    ann.ask("rematch"), ann.ask("start"), ann.ask("stop")
    records.append(here.match(ann).dumps())
    ann.ask("rematch"), ann.ask("start")
    assert ann.ask("stop", matches=1) == "stale"

    def get(route, match):
        return here.http.get(f"tables/{ann.name}/{route}", params={"match": match})

    played, stopped = ann.table["matches"]
    first = Match.loads(records[0])
    assert played["winners"] == [first.players[seat] for seat in first.outcome.winners]
    assert stopped["winners"] is None
    assert [get("record", each["id"]).text for each in (played, stopped)] == records
    assert get("replay", played["id"]).status_code == 200
    ((in_play,),) = sql(here.database, "SELECT token FROM tabletop_matches WHERE ended IS NULL")
    assert get("record", in_play).json()["reason"] == "no-match"
    other = here.open("black-cat").name
    assert here.http.get(f"tables/{other}/record?match={played['id']}").status_code == 404
    ann.ask("stop"), ann.ask("rematch"), ann.ask("stop")
    assert (ann.table["stage"], len(ann.table["matches"])) == ("closed", 3)


def test_a_game_with_no_artist_has_a_picture_and_words(site):
    here = site(games=[KuhnPoker])
    clients = here.table("kuhn-poker", "Bo")
    snapshot = here.until(clients, is_waiting)
    assert ("seat-1" in snapshot["picture"]["order"], snapshot["words"][:11]) == (
        True,
        "Your hand: ",
    )
    assert [move["words"] for move in snapshot["moves"]] == [["pass"], ["bet"]]
    here.finish(clients, Random(0))
    assert clients[1].snapshot["outcome"]


def test_a_picture_that_raises_leaves_a_table_of_words(site, caplog):
    class Clumsy(Artist):
        def picture(self, scene, feed, legal):
            raise ZeroDivisionError

    class Smudged(KuhnPoker):
        artist = Clumsy()

    here = site(games=[Smudged])
    assert here.until(here.table("kuhn-poker", "Bo"), is_waiting)["moves"]
    assert "only words" in caplog.text
    caplog.clear()


def test_each_viewer_has_their_own_language_and_can_change_it(site):
    ann, bo = racing(site(), "Bo")
    bo.ask("hello", language="de", tokens=bo.tokens)
    assert (ann.snapshot["status"], bo.snapshot["status"]) == ("Your move!", "Du bist dran!")
    assert bo.play({"type": "run", "hat": 9}) == "illegal"
    assert (bo.refusal["rule"], bo.refusal["text"]) == ("BC-8", "Lauf zu einem der 5 Hüte.")


def test_the_pieces_that_are_sent_add_up_to_the_whole_picture(site):
    here = site()
    ann, bo = racing(here, "Bo")
    pieces = {}
    for message in map(json.loads, ann.received):
        for piece in (message.get("picture") or {}).get("pieces", ()):
            pieces[piece["id"]] = piece
    whole = here.client(ann.name, ann.tokens).snapshot["picture"]
    assert [pieces[id] for id in ann.snapshot["picture"]["order"]] == whole["pieces"]
    bo.play()
    ann.catch_up()
    assert [piece["id"] for piece in ann.snapshot["picture"]["pieces"]] == ["mouse-1"]


def test_a_double_tap_plays_once(site):
    here = site()
    cat, *mice = clients = here.table("black-cat", "Bo", "Cy")
    here.until(clients, is_waiting)
    cat.play({"type": "lay_out", "row": ROW})
    here.until(clients, lambda snapshot: snapshot["moves"])
    if cat.snapshot["moves"][0]["event"] == {"type": "cover"}:
        cat.play()
    prompt = here.until(clients, lambda snapshot: len(snapshot["moves"]) > 1)["prompt"]
    move = {"seat": 0, "event": {"type": "move", "hat": 0, "to": 1}, "prompt": prompt}
    assert [cat.ask("play", **move), cat.ask("play", **move)] == [None, "stale"]
    assert mice[0].ask("play", **move) == "no-seat"
    assert [entry.event.type for entry in here.match(cat).entries].count("move") == 1


def test_a_race_refuses_a_run_before_its_question(site):
    here = site()
    ann = here.open("black-cat")
    ann.ask("add_bot"), ann.ask("add_bot"), ann.ask("swap", seat=0, to=1), ann.ask("start")
    while not here.until([ann], bool)["moves"]:
        run = {"type": "run", "hat": 0}
        assert ann.ask("play", seat=1, event=run, prompt=ann.snapshot["prompt"])
        here.step([ann])
    assert ann.snapshot["view"]["asked"]


def test_coming_back_gives_the_seat_and_never_the_row_or_a_move(site):
    here = site()
    ann, _ = racing(here, "Bo")
    assert any("round_opened" in text for text in ann.received)
    again = here.client(ann.name, ann.tokens)
    assert len(again.snapshot["moves"]) == 5
    asked, sent = again.snapshot["view"]["asked"], "".join(again.received)
    assert [line["report"]["type"] for line in again.snapshot["feed"]] == ["covered", "asked"]
    assert [item for item in ROW if f'"{item}"' in sent or f"item-{item}" in sent] == [asked]
    assert [id for id in again.snapshot["picture"]["order"] if "hat" in id] == [
        f"hat-at-{place}" for place in range(5)
    ]


def test_the_time_left_runs_down_and_stands_still_in_a_pause(site):
    here = site(deadline=60)
    ann, bo = racing(here, "Bo")
    here.now += 10
    assert not bo.ask("pause")
    here.now += 1000
    ann = here.client(ann.name, ann.tokens)
    assert (ann.snapshot["stage"], ann.snapshot["seconds_left"]) == ("paused", 50)
    assert not ann.ask("resume")
    assert (ann.snapshot["awaited"], ann.snapshot["seconds_left"]) == ([1, 2], 50)


def test_a_bot_plays_for_one_who_is_late_and_everyone_is_told(site):
    here = site()
    ann, bo = clients = racing(here, "Bo")
    ann.play()
    assert here.until(clients, lambda snapshot: snapshot["notices"])["notices"] == [
        "Bo is late, so a bot plays."
    ]
    assert bo.snapshot["notices"]


def test_four_can_share_a_screen_but_not_in_a_game_with_secret_hands(site):
    here = site()
    shared = here.open("black-cat")
    joined = [shared.ask("join", name=name) for name in ("Bo", "Cy", "Di", "Ed")]
    assert (joined, len(shared.tokens)) == ([None, None, None, "seated"], 4)
    ann = here.open("blame-the-cat")
    assert ann.ask("join", name="Bo") == "seated"
    both = here.client(ann.name, [*ann.tokens, *here.join(ann.name, "Bo").tokens])
    assert [seat["own"] for seat in both.table["seats"]] == [True, False]


def test_a_screen_that_the_cat_shares_does_not_show_under_the_hats(site):
    here = site()
    shared = here.open("black-cat")
    shared.ask("join", name="Bo"), shared.ask("add_bot"), shared.ask("start")
    while not here.until([shared], is_waiting)["race"]:
        shared.play()
    assert shared.snapshot["view"]["row"] is None


def test_the_schema_holds_requests_too(site):
    schema = site().http.get("schema").json()
    jsonschema.Draft202012Validator.check_schema(schema)
    jsonschema.validate({"type": "join", "name": "Bo"}, schema)
    for wrong in ({"type": "join"}, {"type": "start", "now": True}, {"type": "snapshot"}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate(wrong, schema)


@pytest.mark.slow
@pytest.mark.parametrize("framework", ["starlette", "fastapi"])
def test_the_app_can_be_mounted_under_a_prefix(framework, tmp_path):
    inner = create_app(f"sqlite:///{tmp_path}/web.db", games=[KuhnPoker], pace=0.01)
    outer = Starlette(routes=[Mount("/my/games", inner)]) if framework == "starlette" else FastAPI()
    if framework == "fastapi":
        outer.mount("/my/games", inner)
    with running(outer) as url, Clients(f"{url}my/games/") as here:
        assert here.http.get("about").json()["address"] == f"{url}my/games/"
        (ann,) = here.table("kuhn-poker", bots=1)
        assert not ann.play({"type": "bet"})
        assert ann.until(lambda snapshot: snapshot["outcome"])  # The bot has been ticked.


@pytest.mark.slow
def test_two_processes_serve_one_table(url, tmp_path):
    with (
        Serve(tmp_path, "--database", url) as one,
        Serve(tmp_path, "--database", url) as other,
        Clients(one.url) as here,
        Clients(other.url) as there,
    ):
        ann = here.open("black-cat")
        bo = there.join(ann.name, "Bo")
        ann.ask("add_bot"), ann.ask("swap", seat=0, to=2)
        assert not bo.ask("start")
        answered = None
        while True:
            for client in (ann, bo):
                client.until(lambda s, old=answered: is_waiting(s) and s["prompt"] != old)
            if ann.snapshot["stage"] == "over":
                break
            answered = ann.snapshot["prompt"]
            for client in (ann, bo):
                assert not client.snapshot["moves"] or not client.play()
        assert ann.snapshot["outcome"] == bo.snapshot["outcome"] is not None
        assert one.log.read_text() == ""


@pytest.mark.parametrize(
    "options",
    [{"pace": 0}, {"address": "example.org"}, {"address": 5}, {"limits": {}}, {"games": []}],
    ids=str,
)
def test_a_wrong_option_is_refused(options):
    with pytest.raises(UsageError):
        create_app("sqlite://", **options)


def names(client):
    client.catch_up()
    return [seat["name"] for seat in client.table["seats"]]


@pytest.mark.parametrize("meant", [{"player": "Bot"}, {"seat": 1}], ids=str)
def test_of_two_who_remove_one_bot_the_later_removes_nobody(site, meant):
    here = site()
    ann = here.open("black-cat")
    ann.ask("add_bot")
    _, cy = here.join(ann.name, "Bo"), here.join(ann.name, "Cy")
    ann.ask("remove", **meant), cy.ask("remove", **meant)
    assert names(ann) == ["Ann", "Bo", "Cy"]


def test_each_request_of_the_lobby_is_safe_to_repeat(site):
    shared = site().open("black-cat")
    for kind, fields in [
        ("join", {"name": "Bo", "token": "b" * 43}),
        ("join", {"name": "Cy", "token": "c" * 43}),
        ("add_bot", {"count": 1}),
        ("swap", {"player": "Ann", "to": 3}),
        ("leave", {"player": "Bo"}),
    ]:
        shared.ask(kind, **fields), shared.ask(kind, **fields)
    assert names(shared) == ["Bot", "Cy", "Ann"]


def test_changes_to_two_variants_that_cross_are_both_kept(site):
    here = site()
    ann = here.open("black-cat")
    bo = here.join(ann.name, "Bo")

    def chosen():
        ann.catch_up()
        variants = [each for each in ann.table["lobby"]["variants"] if each["chosen"]]
        return {each["name"]: [p["value"] for p in each["parameters"]] for each in variants}

    ann.ask("set_variant", name="moved-hats", chosen=True, values={"count": 3})
    bo.ask("set_variant", name="play-off", chosen=True)
    bo.ask("set_variant", name="moved-hats", chosen=True)
    assert chosen() == {"moved-hats": [3], "play-off": []}
    for _ in range(2):
        assert not bo.ask("set_variant", name="play-off", chosen=False)
    assert chosen() == {"moved-hats": [3]}
