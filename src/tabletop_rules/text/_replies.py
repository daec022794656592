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

#: Of a longer reply only the end is read.
_MOST_LETTERS = 10_000
#: No more marks of each form are looked at.
_MOST_MARKS = 20
#: Marks within marks, as in `Action: [draw]`.
_DEPTH = 4
#: Only so many letters before a move can say anything of it.
_NEAR = 150
#: A line of so few words is taken for a try at a move.
_SHORT = 5
_UNCLEAR = "That reply names no one clear move. End it with a legal move, in square brackets."

_THOUGHTS = re.compile(r"(?s)^.*</think(?:ing)?>|<think(?:ing)?>.*|<\|\w+\|>|</s>")
_KEYS = ("action", "move", "answer", "decision", "command", "type")
_REASONS = re.compile("reason|thought|think|expla|analy|rationale|comment|why|confidence")
_TAG = re.compile(r"<(action|move|answer)>(?P<move>[^<]*)</\1>", re.I)
_FENCE = re.compile(r"```(?:\w*\n)?(?P<move>[^`]+)```")
_PYTHON = re.compile(r"\{'(?:action|move)': '(?P<move>[^']*)'\}")
_BOX = re.compile(r"\\boxed\{(?:\\text\{)?(?P<move>[^{}]*)\}\}?")
_LABEL = re.compile(
    r"(?:^|(?<=[.!] ))[ >#*_-]{0,8}(?:(?:my|final|next|chosen|best|the) ){0,2}"
    r"(?:action|move|answer|choice|decision)(?: is)?[*_]{0,2}"
    r"(?::|(?<= is) )[*_\s]{0,8}(?P<move>.+)",
    re.I | re.M,
)
_BRACKETS = re.compile(r"\[(?P<move>[^\[\]]+)\]")
_TICKS = re.compile(r"`(?P<move>[^`\n]+)`")
#: The start of a sentence that says what its writer does.
_I_WILL = (
    r"(?:^|(?<=[.!] )|(?<=, so )|(?<= but ))(?:(?:so|therefore|thus|ok|okay|now),? "
    r"|(?:since|because|as|given)\b[^.,!\n]{0,100}, )?"
    r"I(?:['\u2019]ll| will| shall| choose to| decide to| would like to|['\u2019]d like to"
    r"|(?: am|['\u2019]m) going to)? "
)
_PLAY = r"(?:to|play|choose|pick|select|go with|make the move|say)"
_INTENT = re.compile(_I_WILL + r"(?P<move>(?:[^.!\n]|[.!](?=\S))+)", re.I | re.M)
_VERB = re.compile(rf"^(?:{_PLAY}\s+)+", re.I)
_BECAUSE = re.compile(r",?\s(?:because|since|which)\s|[.!]\s|\s\(", re.I)

# What the words around a move say of it.
_MARKUP = r"[ *_\"'`]*"
_CHOSEN = re.compile(rf"(?:{_I_WILL}(?:{_PLAY}:? ?)*|\bmove is ){_MARKUP}\Z", re.I | re.M)
_ALONE = re.compile(
    rf"(?:^|[.!] ){_MARKUP}(?:(?:so|therefore|thus)[,:]? )?{_MARKUP}\Z", re.I | re.M
)
_DOUBT = re.compile(
    r"\b(?:not|never|cannot|\w+n['\u2019]t|refuse|avoid\w*|mistake|bad|worst|wrong|than|over"
    r"|against|without|or|either|if|whether|maybe|perhaps|could|might|consider\w*|such as|e\.g\."
    r"|instead of|example|(?:rejected|alternative|option(?: \w)?):?)"
    r"(?: (?:I|to|be|move|is|was|also|just|should|want|going|go|with"
    r"|play\w*|choos\w+|pick\w*|try\w*))*"
    rf"{_MARKUP}\Z",
    re.I,
)
#: The move is what a sentence is about, as in "[pass] would be weak".
_DISCUSSED = re.compile(rf"{_MARKUP}(?!(?:because|since|to)\b)[a-z]")
_RETRACTED = re.compile(
    r"(?:^|[.!] )\W*(?:actually|wait|no,|on second thought|scratch that)|instead(?! of)",
    re.I | re.M,
)
#: All that stands between two moves of a list.
_JOINT = re.compile(r"(?:[\W\d]|or|and)*", re.I)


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
    """The event that a language model's reply means. It may still be illegal.

    The move may be alone, in square brackets, after `Action:`, in an `<action>` tag, in JSON, in a
    code fence, or after "I will". Raises `NotUnderstood` unless one move is clearly the answer.

    >>> read_reply(Match(create("blame-the-cat"), seed=2), 0, "East has most. [take from East]")
    Take(target=1)
    """
    check_kind("match", match, Match, "a Match")
    check_kind("reply", reply, str, "text")
    answer = _THOUGHTS.sub("", reply)
    event: E = _Reply(match, seat).read("\n".join(answer[-_MOST_LETTERS:].splitlines()), _DEPTH)
    return event


