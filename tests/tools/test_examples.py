"""The example games whose secrets are declared, beside their references and in every front end."""

import json
import re
from collections import Counter
from random import Random

import jsonschema
import liars_dice
import pyspiel
import pytest
from chat import Chat
from cheat import Allow, Cheat, Claim, Doubt
from cheat import Deal as DealRank
from connect_four import ConnectFour, Drop
from goofspiel import Bid, Flip, Goofspiel
from hearts import Deal, Hearts, Pass, Play, Point
from kuhn_poker import KuhnPoker
from leduc_poker import Call, Fold, LeducPoker, Raise
from leduc_poker import Deal as DealLeduc
from liars_dice import LiarsDice
from own_views import kuhn, noughts
from pettingzoo.test import api_test
from support import ROOT, played_out, python, refused
from tic_tac_toe import TicTacToe

from tabletop_rules import CHANCE, Match, bots, records, text, to_data
from tabletop_rules.adapters.openspiel import wrap
from tabletop_rules.adapters.pettingzoo import env
from tabletop_rules.core import Pile
from tabletop_rules.live import Late, Referee, Room, Screen
from tabletop_rules.machines.blame_the_cat import Card
from tabletop_rules.verify import explore
from tabletop_rules.verify.testing import check_game
from tabletop_rules.web import Limits

GAMES = [
    *(Goofspiel(3, cards=4), LeducPoker(), Hearts(), Cheat(3), KuhnPoker(), TicTacToe()),
    *(ConnectFour(), LiarsDice(3, dice=2)),
]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def tree(ours, theirs, translate):
    """Walk both OpenSpiel games in step, and yield each pair of nodes."""
    yield ours, theirs
    if ours.is_terminal():
        return
    if ours.is_simultaneous_node():
        for pair in [(a, b) for a in ours.legal_actions(0) for b in ours.legal_actions(1)]:
            own, other = ours.clone(), theirs.clone()
            own.apply_actions(pair)
            if not theirs.is_terminal():  # It plays the last round by itself.
                other.apply_actions([translate(ours, seat, pair[seat]) for seat in (0, 1)])
            yield from tree(own, other, translate)
        return
    seat = ours.current_player()
    meant = {action: translate(ours, seat, action) for action in ours.legal_actions()}
    assert theirs.is_terminal() or sorted(meant.values()) == theirs.legal_actions()
    for action in meant:
        other = theirs if theirs.is_terminal() else theirs.child(meant[action])
        yield from tree(ours.child(action), other, translate)


def test_goofspiel_has_openspiels_216_endings_and_its_returns():
    def translate(state, seat, action):
        return json.loads(state.action_to_string(seat, action))["card"] - 1

    games = wrap(Goofspiel(2, cards=3)), pyspiel.load_game("goofspiel(num_cards=3)")
    nodes = tree(*[game.new_initial_state() for game in games], translate)
    endings = [(ours, theirs) for ours, theirs in nodes if ours.is_terminal()]
    assert len(endings) == 216
    assert all(ours.returns() == theirs.returns() for ours, theirs in endings)


@pytest.mark.slow
def test_leduc_has_openspiels_decisions_endings_information_states_and_returns():
    cards = list(LeducPoker().initial().table.deck)
    actions = {Fold(): 0, Call(): 1, Raise(): 2}
    actions |= {
        DealLeduc(c): n for n, c in enumerate(sorted(cards, key=lambda c: "JQK".index(c[0])))
    }

    def translate(state, seat, action):
        return actions[
            LeducPoker().event_from_data(json.loads(state.action_to_string(seat, action)))
        ]

    games = wrap(LeducPoker()), pyspiel.load_game("leduc_poker")
    counts, known = Counter(), set()
    for ours, theirs in tree(*[game.new_initial_state() for game in games], translate):
        assert (ours.current_player(), ours.returns()) == (
            theirs.current_player(),
            theirs.returns(),
        )
        counts[min(0, ours.current_player())] += 1
        if ours.is_player_node():
            known.add((ours.information_state_string(), theirs.information_state_string()))
    assert (counts[0], counts[pyspiel.PlayerId.TERMINAL]) == (3780, 5520)
    assert len(known) == len(dict(known)) == len(set(dict(known).values())) == 936


