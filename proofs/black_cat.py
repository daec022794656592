"""Prove Black Cat round by round, on its real chart, for every table that the box allows.

    python proofs/black_cat.py [--mice N] [--json]

A round is a shell game, a race and a lift. The first two are searched with the cheese replaced by
values that raise when used, so they are the same in every round. The lift is then played from every
opening that can occur, with the row and the hats replaced in the same way.
"""

import argparse
import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial
from itertools import combinations, permutations, product
from typing import Any, NamedTuple, NoReturn

from attrs import Factory, define, frozen

from tabletop_rules import Match
from tabletop_rules.core import Row, State, Variant, evolve
from tabletop_rules.machines.black_cat import (
    CAT,
    LIFTING,
    BlackCat,
    Find,
    Lift,
    Place,
    Rules,
    Run,
    Table,
)
from tabletop_rules.variants.black_cat import ExtraCheese, FewerHats, MovedHats, PlayOff

Variants = Sequence[Variant[Rules, Table]]
#: The supply, and then the mice's cheese in ascending order: mice are interchangeable.
Opening = tuple[int, ...]
#: What each mouse finds, in the order of arrival.
Race = tuple[tuple[int, Find], ...]

SHELLS = [
    [*hats, *moves]
    for hats in ([], [FewerHats(3)], [FewerHats(4)])
    for moves in ([], [MovedHats(1)], [MovedHats(3)])
]
PAYOUTS: list[Variants] = [[], [PlayOff()], [ExtraCheese()], [PlayOff(), ExtraCheese()]]


class Opaque:
    """It can be passed on, and nothing else."""

    def _used(self, *_: object) -> NoReturn:
        raise AssertionError("It depends on a value that the proof takes it not to use")

    __bool__ = __eq__ = __hash__ = _used


class Living(Opaque):
    """Some cheese."""

    def __bool__(self) -> bool:  # type: ignore[override]
        return True


class Hat(Opaque):
    def __init__(self, find: Find) -> None:
        self.find = find


@frozen
class Unseen(Table):
    """A table of which only what each hat hides can be known."""

    def find(self, hat: Any) -> Find:
        found: Find = hat.find
        return found


class Violation(NamedTuple):
    problem: str
    record: str


@define
class Proof:
    """One game's lifts. `openings` has those of each round, with a way to get there."""

    game: BlackCat
    openings: list[dict[Opening, tuple[Race, ...]]] = Factory(list)
    endings: set[Opening] = Factory(set)
    lifts: int = 0
    violations: list[Violation] = Factory(list)


def check(game: BlackCat, state: State[Table]) -> None:
    for invariant in game.invariants:
        if not invariant(game.rules, state):
            raise AssertionError(f"The invariant '{invariant.__name__}' does not hold")


# The shell game and the race.


def search_round(game: BlackCat) -> tuple[int, list[Violation]]:
    """Every step from the start to the lift, blind. Gives their number, and any violation."""
    start = game.initial()
    ways: dict[object, tuple[Any, ...]] = {start: ()}
    queue, steps = [(start, ways[start])], 0
    for state, way in queue:
        try:
            check(game, state)
            for seat, event, after in _blind_steps(game, state):
                steps += 1
                if (key := _merged(after)) not in ways:
                    ways[key] = (*way, (seat, event))
                    queue.append((after, ways[key]))
        except Exception as error:
            match = Match(game, seed=0)
            for move in way:
                match.play(*move)
            return steps, [Violation(f"In '{state.phase}': {error}", match.dumps())]
    return steps, []


def _blind_steps(game: BlackCat, state: State[Table]) -> Iterator[tuple[Any, Any, State[Table]]]:
    if state.phase == LIFTING.name:
        return
    real: dict[str, Any] = {"cheese": state.table.cheese, "rounds_played": 0}
    if state.table.waiting:
        real |= {"row": state.table.row, "asked": state.table.asked}
    blinds = (
        _at_the_question(game) if state.phase == "asking" else [{key: Opaque() for key in real}]
    )
    for blind in blinds:
        before = State(state.phase, evolve(state.table, **blind))
        if not (acting := game.to_act(before)):
            raise AssertionError("Nobody may act")
        for seat in acting:
            if not (legal := game.legal(before, seat)):
                raise AssertionError("A seat that may act has no legal event")
            for event in legal:
                after = game.apply(before, seat, event)
                if any(getattr(after.table, key) is not blind[key] for key in blind):
                    raise AssertionError(f"'{event.type}' changes the cheese, the round or the row")
                if state.phase == "asking" and after.table.waiting != before.table.mice():
                    raise AssertionError("The mice that run are not the living ones")
                yield seat, event, State(after.phase, evolve(after.table, **real))


def _at_the_question(game: BlackCat) -> Iterator[dict[str, Any]]:
    """Who runs depends on who is alive. A play-off's question is put with its lifts."""
    mice = game.seats - 1
    for played, alive in product(range(game.rules.rounds), range(1, mice + 1)):
        cheese = Living(), *[Living()] * alive, *[0] * (mice - alive)
        yield {"cheese": cheese, "rounds_played": played}


