"""A family's visit, in real Chromium: finding the table, the lobby, and being at the table."""

import re

import pytest
from browsing import DESKTOP, PHONE, TABLET, seated, until
from playwright.sync_api import expect
from serving import Serve, bot_as_cat, events, eventually, is_waiting

pytestmark = pytest.mark.slow

#: Every message takes 150 ms, each way.
FAR_AWAY = """
const { send } = WebSocket.prototype;
const heard = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage").set;
WebSocket.prototype.send = function (text) { setTimeout(() => send.call(this, text), 150); };
Object.defineProperty(WebSocket.prototype, "onmessage", {
  set(listener) { heard.call(this, listener && ((event) => setTimeout(listener, 150, event))); },
});
"""
#: A finger that lands on the first hat so many milliseconds after the race is in sight.
FINGER = """(milliseconds) => new MutationObserver((_, observer) => {
  const hat = document.querySelector('[data-piece="hat-at-0"][data-state] .box');
  if (!hat) return;
  observer.disconnect();
  const press = () => hat.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
  setTimeout(press, milliseconds);
}).observe(document.body, { subtree: true, attributes: true })"""
LISTENING = """
window.heard = [];
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) { heard.push(this.type); start.call(this, at); };
speechSynthesis.speak = ({ text, lang }) => heard.push(`${lang}: ${text}`);
navigator.wakeLock.request = async (kind) => (heard.push(kind), { release() {} });
"""


def test_the_quicker_finger_wins_a_race_from_a_line_of_150_ms(person, tmp_path):
    """By arrival alone, the near phone's 550 ms would beat the far one's 300 plus 300."""
    far, near = person(PHONE), person(PHONE)
    far.page.add_init_script(FAR_AWAY)
    with Serve(tmp_path, pace=0.1) as server:
        link = near.open(server.url, "black-cat", "Near")
        far.join("Far", link)
        near.add_bots(1)
        near.sit_at(2)
        near.choose("start")
        for round, (slow, quick) in enumerate([(near, far), (far, near)], start=1):
            expect(far.piece("rounds")).to_have_attribute("aria-label", f"Round {round}")
            quick.page.evaluate(FINGER, 300), slow.page.evaluate(FINGER, 550)
            winner = "Far" if quick is far else "You"
            told = near.page.locator(".log li", has_text=re.compile("sits? on hat"))
            expect(told).to_have_count(round)
            expect(told.first).to_contain_text(winner)
        far.page.goto("about:blank"), near.page.goto("about:blank")


def test_the_first_page_lists_this_browsers_tables_and_takes_a_code(site, person):
    here, ann, bo = site(), person(PHONE), person(PHONE)
    ann.open(here.url, "black-cat", "Ann")
    bo.page.goto(here.url)
    bo.key("code").fill("abc def"), bo.choose("go")
    expect(bo.page.locator(".wrong")).to_contain_text("No table has that code.")
    assert "404" in bo.errors.pop()
    bo.key("code").fill(ann.key("table-code").inner_text()), bo.choose("go")
    expect(bo.key("name")).to_be_focused()
    bo.join("Bo")
    ann.add_bots(1), ann.choose("start")
    expect(ann.page).to_have_title("● Your move! – Black Cat")  # noqa: RUF001
    for each, told in [(ann, "Your move!"), (bo, "Waiting for Ann.")]:
        each.page.goto(here.url)
        expect(each.page.locator(".mine a")).to_contain_text(told)
    assert ann.faults() == []
    ann.press(ann.page.locator(".mine .yours a"))
    expect(ann.page.locator(".bar.yours")).to_be_visible()


def test_a_full_a_started_and_a_finished_table_say_so_at_the_top(site, person):
    here, visitor = site(), person(PHONE)
    ann = here.open("blame-the-cat")
    for name in ("Bo", "Cy", "Di"):
        here.join(ann.name, name)
    visitor.page.goto(f"{here.url}tables/{ann.name}")
    banner = visitor.page.locator(".banner")
    for request, told in [("ping", "is full"), ("start", "has started"), ("stop", "is over")]:
        ann.send(request)
        expect(banner).to_contain_text(told)
        assert (banner.bounding_box()["y"] < 100, visitor.faults()) == (True, [])
    visitor.choose("own-table")
    expect(visitor.key("open-black-cat")).to_be_visible()


