"""Views, reports and refusals in plain English, and events from what people type."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from .core import (
    AnyGame,
    Ended,
    Event,
    Frame,
    Game,
    Outcome,
    Played,
    Report,
    Scene,
    View,
    Words,
    evolve,
)
from .core._errors import Ambiguous, IllegalEvent, NotUnderstood, RecordError
from .core._protocols import listed, squeeze
from .core._values import CHANCE, Data, E, O, R, Seat, T, V, fields_to_data
from .match import Match

__all__ = [
    "Ambiguous",
    "NotUnderstood",
    "commands",
    "describe",
    "frames",
    "hint",
    "names",
    "parse",
    "printable",
]

MAX_LINE = 500
# Control characters, line breaks, lone surrogates and the marks that reverse the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Untrusted text on one line, with nothing in it that a terminal would obey."""
    return _UNPRINTABLE.sub("\ufffd", text)


def names(match: Match[AnyGame]) -> tuple[str, ...]:
    """The players' names as they are shown and typed: printable, and distinct in any case."""
    shown = [printable(name) for name in match.players]
    typed = [squeeze(name) for name in shown]
    if len(set(typed)) == len(typed):
        return tuple(shown)
    return tuple(f"{name} (seat {seat})" for seat, name in enumerate(shown))


def describe(match: Match[AnyGame], thing: View | Report | Outcome | IllegalEvent) -> str:
    """One of a match's views, reports, outcomes or refusals, in English. It may be empty."""
    if isinstance(thing, IllegalEvent):
        return str(thing)
    if isinstance(thing, View):
        return "\n".join(filter(None, _view(match, Scene(thing, names(match)))))
    scene = _scene(match, None)
    said: str | None = next(
        _said(match, "outcome" if isinstance(thing, Outcome) else "report", thing, scene), None
    )
    if said is not None:
        return said
    match thing:
        case Outcome(winners, reason):
            wins = "win" if len(winners) > 1 else "wins"
            return f"{scene.names(winners) or 'Nobody'} {wins} ({reason})."
        case Ended(outcome):
            return describe(match, outcome)
        case Played(seat, event):
            if seat is CHANCE and not event:
                return ""
            who = "Chance" if seat is CHANCE else scene.players[seat]
            return f"{who}: {_typed(match, [event])[0]}." if event else f"{who} plays."
    return f"{_plain(fields_to_data(thing))}."


def commands(match: Match[AnyGame], events: Iterable[Event]) -> list[tuple[str, ...]]:
    """What to type for each event, in parts: join them with spaces."""
    scene, speakers = _scene(match, None), _speakers(match)

    def command(event: Event) -> tuple[str, ...]:
        for words in speakers:
            if said := words.command(event, scene):
                return tuple(said)
        _, *values = fields_to_data(event).values()
        return (event.type.replace("_", " "), *map(_plain, values))

    return [command(event) for event in events]


def hint(match: Match[AnyGame], seat: Seat) -> str:
    """What that seat can type now."""
    scene, legal = _scene(match, seat), match.legal(seat)
    if not legal:
        return "The game is over." if match.outcome else "It is not your turn."
    *variants, own = _said(match, "hint", scene, legal)
    added = [line for said in variants for line in said]
    # A game's hints cover its own event types, and a variant's those that it adds.
    known = type(match.game).chart.event_types
    rest = [event for event in legal if not (own if event.type in known else added)]
    hints = [*own, *added, *[f"'{typed}'" for typed in _typed(match, rest[:9])]]
    hints += ["the like"] * (len(rest) > 9)
    return f"Type {listed(hints, 'or')}."


def frames(match: Match[AnyGame], feed: Sequence[Report]) -> Sequence[Frame]:
    """Pictures that act out the last report of a feed, if the game has any."""
    return next(filter(None, _said(match, "frames", feed, _scene(match, None))), ())


