"""The pages, in real Chromium. People play by the page's own controls."""

import re
from random import Random

import pytest
from browsing import DESKTOP, PHONE, SIDEWAYS, TABLET, play_to_the_end, seated, until
from house_rule import SecondThoughts
from playwright.sync_api import expect
from serving import Serve, bot_as_cat, events, is_waiting, running
from starlette.applications import Starlette
from starlette.routing import Mount
from support import CASES, ROOT, ROW, python

from tabletop_rules import Match
from tabletop_rules.web import create_app

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve")
    with Serve(folder, "--load", ROOT / "examples" / "kuhn_poker.py") as server:
        yield server
    assert server.log.read_text() == ""


@pytest.mark.slow
def test_three_browsers_finish_black_cat_and_play_again(server, person):
    ann, bo, cy = person(DESKTOP), person(PHONE), person(TABLET, locale="de-DE")
    link = ann.open(server.url, "black-cat", "Ann")
    bo.join(HOSTILE, link)
    cy.join("Cy", link)
    expect(cy.page.locator(".starting")).to_have_text("Ann startet das Spiel.")
    ann.key("variant-fewer-hats").check()
    expect(bo.key("variant-fewer-hats")).to_be_checked()
    ann.press(ann.key("start"))
    play_to_the_end([ann, bo, cy], Random(1))

    bo.choose("replay")
    expect(bo.page.get_by_label("Seen by")).to_have_value(re.compile("<img"))
    with bo.page.expect_download() as download:
        bo.press(bo.page.get_by_text("Download the record"))
    match = Match.loads(download.value.path().read_text("utf-8"))
    assert (bool(match.outcome), match.game.rules.hats < 5) == (True, True)
    assert (bo.faults(), ann.faults()) == ([], [])
    ann.choose("menu-in-play")
    expect(ann.page.locator(".players")).to_contain_text(match.players[1])
    assert match.players[1].startswith("<img")
    assert ann.page.locator('img[src="x"]').count() == 0

    ann.choose("close", "rematch")
    bo.press(bo.page.get_by_text("Back to the table"))
    expect(bo.page.locator('.own[data-seat="1"]')).to_contain_text("Green")
    expect(ann.page.locator(".score li")).to_have_count(2)
    assert "Ann" not in ann.page.inner_text(".score")  # The cat cannot win.
    ann.choose("past", "replay-1")
    ann.page.get_by_label("Last step").click()
    expect(ann.page.locator(".happened")).to_contain_text("win")
    assert ann.page.locator('img[src="x"]').count() == 0
    urls = [url for each in (ann, bo, cy) for url in each.requests]
    assert [url for url in urls if not url.startswith(server.url)] == []


@pytest.mark.slow
def test_three_browsers_finish_blame_the_cat_and_the_hidden_card_is_turned(server, person):
    ann, bo, cy, watcher = person(DESKTOP), person(PHONE), person(TABLET), person(PHONE)
    link = ann.open(server.url, "blame-the-cat", "Ann")
    bo.join("Bo", link)
    cy.join("Cy", link)
    ann.add_bots(1)
    ann.key("variant-turn-limit-turns").fill("16")
    ann.page.keyboard.press("Tab")
    expect(bo.key("variant-turn-limit-turns")).to_have_value("16")
    ann.press(ann.key("start"))
    watcher.page.goto(link)
    expect(watcher.piece("hidden")).to_be_visible()
    assert watcher.page.locator("[data-state], [data-move]").count() == 0
    play_to_the_end([ann, bo, cy, watcher], Random(2))
    labels = {each.piece("turned-over").get_attribute("aria-label") for each in (ann, bo, watcher)}
    assert len(labels) == 1


@pytest.mark.slow
def test_moves_that_name_no_piece_have_buttons(server, person):
    ann, bo = person(DESKTOP), person(PHONE)
    bo.join("Bo", ann.open(server.url, "kuhn-poker", "Ann"))
    ann.press(ann.key("start"))
    expect(ann.page.locator("[data-move]")).to_have_text(["pass", "bet"])
    expect(bo.page.locator(".bar p")).to_have_text("Waiting for Ann.")
    expect(bo.page.locator(".words")).to_contain_text("Your hand: ")
    assert (ann.faults(), bo.faults()) == ([], [])
    play_to_the_end([ann, bo], Random(0))


