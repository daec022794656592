"""Finding a table, who runs it and who is there, by the documented routes and messages."""

import pytest
from serving import Clients, Serve, eventually, is_waiting

from tabletop_rules.hosting import Operator
from tabletop_rules.web import Limits, _tables
from tabletop_rules.web._client import user_of

AS_A_BROWSER = {"accept": "text/html"}


def seats(client, fact):
    client.catch_up()
    return [seat["name"] for seat in client.table["seats"] if seat[fact]]


def test_a_code_or_a_link_leads_to_its_table_however_it_is_typed(site):
    here = site()
    name = here.open("black-cat").name
    code = f"{name[:3]} {name[3:6]}".upper()
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in name[:6])
    link = f"{here.url}tables/{name}"
    for typed in (code, f" {code.replace(' ', '-')}.\n", wide, name, f"<{link.upper()}/>."):
        assert here.http.get("find", params={"code": typed}).json() == {"table": name}
    for path in (
        f"TABLES/{name.upper()}",
        f"tables/{name}.",
        f"tables/{name}/).",
        f"tables/{code}",
    ):
        answer = here.http.get(path, headers=AS_A_BROWSER, follow_redirects=True)
        assert (answer.status_code, answer.url) == (200, link)


def test_a_wrong_code_is_told_why_and_an_old_one_is_good_no_more(site):
    here = site()
    ann = here.open("black-cat")
    ann.ask("stop")
    assert "six letters" in here.http.get("find?code=ab0 def").json()["text"]
    here.now += 24 * 3600 + 1
    assert "No table has" in here.http.get(f"find?code={ann.name[:6]}").json()["text"]
    assert here.http.get(f"find?code={ann.name}").json() == {"table": ann.name}


def test_codes_cannot_be_tried_quickly(site):
    http = site(limits=Limits(address_tables_per_minute=1)).http
    far = {"x-forwarded-for": "198.51.100.7"}
    paths = [
        "find?code=aaaaaa",
        "tables/aaaaab",
        "TABLES/aaaaac",
        "tables/aaaaad",
        "x/tables/aaaaae",
    ]
    assert [http.get(path, headers=far).status_code for path in paths] == [404] * 3 + [429] * 2


def test_every_error_is_a_page_with_a_way_on(site):
    here = site(address="https://games.example/")
    table = here.open("black-cat").name
    for path, status, root, told in [
        ("nowhere", 404, "./", "no page"),
        ("a/b/c", 404, "../../", "no page"),
        ("static/lost.js", 404, "../", "no page"),
        ("tables", 405, "./", "no page"),
        ("tables/abcdefghjkmn", 404, "../", "no table"),
        ("tables/%3Cb%3E", 404, "../", "no table"),
        (f"tables/{table}/replay", 409, "../../", "once it is over"),
    ]:
        answer = here.http.get(path, headers=AS_A_BROWSER)
        assert (answer.status_code, answer.headers["content-type"][:9]) == (status, "text/html")
        assert told in answer.text
        assert f'<a class="button" href="{root}">All games</a>' in answer.text
    german = here.http.get("nowhere", headers={**AS_A_BROWSER, "accept-language": "de"})
    assert "keine Seite" in german.text
    astray = here.http.get("", headers={**AS_A_BROWSER, "host": "elsewhere.example"})
    assert (astray.status_code, 'href="https://games.example/"' in astray.text) == (403, True)


def test_a_glance_says_whose_move_it_is_and_nothing_secret(site):
    here = site()
    ann, bo = clients = here.table("blame-the-cat", "Bo", bots=2)
    here.until(clients, is_waiting)

    def glance(tokens):
        return here.http.post(f"tables/{ann.name}/glance", json={"tokens": tokens}).json()

    assert (glance(ann.tokens)["status"], glance(ann.tokens)["yours"]) == ("Your move!", True)
    assert glance(bo.tokens) == glance([]) != glance(ann.tokens)
    assert glance([])["status"] == "Waiting for Ann."
    ann.ask("stop")
    assert glance(ann.tokens)["status"] == "The game has been stopped."
    assert here.http.post("tables/abcdefghjkmn/glance", json={}).status_code == 404


