"""The hats in plain text, moving where the eye can follow."""

from collections.abc import Iterator, Mapping, Sequence
from unicodedata import combining, east_asian_width

from ...core import Frame, Report, Scene
from ._items import label
from ._reports import Asked, Covered, HatMoved, Lifted, Ran, RoundOpened, View, this_round
from ._rules import Item, shifted

_WIDTH = 14
_FRONT = 2  # Lines for the mice in front of a hat.
_HAT = ("_____", "|     |", "_|_____|_")
_ITEMS = {
    Item.LARGE_CHEESE: (".-------.", "|o  O  o|"),
    Item.SMALL_CHEESE: ("", "/o.\\"),
    Item.CHOCOLATE: ("[#][#]", "[#][#]"),
    Item.BACON: ("~~~~~~~", "~~~~~~~"),
    Item.BLACK_CAT: ("/\\_/\\", "( o.o )"),
}


def frames(feed: Sequence[Report], scene: Scene[View]) -> Sequence[Frame]:
    """Pictures of the feed's last report."""
    shown: list[Item | None] = []
    mice: dict[int, int] = {}
    for report in this_round(feed):
        match report:
            case RoundOpened():
                shown = list(report.row)
            case Covered():
                shown = [None] * len(shown)
            case Lifted(hat, item):
                shown[hat] = item
            case Ran(seat, hat):
                mice.pop(seat, None)
                mice[seat] = hat
    match feed[-1]:
        case HatMoved(hat, to):
            return list(_moving(len(shown), hat, to))
        case RoundOpened() | Covered() | Asked() | Ran() as report:
            return [Frame(_still(shown, mice, scene), report.seconds_on_show)]
        case Lifted(hat):
            return [Frame(_still(shown, mice, scene), 1.2 if hat in mice.values() else 0.3)]
    return ()


def _still(shown: Sequence[Item | None], mice: Mapping[int, int], scene: Scene[View]) -> str:
    columns = []
    for hat, item in enumerate(shown):
        top, *front = [scene.players[seat] for seat, at in mice.items() if at == hat] or [""]
        if len(front) > _FRONT:
            front[_FRONT - 1 :] = [scene.gettext("and {count} more", count=len(front) - _FRONT + 1)]
        art = (*_ITEMS[item], label(item, scene)) if item else _HAT
        columns.append(["", "", top, *art, str(hat + 1), *front, *[""] * (_FRONT - len(front))])
    return "\n".join("".join(map(_centred, line)).rstrip() for line in zip(*columns, strict=True))


def _centred(text: str) -> str:
    """`text` in the middle of a column, cut to fit, counting wide characters twice."""
    kept = ""
    width = 0
    for character in text:
        cells = _cells(character)
        if width + cells >= _WIDTH:
            break
        kept += character
        width += cells
    left = (_WIDTH - width) // 2
    return " " * left + kept + " " * (_WIDTH - width - left)


def _cells(character: str) -> int:
    if combining(character):
        return 0
    return 2 if east_asian_width(character) in "WF" else 1


def _moving(hats: int, hat: int, to: int) -> Iterator[Frame]:
    """The hat rises, travels while the others close up, and comes down."""
    order = shifted(tuple(range(hats)), hat, to)
    steps = 4 + 3 * abs(to - hat)
    poses = [(1, 0.0, 0.1), (3, 0.0, 0.35), *[(3, n / steps, 0.06) for n in range(1, steps + 1)]]
    for height, done, seconds in [*poses, (1, 1.0, 0.1), (0, 1.0, 0.5)]:
        lines = [[" "] * (_WIDTH * hats) for _ in range(6)]
        for place in range(hats):
            left = round(_WIDTH * (place + done * (order.index(place) - place)))
            for line, art in enumerate(_HAT, start=3 - height if place == hat else 3):
                at = left + (_WIDTH - len(art)) // 2
                lines[line][at : at + len(art)] = art
        numbers = "".join(_centred(str(place + 1)) for place in range(hats))
        picture = "\n".join("".join(line).rstrip() for line in [*lines, numbers])
        yield Frame(picture + "\n" * _FRONT, seconds)
