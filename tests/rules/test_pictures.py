"""Black Cat's pictures. A hat's column is 14 cells wide, and a picture 9 lines high."""

import pytest
from support import ROW, laid_out, racing

from tabletop_rules import text
from tabletop_rules.machines.black_cat import Cover, Lift, Lifted, Move, Ran, Run
from tabletop_rules.variants.black_cat import FewerHats

COVERED = """


    _____         _____         _____
   |     |       |     |       |     |
  _|_____|_     _|_____|_     _|_____|_
      1             2             3

"""


def frames(match):
    return text.frames(match, match.feed())


def column(frame, hat):
    return [line[14 * hat : 14 * hat + 14].strip() for line in frame.picture.split("\n")]


def three_hats(*events):
    match = laid_out(3, FewerHats(3), row=ROW[2:])
    for event in events:
        match.play(0, event)
    return match


def test_the_open_row_is_shown_for_a_second_and_0_8_more_for_each_item():
    (frame,) = frames(three_hats())
    assert column(frame, 1) == ["", "", "", "~~~~~~~", "~~~~~~~", "bacon", "2", "", ""]
    assert frame.seconds == pytest.approx(3.4)


def test_the_covered_row_is_hats_over_their_numbers():
    (frame,) = frames(three_hats(Cover()))
    assert (frame.picture, frame.seconds) == (COVERED, 0.8)


@pytest.mark.parametrize(("hat", "to"), [(0, 2), (2, 1)])
def test_a_moved_hat_rises_travels_evenly_and_comes_down_as_the_others_close_up(hat, to):
    shown = frames(three_hats(Cover(), Move(hat, to)))
    steps = 4 + 3 * abs(to - hat)
    assert [frame.seconds for frame in shown] == [0.1, 0.35, *[0.06] * steps, 0.1, 0.5]

    crowns = [frame.picture.lstrip("\n").index("_") for frame in shown[:-1]]
    travel = [round(14 * (hat + (to - hat) * step / steps)) for step in range(1, steps + 1)]
    assert crowns == [4 + left for left in [14 * hat, 14 * hat, *travel, 14 * to]]

    def hats(frame):
        return [column(frame, place).index("_____") for place in range(3)]

    for frame, place, line in [(shown[0], hat, 2), (shown[1], hat, 0), (shown[-2], to, 2)]:
        assert hats(frame) == [line if other == place else 3 for other in range(3)]
    assert shown[-1].picture == COVERED


@pytest.mark.parametrize(
    ("mice", "in_front"),
    [(1, ["", ""]), (2, ["Violet", ""]), (3, ["Violet", "Red"]), (5, ["Violet", "and 3 more"])],
)
def test_the_first_mouse_is_drawn_on_its_hat_and_the_others_in_front(mice, in_front):
    match = racing(7)
    for seat in range(1, mice + 1):
        match.play(seat, Run(1))
    (frame,) = frames(match)
    assert column(frame, 1) == ["", "", "Green", "_____", "|     |", "_|_____|_", "2", *in_front]
    assert (column(frame, 0)[2], frame.seconds) == ("", 0)


def test_a_mouse_that_a_variant_lets_run_again_arrives_last():
    match = racing()
    feed = [*match.feed(), Ran(1, 0, True), Ran(2, 1, True), Ran(1, 1, False)]
    lines = column(text.frames(match, feed)[0], 1)
    assert (lines[2], lines[7]) == ("Violet", "Green")


def test_a_lifted_hat_shows_its_item_and_for_longer_if_a_mouse_chose_it():
    match = racing()
    for seat, event in [(1, Run(2)), (2, Run(2)), (0, Lift())]:
        match.play(seat, event)
    feed = match.feed()
    lifts = [at for at, report in enumerate(feed) if isinstance(report, Lifted)]
    shown = [frame for at in lifts for frame in text.frames(match, feed[: at + 1])]
    assert [frame.seconds for frame in shown] == [1.2, 0.3, 0.3, 0.3, 0.3]
    assert [column(shown[0], hat)[5] for hat in (1, 2)] == ["_|_____|_", "chocolate"]
    assert text.frames(match, feed[: lifts[0] + 2]) == ()  # A payment has no picture.


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("abcdefghijklmnop", "abcdefghijklm "),
        ("猫猫猫猫猫猫猫x", " 猫猫猫猫猫猫 "),
        ("Zoe\u0308y", "     Zoe\u0308y     "),
    ],
)
def test_a_name_is_centred_and_cut_by_its_width_on_a_screen(name, drawn):
    match = racing(players=["Cat", name, "Bo"])
    match.play(1, Run(0))
    match.play(2, Run(1))
    assert frames(match)[0].picture.split("\n")[2] == f"{drawn}      Bo"