class _Reply:
    def __init__(self, match: Match[Any], seat: int) -> None:
        self._match = match
        self._seat = seat

    def read(self, text: str, depth: int) -> Any:
        text = text.strip()
        marks = self._marks(text, depth) if depth else []
        if not marks:
            return self._last_line(text)
        mark = _the_one(text, marks)
        if isinstance(mark.move, dict):
            return self._object(mark.move, depth - 1)
        return self.read(mark.move, 0 if mark.form is _Form.MEANT else depth - 1)

    def _marks(self, text: str, depth: int) -> list[_Mark]:
        """In their order in the text. One that lies in another is read as a part of that."""
        found = [
            *_found(_TAG, text, _Form.NAMED),
            *_found(_FENCE, text, _Form.QUOTED),
            *_objects(text),
            *_found(_PYTHON, text, _Form.NAMED),
            *_found(_BOX, text, _Form.NAMED),
            *_found(_LABEL, text, _Form.NAMED),
            *_found(_BRACKETS, text, _Form.QUOTED),
            *_found(_TICKS, text, _Form.QUOTED),
            *_found(_INTENT, text, _Form.MEANT),
        ]
        marks: list[_Mark] = []
        for mark in found:
            is_apart = all(mark.end <= each.start or each.end <= mark.start for each in marks)
            if is_apart and not self._is_an_aside(text, mark, depth):
                marks.append(mark)
        return sorted(marks, key=lambda mark: mark.start)

    def _is_an_aside(self, text: str, mark: _Mark, depth: int) -> bool:
        """As "I will win" is, or a board as code. Brackets at the very end are always meant."""
        is_the_answer = _ends(text, mark) and text[mark.start] == "[" and "," not in mark.move
        if mark.form is _Form.NAMED or is_the_answer:
            return False
        return not self._is_a_move(mark.move, 0 if mark.form is _Form.MEANT else depth - 1)

    def _object(self, data: dict[str, Any], depth: int) -> Any:
        """A move under a key, perhaps with its values under others, or an event as data."""
        fields = {key.lower(): value for key, value in data.items()}
        key = next((key for key in _KEYS if key in fields), "")
        move = fields.pop(key, None)
        if isinstance(move, dict) and depth:
            return self._object(move, depth - 1)
        values = [value for key, value in fields.items() if not _REASONS.search(key)]
        words = " ".join(str(each) for value in [move, *values] for each in _as_a_list(value))
        if key == "type":
            return self._as_data(data, words)
        with suppress(NotUnderstood):
            return self.read(" ".join(map(str, _as_a_list(move))), depth)
        return self._line(words)

    def _as_data(self, data: dict[str, Any], words: str) -> Any:
        """Data counts from 0, but a prompt may count from 1. Both readings must agree."""
        readings = set()
        with suppress(RecordError):
            readings.add(self._match.game.event_from_data(data))
        with suppress(NotUnderstood):
            readings.add(self._line(words))
        if len(readings) != 1:
            raise NotUnderstood(_UNCLEAR)
        return readings.pop()

    def _last_line(self, text: str) -> Any:
        """Unless the line before is a move too, or leads up to a doubt."""
        *earlier, last = [line for line in text.split("\n") if line.strip()] or [""]
        before = earlier[-1][-_NEAR:].rstrip(": ") if earlier else ""
        if before and (self._is_a_move(before, 0) or _DOUBT.search(before)):
            raise NotUnderstood(_UNCLEAR)
        return self._line(last)

    def _line(self, line: str) -> Any:
        """As it is, or else without "play" before it and a reason after it."""
        line = line.strip()
        if not line.endswith("?"):
            cut = line if _RETRACTED.search(line) else _BECAUSE.split(line)[0]
            for each in dict.fromkeys([line, _VERB.sub("", line), cut, _VERB.sub("", cut)]):
                try:
                    return parse(self._match, self._seat, each)
                except Ambiguous:
                    raise
                except NotUnderstood:
                    continue
            if 0 < len(line.split()) <= _SHORT:
                raise NotUnderstood(f"{brief(line)} is not one of your legal moves.")
        raise NotUnderstood(_UNCLEAR)

    def _is_a_move(self, text: str, depth: int) -> bool:
        try:
            self.read(text, depth)
        except NotUnderstood as error:
            return isinstance(error, Ambiguous)
        return True


