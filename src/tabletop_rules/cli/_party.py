"""The people and bots at one keyboard, from one match to the next."""

from collections.abc import Sequence

from .. import bots, text
from ..bots._playing import seat_bots
from ..core import SomeGame
from ..core._errors import RecordError, UsageError
from ..core._frozen.data import fold
from ..core._frozen.values import Data
from ..live import Player, Room, Screen
from ..live._seating import new_bot
from ..match import Match
from ..match._match import default_players, with_meta
from ..text._language import Translator, language_of
from ._race_keys import key_rows

#: The referee's pace, in seconds: the time to read a line.
PACE = 0.7
#: Where in a record's `meta` the people's seats and the bots are kept.
_META = "tabletop-rules play"


class Party:
    """A room with no database, in which each seat is called as its match calls it.

    `named` is the bots as they were typed.
    """

    def __init__(
        self, match: Match[SomeGame], people: Sequence[int], named: str | None, seed: int | None
    ) -> None:
        game = match.game
        typed = [fold(name) for name in named.split(",")] if named else []
        seated = seat_bots(game, typed, game.seats, bots.names(game)[0])
        budgeted = {level: bot for level, bot in seated if level not in bots.names(game)}
        classes = [type(game), *map(type, game.variants)]
        self.room = Room(games=classes, deadline=None, pace=PACE, own_bots=budgeted)
        self._seed = seed
        self._players: list[Player] = []
        for seat, (level, _) in enumerate(seated):
            is_a_person = seat in people
            person = Player(f"Person {seat}", f"person-{seat}")
            self._players.append(person if is_a_person else new_bot(level, self._players))
        #: The match that is to be played, or is being played.
        self.match = match
        self.people = people
        #: The number of this match.
        self.number = 1
        self._changes = ""
        #: The language that they are spoken to in.
        self.code = "en"

    @classmethod
    def new(
        cls,
        game: SomeGame,
        people: Sequence[int],
        names: Sequence[str],
        named: str | None,
        seed: int | None,
    ) -> "Party":
        given = dict(zip(people, names, strict=False))
        return cls(_new_match(game, given, _seating(people, named), seed), people, named, seed)

    @classmethod
    def resumed(
        cls,
        match: Match[SomeGame],
        chosen: Sequence[int] | None,
        named: str | None,
        seed: int | None,
    ) -> "Party":
        """As it was saved, but for the seats and bots that are given. `None` seats nobody."""
        saved_people, saved_bots = _saved_seating(match)
        if chosen is None:
            return cls(match, (), named or saved_bots, seed)
        people = seats_for(match.game, chosen or saved_people, 1)
        if chosen or named:
            meta = {**match.meta, **_seating(people, named or saved_bots)}
            match = with_meta(match, meta)
        return cls(match, people, named or saved_bots, seed)

    def begin(self, now: float) -> None:
        self.room.now = now
        self.room._inside.take_up(
            self.match, self._players, self._seed if self.number == 1 else None
        )

    def user(self, seat: int) -> str:
        user = self._players[seat].user
        assert user
        return user

    def screen(self, seat: int | None) -> Screen:
        return Screen(self.room, [] if seat is None else [self.user(seat)], language=self.code)

    @property
    def language(self) -> Translator:
        return language_of(self.match.game, self.code)

    def title(self) -> str:
        title = text.title(self.match.game, language=self.code)
        if not self.people:
            return title
        who = self._listed(self.people)
        return self.language.ngettext(
            "{game}  -  you are {who}",
            "{game}  -  you are {who}",
            len(self.people),
            game=title,
            who=who,
        )

    def rows(self) -> dict[int, str]:
        """The rows of keys of people who share the keyboard."""
        game = self.match.game
        if len(self.people) < 2 or not any(phase.race for phase in game.chart.phases.values()):
            return {}
        return dict(zip(self._racers(), key_rows(self.language), strict=False))

    def welcome(self) -> str:
        """What the people should know before anything is timed."""
        _ = self.language.gettext
        names = self._names(self.match)
        rows = self.rows()
        lines = [self._changes] if self._changes else []
        if rows and not self._changes:
            usual = self._roles()
            apart = [s for s in self.people if s not in self._racers() and names[s] != usual[s]]
            lines += [_("{who} is {role}.", who=names[seat], role=usual[seat]) for seat in apart]
        if rows:
            lines += [_("In a race, press one key of your own row, from the left, with no Enter.")]
            lines += [f"  {' '.join(row[:5].upper())} ...   {names[s]}" for s, row in rows.items()]
        if rows and (others := [seat for seat in self._racers() if seat not in rows]):
            who = self._listed(others)
            lines += [_("There is no row for {who}: in a race, type after the others.", who=who)]
        lines += [_("Space pauses the game. Type rules for how to play, or quit to leave."), ""]
        return "\n".join([*lines, _("Press Enter when you are ready.")])

    def score(self) -> str:
        """The games that each has won, with this one if it is over."""
        wins = {each.name: each.wins for each in self.room.score()}
        pairs = zip(self._names(self.match), self._players, strict=True)
        listed = ", ".join(f"{name}: {wins.get(player.name, 0)}" for name, player in pairs)
        return self.language.gettext("Games won - {wins}.", wins=listed)

    def play_again(self) -> None:
        """Make the next match, with everyone where the room's rematch seats them."""
        old = self.match
        before = self._players
        self.room.rematch(self.user(self.people[0]))
        self._players = list(self.room.players)
        self.people = [self._players.index(before[seat]) for seat in self.people]
        usual = default_players(old.game)
        names = {}
        changes = []
        for seat in sorted(self.people):
            source = before.index(self._players[seat])
            if old.players[source] != usual[source]:  # A seat's own name stays with the seat.
                names[seat] = old.players[source]
            who = self._names(old)[source]
            role = self._roles()[seat]
            changes.append(self.language.gettext("{who} is now {role}.", who=who, role=role))
        self._changes = " ".join(changes)
        self.number += 1
        seed = None if self._seed is None else f"{self.number}:{self._seed}"[:128]
        self.match = _new_match(old.game, names, _seating(self.people, self._levels()), seed)

    def _levels(self) -> str:
        """The bots as `--bots` takes them, by seat."""
        usual = self.room.levels[0]
        return ",".join(player.bot or usual for player in self._players)

    def _names(self, match: Match[SomeGame]) -> Sequence[str]:
        return text.names(match, language=self.code)

    def _roles(self) -> Sequence[str]:
        """What the game itself calls each seat."""
        return self._names(Match(self.match.game))

    def _listed(self, seats: Sequence[int]) -> str:
        names = self._names(self.match)
        return self.language.listed([names[seat] for seat in seats])

    def _racers(self) -> list[int]:
        """The people from the game's usual seat on. Those before it have a part of their own."""
        first = _usual_order(self.match.game)[0]
        return sorted(seat for seat in self.people if seat >= first)


