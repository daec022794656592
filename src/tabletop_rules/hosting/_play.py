"""A match in a room: people's moves, bots' moves and deadlines."""

import logging
from random import Random

from .. import CHANCE, RecordError, bots, text
from ..core import Event, SomeGame
from . import _matches
from ._buttons import Press
from ._messages import Reply
from ._narration import Narrator, choices, is_asked
from ._outbox import Letter
from ._visit import Visit

STALE = Reply("That button is out of date.")

_log = logging.getLogger("tabletop_rules")


def begin(visit: Visit, game: SomeGame) -> None:
    room = visit.room
    visit.loaded = _matches.begin(visit.store, visit.row.number, room, game)
    room.stage, room.length, room.outbox.room.footer = "playing", 0, None
    room.outbox.post(Letter(f"{game.title} begins."))
    _record(visit, Narrator(visit, game.initial()), opens=True)


def typed(visit: Visit, seat: int, line: str) -> Reply | None:
    try:
        return _person_plays(visit, seat, text.parse(visit.match, seat, line))
    except text.NotUnderstood as error:
        return Reply(str(error), secret=True)


def pressed(visit: Visit, seat: int, press: Press) -> Reply | None:
    if press.prompt != visit.match.prompt:
        return STALE
    meant = choices(visit, seat).pressed(press.action)
    if isinstance(meant, Event):
        return _person_plays(visit, seat, meant)
    if meant:
        return Reply("Choose:", tuple(meant), secret=True)
    return Reply(f"That button is not for you now. {text.hint(visit.match, seat)}", secret=True)


def tick(visit: Visit) -> None:
    """Play for each seat whose time has come, soonest first."""
    room, opened = visit.room, visit.room.opened
    while opened is not None and room.opened == opened and room.stage == "playing":
        wait, seat = min(_waits(visit))
        if visit.now < opened + wait:
            room.wait = wait
            return
        player = room.players[seat]
        if is_asked(visit, seat):
            player.misses += 1
            room.tell(
                f"{player.name} is late, so a bot plays."
                if player.present
                else f"{player.name} is away. A bot has the seat until they say 'join'."
            )
        _play(visit, seat, _bots_choice(visit, seat))


def review(visit: Visit) -> None:
    """Set when the host must next act, after a move or a change in who is there."""
    room = visit.room
    if visit.match.outcome:
        room.stage, room.wait = "finished", None
    elif not any(player.present for player in room.players):
        room.end("Nobody is playing any more, so the game has stopped.")
    else:
        room.wait, _ = min(_waits(visit))


def _waits(visit: Visit) -> list[tuple[float, int]]:
    """For each seat to act, how long after the decision opens the host plays for it."""
    match, settings, racing = visit.match, visit.settings, visit.racing

    def wait(seat: int) -> float:
        if is_asked(visit, seat):
            return settings.deadline
        thinking = (
            bots.delay(bots.create(match.game), Random(f"{match.prompt}{seat}")) if racing else 0
        )
        return settings.pace + thinking

    return [(wait(seat), seat) for seat in match.to_act if seat is not CHANCE]


def _bots_choice(visit: Visit, seat: int) -> Event:
    match, rng = visit.match, Random()
    try:
        event = bots.choose(bots.create(match.game), match, seat, rng)
        if refusal := match.game.check(match.state, seat, event):
            raise refusal
    except Exception:
        _log.exception("A bot failed in the room %r, so it plays at random.", visit.row.name)
        return rng.choice(match.legal(seat))
    return event


def _person_plays(visit: Visit, seat: int, event: Event) -> Reply | None:
    match = visit.match
    if refusal := match.game.check(match.state, seat, event):
        return Reply(text.describe(match, refusal), secret=True)
    visit.room.players[seat].misses = 0
    _play(visit, seat, event)
    return None


def _play(visit: Visit, seat: int, event: Event) -> None:
    match = visit.match
    narrator, prompt = Narrator(visit, match.state), match.prompt
    try:
        match.play(seat, event)
    except RecordError:
        visit.room.end("The record is full, so the game has stopped.")
    else:
        _record(visit, narrator, opens=match.prompt != prompt)


def _record(visit: Visit, narrator: Narrator, *, opens: bool) -> None:
    entries = visit.match.entries_since(visit.room.length)
    _matches.extend(visit.store, visit.room, entries)
    if opens:
        visit.room.restart_clock(visit.now)
    narrator.tell(entries, opens=opens)
    review(visit)
