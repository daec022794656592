"""Black Cat in words. People count hats from 1."""

from collections.abc import Sequence
from functools import lru_cache

from ...core import Event, Frame, Language, Outcome, Report, Scene, Words
from . import _items, _typing
from ._frames import frames
from ._reports import Asked, Covered, Eaten, HatMoved, Lifted, Paid, Ran, RoundOpened, View
from ._rules import CAT, OVER, Item, LayOut
from ._why import in_bits, why

PLAYERS = ("Cat", "Green", "Violet", "Red", "Yellow", "Grey", "Blue", "Orange", "White")


class BlackCatWords(Words[View]):
    def how_to_play(self, scene: Scene[View]) -> str:
        rules = scene.rules
        paragraphs = [
            scene.gettext(
                "The cat hides food under hats, and the hungry mice try to find it. The mouse "
                "with the most cheese after {rounds} rounds wins.",
                rounds=rules.rounds,
            ),
            scene.gettext(
                "Look well at what is on the table! The cat puts a hat over each thing and slides "
                "some hats about. Keep watching. Then the cat asks for one food. Quick: run to "
                "the hat that hides it!"
            ),
            scene.gettext(
                "You start with {start} cheese bits. Right hat? You get more, and it pays to be "
                "first. Wrong food? You give the cat {food} of your bits. But one hat hides a "
                "black cat: there you give {cat}! If all your bits are gone, the cat eats you.",
                food=rules.food_fine,
                cat=rules.cat_fine,
                start=rules.starting_cheese,
            ),
        ]
        return "\n\n".join(paragraphs)

    def seat(self, seat: int, scene: Scene[View]) -> str:
        if seat == CAT:
            return scene.gettext("The cat hides the food and slides the hats. It cannot win.")
        return scene.gettext("A mouse watches the hats, and races to the right one for cheese.")

    def view(self, scene: Scene[View]) -> str:
        view = scene.view
        lines = [_standing(view.round, scene.players, view.cheese, scene.language)]
        # A mouse gets the row from fleeting reports alone, so that it does not stay on a screen.
        if view.row and (view.seat == CAT or view.phase == OVER.name):
            lines.append(scene.gettext("Row: {row}.", row=_row(view.row, scene)))
        if view.asked:
            lines.append(
                scene.gettext("Wanted: {the_item}.", the_item=_items.the(view.asked, scene))
            )
        return "\n".join(lines)

    def report(self, report: Report, scene: Scene[View]) -> str | None:
        return _to_the_viewer(report, scene) or _to_all(report, scene)

    def why(self, feed: Sequence[Report], scene: Scene[View]) -> str | None:
        return why(feed, scene)

    def outcome(self, outcome: Outcome, scene: Scene[View]) -> str | None:
        if outcome.reason == "all-eaten":
            return scene.gettext("Every mouse has been eaten. Nobody wins.")
        if outcome.reason != "most-cheese":
            return None
        others = [seat for seat in outcome.winners if seat != scene.viewer]
        who = scene.names(others)
        if not others:
            return scene.gettext("You win, with the most cheese.")
        if scene.viewer in outcome.winners:
            return scene.gettext("You and {who} share the win, with the most cheese.", who=who)
        return scene.ngettext(
            "{who} wins, with the most cheese.",
            "{who} share the win, with the most cheese.",
            len(others),
            who=who,
        )

    def command(self, event: Event, scene: Scene[View]) -> Sequence[str] | None:
        return _typing.command(event, scene)

    def deed(self, event: Event, scene: Scene[View]) -> str | None:
        return scene.gettext("Ready") if isinstance(event, LayOut) else None

    def parse(self, line: str, scene: Scene[View], legal: Sequence[Event]) -> Sequence[Event]:
        return _typing.parse(line, scene, legal)

    def hint(self, scene: Scene[View], legal: Sequence[Event]) -> Sequence[str]:
        return _typing.hint(scene, legal)

    def frames(self, feed: Sequence[Report], scene: Scene[View]) -> Sequence[Frame]:
        return frames(feed, scene)


def _row(row: Sequence[Item], scene: Scene[View]) -> str:
    return ", ".join(f"{hat} {_items.name(item, scene)}" for hat, item in enumerate(row, start=1))


@lru_cache(maxsize=4096)  # Every screen has the same, for most of a round.
def _standing(round: int, players: Sequence[str], cheese: Sequence[int], language: Language) -> str:
    """Each mouse's bits. After a name such as "Bot 2", a bare number would be misread."""
    names = players[1:]
    mice = []
    numbered = any(name[-1:].isdigit() for name in names)
    for name, bits in zip(names, cheese[1:], strict=True):
        if not bits:
            mice.append(language.gettext("{who} eaten", who=name))
        elif numbered:
            mice.append(language.gettext("{who} has {bits}", who=name, bits=bits))
        else:
            mice.append(f"{name} {bits}")
    return language.gettext(
        "Round {round}. Cheese: {mice}; supply {supply}.",
        round=round,
        mice=", ".join(mice),
        supply=cheese[CAT],
    )


def _to_the_viewer(report: Report, scene: Scene[View]) -> str | None:
    you = scene.viewer
    match report:
        case Covered() if you == CAT:
            return scene.gettext("You cover the row.")
        case Ran(seat, hat, True) if seat == you:
            return scene.gettext("You sit on hat {hat}.", hat=hat + 1)
        case Ran(seat, hat, False) if seat == you:
            return scene.gettext("You sit in front of hat {hat}.", hat=hat + 1)
        case Paid(payer, payee, bits) if payer == CAT and payee == you:
            return scene.gettext("You get {cheese}.", cheese=in_bits(bits, scene))
        case Paid(payer, payee, bits) if payee == CAT and payer == you:
            return scene.gettext("You lose {cheese}.", cheese=in_bits(bits, scene))
        case Eaten(seat) if seat == you:
            return scene.gettext("You have no cheese left, and are eaten.")
    return None


def _to_all(report: Report, scene: Scene[View]) -> str | None:
    who = scene.players
    match report:
        case RoundOpened(number, _, row):
            return scene.gettext(
                "Round {round}. Remember the row: {row}.", round=number, row=_row(row, scene)
            )
        case Covered():
            return scene.gettext("{who} covers the row.", who=who[CAT])
        case HatMoved(hat, to):
            return scene.gettext("Hat {hat} moves to place {place}.", hat=hat + 1, place=to + 1)
        case Asked(item):
            return scene.gettext("Where is {the_item}?", the_item=_items.the(item, scene))
        case Ran(seat, hat, True):
            return scene.gettext("{who} sits on hat {hat}.", who=who[seat], hat=hat + 1)
        case Ran(seat, hat, False):
            return scene.gettext("{who} sits in front of hat {hat}.", who=who[seat], hat=hat + 1)
        case Lifted(hat, item):
            the_item = _items.the(item, scene)
            return scene.gettext("Under hat {hat}: {the_item}.", hat=hat + 1, the_item=the_item)
        case Paid(payer, payee, bits) if payer == CAT:
            return scene.gettext(
                "{who} gets {cheese}.", who=who[payee], cheese=in_bits(bits, scene)
            )
        case Paid(payer, _, bits):
            return scene.gettext(
                "{who} loses {cheese}.", who=who[payer], cheese=in_bits(bits, scene)
            )
        case Eaten(seat):
            return scene.gettext("{who} has no cheese left, and is eaten.", who=who[seat])
    return None
