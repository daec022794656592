"""Conformance vectors. All but a vector's record and attempted events is derived."""

import json
from typing import Any

from tabletop_rules import CHANCE, Match
from tabletop_rules.verify._vectors import expected


def derived(vector: dict[str, Any]) -> Any:
    match, given = Match.loads(json.dumps(vector["record"]), auto_chance=False), vector["expect"]
    attempts = [
        (
            CHANCE if each["by"] == "chance" else each["by"],
            match.game.event_from_data(each["event"]),
        )
        for each in given["refusals"]
    ]
    viewers = [None if name == "spectator" else int(name) for name in given.get("views", ())]
    expect = expected(match, attempts, viewers)
    if "seed" not in vector["record"]:
        del expect["seeded"]
    return expect


def holds(vector: dict[str, Any]) -> bool:
    """As a port would check it: legal events and odds are sets."""

    def in_order(expect: Any) -> Any:
        legal = {seat: sorted(map(json.dumps, events)) for seat, events in expect["legal"].items()}
        return {**expect, "legal": legal, "odds": sorted(map(json.dumps, expect["odds"]))}

    return bool(in_order(derived(vector)) == in_order(vector["expect"]))


def refreshed(text: str) -> str:
    data = json.loads(text)
    for vector in data["vectors"]:
        vector["expect"] = derived(vector)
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