def _the_one(text: str, marks: Sequence[_Mark]) -> _Mark:
    """The move that the reply ends with, unless it has chosen another and not taken that back."""
    listed: set[int] = set()
    for one, other in pairwise(marks):
        is_joined = one.form is other.form and _JOINT.fullmatch(text, one.end, other.start)
        if is_joined and _differ(one, other):
            listed |= {one.start, other.start}
    clear = [mark for mark in marks if mark.start not in listed and not _is_in_doubt(text, mark)]
    chosen = [m for m in clear if _is_chosen(text, m) and not _RETRACTED.search(text, m.end)]
    last = marks[-1]
    if last in clear and _ends(text, last):
        is_alone = last.form is _Form.QUOTED and _ALONE.search(_before(text, last))
        if is_alone or not chosen:
            return last
    named = [mark for mark in chosen if mark.form is _Form.NAMED]
    chosen = named or chosen
    if not chosen or any(_differ(mark, chosen[0]) for mark in chosen):
        raise NotUnderstood(_UNCLEAR)
    return chosen[0]


def _is_chosen(text: str, mark: _Mark) -> bool:
    before = _before(text, mark)
    if mark.form is not _Form.QUOTED or _CHOSEN.search(before):
        return True
    return bool(_ALONE.search(before)) and not _DISCUSSED.match(text, mark.end)


def _is_in_doubt(text: str, mark: _Mark) -> bool:
    is_a_question = text[mark.end :].lstrip("*_ ").startswith("?")
    return is_a_question or bool(_DOUBT.search(_before(text, mark)))


def _before(text: str, mark: _Mark) -> str:
    """The end of what leads up to it."""
    return text[: mark.start] if mark.start < _NEAR else f"…{text[mark.start - _NEAR : mark.start]}"


def _ends(text: str, mark: _Mark) -> bool:
    return not re.search(r"\w", text[mark.end :])


def _differ(one: _Mark, other: _Mark) -> bool:
    return squeeze(str(one.move)).strip("[].") != squeeze(str(other.move)).strip("[].")


def _found(pattern: re.Pattern[str], text: str, form: _Form) -> list[_Mark]:
    marks = [_Mark(*found.span(), form, found["move"]) for found in pattern.finditer(text)]
    return marks[-_MOST_MARKS:]


def _objects(text: str) -> Iterator[_Mark]:
    """Those objects of JSON that have a move's key."""
    for brace in islice(re.finditer(r'\{\s*"', text), _MOST_MARKS):
        with suppress(ValueError, RecursionError):
            data, end = json.JSONDecoder().raw_decode(text, brace.start())
            if {key.lower() for key in data} & {*_KEYS}:
                yield _Mark(brace.start(), end, _Form.NAMED, data)


def _as_a_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