@pytest.mark.slow
@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_no_screen_has_a_serious_fault_or_is_too_wide(site, person, device):
    here, ann = site(), person(device)
    ann.page.goto(here.url)
    expect(ann.key("name")).to_be_visible()
    faults = ann.faults()
    ann.open(here.url, "black-cat", "W" * 32)
    ann.add_bots(8)
    faults += ann.faults()
    for client in (bot_as_cat(here, "Bo"), here.table("blame-the-cat", bots=3)[0]):
        here.until([client], is_waiting)
        faults += seated(ann, here, client).faults()
    assert faults == []


@pytest.mark.slow
def test_the_cat_arranges_moves_and_asks_by_drag_and_tap(site, person):
    here = site()
    (client,) = here.table("black-cat", bots=2, variants=[{"name": "moved-hats", "count": 2}])
    cat = seated(person(DESKTOP), here, client)
    row = ROW[::-1]
    for place, item in enumerate(row):
        cat.drag(f"item-{item}", f"place-{place}")
    cat.press(cat.page.locator(".moves .main"))
    client.until(lambda snapshot: snapshot["feed"])
    if len(here.until([client], is_waiting)["moves"]) == 1:
        client.play()
    for act in (
        lambda: cat.drag("hat-0", "hat-3"),
        lambda: [cat.press(cat.piece(id).locator(".box")) for id in ("hat-4", "hat-1")],
        lambda: cat.press(cat.piece("ask-bacon").locator(".box")),
    ):
        here.until([client], is_waiting)
        expect(cat.page.locator('[data-state="next"]').first).to_be_visible()
        cat.settle()
        act()
        client.until(lambda snapshot: not snapshot["moves"])
    lay_out, _, first, second, ask = events(here, client)
    assert (lay_out.row, ask.item) == (row, "bacon")
    assert [(each.hat, each.to) for each in (first, second)] == [(0, 3), (4, 0)]


@pytest.mark.slow
def test_a_game_is_opened_and_finished_by_keyboard_alone(server, person):
    ann = person(DESKTOP)
    keys = ann.page.keyboard

    def tab_to(selector):
        expect(ann.page.locator(selector)).to_be_enabled()
        for _ in range(40):
            if ann.page.evaluate("(it) => document.activeElement.matches(it)", selector):
                return
            keys.press("Tab")
        pytest.fail(f"Tab does not reach {selector}")

    ann.page.goto(server.url)
    tab_to('[data-key="name"]')
    keys.type("Ann")
    tab_to('[data-key="open-black-cat"]')
    keys.press("Enter")
    tab_to('[data-key="bot"]')
    for seats in (2, 3):
        keys.press("Enter")
        expect(ann.page.locator("[data-seat]")).to_have_count(seats)
    tab_to('[data-key="start"]')
    keys.press("Enter")
    on_offer = "document.activeElement.matches('[data-state], [data-move]')"
    while not ann.is_over:
        until(ann.page, f"{on_offer} || document.querySelector('[data-play=over]')")
        if not ann.is_over:
            keys.press("ArrowRight")
            keys.press("Enter")
            ann.page.wait_for_timeout(50)
    expect(ann.key("rematch")).to_be_focused()
    assert "is late" not in ann.page.locator("body").inner_text()


@pytest.mark.slow
@pytest.mark.parametrize("device", [TABLET, PHONE, SIDEWAYS], ids=["tablet", "phone", "sideways"])
def test_four_children_touch_one_screen_at_once(site, person, device):
    here = site()
    client = bot_as_cat(here, "Bo", "Cy", "Di")
    tablet = seated(person(device), here, client)
    here.until([client], is_waiting)
    expect(tablet.key("key-4-3")).to_have_attribute("data-move", "")
    tablet.touch_at_once([f"key-{seat}-{seat - 1}" for seat in (1, 2, 3, 4)])
    runs = client.until(lambda snapshot: len(snapshot["view"]["runs"]) == 4)["view"]["runs"]
    assert {run["seat"]: run["hat"] for run in runs} == {1: 0, 2: 1, 3: 2, 4: 3}


