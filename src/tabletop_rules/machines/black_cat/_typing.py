"""What can be typed in Black Cat, and what a line means. People count hats from 1."""

from collections.abc import Sequence
from functools import lru_cache, partial

from ...core import T_, Ambiguous, Event, Language, Scene
from . import _items
from ._reports import View
from ._rules import Ask, Cover, Item, LayOut, Lift, Move, Run

_ITEMS = {
    Item.LARGE_CHEESE: T_("[the] (large|big) [cheese|one]|largecheese|bigcheese"),
    Item.SMALL_CHEESE: T_("[the] (small|little) [cheese|one]|smallcheese"),
    Item.CHOCOLATE: T_("[the] (chocolate|🍫)"),
    Item.BACON: T_("[the] (bacon|🥓)"),
    Item.BLACK_CAT: T_("[the] [black] cat|blackcat|🐱|🐈[⬛]"),
}


def command(event: Event, scene: Scene[View]) -> Sequence[str] | None:
    return _command(event, scene.language)


@lru_cache(maxsize=1024)
def _command(event: Event, language: Language) -> Sequence[str] | None:
    match event:
        case LayOut(row) if row:
            *others, last = [_items.name(item, language) for item in row]
            return [language.gettext("lay out"), *[f"{name}," for name in others], last]
        case Move(hat, to):
            return [
                language.gettext("move {hat}", hat=hat + 1),
                language.gettext("to {place}", place=to + 1),
            ]
        case Ask(item):
            name = _items.name(item, language)
            the = _items.the(item, language)
            return [language.gettext("ask {item}", item=name, the_item=the)]
        case Run(hat):
            return [language.gettext("hat {hat}", hat=hat + 1)]
    return None


def hint(scene: Scene[View], legal: Sequence[Event]) -> Sequence[str]:
    firsts = {type(event): event for event in reversed(legal)}
    hints = []
    for kind in (LayOut, Cover, Move, Ask, Run, Lift):
        if kind in firsts:
            hints.append(_hint(firsts[kind], scene))
    return hints


def _hint(event: Event, scene: Scene[View]) -> str:
    example = " ".join(command(event, scene) or ())
    match event:
        case LayOut():
            return scene.gettext("'lay out' for any order, or '{example}'", example=example)
        case Cover():
            return scene.gettext("'cover' when the mice have seen the row")
        case Move():
            left = scene.view.moves_left
            return scene.gettext(
                "a move such as '{example}' ({left} to go)", example=example, left=left
            )
        case Ask():
            return scene.gettext("a question such as '{example}'", example=example)
        case Run():
            return scene.gettext("a hat's number, 1 to {hats}", hats=scene.view.hats)
    return scene.gettext("'lift'")


def parse(line: str, scene: Scene[View], legal: Sequence[Event]) -> Sequence[Event]:
    for found in scene.readings(line, "[run] [to] [hat] {hat}"):
        if (hat := _hat(found["hat"])) is not None:
            return [Run(hat)]
    for found in scene.readings(line, "move [hat] {hat} [to [place]] {place}"):
        hat = _hat(found["hat"])
        to = _hat(found["place"])
        if hat is not None and to is not None:
            return [Move(hat, to)]
    if scene.means(line, "cover [the (row|hats)]"):
        return [Cover()]
    if scene.means(line, "lift [the (row|hats)]"):
        return [Lift()]
    if scene.means(line, "lay out|layout"):
        return [event for event in legal if isinstance(event, LayOut)] or [LayOut(tuple(Item))]
    for found in scene.readings(line, "(lay out|layout) {row}"):
        if row := _named(found["row"], scene):
            return [LayOut(tuple(row))]
    questions = scene.readings(line, "(ask [for|about]|where is|where's) {item}")
    asked = [found["item"] for found in questions]
    if any(isinstance(event, Ask) for event in legal):
        asked.append(line)
    return next(filter(None, (_question(typed, scene) for typed in asked)), ())


def _hat(typed: str) -> int | None:
    number = typed.rstrip(",")
    return int(number) - 1 if number.isascii() and number.isdecimal() and len(number) < 7 else None


def _question(typed: str, scene: Scene[View]) -> Sequence[Ask]:
    items = list(dict.fromkeys(_named(typed, scene)))
    if len(items) > 1:
        choices = scene.listed([_items.name(item, scene) for item in items], "or")
        raise Ambiguous(scene.gettext("Which one: {choices}?", choices=choices), about=typed)
    return [Ask(item) for item in items]


def _named(typed: str, scene: Scene[View]) -> list[Item]:
    """The items that words name, or none if there are other words too."""
    named = scene.read_list(typed, partial(_item, scene=scene))
    for unclear in named:
        if not isinstance(unclear, Item):
            question = scene.gettext("Which cheese: the large cheese or the small cheese?")
            raise Ambiguous(question, about=unclear)
    return [item for item in named if isinstance(item, Item)]


def _item(typed: str, scene: Scene[View]) -> Item | str | None:
    """An item, or the words themselves if they mean either cheese."""
    if scene.means(typed, "[the] (cheese|🧀)"):
        return typed
    return next((item for item, pattern in _ITEMS.items() if scene.means(typed, pattern)), None)
