"""From an error to what a client is told of it."""

import logging

from .. import IllegalEvent, RecordError, StalePrompt, UsageError
from ..core import N_
from ..hosting._errors import Unplayable, is_outage
from ..live import NotOpen, Refused
from ..text._language import Translator
from ._messages import Refusal

_log = logging.getLogger("tabletop_rules")

NO_TABLE = N_("There is no table at this address.")


def refusal(error: Exception, spoken: Translator) -> Refusal:
    """The client learns nothing of the cause of what is not its doing. The hub logs an outage."""
    match error:
        case Refused():
            return Refusal(error.reason, spoken.tell(error.text))
        case IllegalEvent():
            return Refusal("illegal", spoken.word(error.message_id, error.values), error.rule)
        case StalePrompt():
            return Refusal("stale", spoken.gettext("That button is out of date."))
        case NotOpen():
            return Refusal("early", spoken.tell(error))
        case UsageError() | RecordError():
            return Refusal("malformed", spoken.tell(error))
        case Unplayable():
            return Refusal("unplayable", spoken.tell(error.summary))
    if not is_outage(error):
        _log.error("A request failed.", exc_info=error)
    reason = "storage" if is_outage(error) else "error"
    return Refusal(reason, spoken.gettext("Something went wrong, and nothing was changed."))
