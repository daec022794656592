"""What the library's other packages share of `core`. It is no part of the public interface."""

from ._artist import Touch, ids_of, xml_text
from ._data import build, field_types, settle, tagged
from ._errors import N_, UsageError, brief, check_count
from ._language import Language, known, language, language_of, languages, nearest
from ._lifecycle import Lifecycle
from ._schema import closed, of_class
from ._spelling import keys, look, pick, rule_named, squeeze
from ._tidying import T_, tidier
from ._values import E, O, R, T, V, _Typed, to_data
from ._variant import Between

__all__ = [
    "N_",
    "T_",
    "Between",
    "E",
    "Language",
    "Lifecycle",
    "O",
    "R",
    "T",
    "Touch",
    "UsageError",
    "V",
    "_Typed",
    "brief",
    "build",
    "check_count",
    "closed",
    "field_types",
    "ids_of",
    "keys",
    "known",
    "language",
    "language_of",
    "languages",
    "look",
    "nearest",
    "of_class",
    "pick",
    "rule_named",
    "settle",
    "squeeze",
    "tagged",
    "tidier",
    "to_data",
    "xml_text",
]
