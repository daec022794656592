"""A stored room of an earlier schema, as the next schema has it.

These work on plain data, so that they stay as they are when the classes change.
"""

import json
from typing import Any


def room_from_1(text: str) -> str | None:
    """Schema 2 keeps a game's clocks and missed deadlines in a saved referee.

    The open decision's time starts afresh. Returns `None` for a room that cannot be read.
    """
    try:
        room = json.loads(text)
        opened, wait = room.pop("opened", None), room.pop("wait", None)
        places = [_place(player) for player in room.get("players", [])]
        if room.get("stage") == "lobby":
            room["due"] = opened + wait
        if room.get("stage") == "playing":
            progress = {"steps": room.get("length", 0)}
            sheet = {"places": places, "progress": progress, "pace": 0, "now": 0}
            room["referee"] = json.dumps({"format": 1, "self_paced": True, **sheet})
            room["showing"] = True
    except (ValueError, TypeError, AttributeError, RecursionError):
        return None
    return json.dumps(room, separators=(",", ":"))


def _place(player: dict[str, Any]) -> dict[str, Any]:
    person = player.get("user") is not None and not player.get("left")
    return {"person": person, "misses": player.pop("misses", 0)}