def seats_for(game: SomeGame, chosen: Sequence[int], count: int) -> list[int]:
    """The people's seats: those chosen, and then the next from the game's usual one."""
    if len(set(chosen)) < len(chosen) or not set(chosen) <= set(range(game.seats)):
        raise UsageError(f"the seats are 0 to {game.seats - 1}, and each takes one person")
    if count > game.seats:
        raise UsageError(f"there are {count} people, but {game.seats} seats")
    return list(dict.fromkeys([*chosen, *_usual_order(game)]))[: max(count, len(chosen))]


def _usual_order(game: SomeGame) -> list[int]:
    first = game.usual_table[1] if game.usual_table else 0
    return [*range(first, game.seats), *range(first)]


def _new_match(
    game: SomeGame, names: dict[int, str], meta: dict[str, Data], seed: int | str | None
) -> Match[SomeGame]:
    players = [f"{name} 2" if name in names.values() else name for name in default_players(game)]
    for seat, name in names.items():
        players[seat] = name
    try:
        return Match(game, players, seed=seed, meta=meta)
    except RecordError as error:
        raise UsageError(str(error)) from None


def _seating(people: Sequence[int], named: str | None) -> dict[str, Data]:
    return {_META: {"people": people, "bots": named}}


def _saved_seating(match: Match[SomeGame]) -> tuple[list[int], str | None]:
    match match.meta.get(_META):
        case {"people": list(people), "bots": str() | None as named}:
            return [seat for seat in range(match.game.seats) if seat in people], named
    return [], None
