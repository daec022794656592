"""Bots at one table."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, TypeAlias

from ..core import CHANCE, AnyGame, Bot, Game
from ..core._errors import UsageError, as_int, brief, check_kind
from ..core._frozen.values import E, O, R, T, V
from ..core._game.bots import needs
from ..match import Match
from ..match._history import History
from ._models import Model, Replier, as_a_bot, is_seatable
from ._roster import choose, create, race

MAX_EVENTS = 2000

#: A bare history needs no lock, record or machine, and so is quicker.
Table: TypeAlias = Match[Any] | History


def play_out(
    match: Match[Game[R, T, E, V, O]],
    bots: Sequence[Bot[V] | Model | Replier],
    rng: Random,
    max_events: int = MAX_EVENTS,
) -> None:
    """Have bots play a match to its end, or until its record has `max_events` events.

    `bots` has one for each seat. Each gets a random generator of its own, seeded from `rng`. In a
    race, the quickest goes first.
    """
    check_kind("match", match, Match, "a Match")
    check_kind("rng", rng, Random, "a random.Random")
    check_kind("max_events", as_int(max_events), int, "a whole number")
    if not (isinstance(bots, Sequence) and all(map(is_seatable, bots))):
        raise UsageError(f"bots has a bot for each seat, as from bots.create, not {brief(bots)}.")
    play_on(match, [*map(as_a_bot, bots)], rng, max_events)


def new_table(game: AnyGame, seed: str, bots: Sequence[Any], *, is_read: bool = False) -> Table:
    """A `Model` needs a whole match, for its words."""
    if any(isinstance(bot, Model) for bot in bots):
        return Match(game, seed=seed)
    history = History(game, seed, is_read=is_read or any(needs(bot)[1] for bot in bots))
    history.play_chance()
    return history


def history_of(table: Table) -> History:
    return table if isinstance(table, History) else table._history


def play_on(table: Table, bots: Sequence[Any], rng: Random, max_events: int) -> int | None:
    """It stops early when the turn comes to a seat whose bot is `None`, and returns that seat."""
    history = history_of(table)
    seated = [(bot, Random(rng.getrandbits(128)), *needs(bot)) for bot in bots]
    while (acting := history.to_act) and CHANCE not in acting:
        seats: Any = acting
        if len(seats) > 1 and history.state.phase not in history.game._runner.sealed:
            seats = [seat for _, _, seat in race([(s, *seated[s][:2]) for s in seats])]
        opened = history.opened
        for seat in seats:
            if history.length >= max_events:
                return None
            if history.opened == opened and seat in history.to_act:
                bot, own_rng, needs_view, needs_feed = seated[seat]
                if bot is None:
                    return int(seat)
                if type(bot) is Model and isinstance(table, Match):
                    table.play(seat, choose(bot, table, seat, own_rng))
                    continue
                legal = history.legal(seat)
                if not legal:
                    raise UsageError(f"Seat {seat} has nothing to play.")
                view: Any = table.view(seat) if needs_view else None
                table.play(seat, bot(view, table.feed(seat) if needs_feed else (), legal, own_rng))
    return None


def seat_bots(game: AnyGame, bots: Any, count: int, usual: str) -> list[tuple[str, Any]]:
    """A name and a bot for each of so many seats. With no `bots`, all get the `usual` one."""
    if isinstance(bots, str) or is_seatable(bots):
        bots = [bots]
    check_kind("bots", bots, Iterable, "a list of names or bots")
    given = list(bots) or [usual]
    if not all(isinstance(bot, str) or is_seatable(bot) for bot in given):
        raise UsageError(f"bots is a list of names or bots, not {brief(bots)}.")
    if len(given) not in (1, count):
        raise UsageError(f"give one bot, or one for each of {count} seats, not {len(given)}")
    return [
        (bot, create(game, bot)) if isinstance(bot, str) else (_name(bot), as_a_bot(bot))
        for bot in given * (count // len(given))
    ]


def _name(bot: object) -> str:
    named = bot.reply if isinstance(bot, Model) else bot
    return getattr(named, "__name__", type(named).__name__)
