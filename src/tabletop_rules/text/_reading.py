"""From typed lines to events."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice, product
from typing import Any

from attrs import evolve

from ..core import Ambiguous, Event, Game, Pile, Scene
from ..core._errors import NotUnderstood, RecordError
from ..core._frozen.kinds import Kind, Mark, kinds_of, leaves
from ..core._frozen.values import E, O, R, Seat, T, V
from ..core._lazy import lazy
from ..match import Match
from ._boards import CELL, COLUMN
from ._names import printable
from ._scenes import commands_of, defaults_for, plain_deeds, said, scene_now, spoken, typed
from ._spelling import spellings, squeeze, visible
from ._telling import hint
from ._tidying import tidier
from ._values import Untranslated

MAX_LINE = 500
#: How many readings of an answer are tried, and in how many places.
_TRIES = 6
_LONGEST_NAME = 8

_Spell = Callable[[str], frozenset[str]]


def parse(
    match: Match[Game[R, T, E, V, O]],
    seat: Seat,
    line: str,
    *,
    language: str = "en",
    answering: str | None = None,
) -> E:
    """The event that a typed line means, in that language or English.

    The event may still be illegal, which `Match.play` will say. Emoji, punctuation and polite words
    are ignored.

    Raises `NotUnderstood`, a `ValueError` whose message says what can be typed. If the line could
    mean several things, it raises the subclass `Ambiguous`, whose message is a question. To read
    the player's answer, call again with the answer as `line` and that error's `line` as
    `answering`.

    >>> parse(Match(create("blame-the-cat"), seed=2), 0, "take from East, please")
    Take(target=1)
    """
    reader = _Reader(match, seat, language)
    meant: Sequence[E] = ()
    if _is_a_line(line) and answering is not None and _is_a_line(answering):
        meant = reader.answer(_lowered(answering), _lowered(line))
    if _is_a_line(line):
        meant = meant or reader.read(_lowered(line))
    if meant:
        return meant[0] if len(meant) == 1 else match.rng().choice(meant)
    advice = hint(match, seat, language=language)
    raise NotUnderstood(reader.scene.gettext("That was not understood. {hint}", hint=advice))


def _is_a_line(line: object) -> bool:
    return isinstance(line, str) and len(line) <= MAX_LINE


def _lowered(line: str) -> str:
    return squeeze(printable(squeeze(line)))


class _Reader:
    def __init__(self, match: Match[Any], seat: Seat, language: str) -> None:
        self.scene: Scene[Any] = scene_now(match, language, seat)
        self._match = match
        self._legal = match.legal(seat)
        self._defaults = defaults_for(match.game, self.scene)

    def read(self, line: str) -> Sequence[Any]:
        """The line is tried as it stands first, since a name or a card may be an emoji."""
        for tidy in tidier(line, spoken(self.scene)):
            try:
                readings = said(self._match.game, "parse", tidy, self.scene, self._legal)
                if meant := next(filter(None, readings), ()) or self._by_default(tidy):
                    return meant
            except Ambiguous as question:
                question.line = tidy
                raise
        return ()

    def answer(self, unclear: str, answer: str) -> Sequence[Any]:
        """What an unclear line means, with an answer in place of the words in doubt."""
        try:
            self.read(unclear)
        except Ambiguous as question:
            unclear = question.line
            about = question.about or question.line
            among = question.among
        else:
            return ()
        answers = list(islice(tidier(answer, spoken(self.scene)), _TRIES))
        if among:
            answers = self._among(among, answers, about)
        again = None
        for place in islice(re.finditer(rf"(?<!\w){re.escape(about)}(?!\w)", unclear), _TRIES):
            lines = [line for tidy in answers for line in _with_answer(place, tidy)]
            try:
                if meant := next(filter(None, map(self.read, lines)), ()):
                    return meant
            except Ambiguous as question:
                again = again or question
        if again:
            raise again
        return ()

    def _among(self, names: tuple[str, ...], answers: Sequence[str], about: str) -> list[str]:
        """The name that an answer picks, or else the words in doubt if it leaves the doubt."""
        scene = evolve(self.scene, players=names)
        is_no_choice = any(scene.means(answer, "yes|no") for answer in answers)
        for answer in answers:
            try:
                chosen = scene.seat_named(answer, whole=is_no_choice)
            except Ambiguous:
                return [about]
            if chosen is not None:
                return [squeeze(names[chosen])]
        return [about] if is_no_choice else []

    def _by_default(self, line: str) -> Sequence[Any]:
        """A legal event's command, or its parts after the first; or any type and its values."""
        for spell, commands in self._commands:
            given = spell(line)
            meant = [event for event, spelled in commands if spelled & given]
            if len(meant) > 1:
                options = [f"'{each}'" for each in typed(self._match, self.scene, meant[:9])]
                choices = self.scene.listed(options, "or")
                raise Ambiguous(self.scene.gettext("Do you mean {choices}?", choices=choices))
            if meant:
                return meant
        return self._as_a_deed(line) or self._as_data(line)

    @lazy
    def _commands(self) -> list[tuple[_Spell, list[tuple[Any, frozenset[str]]]]]:
        """The legal events in each way of spelling them, the strictest first."""
        pairs = list(
            zip(self._legal, commands_of(self._match, self.scene, self._legal), strict=True)
        )
        return [
            (spell, [(event, spell(" ".join(parts[skip:])) - {""}) for event, parts in pairs])
            for spell in (_exactly, _loosely)
            for skip in (0, 1)
        ]

    def _as_a_deed(self, line: str) -> Sequence[Any]:
        """As a default button says it, with or without the first word."""
        worded = plain_deeds(self._match, self.scene, self._legal)
        deeds = [squeeze(deed) for deed in worded]
        plain = _plainly(line)
        meant = [
            event
            for event, deed in zip(self._legal, deeds, strict=True)
            if plain and plain in (_plainly(deed), _plainly(deed.partition(" ")[2]))
        ]
        return meant if len(meant) == 1 else ()

    def _as_data(self, line: str) -> Sequence[Any]:
        game = self._match.game
        for name, kind in game.event_types.items():
            for values in self._fields(line, kind):
                with suppress(RecordError):
                    event = game.event_from_data({**values, "type": name})
                    # A game with words of its own may count another way, so they are not raw data.
                    if not any(said(self._match.game, "command", event, self.scene)):
                        return [event]
        return ()

    def _fields(self, line: str, event: type[Event]) -> Iterator[dict[str, object]]:
        """Each way to read a line as that type of event: by its pattern, or else by its name."""
        keys: Sequence[str] = event.__match_args__
        kinds = [kinds_of(event)[key] for key in keys]
        pattern = self._defaults.outline.patterns.get(event)
        for slots in self.scene.readings(line, pattern) if pattern else ():
            each = [self._values(_words(slots[key]), [kinds_of(event)[key]]) for key in keys]
            for mix in product(*each):
                yield {key: value for key, (value,) in zip(keys, mix, strict=True)}
        english = event.type.replace("_", " ")
        names = [re.escape(event.type).replace("_", "[_ ]")]
        names.append(re.escape(squeeze(spoken(self.scene).name(english))))
        if found := re.fullmatch(f"(?:{'|'.join(names)})(?: (.*))?", line):
            for values in self._values(_words(found[1] or ""), kinds):
                yield dict(zip(keys, values, strict=True))

    def _values(self, words: Sequence[str], kinds: Sequence[Kind]) -> Iterator[list[object]]:
        """Each way to read words as fields. A name may have several, and a pile takes the rest."""
        if not kinds:
            yield from [] if words else [[]]
        elif kinds[0].origin is Pile and len(kinds) == 1:
            yield [self._pieces(words, kinds[0].item)]
        elif Mark.SEAT in kinds[0].marks:
            for count in range(min(len(words), _LONGEST_NAME), 0, -1):
                if (seat := self.scene.seat_named(" ".join(words[:count]))) is not None:
                    yield from ([seat, *rest] for rest in self._values(words[count:], kinds[1:]))
                    return
        elif words:
            known = self._known(kinds[0])
            value, more = _first(words, known)
            # People count cells and columns in another way than events do.
            is_on_a_grid = CELL in kinds[0].marks or COLUMN in kinds[0].marks
            if not is_on_a_grid or " ".join(words[: len(words) - len(more)]) in known:
                yield from ([value, *rest] for rest in self._values(more, kinds[1:]))

    def _pieces(self, words: Sequence[str], kind: Kind) -> list[object]:
        known = self._known(kind)
        # A view parts them with a stroke, and a sentence with "and".
        words = [w for w in words if w in known or not (w == "/" or self.scene.means(w, "and|&|+"))]
        pieces = []
        while words:
            piece, words = _first(words, known)
            pieces.append(piece)
        return pieces

    def _known(self, kind: Kind) -> dict[str, object]:
        """By name, the values that the type lists, or else those that the seat could play."""
        grid = self._defaults.outline.grid
        listed = kind.values(len(self.scene.players)) if kind.type is not int else ()
        if grid and CELL in kind.marks:
            return {grid.cell_name(cell).lower(): cell for cell in range(grid.rows * grid.columns)}
        if grid and COLUMN in kind.marks:
            return {grid.column_name(column): column for column in range(grid.columns)}
        held = [each for event in self._legal for each in leaves(event) if type(each) is kind.type]
        known: dict[str, object] = {}
        for value in listed or dict.fromkeys(held):
            for namer in self._defaults.namers:
                with suppress(Untranslated):
                    for name in namer.short(value, kind), namer.full(value), namer.pieces([value]):
                        known.setdefault(squeeze(name.replace(",", " ")), value)
            known.setdefault(str(getattr(value, "value", "")), value)
        return known


