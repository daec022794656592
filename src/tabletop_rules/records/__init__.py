"""Reading, writing and replaying the record format. Most programs need only `Match`."""

from ..core import publish
from ._read import read
from ._record import Entry, Record, replay
from ._schema import schema
from ._write import write

__all__ = ["Entry", "Record", "read", "replay", "schema", "write"]

publish(__name__)
