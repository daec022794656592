"""The default picture in a real browser, by touch at the size of a phone."""

import re
from random import Random

import pytest
from browsing import PHONE, play_to_the_end, until
from playwright.sync_api import expect
from serving import Serve
from support import ROOT

pytestmark = pytest.mark.slow
EXAMPLES = {
    "tic-tac-toe": 1,
    "connect-four": 1,
    "liars-dice": 1,
    "hearts": 3,
    "cheat": 1,
    "goofspiel": 1,
    "kuhn-poker": 1,
    "leduc-poker": 1,
}
OFFERED = '[data-state="next"], [data-move]:enabled'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve")
    with Serve(folder, "--examples", "--load", ROOT / "tests" / "trials.py") as server:
        yield server
    assert server.log.read_text() == ""


def playing(server, person, game, bots=1):
    ann = person(PHONE)
    ann.open(server.url, game, "Ann")
    ann.add_bots(bots)
    ann.press(ann.key("start"))
    expect(ann.page.locator(OFFERED).first).to_be_attached()
    ann.settle()
    return ann


def said(person):
    return person.page.locator(".log li")


def test_the_examples_come_after_our_games(server, person):
    page = person(PHONE).page
    page.goto(server.url)
    expect(page.locator("[data-game]").first).to_be_visible()
    names = page.locator("[data-game]").evaluate_all("all => all.map((each) => each.dataset.game)")
    assert names[-10:] == ["black-cat", "blame-the-cat", *EXAMPLES]


@pytest.mark.parametrize(
    ("game", "bots"), [*EXAMPLES.items(), ("whodunit", 2), ("shedding", 8), ("keepers", 1)]
)
def test_it_is_played_to_its_end_by_touch_with_no_fault(server, person, game, bots):
    ann = playing(server, person, game, bots)
    assert ann.faults() == []
    play_to_the_end([ann], Random(0))
    assert ann.faults() == []
    assert not ann.page.get_by_text("is late").count()


def test_any_of_equal_cards_can_be_tapped_and_the_button_says_what_will_happen(server, person):
    ann = playing(server, person, "cheat")
    second = ann.page.locator('[data-piece^="at-hand-0-"][data-piece$="-1"]').first
    rank = second.get_attribute("data-piece").split("-")[3]
    second.locator(".box").tap(position={"x": 12, "y": 20})
    expect(second).to_have_attribute("aria-pressed", "true")
    expect(ann.page.locator(".moves .main")).to_contain_text(f" {rank}")
    ann.press(ann.page.locator(".moves .main"))
    expect(said(ann).last).to_have_text("You claim 1 of rank 7.")


def test_cells_are_tapped_in_either_order_or_dragged(server, person):
    ann = playing(server, person, "leapfrog")
    for id in ("pond-13", "pond-16-F"):
        ann.press(ann.piece(id).locator(".box"))
    expect(ann.page.locator(".moves .main")).to_have_text("hop from E1 to D2")
    ann.press(ann.key("undo"))
    ann.drag("pond-19-F", "pond-15")
    ann.page.wait_for_timeout(450)
    ann.press(ann.page.locator(".moves .main"))
    expect(said(ann).last).to_have_text("You hop from E4 to D4.")


def test_a_card_that_is_dragged_away_is_chosen_and_one_that_is_put_back_is_not(server, person):
    ann = playing(server, person, "shedding")
    card = ann.page.locator('[data-state="next"]').last
    id, box = card.get_attribute("data-piece"), card.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    mouse = ann.page.mouse
    for end in (0, -200):
        expect(ann.page.locator(".moves .main")).to_have_count(0)
        mouse.move(x, y), mouse.down(), mouse.move(x, y - 100, steps=3)
        mouse.move(x, y + end, steps=3), mouse.up()
        ann.page.wait_for_timeout(450)
    ann.press(ann.page.locator(".moves .main"))
    expect(said(ann).last).to_contain_text("You shed the ")
    expect(ann.piece(id)).to_have_attribute("aria-label", re.compile("the played pile"))


def test_a_control_offers_only_what_is_legal(server, person):
    ann, bo = person(PHONE), person(PHONE)
    link = ann.open(server.url, "liars-dice", "Ann")
    ann.key("option-dice").select_option("1")
    bo.join("Bo", link)
    expect(bo.key("option-dice")).to_have_value("1")
    ann.press(ann.key("start"))
    for key in ("pick-0-1-5", "pick-0-0-1"):
        expect(ann.page.locator(".moves .main")).to_have_count(0)
        ann.press(ann.key(key))
    expect(ann.page.locator(".moves .main")).to_have_text("bid 1 showing 5")
    ann.page.wait_for_timeout(450)
    ann.press(ann.page.locator(".moves .main"))
    bo.press(bo.key("pick-1-0-1"))
    expect(bo.key("pick-1-1-5")).to_be_disabled()
    expect(bo.page.locator(".moves .main")).to_have_text("bid 1 showing 6")


def test_a_double_tap_does_not_press_what_comes_up_under_the_finger(server, person):
    ann = playing(server, person, "cheat")
    ann.page.evaluate("""() => {
        const press = (target) => ["pointerdown", "pointerup", "click"].forEach((type) =>
            target.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerId: 1 })));
        press(document.querySelector('[data-state="next"] .box'));
        press(document.querySelector(".moves .main"));
    }""")
    ann.page.wait_for_timeout(500)
    assert not said(ann).count()
    ann.press(ann.page.locator(".moves .main"))
    expect(said(ann).last).to_contain_text("You claim")


def test_one_who_keeps_tapping_is_heard_once_the_double_tap_is_over(server, person):
    ann = playing(server, person, "cheat")
    ann.page.evaluate("""async () => {
        const press = (target) => ["pointerdown", "pointerup", "click"].forEach((type) =>
            target?.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerId: 1 })));
        press(document.querySelector('[data-state="next"] .box'));
        for (let tap = 0; tap < 8; tap++) {
            await new Promise((done) => setTimeout(done, 100));
            press(document.querySelector(".moves .main"));
        }
    }""")
    expect(said(ann).last).to_contain_text("You claim")


def test_a_card_that_cannot_be_played_covers_the_one_under_it(server, person):
    ann = playing(server, person, "hearts", 3)
    events = ann.page.locator('[data-piece^="card-"][data-loose] .box').first.evaluate(
        "box => (box.parentNode.removeAttribute('data-state'), getComputedStyle(box).pointerEvents)"
    )
    assert events == "all"


@pytest.mark.parametrize("game", ["connect-four", "whodunit", "bazaar"])
def test_it_is_played_by_the_keyboard_alone(server, person, game):
    ann = playing(server, person, game)
    ann.page.locator(OFFERED).first.focus()
    for _ in range(400):
        if ann.is_over:
            break
        ann.page.keyboard.press("Enter")
        ann.page.wait_for_timeout(60)
    until(ann.page, "document.querySelector('main').dataset.play == 'over'")
    assert said(ann).count() > 5
