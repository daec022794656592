"""What the library's other packages share of `core`. It is no part of the public interface."""

from ._artist import Touch, ids_of, xml_text
from ._assembly import changed_options, option_defaults, option_types
from ._data import build, field_types, settle, tagged
from ._declarations import check_value
from ._errors import N_, MissingExtra, RecordError, UsageError, brief, check_count
from ._evolve import copier
from ._game import (
    branches_of,
    check_game,
    declares_secrets,
    has_even_odds,
    reports_of_all,
    same_for_all,
    shown_by,
    states_of,
)
from ._kinds import Kind, Mark, kinds_of, leaves
from ._language import Language, known, language, language_of, languages, nearest
from ._lifecycle import Lifecycle
from ._protocols import public_reports, reads
from ._rows import Auto
from ._schema import closed, of_class
from ._sealing import without_choices
from ._spelling import keys, look, pick, rule_named, squeeze
from ._tidying import T_, tidier
from ._values import CHANCE, E, O, R, Seat, T, V, _Typed, fields_to_data, to_data
from ._variant import Between

__all__ = [
    "CHANCE",
    "N_",
    "T_",
    "Auto",
    "Between",
    "E",
    "Kind",
    "Language",
    "Lifecycle",
    "Mark",
    "MissingExtra",
    "O",
    "R",
    "RecordError",
    "Seat",
    "T",
    "Touch",
    "UsageError",
    "V",
    "_Typed",
    "branches_of",
    "brief",
    "build",
    "changed_options",
    "check_count",
    "check_game",
    "check_value",
    "closed",
    "copier",
    "declares_secrets",
    "field_types",
    "fields_to_data",
    "has_even_odds",
    "ids_of",
    "keys",
    "kinds_of",
    "known",
    "language",
    "language_of",
    "languages",
    "leaves",
    "look",
    "nearest",
    "of_class",
    "option_defaults",
    "option_types",
    "pick",
    "public_reports",
    "reads",
    "reports_of_all",
    "rule_named",
    "same_for_all",
    "settle",
    "shown_by",
    "squeeze",
    "states_of",
    "tagged",
    "tidier",
    "to_data",
    "without_choices",
    "xml_text",
]
