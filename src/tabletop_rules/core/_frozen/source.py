"""Writing a function for one class, row or phase, as attrs writes an `__init__`.

Written out for its row, a step takes half the time that it takes through code for any row.
"""

import linecache
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from textwrap import dedent, indent
from typing import Any, cast


class Source:
    """A function's source. Every value gets in by a name, so no text of a game's is ever code."""

    def __init__(self, name: str, arguments: str, **values: object) -> None:
        self._name = name
        self._lines = [f"def {name}({arguments}):"]
        self._values = values
        self._margin = "    "

    def name(self, value: object) -> str:
        """What the source can call a value."""
        name = f"_{len(self._values)}"
        self._values[name] = value
        return name

    def add(self, lines: str) -> None:
        self._lines.append(indent(dedent(lines).strip("\n").rstrip(), self._margin))

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        """Lines that are added meanwhile are the body of an `if` or a `for`."""
        self.add(head)
        self._margin += "    "
        yield
        self._margin = self._margin[4:]

    def compiled(self, about: object) -> Callable[..., Any]:
        source = "\n".join(self._lines) + "\n"
        file = f"<{self._name} of '{about}' {hash(source) % 2**32:x}>"
        linecache.cache[file] = len(source), None, source.splitlines(True), file  # For tracebacks.
        exec(compile(source, file, "exec"), self._values)
        return cast(Callable[..., Any], self._values.pop(self._name))
