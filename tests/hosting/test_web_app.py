import pytest
from support import ROW
from web_app import create_app

from tabletop_rules import Match


@pytest.fixture
def workers(tmp_path):
    return [create_app(str(tmp_path / "matches.db")).test_client() for _ in range(2)]


@pytest.fixture
def seats(workers):
    """The addresses of the cat and two mice, who are about to race."""
    tokens = workers[0].post("/matches", json={"game": "black-cat"}).json["tokens"]
    cat, move = f"/seats/{tokens[0]}", {"type": "move", "hat": 0, "to": 1}
    for event in [
        {"type": "lay_out", "row": ROW},
        {"type": "cover"},
        move,
        move,
        {"type": "ask", "item": "bacon"},
    ]:
        assert workers[1].post(cat, json={"event": event}).json == {"played": True}
    return [f"/seats/{token}" for token in tokens]


def test_two_workers_cannot_lose_a_move(workers, seats, monkeypatch):
    run = {"event": {"type": "run", "hat": 0}, "prompt": workers[0].get(seats[1]).json["prompt"]}
    play = Match.play

    def overtaken(*arguments, **options):
        monkeypatch.setattr(Match, "play", play)
        assert workers[1].post(seats[2], json=run).json == {"played": True}
        return play(*arguments, **options)

    monkeypatch.setattr(Match, "play", overtaken)
    assert workers[0].post(seats[1], json=run).json == {"played": True}
    assert [place["seat"] for place in workers[0].get(seats[0]).json["view"]["runs"]] == [2, 1]


def test_retries_old_prompts_and_bad_requests_change_nothing(workers, seats):
    web, run = workers[0], {"event": {"type": "run", "hat": 0}, "key": "k"}
    page = web.get(seats[1]).json
    assert (page["view"]["row"], [report["type"] for report in page["feed"]]) == (
        None,
        ["covered", "asked"],
    )
    assert [web.post(seats[1], json=run).json["played"] for _ in range(2)] == [True, False]
    assert web.post(seats[0], json=run).json["rule"] == "BC-1"
    wrong = [{**run, "prompt": "old"}, {"event": 5}, {**run, "key": []}, []]
    assert [web.post(seats[2], json=body).status_code for body in wrong] == [409, 400, 400, 400]
    assert web.post("/matches", json={"game": ["x"]}).status_code == 400
    assert web.get("/seats/guess").status_code == 404
    assert len(web.get(f"{seats[1]}?since={page['cursor']}").json["feed"]) == 1


def test_deep_json_is_a_bad_request_and_no_answer_is_cached(workers, seats):
    deep = workers[0].post(seats[1], data="[" * 5000, content_type="application/json")
    assert deep.status_code == 400
    for answer in (deep, workers[0].get(seats[1])):
        assert answer.headers["cache-control"] == "no-store"
