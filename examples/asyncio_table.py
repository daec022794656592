"""A live table on asyncio: people on queues, and bots in the other seats."""

import asyncio
import random

from tabletop_rules import Match, Snapshot, TabletopError, create, text
from tabletop_rules.core import Event, Outcome, SomeGame, View
from tabletop_rules.live import Referee, Stage

Moves = asyncio.Queue[tuple[int, Event, str]]  # A seat, its event, and the prompt that it answers.
Screen = asyncio.Queue[Snapshot[Event, View, Outcome] | TabletopError]


async def run_table(referee: Referee[SomeGame], moves: Moves, screens: dict[int, Screen]) -> None:
    now, cursors = asyncio.get_running_loop().time, dict.fromkeys(screens, 0)
    while True:
        referee.advance(now())
        for seat, screen in screens.items():
            page = referee.snapshot(seat, since=cursors[seat])
            cursors[seat] = page.cursor
            screen.put_nowait(page)
        if referee.stage is Stage.OVER:
            return
        try:
            async with asyncio.timeout_at(referee.due):
                seat, event, prompt = await moves.get()
            referee.submit(seat, event, now(), prompt=prompt)
        except TimeoutError:
            pass
        except TabletopError as refusal:
            screens[seat].put_nowait(refusal)


async def person(match: Match[SomeGame], seat: int, moves: Moves, screen: Screen) -> None:
    """In an app this is a socket. Here it prints what seat 1 sees, and guesses."""
    answered = None
    while True:
        page = await screen.get()
        if isinstance(page, TabletopError):
            print(page)
            continue
        for report in page.feed if seat == 1 else ():
            print(text.describe(match, report))
        if page.outcome:
            return
        if page.legal and page.prompt != answered:
            answered = page.prompt
            await moves.put((seat, random.choice(page.legal), page.prompt))


async def main() -> None:
    match = Match(create("black-cat", seats=4), players=["Cat", "Ann", "Bo", "Whiskers"])
    now = asyncio.get_running_loop().time()
    # Real people need a pace of a second or more.
    referee = Referee(match, bots={0: "sensible", 3: "hard"}, now=now, deadline=30, pace=0.01)
    moves, screens = Moves(), {1: Screen(), 2: Screen()}
    people = [person(match, seat, moves, screen) for seat, screen in screens.items()]
    await asyncio.gather(run_table(referee, moves, screens), *people)


if __name__ == "__main__":
    asyncio.run(main())
