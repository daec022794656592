"""Finding the move in what a language model has written."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from itertools import islice, pairwise
from typing import Any, NamedTuple

from ..core import Ambiguous, Game
from ..core._errors import NotUnderstood, RecordError, brief, check_kind
from ..core._frozen.values import E, O, R, T, V
from ..match import Match
from ._reading import parse
from ._spelling import squeeze

#: Of a longer reply only the end is read, and of that only the last marks of each form.
_MOST_LETTERS, _MOST_MARKS = 10_000, 20
#: Marks within marks, as in `Action: [draw]`.
_DEPTH = 4
#: A line of so few words is taken for a try at a move.
_SHORT = 5
_UNCLEAR = "That reply names no one clear move. End it with a legal move, in square brackets."

_KEYS = ("action", "move", "answer", "command")
_REASONS = re.compile("reason|thought|think|expla|analy|rationale|comment|why|confidence")
_TAG = re.compile(r"<(action|move|answer)>(?P<move>[^<]*)</\1>", re.I)
_FENCE = re.compile(r"```(?:\w*\n)?(?P<move>[^`]+)```")
_BOX = re.compile(r"\\boxed\{(?:\\text\{)?(?P<move>[^{}]*)\}\}?")
_LABEL = re.compile(
    r"(?:^|(?<=[.!] ))[ >#*_-]{0,8}(?:(?:my|final|next|chosen|best|the) ){0,2}"
    r"(?:action|move|answer|choice)(?: is)?[*_]{0,2}(?::|(?<= is) )[*_\s]{0,8}(?P<move>.+)",
    re.I | re.M,
)
_BRACKETS = re.compile(r"\[(?P<move>[^\[\]]+)\]")
_TICKS = re.compile(r"`(?P<move>[^`\n]+)`")
_INTENT = re.compile(
    r"(?:^|(?<=[.!] )|(?<=, so ))(?:(?:so|therefore|thus|ok|okay|now),? )?"
    r"I(?:['\u2019]ll| will| shall| choose to| decide to| would like to|['\u2019]d like to"
    r"|(?: am|['\u2019]m) going to)? (?P<move>(?:[^.!\n]|[.!](?=\S))+)",
    re.I | re.M,
)
_VERB = re.compile(r"^(?:play|choose|pick|select|go with|make the move|say)\s+", re.I)
_BECAUSE = re.compile(r"\s(?:because|since)\s|[.!]\s", re.I)

#: Just before a move, these words say that it is not, or not surely, the one.
_DOUBT = re.compile(
    r"\b(?:not|never|cannot|\w+n['\u2019]t|avoid\w*|than|instead of|over|against|without|or|either"
    r"|if|whether|maybe|perhaps|could|might|such as|like|e\.g\.|example)(?!\w| to\b)"
    r"(?:[ :]+(?!but\b|so\b)[\w'\u2019]+){0,4}[ :*_\"'`]*$",
    re.I,
)
#: All that stands between two moves of a list.
_JOINT = re.compile(r"(?:[\W\d]|or|and)*", re.I)
#: What may follow a move that is meant, if it does not end the reply.
_SETTLED = re.compile(r"[*_\"'` ]*(?:[\n.!(\u2013\u2014-]|,? ?(?:because|since)\b)", re.I)


class _Form(Enum):
    #: A tag, a key or a label says that this is the move.
    NAMED = auto()
    #: In brackets, or as code.
    QUOTED = auto()
    #: "I will draw."
    MEANT = auto()


class _Mark(NamedTuple):
    start: int
    end: int
    form: _Form
    #: Text, or an object of JSON.
    move: Any


def read_reply(match: Match[Game[R, T, E, V, O]], seat: int, reply: str) -> E:
    """The event that a language model's reply means. `Match.play` judges it.

    The move may be alone, in square brackets, after `Action:`, in an `<action>` tag, in JSON, in a
    code fence, or after "I will". Raises `NotUnderstood` unless one move is clearly the answer.

    >>> read_reply(Match(create("blame-the-cat"), seed=2), 0, "East has most. [take from East]")
    Take(target=1)
    """
    check_kind("match", match, Match, "a Match")
    check_kind("reply", reply, str, "text")
    answer = reply.rpartition("</think>")[2].partition("<think>")[0]
    event: E = _Reply(match, seat).read("\n".join(answer[-_MOST_LETTERS:].splitlines()), _DEPTH)
    return event


class _Reply:
    def __init__(self, match: Match[Any], seat: int) -> None:
        self._match = match
        self._seat = seat

    def read(self, text: str, depth: int) -> Any:
        text = text.strip()
        marks = self._marks(text) if depth else []
        if not marks:
            return self._last_line(text)
        mark = _the_one(text, marks)
        if isinstance(mark.move, dict):
            return self._object(mark.move, depth - 1)
        is_inner = mark.form is not _Form.MEANT and depth > 1
        move = _BECAUSE.split(mark.move)[0] if mark.form is _Form.NAMED else mark.move
        return self.read(move, depth - 1) if is_inner else self._line(move)

    def _marks(self, text: str) -> list[_Mark]:
        """In their order in the text. One that lies in another is read as a part of that."""
        found = [
            *_found(_TAG, text, _Form.NAMED),
            *_found(_FENCE, text, _Form.QUOTED),
            *_objects(text),
            *_found(_BOX, text, _Form.NAMED),
            *_found(_LABEL, text, _Form.NAMED),
            *_found(_BRACKETS, text, _Form.QUOTED),
            *_found(_TICKS, text, _Form.QUOTED),
            *_found(_INTENT, text, _Form.MEANT),
        ]
        marks: list[_Mark] = []
        for mark in found:
            is_apart = all(mark.end <= each.start or each.end <= mark.start for each in marks)
            if is_apart and not self._is_an_aside(text, mark):
                marks.append(mark)
        return sorted(marks, key=lambda mark: mark.start)

    def _is_an_aside(self, text: str, mark: _Mark) -> bool:
        """As "I will win" is, or a list of cards in brackets in the middle of a reply."""
        is_within = mark.form is _Form.QUOTED and not _ends(text, mark) and "\n" not in mark.move
        return (is_within or mark.form is _Form.MEANT) and not self._is_a_move(mark.move)

    def _object(self, data: dict[str, Any], depth: int) -> Any:
        """An event as data, or a move under a key, perhaps with its values under others."""
        fields = {key.lower(): value for key, value in data.items()}
        key = next((key for key in _KEYS if key in fields), None)
        if key is None:
            try:
                return self._match.game.event_from_data(data)
            except RecordError as error:
                raise NotUnderstood(f"That is no move: {error}") from None
        move = fields.pop(key)
        if isinstance(move, dict) and depth:
            return self._object(move, depth - 1)
        values = [value for key, value in fields.items() if not _REASONS.search(key)]
        words = [each for value in [move, *values] for each in _as_a_list(value)]
        with suppress(NotUnderstood):
            return self.read(" ".join(map(str, _as_a_list(move))), depth)
        return self._line(" ".join(map(str, words)))

    def _last_line(self, text: str) -> Any:
        """Unless the line before is a move too, or leads up to a list or a doubt."""
        *earlier, last = [line for line in text.split("\n") if line.strip()] or [""]
        if earlier and (self._is_a_move(earlier[-1]) or _DOUBT.search(earlier[-1][-100:])):
            raise NotUnderstood(_UNCLEAR)
        return self._line(last)

    def _line(self, line: str) -> Any:
        line = _BECAUSE.split(f"{line.strip()} ")[0] if " because " in line else line.strip()
        if not line.endswith("?"):
            for each in dict.fromkeys([line, _VERB.sub("", line)]):
                try:
                    return parse(self._match, self._seat, each)
                except Ambiguous:
                    raise
                except NotUnderstood:
                    continue
            if 0 < len(line.split()) <= _SHORT:
                raise NotUnderstood(f"{brief(line)} is not one of your legal moves.")
        raise NotUnderstood(_UNCLEAR)

    def _is_a_move(self, line: str) -> bool:
        try:
            self._line(line)
        except NotUnderstood as error:
            return isinstance(error, Ambiguous)
        return True


def _the_one(text: str, marks: Sequence[_Mark]) -> _Mark:
    """That which ends the reply, or else the only one that is named, or else the only one."""
    listed: set[int] = set()
    for one, other in pairwise(marks):
        is_joined = one.form is other.form and _JOINT.fullmatch(text, one.end, other.start)
        if is_joined and _differ(one, other):
            listed |= {one.start, other.start}
    clear = [mark for mark in marks if mark.start not in listed and not _is_in_doubt(text, mark)]
    last = marks[-1]
    is_final = last.form is _Form.QUOTED or [m for m in marks if m.form is _Form.MEANT] == [last]
    if is_final and last in clear and _ends(text, last):
        return last
    named = [mark for mark in marks if mark.form is _Form.NAMED]
    settled = [m for m in clear if m.form is _Form.MEANT or _SETTLED.match(text + "\n", m.end)]
    if named:
        # A model may think again, and name another move at the end.
        is_last = named[-1] is last and _ends(text, last)
        settled = [mark for mark in named[-1:] if mark in clear] if is_last else named
    if not settled or any(_differ(mark, settled[0]) or mark not in clear for mark in settled):
        raise NotUnderstood(_UNCLEAR)
    return settled[0]


def _ends(text: str, mark: _Mark) -> bool:
    return not re.search(r"\w", text[mark.end :])


def _differ(one: _Mark, other: _Mark) -> bool:
    return squeeze(str(one.move)).strip("[].") != squeeze(str(other.move)).strip("[].")


def _is_in_doubt(text: str, mark: _Mark) -> bool:
    before = text[max(0, mark.start - 100) : mark.start]
    return text[mark.end :].lstrip("*_ ").startswith("?") or bool(_DOUBT.search(before))


def _found(pattern: re.Pattern[str], text: str, form: _Form) -> list[_Mark]:
    marks = [_Mark(*found.span(), form, found["move"]) for found in pattern.finditer(text)]
    return marks[-_MOST_MARKS:]


def _objects(text: str) -> Iterator[_Mark]:
    """Those objects of JSON that have a move's key, or a type."""
    for brace in islice(re.finditer(r'\{\s*"', text), _MOST_MARKS):
        with suppress(ValueError, RecursionError):
            data, end = json.JSONDecoder().raw_decode(text, brace.start())
            if {key.lower() for key in data} & {*_KEYS, "type"}:
                yield _Mark(brace.start(), end, _Form.NAMED, data)


def _as_a_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
