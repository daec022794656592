"""All that the workbench's page shows, as data."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import Any

import attrs

from ... import CHANCE, Match, text, to_data
from ...core import Event, SomeGame
from ...core._chart.guards import AnyGuard
from ...core._chart.rows import AnyRow
from ...core._frozen.values import Seat
from ...core._game.artist import ids_of
from ...core._game.telling import parts_of
from ...core._step.runner import branches_taken
from ...live import Player, Room
from ...pictures._drawing import picture_of
from ...verify._refusals import judged
from .._client import Client, new_token, user_of
from .._updates import Updates
from .bench import Bench

#: Of each row, no more legal events than this are listed, and no more refused ones.
_LISTED = 60

Data = dict[str, Any]


def shown(bench: Bench) -> Data:
    """A part that the game fails to give is left out, and the error is shown."""
    data: Data = {
        "version": bench.version,
        "beginning": bench.beginning,
        "file": bench.source.path.name,
        "problem": bench.problem,
        "notice": bench.notice,
        "games": bench.games,
        "chooses_chance": bench.chooses_chance,
        "bots": sorted(bench.bots_seats),
    }
    if not (match := bench.match):
        return data
    game = match.game
    data |= {
        "game": game.name,
        "players": text.names(match),
        "seat_range": list(game.seat_range),
        "at": len(match.entries),
        "line": [{"by": _number(by), "event": _compact(event)} for by, event in bench.line],
    }
    for part in (_chart, _table, _moves, _screens):
        try:
            data[part.__name__.lstrip("_")] = part(match)
        except Exception as error:
            data["problem"] = data["problem"] or bench.source.problem(error)
    return data


def _number(seat: Seat) -> int | str:
    return seat if isinstance(seat, int) else CHANCE.value


def _compact(data: Any) -> str:
    """An event's data, in short."""
    fields = {
        key: json.dumps(own, ensure_ascii=False) for key, own in data.items() if key != "type"
    }
    values = [f"{key}={own}" for key, own in fields.items()] if len(fields) > 1 else fields.values()
    return " ".join([data["type"], *values]).replace('"', "")


def _screens(match: Match[SomeGame]) -> list[list[Any]]:
    """For each seat and then a spectator, the very messages that `serve` would send."""
    game = match.game
    tokens = [new_token() for _ in match.players]
    room = Room(games=[type(game), *map(type, game.variants)], deadline=None, pace=0)
    players = [Player(name, user_of(own)) for name, own in zip(match.players, tokens, strict=True)]
    room._inside.take_up(copy(match), players, None)
    updates = Updates(room)
    screens = []
    for own in [*[[token] for token in tokens], []]:
        client = Client("", lambda message: None)
        client.present(own)
        screens.append(list(map(json.loads, updates.of(client).messages)))
    return screens


def _table(match: Match[SomeGame]) -> list[Data]:
    """Every field with its secrets, who sees all of it, and whether the last event changed it."""
    game = match.game
    state = match.state
    steps = match.steps(max(0, len(match.entries) - 1))
    before = steps[0].before.table if steps else state.table
    fields = []
    for name in attrs.fields_dict(type(state.table)):
        value = getattr(state.table, name)
        is_secret = name in game._secrets.secret
        parts = list(game._secrets._parts(state.table, name)) if is_secret else [(name, value)]
        for where, own in parts if value or name != "extras" else ():
            seers = [seat for seat in range(game.seats) if game._secrets.sees(state, where, seat)]
            is_open = game._secrets.sees(state, where, None)
            old = getattr(before, name)
            fields.append(
                {
                    "name": name if isinstance(where, str) else f"{name}[{where[1]}]",
                    "value": repr(own) if name == "extras" else _in_short(own),
                    "seen_by": _seers(match, name, None if is_open else seers),
                    "changed": own != (old if isinstance(where, str) else old[where[1]]),
                }
            )
    return fields


def _seers(match: Match[SomeGame], field: str, seats: list[int] | None) -> str:
    """Nothing, if the field does not declare it."""
    if field not in match.game._secrets._sights:
        return ""
    names = text.names(match)
    return "all" if seats is None else ", ".join(names[seat] for seat in seats) or "nobody"


def _in_short(value: object) -> str:
    if isinstance(value, tuple | frozenset):
        return f"[{', '.join(map(_in_short, value))}]"
    return str(value)


def _chart(match: Match[SomeGame]) -> Data:
    game = match.game
    steps = match.steps(max(0, len(match.entries) - 1))
    taken = [pair for step in steps for pair in branches_taken(parts_of(game, step))]
    return {
        "phases": list(game.chart.phases),
        "now": match.state.phase,
        "rulebook": game.chart.rulebook,
        "rows": [
            {
                "name": str(row),
                "phase": row.phase.name,
                "event": row.event.type,
                "guards": [_guard(game, g) for g in (row.bar, row.resort, *row.guards) if g],
                "branches": [
                    {
                        "to": branch.target.name,
                        "when": row.condition(branch) if branch.when else None,
                        "taken": (row, branch) in taken,
                    }
                    for branch in row.branches
                ],
                "reveals": row.revealed,
            }
            for row in game.chart.rows
        ],
    }


def _guard(game: SomeGame, guard: AnyGuard) -> Data:
    return {"name": guard.name, "rule": guard.rule, "text": guard.refusal(game.rules).text}


def _moves(match: Match[SomeGame]) -> list[Data]:
    """For each seat that may act, or chance: what is legal, and what is refused and why."""
    game = match.game
    odds = dict(game.odds(match.state))
    every = []
    for seat in match.to_act:
        legal = match.legal(seat)
        listed: list[Event] = []
        refused: list[tuple[Event, AnyRow[Any, Any], AnyGuard]] = []
        for row in game._phases[match.state.phase].rows.values():
            listed += [event for event in legal if type(event) is row.event][:_LISTED]
            refused += [(e, row, g) for e, g in _refused(match, seat, row, legal)][:_LISTED]
        pieces = _pieces_of(match, seat, [event for event, *_ in refused])
        every.append(
            {
                "by": _number(seat),
                "more": len(legal) - len(listed),
                "legal": [_move(event) | {"odds": str(odds.get(event, ""))} for event in listed],
                "refused": [
                    _move(event)
                    | {"row": str(row), "guard": _guard(game, guard), "piece": pieces.get(event)}
                    for event, row, guard in refused
                ],
            }
        )
    return every


def _move(event: Event) -> Data:
    return {"event": to_data(event), "words": _compact(to_data(event))}


def _refused(
    match: Match[SomeGame], seat: Seat, row: AnyRow[Any, Any], legal: Sequence[Event]
) -> Iterator[tuple[Event, AnyGuard]]:
    if row.bar:
        with suppress(TypeError):  # With fields, it has no values to try.
            yield row.event(), row.bar
        return
    for event, guard in judged(match.game, match.state, seat, row):
        if refusing := guard or (None if event in legal else row.resort):
            yield event, refusing


def _pieces_of(match: Match[SomeGame], seat: Seat, refused: Sequence[Event]) -> dict[Event, str]:
    """The piece on that seat's screen, for each refused event that one tap would make."""
    if not (isinstance(seat, int) and refused):
        return {}
    try:
        ties = picture_of(match.game, text.scene(match, seat), match.feed(seat), refused).ties
    except Exception:  # An artist may count on the events being legal.
        return {}
    return {event: ids_of(own[0])[0] for event, own in ties.items() if len(own) == 1}
