"""What the items are called."""

from ...core import N_, Language, Scene
from ._reports import View
from ._rules import Item

#: Bare, and with its article.
_NAMES = {
    Item.LARGE_CHEESE: (N_("large cheese"), N_("the large cheese")),
    Item.SMALL_CHEESE: (N_("small cheese"), N_("the small cheese")),
    Item.CHOCOLATE: (N_("chocolate"), N_("the chocolate")),
    Item.BACON: (N_("bacon"), N_("the bacon")),
    Item.BLACK_CAT: (N_("black cat"), N_("the black cat")),
}


def name(item: Item, scene: Scene[View] | Language) -> str:
    return scene.gettext(_NAMES[item][0])


def the(item: Item, scene: Scene[View] | Language) -> str:
    """With its article, as the subject of a sentence."""
    return scene.gettext(_NAMES[item][1])


def label(item: Item, scene: Scene[View]) -> str:
    """Under its picture, where 13 letters fit."""
    if item is Item.BLACK_CAT:
        return scene.pgettext("in 13 letters", "black cat")
    return name(item, scene)
