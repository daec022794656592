"""What `Row.says` and `Row.typed` hold, and the slots in their words."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from attrs import field, frozen

#: It gets the rules, and the table as one viewer sees it.
Asking = Callable[[Any, Any], object]

_SLOT = re.compile(r"\{(\w+)\}")


@frozen
class Saying:
    """A sentence, for the steps at which `when` holds."""

    text: str
    you: str | None
    when: Asking | None
    values: Mapping[str, Asking] = field(hash=False)


def slots(text: str) -> list[str]:
    return list(dict.fromkeys(_SLOT.findall(text)))
