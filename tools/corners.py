"""Write the conformance vectors for each variant's corners. Run it after a rule changes.

A corner is an event that is played, a position of some sort, or a refusal. Refusals differ by all
the guards that fail, so that their order counts, and by the number or list element that is wrong.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from pathlib import Path
from random import Random
from typing import Any

import attrs
import vectors

from tabletop_rules import CHANCE, Match, create, to_data
from tabletop_rules.core import AnyGame, Event, State
from tabletop_rules.verify._vectors import Attempt
from tabletop_rules.verify._walk import Tastes

FOLDER = Path(__file__).parents[1] / "conformance"
#: Each variant with each of its values, or with a low one and one that lets a game get anywhere.
SET_UPS = {
    "black-cat": "moved-hats=1 moved-hats=2 moved-hats=3 fewer-hats=3 fewer-hats=4 play-off "
    "extra-cheese",
    "blame-the-cat": "six-each reshuffle one-way-trade turn-limit=2 turn-limit=90",
}
GAMES, MOST_EVENTS = 1500, 130

Moves = Sequence[Attempt]


def position(game: AnyGame, state: State[Any]) -> object:
    """The phase, the types that are legal, and which piles that all can count are empty."""
    acting = game.to_act(state)
    kinds = {type(event) for seat in acting[:1] for event in game.legal(state, seat)}
    view = game.view(state)
    empty = [not getattr(view, name, True) for name in ("pile", "played")]
    outcome = game.outcome(state)
    return state.phase, frozenset(kinds), *empty, outcome and outcome.reason


def refusals(game: AnyGame, state: State[Any], known: Sequence[Event]) -> dict[object, Attempt]:
    """One refused attempt for each corner here. `known` has an event of each type."""
    found: dict[object, Attempt] = {}
    acting = game.to_act(state)
    for seat in (CHANCE, *range(game.seats)):
        legal = game.legal(state, seat)
        tried: list[tuple[object, Event]] = [(None, event) for event in known]
        for event in {type(each): each for each in legal}.values():
            tried += [(change, other) for change, other in _changed(event, game.seats)]
        for change, event in tried:
            if refusal := game.check(state, seat, event):
                why = refusal.rule, refusal.message_id, _failing(game, state, seat, event)
                is_due = seat in acting or not acting
                # Out of turn, an event of another phase's says nothing new.
                kind = type(event) if is_due or why[2] else None
                found.setdefault((state.phase, kind, change, why), (seat, event))
    return found


def _failing(game: AnyGame, state: State[Any], seat: Any, event: Event) -> tuple[str, ...]:
    guards = list(game.chart.phases[state.phase].why_not)
    if seat in game.to_act(state):
        row = game._runner.row(state.phase, event)
        guards = list(row.guards) if row else []
    failing = []
    for guard in guards:
        with suppress(LookupError, TypeError):  # It counts on an earlier guard.
            failing += [] if guard.test(game.rules, state.table, seat, event) else [guard.name]
    return tuple(failing)


def _changed(event: Event, seats: int) -> Iterator[tuple[object, Event]]:
    """Each number in and just out of every range, and each element of a list changed or gone."""
    for name, value in attrs.asdict(event, recurse=False).items():
        others: list[tuple[object, object]] = []
        if type(value) is int:
            others = [(number, number) for number in range(-1, max(seats, 5) + 1)]
        elif isinstance(value, Enum):
            others = [(None, member) for member in type(value)]
        elif isinstance(value, tuple):
            piece: Any = type(value[0])
            members = list(piece)
            others = [("shorter", value[:-1]), *[("longer", (*value, each)) for each in members]]
            for at in range(len(value)):
                others += [(at, (*value[:at], each, *value[at + 1 :])) for each in members]
        for change, other in others:
            with suppress(ValueError):
                changed: Event = attrs.evolve(event, **{name: other})
                if isinstance(other, tuple) and isinstance(change, int):
                    change = _odd_one(value, getattr(changed, name))  # Its class may sort it.
                yield (name, change), changed


def _odd_one(before: Sequence[object], after: Sequence[object]) -> int | None:
    new = [at for at, each in enumerate(after) if each not in before]
    return next(iter(new or [at for at, each in enumerate(after) if each != before[at]]), None)


def walks(game: AnyGame) -> list[Moves]:
    """The shortest way that was found to each sort of position, by each last event."""
    ways: dict[object, Moves] = {}
    for seed in range(GAMES):
        tastes = Tastes(game, Random(seed))
        state = game.initial()
        moves: list[Attempt] = []
        while True:
            last = type(moves[-1][1]) if moves else None
            sort = last, position(game, state), _excuses(game, state), _suits(game, state)
            if len(moves) < (len(ways[sort]) if sort in ways else MOST_EVENTS):
                ways[sort] = list(moves)
            if not game.to_act(state) or len(moves) == MOST_EVENTS:
                break
            moves.append(tastes.move(state))
            state = game.apply(state, *moves[-1])
    return sorted(ways.values(), key=len)


def _excuses(game: AnyGame, state: State[Any]) -> object:
    """Why each seat that waits may not play what another may."""
    acting = game.to_act(state)
    if not (acting and game.chart.phases[state.phase].why_not):
        return None
    event = game.legal(state, acting[0])[0]
    waiting = [seat for seat in range(game.seats) if seat not in acting]
    return frozenset(_failing(game, state, seat, event) for seat in waiting)


def _suits(game: AnyGame, state: State[Any]) -> object:
    """Whether the seat holds a card to spoil each end of an accusation with."""
    seat = next(iter(game.to_act(state)), None)
    lists = [e.cards for e in game.legal(state, seat) if e.type == "accuse"][-1:]
    hand: Any = state.table.hands[seat] if lists else ()
    return tuple((hand[0].suit != cards[0].suit, hand[-1].suit != cards[0].suit) for cards in lists)


def played(game: AnyGame, moves: Moves) -> Match[Any]:
    match = Match(game, auto_chance=False, seed=0)
    for move in moves:
        match.play(*move)
    return match


def covered(match: Match[Any]) -> set[object]:
    """The corners of a record, but for its refusals."""
    events = {(step.before.phase, type(step.event)) for step in match.steps()}
    return {*events, position(match.game, match.state)}


def cover(game: AnyGame) -> list[dict[str, Any]]:
    """Vectors for all the corners that were found. Each has as many new ones as can be."""
    matches = [played(game, moves) for moves in walks(game)]
    known = {type(e.event): e.event for match in matches for e in match.entries}
    bare = [kind() for kind in game.event_types.values() if not attrs.fields(kind)]
    examples = list({**known, **{type(event): event for event in bare}}.values())
    corners = [(match, refusals(game, match.state, examples), covered(match)) for match in matches]
    done: set[object] = set()
    made: list[dict[str, Any]] = []
    while True:
        match, refused, others = max(corners, key=lambda each: len({*each[1], *each[2]} - done))
        new = {*refused, *others} - done
        if not new:
            return made
        # A last resort is refused for what else is legal, so each position tries each bare event.
        acting = [(seat, event) for seat in match.to_act[:1] for event in bare]
        attempts = [each for corner, each in refused.items() if corner in new]
        attempts += [each for each in acting if game.check(match.state, *each)]
        made.append(_vector(match, list(dict.fromkeys(attempts))))
        done |= new


def _vector(match: Match[Any], attempts: Sequence[Attempt]) -> dict[str, Any]:
    record = json.loads(match.dumps())
    del record["seed"]
    tried = [{"by": to_data(seat), "event": to_data(event)} for seat, event in attempts]
    return {"record": record, "expect": {"views": {"spectator": None}, "refusals": tried}}


def main() -> None:
    for name, set_ups in SET_UPS.items():
        found: dict[str, list[dict[str, Any]]] = {}
        for variant in set_ups.split():
            game = create(name, 5 if name == "black-cat" else None, [variant])
            (rule,) = game.variants[0].rulebook
            found.setdefault(rule, []).extend(cover(game))
        for rule, made in found.items():
            path = FOLDER / name / f"{rule}-corners.json"
            text = vectors.refreshed(json.dumps({"rule": rule, "vectors": made}))
            path.write_text(text, "utf-8", newline="\n")
            print(f"{path.name}: {len(made)} vectors, {len(text) // 1000} kB", flush=True)


if __name__ == "__main__":
    main()