@pytest.mark.slow
def test_hearts_has_openspiels_legal_cards_and_points_over_500_deals():
    def card(state, action):
        return Card(state.action_to_string(action).replace("T", "10"))

    game, rng, moons = Hearts(), Random(0), 0
    for _ in range(500):
        theirs, way = pyspiel.load_game("hearts").new_initial_state(), rng.randrange(4)
        theirs.apply_action(way)
        ours = game.apply(
            game.initial(), CHANCE, Point(["nowhere", "left", "across", "right"][way])
        )
        passed = []
        while not theirs.is_terminal():
            seat, action = theirs.current_player(), rng.choice(theirs.legal_actions())
            offered = {card(theirs, each) for each in theirs.legal_actions()}
            if ours.phase == "dealing":
                ours = game.apply(ours, CHANCE, Deal(card(theirs, action)))
            elif ours.phase == "passing":
                assert offered == set(ours.table.hand[seat] - passed)
                passed.append(card(theirs, action))
                if len(passed) == 3:
                    ours, passed = game.apply(ours, seat, Pass(Pile(passed))), []
            else:
                assert offered == {event.card for event in game.legal(ours, seat)}
                ours = game.apply(ours, seat, Play(card(theirs, action)))
            theirs.apply_action(action)
            if ours.phase == "playing" and any(ours.table.winnings) and not any(ours.table.trick):
                points = re.findall(r"[NESW]: (\d+)", str(theirs).partition("Points:")[2])
                assert ours.table.points == tuple(map(int, points))
        assert list(game.payoffs(ours)) == theirs.returns()
        moons += sum(ours.table.points) == 78
    assert moons


def test_connect_four_has_openspiels_moves_boards_and_returns_over_300_games():
    game, rng, results = ConnectFour(), Random(0), Counter()
    for _ in range(300):
        ours, theirs = game.initial(), pyspiel.load_game("connect_four").new_initial_state()
        while not theirs.is_terminal():
            seat = theirs.current_player()
            assert [drop.column for drop in game.legal(ours, seat)] == theirs.legal_actions()
            # Avoiding a win makes for long games, and some draws.
            quiet = [
                each for each in theirs.legal_actions() if not any(theirs.child(each).returns())
            ]
            column = rng.choice(quiet if quiet and rng.random() < 0.9 else theirs.legal_actions())
            ours = game.apply(ours, seat, Drop(column))
            theirs.apply_action(column)
        marks = [{None: ".", "red": "x", "yellow": "o"}[disc] for disc in ours.table.board]
        assert marks == list(str(theirs).replace("\n", ""))
        assert (game.to_act(ours), list(game.payoffs(ours))) == ((), theirs.returns())
        results[game.outcome(ours).winners] += 1
    assert set(results) == {(0,), (1,), ()}


@pytest.mark.parametrize("dice", [1, 2, 5])
def test_a_round_of_liars_dice_has_openspiels_bids_and_loser(dice):
    """Its game is one round for two."""

    def event(state, action):
        said = state.action_to_string(action)
        return liars_dice.Call() if said == "Liar" else liars_dice.Bid(*map(int, said.split("-")))

    game, rng = LiarsDice(2, dice=dice), Random(0)
    for _ in range(300):
        ours = game.initial()
        theirs = pyspiel.load_game(f"liars_dice(numdice={dice})").new_initial_state()
        while not theirs.is_terminal():
            seat, offered = theirs.current_player(), theirs.legal_actions()
            if theirs.is_chance_node():
                action = rng.choice(offered)
                ours = game.apply(ours, CHANCE, liars_dice.Roll(action + 1))
            else:
                assert list(game.legal(ours, seat)) == [event(theirs, each) for each in offered]
                action = rng.choice([*offered[:6], offered[-1]])
                ours = game.apply(ours, seat, event(theirs, action))
            theirs.apply_action(action)
        assert [1 if left == dice else -1 for left in ours.table.dice_left] == theirs.returns()


