"""Real Chromium, and people who play in it by the page's own controls."""

import os
import shutil
import time
from contextlib import suppress

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import TimeoutError as TooSlow
from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {**PHONE, "viewport": {"width": 640, "height": 360}}
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}
DESKTOP = {"viewport": {"width": 1366, "height": 800}}

#: A menu with nothing picked, or else a spot at which something on offer is not covered.
_OFFER = """(share) => {
  if (document.querySelector(".moves select")?.value === "") return "menu";
  const offers = [".moves .main:enabled", '[data-state="next"] .box, [data-move]:enabled'];
  const all = offers.map((each) => document.querySelectorAll(each)).find((each) => each.length);
  const it = all?.[Math.floor(share * all.length)];
  if (!it) return null;
  it.scrollIntoView({ block: "nearest" });
  const box = it.getBoundingClientRect();
  const whole = it.closest("[data-piece]") ?? it;
  return [0.5, 0.1]
    .map((part) => [box.x + part * box.width, box.y + box.height / 2, navigator.maxTouchPoints])
    .find(([x, y]) => whole.contains(document.elementFromPoint(x, y)));
}"""

expect.set_options(timeout=30_000)


def find_chromium():
    first = os.environ.get("TABLETOP_CHROMIUM", "chromium-headless-shell")
    names = [first, "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@pytest.fixture(scope="module")  # Playwright runs an event loop, which other tests must not meet.
def chromium():
    if not (path := find_chromium()):
        pytest.skip("pages in a browser. To run them, put Chromium on PATH.")
    with sync_playwright() as playwright:
        on_loopback = "--host-resolver-rules=MAP *.example 127.0.0.1"
        yield playwright.chromium.launch(
            executable_path=path, args=[on_loopback, "--no-proxy-server", "--disable-gpu"]
        )


@pytest.fixture
def person(chromium):
    """Makes people, each with a browser of their own. None may meet an error."""
    people = []

    def make(device=DESKTOP, **options):
        people.append(Person(chromium.new_context(**device, **options)))
        return people[-1]

    yield make
    for each in people:
        each.page.context.close()
    assert [error for each in people for error in each.errors] == []


class Person:
    def __init__(self, context):
        self.page = page = context.new_page()
        self.errors, self.requests = [], []
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._logged)
        page.on("request", lambda request: self.requests.append(request.url))

    def _logged(self, message):
        if message.type == "error" and "net::ERR" not in message.text:
            self.errors.append(message.text)

    def key(self, key):
        return self.page.locator(f'[data-key="{key}"]')

    def piece(self, id):
        return self.page.locator(f'[data-piece="{id}"]')

    def press(self, locator, **options):
        if self.page.evaluate("navigator.maxTouchPoints"):
            locator.tap(**options)
        else:
            locator.click(**options)

    def open(self, url, game, name):
        self.page.goto(url)
        self.key("name").fill(name)
        self.press(self.key(f"open-{game}"))
        expect(self.page.locator(".own")).to_have_count(1)
        return self.key("link").input_value()

    def join(self, name, link=None):
        if link:
            self.page.goto(link)
        self.key("name").fill(name)
        self.press(self.key("join"))
        expect(self.page.locator(".own").last).to_contain_text(name)

    def add_bots(self, count):
        for number in range(count):
            self.page.wait_for_timeout(300 if number else 0)  # Any sooner would be a double tap.
            seats = self.page.locator("[data-seat]").count()
            self.press(self.key("bot"))
            expect(self.page.locator("[data-seat]")).to_have_count(seats + 1)

    def choose(self, *keys):
        for key in keys:
            self.press(self.key(key))

    def sit_at(self, seat):
        """Change places, as the first of this screen's people."""
        self.page.wait_for_timeout(500)  # It may have been scrolled to where the last tap was.
        self.choose(f"chair-{seat}")
        self.press(self.page.locator('[data-key^="sit-"]').first)
        expect(self.page.locator(f'.own[data-seat="{seat}"]')).to_be_visible()

    def as_a_grown_up(self, *keys):
        """What a match has folded away in its menu."""
        self.choose("menu-in-play", "grown-ups", *keys)

    def drag(self, id, onto):
        self.settle()
        self.piece(id).locator(".box").drag_to(self.piece(onto).locator(".box"), force=True)

    def touch_at_once(self, keys):
        """Each must be on the screen, and large enough for a finger."""
        boxes = [self.key(key).bounding_box() for key in keys]
        for box in boxes:
            assert box["y"] + box["height"] <= self.page.viewport_size["height"]
            assert min(box["width"], box["height"]) >= 40
        fingers = [{"x": box["x"] + 9, "y": box["y"] + 9, "id": id} for id, box in enumerate(boxes)]
        screen = self.page.context.new_cdp_session(self.page)
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})

    def settle(self):
        until(self.page, "!document.getAnimations().some((each) => each.playState == 'running')")

    @property
    def is_over(self):
        return self.page.locator('main[data-play="over"]').count() > 0

    def try_a_move(self, rng):
        """Press one of the things on offer, if there is any."""
        offer = self.page.evaluate(_OFFER, rng.random())
        if offer == "menu":
            with suppress(TooSlow):
                self.page.locator(".moves select").first.select_option(index=1, timeout=1000)
        elif offer:
            x, y, by_touch = offer
            (self.page.touchscreen.tap if by_touch else self.page.mouse.click)(x, y)

    def faults(self):
        """What axe-core finds serious, and whether the page is wider than its screen."""
        self.settle()
        found = Axe().run(self.page).response["violations"]
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        faults = [(each["id"], each["nodes"][0]["html"][:200]) for each in serious]
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return faults + ([("width", width)] if width > self.page.viewport_size["width"] else [])


def until(page, expression):
    """`wait_for_function` would need `eval`, which the page's policy forbids."""
    end = time.monotonic() + 30
    while not page.evaluate(expression):
        assert time.monotonic() < end, expression
        page.wait_for_timeout(50)


def play_to_the_end(people, rng, seconds=240):
    end = time.monotonic() + seconds
    while not all(each.is_over for each in people):
        assert time.monotonic() < end
        for each in people:
            each.try_a_move(rng)
        people[0].page.wait_for_timeout(150)


def seated(person, site, client):
    """Open a client's seats in a browser."""
    script = f"localStorage['tabletop-rules:tokens:{client.name}'] = '[\"' + '{{}}' + '\"]'"
    person.page.add_init_script(script.format('","'.join(client.tokens)))
    person.page.goto(f"{site.url}tables/{client.name}")
    expect(person.page.locator(".piece").first).to_be_attached()
    return person
