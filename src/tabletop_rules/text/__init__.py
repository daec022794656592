"""Views, reports and refusals in plain words, and events from what people type.

Most calls take a `language`, such as `"de"`. What has no translation stays English. `prompt` and
`read_reply`, which are for language models, use English alone.
"""

from ..core import Ambiguous, publish
from ..core._errors import NotUnderstood
from ._names import languages, names, printable, title
from ._prompts import prompt
from ._reading import parse
from ._replies import read_reply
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
    "prompt",
    "read_reply",
    "scene",
    "title",
]

publish(__name__)
