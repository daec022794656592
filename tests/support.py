"""What many tests share."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest
from hypothesis import strategies as st

from tabletop_rules import CHANCE, IllegalEvent, Match, bots
from tabletop_rules.machines import black_cat as bc
from tabletop_rules.machines import blame_the_cat as btc
from tabletop_rules.variants.black_cat import ExtraCheese, FewerHats, MovedHats, PlayOff
from tabletop_rules.variants.blame_the_cat import OneWayTrade, Reshuffle, SixEach, TurnLimit

ROOT = Path(__file__).parents[1]
CASES = ROOT / "tests" / "cases"
ROW = ("large_cheese", "small_cheese", "chocolate", "bacon", "black_cat")


def _some_of(*variants):
    picks = st.tuples(*[st.none() | variant for variant in variants])
    return picks.map(lambda picked: [variant for variant in picked if variant])


def black_cats(*more):
    variants = _some_of(
        st.builds(MovedHats, st.integers(1, 3)),
        st.builds(FewerHats, st.integers(3, 4)),
        st.just(PlayOff()),
        st.just(ExtraCheese()),
    )
    return st.builds(bc.BlackCat, st.integers(3, 9), variants.map(lambda some: [*some, *more]))


def blame_the_cats():
    variants = _some_of(
        st.just(SixEach()),
        st.just(Reshuffle()),
        st.just(OneWayTrade()),
        st.builds(TurnLimit, st.integers(1, 150)),
    )
    return st.builds(btc.BlameTheCat, variants=variants)


def case(name, at=None):
    match = Match.loads((CASES / f"{name}.json").read_bytes(), auto_chance=False)
    return match if at is None else match.fork(at)


def edited(record, /, **changes):
    return json.dumps({**json.loads(record), **changes})


def steps(match):
    """Each entry, with the states before and after it."""
    state = match.game.initial()
    for entry in match.entries:
        yield state, entry, (state := match.game.apply(state, entry.by, entry.event))


@contextmanager
def worked_out(game):
    """A list of the events whose guards and effect are run meanwhile, once for each time."""
    events = []

    def spied(take):
        def spy(state, seat, event, parts):
            events.append(event)
            return take(state, seat, event, parts)

        return spy

    with pytest.MonkeyPatch.context() as patch:
        for phase in game._phases.values():
            for kind, take in phase.takes.items():
                patch.setitem(phase.takes, kind, spied(take))
        yield events


def played_out(game, seed=0, max_events=2000):
    match = Match(game, seed=seed)
    bots.play_out(match, [bots.random] * game.seats, Random(seed), max_events)
    return match


def refused(match, seat, event):
    """The rule that refuses an event, which must change nothing."""
    before = match.state, match.dumps(), match.prompt
    with pytest.raises(IllegalEvent) as caught:
        match.play(seat, event)
    assert (match.state, match.dumps(), match.prompt) == before
    assert event not in match.legal(seat)
    return caught.value.rule


def python(*arguments, **options):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)


def laid_out(seats=3, *variants, row=ROW, **options):
    match = Match(bc.BlackCat(seats, variants), **options)
    match.play(0, bc.LayOut(row))
    return match


def ask_for_bacon(match):
    """Open a round, and return the hats that are right, wrong and the black cat's."""
    match.play(0, bc.Cover())
    while match.view().moves_left:
        match.play(0, match.legal(0)[0])
    match.play(0, bc.Ask("bacon"))
    row = match.view(0).row
    wrong = next(hat for hat, item in enumerate(row) if item not in ("bacon", "black_cat"))
    return {"R": row.index("bacon"), "W": wrong, "C": row.index("black_cat")}


def rounds(match, *plans):
    """Play rounds such as "2R 1W 3C": who arrives, in order, at the Right, a Wrong or Cat's hat."""
    for plan in plans:
        hats = ask_for_bacon(match)
        for seat, hat in plan.split():
            match.play(int(seat), bc.Run(hats[hat]))
        match.play(0, bc.Lift())
    return match


def racing(seats=3, *variants, **options):
    match = laid_out(seats, *variants, **options)
    ask_for_bacon(match)
    return match


def dealt(*hands, variants=(), hidden="KS", aces="AC AD AS AH"):
    """A game of Blame the Cat! with those hands. By default seat 3 is the Cat."""
    match = Match(btc.BlameTheCat(variants=variants), auto_chance=False)
    kept = [*" ".join(hands).split(), hidden]
    while match.view().phase == "setting_aside":
        match.play(CHANCE, [e for e in match.legal(CHANCE) if e.card not in kept][-1])
    match.play(CHANCE, btc.Hide(hidden))
    for ace in aces.split():
        match.play(CHANCE, btc.Cast(ace))
    for card in kept[:-1]:
        match.play(CHANCE, btc.Deal(card))
    return match


def draw(match, card=None):
    match.play(match.to_act[0], btc.Draw())
    match.play(CHANCE, btc.TopCard(card) if card else match.legal(CHANCE)[0])


def write_catalog(folder, code, translations):
    import catalogs  # Babel is not in every environment that runs tests.
    from babel.messages import Catalog

    messages = Catalog(fuzzy=False)
    for (context, id), words in translations.items():
        messages.add(id, words, context=context)
    (folder / code / "LC_MESSAGES").mkdir(parents=True)
    (folder / code / "LC_MESSAGES" / "any.mo").write_bytes(catalogs.compiled(messages))
