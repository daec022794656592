"""The chat front end: lines and buttons in, messages out. `hosting` exports these names too."""

from .. import hosting  # noqa: F401  It says which extra is missing.
from ..core import publish
from ._courier import Courier
from ._host import Host
from ._messages import Button, Message

__all__ = ["Button", "Courier", "Host", "Message"]

publish(__name__)
