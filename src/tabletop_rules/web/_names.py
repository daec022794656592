"""A table's name and its short code, and how people type them."""

import secrets
import unicodedata

#: No two of these look alike. Twelve of them are 59 bits.
LETTERS, LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 12
#: A code is the start of a name.
CODE = 6


def new_name() -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(LENGTH))


def is_a_name(text: str) -> bool:
    return len(text) == LENGTH and set(text) <= set(LETTERS)


def read(typed: str) -> str | None:
    """The name or code in a link or a line, in any case and with any spaces and punctuation."""
    text = unicodedata.normalize("NFKC", typed[:1000]).casefold()
    last = text.rpartition("tables/")[2].partition("#")[0].partition("?")[0].partition("/")[0]
    letters = "".join(filter(str.isalnum, last))
    return letters if len(letters) in (CODE, LENGTH) and set(letters) <= set(LETTERS) else None
