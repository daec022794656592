"""Why each thing happens in Black Cat, with the numbers that are in force."""

from collections.abc import Sequence

from ...core import Ended, Report, Scene
from ._lifting import Lifting
from ._reports import (
    Asked,
    Covered,
    Eaten,
    HatMoved,
    Lifted,
    Paid,
    Ran,
    RoundOpened,
    View,
    this_round,
)
from ._rules import CAT, Item


def in_bits(bits: int, scene: Scene[View]) -> str:
    return scene.ngettext("{count} bit of cheese", "{count} bits of cheese", bits)


def why(feed: Sequence[Report], scene: Scene[View]) -> str | None:
    rules = scene.rules
    lifting = Lifting(rules, scene.view, this_round(feed))
    match feed[-1]:
        case RoundOpened():
            return scene.gettext("Everyone may look until the hats go on.")
        case Covered():
            return scene.gettext("From now on, only the cat knows what is where.")
        case HatMoved():
            slides = scene.ngettext(
                "The cat slides {count} hat each round.",
                "The cat slides {count} hats each round.",
                rules.moves,
            )
            goes = scene.gettext("What is under a hat goes with it.")
            return f"{slides} {goes}"
        case Asked():
            return _first_prize(lifting, scene) if lifting.prize else ""
        case Ran(on_top=True):
            return scene.gettext("The first mouse at a hat sits on top.")
        case Ran():
            return scene.gettext("Another mouse was there first.")
        case Lifted(item=item) if item is scene.view.asked:
            return _with_plate(scene.gettext("That is what the cat asked for."), lifting, scene)
        case Lifted(hat) if any(run.hat == hat for run in scene.view.runs):
            return scene.gettext("That is not what the cat asked for.")
        case Lifted():
            return scene.gettext("Nobody ran to this hat.")
        case Paid(payer, payee) if payer == CAT:
            return _with_plate(_prize(payee, lifting, scene), lifting, scene)
        case Paid(payer, _, bits):
            return _fine(payer, bits, lifting, scene)
        case Eaten():
            return scene.gettext("A mouse with no cheese after a round is out of the game.")
        case Ended(outcome) if outcome.reason == "most-cheese":
            return scene.gettext("The game ends after {rounds} rounds.", rounds=rules.rounds)
        case Ended():
            return ""
    return None


def _first_prize(lifting: Lifting, scene: Scene[View]) -> str:
    return scene.gettext(
        "In round {round}, the first mouse at the right hat wins {cheese}.",
        round=scene.view.round,
        cheese=in_bits(lifting.prize, scene),
    )


def _prize(seat: int, lifting: Lifting, scene: Scene[View]) -> str:
    if any(run.seat == seat and run.on_top for run in scene.view.runs):
        return _first_prize(lifting, scene)
    return scene.gettext("Every other mouse at the right hat wins one bit.")


def _with_plate(said: str, lifting: Lifting, scene: Scene[View]) -> str:
    return f"{said} {empty_plate(scene)}" if lifting.has_run_short else said


def empty_plate(scene: Scene[View]) -> str:
    return scene.gettext("The plate is empty, so the cat cannot pay the whole prize.")


def _fine(seat: int, bits: int, lifting: Lifting, scene: Scene[View]) -> str:
    hat = next(run.hat for run in scene.view.runs if run.seat == seat)
    if lifting.items[hat] is Item.BLACK_CAT:
        due = scene.rules.cat_fine
        said = scene.gettext("The black cat costs {cheese}.", cheese=in_bits(due, scene))
    else:
        due = scene.rules.food_fine
        said = scene.gettext("A wrong food costs {cheese}.", cheese=in_bits(due, scene))
    less = scene.gettext("Nobody pays more than they have.")
    return said if bits >= due else f"{said} {less}"