def test_liars_dice_goes_on_without_a_seat_that_has_no_dice():
    match = played_out(LiarsDice(4, dice=1))
    assert sorted(match.state.table.dice_left) == [0, 0, 0, 1]
    assert match.state.table.dice_left[match.outcome.winners[0]] == 1
    assert all(s.seat is CHANCE or s.before.table.dice_left[s.seat] for s in match.steps())


@pytest.mark.parametrize(
    ("now", "old"), [(KuhnPoker, kuhn.KuhnPoker), (TicTacToe, noughts.TicTacToe)]
)
def test_an_example_that_has_changed_its_table_keeps_its_records_and_its_deals(now, old):
    for seed in range(40):
        before, after = played_out(old(), seed), played_out(now(), seed)
        assert after.dumps() == before.dumps()
        assert Match.loads(before.dumps(), game=now).outcome == before.outcome
        payoffs = old().payoffs(before.state)
        if now is TicTacToe and any(payoffs):  # It is zero-sum now.
            payoffs = tuple(2 * payoff - 1 for payoff in payoffs)
        assert now().payoffs(after.state) == payoffs


def claimed(*cards):
    """Seat 0 has two of each rank, and claims those cards as sevens."""
    match = Match(Cheat(2), auto_chance=False)
    while match.to_act == (CHANCE,):
        match.play(CHANCE, DealRank(match.state.table.deck[0]))
    match.play(0, Claim(cards))
    return match


@pytest.mark.parametrize(
    ("cards", "answer", "sizes", "pile"),
    [
        (["7", "7"], Doubt(), [14, 18], 0),
        (["7", "8"], Doubt(), [16, 16], 0),
        (["8"], Allow(), [15, 16], 1),
    ],
)
def test_a_doubted_claim_goes_to_whoever_was_wrong(cards, answer, sizes, pile):
    match = claimed(*cards)
    match.play(1, answer)
    table = match.view().table
    assert ([len(hand) for hand in table.hand], len(table.pile)) == (sizes, pile)
    assert (table.rank_due, match.to_act) == ("8", (1,))
    assert refused(match, 1, Claim(["7", "7", "8", "8", "9"])) == "C-2"


def test_silence_allows_a_claim():
    referee = Referee(claimed("8"), now=0, deadline=10)
    assert referee.advance(10)[-1] == Late(1, by_default=True)
    assert referee.match.entries[-1].event == Allow()


def test_cheats_diagram_fits_a_screen():
    assert Cheat().diagram().split("\n  ")[1:] == [
        "state turn {",
        "  claiming",
        "  doubting",
        "  settling",
        "}",
        "[*] --> dealing",
        "dealing --> dealing: deal [more_to_deal]",
        "dealing --> claiming: deal",
        "turn --> over: [decided]",
        "claiming --> doubting: claim",
        "doubting --> settling: allow [all_allow]",
        "doubting --> doubting: allow",
        "doubting --> settling: doubt",
        "settling --> claiming: auto",
        "over --> [*]",
    ]


@pytest.mark.slow
@each_game
def test_it_writes_none_of_what_is_derived_and_passes_the_kit(game):
    hooks = {"make_view", "make_reports", "make_disguise", "make_sample", "make_encoding"}
    assert not hooks & set(vars(type(game)))
    check_game(game, examples=4, max_events=120)


@pytest.mark.parametrize("game", [Goofspiel(2, cards=3), LeducPoker()], ids=repr)
def test_the_explorer_takes_every_branch(game):
    found = explore(game)
    assert (found.complete, found.violations, found.untaken) == (True, (), ())


@each_game
def test_its_record_views_and_reports_fit_its_schema(game):
    match, schema = played_out(game), records.schema(game)
    jsonschema.validate(json.loads(match.dumps()), schema)
    views = [game.view(step.after, 0) for step in match.steps()[-12:]]
    for name, values in (("view", views), ("report", match.feed(0)[-30:])):
        each = {"$defs": schema["$defs"], "items": {"$ref": f"#/$defs/{name}"}}
        jsonschema.validate(to_data(values), each)