def test_removing_asks_first_a_child_cannot_and_the_removed_is_told(site, person):
    ann, bo = person(), person(PHONE)
    bo.join("Bo", ann.open(site().url, "black-cat", "Ann"))
    bo.choose("chair-0")
    expect(bo.page.locator("#chair")).to_contain_text("It cannot win.")
    assert (bo.key("remove").count(), bo.key("sit-1").count()) == (0, 0)
    bo.choose("close", "menu")
    assert bo.key("stop").count() == 0
    ann.choose("chair-1", "remove", "no", "remove", "yes")
    expect(bo.page.locator(".banner")).to_contain_text("Bo has been removed")
    bo.page.keyboard.press("Escape")
    bo.join("Bo")
    bo.page.goto("about:blank")
    expect(ann.key("chair-1")).to_contain_text("not connected")
    ann.choose("menu", "stop", "yes")
    expect(ann.page.locator(".banner")).to_contain_text("The table has been closed.")


def test_an_arrival_moves_nothing_and_keeps_a_menu_a_typed_name_and_a_press(site, person):
    here, ann = site(), person(DESKTOP, permissions=["clipboard-read", "clipboard-write"])
    link = ann.open(here.url, "black-cat", "Ann")
    ann.key("name").fill("Little Bo")
    ann.key("speed").evaluate("(list) => (list.focus(), window.list = list)")
    ann.key("bot").hover()
    place = ann.key("bot").bounding_box()
    here.join(link[-12:], "W" * 32)
    expect(ann.page.locator("[data-seat]")).to_have_count(2)
    assert ann.page.evaluate("document.activeElement === list")
    ann.page.mouse.down()
    here.join(link[-12:], "Cy")
    expect(ann.page.locator("[data-seat]")).to_have_count(3)
    ann.page.mouse.up()
    expect(ann.page.locator("[data-seat]")).to_have_count(4)
    assert (ann.key("bot").bounding_box(), ann.key("name").input_value()) == (place, "Little Bo")
    ann.choose("copy-link")
    expect(ann.key("copy-link")).to_have_text("Copied")
    assert ann.page.evaluate("navigator.clipboard.readText()") == link


@pytest.mark.parametrize("colours", ["light", "dark"])
def test_on_a_tablet_the_board_fills_the_screen_and_nothing_harmful_is_in_reach(
    site, person, colours
):
    here = site()
    client = bot_as_cat(here)
    here.until([client], is_waiting)
    tablet = {**TABLET, "viewport": {"width": 1024, "height": 700}}
    ann = seated(person(tablet, color_scheme=colours), here, client)
    board, bar = (ann.page.locator(each).bounding_box() for each in (".board", ".bar"))
    assert (board["width"] > 700, board["y"] + board["height"] <= 700) == (True, True)
    assert board["x"] + board["width"] <= bar["x"]
    ann.choose("menu-in-play")
    assert not any(ann.key(key).is_visible() for key in ("leave-1", "stop", "language"))
    ann.choose("grown-ups")
    paper = "getComputedStyle(document.documentElement).backgroundColor"
    before = ann.page.evaluate(paper)
    assert ann.faults() == []
    ann.key("colours").select_option("light" if colours == "dark" else "dark")
    assert ann.page.evaluate(paper) != before


def test_a_turn_chimes_the_question_is_read_aloud_and_mute_silences_it(site, person):
    here, ann = site(), person(PHONE)
    client = bot_as_cat(here)
    ann.page.add_init_script(LISTENING)
    seated(ann, here, client).as_a_grown_up("aloud", "close")
    asked = here.until([client], is_waiting)["picture"]["aloud"]
    until(ann.page, "heard.includes('triangle')")
    assert {"screen", f"en: {asked}"} <= set(ann.page.evaluate("heard.splice(0)"))
    ann.choose("mute")
    client.play()
    here.until([client], lambda snapshot: snapshot["moves"] or snapshot["outcome"])
    ann.page.wait_for_timeout(200)
    assert not {"triangle", "sawtooth"} & set(ann.page.evaluate("heard"))


def test_the_cat_meows(site, person):
    here, ann = site(), person(PHONE)
    (client,) = here.table("blame-the-cat", bots=3)
    ann.page.add_init_script(LISTENING)
    seated(ann, here, client).choose("menu-in-play", "close")
    while not here.until([client], lambda s: s["moves"] or s["picture"]["sound"])["picture"][
        "sound"
    ]:
        client.play()
    until(ann.page, "heard.includes('sawtooth')")


