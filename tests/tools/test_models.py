"""Language models: as bots, in TextArena's calls, and over MCP."""

import asyncio
import copy
import re
import sys
from random import Random

import pytest
import textarena as ta
from cheat import Allow, Cheat
from connect_four import ConnectFour
from goofspiel import Goofspiel
from hearts import Hearts
from language_model import contest
from mcp import Client, StdioServerParameters
from serving import eventually
from support import ROOT, dealt, python
from tic_tac_toe import Mark, TicTacToe

from tabletop_rules import Match, UsageError, bots, create, text
from tabletop_rules.adapters.textarena import env
from tabletop_rules.hosting import Rooms
from tabletop_rules.live import Referee
from tabletop_rules.machines.blame_the_cat import Draw
from tabletop_rules.variants.blame_the_cat import TurnLimit


def first(prompt):
    return f"Let me think. {re.search(r'[][].*?]', prompt.rpartition('Your legal moves:')[2])[0]}"


async def first_in_time(prompt):
    await asyncio.sleep(0)
    return first(prompt)


def first_event(view, feed, legal, rng):
    return legal[0]


def mumbling(prompt, model=None, temperature=0, tokens=9):
    return "Hmm."


@pytest.mark.parametrize(("reply", "workers"), [(first, 1), (first_in_time, 1), (first_in_time, 2)])
def test_a_function_of_text_plays_a_simulation_as_a_bot_of_events_does(reply, workers):
    def run(bot):
        return bots.simulate(create("black-cat"), ["easy", bot, "easy"], 4, seed=1, workers=workers)

    results, expected = run(reply), run(first_event)
    assert (results.lengths, results.reasons) == (expected.lengths, expected.reasons)
    assert [seat.wins for seat in results.seats] == [seat.wins for seat in expected.seats]
    assert (results.seats[1].bot, results.seats[1].illegal) == (reply.__name__, 0)
    assert results.seats[1].replies >= 8 > results.seats[0].replies == 0


def test_illegal_replies_are_counted_in_every_process():
    results = bots.simulate(TicTacToe(), [mumbling, first], 6, seed=1, workers=2)
    assert results.seats[0].illegal == results.seats[0].replies >= 2 * 3 * 6
    assert (results.seats[1].illegal, results.unfinished) == (0, 0)


def test_an_illegal_reply_gets_its_rule_and_another_try():
    prompts, replies = [], iter(["[take from East]", "[draw]"])
    model = bots.Model(lambda prompt: prompts.append(prompt) or next(replies))
    match = dealt("2D 3D", "5D 6D", "5S 6S", "2H 3H 4H 5H")
    assert bots.choose(model, match, 0, Random(0)) == Draw()
    assert (prompts[0], model.replies, model.illegal) == (text.prompt(match, 0), 2, 1)
    refusal = prompts[1].removeprefix(prompts[0])
    assert "Only the Cat takes cards. (BTC-9)" in refusal
    assert match.game.chart.rulebook["BTC-9"] in refusal
    assert "a random move is played for you" in refusal


@pytest.mark.parametrize("reply", ["Hmm.", None])
def test_after_two_bad_replies_the_stated_default_is_played(reply):
    match, prompts = Match(Cheat(3), seed=1), []
    match.play(0, match.legal(0)[0])
    for seed in range(5):
        model = bots.Model(lambda prompt: prompts.append(prompt) or reply)
        assert (bots.choose(model, match, 1, Random(seed)), model.illegal) == (Allow(), 2)
    assert "[allow] is played for you" in prompts[1]


def test_an_async_model_keeps_one_event_loop_even_under_another():
    loops = set()

    async def reply(prompt):
        loops.add(asyncio.get_running_loop())
        return first(prompt)

    async def notebook():
        return bots.simulate(TicTacToe(), reply, 2, workers=1)

    assert (asyncio.run(notebook()).seats[0].wins, len(loops)) == (2, 1)


def test_a_model_reads_the_match_as_it_was_asked_about_it():
    referee = Referee(Match(TicTacToe()), {0: "model"}, now=0, own_bots={"model": first})
    referee.advance(3, think=False)
    question = referee.question()
    referee.answer(question, Mark(0), 4)
    assert question.ask() == Mark(0)


@pytest.mark.parametrize("reply", [first, first_in_time])
def test_a_function_of_text_plays_at_a_live_table(reply):
    rooms = Rooms("sqlite://", games=[TicTacToe], pace=0, own_bots={"model": reply})
    with rooms.lock("r") as room:
        room.open("u1", "Ann", "tic-tac-toe")
        room.add_bot("u1", "model")
        room.start("u1")
        room.play("u1", Mark(0))

    def played():
        rooms.tick()
        with rooms.lock("r") as room:
            return [entry.event for entry in room.match.entries]

    eventually(lambda: played() == [Mark(0), Mark(1)])
    rooms.close()


def test_the_example_tells_wins_and_the_share_of_illegal_replies():
    said = contest(mumbling, "black-cat", games=2)
    assert re.search(r"Wins: \d of 2\b", said)
    assert re.search(r"Illegal replies: (\d+) of \1 \(100%\)", said)


# TextArena.


def episode(table, agent=first, **reset):
    table.reset(**reset)
    seen, done = [], False
    while not done:
        seen.append(table.get_observation())
        done, _ = table.step(action=agent(seen[-1][1]))
    return seen, *table.close()