def test_only_the_host_removes_a_person_or_stops_and_the_person_is_told(site):
    here = site()
    ann = here.open("black-cat")
    bo, cy = here.join(ann.name, "Bo"), here.join(ann.name, "Cy")
    assert [bo.ask("remove", player="Ann"), bo.ask("stop")] == ["not-host"] * 2
    assert not ann.ask("remove", player="Cy")
    cy.catch_up()
    assert any("Cy has been removed" in text for text in cy.received)
    ann.ask("leave", player="Ann")
    assert (seats(bo, "host"), bo.table["is_host"], bo.ask("stop")) == (["Bo"], True, None)


def test_a_screen_can_open_a_table_only_to_watch_and_be_forgotten(site):
    here = site()
    opened = here.http.post("tables", json={"game": "blame-the-cat", "name": "", "watch": True})
    tv = here.client(opened.json()["table"], [opened.json()["token"]])
    ann = here.join(tv.name, "Ann")
    assert [tv.ask(each) for each in ("add_bot", "add_bot", "add_bot", "start")] == [None] * 4
    assert (tv.snapshot["view"]["hand"], tv.table["is_host"]) == (None, True)
    assert not here.client(tv.name).table["is_host"]
    for client in (tv, ann):
        assert Operator(here.database).forget(user_of(client.tokens[0])).rooms == (tv.name,)
    with here.rooms.lock(tv.name) as room:
        assert "web:" not in repr(room._inside.state)


def test_an_idle_lobby_opens_again_with_its_seats(site):
    here = site()
    ann = here.open("black-cat")
    ann.ask("add_bot", level="easy")
    with here.rooms.lock(ann.name) as room:
        room.now = room.due
        room.advance()
    eventually(lambda: ann.catch_up() or ann.table["stage"] == "closed")
    assert ann.table["can_reopen"]
    assert not here.client(ann.name).ask("reopen")
    assert (seats(ann, "own"), seats(ann, "bot"), seats(ann, "connected")) == (
        ["Ann"],
        ["Bot"],
        ["Ann"],
    )


@pytest.mark.slow
def test_who_is_connected_is_known_across_tabs_and_processes(tmp_path):
    with Serve(tmp_path) as one, Serve(tmp_path) as other, Clients(one.url) as here:
        ann = here.open("black-cat")
        with Clients(other.url) as there:
            bo = there.join(ann.name, "Bo")
            eventually(lambda: seats(ann, "connected") == ["Ann", "Bo"])
            tab = here.client(ann.name, bo.tokens)
        assert eventually(lambda: seats(ann, "connected") == ["Ann", "Bo"])
        tab.socket.close()
        assert eventually(lambda: seats(ann, "connected") == ["Ann"])


@pytest.mark.slow
def test_nobody_stays_connected_to_a_server_that_was_killed(tmp_path):
    with Serve(tmp_path) as server, Clients(server.url) as here:
        ann = here.open("black-cat")
        here.join(ann.name, "Bo")
        server.kill(), server.start()
        assert seats(here.client(ann.name, ann.tokens), "connected") == ["Ann"]


def test_a_failure_of_ours_is_a_page_too_with_its_policy(site, monkeypatch, caplog):
    http = site().http
    monkeypatch.setattr(_tables, "check_exists", lambda *_: 1 / 0)
    answer = http.get("tables/abcdefghjkmn", headers=AS_A_BROWSER)
    assert (answer.status_code, "All games" in answer.text) == (500, True)
    assert "default-src 'none'" in answer.headers["content-security-policy"]
    eventually(lambda: "Exception in ASGI" in caplog.text)
    caplog.clear()
