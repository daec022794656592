"""A whole game of each, and its replay, in the engines of Firefox and Safari."""

import json
import time
from random import Random

import pytest
from other_browsers import Firefox, WebKit
from serving import Serve, eventually

pytestmark = pytest.mark.slow

MIDDLE = """((all, share) => {
  const it = all[Math.floor(share * all.length)];
  it?.scrollIntoView({ block: "nearest" });
  const box = it?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 3];
})"""


def click(browser, selector, share=0):
    """One of those that match, if any does."""
    spot = browser.evaluate(f"{MIDDLE}(document.querySelectorAll({json.dumps(selector)}), {share})")
    if spot:
        browser.click(*spot)
    return spot


def press(browser, *keys):
    for key in keys:
        eventually(lambda key=key: click(browser, f'[data-key="{key}"]:not(:disabled)'))
        time.sleep(0.5)


def text(browser, selector):
    return browser.evaluate(f"document.querySelector({json.dumps(selector)})?.textContent")


@pytest.mark.parametrize("engine", [Firefox, WebKit])
@pytest.mark.parametrize("game", ["black-cat", "blame-the-cat"])
def test_a_game_is_played_to_its_end_and_replayed(tmp_path, engine, game):
    rng = Random(0)
    with Serve(tmp_path) as server, engine(tmp_path, 1024, 700) as browser:
        browser.go(server.url)
        eventually(lambda: text(browser, ".games"))
        browser.evaluate("document.querySelector('[data-key=name]').value = 'Ann'")
        press(browser, f"open-{game}", "bot", "bot", "bot", "chair-1", "sit-0", "start")
        end = time.monotonic() + 240
        while not text(browser, ".verdict"):
            assert (time.monotonic() < end, text(browser, "#alert:not(.news)") or "") == (True, "")
            if not click(browser, ".moves .main"):
                click(browser, '[data-state="next"] .box', rng.random())
            time.sleep(0.15)
        assert browser.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert not text(browser, ".log mark")
        verdict = text(browser, ".verdict")
        press(browser, "replay")
        eventually(lambda: click(browser, '[aria-label="Last step"]'))
        eventually(lambda: verdict in text(browser, ".happened"))
