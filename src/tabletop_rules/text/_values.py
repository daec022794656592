"""What values, fields and places are called, in one language and no other."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import Any

import attrs
from attrs import frozen

from ..core import Event, Pile, Report, Where
from ..core._frozen.kinds import Kind, Mark, kinds_of
from ..core._frozen.values import to_data
from ..pieces import Card, Die, Grid, Suit, card_names
from ._boards import CELL, COLUMN
from ._english import as_a_place, capital, of_one_seat, with_article
from ._language import Translator
from ._names import printable
from ._outline import Outline

UNKNOWN = Kind(object)
#: More pieces than this are listed by their short names.
_MOST_SPOKEN = 5
#: A name without this is a sign, such as `X` or `J♠`, and the same in every language.
_WORD = re.compile(r"[^\W\d_]{3}")


class Untranslated(Exception):
    """Some of the words are not in the language, so all of them are to be English."""


@frozen(eq=False)
class Namer:
    language: Translator
    players: tuple[str, ...]
    outline: Outline

    def gettext(self, message: str, /, **values: object) -> str:
        if not self.language.has(message):
            raise Untranslated
        return self.language.gettext(message, **values)

    def word(self, name: str) -> str:
        """One of the game's own."""
        if (word := _word(self.language, name)) is None:
            raise Untranslated
        return word

    def label(self, name: str, *, of_one: bool = False) -> str:
        """Of a field, or of one seat's part of it, or of a type of event."""
        field = self.outline.fields.get(name)
        label = self.word(field.label if field else name.replace("_", " "))
        return of_one_seat(label) if of_one and self.language.is_english else label

    def has_parts(self, value: object) -> bool:
        """Whether it is of a class that has no name for it, and so is shown field by field."""
        is_plain = not (
            isinstance(value, Event) or self._has_a_name(value) or hasattr(value, "art")
        )
        return attrs.has(type(value)) and is_plain

    def short(self, value: Any, kind: Kind = UNKNOWN) -> str:
        """As it is listed and typed."""
        if type(value) is str:
            return self.word(value)
        if kind.is_union and value is not None:
            kind = kind.parts[0]
        if type(value) is int:
            return self._number(value, kind)
        if isinstance(value, Card | Suit | Die):
            return self._piece(value)
        if isinstance(value, Pile):
            return self.pile(value)
        if isinstance(value, Grid):
            return " / ".join(" ".join(map(self.short, row)) for row in value.rows)
        if isinstance(value, tuple):
            kinds = [kind.item] * len(value) if kind.is_run else kind.parts
            items = list(map(self.short, value, [*kinds, *[UNKNOWN] * len(value)]))
            between = ", " if Mark.SEAT in kind.item.marks else " "
            between = " / " if any(isinstance(item, tuple) for item in value) else between
            return between.join(items) or self.gettext("none")
        if isinstance(value, Enum) and not isinstance(value.value, str) and value.name:
            return self.word(value.name.lower().replace("_", " "))
        if self._has_a_name(value):
            return self.word(str(value))
        if attrs.has(type(value)):
            is_told = type(value) is kind.type and bool(fields(value))
            is_named = isinstance(value, Event | Report) and not is_told
            name = [capital(self.label(value.type))] if is_named else []
            rest = [f"{self.label(key)} {self.short(own, of)}" for key, own, of in fields(value)]
            return ", ".join([*name, *rest])
        return self._data(to_data(value))

    def full(self, value: object, kind: Kind = UNKNOWN) -> str:
        """On its own, as a screen reader says it."""
        if isinstance(value, Card):
            return card_names.full_name(value, self._for_cards)
        return self.short(value, kind)

    def spoken(self, value: Any, kind: Kind = UNKNOWN, where: Where | None = None) -> str:
        """Within a sentence. Unseen pieces are counted as what lies `where`."""
        if isinstance(value, Card | Pile):
            return self.pieces(value if isinstance(value, Pile) else (value,), where)
        if type(value) is tuple and value and kind.is_run:
            return self.language.listed([self.spoken(each, kind.item) for each in value])
        return self.short(value, kind)

    def pieces(self, pieces: Sequence[Any], where: Where | None = None) -> str:
        """Within a sentence, each with its article unless that makes it long."""
        seen = [*pieces]
        names = list(map(self.short, seen))
        are_signs = not any(isinstance(each, Card) for each in seen) and all(
            len(n) < 3 for n in names
        )
        if len(seen) <= (1 if are_signs else _MOST_SPOKEN):
            names = list(map(self._with_article, seen))
        if unseen := getattr(pieces, "unseen", 0):
            names.append(self.counted(unseen, where))
        return self.language.listed(names) or self.gettext("none")

    def subject(self, pieces: Pile[Any], where: Where | None) -> str:
        """As they begin a sentence. Other languages have their articles only for an object."""
        if self.language.is_english:
            return self.pieces(pieces, where)
        unseen = [self.counted(pieces.unseen, where)] if pieces.unseen else []
        return self.language.listed([*map(self.full, pieces), *unseen])

    def pile(self, pile: Pile[Any], where: Where | None = None) -> str:
        names = list(map(self.short, pile))
        # Pieces whose names have several words must not run together.
        seen = (" / " if any(" " in name for name in names) else " ").join(names)
        unseen = self.counted(pile.unseen, where) if pile.unseen else ""
        return " + ".join(filter(None, [seen, unseen])) or self.gettext("none")

    def counted(self, count: int, where: Where | None) -> str:
        return self.counted_as(self.outline.what_lies(where), count)

    def counted_as(self, thing: str, count: int) -> str:
        ngettext = self._for_cards.ngettext
        if thing == "die":
            return ngettext("{count} die", "{count} dice", count)
        if thing == "card":
            return ngettext("{count} card", "{count} cards", count)
        return ngettext("{count} piece", "{count} pieces", count)

    def place(self, where: Where, viewer: int | None = None) -> str:
        if isinstance(where, str):
            return self.gettext("the {place}", place=self._noun(where))
        name, number = where
        field = self.outline.fields.get(name)
        if not (field and field.is_by_seat):
            return f"{self.label(name)} {number}"
        if number == viewer and self.language.is_english:
            return f"your {self._noun(name, of_one=True)}"
        return self.gettext(
            "{who}'s {place}", who=self.players[number], place=self._noun(name, of_one=True)
        )

    def _noun(self, place: str, *, of_one: bool = False) -> str:
        label = self.label(place, of_one=of_one)
        return as_a_place(label) if self.language.is_english else label

    @property
    def _for_cards(self) -> Translator:
        """The language, if it has the library's words for pieces."""
        self.gettext("clubs")
        return self.language

    def _number(self, number: int, kind: Kind) -> str:
        grid = self.outline.grid
        if Mark.SEAT in kind.marks and number in range(len(self.players)):
            return self.players[number]
        if grid and CELL in kind.marks and number in range(grid.rows * grid.columns):
            return grid.cell_name(number)
        if grid and COLUMN in kind.marks:
            return grid.column_name(number)
        return self.word(str(number))

    def _piece(self, piece: Card | Suit | Die) -> str:
        if isinstance(piece, Die):
            return str(piece.value)
        if isinstance(piece, Suit):
            return card_names.suit_name(piece, self._for_cards)
        return card_names.short(piece, self._for_cards)

    def _with_article(self, piece: object) -> str:
        if isinstance(piece, Card):
            return card_names.spoken(piece, self._for_cards)
        if not self.language.is_english:
            return self.short(piece)
        return with_article(self.short(piece), is_the_only=self.outline.is_unique(piece))

    def _has_a_name(self, value: object) -> bool:
        """Whether it is of a frozen class with a `__str__`, which the table is declared to hold."""
        has_name = any("__str__" in vars(cls) for cls in type(value).__mro__[:-1])
        held = [field.kind.piece.type for field in self.outline.fields.values() if field.kind.marks]
        held += [kind.type for kind in self.outline.pile_kinds.values()]
        return has_name and attrs.has(type(value)) and type(value) in held

    def _data(self, data: object) -> str:
        gettext = self.gettext
        if isinstance(data, dict):
            return ", ".join(f"{self.label(key)} {self._data(each)}" for key, each in data.items())
        if isinstance(data, list):
            return " ".join(map(self._data, data)) or gettext("none")
        if isinstance(data, bool):
            return gettext("yes") if data else gettext("no")
        return "-" if data is None else self.word(str(data))


@lru_cache(maxsize=4096)
def _word(language: Translator, name: str) -> str | None:
    is_known = language.has_name(name) or not _WORD.search(name)
    return printable(language.name(name)) if is_known else None


def fields(value: Any) -> list[tuple[str, Any, Kind]]:
    kinds = kinds_of(type(value))
    return [(name, getattr(value, name), kind) for name, kind in kinds.items() if name != "extras"]
