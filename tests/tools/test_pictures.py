"""Pictures as SVG, and replays."""

import json
import re
from xml.etree import ElementTree

import pytest
from own_views.kuhn import KuhnPoker
from support import CASES, ROW, case, dealt, draw, laid_out, played_out, racing

from tabletop_rules import Match, UsageError, create, pictures
from tabletop_rules.core import Artist, ChartError, Picture, Piece, lettering
from tabletop_rules.machines.black_cat import BlackCat, Cover, Run
from tabletop_rules.machines.blame_the_cat import Draw, Give
from tabletop_rules.pictures import _replay
from tabletop_rules.verify.testing import check_game

NAMES = sorted(path.stem for path in CASES.glob("*.json") if path.stem != "expected")
HANDS = ["2C 3C", "2D 3D", "2S 3S", "2H 3H 4H 5H"]


def pieces(match, seat=None):
    root = ElementTree.fromstring(pictures.svg(match, seat))
    return {each.get("data-piece"): each for each in root if each.get("data-piece")}


def replayed(match, **options):
    page = pictures.replay(match, **options)
    return json.loads(re.search(r'id="replay">(.*?)</script>', page)[1])


@pytest.mark.parametrize("name", NAMES)
def test_every_case_is_drawn_for_every_seat_with_no_emoji_or_outside_file(name):
    match = case(name)
    for seat in (None, *range(match.game.seats)):
        assert len(pieces(match, seat)) > 5
        assert not re.search("href|url\\(|[\u2600-\U0010ffff]", pictures.svg(match, seat))


def test_a_covered_row_is_drawn_for_the_cat_alone():
    one, other = laid_out(), laid_out(row=ROW[::-1])
    assert pictures.svg(one, 1) != pictures.svg(other, 1)
    for match in (one, other):
        match.play(0, Cover())
    same = [pictures.svg(one, seat) == pictures.svg(other, seat) for seat in (None, 0, 1)]
    assert same == [True, False, True]


def test_the_first_mouse_sits_on_a_hat_and_the_next_in_front():
    match = racing(4)
    for seat in (2, 1):
        match.play(seat, Run(3))
    drawn = pieces(match)
    first, hat, second = [
        [float(n) for n in re.findall(r"[\d.]+", drawn[id].get("transform"))]
        for id in ("mouse-2", "hat-at-3", "mouse-1")
    ]
    assert first[0] == hat[0] == second[0]
    assert first[1] < hat[1] < second[1]


def test_no_two_mice_differ_by_colour_alone():
    emblems = [BlackCat.artist.emblem(seat) for seat in range(1, 9)]
    assert len({re.sub("#[0-9a-f]+", "", emblem) for emblem in emblems}) == 8


def test_a_seat_sees_its_own_cards_and_the_hidden_one_is_turned_at_the_end():
    match = dealt(*HANDS)
    assert {id for id in pieces(match, 1) if id.startswith("card-")} == {
        f"card-{card}" for card in HANDS[1].split()
    }
    assert [id for id in pieces(match) if "card-" in id or id == "turned-over"] == []
    assert "turned-over" in pieces(case("solved"))


def test_the_cat_meows_when_it_has_moved():
    match = dealt(*HANDS)
    for _ in range(3):
        draw(match)
    assert not any("meow" in id for id in pieces(match))
    match.play(3, Give(1, "2H"))
    assert any("meow" in id for id in pieces(match))


def test_a_notebook_shows_the_spectators_picture():
    match = dealt(*HANDS)
    assert match._repr_svg_() == pictures.svg(match) != pictures.svg(match, 0)


def test_a_view_of_the_games_own_is_drawn_from_its_fields():
    match = Match(KuhnPoker(), seed=1)
    assert list(pieces(match, 0)["at-card"].itertext()) == ["Card", match.view(0).card]


def test_a_name_is_text_in_a_picture_and_a_replay():
    name = "</script><b>&\"'"
    match = laid_out(players=["Cat", name, "Bo"])
    assert name[:6] in "".join(pieces(match)["home-1"].itertext())
    assert "<b>" not in pictures.replay(match)
    assert name in replayed(match)["viewers"]


