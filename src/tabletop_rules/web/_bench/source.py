"""An author's file, run anew whenever it is saved, or one that it imports from beside it."""

import linecache
import sys
import traceback
from importlib import import_module, invalidate_caches
from pathlib import Path
from typing import Any, TypedDict

from ... import UsageError
from ...catalog import classes_in


class Problem(TypedDict):
    """An error, and the last of the author's own lines that led to it, if any did."""

    text: str
    file: str
    line: int | None
    code: str


class Source:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        #: The author's modules, with their files and when each was saved.
        self._modules: set[str] = set()
        self._stamps = {self.path: _stamp(self.path)}
        sys.path.insert(0, str(self.path.parent))
        sys.dont_write_bytecode = True  # Python would miss a second save within a second.

    @property
    def has_changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    def load(self) -> list[Any]:
        """Its games and variants, with its own before any that it imports."""
        self._stamps = {path: _stamp(path) for path in self._stamps}
        for name in self._modules:
            sys.modules.pop(name, None)
        invalidate_caches()
        linecache.checkcache()
        before = set(sys.modules)
        try:
            module = import_module(self.path.stem)
        finally:
            self._note({name: sys.modules[name] for name in set(sys.modules) - before})
        if Path(module.__file__ or "").resolve() != self.path:
            raise UsageError(f"Another module is named '{self.path.stem}'. Rename the file.")
        return sorted(classes_in(module), key=lambda cls: cls.__module__ != module.__name__)

    def problem(self, error: BaseException) -> Problem:
        places = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
        text = str(error)
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
            text = error.msg
        own = [(Path(file), line) for file, line in places if self._is_own(file)]
        path, line = own[-1] if own else (self.path, None)
        self._stamps.setdefault(path, _stamp(path))  # One that fails to import is no module.
        code = linecache.getline(str(path), line or 0).strip()
        return Problem(text=f"{type(error).__name__}: {text}", file=path.name, line=line, code=code)

    def _note(self, modules: dict[str, Any]) -> None:
        for name, module in modules.items():
            if self._is_own(file := getattr(module, "__file__", None) or ""):
                self._modules.add(name)
                self._stamps.setdefault(Path(file), _stamp(Path(file)))

    def _is_own(self, file: str) -> bool:
        """A virtual environment, or this library's own source, may lie in the author's folder."""
        path = Path(file)
        is_a_library = "site-packages" in path.parts or path.is_relative_to(_LIBRARY)
        return path.is_absolute() and path.is_relative_to(self.path.parent) and not is_a_library


_LIBRARY = Path(__file__).parents[2]


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:  # Some editors save by taking the file away for a moment.
        return None
    return status.st_mtime_ns, status.st_size
