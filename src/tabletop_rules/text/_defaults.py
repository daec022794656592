"""The words for what a game has none of its own for, going by its declared types."""

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import Any

import attrs
from attrs import frozen

from ..core import CHANCE, Chose, Event, Moved, Pile, Played, Report, Seen, Shown, Where
from ..core._frozen.kinds import Kind, Mark, kinds_of
from ..core._frozen.values import to_data
from ._language import Translator
from ._names import printable

_UNKNOWN = Kind(object)
_EXTRAS = ("extras",)
_ENGINES = ("phase", "seat", "to_act", *_EXTRAS)


@frozen(eq=False)
class Defaults:
    language: Translator
    players: tuple[str, ...]
    table: type

    def label(self, name: str) -> str:
        return _label(self.language, name)

    def command(self, event: Event) -> tuple[str, ...]:
        return _command(self, event)

    def _parts(self, event: Event) -> tuple[str, ...]:
        """Each piece of a pile is a part, so that buttons can offer them one at a time."""
        parts = [self.label(event.type)]
        for _, value, kind in _fields(event):
            if isinstance(value, Pile):
                parts += map(self.value, value)
            else:
                parts.append(self.value(value, kind))
        return tuple(parts)

    def view(self, view: object) -> str:
        """A line for each field. A table's leaves out the places that are empty."""
        is_table = isinstance(view, Seen)
        shown = view.table if isinstance(view, Seen) else view
        lines = [
            self._line(type(shown), name, getattr(shown, name), brief=is_table)
            for name in kinds_of(type(shown))
            if name not in (_EXTRAS if is_table else _ENGINES)
        ]
        return "\n".join(filter(None, lines))

    def _line(self, owner: Any, name: str, value: Any, *, brief: bool) -> str:
        try:
            return _line(self, owner, name, value, brief)
        except TypeError:  # A view of the game's own may hold a list.
            return self._field(name, value, kinds_of(owner)[name], brief=brief)

    def report(self, report: Report, viewer: int | None, command: tuple[str, ...]) -> str:
        """`command` is the game's own for an event that has been played, if it has one."""
        return _report(self, report, viewer, command)

    def _sentence(self, report: Report, viewer: int | None, command: tuple[str, ...]) -> str:
        gettext = self.language.gettext
        match report:
            case Played(int(seat), None):
                return gettext("{who} plays.", who=self.players[seat])
            case Played(_, None):
                return ""
            case Played(seat, event) if event:
                move = " ".join(command or self.command(event))
                if seat is CHANCE:
                    return gettext("Chance: {move}.", move=move)
                if seat == viewer:
                    return gettext("You: {move}.", move=move)
                return f"{self.players[seat]}: {move}."
            case Chose(seat) if seat == viewer:
                return gettext("You have chosen.")
            case Chose(seat):
                return gettext("{who} has chosen.", who=self.players[seat])
            case Moved() | Shown():
                return self._pieces(report)
        return f"{self.value(report)}."

    def _pieces(self, report: Moved | Shown) -> str:
        if isinstance(report, Moved) and report.quiet:
            return ""
        gettext = self.language.gettext
        pieces = self.value(report.pieces)
        if isinstance(report, Shown):
            place = self._place(report.place)
            return gettext("Seen in {place}: {pieces}.", place=place, pieces=pieces)
        source = self._place(report.source) if report.source else None
        target = self._place(report.target) if report.target else None
        if not source:
            return gettext("Into {target}: {pieces}.", target=target, pieces=pieces)
        if not target:
            return gettext("Out of {source}: {pieces}.", source=source, pieces=pieces)
        return gettext(
            "From {source} to {target}: {pieces}.", source=source, target=target, pieces=pieces
        )

    def value(self, value: Any, kind: Kind = _UNKNOWN) -> str:
        if type(value) is str:
            return _word(self.language, value)
        gettext = self.language.gettext
        if kind.is_union and value is not None:
            kind = kind.parts[0]
        if Mark.SEAT in kind.marks and type(value) is int and value in range(len(self.players)):
            return self.players[value]
        if type(value) is int:
            return _word(self.language, str(value))
        if isinstance(value, Pile) and value.unseen:
            unseen = gettext("{count} unseen", count=value.unseen)
            return " + ".join(filter(None, [_in_a_row(list(map(self.value, value))), unseen]))
        if isinstance(value, tuple):
            each = kind.item if kind.is_run else _UNKNOWN
            items = [self.value(item, each) for item in value]
            if Mark.SEAT in kind.item.marks:
                return ", ".join(items) or gettext("none")
            return (_in_a_row if isinstance(value, Pile) else " ".join)(items) or gettext("none")
        if isinstance(value, Enum) and not isinstance(value.value, str) and value.name:
            return self.label(value.name.lower())
        if self._is_named_piece(value):
            return printable(self.language.name(str(value)))
        if attrs.has(type(value)):
            name = [_capital(self.label(value.type))] if isinstance(value, Event | Report) else []
            rest = [f"{self.label(key)} {self.value(own, of)}" for key, own, of in _fields(value)]
            return ", ".join([*name, *rest])
        return self._data(to_data(value))

    def _is_named_piece(self, value: object) -> bool:
        """Whether it is of a frozen class with a `__str__`, which the table is declared to hold."""
        has_name = any("__str__" in vars(cls) for cls in type(value).__mro__[:-1])
        declared = (kind.piece.type for kind in kinds_of(self.table).values() if kind.marks)
        return has_name and attrs.has(type(value)) and type(value) in declared

    def _data(self, data: object) -> str:
        gettext = self.language.gettext
        if isinstance(data, dict):
            return ", ".join(f"{self.label(key)} {self._data(each)}" for key, each in data.items())
        if isinstance(data, list):
            return " ".join(map(self._data, data)) or gettext("none")
        if isinstance(data, bool):
            return gettext("yes") if data else gettext("no")
        return "-" if data is None else _word(self.language, str(data))

    def _field(self, name: str, value: Any, kind: Kind, *, brief: bool) -> str:
        label = _capital(self.label(name))
        if brief and _is_empty(value):
            return ""
        if Mark.BY_SEAT not in kind.marks or len(value) != len(self.players):
            return f"{label}: {self.value(value, kind)}"
        each = [
            f"{player}: {self.value(own, kind.item)}"
            for player, own in zip(self.players, value, strict=True)
            if not (brief and _is_empty(own))
        ]
        return f"{label} – {'; '.join(each)}"  # noqa: RUF001

    def _place(self, where: Where) -> str:
        if isinstance(where, str):
            return self.language.gettext("the {place}", place=self.label(where))
        name, number = where
        if Mark.BY_SEAT not in kinds_of(self.table).get(name, _UNKNOWN).marks:
            return f"{self.label(name)} {number}"
        who = self.players[number]
        return self.language.gettext("{who}'s {place}", who=who, place=self.label(name))