def test_a_deadline_is_warned_of_and_a_bots_moves_for_you_are_marked(site, person):
    here = site()
    client, bo = clients = here.table("blame-the-cat", "Bo", bots=2)
    here.until(clients, is_waiting)
    ann = seated(person(PHONE), here, client)
    here.step(clients)
    expect(ann.page.locator(".bar.urgent")).to_contain_text("Hurry!")
    assert ann.faults() == []
    here.step(clients)
    expect(ann.page.locator(".log li").first).to_contain_text("A bot, for you")
    expect(ann.page.locator(".next")).to_contain_text("To take over again, make your next move.")
    while not client.table["seats"][0]["away"]:
        bo.play() if bo.snapshot["moves"] else here.step(clients)
        client.catch_up()
    ann.page.reload()
    expect(ann.page.locator(".log mark")).to_have_count(3)
    ann.choose("back-0")
    expect(ann.page.locator(".next")).to_be_empty()


def test_the_words_wait_for_the_picture(site, person):
    here = site()
    client = bot_as_cat(here)
    ann = seated(person(PHONE), here, client)
    ann.page.evaluate("""() => new MutationObserver(() => {
        if (document.querySelector('[data-piece="move-1"]')) window.began ??= performance.now();
        if (/moves to/.test(document.querySelector(".latest").innerText))
            window.told ??= performance.now();
    }).observe(document.body, { subtree: true, childList: true })""")
    here.until([client], lambda snapshot: "hat_moved" in str(snapshot["feed"]))
    until(ann.page, "window.told")
    assert ann.page.evaluate("told - began") > 1000


def test_children_at_one_tablet_have_buttons_under_the_hats_before_and_after_a_race(site, person):
    here = site()
    client = bot_as_cat(here, "Bo")
    tablet = seated(person(TABLET), here, client)
    keys = [tablet.key(f"key-{seat}-{hat}") for seat in (1, 2) for hat in range(5)]
    places = [key.bounding_box() for key in keys]
    here.until([client], is_waiting)
    expect(tablet.piece("question")).to_be_visible()
    tablet.settle()
    for at, key in enumerate(places):
        box = tablet.piece(f"hat-at-{at % 5}").locator(".box").bounding_box()
        assert box["x"] - 2 < key["x"] < key["x"] + key["width"] < box["x"] + box["width"] + 2
    assert tablet.page.locator(".board").bounding_box()["width"] > 700
    tablet.press(tablet.piece("hat-at-3").locator(".box"))
    tablet.choose("who-2", "key-1-0")
    runs = client.until(lambda snapshot: len(snapshot["view"]["runs"]) == 2)["view"]["runs"]
    assert {run["seat"]: run["hat"] for run in runs} == {1: 0, 2: 3}
    here.until([client], lambda snapshot: "lifted" in str(snapshot["feed"]))
    expect(tablet.page.locator(".lane .gone")).to_have_count(2)
    assert ([key.bounding_box() for key in keys], tablet.faults()) == (places, [])


def test_an_unsteady_finger_does_not_lose_the_button_that_accuses(site, person):
    here = site()
    while True:
        clients = here.table("blame-the-cat", bots=3)
        moves = here.until(clients, is_waiting)["moves"]
        if move := next((each for each in moves if each["event"]["type"] == "accuse"), None):
            break
    ann = seated(person({"viewport": PHONE["viewport"]}), here, clients[0])
    for (id,) in move["touches"]:
        box = ann.piece(id).locator(".box").bounding_box()
        ann.page.mouse.move(box["x"] + 12, box["y"] + 30)
        ann.page.mouse.down()
        ann.page.mouse.move(box["x"] + 26, box["y"] + 40, steps=3)
        ann.page.mouse.up()
    here.client(clients[0].name, clients[0].tokens).ask("set_deadline", seconds=300)
    confirm = ann.page.locator(".moves .main")
    expect(confirm).to_have_text(move["label"])
    expect(confirm).to_be_in_viewport(ratio=1)
    ann.page.wait_for_timeout(450)
    ann.press(confirm)
    eventually(lambda: events(here, clients[0])[-1].type == "accuse")
