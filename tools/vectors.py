"""Conformance vectors. All but a vector's record and attempted events is derived."""

import json
from typing import Any

from tabletop_rules import CHANCE, Match, to_data


def expected(record: dict[str, Any], attempts: list[dict[str, Any]]) -> Any:
    match = Match.loads(json.dumps(record), auto_chance=False)
    game, state = match.game, match.state
    viewers = {"spectator": None, **{str(seat): seat for seat in range(game.seats)}}
    refusals = []
    for attempt in attempts:
        seat = CHANCE if attempt["by"] == "chance" else attempt["by"]
        refusal = game.check(state, seat, game.event_from_data(attempt["event"]))
        assert refusal, f"{attempt} is legal"
        refusals.append({**attempt, "rule": refusal.rule})
    return to_data(
        {
            "legal": {str(to_data(seat)): match.legal(seat) for seat in match.to_act},
            "odds": [{"event": event, "odds": str(odds)} for event, odds in game.odds(state)],
            "views": {name: match.view(seat) for name, seat in viewers.items()},
            "feeds": {name: match.feed(seat) for name, seat in viewers.items()},
            "refusals": refusals,
            "outcome": match.outcome,
            "payoffs": game.payoffs(state),
        }
    )


def refreshed(text: str) -> str:
    data = json.loads(text)
    for vector in data["vectors"]:
        vector["expect"] = expected(vector["record"], vector["expect"]["refusals"])
    return _laid_out(data) + "\n"


def _laid_out(data: Any, indent: str = "") -> str:
    """JSON with each event, report and view on one line."""
    inner = indent + " "
    if isinstance(data, list) and data and isinstance(data[0], dict):
        lines, ends = [_laid_out(item, inner) for item in data], "[]"
    elif (
        isinstance(data, dict)
        and data
        and data.keys().isdisjoint(["type", "event", "phase", "name", "reason"])
    ):
        lines, ends = [f'"{key}": {_laid_out(item, inner)}' for key, item in data.items()], "{}"
    else:
        return json.dumps(data)
    return f"{ends[0]}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{ends[1]}"
