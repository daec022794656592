"""What `Row.says` and `Row.typed` hold, and the slots in their words."""

import inspect
import re
from collections.abc import Callable, Mapping
from typing import Any

from attrs import field, frozen

from .._errors import ChartError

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

    def __attrs_post_init__(self) -> None:
        for name, function in {"when": self.when, **self.values}.items():
            if inspect.isfunction(function):
                try:
                    inspect.signature(function).bind("rules", "table")
                except TypeError:
                    raise ChartError(
                        f"In the sentence '{self.text}', {name} must take (rules, table) alone."
                    ) from None


def slots(text: str) -> list[str]:
    return list(dict.fromkeys(_SLOT.findall(text)))
