"""Buttons: their commands, and many choices as a few at a time.

A command is `@room.prompt.action`, with the room's number. For a word such as `join`, the
prompt is the room's token. Otherwise the action is `!` and a hash of an event, or `+`, a hash of
the first parts of some events' commands, and a page.
"""

import hashlib
import json
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .. import to_data
from ..core import N_, Event
from ..text._language import Translator
from ._messages import MAX_BUTTONS, MAX_LABEL, Button, cut

STALE = N_("That button is out of date.")

_COMMAND = re.compile(r"@([0-9]{1,15})\.([0-9a-f]{16})\.([a-z0-9!+-]{1,24})")

_Parts = tuple[str, ...]


class Press(NamedTuple):
    room: int
    prompt: str
    action: str

    @property
    def is_a_word(self) -> bool:
        return self.action.isalpha()


def read(command: str) -> Press | None:
    found = _COMMAND.fullmatch(command)
    return Press(int(found[1]), found[2], found[3]) if found else None


def button(label: str, press: Press) -> Button:
    return Button(cut(label, MAX_LABEL), "@{}.{}.{}".format(*press))


@lru_cache(maxsize=4096)
def _mark(value: Event | _Parts) -> str:
    return hashlib.sha256(json.dumps(to_data(value)).encode()).hexdigest()[:12]


class Choices:
    """Some events of the open decision, as buttons."""

    def __init__(
        self, room: int, prompt: str, commands: Sequence[tuple[_Parts, Event]], spoken: Translator
    ) -> None:
        self._start = f"@{room}.{prompt}."
        self._commands = commands
        self._spoken = spoken

    def buttons(self, head: _Parts = (), page: int = 0, most: int = MAX_BUTTONS) -> list[Button]:
        """The events whose commands begin with `head`: all if they fit, or else by next part."""
        commands = [pair for pair in self._commands if not head or pair[0][: len(head)] == head]
        if len(commands) <= most:
            return [self._for_event(parts, event) for parts, event in commands[page:]]
        groups: dict[object, list[tuple[_Parts, Event]]] = {}
        for at, (parts, event) in enumerate(commands):
            alone = len(parts) <= len(head) + 1
            groups.setdefault(at if alone else parts[len(head)], []).append((parts, event))
        if len(groups) == 1 < len(commands):
            return self.buttons(commands[0][0][: len(head) + 1], most=most)

        shown = list(groups.values())[page:]
        more = []
        if len(shown) > most:
            shown = shown[: most - 1]
            label = self._spoken.gettext("more…")
            more = [self._button(label, f"+{_mark(head)}-{page + len(shown)}")]
        buttons = []
        for (parts, event), *others in shown:
            step = parts[: len(head) + 1]
            if others:
                buttons.append(self._button(" ".join([*step, "…"]), f"+{_mark(step)}-0"))
            else:
                buttons.append(self._for_event(parts, event))
        return buttons + more

    def pressed(self, action: str) -> Event | list[Button] | None:
        """What an action stands for: an event, or the next step's buttons."""
        if action.startswith("!"):
            return next((e for _, e in self._commands if _mark(e) == action[1:]), None)
        mark, _, page = action[1:].partition("-")
        heads = {parts[:length] for parts, _ in self._commands for length in range(len(parts))}
        head = next((head for head in heads if _mark(head) == mark), None)
        return self.buttons(head, int(page)) if head is not None and page.isdecimal() else None

    def _for_event(self, parts: _Parts, event: Event) -> Button:
        return Button(cut(" ".join(parts), MAX_LABEL), f"{self._start}!{_mark(event)}")

    def _button(self, label: str, action: str) -> Button:
        return Button(cut(label, MAX_LABEL), self._start + action)
