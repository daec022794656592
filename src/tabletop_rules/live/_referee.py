"""The referee: who moves next, and when."""

import math
from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, Generic, TypeVar, overload

from .. import Match, RecordError, Seat, Snapshot, TabletopError, UsageError
from .._moved import keep_old_names
from ..catalog import Extra
from ..core import N_, AnyGame, Event, Game, SomeGame
from ..core._errors import as_int, brief
from ..core._frozen.values import E, O, R, T, V
from ..core._game.game import checked_viewer
from ..match._history import Told
from ..records._record import checked_name
from . import _question, _sheet
from ._deciding import Deciding
from ._notices import Notice
from ._question import OwnBots, Question, checked_bots
from ._sheet import Decision, Place, Progress, Sheet, checked_speed, earliest, seconds
from ._showing import Showing, last_seen
from ._sight import Sight
from ._stages import REFEREE_STAGES, Stage

G = TypeVar("G", bound=AnyGame)
G_co = TypeVar("G_co", bound=AnyGame, covariant=True)

#: A call that is this many seconds past `due`, or a whole deadline, ends a gap.
_GAP = 60


class NotOpen(TabletopError, ValueError):
    """A move comes before its race has been shown, or during a pause."""


class Referee(Generic[G_co]):
    """Runs a match in time. It has no clock: each call is given `now`, in seconds.

    `bots` names the bot in each seat that has one, or `None` for the game's usual bot. A person
    has `deadline` seconds for a decision, or for ever if that is `None`. A fleeting report stays
    for at least `pace` seconds. A `self_paced` front end gets every report at once, and calls
    `shown` when they have arrived. Bots draw on the match's seed, unless given their own `seed`.
    `own_bots` are the app's, by name, beside those of the game. A race allows each move `lag`
    seconds for its way: see `submit`. If the front end `draws` pictures, a fleeting report may
    ask for less than a pace.

    A match that is under way is shown again from the people's last moves. Make one call at a time.

    >>> referee = Referee(Match(create("black-cat")), bots={0: "sensible", 2: "easy"}, now=0)
    >>> while not referee.snapshot(1).legal:
    ...     notices = referee.advance(referee.due)
    >>> referee.snapshot(1).feed[-1].type
    'asked'
    """

    def __init__(
        self,
        match: Match[G_co],
        bots: Mapping[int, str | None] | None = None,
        *,
        now: float,
        deadline: float | None = 120,
        pace: float = 3,
        self_paced: bool = False,
        seed: int | str | None = None,
        own_bots: OwnBots | None = None,
        speed: float = 1,
        lag: float = 0,
        draws: bool = False,
    ) -> None:
        _check_match(match)
        if not isinstance(bots, Mapping | None):
            raise UsageError(f"bots are names by seat, such as {{0: 'random'}}, not {brief(bots)}.")
        seed = as_int(seed)
        if not isinstance(seed, int | str | None):
            raise UsageError(f"seed is a whole number or text, not {brief(seed)}.")
        if not isinstance(self_paced, bool):
            raise UsageError(f"self_paced is True or False, not {brief(self_paced)}.")
        places = [Place() for _ in match.players]
        for seat, name in (bots or {}).items():
            places[_checked_seat(match, seat)] = _bots_place(name)
        people = [seat for seat, place in enumerate(places) if place.person]
        sheet = Sheet(
            places,
            Progress(last_seen(match, people)),
            seconds("pace", pace, least=0),
            seconds("now", now),
            self_paced=self_paced,
            seed=None if seed is None else str(seed),
            speed=checked_speed(speed),
            lag=seconds("lag", lag, least=0),
            draws=bool(draws),
        )
        self._open(match, sheet, checked_bots(own_bots, match.game))
        self.deadline = deadline
        self._review()

    @overload
    @staticmethod
    def loads(
        text: str | bytes, *, match: Match[G], own_bots: OwnBots | None = None
    ) -> "Referee[G]": ...

    @overload
    @staticmethod
    def loads(
        text: str | bytes, *, game: type[G], extra: Extra = (), own_bots: OwnBots | None = None
    ) -> "Referee[G]": ...

    @overload
    @staticmethod
    def loads(
        text: str | bytes, *, extra: Extra = (), own_bots: OwnBots | None = None
    ) -> "Referee[SomeGame]": ...

    @staticmethod
    def loads(
        text: str | bytes,
        *,
        game: type[AnyGame] | None = None,
        extra: Extra = (),
        match: Match[AnyGame] | None = None,
        own_bots: OwnBots | None = None,
    ) -> "Referee[AnyGame]":
        """The referee that `dumps` saved, or a `RecordError`.

        `game` and `extra` are as for `Match.loads`. Pass `match` if its record was left out, and
        `own_bots` if it had any.
        """
        sheet, record = _sheet.read(text)
        if (match is None) == (record is None):
            raise UsageError(
                "Pass match if, and only if, the referee was saved without its record."
            )
        if record is not None:
            match = Match.loads(record, game=game, extra=extra)
        match = _check_match(match)
        return reopened(match, sheet, checked_bots(own_bots, match.game))

    def dumps(self, *, record: bool = True) -> str:
        """All of it, as text with every secret. An app that stores the match may omit `record`."""
        return _sheet.write(self._sheet, self._match.dumps() if record else None)

    @property
    def match(self) -> Match[G_co]:
        """The match, which may be ahead of what has been shown. Play on it through `submit`."""
        return self._match

    @property
    def stage(self) -> Stage:
        """Whether a decision is being shown or is open, or the game is paused or over."""
        return self._sheet.stage

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that people play now: not bots, nor those who have left or are away."""
        return tuple([seat for seat, place in enumerate(self._sheet.places) if place.present])

    @property
    def awaited(self) -> tuple[int, ...]:
        """The people who have yet to make the decision that the snapshots show, if any."""
        return self._deciding.awaited if self._sheet.decision or self._showing.done else ()

    @property
    def deadline(self) -> float | None:
        """The seconds that a person has, or `None`. Setting it applies from the next decision."""
        return self._sheet.deadline

    @deadline.setter
    def deadline(self, deadline: float | None) -> None:
        if isinstance(deadline, int | float) and not 0 < deadline < math.inf:
            raise UsageError("deadline is a number of seconds above 0, or None to wait for ever.")
        self._sheet.deadline = None if deadline is None else seconds("deadline", deadline)

    @property
    def pace(self) -> float:
        """The least seconds that a fleeting report stays, and a bot's time outside a race."""
        return self._sheet.pace

    @pace.setter
    def pace(self, pace: float) -> None:
        self._sheet.pace = seconds("pace", pace, least=0)

    @property
    def speed(self) -> float:
        """From 0.25 to 4. At 0.5, all that is shown and every bot takes twice as long."""
        return self._sheet.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self._sheet.speed = checked_speed(speed)

    @property
    def due(self) -> float | None:
        """When `advance` next has work, or `None` if only another call can give it some."""
        return self._earliest(self._deciding.stand_in_at())

    @property
    def due_while_thinking(self) -> float | None:
        """As `due`, but leaving out the `question` that waits for its answer."""
        return self._earliest(None) if self._thinking_for() is not None else self.due

    def time_left(self, now: float) -> float | None:
        """The seconds until the people who are awaited are late, or `None` if no clock runs."""
        sheet = self._sheet
        now = seconds("now", now)
        if sheet.stage is Stage.PAUSED:
            now = sheet.now
        late_at = self._deciding.late_at()
        return None if late_at is None else max(0.0, late_at - max(now, sheet.now))

    def advance(self, now: float, *, think: bool = True) -> tuple[Notice, ...]:
        """Do all that is due: show reports, open a decision, and play for bots and late people.

        Without `think` it asks no bot, and leaves that to you: see `question`. Raises
        `RecordError` if the record is full, as `Match.play` does.
        """
        self._set_time(now)
        self._review()
        sheet = self._sheet
        deciding = self._deciding
        notices: list[Notice] = []
        while sheet.stage is Stage.OPEN and sheet.decision:
            stand_in = deciding.stand_in()
            if stand_in and not (think or stand_in.event):
                stand_in = None
            warning_at = deciding.warning_at()
            if warning_at is not None and warning_at <= (stand_in.at if stand_in else sheet.now):
                notices += deciding.warn(sheet.decision)
            if not stand_in:
                break
            event = stand_in.event or _question.think(deciding.question(stand_in.seat))
            notices += deciding.play_for(stand_in, event or deciding.at_random(stand_in.seat))
            self._review()
        return tuple(notices)

    def question(self) -> Question | None:
        """The move that is due from a bot, if any. Have it think anywhere, and then `answer`."""
        seat = self._thinking_for()
        return None if seat is None else self._deciding.question(seat)

    def answer(self, question: Question, event: Event | None, now: float) -> tuple[Notice, ...]:
        """Play a bot's event, or a random one for `None`. If the question is stale, do nothing."""
        self._set_time(now)
        if not self._is_open(question):
            return ()
        if event is not None and event not in self._match.legal(question.seat):
            if event in question.legal:
                return ()  # Another's move in the race has ruled it out, so it is asked anew.
            event = None
        deciding = self._deciding
        stand_in = deciding.stand_in()
        assert stand_in
        notices = deciding.play_for(stand_in, event or deciding.at_random(question.seat))
        self._review()
        return tuple(notices)

    def give_up(self, question: Question, now: float) -> tuple[Notice, ...]:
        """Stop waiting for a bot that hangs. Its seat plays at random in its place from now on."""
        if self._is_open(question):
            self._sheet.places[question.seat].bot = "random"
        return self.answer(question, None, now)

    def submit(
        self: "Referee[Game[R, T, E, V, O]]",
        seat: Seat,
        event: E,
        now: float,
        *,
        key: str | None = None,
        prompt: str | None = None,
        took: float | None = None,
    ) -> bool:
        """A person's move, as `Match.play`. One who was away is back.

        Raises `NotOpen` during a pause, and in a race until all that leads up to it has been
        shown. Outside a race a seat may play ahead. It plays for nobody else, even if that is due.

        In a race, `took` is the seconds since the person saw it open, by their own device. It is
        believed within `lag` of `now`, and the move waits for any quicker that may be on its way.
        """
        if isinstance(event, str):
            raise UsageError(f"event is an event, not the text {brief(event)}. Use text.parse.")
        self._set_time(now)
        match = self._match
        places = self._sheet.places
        seat = as_int(seat)
        place = places[seat] if type(seat) is int and seat in range(len(places)) else Place()
        if refusal := self._refusal(place):
            is_retry = key is not None and any(e.by == seat and e.key == key for e in match.entries)
            if not is_retry:
                raise refusal
        took = None if took is None else seconds("took", took, least=0)
        if isinstance(seat, int) and (held := self._deciding.held.get(seat)):
            if key is None or key != held.key:
                raise NotOpen(N_("Your move is on its way."))
            return False
        if type(seat) is int and self._waits_its_turn(seat, event, key, prompt, took):
            self._deciding.hold(seat, event, key, math.inf if took is None else took)
        elif not match.play(seat, event, key=key, prompt=prompt):
            return False
        if place.misses:
            place.misses = 0
            self._deciding.plan()
        self._review()
        return True

    def snapshot(
        self: "Referee[Game[R, T, E, V, O]]", seat: Seat | None = None, since: int | None = None
    ) -> Snapshot[E, V, O]:
        """As `Match.snapshot`, but of only what has been shown. `legal` waits for the opening."""
        return self._sight().snapshot(checked_viewer(self._match.game, seat), since)

    def shown(self, now: float, *, prompt: str | None = None) -> None:
        """Open the decision, since a `self_paced` front end has delivered all that leads to it.

        It does nothing if the decision is open already, or if `prompt` is an earlier one's.
        During a pause, the decision opens when that ends.
        """
        if not self._sheet.self_paced:
            raise UsageError("This referee does the pacing. Only a self_paced one is told.")
        self._set_time(now)
        if prompt in (None, self._match.prompt):
            self._start_decision()

    def pause(self, now: float) -> None:
        """Stop every clock, and take no moves."""
        self._set_time(now)
        REFEREE_STAGES.fire("pause", self._sheet)

    def resume(self, now: float, *, afresh: bool = False) -> None:
        """Go on from where the clocks stopped. With `afresh`, the open decision's time restarts."""
        sheet = self._sheet
        now = seconds("now", now)
        self._latest: list[Told] = []
        if REFEREE_STAGES.fire("resume", sheet):
            sheet.shift_to(now)
            if afresh and (old := sheet.decision):
                sheet.decision = old.afresh(now, sheet.deadline, renewed=old.renewed)
                self._deciding.plan()
            self._review()

    def leave(self, seat: int, now: float, *, bot: str | None = None) -> None:
        """Give a seat to the bot of that name, or to the game's usual one."""
        place = _bots_place(bot)
        self._deciding.bot(place.bot)
        self._reseat(seat, place, now)

    def join(self, seat: int, now: float) -> None:
        """Give a seat to a person: one who comes back, or one who takes over from a bot."""
        self._reseat(seat, Place(), now)

    def __getstate__(self) -> tuple[str, Match[Any], OwnBots]:
        return self.dumps(record=False), copy(self._match), self._deciding.own_bots

    def __setstate__(self, state: tuple[str, Match[Any], OwnBots]) -> None:
        text, match, own_bots = state
        self._open(match, _sheet.read(text)[0], own_bots)

    def __repr__(self) -> str:
        return f"<Referee of {self._match.game.name}: {self.stage}>"

    def _open(self, match: Match[Any], sheet: Sheet, own_bots: OwnBots) -> None:
        self._match: Match[Any] = match
        self._sheet = sheet
        #: What the latest call has played. At first it is all that is yet to be shown.
        self._latest = match._told_since(sheet.progress.steps)
        self._showing = Showing(
            sheet.progress, self._latest, paced=not sheet.self_paced, draws=sheet.draws
        )
        self._deciding = Deciding(match, sheet, own_bots)
        self._settle()
        match._follow(self._take)

    def _waits_its_turn(
        self, seat: Seat, event: Event, key: str | None, prompt: str | None, took: float | None
    ) -> bool:
        """Only a sound move that has a rival does. The match answers any other."""
        match = self._match
        deciding = self._deciding
        return (
            bool(self._sheet.lag and deciding.racing and len(match.to_act) > 1)
            and (took is not None or deciding.has_a_line)
            and (key is None or (seat, checked_name(key, "key")) not in match._keys)
            and prompt in (None, match.prompt)
            and event in match.legal(seat)
        )

    def _take(self, played: Sequence[Told]) -> None:
        """The match calls this after each move. It needs no time, and shows nothing."""
        self._latest += played
        self._showing.take(played)
        self._settle()

    def _settle(self) -> None:
        sheet = self._sheet
        if sheet.decision and sheet.progress.prompt != self._match.prompt:
            sheet.decision = None
            REFEREE_STAGES.fire("settled", sheet)
        self._deciding.plan()

    def _sight(self) -> Sight:
        match = self._match
        sheet = self._sheet
        to_act = match.to_act if sheet.stage is Stage.OPEN else ()
        if held := self._deciding.held:
            to_act = tuple(seat for seat in to_act if seat not in held)
        if state := self._showing.state:
            prompt = sheet.progress.prompt
            return Sight(match, state, sheet.stage, prompt, None, to_act, self._showing)
        return Sight(match, match.state, sheet.stage, match.prompt, match.outcome, to_act)

    @property
    def _moment(self) -> object:
        """It changes with all that can be seen of the referee, but not with the time alone."""
        sheet = self._sheet
        progress = sheet.progress
        decision = sheet.decision
        clock = decision and (decision.opened, decision.warned, *decision.held)
        return len(self._match._entries), progress.steps, progress.beats, sheet.stage, clock

    def _earliest(self, stand_in_at: float | None) -> float | None:
        sheet = self._sheet
        if sheet.stage in (Stage.PAUSED, Stage.OVER):
            return None
        showing_at = self._showing.due(sheet.now, sheet.pace, sheet.speed)
        return earliest(showing_at, self._deciding.warning_at(), stand_in_at)

    def _thinking_for(self) -> int | None:
        """The seat whose bot is due to move."""
        stand_in = self._deciding.stand_in() if self._sheet.stage is Stage.OPEN else None
        return stand_in.seat if stand_in and stand_in.event is None else None

    def _is_open(self, question: Question) -> bool:
        if not isinstance(question, Question):
            raise UsageError(f"question is one that the referee gave, not {brief(question)}.")
        return (question.seat, question.prompt) == (self._thinking_for(), self._match.prompt)

    def _reseat(self, seat: int, place: Place, now: float) -> None:
        _checked_seat(self._match, seat)
        self._set_time(now)
        self._sheet.places[seat] = place
        self._deciding.plan()

    def _refusal(self, place: Place) -> TabletopError | None:
        """Why a person cannot move in that seat now, whatever the rules say."""
        if not place.person:
            return UsageError("A bot has that seat. Call join to give it to a person.")
        if self.stage is Stage.PAUSED:
            return NotOpen(N_("The game is paused."))
        if self._deciding.racing and self.stage is not Stage.OPEN:
            return NotOpen(N_("Watch the table: the race has not begun."))
        return None

    def _set_time(self, now: float) -> None:
        """Take the caller's time, and forgive a clock that has jumped."""
        sheet = self._sheet
        now = seconds("now", now)
        self._latest = []
        if sheet.stage is Stage.PAUSED:
            return
        if now < sheet.now - sheet.pace:
            sheet.shift_to(now)
            self._showing.hurry(now, sheet.pace)
        decision = sheet.decision
        if decision and not decision.renewed and self._deciding.awaited:
            gap = min(_GAP, decision.deadline or _GAP)
            due = self.due_while_thinking if now > sheet.now + gap else None
            if due is not None and now > due + gap:
                sheet.decision = decision.afresh(now, sheet.deadline, renewed=True)
        # After a smaller jump time stands still, or two clocks that differ would eat a deadline.
        sheet.now = max(sheet.now, now)

    def _review(self) -> None:
        """Show what is due, and then open the decision or end the game if all has been shown."""
        sheet = self._sheet
        if self.stage is Stage.PAUSED:
            return
        self._showing.show(sheet.now, sheet.pace, sheet.speed)
        if self._showing.done and self._match.outcome:
            REFEREE_STAGES.fire("end_shown", sheet)
        elif self._showing.done and not sheet.self_paced:
            self._start_decision()

    def _start_decision(self) -> None:
        sheet = self._sheet
        if not self._match.to_act or sheet.decision:
            return
        if sheet.stage is Stage.PAUSED or REFEREE_STAGES.fire("decision_shown", sheet):
            sheet.progress.prompt = self._match.prompt
            sheet.decision = Decision(sheet.now, sheet.deadline)
            self._deciding.set_delays()


