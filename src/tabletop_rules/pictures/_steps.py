"""The steps of a replay: each has a picture, what happened, and why."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate
from typing import Any, TypedDict

import attrs

from ..core import CHANCE, AnyGame, Report, Scene, State, Step
from ..match import Match
from ..match._history import Told
from ..text._language import Translator
from ..text._scenes import said, scene_in, spoken
from ..text._telling import told, view_in_words
from ._drawing import picture_of


class Shown(TypedDict):
    """A step. Texts and pieces are numbers in the stock. `entry` is its place in the record."""

    entry: int
    picture: list[object]
    told: list[str]
    why: list[int]
    view: int
    seconds: float


class Stock:
    """Pieces, their art and reasons recur from step to step, so each is written once."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def number(self, value: Hashable) -> int:
        return self._numbers.setdefault(value, len(self._numbers))

    def values(self) -> list[object]:
        return [dict(each) if isinstance(each, tuple) else each for each in self._numbers]


def steps_as_seen(
    match: Match[AnyGame],
    viewers: Sequence[int | None],
    skipped: int,
    language: Translator,
    stock: Stock,
) -> list[list[Shown]]:
    """For each viewer, from the first move, or from past the `skipped` entries."""
    every = match._told_since(0)
    dealt = next((at for at, each in enumerate(every) if each.step.seat is not CHANCE), len(every))
    first = max(dealt, skipped)
    return [list(_Viewer(match, viewer, language, stock).steps(every, first)) for viewer in viewers]


class _Viewer:
    def __init__(
        self, match: Match[AnyGame], seat: int | None, language: Translator, stock: Stock
    ) -> None:
        self._match = match
        self._seat = seat
        self._language = language
        self._stock = stock
        self._feed: list[Report] = []

    def steps(self, every: Sequence[Told], first: int) -> Iterator[Shown]:
        """What this viewer noticed nothing of is left out, and its reason goes with the next."""
        self._feed = [report for each in every[:first] for report in each.to(self._seat)]
        start = every[first - 1].step.after if first else self._match.game.initial()
        last = self._shown(first, start, (), [])
        yield last
        reasons: list[str] = []
        for entry, each in enumerate(every[first:], start=first + 1):
            before = self._scene(each.step.before)
            for state, reports in _parts(each, self._seat):
                for report in reports:
                    self._feed.append(report)
                    reasons += self._why(each.step, before)
                shown = self._shown(entry, state, reports, reasons)
                if shown["told"] or (reports and shown["picture"] != last["picture"]):
                    yield (last := shown)
                    reasons = []

    def _scene(self, state: State[Any]) -> Scene[Any]:
        view = self._match._recalled(self._match.game.view(state, self._seat), self._feed)
        return scene_in(self._match, view, self._seat, self._language)

    def _why(self, step: Step[Any], before: Scene[Any]) -> list[str]:
        own: str | None = next(said(self._match.game, "why", self._feed, before), None)
        return _rules_cited(self._match.game, step, before) if own is None else [own]

    def _shown(
        self, entry: int, state: State[Any], reports: Sequence[Report], reasons: Sequence[str]
    ) -> Shown:
        stock = self._stock
        scene = self._scene(state)
        picture = picture_of(self._match.game, scene, self._feed, ())
        pieces = [attrs.asdict(each) | {"art": stock.number(each.art)} for each in picture.pieces]
        numbers = [stock.number(tuple(piece.items())) for piece in pieces]
        return Shown(
            entry=entry,
            picture=[picture.width, picture.height, picture.seconds, numbers],
            told=[line for report in reports if (line := told(self._match, report, scene))],
            why=list(map(stock.number, _once_each(reasons))),
            view=stock.number(view_in_words(self._match, scene)),
            seconds=max((report.seconds_on_show for report in reports), default=0),
        )


def _once_each(reasons: Sequence[str]) -> list[str]:
    """Without any that another has in it."""
    every = list(dict.fromkeys(filter(None, reasons)))
    return [own for own in every if not any(own in other for other in every if other != own)]


def in_runs(reports: Sequence[Report]) -> list[Sequence[Report]]:
    """Each fleeting report alone, and the others in runs. There is always one run."""
    runs: list[Sequence[Report]] = []
    for report in reports:
        if runs and not report.fleeting and not runs[-1][0].fleeting:
            runs[-1] = (*runs[-1], report)
        else:
            runs.append((report,))
    return runs or [()]


def _parts(each: Told, viewer: int | None) -> Iterator[tuple[State[Any], Sequence[Report]]]:
    """A step's reports as a live table shows them, each run with the state that is in sight."""
    reports = each.to(viewer)
    stops = {stop.counts.get(viewer, stop.counts[None]): stop.state for stop in each.stops}
    ends = {*stops, *accumulate(map(len, in_runs(reports)))}
    state = each.step.before
    start = 0
    for count in range(1, len(reports)):
        if count in ends:
            state = stops.get(count, state)
            yield state, reports[start:count]
            start = count
    yield each.step.after, reports[start:]


def _rules_cited(game: AnyGame, step: Step[Any], scene: Scene[Any]) -> list[str]:
    """Those of its row's guards, or else of its phase, and what each variant changes."""
    name = spoken(scene).name
    row = game._runner.row(step.before.phase, step.event)
    assert row
    cited = [guard.rule for guard in (row.resort, *row.guards) if guard]
    rules = [name(game.chart.rulebook[id]) for id in cited or [row.phase.rule_for_events]]
    for variant in game.variants:
        own = variant.words.how_to_play(scene)
        rules += map(name, variant.rulebook.values()) if own is None else [own]
    return rules