def _merged(state: State[Table]) -> object:
    """A race does not see the row, and its mice are interchangeable."""
    table = state.table
    if not (table.waiting or table.runs):
        return state
    return state.phase, len(table.waiting), tuple(sorted(place.hat for place in table.runs))


# The lifts.


def prove_lifts(game: BlackCat, executor: Executor) -> Proof:
    proof, first = Proof(game), game.initial().table.cheese
    openings: dict[Opening, tuple[Race, ...]] = {_sorted(first): ()}
    while openings and not proof.violations:
        played, following = len(proof.openings), dict[Opening, tuple[Race, ...]]()
        proof.openings.append(openings)
        results = executor.map(partial(_lifts, game, played), openings, chunksize=16)
        for way, (count, found, problem) in zip(openings.values(), results, strict=True):
            proof.lifts += count
            for (opening, is_over), race in found.items():
                if is_over:
                    proof.endings.add(opening)
                elif opening not in following:
                    following[opening] = (*way, race)
            if problem and not proof.violations:
                proof.violations.append(Violation(problem[0], _record(game, (*way, problem[1]))))
        openings = following
    return proof


def _lifts(
    game: BlackCat, played: int, opening: Opening
) -> tuple[int, dict[tuple[Opening, bool], Race], tuple[str, Race] | None]:
    """Every lift of one round: their number, a race for each result, and any problem."""
    real = _asked(game, played, opening).table
    hidden: dict[str, Any] = {"row": Opaque(), "asked": Opaque()}
    blank = Unseen(real.cheese, rounds_played=played, extras=real.extras, **hidden)
    numbers: dict[str, Any] = {"hats": Opaque(), "moves": Opaque()}
    rules, row = evolve(game.rules, **numbers), _lift_row(game)
    count, found, checked = 0, dict[tuple[Opening, bool], Race](), set[object]()
    runs: tuple[Place, ...] = ()

    def lift(right: Sequence[int], others: tuple[Place, ...]) -> Sequence[int]:
        nonlocal count, runs
        count += 1
        runs = (_place(right[0], Find.RIGHT, True), *map(_in_front, right[1:])) if right else ()
        runs += others
        before = evolve(blank, runs=runs)
        if not all(guard.test(rules, before, CAT, _LIFT) for guard in row.guards):
            raise AssertionError("The cat may not lift")
        table = row.effect(rules, before, CAT, _LIFT)
        phase = row.branch(rules, table).target
        if table.row is not blank.row or table.runs or table.rounds_played != played + 1:
            raise AssertionError("The lift changes the row, or does not end the round")
        if (key := (result := _sorted(table.cheese), phase.name, table.extras)) not in checked:
            checked.add(key)
            after = Table(table.cheese, real.row, table.rounds_played, extras=table.extras)
            check(game, State(phase.name, after))
            if (outcome := game.outcome(State(phase.name, after))) is None:
                if (phase.name, table.extras) != ("memorising", real.extras):
                    raise AssertionError("The lift opens no plain round")
            elif not set(outcome.winners) <= set(after.mice()):
                raise AssertionError("The cat or an eaten mouse wins")
            found.setdefault((result, phase.final), _race(runs))
        return table.cheese

    try:
        for right, others in _spreads(real.waiting, opening):
            for order in _firsts(right, opening):
                cheese = lift(order, others)
                if not cheese[CAT]:  # The supply may have run short.
                    for other in _other_orders(order, opening, cheese):
                        lift(other, others)
    except Exception as error:
        return count, found, (str(error), _race(runs))
    return count, found, None


_LIFT = Lift()


def _lift_row(game: BlackCat) -> Row[Rules, Table, Lift]:
    (row,) = [row for row in game.chart.rows if row.phase.name == LIFTING.name]
    return row


def _asked(game: BlackCat, played: int, opening: Opening) -> State[Table]:
    """The race of a round that opened so."""
    state = game.initial()
    state = State(state.phase, evolve(state.table, cheese=opening, rounds_played=played))
    while game.to_act(state) == (CAT,):
        state = game.apply(state, CAT, game.legal(state, CAT)[0])
    return state


def _spreads(
    runners: Sequence[int], cheese: Opening
) -> Iterator[tuple[list[int], tuple[Place, ...]]]:
    """Each way to share the mice out: those that are right, and the places of the others."""
    ways = []
    for bits in sorted({cheese[seat] for seat in runners}):
        alike = [seat for seat in runners if cheese[seat] == bits]
        cuts = [(a, b) for a in range(len(alike) + 1) for b in range(a, len(alike) + 1)]
        ways.append([(alike[:a], _wrong(alike[a:b], alike[b:])) for a, b in cuts])
    for mix in product(*ways):
        yield [seat for right, _ in mix for seat in right], sum([wrong for _, wrong in mix], ())


def _firsts(right: list[int], cheese: Opening) -> list[list[int]]:
    firsts = {cheese[seat]: seat for seat in right}.values()
    return [[first, *[seat for seat in right if seat != first]] for first in firsts] or [[]]


