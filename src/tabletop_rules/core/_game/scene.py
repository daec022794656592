"""What a game's words are chosen from, and said with."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from attrs import field, frozen

from .._frozen.values import V

X = TypeVar("X")


class Language(ABC):
    """The part of a `Scene` that is the same at every table, and so can be the key of a cache."""

    #: Whether its reader types moves, and so needs short names such as `2S`. One who taps does not.
    is_typed: bool = True

    @abstractmethod
    def gettext(self, message: str, /, **values: object) -> str: ...

    @abstractmethod
    def ngettext(self, one: str, many: str, count: int, /, **values: object) -> str: ...

    @abstractmethod
    def pgettext(self, context: str, message: str, /, **values: object) -> str: ...

    @abstractmethod
    def listed(self, words: Sequence[str], last: str = "and") -> str: ...

    @abstractmethod
    def readings(self, typed: str, pattern: str) -> Iterator[dict[str, str]]: ...

    def means(self, typed: str, pattern: str) -> bool:
        return next(self.readings(typed, pattern), None) is not None

    @abstractmethod
    def read_list(self, typed: str, read: Callable[[str], X | None]) -> list[X]: ...

    @abstractmethod
    def seat_named(
        self, typed: str, players: Sequence[str], *, whole: bool = False
    ) -> int | None: ...


@frozen
class Scene(Generic[V]):
    """One seat's view, the players' printable names by seat, and the game's `rules`.

    `viewer` is the seat to call "you", if any. The calls that take a message give it in the
    reader's `language`, with its `{values}` filled in. `text.scene` makes one for a test.
    """

    view: V
    players: tuple[str, ...]
    viewer: int | None = field(default=None, kw_only=True)
    rules: Any = field(kw_only=True, repr=False)
    language: Language = field(kw_only=True, repr=False)

    def gettext(self, message: str, /, **values: object) -> str:
        """A message."""
        return self.language.gettext(message, **values)

    def ngettext(self, one: str, many: str, count: int, /, **values: object) -> str:
        """A message in the form for that number, which is its value `count`."""
        return self.language.ngettext(one, many, count, **values)

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        """A message whose English is too short to say what is meant, without its `context`."""
        return self.language.pgettext(context, message, **values)

    def listed(self, words: Sequence[str], last: str = "and") -> str:
        """The words as a list, with `"and"` or `"or"` before the last."""
        return self.language.listed(words, last)

    def names(self, seats: Sequence[int]) -> str:
        """Those players, as a list."""
        return self.listed([self.players[seat] for seat in seats])

    def readings(self, typed: str, pattern: str) -> Iterator[dict[str, str]]:
        """Each way in which words fit a pattern such as `take [a card] from {who}|rob {who}`.

        Its translation is tried, and then the English. Accents and commas do not count.
        """
        return self.language.readings(typed, pattern)

    def means(self, typed: str, pattern: str) -> bool:
        """Whether words fit a pattern, as for `readings`."""
        return self.language.means(typed, pattern)

    def read_list(self, typed: str, read: Callable[[str], X | None]) -> list[X]:
        """What `read` makes of each thing in a typed list, or nothing if any is not understood."""
        return self.language.read_list(typed, read)

    def seat_named(self, typed: str, *, whole: bool = False) -> int | None:
        """The seat whose name is `typed`, or unless `whole`, begins so.

        An exact name comes first, and then one without its accents and marks. Raises `Ambiguous`
        if several fit as well.
        """
        return self.language.seat_named(typed, self.players, whole=whole)
