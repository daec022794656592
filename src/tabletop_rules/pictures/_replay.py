"""A match as one HTML file, which plays it again as any seat saw it."""

import json
import re
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from .. import text
from ..core import N_, AnyGame
from ..core._game.artist import xml_text
from ..match import Match
from ..text._scenes import scene_now, spoken
from ._steps import Stock, steps_as_seen

STATIC = Path(__file__).parent / "static"
#: A longer match gives only its last so many entries.
MOST_STEPS = 2000

_WORDS = {
    "as": N_("Seen by"),
    "first": N_("First step"),
    "back": N_("Step back"),
    "forward": N_("Step forwards"),
    "last": N_("Last step"),
    "play": N_("Play"),
    "pause": N_("Pause"),
    "step": N_("Step"),
    "start": N_("The start"),
    "picture": N_("The table"),
    "inWords": N_("The table in words"),
    "why": N_("Why?"),
}


def replay(
    match: Match[AnyGame],
    seat: int | None = None,
    *,
    language: str = "en",
    links: Mapping[str, str] | None = None,
) -> str:
    """An HTML page that steps through a match, and needs no server.

    It opens with the view of `seat`, or else a spectator's. Its reader can change to any seat, so
    it holds every seat's secrets. `links` maps labels to addresses, which become buttons. The first
    stands at the top, as a way back.
    """
    scene = scene_now(match, language)
    words = spoken(scene)
    viewers = [None, *range(match.game.seats)]
    skipped = max(0, len(match.entries) - MOST_STEPS)
    stock = Stock()
    data = {
        "words": {key: words.tell(phrase) for key, phrase in _WORDS.items()},
        "viewers": [scene.gettext("A spectator"), *scene.players],
        "opensAs": viewers.index(match.view(seat).seat),
        "links": list((links or {}).items()),
        "seen": steps_as_seen(match, viewers, skipped, words.for_touch, stock),
        "stock": stock.values(),
    }
    title = scene.gettext("Replay: {game}", game=text.title(match.game, language=language))
    return _page(title, language, data)


def _page(title: str, language: str, data: object) -> str:
    modules = [(STATIC / name).read_text("utf-8") for name in ("dom.js", "board.js", "replay.js")]
    script = re.sub(r"^(import .*|export )", "", "".join(modules), flags=re.MULTILINE)
    style = "".join((STATIC / name).read_text("utf-8") for name in ("base.css", "replay.css"))
    policy = (
        f"default-src 'none'; script-src {_hash(script)}; style-src {_hash(style)}; img-src data:"
    )
    # In JSON, a `<` can only be within a string, where its escape means the same.
    written = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="{xml_text(language.replace("_", "-"))}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{xml_text(title)}</title>
<style>{style}</style>
<main></main>
<script type="application/json" id="replay">{written}</script>
<script type="module">{script}</script>
</html>
"""


def _hash(inline: str) -> str:
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"
