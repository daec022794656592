"""When two spellings count as the same."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

# Fillers and selectors that show nothing, though Unicode does not class them as formatting.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u20e3\u2800\u3164\ufe00-\ufe0f\uffa0]"
)
# Cyrillic and Greek letters that are drawn as Latin ones are.
_TWINS = str.maketrans(
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0425\u0406\u0408\u0405"
    "\u0430\u0435\u043e\u0440\u0441\u0443\u0445\u0456\u0458\u0455"
    "\u0391\u0392\u0395\u0396\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a5\u03a7\u03bf",
    "ABEKMHOPCTXIJSaeopcyxijsABEZHIKMNOPTYXo",
)
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def squeeze(line: str) -> str:
    """A typed line as it is compared: in lower case, with single spaces."""
    return " ".join(line.casefold().split())


def visible(text: str) -> str:
    """The text in one encoding, without the characters that show nothing."""
    if text.isascii():
        return text
    shown = [c for c in _BLANKS.sub("", text) if unicodedata.category(c) != "Cf"]
    return unicodedata.normalize("NFKC", "".join(shown))


def look(name: str) -> str:
    """What a reader sees of a name. It is equal for two that look alike, and may be empty."""
    shown = visible(name)
    if all(unicodedata.category(c)[0] in "MZ" for c in shown):
        return ""
    return squeeze(shown.translate(_TWINS))


def bare(word: str) -> str:
    """In lower case, and without accents."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.casefold().translate(_STROKES))
    return "".join(c for c in letters if not unicodedata.combining(c))


@lru_cache(maxsize=4096)
def spellings(word: str) -> frozenset[str]:
    """The `bare` ways to type a word: an umlaut can be left off, or be followed by an e."""
    lower = unicodedata.normalize("NFC", word.casefold())
    return frozenset({bare(lower), bare(lower.translate(_UMLAUTS))})


def letters(text: str) -> str:
    """Only its letters and digits."""
    return "".join(c for c in visible(text) if c.isalnum() or unicodedata.category(c)[0] == "M")


def keys(name: str) -> frozenset[str]:
    """What a name is looked up by, whatever its accents, spaces and marks."""
    return spellings(letters(name)) - {""}


def pick(typed: str, named: Mapping[str, Iterable[str]]) -> str | None:
    """The first thing that has those words among its names."""
    wanted = keys(typed)
    return next((k for k, names in named.items() if any(wanted & keys(n) for n in names)), None)


def rule_named(typed: str, ids: Collection[str]) -> str | None:
    """A rule's id, as `BC-11`, `bc11` or `11`."""
    whole = pick(typed, {id: [id] for id in ids})
    return whole or pick(typed, {id: [id.rpartition("-")[2]] for id in ids})
