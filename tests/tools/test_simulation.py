"""What `simulate` gives a game's designer."""

import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest
from click.testing import CliRunner
from goofspiel import Goofspiel
from house_rule import SecondThoughts
from kuhn_poker import KuhnPoker

from tabletop_rules import CHANCE, Match, UsageError, bots
from tabletop_rules.cli import main
from tabletop_rules.machines.black_cat import BlackCat, Sensible
from tabletop_rules.machines.blame_the_cat import BlameTheCat
from tabletop_rules.variants.blame_the_cat import OneWayTrade, Reshuffle

ONE = {"seed": 1, "workers": 1}


def run(line, *more, status=0):
    result = CliRunner().invoke(main, ["simulate", "--workers=1", *line.split(), *map(str, more)])
    assert result.exit_code == status, result.output
    return result.output


@pytest.mark.parametrize(
    "game",
    [
        BlackCat(5),
        BlackCat(4, [SecondThoughts()]),
        BlameTheCat(variants=[Reshuffle(), OneWayTrade()]),
        Goofspiel(3, cards=4),
    ],
    ids=repr,
)
def test_the_quick_way_plays_and_tells_as_a_match_does(game):
    def spy(view, feed, legal, rng):
        calls.append((view, feed, legal))
        return rng.choice(legal)

    calls = []
    (row,) = bots.rows(game, [spy], 1, max_events=200, records=True, **ONE)
    match = Match(game, seed=row.seed)
    for entry in Match.loads(row.record, game=type(game), extra=[SecondThoughts]).entries:
        if entry.by is not CHANCE:
            seat = entry.by
            assert calls.pop(0) == (match.view(seat), match.feed(seat), match.legal(seat))
            match.play(seat, entry.event)
    assert (calls, match.dumps()) == ([], row.record)


def test_rows_are_the_games_that_are_counted_and_each_record_replays():
    rows = list(bots.rows(KuhnPoker(), ["random"], 20, records=True, **ONE))
    results = bots.simulate(KuhnPoker(), ["random"], 20, **ONE)
    assert [row.number for row in rows] == list(range(20))
    assert results.seats[0].payoff == sum(row.payoffs[0] for row in rows) / 20
    for row in rows:
        match = Match.loads(row.record, game=KuhnPoker)
        assert (match.outcome.winners, len(match.entries)) == (row.winners, row.events)
        assert Match(KuhnPoker(), seed=row.seed).entries == match.entries[:2]
    assert len(list(islice(bots.rows(KuhnPoker(), games=10**12, **ONE), 3))) == 3


def test_a_tag_that_is_a_string_is_one_tag():
    assert bots.simulate(KuhnPoker(), games=3, tags=lambda m: "solved", **ONE).tags == {"solved": 3}


def test_a_results_seed_repeats_it():
    results = bots.simulate(KuhnPoker(), games=50, workers=1)
    assert bots.simulate(KuhnPoker(), games=50, workers=1, seed=results.seed) == results


def test_wins_are_counted_by_role():
    cats = []

    def note_the_cat(match):
        cats.append(match.view().roles.index("hearts") in match.outcome.winners)
        return ()

    results = bots.simulate(BlameTheCat(), ["random"], 60, tags=note_the_cat, **ONE)
    cat, human = results.roles["cat"], results.roles["human"]
    assert (cat.seats, cat.wins) == (60, sum(cats))
    assert str(cat.share) == str(results.share(cat.wins))
    assert (human.seats, human.wins + cat.wins) == (180, sum(seat.wins for seat in results.seats))
    assert human.share.low < human.payoff == human.wins / 180 < human.share.high