def _other_orders(order: list[int], before: Opening, after: Sequence[int]) -> Iterator[list[int]]:
    """If only the first few were paid, each other choice of those. If not so, every order."""
    paid, rest = [seat for seat in order if after[seat] > before[seat]], order[1:]
    if paid != order[: len(paid)]:
        yield from ([order[0], *each] for each in permutations(rest))
    elif 1 < len(paid) < len(order):
        picks = {tuple(before[s] for s in each): each for each in combinations(rest, len(paid) - 1)}
        for early in list(picks.values())[1:]:
            yield [order[0], *early, *[seat for seat in rest if seat not in early]]


@cache
def _place(seat: int, find: Find, on_top: bool | None = None) -> Place:
    """At a wrong hat, it must not matter which that is, or who sits on it."""
    hat: Any = Hat(find)
    unknown: Any = Opaque()
    return Place(seat, hat, unknown if on_top is None else on_top)


def _in_front(seat: int) -> Place:
    return _place(seat, Find.RIGHT, False)


def _wrong(at_food: Sequence[int], at_cat: Sequence[int]) -> tuple[Place, ...]:
    finds = [(seat, Find.WRONG_FOOD) for seat in at_food] + [(s, Find.BLACK_CAT) for s in at_cat]
    return tuple(_place(seat, find) for seat, find in finds)


def _race(runs: Sequence[Any]) -> Race:
    return tuple((place.seat, place.hat.find) for place in runs)


def _sorted(cheese: Sequence[int]) -> Opening:
    return cheese[CAT], *sorted(cheese[CAT + 1 :])


def _record(game: BlackCat, races: Sequence[Race]) -> str:
    """Those rounds as a real match. A race's seats are places in the order of cheese."""
    match = Match(game, seed=0)
    for number, race in enumerate(races, start=1):
        while match.to_act == (CAT,):
            match.play(CAT, match.legal(CAT)[0])
        table = match.state.table
        seats = [CAT, *sorted(range(1, game.seats), key=table.cheese.__getitem__)]
        hats = {table.find(hat): hat for hat in range(game.rules.hats)}
        for place, find in race:
            match.play(seats[place], Run(hats[find]))
        try:
            match.play(CAT, _LIFT)
        except Exception:
            assert number == len(races)  # The record then ends before the lift that raises.
    return match.dumps()


# All of it.


def prove(mice: int, executor: Executor, more: Variants = ()) -> dict[str, Any]:
    """Every mix of our variants for that many mice, each with `more`."""
    plain = BlackCat(mice + 1)
    for game in (BlackCat(mice + 1, shell) for shell in SHELLS):
        same_rules = evolve(game.rules, hats=plain.rules.hats, moves=plain.rules.moves)
        assert (same_rules, _lift_row(game)) == (plain.rules, _lift_row(plain))
    mixes = [BlackCat(mice + 1, [*a, *b, *more]) for a, b in product(SHELLS, PAYOUTS)]
    rounds = list(executor.map(search_round, mixes))
    proofs = [prove_lifts(BlackCat(mice + 1, [*each, *more]), executor) for each in PAYOUTS]
    violations = [each for _, found in rounds for each in found]
    violations += [each for proof in proofs for each in proof.violations]
    return {
        "mice": mice,
        **_counts(proofs[0]),
        "steps": sum(steps for steps, _ in rounds),
        "variants": {
            "+".join(variant.name for variant in variants): _counts(proof)
            for variants, proof in zip(PAYOUTS[1:], proofs[1:], strict=True)
        },
        "violations": [
            {"problem": problem, "record": json.loads(record)}
            for problem, record in dict(violations).items()
        ],
    }


def _counts(proof: Proof) -> dict[str, Any]:
    return {"openings": list(map(len, proof.openings)), "lifts": proof.lifts}


def _print(found: Mapping[str, Any]) -> None:
    lifts = found["lifts"] + sum(each["lifts"] for each in found["variants"].values())
    openings = ", ".join(f"{count:,}" for count in found["openings"])
    result = "violated" if found["violations"] else "proved"
    counts = f"{found['lifts']:,} | {lifts:,} | {found['steps']:,}"
    print(f"| {found['mice']} | {openings} | {counts} | {result} |", flush=True)
    for violation in found["violations"]:
        print(json.dumps(violation), file=sys.stderr)


def main() -> None:
    counts = [seats - 1 for seats in BlackCat.seat_range]
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--mice", type=int, choices=counts, help="By default, each in turn.")
    parser.add_argument("--json", action="store_true", help="Print a line of JSON for each.")
    arguments, violated = parser.parse_args(), False
    if not arguments.json:
        print("| Mice | Openings | Lifts | With variants | Other steps | Result |")
        print("| --- " * 6 + "|")
    with ProcessPoolExecutor() as executor:
        for mice in [arguments.mice] if arguments.mice else counts:
            found = prove(mice, executor)
            violated |= bool(found["violations"])
            if arguments.json:
                print(json.dumps(found), flush=True)
            else:
                _print(found)
    sys.exit(violated)


if __name__ == "__main__":
    main()
