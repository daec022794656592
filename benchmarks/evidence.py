"""The tables in `docs/rulings.md` and `docs/bots.md`. Name some of them to run only those."""

import sys
from collections.abc import Iterator
from pathlib import Path

from tabletop_rules import Match
from tabletop_rules.bots import simulate
from tabletop_rules.machines.black_cat import BlackCat, Lift
from tabletop_rules.machines.blame_the_cat import BlameTheCat, Suit
from tabletop_rules.variants.black_cat import ExtraCheese
from tabletop_rules.variants.blame_the_cat import SixEach

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from tic_tac_toe import TicTacToe


def ran_short(match: Match[BlackCat]) -> Iterator[str]:
    """The supply ran short if some lift would have paid the mice more with extra cheese."""
    own, rich = Match(match.game), Match(BlackCat(match.game.seats, [ExtraCheese()]))
    for entry in match.entries:
        own.play(entry.by, entry.event)
        rich.play(entry.by, entry.event)
        if isinstance(entry.event, Lift) and own.view().cheese[1:] != rich.view().cheese[1:]:
            yield "short"
            return


def verdicts(match: Match[BlameTheCat]) -> Iterator[str]:
    outcome, roles = match.outcome, match.view().roles
    assert outcome
    culprit = "Cat" if roles[outcome.culprit] is Suit.HEARTS else "human"
    yield culprit
    if outcome.reason == "solved":
        yield f"convicted {culprit}"


def supply() -> None:
    print("| Mice | `sensible` mice | `hard` mice |\n| --- | --- | --- |")
    for mice in range(2, 9):
        game = BlackCat(mice + 1)
        runs = [simulate(game, [bot], 1000, seed=1, tags=ran_short) for bot in ("sensible", "hard")]
        shares = [str(run.share(run.tags.get("short", 0))) for run in runs]
        print(f"| {mice} | {' | '.join(shares)} |", flush=True)


def convictions() -> None:
    print("| Set aside | A human did it | Human culprit convicted | Cat culprit convicted |")
    print("| --- | --- | --- | --- |")
    for title, variants in (("Six in all", []), ("Six of each", [SixEach()])):
        run = simulate(BlameTheCat(variants=variants), ["detective"], 2000, seed=1, tags=verdicts)
        counts = [run.tags.get(tag, 0) for tag in ("human", "convicted human", "convicted Cat")]
        print(f"| {title} | {' | '.join(str(run.share(n)) for n in counts)} |", flush=True)


def strength() -> None:
    print("| Seat 0 | The others | Games | Seat 0 wins | Solved |\n| --- | --- | --- | --- | --- |")
    for first, others, games in [
        ("random", "random", 2000),
        ("sensible", "random", 2000),
        ("sensible", "sensible", 2000),
        ("random", "sensible", 2000),
        ("detective", "sensible", 2000),
        ("detective", "detective", 2000),
    ]:
        run = simulate(BlameTheCat(), [first, *[others] * 3], games, seed=1)
        shares = f"{run.share(run.seats[0].wins)} | {run.share(run.reasons.get('solved', 0))}"
        print(f"| `{first}` | `{others}` | {games:,} | {shares} |", flush=True)


def targets() -> None:
    """The least that the bots must do. It fails if one falls short."""
    game = BlameTheCat()
    sensible = simulate(game, ["random", "random", "sensible", "random"], 400, seed=1)
    assert sensible.seats[2].wins >= 380
    assert 300 < simulate(game, ["random"], 400, seed=1).seats[2].wins < 340
    detectives = simulate(game, ["detective"], 2000, seed=1)
    assert detectives.reasons["solved"] >= 720
    assert not detectives.unfinished
    assert 70 < simulate(game, ["sensible"], 500, seed=1).reasons["solved"] < 120
    for seat, players in enumerate([["random", "search"], ["search", "random"]]):
        assert not simulate(TicTacToe(), players, 50, seed=1).seats[seat].wins
    print("The bots meet their targets.")


if __name__ == "__main__":
    for table in (supply, convictions, strength, targets):
        if table.__name__ in sys.argv[1:] or not sys.argv[1:]:
            table()
