"""One table in time: what is shown when, who may act, bots and deadlines."""

from ..core import publish
from ._notices import Away, Late, Notice, Warned
from ._question import Question
from ._referee import NotOpen, Referee
from ._stages import Stage

__all__ = ["Away", "Late", "NotOpen", "Notice", "Question", "Referee", "Stage", "Warned"]

NotOpen.__module__ = __name__  # Tracebacks and pickles name it where users find it.

publish(__name__)
