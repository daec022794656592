"""Matches in the database: a head, a row for each entry, and a result."""

import json
from collections.abc import Callable, Mapping, Sequence

from .. import CHANCE, Match, RecordError, records
from ..catalog import Extra
from ..core import Outcome, SomeGame
from ..live import PastMatch, Player, RoomStage
from ..live._room_state import RoomState
from ..records._write import line_of
from ._columns import load
from ._errors import Damaged
from ._store import MatchRow, RoomRow, Transaction


def head_of(match: Match[SomeGame]) -> str:
    return json.dumps(json.loads(records.write(match._head)))


def lines_of(match: Match[SomeGame], since: int) -> list[str]:
    return [*map(line_of, match.entries_since(since))]


def replay(store: Transaction, token: str, extra: Extra) -> Match[SomeGame]:
    return to_replay(store, token, extra)()


def to_replay(store: Transaction, token: str, extra: Extra) -> Callable[[], Match[SomeGame]]:
    """Read a match now, and leave its replay to a call, which needs no transaction."""
    head = store.head(token)
    lines = store.entries(token)

    def replayed() -> Match[SomeGame]:
        try:
            return Match.loads(_joined(head, lines), extra=extra)
        except ValueError as error:
            raise Damaged(f"The match cannot be read: {error}") from error

    return replayed


def latest(store: Transaction, row: RoomRow, extra: Extra) -> Match[SomeGame] | None:
    """A copy of the match that a room is playing, or has just played."""
    state = load(row.state, RoomState)
    has_begun = state.stage in (RoomStage.PLAYING, RoomStage.FINISHED)
    return replay(store, state.token, extra) if has_begun else None


def catch_up(store: Transaction, match: Match[SomeGame], state: RoomState) -> bool:
    """Play what another process has stored, and say whether the match is then the room's."""
    known = len(match._entries)
    if match.players != tuple(player.name for player in state.players) or known > state.length:
        return False
    try:
        lines = store.entries(state.token, known) if known < state.length else []
        entries = list(map(json.loads, lines))
        for entry in entries:
            if entry["by"] != CHANCE.value:
                event = match.game.event_from_data(entry["event"])
                match.play(entry["by"], event, key=entry.get("key"))
    except (ValueError, LookupError, TypeError):
        return False
    is_whole = known + len(entries) == state.length
    return is_whole and list(map(json.loads, lines_of(match, known))) == entries


def records_of(store: Transaction, row: RoomRow, extra: Extra, *, in_play: bool) -> list[str]:
    """The records of a room's matches, oldest first, with or without the one `in_play`."""
    left_out = None if in_play else token_in_play(row.state)
    tokens = [match.token for match in store.matches_of(row.number)]
    return [_record(store, token, extra) for token in tokens if token != left_out]


def token_in_play(stored_state: str) -> str | None:
    try:
        state = load(stored_state, RoomState)
    except Damaged:
        return None
    return state.token if state.stage is RoomStage.PLAYING else None


def past_match(match: MatchRow, room: str) -> PastMatch:
    """From its row alone."""
    try:
        game = str(json.loads(match.head)["game"])
    except (ValueError, TypeError, LookupError) as error:
        raise Damaged("The match cannot be read.") from error
    players = tuple(players_of(match) or map(Player, players_in(match.head)))
    outcome = load(match.outcome, Outcome) if match.outcome else None
    return PastMatch(match.token, room, game, players, outcome, match.started, match.ended)


def players_of(match: MatchRow) -> list[Player]:
    """Who had the seats at the end of a stored match, if that is known."""
    return load(match.players, list[Player]) if match.players else []


def players_in(head: str) -> Sequence[str]:
    """The names in a stored head, or none if it is damaged."""
    try:
        return list(json.loads(head)["players"])
    except (ValueError, TypeError, LookupError, RecursionError):
        return []


def rename(store: Transaction, token: str, renamed: Mapping[str, str]) -> None:
    """Change players' names in a stored match. Its game need not be installed."""
    head = store.head(token)
    if players := [renamed.get(name, name) for name in players_in(head)]:
        store.save_match(token, head=json.dumps({**json.loads(head), "players": players}))


def _record(store: Transaction, token: str, extra: Extra) -> str:
    """One that cannot be read here is given as it is stored."""
    text = _joined(store.head(token), store.entries(token))
    try:
        return records.write(records.read(text, extra=extra))
    except RecordError:
        return text


def _joined(head: str, lines: Sequence[str]) -> str:
    """A match's head and entries as one JSON value, or a line each if they are not JSON."""
    try:
        return json.dumps({**json.loads(head), "events": list(map(json.loads, lines))})
    except (ValueError, TypeError, RecursionError):
        return "\n".join([head, *lines])