def test_csv_keeps_text_as_text_and_leaves_an_unfinished_games_payoffs_blank():
    file, tags = io.StringIO(newline=""), ['=HYPERLINK("x")', "a,\nb"]
    bots.simulate(KuhnPoker(), games=9, tags=lambda match: tags, csv=file, max_events=4, **ONE)
    rows = list(csv.DictReader(io.StringIO(file.getvalue(), newline="")))
    assert len(rows) == 9
    assert {(row["finished"], row["tags"], row["payoff_0"] == "") for row in rows} == {
        ("1", '\'=HYPERLINK("x");a,\nb', False),
        ("0", "", True),
    }
    assert any(row["payoff_0"].startswith("-") or row["payoff_1"].startswith("-") for row in rows)


def test_a_comparison_finds_a_real_difference_and_none_between_equals():
    blind, sharp = Sensible(memory=0), Sensible(memory=1)
    both = bots.compare(BlackCat(), [blind], 40, second_bots=[blind, sharp, blind], **ONE)
    assert both.first == bots.simulate(BlackCat(), [blind], 40, **ONE)
    gain = both.shares["seat 1 wins"]
    assert gain.second == pytest.approx(both.second.seats[1].wins / 40)
    assert 0 < gain.low < gain.value == pytest.approx(gain.second - gain.first)
    assert both.means["seat 1 payoff"].value == pytest.approx(gain.value)
    same = bots.compare(BlackCat(), games=40, **ONE).shares["seat 1 wins"]
    assert same.low < same.value == 0 < same.high
    with pytest.raises(UsageError, match="second_game has 4 seats"):
        bots.compare(BlackCat(), second_game=BlackCat(4))


def test_the_command_prints_a_seed_that_repeats_it_with_roles_and_bars():
    said = run("blame-the-cat --games 20")
    assert said == run("blame-the-cat --games 20 --seed", said.split()[4])
    assert all(word in said for word in ("human", "Payoff", "███"))
    assert max(map(len, said.splitlines())) <= 80
    data = json.loads(run("black-cat --games 5 --seed 3 --variant moved-hats=1 --json"))
    assert (data["game"], data["seed"], list(data["roles"])) == ("black-cat", 3, ["cat", "mouse"])
    assert (data["variants"], data["seats"][0]["payoff"]) == (
        [{"name": "moved-hats", "count": 1}],
        0,
    )


def test_the_command_writes_csv_and_records_and_loses_no_file(tmp_path):
    table, folder = tmp_path / "games.csv", tmp_path / "records"
    run("black-cat --games 12 --csv", table, "--save", folder)
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert [row["number"] for row in rows] == list(map(str, range(12)))
    assert len(Match.loads((folder / "game-03.json").read_bytes()).entries) == int(
        rows[3]["events"]
    )
    assert "not empty" in run("black-cat --save", folder, status=2)
    run("black-cat --bots nobody --force --csv", table, status=2)
    assert len(table.read_text("utf-8").splitlines()) == 13
    assert sorted(path.name for path in tmp_path.iterdir()) == ["games.csv", "records"]


def test_the_command_compares_variants_or_bots():
    said = run("black-cat --games 30 --seed 1 --bots random --vs-bots hard,hard,random")
    assert next(line for line in said.splitlines() if "seat 1 wins" in line).strip().endswith("*")
    data = json.loads(run("black-cat --games 9 --variant play-off --vs-variant none --json"))
    assert (len(data["variants"]), data["second"]["variants"]) == (1, [])
    assert set(data["differences"]["means"]["events"]) == {
        "first",
        "second",
        "value",
        "low",
        "high",
    }


def test_windows_gets_no_more_workers_than_its_pool_takes(monkeypatch):
    sizes = []

    def pool(workers, **_):
        sizes.append(workers)
        return ThreadPoolExecutor(1)

    monkeypatch.setattr("tabletop_rules.bots._simulate.ProcessPoolExecutor", pool)
    monkeypatch.setattr("os.cpu_count", lambda: 128)
    for platform in ("linux", "win32"):
        with monkeypatch.context() as patch:
            patch.setattr("sys.platform", platform)
            assert bots.simulate(BlackCat(), games=2).games == 2
    assert sizes == [128, 61]