def reopened(match: Match[G], sheet: Sheet, own_bots: OwnBots) -> Referee[G]:
    referee: Referee[G] = Referee.__new__(Referee)
    try:
        steps = sheet.progress.steps
        if len(sheet.places) != match.game.seats:
            raise ValueError("it has another number of seats")
        if steps and not match.entries_since(steps - 1):
            raise ValueError("more has been shown than was played")
        referee._open(match, sheet, own_bots)
    except ValueError as error:
        raise RecordError(f"The saved referee does not fit its match: {error}") from None
    return referee


def _check_match(match: Match[G] | None) -> Match[G]:
    if not isinstance(match, Match):
        raise UsageError(f"A referee takes a Match, not {brief(match)}.")
    return match


def _checked_seat(match: Match[AnyGame], seat: object) -> int:
    seat = as_int(seat)
    if type(seat) is not int or seat not in range(match.game.seats):
        raise UsageError(f"The seats are 0 to {match.game.seats - 1}, not {brief(seat)}.")
    return seat


def _bots_place(name: object) -> Place:
    if not isinstance(name, str | None):
        raise UsageError(
            f"A bot is given by its name, so that it can be saved, not {brief(name)}. "
            "Name your own in own_bots."
        )
    return Place(person=False, bot=name)


keep_old_names(__name__)
