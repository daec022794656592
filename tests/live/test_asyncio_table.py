import asyncio

from asyncio_table import Moves, Screen, run_table

from tabletop_rules import IllegalEvent, Match, create
from tabletop_rules.live import Referee
from tabletop_rules.machines.blame_the_cat import Pass


def test_the_example_passes_refusals_back_and_outlasts_a_silent_person():
    async def run():
        match = Match(create("blame-the-cat", variants=["turn-limit=20"]), seed=1)
        now = asyncio.get_running_loop().time()
        referee = Referee(match, dict.fromkeys([0, 2, 3]), now=now, deadline=0.01, pace=0)
        moves, screen = Moves(), Screen()
        moves.put_nowait((1, Pass(), None))
        await run_table(referee, moves, {1: screen})
        return match, [screen.get_nowait() for _ in range(screen.qsize())]

    match, sent = asyncio.run(run())
    assert isinstance(sent.pop(1), IllegalEvent)
    assert tuple(report for page in sent for report in page.feed) == match.feed(1)
    assert sent[-1].outcome == match.outcome is not None