@pytest.mark.slow
def test_those_who_share_a_screen_each_have_a_row_of_keys_and_can_touch_words_at_once(site, person):
    here = site(games=["black-cat", SecondThoughts])
    client = bot_as_cat(here, "Bo", variants=[{"name": "second-thoughts"}])
    here.until([client], is_waiting)
    tablet = seated(person(TABLET), here, client)
    for key in ("4", "w"):
        tablet.page.keyboard.press(key)
    runs = client.until(lambda snapshot: len(snapshot["view"]["runs"]) == 2)["view"]["runs"]
    assert [(run["seat"], run["hat"]) for run in runs] == [(1, 3), (2, 1)]
    here.until([client], lambda snapshot: snapshot["moves"])
    tablet.page.wait_for_timeout(500)  # Any sooner would be a double tap.
    tablet.touch_at_once(["move-1-stay", "move-2-stay"])
    assert client.until(lambda snapshot: snapshot["awaited"] == [3])


def test_a_card_game_plays_nothing_until_its_button_names_the_move(site, person):
    here = site()
    clients = here.table("blame-the-cat", "Bo", "Cy", "Di")
    here.until(clients, is_waiting)
    ann = seated(person(SIDEWAYS), here, clients[0])
    move = next(each for each in clients[0].snapshot["moves"] if "card" in each["event"])
    for id in move["touches"][0]:
        box = ann.piece(id).locator(".box").bounding_box()
        assert box["y"] + box["height"] <= 360
        ann.page.touchscreen.tap(box["x"] + 9, box["y"] + box["height"] / 2)
    expect(ann.page.locator(".moves .main")).to_have_text(move["label"])
    assert events(here, clients[0])[-1].type == "deal"
    ann.press(ann.page.locator(".moves .main"))
    assert clients[0].until(lambda snapshot: not snapshot["moves"])


def test_the_last_person_is_asked_before_leaving_and_a_double_start_is_no_error(site, person):
    ann = person()
    ann.open(site().url, "black-cat", "Ann")
    ann.add_bots(2)
    ann.key("start").evaluate("(start) => [start.click(), start.click()]")
    ann.as_a_grown_up("leave-0")
    expect(ann.page.locator("#question h2")).to_have_text("Stop the game for everyone?")
    ann.choose("no", "close", "pause")
    expect(ann.key("resume")).to_be_focused()
    assert ann.page.inner_text("#alert") == ""


@pytest.mark.slow
@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_hats_move_is_shown_and_announced_with_or_without_motion(site, person, motion):
    here = site()
    client = bot_as_cat(here)
    ann = seated(person(PHONE, reduced_motion=motion), here, client)
    ann.page.evaluate(
        """() => {
            const { animate } = Element.prototype;
            window.slid = [];
            Element.prototype.animate = function (frames, options) {
                if (frames[0]?.transform && frames.length > 2) slid.push(this.dataset.piece);
                return animate.call(this, frames, options);
            };
        }"""
    )
    told = here.until([client], lambda s: "hat_moved" in str(s["feed"]))["feed"][-1]
    expect(ann.piece("move-1")).to_be_visible()
    expect(ann.page.locator("#announcer")).to_contain_text(told["text"])
    slid = [] if motion == "reduce" else [f"hat-{told['report']['hat']}"]
    assert ann.page.evaluate("slid") == slid
    here.until([client], is_waiting)
    expect(ann.piece("question")).to_be_visible()
    assert told["text"] not in ann.page.content()