@pytest.mark.parametrize(
    "game",
    [create("black-cat"), create("blame-the-cat", 4, [TurnLimit(9)]), Hearts(), Goofspiel(cards=3)],
    ids=lambda game: game.name,
)
def test_an_agent_plays_any_game_to_its_end_and_a_seed_repeats_it(game):
    table = env(game)
    seen, rewards, info = episode(table, num_players=game.seats, seed=1)
    assert table.match.outcome
    assert (seen, rewards, info) == episode(table, seed=1)
    assert all(isinstance(prompt, str) and "How to play" in prompt for _, prompt in seen)
    assert sum(each["turn_count"] for each in info.values()) == len(seen)
    assert not any(each["illegal"] for each in info.values())
    assert all(-1 <= rewards[seat] <= 1 for seat in range(game.seats))


@pytest.mark.parametrize(
    "wrapper",
    [
        ta.wrappers.LLMObservationWrapper,
        ta.wrappers.GameBoardObservationWrapper,
        ta.wrappers.GameMessagesObservationWrapper,
        ta.wrappers.GameMessagesAndCurrentBoardObservationWrapper,
    ],
)
def test_textarenas_own_wrappers_work(wrapper):
    table = ta.wrappers.ClipCharactersActionWrapper(env(ConnectFour()), 100)
    table = wrapper(ta.wrappers.ActionFormattingWrapper(table))
    seen, rewards, _ = episode(table, lambda p: f"I will {first(p)[15:-1]}.", num_players=2, seed=1)
    assert (rewards, len(seen)) == ({0: 1, 1: -1}, 19)
    player, last = seen[-1]
    assert (player, last.count("How to play"), "You are Player 2" in last) == (0, 1, False)
    is_told = wrapper is not ta.wrappers.GameBoardObservationWrapper
    assert last.count("Player 2 drops a disc into column 1.") == 3 * is_told


def test_the_wrapper_for_one_turn_gets_the_first_message():
    table = ta.wrappers.SingleTurnObservationWrapper(env(TicTacToe()))
    table.reset(num_players=2)
    assert "How to play" in table.get_observation()[1]


def test_textarenas_renderer_shows_the_board_to_spectators(capsys):
    table = ta.wrappers.SimpleRenderWrapper(env(TicTacToe()), render_mode="board")
    table.reset(num_players=2)
    table.step("[mark B2]")
    assert "B . X ." in capsys.readouterr().out


def test_an_illegal_action_is_refused_tried_again_played_for_and_counted():
    table = env(TicTacToe())
    table.reset(2, seed=1)
    table.step("[mark B2]")
    done, info = table.step("[mark B2]")
    player, prompt = table.get_observation()
    assert (done, player, "(T-2)" in info["refusal"], info["refusal"] in prompt) == (0, 1, 1, 1)
    assert copy.deepcopy(table).step("[A1]") == (False, {})
    table.step("No idea.")
    assert (table.get_observation()[0], len(table.match.entries)) == (0, 2)
    rewards, info = table.close()
    assert (rewards, info[1]["replies"], info[1]["illegal"], info[0]["illegal"]) == (None, 2, 2, 0)


def test_the_number_of_players_is_the_games_to_allow_and_a_long_game_is_a_draw():
    table = env(Goofspiel(cards=5), max_moves=4)
    with pytest.raises(UsageError, match="Call reset"):
        table.get_observation()
    assert episode(table, num_players=3)[1] == {0: 0, 1: 0, 2: 0}
    assert table.match.game == Goofspiel(3, cards=5)
    with pytest.raises(UsageError, match="over"):
        table.step("[bid 5]")
    with pytest.raises(UsageError, match="2 to 4 seats"):
        table.reset(num_players=9)


def test_the_adapter_needs_no_other_package():
    script = "import sys, tabletop_rules.adapters.textarena; print(*sys.modules)"
    assert not {"textarena", "numpy"} & set(python("-c", script).stdout.split())


# MCP.


def test_an_assistant_lists_reads_starts_looks_and_plays_over_mcp():
    arguments = ["-m", "tabletop_rules", "mcp", "--examples"]
    server = StdioServerParameters(command=sys.executable, args=arguments, cwd=ROOT)

    async def visit(client):
        async def call(tool, *, fails=False, **arguments):
            result = await client.call_tool(tool, arguments)
            assert result.is_error == fails, result
            return result.content[0].text

        tools = (await client.list_tools()).tools
        names = ["list_games", "read_rules", "start_match", "look", "play"]
        assert [tool.name for tool in tools] == names
        assert not any("seed" in tool.input_schema["properties"] for tool in tools)
        assert "hearts: Hearts\n  Seats: 4" in await call("list_games")
        assert "H-4: The 2 of clubs leads." in await call("read_rules", game="hearts")

        said = await call("start_match", game="hearts", seat=2, level="random")
        assert "match 1.\n\nYou are Player 3" in said
        hand = re.search("Your hand: (.*)", said)[1].split()
        trick = "".join(re.findall("Trick .*", said)).split()
        named = set(re.findall(r"\b(?:\d+|[JQKA])[CDHS]\b", await call("look", match=1)))
        assert named == {card.rstrip(";") for card in hand + trick} & named >= set(hand)
        while "The game is over." not in said:
            said = await call("play", match=1, move=first(said))
        assert "It is over." in await call("play", match=1, move="play 2C", fails=True)

        await call("start_match", game="tic-tac-toe")
        assert "Player 2 marks" in await call("play", match=2, move="B2")
        assert "(T-2)" in await call("play", match=2, move="mark B2", fails=True)
        assert "You are Green" in await call("start_match", game="black-cat")
        for wrong in {"seat": 9}, {"seats": 1}, {"level": "search=999999"}, {"variants": ["x"]}:
            assert "Traceback" not in await call("start_match", game="cheat", fails=True, **wrong)
        assert "There is no match 9" in await call("look", match=9, fails=True)

    async def main():
        async with Client(server, read_timeout_seconds=60) as client:
            await visit(client)

    asyncio.run(main())
