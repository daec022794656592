"""What the library's other packages share of `core`. It is no part of the public interface."""

from ._errors import N_, brief
from ._language import Language, known, language, language_of, languages, nearest
from ._lifecycle import Lifecycle
from ._spelling import keys, look, pick, rule_named, squeeze
from ._tidying import T_, tidier
from ._values import E, O, R, T, V, _Typed

__all__ = [
    "N_",
    "T_",
    "E",
    "Language",
    "Lifecycle",
    "O",
    "R",
    "T",
    "V",
    "_Typed",
    "brief",
    "keys",
    "known",
    "language",
    "language_of",
    "languages",
    "look",
    "nearest",
    "pick",
    "rule_named",
    "squeeze",
    "tidier",
]
