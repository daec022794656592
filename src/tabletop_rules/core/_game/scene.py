"""What a game's words are chosen from, and said with."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from attrs import field, frozen

from .._frozen.evolve import quick_init
from .._frozen.values import V

X = TypeVar("X")


class Language(ABC):
    """A reader's language: it translates messages, and reads what they type.

    It is the part of a `Scene` that is the same at every table, so it can be the key of a cache.
    Get it from `scene.language`.
    """

    #: Whether its reader types moves, and so needs short names such as `2S`. One who taps does not.
    is_typed: bool = True

    @abstractmethod
    def gettext(self, message: str, /, **values: object) -> str:
        """The message in this language, with its `{values}` filled in."""

    @abstractmethod
    def ngettext(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The singular or plural message that suits `count`, translated and filled in."""

    @abstractmethod
    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        """As `gettext`, with a `context` that tells a translator what a short message means."""

    @abstractmethod
    def listed(self, words: Sequence[str], last: str = "and") -> str:
        """The words as a list in this language, with `"and"` or `"or"` before the last."""

    @abstractmethod
    def readings(self, typed: str, pattern: str) -> Iterator[dict[str, str]]:
        """The words in each slot, for each way in which `typed` fits. See `Scene.readings`."""

    def means(self, typed: str, pattern: str) -> bool:
        """Whether the typed words fit a pattern, as for `readings`."""
        return next(self.readings(typed, pattern), None) is not None

    @abstractmethod
    def read_list(self, typed: str, read: Callable[[str], X | None]) -> list[X]:
        """What `read` makes of each thing in a typed list, or nothing if any is not understood."""

    @abstractmethod
    def seat_named(self, typed: str, players: Sequence[str], *, whole: bool = False) -> int | None:
        """The seat of the player whom `typed` names, or `None`. See `Scene.seat_named`."""


@quick_init
@frozen
class Scene(Generic[V]):
    """What a game's `Words` and `Artist` are given: a view, the players' names and the `rules`.

    `viewer` is the seat to call "you", if any. The calls that take a message give it in the
    reader's `language`, with its `{values}` filled in. `text.scene` makes one for a test.
    """

    view: V
    players: tuple[str, ...]
    viewer: int | None = field(default=None, kw_only=True)
    rules: Any = field(kw_only=True, repr=False)
    language: Language = field(kw_only=True, repr=False)

    def gettext(self, message: str, /, **values: object) -> str:
        """The message in the reader's language, with its `{values}` filled in."""
        return self.language.gettext(message, **values)

    def ngettext(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The singular or plural message that suits `count`, which also fills in `{count}`."""
        return self.language.ngettext(one, many, count, **values)

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        """As `gettext`, with a `context` that tells a translator what a short message means."""
        return self.language.pgettext(context, message, **values)

    def listed(self, words: Sequence[str], last: str = "and") -> str:
        """The words as a list, with `"and"` or `"or"` before the last."""
        return self.language.listed(words, last)

    def names(self, seats: Sequence[int]) -> str:
        """The names of the players in those seats, as in "Ann, Bo and Cy"."""
        return self.listed([self.players[seat] for seat in seats])

    def readings(self, typed: str, pattern: str) -> Iterator[dict[str, str]]:
        """The words in each slot, for each way in which the typed words fit a pattern.

        In `take [a card] from {who}|rob {who}`, `{who}` is a slot, the words in square brackets are
        optional, and `|` means "or". The pattern's translation is tried, and then the
        English. Accents and commas do not count.
        """
        return self.language.readings(typed, pattern)

    def means(self, typed: str, pattern: str) -> bool:
        """Whether words fit a pattern, as for `readings`."""
        return self.language.means(typed, pattern)

    def read_list(self, typed: str, read: Callable[[str], X | None]) -> list[X]:
        """What `read` makes of each thing in a typed list, or nothing if any is not understood."""
        return self.language.read_list(typed, read)

    def seat_named(self, typed: str, *, whole: bool = False) -> int | None:
        """The seat of the player whom `typed` names, or `None`.

        The start of a name will do, unless `whole` is set. An exact name comes first, and then one
        without its accents and marks. Raises `Ambiguous` if several fit as well.
        """
        return self.language.seat_named(typed, self.players, whole=whole)
