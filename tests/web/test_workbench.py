"""The workbench, as an author has it: a process of its own, a file that is edited, and Chromium."""

import re
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
from playwright.sync_api import expect
from serving import Serve, eventually
from support import ROOT, python

pytestmark = pytest.mark.slow


@pytest.fixture
def file(tmp_path):
    python("-m", "tabletop_rules", "new", "my-game", cwd=tmp_path)
    return tmp_path / "my-game" / "my_game.py"


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


@contextmanager
def workbench(file, *options):
    command = [sys.executable, "-m", "tabletop_rules", "workbench", file, "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        url = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
        with httpx.Client(base_url=url, trust_env=False, timeout=60) as http:
            try:
                yield http
            finally:
                process.terminate()


def do(http, action, **values):
    return http.post("do", json={"action": action, **values}).json()


def dealt(http, *cards):
    """Seat 0 and seat 1 get those cards in turn."""
    do(http, "choose_chance", chooses=True), do(http, "restart")
    return [do(http, "play", by="chance", event={"type": "deal", "card": n}) for n in cards][-1]


def play(http, by, card):
    return do(http, "play", by=by, event={"type": "play", "card": card})


def test_an_author_deals_plays_on_a_screen_points_at_a_refusal_and_steps_back(file, person):
    ann = person({"viewport": {"width": 1440, "height": 900}})
    with workbench(file) as http:
        dealt(http, 5, 1, 6, 2, 7, 3, 8, 8)
        ann.page.goto(str(http.base_url))
        first, second = (ann.page.frame_locator("iframe").nth(seat) for seat in (0, 1))
        first.locator('[data-state="next"] .box').first.click(position={"x": 9, "y": 20})
        ann.page.wait_for_timeout(450)
        first.locator(".moves .main").click()
        expect(ann.page.locator(".chart .marked")).to_contain_text("just taken")
        expect(ann.page.locator('[data-part="to_beat"].marked')).to_contain_text("5")
        expect(ann.page.locator('[data-part="hand[1]"]')).to_contain_text("[1, 2, 3, 8]Player 2")
        second.locator("[data-refused] .box").first.hover(position={"x": 9, "y": 20})
        expect(ann.page.locator("#why")).to_contain_text("play 1 is refused by is_higher")
        ann.key("1-play 3").hover()
        expect(ann.page.locator("#why")).to_contain_text("C-2 In turn, play a higher card")
        expect(ann.page.locator(".refusing")).to_have_text("is_higher C-2")
        ann.choose("back", "0-play 7")
        expect(ann.page.locator(".line li").last).to_have_text("9. Player 1: play 7")
        ann.choose("finish")
        expect(second.locator(".verdict")).to_be_visible()
        ann.choose("to-9")
        expect(second.locator(".bar p")).to_have_text("Your move!")
        edit(file, "def drawer(", "def drawer((")
        expect(ann.page.locator(".problem")).to_contain_text("my_game.py, line ")
        ann.page.goto("about:blank")


def test_a_save_replays_as_far_as_is_legal_and_a_later_one_brings_the_rest_back(file):
    with workbench(file) as http:
        dealt(http, 5, 1, 6, 2, 7, 3, 8, 8), play(http, 0, 5), play(http, 1, 8)
        assert "C-2" in play(http, 0, 6)["notice"]
        edit(file, "play.card > table", "play.card + 2 > table")
        assert play(http, 0, 7)["at"] == 11
        edit(file, "play.card + 2 > table", "play.card + 1 > table")
        state = http.get("state").json()
        assert (state["at"], state["notice"][:27]) == (10, "Event 11 is no longer legal")
        edit(file, "play.card + 1 > table", "play.card + 3 > table")
        assert (http.get("state").json()["at"], do(http, "back")["at"]) == (11, 10)


def test_an_error_has_its_line_whether_it_comes_with_the_file_or_in_play(file):
    line = file.read_text().splitlines().index('    return "hand", table.turn') + 1
    edit(file, "from attrs", "import nothing_such\nfrom attrs")
    with workbench(file) as http:
        problem = http.get("state").json()["problem"]
        assert (problem["line"], problem["code"]) == (1, "import nothing_such")
        edit(file, "import nothing_such\n", "")
        edit(file, '"hand", table.turn', '"hand", table.tern')
        state = do(http, "play", by=0, event={"type": "draw"})
        assert (state["problem"]["line"], "tern" in state["problem"]["text"]) == (line, True)
        edit(file, "table.tern", "table.turn")
        assert do(http, "finish")["problem"] is None


def test_a_number_of_seats_that_a_save_rules_out_gives_way_to_the_usual_one(file):
    with workbench(file, "--seats", "2") as http:
        edit(file, "range(2, 5)", "range(4, 6)")
        state = http.get("state").json()
        assert (state["problem"], len(state["players"])) == (None, 4)
        assert state["notice"] == "my-game takes 4 or 5 seats, not 2, so this match has 4."


@pytest.mark.parametrize(
    ("option", "value", "said"),
    [
        ("--seats", "9", "my-game takes 2, 3 or 4 seats, not 9, so this match has 2."),
        ("--game", "chess", "The file has no game 'chess', so this is my-game."),
        ("--seats", "3", ""),
    ],
)
def test_the_terminal_and_the_page_say_what_is_not_as_asked(file, capfd, option, value, said):
    with workbench(file, option, value) as http:
        assert http.get("state").json()["notice"] == said
        assert capfd.readouterr().err == (f"Warning: {said}\n" if said else "")


def test_a_variants_file_follows_the_game_beside_it(file):
    variant = file.with_name("house.py")
    variant.write_text(
        "from my_game import MyGame\nfrom tabletop_rules.core import Variant\n"
        "class House(Variant):\n    name = 'house'\n    game = MyGame\n"
    )
    with workbench(variant, "--variant", "house", "--seats", "3") as http:
        assert len(http.get("state").json()["screens"]) == 4
        edit(file, "the fewest cards win", "few cards win")
        assert "few cards win" in http.get("state").json()["chart"]["rulebook"]["C-3"]
        assert '"house"' in http.get("record").text


def test_it_opens_the_record_of_a_fault_at_its_end(file):
    edit(file, "else 0", "else event.card")
    said = python("-m", "tabletop_rules", "check", file, cwd=file.parent).stdout
    with workbench(file, "--record", file.with_name(said.split()[-1])) as http:
        assert "makes 'to_beat' depend" in http.get("state").json()["notice"]
        rows = http.get("state").json()["chart"]["rows"]
        assert [row["name"] for row in rows if any(b["taken"] for b in row["branches"])] == [
            "drawing, deal"
        ]


@pytest.mark.parametrize("name", ["hearts", "cheat", "goofspiel", "liars_dice", "house_rule"])
def test_bots_play_each_kind_of_game_to_its_end_with_no_error_on_the_way(name):
    with workbench(ROOT / "examples" / f"{name}.py") as http:
        states = [do(http, "bot") for _ in range(12)] + [do(http, "finish")]
        assert [state["problem"] for state in states] == [None] * 13
        assert states[-1]["screens"][0][1]["outcome"]


def test_no_other_site_can_use_it_and_serve_has_none_of_it(file):
    with workbench(file) as http:
        assert http.get("state", headers={"host": "elsewhere.example"}).status_code == 403
        other = {"origin": "https://elsewhere.example"}
        assert http.post("do", json={"action": "finish"}, headers=other).status_code == 403
        assert http.post("do", json={"action": "exec"}).status_code == 400
    with Serve(file.parent, "--load", file) as server, httpx.Client(trust_env=False) as http:
        paths = ("state", "seat", "record", "static/bench.js", "static/seat.js")
        assert eventually(lambda: {http.get(server.url + p).status_code for p in paths}) == {404}


def test_a_variant_that_needs_more_seats_than_usual_opens_with_them(file):
    variant = file.with_name("crowd.py")
    variant.write_text(
        "from my_game import MyGame\nfrom tabletop_rules import UsageError\n"
        "from tabletop_rules.core import Variant\n"
        "class Crowd(Variant):\n    name = 'crowd'\n    game = MyGame\n"
        "    def amend(self, rules):\n        if rules.seats < 4:\n"
        "            raise UsageError('It needs four.')\n        return rules\n"
    )
    with workbench(variant, "--variant", "crowd", "--seats", "4") as http:
        state = http.get("state").json()
        assert (state["problem"], len(state["players"])) == (None, 4)


def test_a_record_goes_with_no_other_set_up(file):
    record = ROOT / "tests" / "cases" / "solved.json"
    done = python("-m", "tabletop_rules", "workbench", file, "--record", record, "--seats", 3)
    assert (done.returncode, "its own set-up" in done.stderr) == (2, True)
