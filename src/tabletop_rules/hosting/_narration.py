"""Telling a room, and each person in it, what has happened and what they can do."""

from collections.abc import Sequence

from attrs import evolve

from .. import Match, text
from ..core import Ended, Report, SomeGame, State, Step, Table, listed
from ..live import Stage
from ._buttons import Choices
from ._messages import MAX_BUTTONS, Reply, joined
from ._outbox import BLANK, Letter
from ._visit import Visit


class Narrator:
    """Made before a move, so that it can tell afterwards what has changed."""

    def __init__(self, visit: Visit, before: State[Table]) -> None:
        self._visit, self._match, self._before = visit, visit.match, before
        players = enumerate(visit.room.players)
        self._people = {seat: each.user for seat, each in players if each.user and not each.left}

    def tell(self, steps: Sequence[Step[Table]], *, opens: bool) -> None:
        """Post the letters for new steps. If they `open` a decision, its clock awaits them."""
        match, game = self._match, self._match.game
        outbox = self._visit.room.outbox
        news: dict[int, list[Report]] = {seat: [] for seat in self._people}
        for step in steps:
            public = game.reports_of(step)
            for frame in _frames(public):
                outbox.post(_letter(match, frame, opens))
            for seat in news:
                seen = game.reports_of(step, seat)
                news[seat] += [report for report in seen if report not in public]

        known, secrets = self._secret_lines(self._before), self._secret_lines(match.state)
        asked = self._visit.referee.awaited
        choosing = [s for s in asked if any(event.secret_choice for event in match.legal(s))]
        for seat, user in self._people.items():
            prompted = opens and seat in choosing
            if prompted or news[seat] or secrets[seat] not in ("", known[seat]):
                outbox.forget(user)
                told = _letter(match, news[seat], opens and seat in asked)
                letter = Letter(joined(told.text, secrets[seat]), user, awaited=told.awaited)
                if told.lasting is not None:  # It is shown first, and the rest overwrites it.
                    outbox.post(evolve(told, user=user))
                    letter.text = secrets[seat] or BLANK
                if seat in choosing:
                    letter.text = joined(letter.text, f"Your move. {text.hint(match, seat)}")
                    letter.buttons = tuple(choices(self._visit, seat).buttons())
                outbox.post(letter)
        self._post_footer(asked, bool(choosing or any(secrets.values())), opens)

    def _post_footer(self, asked: Sequence[int], secrets: bool, opens: bool) -> None:
        visit, match, outbox = self._visit, self._match, self._visit.room.outbox
        awaited = opens or bool(outbox.room.footer and outbox.room.footer.awaited)
        outbox.room.footer = None
        if match.outcome:
            last, buttons = "", [visit.button("Rematch", "rematch")]
        elif asked:
            names = text.names(match)
            last = f"Waiting for {listed([names[seat] for seat in asked])}."
            events = {e: None for seat in asked for e in match.legal(seat) if not e.secret_choice}
            buttons = Choices(visit.row.number, match, list(events)).buttons(most=MAX_BUTTONS - 1)
            buttons += [visit.button("My hand", "look")] * secrets
        else:
            return
        status = joined(text.describe(match, match.view()), last) or "The game is over."
        outbox.set_footer(Letter(status, buttons=tuple(buttons), awaited=awaited))

    def _secret_lines(self, state: State[Table]) -> dict[int, str]:
        """For each person, the lines of their view that a spectator's lacks."""

        def lines(seat: int | None) -> list[str]:
            return text.describe(self._match, self._match.game.view(state, seat)).split("\n")

        public = lines(None)
        return {s: joined(*[line for line in lines(s) if line not in public]) for s in self._people}


def choices(visit: Visit, seat: int) -> Choices:
    return Choices(visit.row.number, visit.match, visit.match.legal(seat))


def look(visit: Visit, seat: int | None) -> Reply:
    """A seat's view, or a spectator's, and what it can do."""
    match = visit.match
    playing = visit.room.stage == "playing"
    if playing and visit.racing and visit.referee.stage is not Stage.OPEN:
        return Reply("Watch the table: the race has not begun.")
    view = text.describe(match, match.view(seat))
    if seat is None:
        return Reply(view or "There is nothing to see.")
    if not playing:
        return Reply(joined(view, "The game is over."), (visit.button("Rematch", "rematch"),), True)
    buttons = tuple(choices(visit, seat).buttons())
    return Reply(joined(view, text.hint(match, seat)), buttons, secret=True)


def _frames(reports: Sequence[Report]) -> list[list[Report]]:
    """One event's reports. A run of one fleeting kind is a frame, with what lies between them."""
    frames: list[list[Report]] = []
    for report in reports:
        begins = report.fleeting or isinstance(report, Ended)
        if not frames or (begins and type(report) is not type(frames[-1][0])):
            frames.append([])
        frames[-1].append(report)
    return frames


def _letter(match: Match[SomeGame], reports: Sequence[Report], awaited: bool) -> Letter:
    lines = [(report.fleeting, text.describe(match, report)) for report in reports]
    letter = Letter(joined(*[line for _, line in lines]), awaited=awaited)
    if any(fleeting for fleeting, _ in lines):
        letter.lasting = joined(*[line for fleeting, line in lines if not fleeting])
    return letter
