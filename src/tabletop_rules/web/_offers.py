"""The games and languages that a site offers."""

from .. import text
from ..hosting import Rooms
from ..text._language import nearest


class Offers:
    def __init__(self, rooms: Rooms) -> None:
        self.games = list(rooms.offers())
        codes = (code for game in self.games for code in text.languages(game))
        self.languages = list(dict.fromkeys(codes))

    def language(self, wanted: str) -> str:
        """The first that we have of a list such as `de-AT,en;q=0.8`."""
        codes = (part.partition(";")[0].strip() for part in wanted.split(",")[:10])
        return next(filter(None, (nearest(code, self.languages) for code in codes)), "en")
