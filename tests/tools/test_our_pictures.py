"""What the pictures of our two games make plain."""

from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import case, dealt, draw, racing

from tabletop_rules import Match, text
from tabletop_rules.core import Scene, name_tags
from tabletop_rules.core._game.artist import text_width
from tabletop_rules.machines.black_cat import Lift, Lifted, Paid, Run
from tabletop_rules.machines.blame_the_cat import Accuse, Give, Trade

HANDS = ["2C 3C", "2D 3D", "2S 3S", "2H 3H 4H 5H"]


def pieces(match, seat=None):
    legal = match.legal(seat) if seat in match.to_act else ()
    picture = match.game.artist.picture(text.scene(match, seat), match.feed(seat), legal)
    return {piece.id: piece for piece in picture.pieces}


def while_lifting(match):
    """Each report of each lifting but its last, with the picture that is on show."""
    feed = []
    now = text.scene(match)
    for step in match.steps():
        view = match.game.view(step.before, None)
        scene = Scene(view, now.players, rules=now.rules, language=now.language)
        for report in match.game.reports_of(step, None):
            feed.append(report)
            if isinstance(report, Lifted | Paid):
                yield report, view, match.game.artist.picture(scene, feed, ())


def test_the_cat_says_so_in_just_those_rounds_in_which_it_cannot_pay_the_whole_prize():
    match = case("supply-runs-short")
    sorry = {v.round for _, v, picture in while_lifting(match) if "plate is empty" in picture.aloud}
    short = set()
    for step in match.steps():
        before, after = step.before.table, step.after.table
        if isinstance(step.event, Lift):
            right = [run.seat for run in before.runs if before.row[run.hat] is before.asked]
            paid = sum(after.cheese[seat] - before.cheese[seat] for seat in right)
            if right and paid < before.rounds_played + len(right):
                short.add(before.rounds_played + 1)
    assert sorry == short != set()


def test_the_first_mouses_prize_is_captioned_and_a_play_off_is_named_in_its_place():
    shown = {
        (view.round, piece.label)
        for _, view, picture in while_lifting(case("play-off"))
        for piece in picture.pieces
        if piece.id in ("prize", "play-off")
    }
    prizes = {(n, f"The first mouse at the right hat wins {n}") for n in (1, 2, 3, 4)}
    assert shown == {*prizes, (5, "Play-off")}


@pytest.mark.parametrize("count", range(3, 9))
def test_no_mouse_before_a_hat_hides_another_or_strays_to_the_next(count):
    match = racing(9)
    for seat in range(1, count + 1):
        match.play(seat, Run(2))
    mice = [pieces(match)[f"mouse-{seat}"] for seat in range(2, count + 1)]
    scale = float(mice[0].art.partition("scale(")[2].partition(")")[0])
    for one, other in combinations(mice, 2):
        assert abs(one.x - other.x) >= 72 * scale or abs(one.y - other.y) >= 90 * scale
    assert max(abs(mouse.x - 360) + 36 * scale for mouse in mice) <= 69


def test_the_cat_covers_and_lifts_by_a_picture():
    match = racing()
    for seat in (1, 2):
        match.play(seat, Run(0))
    assert pieces(match, 0)["lift"].label == "Hats off"
    match.play(0, Lift())
    assert pieces(match, 0)["cover"].label == "Hats on"


def test_a_button_says_who_is_blamed_and_warns_if_that_is_yourself():
    match = dealt(*HANDS)
    events = [Accuse(("2C", "3C")), Accuse(("2S", "3S")), Trade(1, "2C")]
    scene = text.scene(match, 0)
    assert [match.game.words.deed(event, scene) for event in events] == [
        "Careful: clubs is your suit! Blame yourself",
        "Blame South, who owns spades",
        "Trade the 2 of clubs with East",
    ]


def test_a_watcher_is_not_told_that_they_were_right():
    match = case("solved")
    assert "You" not in text.describe(match, match.outcome)


def test_a_player_is_reminded_of_the_cards_that_she_has_seen_and_of_no_other():
    match = dealt(*HANDS)
    for _ in range(3):
        draw(match)
    match.play(3, Give(0, "2H"))
    seen = {seat: pieces(match, seat)["seen-hearts"].label for seat in (None, 0, 1, 3)}
    assert seen[None] == "Seen of hearts: none"
    assert ("2 of hearts" in seen[0], "2 of hearts" in seen[1]) == (True, False)
    assert seen[3].count("of hearts") == 5  # The card that it has given away is among them.
    meow = next(piece for id, piece in pieces(match, 1).items() if id.startswith("meow"))
    cards = [piece for id, piece in pieces(match, 1).items() if id.startswith(("card", "moved"))]
    assert all(abs(card.y - meow.y) > 47 or abs(card.x - meow.x) > 86 for card in cards)


def test_each_card_of_a_hand_of_nine_shows_its_whole_width():
    match = dealt(*HANDS)
    while len(match.view(0).hand) < 9:
        for _ in range(3):
            draw(match)
        match.play(3, Give(0, match.view(3).hand[0]))
    hand = [piece for piece in pieces(match, 0).values() if piece.loose]
    assert all(a.y != b.y or abs(a.x - b.x) >= 104 for a, b in combinations(hand, 2))


@given(
    st.sampled_from(["Maximiliane Katharina ", "Christopher Alexander", "田中さんのおばあちゃん"]),
    st.lists(st.sampled_from(["1", "2", "Jones", "Smith", "Müller", "Möller"]), unique=True),
    st.sampled_from([(24, 164), (28, 216), (25, 130)]),
)
def test_long_names_that_differ_at_the_end_are_told_apart(start, ends, room):
    names = tuple(start + end for end in ends)
    tags = name_tags(names, size=room[0], width=room[1])
    assert len(set(tags)) == len(names)
    assert all(text_width(tag, room[0]) <= room[1] + 0.01 for tag in tags)


def test_both_games_tell_long_names_apart():
    names = [f"Grandmother Margaret {number}" for number in range(4)]
    for match, id in [
        (racing(4, players=names), "home"),
        (Match(dealt(*HANDS).game, names), "seat"),
    ]:
        assert all(f"…{seat}<" in pieces(match)[f"{id}-{seat}"].art for seat in (1, 2, 3))


@pytest.mark.parametrize("line", ["card", "a card?", "card please", "card from east?", "ready"])
def test_a_buttons_own_words_make_no_talk_into_a_move(line):
    with pytest.raises(text.NotUnderstood):
        text.parse(dealt(*HANDS), 0, line)