def parse(match: Match[Game[R, T, E, V, O]], seat: Seat, line: str) -> E:
    """The event that a typed line means. Whether it is legal is for `Match.play`.

    Raises `NotUnderstood`, a `ValueError` that says what can be typed, or its subclass
    `Ambiguous`, which asks a question back.
    """
    scene, legal = _scene(match, seat), match.legal(seat)
    if isinstance(line, str) and len(line) <= MAX_LINE:
        line = squeeze(printable(squeeze(line)))
        meant: Sequence[E] = next(filter(None, _said(match, "parse", line, scene, legal)), ())
        if meant := meant or _parse_plainly(match, line, scene, legal):
            return match.rng().choice(meant)
    raise NotUnderstood(f"That was not understood. {hint(match, seat)}")


def _scene(match: Match[AnyGame], seat: Seat | None) -> Scene[Any]:
    return Scene(match.view(None if seat is CHANCE else seat), names(match))


def _speakers(match: Match[AnyGame]) -> list[Words[Any]]:
    return [*(variant.words for variant in match.game.variants), match.game.words]


def _said(match: Match[AnyGame], topic: str, *about: object) -> Iterator[Any]:
    """What the variants, and then the game, have to say."""
    for words in _speakers(match):
        said = getattr(words, topic)(*about)
        if said is not None:
            yield said


# The default words, made from a value's data.


def _plain(data: Data) -> str:
    if isinstance(data, dict):
        kind = [str(data["type"]).replace("_", " ").capitalize()] if "type" in data else []
        rest = [(k, v) for k, v in data.items() if k not in ("type", "fleeting")]
        return ", ".join([*kind, *(f"{k.replace('_', ' ')} {_plain(v)}" for k, v in rest)])
    if isinstance(data, list):
        return " ".join(map(_plain, data)) or "none"
    return "-" if data is None else printable(str(data))


def _view(match: Match[AnyGame], scene: Scene[View]) -> Iterator[str]:
    """The game's lines, and then each variant's."""
    game, view = match.game, scene.view
    said = game.words.view(scene)
    yield _fields(evolve(view, extras=())) if said is None else said
    for variant in game.variants:
        said = variant.words.view(scene)
        if said is not None:
            yield said
        elif shown := variant.make_view(game.rules, match.state.table, view.seat):
            yield from (_fields(extra) for extra in view.extras if type(extra) is type(shown))


def _fields(value: object) -> str:
    data = fields_to_data(value)
    shown = [key for key in data if key not in ("phase", "seat", "to_act")]
    return "\n".join(f"{key.replace('_', ' ').capitalize()}: {_plain(data[key])}" for key in shown)


def _typed(match: Match[AnyGame], events: Iterable[Event], skip: int = 0) -> list[str]:
    return [" ".join(parts[skip:]) for parts in commands(match, events)]


def _parse_plainly(
    match: Match[Game[R, T, E, V, O]], line: str, scene: Scene[V], legal: Sequence[E]
) -> Sequence[E]:
    """A legal event's command, or its parts after the first; or else any type and its values."""
    for skip in (0, 1):
        lines = zip(legal, _typed(match, legal, skip), strict=True)
        meant = [event for event, typed in lines if line == squeeze(typed) != ""]
        if len(meant) > 1:
            options = [f"'{typed}'" for typed in _typed(match, meant[:9])]
            raise Ambiguous(f"Do you mean {listed(options, 'or')}?")
        if meant:
            return meant
    for name, kind in match.game.event_types.items():
        found = re.fullmatch(f"{re.escape(name).replace('_', '[_ ]')}(?: (.*))?", line)
        words = (found[1] or "").split() if found else ()
        if found and len(words) == len(kind.__match_args__):
            values = [int(w) if re.fullmatch("-?[0-9]{1,9}", w) else w for w in words]
            data = dict(zip(kind.__match_args__, values, strict=True), type=name)
            try:
                event = match.game.event_from_data(data)
            except RecordError:
                continue
            # A game with words of its own may count another way, so they are not raw data.
            if not any(_said(match, "command", event, scene)):
                return [event]
    return ()