@each_game
def test_it_plays_in_both_adapters(game, recwarn):
    pyspiel.random_sim_test(wrap(game), num_sims=1, serialize=True, verbose=False)
    api_test(env(game), num_cycles=20)


@each_game
def test_search_plays_it(game):
    match = Match(game, seed=1)
    bots.play_out(match, [bots.Search(game, 4, depth=20)] * game.seats, Random(1), max_events=70)
    assert match.outcome or len(match.entries) >= 70


def test_search_finds_the_bid_that_is_best_whatever_the_other_seals():
    match = Match(Goofspiel(2, cards=3), auto_chance=False)
    for seat, event in [(CHANCE, Flip(2)), (0, Bid(3)), (1, Bid(3)), (CHANCE, Flip(3))]:
        match.play(seat, event)
    assert bots.choose(bots.Search(match.game, 200), match, 0, Random(0)) == Bid(2)


@pytest.mark.slow
@each_game
def test_a_person_plays_it_in_a_terminal_from_the_hints(game, tmp_path):
    """The lines come from a game with the same seed, so the person must be told the same."""
    file = ROOT / "examples" / f"{type(game).__module__}.py"
    people = [f"--seat={seat}" for seat in range(game.seats)]
    options = [f"--option={name}={value}" for name, value in game.options.items()]
    match, lines = Match(game, seed=3), []
    while match.to_act:
        lines.append(" ".join(text.commands(match, match.legal(match.to_act[0])[-1:])[0]))
        match.play(match.to_act[0], match.legal(match.to_act[0])[-1])
    arguments = [game.name, "--load", file, "--seats", game.seats, "--seed", 3, *people, *options]
    saved = tmp_path / "game.json"
    done = python(
        "-m", "tabletop_rules", "play", *arguments, "--save", saved, input="\n".join(lines)
    )
    assert text.describe(match, match.outcome).split()[-1] in done.stdout + done.stderr
    assert Match.loads(saved.read_text("utf-8"), game=type(game)).state == match.state


@pytest.mark.slow
@each_game
def test_it_plays_in_chat(game, tmp_path):
    chat = Chat(f"sqlite:///{tmp_path}/chat.db", games=[type(game)])
    chat.start(game.name, game.seat_range[0])
    while not chat.match().outcome:
        chat.wait(10, 5)
        chat.play_one()
    chat.until(lambda: text.describe(chat.match(), chat.match().outcome) in chat.text())
    chat.host.close()


def test_chat_offers_a_sealed_bid_in_private_and_tells_only_who_has_chosen(tmp_path):
    chat = Chat(f"sqlite:///{tmp_path}/chat.db", games=[Goofspiel])
    chat.start("goofspiel", 2)
    chat.wait(10)
    assert not chat.say("Ann", chat.button("bid 12", "Ann"))
    chat.wait(10)
    assert "Ann has chosen." in chat.text()
    assert ["bid 12" in chat.text(user) for user in (None, "Bo", "Ann")] == [False, False, True]
    chat.host.close()


@pytest.mark.slow
@each_game
def test_it_plays_at_a_browsers_table(game, site):
    here = site(games=[type(game)], limits=Limits(messages_per_second=10_000))
    clients = here.table(game.name, *["Bo", "Cy", "Di"][: game.seat_range[0] - 1])
    here.finish(clients, Random(0))
    assert clients[0].snapshot["outcome"]
    assert here.http.get(f"tables/{clients[0].name}/replay").status_code == 200


def test_silence_that_is_a_move_is_not_called_late_and_costs_nobody_their_seat():
    own = {"trusting": lambda view, feed, legal, rng: legal[0]}
    room = Room(games=[Cheat], pace=0, own_bots=own)
    room.open("u1", "Ann", "cheat")
    for _ in range(5):
        room.add_bot("u1", "trusting")
    room.start("u1")
    room.play("u1", room.match.legal(0)[0])
    news = []
    while (room.match.state.phase, room.match.to_act) != ("claiming", (0,)):
        since, room.now = Screen(room).news_cursor, room.due
        room.advance()
        news += Screen(room).news_of_time(since)
    assert news == ["Ann says nothing."] * 5
    assert (room.players[0].away, room.ending) == (False, None)