def _words(typed: str) -> list[str]:
    return typed.replace(",", " ").split()


def _plainly(line: str) -> list[str]:
    return [word for word in _words(line) if word not in ("the", "a", "an")]


def _first(words: Sequence[str], known: Mapping[str, object]) -> tuple[object, Sequence[str]]:
    """The value with the longest name that fits, or else the first word; and the other words."""
    for count in range(min(len(words), _LONGEST_NAME), 0, -1):
        if (name := " ".join(words[:count])) in known:
            return known[name], words[count:]
    word = words[0]
    return int(word) if re.fullmatch("-?[0-9]{1,9}", word) else word, words[1:]


def _exactly(words: str) -> frozenset[str]:
    return frozenset({squeeze(words)})


def _loosely(words: str) -> frozenset[str]:
    return spellings(squeeze(visible(words)))


def _with_answer(doubt: re.Match[str], answer: str) -> Iterator[str]:
    """A line with the answer in place of the words in doubt, or else before them."""
    before = doubt.string[: doubt.start()]
    after = doubt.string[doubt.end() :]
    if after.startswith(" "):  # In a list, it must not run into the next thing.
        yield f"{before}{answer},{after}"
    yield f"{before}{answer}{after}"
    yield f"{before}{answer} {doubt[0]}{after}"