def test_lettering_is_cut_to_fit():
    assert ">WWW…<" in lettering("W" * 30, 0, 0, size=10, width=25)


def test_a_wrong_match_or_seat_is_refused():
    for make in (pictures.svg, pictures.replay):
        for arguments in ([BlackCat()], [laid_out(), 3]):
            with pytest.raises(UsageError):
                make(*arguments)


def test_a_picture_needs_distinct_ids_and_pieces_that_can_be_touched():
    piece = Piece("a", "", 0, 0)
    with pytest.raises(ChartError, match="same id"):
        Picture(1, 1, [piece, piece])
    with pytest.raises(ChartError, match="label and a size"):
        Picture(1, 1, [piece], ties={Draw(): ["a"]})


def reasons(data, viewer=0):
    """Each step's sentences, and why."""
    return [
        (" ".join(step["told"]), " ".join(data["stock"][each] for each in step["why"]))
        for step in data["seen"][viewer]
    ]


def test_each_step_of_a_replay_says_why_by_the_numbers_in_force():
    match = played_out(create("black-cat", 5, ["moved-hats=1"]))
    steps = reasons(replayed(match))[1:]
    assert all(told and why for told, why in steps)
    assert {why.partition(" each")[0] for told, why in steps if "moves to" in told} == {
        "The cat slides 1 hat"
    }
    assert all("costs" in why for told, why in steps if "loses" in told)
    assert all("right hat wins" in why for told, why in steps if "gets" in told)


def test_a_replay_opens_as_a_seat_past_the_deal_in_its_language_with_no_code_of_a_card():
    match = case("solved")
    data = replayed(match, seat=2, language="de")
    assert data["viewers"][data["opensAs"]] == "Süd"
    first = next(at for at, entry in enumerate(match.entries) if isinstance(entry.by, int))
    assert {seen[0]["entry"] for seen in data["seen"]} == {first}
    assert "Schuldmarke 3 von 3" in reasons(data)[-1][1]
    english = replayed(match)
    views = [english["stock"][step["view"]] for seen in english["seen"] for step in seen]
    assert not re.search(r"\b(10|[2-9JQK])[CDHS]\b", str([views, reasons(english)]))


def test_a_game_with_no_reasons_of_its_own_gives_the_rules_that_a_step_cites():
    match = played_out(KuhnPoker())
    assert all(
        any(rule in why for rule in match.game.chart.rulebook.values())
        for _, why in reasons(replayed(match))[1:]
    )


def test_a_replay_can_be_empty_and_a_long_one_keeps_its_end(monkeypatch):
    assert [len(seen) for seen in replayed(Match(BlackCat(3)))["seen"]] == [1] * 4
    monkeypatch.setattr(_replay, "MOST_STEPS", 3)
    match = case("solved")
    entries = [step["entry"] for step in replayed(match)["seen"][0]]
    assert (entries[0], entries[-1]) == (len(match.entries) - 3, len(match.entries))


def drawing(make):
    class Drawer(Artist):
        def picture(self, scene, feed, legal):
            return make(scene)

    return Drawer()


@pytest.mark.slow
def test_the_kit_catches_a_picture_that_looks_past_the_view():
    class Peeking(KuhnPoker):
        artist = drawing(lambda scene: Picture(1, 1, [Piece(str(latest[0]), "", 0, 0)]))

        def make_view(self, state, seat):
            latest[0] = state.table.cards
            return super().make_view(state, seat)

    latest = [None]
    with pytest.raises(AssertionError, match=r"picture for .* differs in a disguise"):
        check_game(Peeking())


def test_the_kit_catches_a_name_that_is_not_text():
    class Careless(KuhnPoker):
        artist = drawing(
            lambda s: Picture(1, 1, [Piece("a", f"<text>{s.players[0]}</text>", 0, 0)])
        )

    with pytest.raises(AssertionError, match="lettering"):
        check_game(Careless())
