import os
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from dask_simulation import simulate_on
from distributed import Client
from kuhn_poker import KuhnPoker
from support import case, dealt, laid_out, played_out
from tic_tac_toe import Mark, TicTacToe

from tabletop_rules import Match, bots
from tabletop_rules.bots import Search, simulate
from tabletop_rules.core import Report
from tabletop_rules.machines.black_cat import Ask, BlackCat, Cover, Run, Sensible, View
from tabletop_rules.machines.blame_the_cat import Accuse, BlameTheCat, Draw
from tabletop_rules.variants.black_cat import MovedHats


def shuffled(seed):
    """A race for the bacon after three random moves, and the right hat."""
    match, rng = laid_out(3, MovedHats(3)), Random(seed)
    match.play(0, Cover())
    for _ in range(3):
        match.play(0, rng.choice(match.legal(0)))
    match.play(0, Ask("bacon"))
    return match, Run(match.view(0).row.index("bacon"))


def test_a_bot_gets_its_view_feed_legal_events_and_own_generator():
    calls = []

    def spy(view, feed, legal, rng):
        calls.append((view, feed, rng))
        return legal[0]

    match = Match(BlackCat())
    bots.play_out(match, [spy] * 3, Random(0))
    assert match.outcome
    assert all(
        type(view) is View and all(isinstance(r, Report) for r in feed) for view, feed, _ in calls
    )
    assert (
        len({(view.seat, id(rng)) for view, _, rng in calls}) == len({id(c[2]) for c in calls}) == 3
    )


def test_a_sensible_mouse_is_right_as_far_as_its_memory_goes():
    def found(memory):
        races = [(shuffled(seed), Random(seed)) for seed in range(200)]
        return sum(
            bots.choose(Sensible(memory=memory), m, 1, rng) == hat for (m, hat), rng in races
        )

    assert found(0) < 80 < found(0.85) < found(1) == 200


def test_the_quicker_mouse_arrives_first():
    quick, slow = Sensible(memory=1, seconds=1), Sensible(memory=1, seconds=5)
    results = simulate(BlackCat(), [slow, slow, quick], 20, seed=1, workers=1)
    assert [seat.wins for seat in results.seats] == [0, 0, 20]


def test_sensible_accuses_the_other_who_is_nearest_to_guilt_and_never_itself():
    def choice(hand):
        match = dealt(hand, "5D 6D", "5S 6S", "2H 3H 4H 5H")
        return bots.choose(bots.create(match.game, "sensible"), match, 0, Random(0))

    assert (choice("2D 3D"), choice("2C 3C")) == (Accuse(("2D", "3D")), Draw())


def test_a_detective_gathers_evidence_before_it_accuses():
    match = dealt("2D 3D", "5D 6D", "5S 6S", "2H 3H 4H 5H")
    assert bots.choose(bots.create(match.game, "detective"), match, 0, Random(0)) == Draw()
    assert simulate(match.game, ["detective"], 10, seed=1, workers=1).unfinished == 0


def test_search_blocks_a_line_of_tic_tac_toe():
    match = Match(TicTacToe())
    for cell in (0, 4, 1):
        match.play(match.to_act[0], Mark(cell))
    assert bots.choose(bots.create(match.game, "search"), match, 1, Random(0)) == Mark(2)


@pytest.mark.parametrize("seed", range(10))
def test_search_finds_the_right_hat_from_its_feed(seed):
    match, right = shuffled(seed)
    assert bots.choose(bots.create(match.game, "search"), match, 1, Random(seed)) == right


def test_search_plays_games_with_secrets_and_never_folds_a_king():
    match = Match(KuhnPoker(), auto_chance=False)
    for pick in (0, 1, 1):  # J to seat 0, K to seat 1, and a bet.
        match.play(match.to_act[0], match.legal(match.to_act[0])[pick])
    assert bots.choose(Search(match.game, 50), match, 1, Random(0)).type == "bet"
    match = case("solved", 21)
    assert bots.choose(Search(match.game, 10), match, 0, Random(0)) in match.legal(0)


def test_one_seed_gives_one_result_whatever_does_the_work():
    def run(**options):
        return simulate(BlameTheCat(), ["sensible"], 60, **{"seed": 1, **options})

    with ThreadPoolExecutor(3) as threads:
        assert run(workers=1) == run(workers=2) == run(workers=5) == run(executor=threads)
    assert run(workers=1) != run(workers=1, seed=2)


def test_a_local_dask_cluster_gives_the_same_result():
    with Client(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        results = simulate_on(client, 40)
    assert results == simulate(BlameTheCat(), ["sensible"], 40, seed=1, workers=1)


def process_tag(match):
    return [str(os.getpid())]


def test_the_work_goes_to_other_processes_and_progress_is_told():
    done = []
    results = simulate(BlackCat(), games=40, workers=2, tags=process_tag, progress=done.append)
    assert str(os.getpid()) not in results.tags
    assert sum(results.tags.values()) == sum(results.lengths.values()) == done[-1] == 40
    assert done == sorted(set(done))


def test_only_a_few_batches_are_in_flight_however_many_games_there_are():
    class Counting(ThreadPoolExecutor):
        submitted = 0

        def submit(self, *arguments):
            self.submitted += 1
            return super().submit(*arguments)

    def give_up(done):
        raise KeyboardInterrupt

    with Counting(1) as pool, pytest.raises(KeyboardInterrupt):
        simulate(TicTacToe(), ["random"], 10**12, workers=1, executor=pool, progress=give_up)
    assert pool.submitted < 10


def test_a_game_that_hits_the_cap_is_unfinished_and_no_draw():
    def idler(view, feed, legal, rng):
        return Draw() if Draw() in legal else legal[0]

    results = simulate(BlameTheCat(), [idler], 5, seed=1, max_events=60, workers=1)
    assert (results.unfinished, results.reasons, results.lengths) == (5, {}, {})
    assert results.seats == (bots.SeatResult("idler", 0),) * 4
    assert len(played_out(BlackCat(), max_events=7).entries) == 7


def test_intervals_are_wilsons():
    results = bots.Results(100, 0, {}, (), {}, {})
    assert str(results.share(50)) == "50.0% (40.4% to 59.6%)"
    assert str(results.share(0)) == "0.0% (0.0% to 3.7%)"


@pytest.mark.parametrize(
    ("call", "why"),
    [
        (lambda: simulate(BlackCat(), ["detective"]), "sensible, easy, hard, random, search"),
        (lambda: simulate(BlackCat(), ["easy", "hard"]), "one for each of 3 seats"),
        (lambda: simulate(BlackCat(), [lambda *_: 0], workers=2), "pass workers=1"),
        (lambda: simulate(BlackCat(), games=0), "games is a whole number"),
        (lambda: simulate(BlackCat(), workers=0), "workers is a whole number"),
        (lambda: bots.create(BlackCat(), "search=0"), "from 1"),
        (lambda: bots.choose(bots.random, laid_out(), 1, Random()), "nothing to play"),
        (lambda: Sensible(memory=1.5), "memory"),
    ],
)
def test_a_wrong_argument_says_what_is_allowed(call, why):
    with pytest.raises(ValueError, match=why):
        call()
