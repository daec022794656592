"""What must hold in every game. Each check raises `Broken`, saying what does not."""

import json
import pickle
from collections.abc import Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import Any
from xml.etree import ElementTree

import attrs

from .. import text
from ..core import CHANCE, AnyGame, Event, IllegalEvent, Picture, Report, State
from ..core._errors import Unsupported
from ..core._frozen.values import Seat, fields_to_data, to_data
from ..match import Match
from ..pictures._drawing import picture_of
from ..records._definitions import known_reasons
from ..text._scenes import scene_of
from ._explore import broken_invariant
from ._refusals import judged, obstacles


class Broken(AssertionError):
    """A property does not hold."""


def _require(holds: object, problem: str) -> None:
    if not holds:
        raise Broken(problem)


def check_state(game: AnyGame, state: State[Any]) -> None:
    """The invariants hold, and the game either goes on or has a sound ending."""
    if problem := broken_invariant(game, state):
        raise Broken(problem)
    acting = game.to_act(state)
    outcome = game.outcome(state)
    seats = [seat for seat in range(game.seats) if seat in acting]
    _require(acting in ((CHANCE,), tuple(seats)), "to_act is not chance alone, or seats ascending")
    phase = game.chart.phases[state.phase]
    several = f"Several act outside a race, in '{state.phase}'. Give it race=True or sealed=True"
    _require(len(acting) < 2 or phase.race or phase.sealed, several)
    _require(acting or outcome, f"The game is stuck: nobody may act in '{state.phase}'")
    for seat in acting:
        if not game.legal(state, seat):
            raise Broken(
                f"The game is stuck: a seat to act has no legal event{_why(game, state, seat)}"
            )
    if acting == (CHANCE,):
        _require(sum(p for _, p in game.odds(state)) == 1, "The odds do not sum to 1")
    if outcome:
        winners = tuple(seat for seat in range(game.seats) if seat in outcome.winners)
        _require(outcome.winners == winners, "The winners are not seats, ascending")
        reasons = known_reasons(game)
        _require(not reasons or outcome.reason in reasons, f"reasons lacks '{outcome.reason}'")
        low, high = game.payoff_bounds
        payoffs = game.payoffs(state)
        _require(len(payoffs) == game.seats, "There is not one payoff for each seat")
        _require(all(low <= payoff <= high for payoff in payoffs), "A payoff is out of bounds")
        total = game.payoff_sum
        _require(total is None or abs(sum(payoffs) - total) < 1e-9, "payoff_sum is wrong")


def _why(game: AnyGame, state: State[Any], seat: Seat) -> str:
    rows = [row for row in game._phases[state.phase].rows.values() if not row.bar]
    return "".join(
        f". In the row '{row}', all is refused by "
        + " or ".join(f"'{guard.name}' ({guard.rule})" for guard in guards)
        for row in rows
        if (guards := obstacles(game, state, seat, row))
    )


def check_legal(game: AnyGame, state: State[Any], others: Iterable[Event]) -> None:
    """`legal` is exactly what `apply` accepts, and the `transitions` machine agrees with it."""
    acting = game.to_act(state)
    idle = [seat for seat in (CHANCE, *range(game.seats)) if seat not in acting]
    for seat in (*acting[:2], *idle[:2]):
        legal = game.legal(state, seat)
        _require(len(set(legal)) == len(legal), "An event is listed twice as legal")
        for event in legal:
            if game.check(state, seat, event):
                raise Broken(f"The legal event {event} is refused")
        for event in (*legal[:2], *others):
            result = _result(game.apply, state, seat, event)
            _require(result == _result(game.trigger, state, seat, event), "The machine disagrees")
            if isinstance(result, State):
                _require(event in legal, f"{event} is accepted, but not listed as legal")
            else:
                _require(result[0] in game.chart.rulebook, "A refusal cites an unknown rule")


def _result(step: Any, state: State[Any], seat: Seat, event: Event) -> Any:
    try:
        return step(state, seat, event)
    except IllegalEvent as refusal:
        return refusal.rule, refusal.text


def check_secrets(
    match: Match[AnyGame], seat: int | None, events: Sequence[Event], rng: Random
) -> None:
    """A seat cannot tell the state from a disguise of it, nor from a sample of what it saw."""
    game = match.game
    state = match.state

    def seen(state: State[Any]) -> dict[str, object]:
        view = fields_to_data(game.view(state, seat))
        refusals = [str(game.check(state, seat, e)) for e in events] if seat is not None else []
        return {
            **{f"the view's '{name}'": value for name, value in view.items()},
            "the view": game.view(state, seat),
            "which events are legal": game.legal(state, seat),
            "a refusal": refusals,
        }

    def compare(other: State[Any], problem: str, advice: str = "") -> None:
        real = seen(state)
        fake = seen(other)
        if real["the view's 'to_act'"] != fake["the view's 'to_act'"]:
            raise Broken(
                f"A secret leaks to {viewer_name(seat)}, in who acts in '{state.phase}'. Keep the "
                "turn in a Public field, and have the row that sets it reveal that"
            )
        _check_guards(game, state, other, seat)
        for what in real:
            if real[what] != fake.get(what):
                raise Broken(f"{problem} {viewer_name(seat)}, in {what}{advice}")

    compare(game.disguise(state, seat, rng), "A secret leaks to")
    try:
        sample = game.sample(match.view(seat), match.feed(seat), rng)
    except Unsupported:
        return  # The game has no `make_sample`, and is too large for the default search.
    _require(not broken_invariant(game, sample), "A sample breaks an invariant")
    advice = " (state that make_view leaves out must be filled in by make_sample)"
    compare(sample, "A sample does not look the same to", advice)


