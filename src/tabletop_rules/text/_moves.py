"""An event in words: what is typed for it, and what it does."""

import re
from collections.abc import Callable, Iterable

from ..core import Event, Pile
from ..core._frozen.kinds import Kind, Mark, is_a_seat
from . import _patterns
from ._boards import CELL, COLUMN, COLUMNS, ROWS
from ._english import counted, is_plural
from ._values import Namer, Untranslated, fields

_SLOT = re.compile(r"(\{\w+\})")
_PREPOSITIONS = {
    **{word: word for word in ("to", "with", "on", "at", "against", "onto", "into")},
    **dict.fromkeys(["source", "origin", "start", "from", "frm"], "from"),
    **dict.fromkeys(["destination", "dest", "end", "receiver"], "to"),
}
#: What stands before the player or cell that a verb is aimed at.
_AIMS = {
    **dict.fromkeys(["give", "pass", "send", "offer", "show", "pay", "move", "jump"], "to"),
    **dict.fromkeys(["take", "steal", "draw", "buy"], "from"),
    **dict.fromkeys(["trade", "swap", "compare", "exchange"], "with"),
    **dict.fromkeys(["peek", "look", "shoot", "fire", "aim", "point"], "at"),
    **dict.fromkeys(["play", "place", "put", "drop", "spy", "bet", "build", "use"], "on"),
    **dict.fromkeys(["discard", "cast", "lay", "reveal", "act"], "on"),
    "vote": "for",
}
_WHILE = {"guess": "guessing", "claim": "claiming", "naming": "naming", "call": "calling"}
_SPOTS = ("square", "cell", "position", "pos", "spot")
#: A field with such a name needs no introduction.
_AMOUNTS = ("amount", "count", "number", "value", "quantity", "n", "pips", "total", "face", "die")


def by_type(events: Iterable[Event]) -> list[list[Event]]:
    """A list for each type of event, in the order in which they first come."""
    kinds: dict[type, list[Event]] = {}
    for event in events:
        kinds.setdefault(type(event), []).append(event)
    return list(kinds.values())


def command(event: Event, namer: Namer) -> tuple[str, ...]:
    """In parts. Each piece of a pile is one, so that buttons can offer them one at a time."""
    values = {
        name: list(map(namer.short, value)) if isinstance(value, Pile) else [namer.short(value, of)]
        for name, value, of in fields(event)
    }
    if type(event) not in namer.outline.patterns:
        return (verb(event, namer), *[part for parts in values.values() for part in parts])
    return tuple(_by_pattern(event, namer, values.__getitem__))


def verb(event: Event, namer: Namer) -> str:
    return namer.word(event.type.replace("_", " "))


def deed(event: Event, namer: Namer, you: int | None = None) -> str:
    """What it does, as an order: `play the queen of spades`. `you` is a seat to call so."""
    spoken = {name: _spoken(event, name, value, of, namer) for name, value, of in fields(event)}
    if type(event) in namer.outline.patterns:
        return " ".join(_by_pattern(event, namer, lambda name: [spoken[name]]))
    if not namer.language.is_english:
        return " ".join(command(event, namer))
    words = verb(event, namer)
    parts: list[str] = []
    if words in namer.outline.piece_names:  # As when each kind of card has its own event.
        parts = [f"the {words}"]
        words = "play"
    aim = _AIMS.get(words.partition(" ")[0])
    details = []
    meanwhile = ""
    ordered = fields(event)
    if aim:  # One plays a card on a player, but attacks a player with a card.
        ordered.sort(key=lambda each: not _is_a_piece(event, each[0], namer))
    else:
        ordered.sort(key=lambda each: not (is_a_seat(each[2]) and each[1] is not None))
    for name, value, kind in ordered:
        kind = kind.parts[0] if kind.is_union else kind
        if value is None or value is False:
            continue
        label = name.replace("_", " ").strip()
        if is_a_seat(kind) and value == you:
            spoken[name] = "you"
        if part := _complement(label, value, kind, spoken[name], aim, is_first=not parts):
            parts.append(part)
        elif label in _WHILE:
            meanwhile += f", {_WHILE[label]} {spoken[name]}"
        elif _is_a_piece(event, name, namer):
            details.append(spoken[name])
        else:
            details.append(label if value is True else f"{label} {spoken[name]}")
    said = " ".join([words, *parts])
    if not details:
        return said + meanwhile
    return f"{said}{' with' if parts else ''} {namer.language.listed(details)}{meanwhile}"


def _complement(
    label: str, value: object, kind: Kind, spoken: str, aim: str | None, *, is_first: bool
) -> str | None:
    """A field as a part of the sentence, unless it needs its name beside it."""
    if label in _PREPOSITIONS:
        return f"{_PREPOSITIONS[label]} {spoken}"
    if Mark.SEAT in kind.marks or CELL in kind.marks:
        before = aim or ("" if is_first else "on")
        return f"{before} {spoken}".strip()
    if COLUMN in kind.marks or label in COLUMNS:
        return f"in column {spoken}"
    if label in ROWS:
        return f"in row {spoken}"
    if label in _SPOTS and type(value) is not int:
        return f"at {spoken}"
    if not is_first or value is True:
        return None
    if type(value) is int and spoken == str(value) and label not in _AMOUNTS:
        return counted(value, label) if is_plural(label) else None
    return spoken


def _spoken(event: Event, name: str, value: object, kind: Kind, namer: Namer) -> str:
    if _is_a_piece(event, name, namer) and value is not None:
        return namer.pieces(value if kind.is_run and isinstance(value, tuple) else (value,))
    return namer.spoken(value, kind)


def _is_a_piece(event: Event, name: str, namer: Namer) -> bool:
    return namer.outline.moved.get(type(event)) == name or name == "card"


def _by_pattern(event: Event, namer: Namer, parts_of: Callable[[str], list[str]]) -> list[str]:
    """The words before a slot go with its first part, but for those that begin the command."""
    english = namer.outline.patterns[type(event)]
    if not (translated := namer.language.pattern(english)):
        raise Untranslated
    parts: list[str] = []
    before = ""
    for piece in _SLOT.split(_patterns.spelled_out(translated, english)[0]):
        if not _SLOT.fullmatch(piece):
            before = piece.strip()
            continue
        own = parts_of(piece[1:-1])
        if before and parts and own:
            parts += [f"{before} {own[0]}", *own[1:]]
        else:
            parts += [before, *own] if before else own
    return [*parts, before] if before else parts
