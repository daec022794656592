"""Patterns for typed lines, which translators can write: `take [a card] from {who}|rob {who}`.

`|` parts alternatives, `(…)` groups them, `[…]` may be left out, and `{name}` takes any words.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ..core._errors import ChartError
from ._spelling import bare, spellings

X = TypeVar("X")

#: These part words as a space does.
_SOFT = ",:;_-"
_TOKEN = re.compile(rf"[^\W\d_]+(?:['\u2019][^\W\d_]+)*|\d+|(?<!\S)_+(?!\S)|[^\s{_SOFT}]")
_SLOT = re.compile(r"\{(\w+)\}")
#: The most words in a line. Each word is another way to split it.
_LONGEST = 40
#: The most words in one thing of a list.
_LONGEST_ITEM = 5


class _Token(NamedTuple):
    word: str
    start: int
    end: int


#: A slot's name, or the spellings of one word.
_Part = str | frozenset[str]


def readings(line: str, translated: str, english: str) -> Iterator[dict[str, str]]:
    """Each way in which the whole line fits, as its slots' words. The more particular are first."""
    tokens = _tokens(line)
    first = tokens[0].word if tokens else ""
    for parts in _beginning_with(first, translated, english) if len(tokens) <= _LONGEST else ():
        yield from _fit(parts, tokens, 0, line)


def read_list(line: str, read: Callable[[str], X | None], is_and: Callable[[str], bool]) -> list[X]:
    """The things that a line lists, or none if it has other words too."""
    tokens = _tokens(line)
    at = 0
    things: list[X] = []
    while at < len(tokens) <= _LONGEST:
        for end in range(min(len(tokens), at + _LONGEST_ITEM), at, -1):
            words = line[tokens[at].start : tokens[end - 1].end]
            if not re.search("[,;]", words) and (thing := read(words)) is not None:
                things.append(thing)
                at = end
                break
        else:
            if not is_and(line[tokens[at].start : tokens[at].end]):
                return []
            at += 1
    return things


def spelled_out(translated: str, english: str) -> list[str]:
    """A pattern's alternatives. The first is without all that may be left out."""
    return [" ".join(each.split()) for each in _both(translated, english)]


@lru_cache(maxsize=512)
def _tokens(line: str) -> Sequence[_Token]:
    return [_Token(_key(found[0]), *found.span()) for found in _TOKEN.finditer(line)]


def _key(word: str) -> str:
    return bare(word.replace("'", "").replace("\u2019", "") or word)


def _fit(
    parts: Sequence[_Part], tokens: Sequence[_Token], at: int, line: str
) -> Iterator[dict[str, str]]:
    for done, part in enumerate(parts, start=1):
        if isinstance(part, str):
            rest = parts[done:]
            for end in range(at + 1, len(tokens) + 1) if rest else [len(tokens)]:
                for others in _fit(rest, tokens, end, line) if end > at else ():
                    yield {part: _words(line, tokens[at].start, tokens[end - 1].end), **others}
            return
        if at == len(tokens) or tokens[at].word not in part:
            return
        at += 1
    if at == len(tokens):
        yield {}


def _words(line: str, start: int, end: int) -> str:
    """That part of a line, with the marks that cling to it, as in `-1` or `Bo_`."""
    before = line[:start].rstrip(_SOFT)
    after = line[end:].lstrip(_SOFT)
    if not before[-1:].strip():
        start = len(before)
    if not after[:1].strip():
        end = len(line) - len(after)
    return line[start:end]


@lru_cache(maxsize=4096)
def _beginning_with(word: str, translated: str, english: str) -> Sequence[Sequence[_Part]]:
    """The alternatives that a line with that first word could fit."""
    every = _compiled(translated, english)
    return [parts for parts in every if not parts or isinstance(parts[0], str) or word in parts[0]]


@lru_cache(maxsize=1024)
def _compiled(translated: str, english: str) -> Sequence[Sequence[_Part]]:
    compiled = []
    for alternative in _both(translated, english):
        parts: list[_Part] = []
        for at, piece in enumerate(_SLOT.split(alternative)):
            if at % 2:
                parts.append(piece)
            else:
                parts += [frozenset(map(_key, spellings(word))) for word in _TOKEN.findall(piece)]
        compiled.append(parts)
    return sorted(compiled, key=lambda parts: -sum(not isinstance(part, str) for part in parts))


def _both(translated: str, english: str) -> list[str]:
    """The alternatives of both. A translator's slip must not stop a game, so it is left out."""
    usable = []
    plain = _alternatives(english)
    slots = [sorted(_SLOT.findall(each)) for each in plain]
    with suppress(ChartError):
        usable = [
            each for each in _alternatives(translated) if sorted(_SLOT.findall(each)) in slots
        ]
    return list(dict.fromkeys([*usable, *plain]))


def _alternatives(pattern: str) -> list[str]:
    pieces = iter([*re.split(r"([][()|])", pattern), "\n"])

    def until(closer: str) -> list[str]:
        finished: list[str] = []
        growing = [""]
        for piece in pieces:
            if piece == closer:
                return finished + growing
            if piece == "|":
                finished = finished + growing
                growing = [""]
            elif piece in ("(", "["):
                inner = until(")") if piece == "(" else ["", *until("]")]
                growing = [start + end for start in growing for end in inner]
            else:
                growing = [start + piece for start in growing]
        raise ChartError(f"A bracket is not closed in the pattern '{pattern}'.")

    return until("\n")
