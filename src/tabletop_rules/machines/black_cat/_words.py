"""Black Cat in English. People count hats from 1."""

import re
from collections.abc import Sequence

from ...core import Ambiguous, Event, Frame, Outcome, Report, Scene, Words, listed
from ._chart import OVER
from ._events import Ask, Cover, Item, LayOut, Lift, Move, Run
from ._pictures import frames
from ._reports import Asked, Covered, Eaten, HatMoved, Lifted, Paid, Ran, RoundOpened
from ._state import CAT
from ._views import View

PLAYERS = ("Cat", "Green", "Violet", "Red", "Yellow", "Grey", "Blue", "Orange", "White")

_ITEMS = {
    "large cheese": Item.LARGE_CHEESE,
    "big cheese": Item.LARGE_CHEESE,
    "large": Item.LARGE_CHEESE,
    "small cheese": Item.SMALL_CHEESE,
    "small": Item.SMALL_CHEESE,
    "chocolate": Item.CHOCOLATE,
    "bacon": Item.BACON,
    "black cat": Item.BLACK_CAT,
    "cat": Item.BLACK_CAT,
}
_ITEM = re.compile(rf"\b(?:{'|'.join(name.replace(' ', ' ?') for name in _ITEMS)}|cheese)\b")
_NUMBER = "([0-9]{1,6})"


def _name(item: Item) -> str:
    return item.replace("_", " ")


def _row(row: Sequence[Item]) -> str:
    return ", ".join(f"{hat} {_name(item)}" for hat, item in enumerate(row, start=1))


def _items(text: str) -> tuple[Item, ...] | None:
    """The items that `text` names, or `None` if it has other words too."""
    if not re.fullmatch(r"(?:[ ,;]|\bthe\b|\band\b)*", _ITEM.sub(" ", text)):
        return None
    names = _ITEM.findall(text)
    if "cheese" in names:
        raise Ambiguous("Which cheese: the large cheese or the small cheese?")
    unspaced = {name.replace(" ", ""): item for name, item in _ITEMS.items()}
    return tuple(unspaced[name.replace(" ", "")] for name in names)


class BlackCatWords(Words[View]):
    def view(self, scene: Scene[View]) -> str:
        view = scene.view
        mice = [f"{name} {view.cheese[seat] or 'eaten'}" for seat, name in enumerate(scene.players)]
        lines = [f"Round {view.round}. Cheese: {', '.join(mice[1:])}; supply {view.cheese[CAT]}."]
        # A mouse gets the row from fleeting reports alone, so that it does not stay on a screen.
        if view.row and (view.seat == CAT or view.phase == OVER.name):
            lines.append(f"Row: {_row(view.row)}.")
        if view.asked:
            lines.append(f"Wanted: the {_name(view.asked)}.")
        return "\n".join(lines)

    def report(self, report: Report, scene: Scene[View]) -> str | None:
        who = scene.players
        match report:
            case RoundOpened(number, _, row):
                return f"Round {number}. Remember the row: {_row(row)}."
            case Covered():
                return f"{who[CAT]} covers the row."
            case HatMoved(hat, to):
                return f"Hat {hat + 1} moves to place {to + 1}."
            case Asked(item):
                return f"Where is the {_name(item)}?"
            case Ran(seat, hat, on_top):
                return f"{who[seat]} sits {'on' if on_top else 'in front of'} hat {hat + 1}."
            case Lifted(hat, item):
                return f"Under hat {hat + 1}: the {_name(item)}."
            case Paid(payer, payee, bits):
                cheese = f"{bits} bit{'s' * (bits != 1)} of cheese"
                if payer == CAT:
                    return f"{who[payee]} gets {cheese}."
                return f"{who[payer]} loses {cheese}."
            case Eaten(seat):
                return f"{who[seat]} has no cheese left, and is eaten."
        return None

    def outcome(self, outcome: Outcome, scene: Scene[View]) -> str | None:
        if outcome.reason == "all-eaten":
            return "Every mouse has been eaten. Nobody wins."
        if outcome.reason == "most-cheese":
            wins = "wins" if len(outcome.winners) == 1 else "share the win"
            return f"{scene.names(outcome.winners)} {wins}, with the most cheese."
        return None

    def command(self, event: Event, scene: Scene[View]) -> Sequence[str] | None:
        match event:
            case LayOut(row) if row:
                return ["lay out", *[f"{_name(item)}," for item in row[:-1]], _name(row[-1])]
            case Move(hat, to):
                return [f"move {hat + 1}", f"to {to + 1}"]
            case Ask(item):
                return [f"ask {_name(item)}"]
            case Run(hat):
                return [f"hat {hat + 1}"]
        return None

    def parse(self, line: str, scene: Scene[View], legal: Sequence[Event]) -> Sequence[Event]:
        line = line.replace("_", " ").rstrip("?!. ")
        if found := re.fullmatch(rf"(?:run ?)?(?:to ?)?(?:hat ?)?{_NUMBER}", line):
            return [Run(int(found[1]) - 1)]
        between = r"(?: ?to ?(?:place ?)?| ?, ?| )"
        if found := re.fullmatch(rf"move ?(?:hat ?)?{_NUMBER}{between}{_NUMBER}", line):
            return [Move(int(found[1]) - 1, int(found[2]) - 1)]
        if found := re.fullmatch(r"(cover|lift)(?: the (?:row|hats))?", line):
            return [Cover() if found[1] == "cover" else Lift()]
        if found := re.fullmatch("lay ?out:?(.*)", line):
            if row := _items(found[1]):
                return [LayOut(row)]
            if not found[1]:
                return [e for e in legal if isinstance(e, LayOut)] or [LayOut(tuple(Item))]
        if found := re.fullmatch("(?:ask(?: for| about)?|where is|where['\u2019]s) (.*)", line):
            items = _items(found[1]) or ()
            if len(items) > 1:
                raise Ambiguous(f"Which one: {listed([_name(i) for i in items], 'or')}?")
            return [Ask(item) for item in items]
        return ()

    def hint(self, scene: Scene[View], legal: Sequence[Event]) -> Sequence[str]:
        examples = {
            type(event): " ".join(self.command(event, scene) or ()) for event in legal[::-1]
        }
        hints = {
            LayOut: f"'lay out' for any order, or '{examples.get(LayOut)}'",
            Cover: "'cover' when the mice have seen the row",
            Move: f"a move such as '{examples.get(Move)}' ({scene.view.moves_left} to go)",
            Ask: f"a question such as '{examples.get(Ask)}'",
            Run: f"a hat's number, 1 to {scene.view.hats}",
            Lift: "'lift'",
        }
        return [hint for kind, hint in hints.items() if kind in examples]

    def frames(self, feed: Sequence[Report], scene: Scene[View]) -> Sequence[Frame]:
        return frames(feed, scene.players)