# A table's screens have most of their words in common, with each other and with a move ago.


@lru_cache(maxsize=4096)
def _label(language: Translator, name: str) -> str:
    return language.name(name.replace("_", " "))


@lru_cache(maxsize=4096)
def _word(language: Translator, name: str) -> str:
    return printable(language.name(name))


@lru_cache(maxsize=4096)
def _command(defaults: Defaults, event: Event) -> tuple[str, ...]:
    return defaults._parts(event)


@lru_cache(maxsize=4096)
def _report(
    defaults: Defaults, report: Report, viewer: int | None, command: tuple[str, ...]
) -> str:
    return defaults._sentence(report, viewer, command)


@lru_cache(maxsize=4096, typed=True)
def _line(defaults: Defaults, owner: type, name: str, value: object, brief: bool) -> str:
    return defaults._field(name, value, kinds_of(owner)[name], brief=brief)


def _fields(value: Any) -> list[tuple[str, Any, Kind]]:
    kinds = kinds_of(type(value))
    return [
        (name, getattr(value, name), kind) for name, kind in kinds.items() if name not in _EXTRAS
    ]


def _in_a_row(pieces: Sequence[str]) -> str:
    """Pieces whose names have several words must not run together."""
    return (" / " if any(" " in piece for piece in pieces) else " ").join(pieces)


def _is_empty(value: object) -> bool:
    if isinstance(value, Pile):
        return not value
    return all(map(_is_empty, value)) if isinstance(value, tuple) else value is None


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
