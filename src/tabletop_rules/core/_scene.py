"""What a game's words are chosen from, and said with."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from attrs import field, frozen

from . import _patterns
from ._errors import Ambiguous
from ._language import ENGLISH, Language
from ._spelling import bare, keys, letters, squeeze, visible
from ._values import V

X = TypeVar("X")


@frozen
class Scene(Generic[V]):
    """One seat's view, the players' printable names by seat, and the game's `rules`.

    `viewer` is the seat to call "you", if any. The calls that take a message give it in the
    reader's language, with its `{values}` filled in.
    """

    view: V
    players: tuple[str, ...]
    viewer: int | None = field(default=None, kw_only=True)
    rules: Any = field(default=None, kw_only=True, repr=False)
    _language: Language = field(default=ENGLISH, kw_only=True, repr=False)

    def gettext(self, message: str, /, **values: object) -> str:
        """A message."""
        return self._language.gettext(message, **values)

    def ngettext(self, one: str, many: str, count: int, /, **values: object) -> str:
        """A message in the form for that number, which is its value `count`."""
        return self._language.ngettext(one, many, count, **values)

    def pgettext(self, context: str, message: str, /, **values: object) -> str:
        """A message whose English is too short to say what is meant, without its `context`."""
        return self._language.pgettext(context, message, **values)

    def listed(self, words: Sequence[str], last: str = "and") -> str:
        """The words as a list, with `"and"` or `"or"` before the last."""
        return self._language.listed(words, last)

    def names(self, seats: Sequence[int]) -> str:
        """Those players, as a list."""
        return self.listed([self.players[seat] for seat in seats])

    def readings(self, typed: str, pattern: str) -> Iterator[dict[str, str]]:
        """Each way in which words fit a pattern such as `take [a card] from {who}|rob {who}`.

        Its translation is tried, and then the English. Accents and commas do not count.
        """
        return self._language.readings(typed, pattern)

    def means(self, typed: str, pattern: str) -> bool:
        """Whether words fit a pattern, as for `readings`."""
        return self._language.means(typed, pattern)

    def read_list(self, typed: str, read: Callable[[str], X | None]) -> list[X]:
        """What `read` makes of each thing in a typed list, or nothing if any is not understood."""
        return _patterns.read_list(typed, read, lambda word: self.means(word, "and|&|+"))

    def seat_named(self, typed: str, *, whole: bool = False) -> int | None:
        """The seat whose name is `typed`, or unless `whole`, begins so.

        An exact name comes first, and then one without its accents and marks. Raises `Ambiguous`
        if several fit as well.
        """
        shown, loose = squeeze(visible(typed)), bare(letters(typed))
        tests: list[Callable[[str], bool]] = [
            lambda name: squeeze(name) == typed,
            lambda name: squeeze(visible(name)) == shown,
            lambda name: squeeze(visible(name)) == shown.removeprefix("@"),
            lambda name: loose in keys(name),
        ]
        if not whole and not self.means(typed, "the|me|my|please"):
            tests += [
                lambda name: shown != "" and squeeze(visible(name)).startswith(shown),
                lambda name: loose != "" and any(key.startswith(loose) for key in keys(name)),
                lambda name: squeeze(name).endswith((f"({shown})", f" {shown})")),
            ]
        for test in tests:
            seats = [seat for seat, name in enumerate(self.players) if test(name)]
            if len(seats) > 1:
                among = [self.players[seat] for seat in seats]
                question = self.gettext("Do you mean {choices}?", choices=self.listed(among, "or"))
                raise Ambiguous(question, about=typed, among=among)
            if seats:
                return seats[0]
        return None
