"""Views, reports and refusals in plain words, and events from what people type.

Each call takes a `language`, such as `"de"`. What has no translation stays English.
"""

from ..core import Ambiguous, publish
from ..core._errors import NotUnderstood
from ._names import languages, names, printable, title
from ._reading import MAX_LINE as MAX_LINE
from ._reading import parse
from ._telling import commands, describe, frames, hint, how_to_play, scene

__all__ = [
    "Ambiguous",
    "NotUnderstood",
    "commands",
    "describe",
    "frames",
    "hint",
    "how_to_play",
    "languages",
    "names",
    "parse",
    "printable",
    "scene",
    "title",
]

publish(__name__)
