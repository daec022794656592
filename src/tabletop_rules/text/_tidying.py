"""A typed line without what people add to it: marks, emoji and polite words."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import lru_cache

from ..core import T_
from ._language import Translator
from ._spelling import bare, spellings, squeeze, visible

#: The most marks and words that are taken off one end, one at a time.
_LAYERS = 4
#: A mark that changes what a number means, as in -1, 1.5, <3 or "1 ← 3".
_AT_A_NUMBER = re.compile(r"(?<!\w)[-+.,:;<>~\u2212]\d|\d(?![ ,]* \d)\W+\d")


_POLITE = T_("please|pls|plz|thanks|thank you|thx|kindly|ok|okay")


def tidier(line: str, language: Translator) -> Iterator[str]:
    """The line, and then ever tidier ones, since what looks added may be meant."""
    yield line
    seen = {line, ""}
    polite = _polite(language)

    def is_polite(words: str) -> bool:
        return bare(words.strip(",:;")) in polite

    def last_off(text: str) -> str:
        words = text.split(" ")
        for count in (2, 1):
            if len(words) > count and is_polite(" ".join(words[-count:])):
                return " ".join(words[:-count])
        return text[:-1].rstrip(text[-1]).rstrip() if text and _is_a_mark(text[-1]) else text

    def first_off(text: str) -> str:
        words = text.split(" ")
        for count in (2, 1):
            if len(words) > count and is_polite(" ".join(words[:count])):
                return " ".join(words[count:])
        if not text or not _is_a_mark(text[0]) or _AT_A_NUMBER.match(text):
            return text
        return text[1:].lstrip()

    shown = squeeze(visible(line))
    lines = [end for start in _layers(shown, first_off) for end in _layers(start, last_off)]
    words = " ".join(word for word in shown.split() if not is_polite(word))
    lines += _layers(words, last_off)
    if not _AT_A_NUMBER.search(shown):
        words = re.sub(r"(?<=\w)['\u2019](?=\w)", "", shown)
        words = re.sub(r"[^\w\s=-]", lambda c: " " if _is_a_mark(c[0]) else c[0], words)
        lines.append(" ".join(word for word in words.split() if not is_polite(word)))
    for each in lines:
        if each not in seen:
            seen.add(each)
            yield each


@lru_cache(maxsize=64)
def _polite(language: Translator) -> frozenset[str]:
    return frozenset(each for words in language.spellings(_POLITE) for each in spellings(words))


def _layers(text: str, peel: Callable[[str], str]) -> list[str]:
    layers = [text]
    while len(layers) <= _LAYERS and (less := peel(layers[-1])) != layers[-1]:
        layers.append(less)
    return layers


def _is_a_mark(character: str) -> bool:
    """Punctuation, a symbol, or an emoji that is newer than Python's tables."""
    return unicodedata.category(character)[0] in "PS" or unicodedata.category(character) == "Cn"
