"""What a language model is told: only what its seat has seen, in English."""

from collections.abc import Sequence
from random import Random
from typing import Any

from ..core import AnyGame, Event, IllegalEvent
from ..core._errors import NotUnderstood, UsageError, check_kind
from ..core._game.game import checked_viewer
from ..match import Match
from ._moves import by_type
from ._replies import read_reply
from ._scenes import typed
from ._telling import instructions, scene, told, view_in_words

#: A model has so many tries at a move.
TRIES = 2
#: No more legal moves are listed.
_MOST_MOVES = 100
#: A type with too many to list gets so many examples.
_EXAMPLES = 5
_MOST_LINES = 200
_HOW_TO_ANSWER = "End your reply with one legal move, in square brackets."


def prompt(match: Match[AnyGame], seat: int) -> str:
    """The text that asks a language model for a seat's move.

    It has how to play, what has happened, the seat's view and its legal moves, and nothing that the
    seat has not seen.

    >>> prompt(Match(create("black-cat")), 0).splitlines()[-1]
    'End your reply with one legal move, in square brackets.'
    """
    check_kind("match", match, Match, "a Match")
    if checked_viewer(match.game, seat) is None:
        raise UsageError("A prompt is for a seat, not for a spectator.")
    return paragraphs(introduction(match, seat), news(match, seat, 0), situation(match, seat))


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def introduction(match: Match[AnyGame], seat: int) -> str:
    game = match.game
    names = scene(match, seat).players
    who = f"You are {names[seat]} in a game of {game.title.rstrip('.')}"
    who += "" if who.endswith(("!", "?")) else "."
    return paragraphs(
        f"{who} The players, in order: {', '.join(names)}.",
        "How to play:\n" + paragraphs(*instructions(game, "en", in_full=True)),
    )


def news(match: Match[AnyGame], seat: int, since: int) -> str:
    """The seat's feed from that number on."""
    seen = scene(match, seat)
    feed = match.feed(seat, since)
    lines: list[str] = []
    for report in reversed(feed):
        if line := told(match, report, seen):
            if len(lines) == _MOST_LINES:
                lines.append("(Earlier moves are left out.)")
                break
            lines.append(line)
    return "\n".join(["What has happened:", *reversed(lines)]) if lines else ""


def situation(match: Match[AnyGame], seat: int, *, is_a_reply: bool = True) -> str:
    """The view, and what the seat can play. Unless a move `is_a_reply`, a tool takes it."""
    view = view_in_words(match, scene(match, seat))
    legal = match.legal(seat)
    if legal:
        last = f"Your legal moves:\n{_listed(match, seat, legal)}"
        last = paragraphs(last, _HOW_TO_ANSWER if is_a_reply else "")
    else:
        last = "The game is over." if match.outcome else "It is not your turn."
    return paragraphs(f"What you see now:\n{view}" if view else "", last)


def _listed(match: Match[AnyGame], seat: int, legal: Sequence[Event]) -> str:
    """A line for each type of event."""
    kinds = by_type(legal)
    lines = []
    for events in kinds:
        is_whole = len(legal) <= _MOST_MOVES or len(events) <= _MOST_MOVES // len(kinds)
        shown = events if is_whole else events[:: len(events) // _EXAMPLES + 1]
        moves = " ".join(f"[{move}]" for move in typed(match, scene(match, seat), shown))
        lines.append(moves if is_whole else f"Any of {len(events):,} moves like these: {moves}")
    return "\n".join(lines)


def judged(match: Match[AnyGame], seat: int, reply: str | None) -> Event | str:
    """The legal event that a reply means, or else why there is none. An API may give `None`."""
    try:
        event: Event = read_reply(match, seat, "" if reply is None else reply)
        if refusal := match.game.check(match.state, seat, event):
            raise refusal
    except NotUnderstood as error:
        return str(error)
    except IllegalEvent as error:
        rule = match.game.chart.rulebook.get(error.rule)
        return f"That move is not legal. {error}" + (f"\n{error.rule}: {rule}" if rule else "")
    return event


def second_try(match: Match[AnyGame], seat: int, why: str) -> str:
    """The refusal, and what is played if the next reply is no better."""
    default = _default(match, seat)
    move = f"[{typed(match, scene(match, seat), [default])[0]}]" if default else "a random move"
    return f"{why}\nTry once more. If that fails too, {move} is played for you."


def by_default(match: Match[AnyGame], seat: int, rng: Random) -> Any:
    return _default(match, seat) or rng.choice(match.legal(seat))


def _default(match: Match[AnyGame], seat: int) -> Event | None:
    """What silence means in this phase, if anything."""
    default = match.game.chart.phases[match.state.phase].default
    return default if default and default in match.legal(seat) else None
