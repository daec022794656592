"""Playing for the seats that wait for no person: bots and forced moves."""

import logging
from collections.abc import Sequence
from random import Random
from typing import Any

from .. import Match, bots
from ..core import AnyGame, Bot, Event
from ._sheet import Place, Sheet

_log = logging.getLogger("tabletop_rules")


class StandIns:
    def __init__(self, match: Match[AnyGame], sheet: Sheet) -> None:
        self._match = match
        self._places = sheet.places
        self._rng = sheet.rng
        self._bots: dict[str | None, Bot[Any]] = {}
        for place in sheet.places:
            self.bot(place)

    def bot(self, place: Place) -> Bot[Any]:
        """A seat's bot. Raises `UsageError` if the game has none of that name."""
        if place.bot not in self._bots:
            self._bots[place.bot] = bots.create(self._match.game, place.bot)
        return self._bots[place.bot]

    def arrivals(self, seats: Sequence[int]) -> dict[int, float]:
        """The seconds that those seats' bots take in a race, quickest first."""
        if not seats:
            return {}
        rng = self._rng or self._generator("delays")
        racers = {seat: (self.bot(self._places[seat]), rng) for seat in seats}
        return bots.arrivals(racers, lots=self._generator("lots"))

    def choose(self, seat: int) -> Event:
        """The bot's event. If the bot fails, the game still goes on."""
        match = self._match
        rng = self._rng or self._generator("choice")
        legal: Sequence[Event] = match.legal(seat)
        try:
            event: Event = bots.choose(self.bot(self._places[seat]), match, seat, rng)
        except Exception:
            _log.exception("The bot in seat %d failed, so it plays at random.", seat)
            return rng.choice(legal)
        if event not in legal:
            _log.error("The bot in seat %d chose no legal event, so it plays at random.", seat)
            return rng.choice(legal)
        return event

    def _generator(self, purpose: str) -> Random:
        """It comes from the record alone, so a restart changes nothing."""
        return Random(f"{purpose}:{self._match.rng().getrandbits(128)}")
