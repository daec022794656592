"""A match as one HTML file, which steps through it as any seat."""

import json
import re
from base64 import b64encode
from collections.abc import Hashable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from typing import Any

import attrs

from .. import text
from ..core import N_, AnyGame, Guard, Report, Row, Scene, State, Step
from ..core._frozen.values import to_data
from ..core._game.artist import xml_text
from ..core._game.telling import parts_of
from ..core._step.runner import branches_taken
from ..match import Match
from ..match._history import Told
from ..text._scenes import scene_now, scene_of, spoken
from ..text._telling import told, view_in_words
from ._drawing import picture_of

STATIC = Path(__file__).parent / "static"
#: A longer match gives only its last so many steps.
MOST_STEPS = 2000

_WORDS = {
    "as": N_("Seen by"),
    "first": N_("First step"),
    "back": N_("Step back"),
    "forward": N_("Step forwards"),
    "last": N_("Last step"),
    "step": N_("Step"),
    "record": N_("In the record"),
    "start": N_("The start"),
    "picture": N_("The table"),
    "chart": N_("Chart"),
    "phase": N_("Phase"),
    "event": N_("Event"),
    "guards": N_("Guards"),
    "next": N_("Next phase"),
    "now": N_("now"),
    "taken": N_("this step"),
    "refused": N_("refused"),
    "rules": N_("The rules of this step"),
}


def replay(match: Match[AnyGame], seat: int | None = None, *, language: str = "en") -> str:
    """A page that needs no server, and opens as that seat. It holds every seat's secrets."""
    scene = scene_now(match, language)
    game = match.game
    words = spoken(scene)
    viewers = [None, *range(game.seats)]
    opens_as = viewers.index(match.view(seat).seat)
    steps = match.steps()
    skipped = max(0, len(steps) - MOST_STEPS)
    shown = match._told_since(skipped)
    stock = _Stock()
    data = {
        "words": {key: words.tell(phrase) for key, phrase in _WORDS.items()},
        "viewers": [scene.gettext("A spectator"), *scene.players],
        "opensAs": opens_as,
        "skipped": skipped,
        "phases": list(game.chart.phases),
        "rows": [_row(scene, row) for row in game.chart.rows],
        "rulebook": {id: words.name(rule) for id, rule in game.chart.rulebook.items()},
        "firstPhase": (steps[skipped].before if steps else game.initial()).phase,
        "steps": [_step(game, scene, step) for step in steps[skipped:]],
        "seen": [list(_seen(match, language, steps, shown, viewer, stock)) for viewer in viewers],
        "stock": stock.values(),
    }
    title = scene.gettext("Replay: {game}", game=text.title(game, language=language))
    return _page(title, language, data)


class _Stock:
    """Pieces and their art recur from step to step, so each is written once."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def number(self, value: Hashable) -> int:
        return self._numbers.setdefault(value, len(self._numbers))

    def values(self) -> list[object]:
        return [dict(each) if isinstance(each, tuple) else each for each in self._numbers]


def _row(scene: Scene[Any], row: Row[Any, Any, Any]) -> dict[str, object]:
    own = [guard for guard in (row.bar, row.resort) if guard]
    return {
        "phase": row.phase.name,
        "event": row.event.type,
        "guards": [_guard(scene, guard) for guard in row.guards],
        "branches": [
            [b.target.name, row.label(b).removeprefix(row.event.type)] for b in row.branches
        ],
        "rules": [
            *dict.fromkeys(g.rule for g in (*own, *row.guards)),
            row.phase.rule_for_events,
        ],
    }


def _guard(scene: Scene[Any], guard: Guard[Any, Any, Any]) -> list[str]:
    refusal = guard.refusal(scene.rules)
    words = spoken(scene).word(refusal.message_id, refusal.values)
    return [guard.name, guard.rule, words]


def _step(game: AnyGame, scene: Scene[Any], step: Step[Any]) -> dict[str, object]:
    """What the record holds, and where that is in the chart."""
    number, row = next(
        (number, row)
        for number, row in enumerate(game.chart.rows)
        if (row.phase.name, row.event) == (step.before.phase, type(step.event))
    )
    taken = [branch for each, branch in branches_taken(parts_of(game, step)) if each is row]
    seat = step.seat
    chance = scene.gettext("Chance")
    return {
        "by": scene.players[seat] if isinstance(seat, int) else chance,
        "event": json.dumps(to_data(step.event), ensure_ascii=False),
        "row": number,
        "branch": row.branches.index(taken[0]) if taken else None,
        "phase": step.after.phase,
    }


def _seen(
    match: Match[AnyGame],
    language: str,
    steps: Sequence[Step[Any]],
    shown: Sequence[Told],
    viewer: int | None,
    stock: _Stock,
) -> Iterator[dict[str, object]]:
    """What a viewer saw at the start, and of each step that is `shown`, with all that passes."""
    game = match.game
    skipped = len(steps) - len(shown)
    feed = [report for step in steps[:skipped] for report in game.reports_of(step, viewer)]

    def drawn(state: State[Any]) -> object:
        scene = scene_of(match, game.view(state, viewer), viewer, language)
        picture = picture_of(game, scene, feed, ())
        pieces = [
            attrs.asdict(piece) | {"art": stock.number(piece.art)} for piece in picture.pieces
        ]
        numbers = [stock.number(tuple(piece.items())) for piece in pieces]
        return [picture.width, picture.height, picture.seconds, numbers]

    def frame(
        state: State[Any], reports: Sequence[Report], pictures: list[object]
    ) -> dict[str, object]:
        scene = scene_of(match, game.view(state, viewer), viewer, language)
        return {
            "pictures": [*pictures, drawn(state)],
            "told": [line for report in reports if (line := told(match, report, scene))],
            "view": stock.number(view_in_words(match, scene)),
        }

    yield frame(steps[skipped].before if steps else game.initial(), (), [])
    for each in shown:
        step = each.step
        reports = each.to(viewer)
        stops = {stop.counts.get(viewer, stop.counts[None]): stop.state for stop in each.stops}
        pictures = []
        for count, report in enumerate(reports[:-1], start=1):
            feed.append(report)
            if report.fleeting or count in stops:
                pictures.append(drawn(stops.get(count, step.before)))
        feed += reports[-1:]
        yield frame(step.after, reports, pictures)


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
<header><h1>{xml_text(title)}</h1></header>
<main></main>
<script type="application/json" id="replay">{written}</script>
<script type="module">{script}</script>
</html>
"""


def _hash(inline: str) -> str:
    return f"'sha256-{b64encode(sha256(inline.encode()).digest()).decode()}'"