def test_a_double_tap_runs_once_and_is_not_refused(site, person):
    here = site()
    client = bot_as_cat(here)
    here.until([client], is_waiting)
    ann = seated(person(DESKTOP), here, client)
    expect(ann.page.locator(".timer")).to_contain_text("1:5")
    ann.piece("hat-at-2").locator(".box").dblclick(force=True)
    client.until(lambda snapshot: snapshot["view"]["runs"])
    expect(ann.piece("mouse-1")).to_have_attribute("aria-label", "Ann sits on hat 3.")
    expect(ann.page.locator("#alert")).to_be_empty()


@pytest.mark.slow
def test_a_reload_and_a_restart_give_the_seat_back_and_never_the_row(person, tmp_path):
    ann = person(PHONE)
    with Serve(tmp_path) as server:
        ann.open(server.url, "black-cat", "Ann")
        ann.add_bots(2)
        ann.sit_at(1)
        ann.press(ann.key("start"))
        hats = ann.page.locator('[data-state="next"]')
        expect(hats).to_have_count(5)

        frames = []
        ann.page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda f: frames.append(f))
        )
        ann.page.reload()
        expect(hats).to_have_count(5)
        server.kill()
        expect(ann.page.locator("#alert")).to_contain_text("The connection is lost.")
        server.start()
        expect(ann.page.locator("#alert")).to_be_empty()
        expect(hats).to_have_count(5)
        assert len(frames) >= 4
        assert not [text for text in frames if "round_opened" in text or '"item-' in text]
        play_to_the_end([ann], Random(3))


def test_pausing_leaving_and_changing_language_show_on_the_page(site, person):
    here = site()
    client, other = clients = here.table("blame-the-cat", "Bo", bots=2)
    here.until(clients, is_waiting)
    ann = seated(person(PHONE), here, client)
    ann.press(ann.key("pause"))
    assert other.until(lambda snapshot: snapshot["stage"] == "paused")
    ann.as_a_grown_up()
    ann.key("language").select_option("de")
    expect(ann.page.locator(".bar p")).to_have_text("Das Spiel ist angehalten.")
    expect(ann.page.locator("html")).to_have_attribute("lang", "de")
    ann.choose("close", "resume")
    ann.as_a_grown_up("leave-0", "yes", "back-0")
    expect(ann.key("pause")).to_be_visible()


@pytest.mark.slow
def test_the_pages_work_under_a_prefix(person, tmp_path):
    inner = create_app(f"sqlite:///{tmp_path}/web.db")
    with running(Starlette(routes=[Mount("/my/games", inner)])) as url:
        ann, bo = person(), person()
        link = ann.open(f"{url}my/games", "black-cat", "Ann")
        assert link.startswith(f"{url}my/games/tables/")
        bo.join("Bo", link)
        expect(ann.page.locator("[data-seat]")).to_have_count(2)
        ann.page.goto(f"{url}my/games/tables/abcdefghjkmn")
        expect(ann.page.locator("main")).to_contain_text("There is no table at this address.")
        assert "404" in ann.errors.pop()
        ann.page.goto("about:blank"), bo.page.goto("about:blank")


@pytest.mark.slow
@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_a_replay_file_steps_both_ways_and_plays_by_itself_as_any_seat(person, tmp_path, device):
    file, ann = tmp_path / "replay.html", person(device)
    python("-m", "tabletop_rules", "replay", CASES / "published-example.json", "--html", file)
    page = ann.page
    page.goto(file.as_uri())
    for _ in range(4):
        page.get_by_label("Step forwards").click()
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".happened h2")).to_contain_text("Step 3 / ")
    expect(page.locator(".why")).to_contain_text("The cat slides 2 hats each round.")
    assert ":" not in ann.piece("hat-0").get_attribute("aria-label")
    page.get_by_label("Seen by").select_option(index=1)
    assert ":" in ann.piece("hat-0").get_attribute("aria-label")  # The cat knows what it hides.
    page.get_by_label("Play", exact=True).click()
    expect(page.locator(".happened h2")).to_contain_text("Step 5 / ")
    page.get_by_label("Pause").click()
    assert (ann.faults(), ann.requests) == ([], [file.as_uri()])
