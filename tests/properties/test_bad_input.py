"""Arbitrary and nearly valid input gets one of our errors, and changes nothing."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from support import CASES, black_cats, blame_the_cats

from tabletop_rules import IllegalEvent, Match, RecordError, TabletopError, create, text, to_data
from tabletop_rules.verify.testing import events, matches

RECORDS = [path.read_text() for path in sorted(CASES.glob("*.json")) if path.stem != "expected"]
WORDS = ["type", "name", "by", "event", "count", "turns", "hat", "run", "chance", "black-cat"]
WORDS += ["blame-the-cat", "moved-hats", "turn-limit", "play-off", "bacon", "7H", "key", "meta"]
TEXT = st.text(st.characters(exclude_categories=()), max_size=20)
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | TEXT | st.sampled_from(WORDS)
KEYS = st.sampled_from(WORDS) | TEXT
DATA = st.recursive(
    SCALARS | st.sampled_from([0, 1, -1, 2**53, 10**400]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)
GAMES = black_cats() | blame_the_cats()
MANY = settings(max_examples=400)


def damaged(data, value):
    """`value` with one part replaced, dropped or added."""
    keys = (
        list(value)
        if isinstance(value, dict)
        else range(len(value))
        if isinstance(value, list)
        else []
    )
    how = data.draw(st.sampled_from(["deeper"] * 6 + ["replace", "drop", "add"]))
    if not keys or how == "replace":
        return data.draw(DATA)
    key, value = data.draw(st.sampled_from(keys)), value.copy()
    if how == "drop":
        del value[key]
    elif how == "add" and isinstance(value, dict):
        value[data.draw(KEYS)] = data.draw(DATA)
    else:
        value[key] = damaged(data, value[key])
    return value


def loads_or_is_refused(record):
    try:
        saved = Match.loads(record).dumps()
    except RecordError as error:
        message = str(error)
    else:
        assert Match.loads(saved.encode()).dumps() == saved
        return
    assert len(message.encode()) < 2000
    assert text.printable(message) == message


@MANY
@given(st.binary() | TEXT | DATA.map(json.dumps))
def test_anything_given_to_loads(record):
    loads_or_is_refused(record)


@MANY
@given(st.sampled_from(RECORDS), st.data())
def test_a_record_with_one_part_wrong(record, data):
    loads_or_is_refused(json.dumps(damaged(data, json.loads(record))))


@MANY
@given(st.sampled_from(RECORDS), st.integers(0, 1500), st.integers(0, 9), st.binary(max_size=4))
def test_a_record_with_a_few_bytes_wrong(record, at, cut, junk):
    loads_or_is_refused(record.encode()[:at] + junk + record.encode()[at + cut :])


@MANY
@given(GAMES, st.data())
def test_event_data_with_one_part_wrong(game, data):
    wrong = damaged(data, to_data(data.draw(events(game))))
    with suppress(RecordError):
        event = game.event_from_data(wrong)
        assert game.event_from_data(json.loads(json.dumps(to_data(event)))) == event


@MANY
@given(GAMES, st.data())
def test_arguments_to_create_with_one_part_wrong(game, data):
    variants = [{"name": variant.name, **to_data(variant)} for variant in game.variants]
    arguments = [game.name, game.seats, variants]
    at = data.draw(st.integers(0, 2))
    arguments[at] = damaged(data, arguments[at])
    try:
        made = create(*arguments)
    except TabletopError as error:
        made = error
    assert isinstance(made, ValueError) or Match.loads(Match(made).dumps()).game == made


TYPED = "lay out,cover,move,to,ask,where is the,cheese,bacon,cat,hat,run,lift,0,1,4,99999999999"
TYPED += ",٣,²,draw"
TYPED += (
    ",trade,with,take,from,give,a,spade,accuse,blame,7h,10S,A♠,north,e,west,meow,pass,deal,?,ß,İ"
)
LINES = TEXT | st.lists(st.sampled_from(TYPED.split(",")) | TEXT, max_size=5).map(" ".join)


@settings(max_examples=150)
@given(matches(GAMES, max_events=60), st.integers(0, 2), st.lists(LINES, min_size=10, max_size=10))
def test_anything_typed(match, seat, lines):
    seat, before = (*match.to_act, seat)[min(seat, len(match.to_act))], match.dumps()
    for line in lines:
        with suppress(text.NotUnderstood):
            refusal = match.game.check(match.state, seat, text.parse(match, seat, line))
            assert refusal is None or isinstance(refusal, IllegalEvent)
    assert match.dumps() == before