def _check_guards(game: AnyGame, state: State[Any], other: State[Any], seat: int | None) -> None:
    """Name the guard, if it tells apart two states that look the same to a seat."""
    if seat is None or game.legal(state, seat) == game.legal(other, seat):
        return
    if game.view(state, seat) != game.view(other, seat):
        return
    for row in game._phases[state.phase].rows.values():
        real, fake = (dict(judged(game, each, seat, row)) for each in (state, other))
        for event in [event for event in real if real[event] != fake.get(event, real[event])]:
            guard = real[event] or fake[event]
            assert guard
            raise Broken(
                f"A secret leaks to seat {seat}, in which events are legal: the guard "
                f"'{guard.name}' of the row '{row}' looks at what they have not seen. Allow the "
                "event, and let its effect find out"
            )


def check_picture(match: Match[AnyGame], seat: int | None, rng: Random) -> None:
    """A seat's picture is sound SVG, with names as text, and is the same for a disguise."""
    game = match.game
    state = match.state
    feed = match.feed(seat)

    def drawn(state: State[Any]) -> Picture:
        scene = scene_of(match, match._recalled(game.view(state, seat), feed), seat, "en")
        scene = attrs.evolve(scene, players=tuple(f"<'{n}&\"" for n in range(game.seats)))
        return picture_of(game, scene, feed, game.legal(state, seat))

    picture = drawn(state)
    disguise = game.disguise(state, seat, rng)
    _check_guards(game, state, disguise, seat)
    _require(
        drawn(disguise) == picture, f"The picture for {viewer_name(seat)} differs in a disguise"
    )
    _require(set(picture.ties) <= set(match.legal(seat)), "The picture ties an illegal event")
    for art in {game.artist.emblem(seat) or "", *[piece.art for piece in picture.pieces]}:
        _require(_is_xml(art), f"This is not SVG, or has a name without lettering(): {art[:200]}")


@lru_cache(maxsize=1024)
def _is_xml(art: str) -> bool:
    try:
        ElementTree.fromstring(f"<g>{art}</g>")
    except ElementTree.ParseError:
        return False
    return True


def viewer_name(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def check_symmetry(game: AnyGame, state: State[Any]) -> None:
    """A state and its canonical form have the same future, up to symmetry."""

    def future(state: State[Any]) -> object:
        steps = [(seat, e) for seat in game.to_act(state) for e in game.legal(state, seat)]
        after = {game.canonical(game.apply(state, *step)) for step in steps}
        return after, sorted(game.payoffs(state)), broken_invariant(game, state)

    form = game.canonical(state)
    if form != state:
        _require(game.canonical(form) == form, "The canonical form is not its own canonical form")
        _require(future(form) == future(state), "The canonical form has another future")


def check_values(match: Match[AnyGame], seat: int | None, reports: Sequence[Report]) -> None:
    """All that a seat gets is a frozen value with a form as data, and has words."""
    game = match.game
    legal = match.legal(seat)
    told = (match.view(seat), *reports)
    values = (*told, *legal[:3], match.outcome)
    hashed = {(match.state, values)}
    _require(pickle.loads(pickle.dumps(hashed)) == hashed, "A value changes when it is pickled")
    json.dumps(to_data(values), allow_nan=False)
    for report in reports:
        _require(type(report) in game.report_types, f"report_types lacks {type(report).__name__}")
    for thing in told:
        text.describe(match, thing)
    for event in legal[:1] + legal[-1:]:
        assert seat is not None
        _require(game.event_from_data(to_data(event)) == event, f"{event} changes as data")
        typed = " ".join(text.commands(match, [event])[0])
        _require(text.parse(match, seat, typed) == event, f"'{typed}' does not mean {event}")


def check_record(match: Match[AnyGame]) -> None:
    """Saving and loading changes nothing."""
    game = match.game
    saved = match.dumps()
    extra = [type(variant) for variant in game.variants]
    loaded = Match.loads(saved, game=type(game), extra=extra, auto_chance=False)
    same = (loaded.state, loaded.prompt, loaded.dumps()) == (match.state, match.prompt, saved)
    _require(same, "Saving and loading changes the match")
