"""Seats and the lobby in real Chromium, on slow lines and with little trust in storage."""

import pytest
from browsing import DESKTOP, PHONE, Person
from playwright.sync_api import expect
from serving import eventually

pytestmark = pytest.mark.slow

NO_STORAGE = """
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}
"""
#: While `held` is a list, what the page sends waits in it. While `deaf`, it hears nothing.
SLOW_LINE = """
const { send } = WebSocket.prototype;
WebSocket.prototype.send = function (text) {
  window.socket = this;
  if (window.deaf) this.onmessage = null;
  if (window.held) held.push(text);
  else send.call(this, text);
};
window.release = () => held.splice(0).forEach((text) => send.call(socket, text));
"""


def on_a_slow_line(person):
    person.page.context.add_init_script(SLOW_LINE)
    return person


def names(person):
    return person.page.locator(".players bdi")


def test_with_site_data_blocked_the_opener_is_seated_plays_and_can_reload(site, person):
    ann = person(PHONE)
    ann.page.add_init_script(NO_STORAGE)
    here = site()
    ann.open(here.url, "black-cat", "Ann")
    ann.add_bots(2)
    ann.press(ann.key("start"))
    ann.page.reload()
    expect(ann.page.locator(".bar p")).to_have_text("Your move!")
    ann.page.go_back()
    expect(ann.page.locator(".games")).to_be_visible()


@pytest.mark.parametrize("then", ["socket.close()", "location.reload()"])
def test_if_the_answer_to_join_is_lost_its_owner_is_in_the_one_seat(site, person, then):
    ann, bo = person(), on_a_slow_line(person())
    bo.page.goto(ann.open(site().url, "black-cat", "Ann"))
    bo.key("name").fill("Bo")
    bo.page.evaluate("window.deaf = true")
    bo.press(bo.key("join"))
    expect(names(ann)).to_have_text(["Ann", "Bo"])
    bo.page.evaluate(f"window.deaf = false; {then}")
    expect(bo.page.locator(".own bdi")).to_have_text(["Bo"])
    bo.join("Cy")
    expect(names(ann)).to_have_text(["Ann", "Bo", "Cy"])


def test_two_tabs_that_join_at_once_share_one_seat(site, person):
    ann, first = person(), on_a_slow_line(person())
    link = ann.open(site().url, "black-cat", "Ann")
    tabs = [first, Person(first.page.context)]
    for tab in tabs:
        tab.page.goto(link)
        tab.key("name").fill("Bo")
    for tab in tabs:
        tab.page.evaluate("window.held = []")
        tab.press(tab.key("join"))
    for tab in tabs:
        tab.page.evaluate("release(); window.held = null")
    ann.press(ann.key("bot"))
    for tab in tabs:
        expect(tab.page.locator(".own bdi")).to_have_text(["Bo"])
        expect(names(tab)).to_have_text(["Ann", "Bo", "Bot"])


def test_on_a_slow_line_each_click_does_what_it_meant(site, person):
    here, ann = site(), on_a_slow_line(person())
    table = ann.open(here.url, "black-cat", "Ann").rpartition("/")[2]
    ann.key("bot").dblclick(delay=100)
    expect(names(ann)).to_have_text(["Ann", "Bot"])
    bo = here.join(table, "Bo")
    here.join(table, "Cy")
    expect(names(ann)).to_have_text(["Ann", "Bot", "Bo", "Cy"])
    ann.page.evaluate("window.held = []")
    ann.choose("chair-1", "remove", "variant-play-off", "variant-extra-cheese")
    assert not bo.ask("remove", player="Bot")
    expect(names(ann)).to_have_text(["Ann", "Bo", "Cy"])
    ann.page.evaluate("release()")
    eventually(
        lambda: bo.catch_up() or sum(v["chosen"] for v in bo.table["lobby"]["variants"]) == 2
    )
    expect(names(ann)).to_have_text(["Ann", "Bo", "Cy"])


def test_a_latecomer_asks_and_a_seat_moves_to_another_device(site, person):
    ann, bo, phone = person(DESKTOP), person(PHONE), person(PHONE)
    link = ann.open(site().url, "blame-the-cat", "Ann")
    ann.add_bots(3)
    ann.press(ann.key("start"))
    bo.page.goto(link)
    bo.choose("join-in")
    bo.key("name").fill("Bo")
    for key, told in [("decline", "You were not given"), ("agree", "Bo has been given the seat.")]:
        bo.press(bo.key("take-2"))
        expect(bo.page.locator("#asking")).to_contain_text("Waiting for Ann.")
        assert (bo.page.locator(".own").count(), ann.faults(), bo.faults()) == (0, [], [])
        ann.press(ann.key(key))
        expect(bo.page.locator("#alert")).to_contain_text(told)
    bo.as_a_grown_up("hand-over-0")
    phone.page.goto(f"{bo.key('handover').input_value()}.")
    expect(phone.page.locator("[data-loose]").first).to_be_attached()
    phone.choose("menu-in-play")
    expect(phone.page.locator(".own bdi")).to_have_text(["Bo"])
    expect(bo.page.locator(".own, #handover")).to_have_count(0)
    assert phone.page.url == link
    expect(bo.page.locator(".banner")).to_contain_text("You no longer have a seat")
    bo.choose("join-in", "mine-2")
    for each in (ann, phone):
        each.press(each.key("agree"))
    bo.page.reload()
    bo.choose("menu-in-play")
    expect(bo.page.locator(".own bdi")).to_have_text(["Bo"])


def test_an_earlier_game_can_be_replayed_during_the_rematch(site, person):
    ann = person(PHONE)
    ann.open(site().url, "black-cat", "Ann")
    ann.add_bots(2)
    ann.choose("start")
    ann.as_a_grown_up(
        "stop", "yes", "rematch", "start", "pause", "menu-in-play", "past", "replay-1"
    )
    expect(ann.page.get_by_label("Last step")).to_be_visible()


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ("a script is lost", "This page does not work yet"),
        ("delete Element.prototype.replaceChildren", "This page does not work yet"),
        ("WebSocket = function () { throw new Error(); }", "WebSockets do not get through"),
    ],
)
def test_a_page_that_cannot_start_says_so(site, person, fault, told):
    here, ann = site(), person(PHONE)
    if fault == "a script is lost":
        ann.page.route("**/lobby.js", lambda route: route.abort())
    else:
        ann.page.add_init_script(fault)
    ann.page.goto(f"{here.url}tables/{here.open('black-cat').name}")
    expect(ann.page.get_by_text(told).last).to_be_visible()
    ann.page.goto("about:blank")
    ann.errors.clear()
