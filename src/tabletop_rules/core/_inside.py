"""What the library's other packages ask of a game, beyond its public calls."""

from collections.abc import Sequence
from typing import Any

from ._errors import UsageError, brief, check_kind
from ._game import AnyGame, Game
from ._moves import shown
from ._protocols import Encoding
from ._rows import AnyRow, Branch
from ._values import Report, State, Step
from ._variant import Variant


def branches_of(game: AnyGame, step: Step[Any]) -> list[tuple[AnyRow[Any, Any], Branch[Any, Any]]]:
    """The chart's branches that a step took: none for a sealed choice that waits for others."""
    parts = game._runner.parts(step)
    settled = [part for part in parts if part.step.before.phase in game._runner.sealed]
    taken = [(part.row, part.branch) for part in parts if part.branch]
    return [(part.row, taken[0][1]) for part in settled[:-1]] + taken


def shown_by(game: AnyGame, step: Step[Any], viewer: int | None) -> tuple[object, ...]:
    """The pieces that the rows of a step say that they show."""
    places = [shown(game.rules, part.row, part.step, viewer) for part in game._runner.parts(step)]
    return tuple(piece for each in places for pieces in each.values() for piece in pieces)


def declares_secrets(game: AnyGame) -> bool:
    return game._secrets.declared


def states_of(game: AnyGame, step: Step[Any]) -> list[State[Any]]:
    """The states before and after a step, and those between its effects."""
    return [step.before, *[part.step.after for part in game._runner.parts(step)[:-1]], step.after]


def same_for_all(game: AnyGame) -> bool:
    """Whether every viewer has the same feed."""
    cls = type(game)
    if not hasattr(cls.make_reports, "_is_public") or cls.reports_of is not Game.reports_of:
        return False
    return all(type(variant).make_reports is Variant.make_reports for variant in game.variants)


def observation_size(game: AnyGame, encoding: Encoding[Any]) -> int:
    return len(encoding.observe(game.view(game.initial(), 0), ()))


def has_even_odds(game: AnyGame, state: State[Any]) -> bool:
    return state.phase in game._runner.even and type(game).odds is Game.odds


def checked_viewer(game: AnyGame, seat: object) -> int | None:
    return game._checked_viewer(seat)


def check_game(game: object, name: str = "game") -> None:
    check_kind(name, game, Game, "a game, such as create(name) gives")


def check_game_class(game: object) -> None:
    """A game or its class will do."""
    if not issubclass(game if isinstance(game, type) else type(game), Game):
        raise UsageError(f"game is a game or its class, not {brief(game)}.")


def reports_of_all(game: AnyGame, steps: Sequence[Step[Any]], viewer: int | None) -> list[Report]:
    """As `reports_of` each of some steps that follow one another, but quicker."""
    tell = game._teller if type(game).reports_of is Game.reports_of else game.reports_of
    reports: list[Report] = []
    for step in steps[:-1]:
        reports += tell(step, viewer)
    return [*reports, *game.reports_of(steps[-1], viewer)] if steps else reports
