import json
from unittest.mock import Mock

import pytest
from support import CASES, case, dealt, edited, laid_out, racing

from tabletop_rules import CHANCE, Match, RecordError, records
from tabletop_rules.machines.black_cat import BlackCat, Cover, Run
from tabletop_rules.machines.blame_the_cat import BlameTheCat, BlindPick, Give, Take, Trade
from tabletop_rules.records import _json
from tabletop_rules.variants.black_cat import PlayOff

RECORD = case("play-off").dumps()
MB = 2**20


def with_entry(entry):
    return edited(RECORD, events=[json.loads(RECORD)["events"][0], entry])


def nested(depth):
    return {"a": nested(depth - 1)} if depth else 0


def test_a_record_is_written_one_event_a_line():
    row = ["bacon", "black_cat", "chocolate", "small_cheese", "large_cheese"]
    match = laid_out(3, PlayOff(), row=row, players=["Cat", "Grün", "Violet"], seed=7)
    match.play(0, Cover(), key="message-1001")
    assert match.dumps().splitlines() == [
        "{",
        '  "format": 1,',
        '  "game": "black-cat",',
        '  "rules_version": 1,',
        '  "players": ["Cat", "Grün", "Violet"],',
        '  "variants": [{"name": "play-off"}],',
        '  "seed": "7",',
        '  "events": [',
        f'    {{"by": 0, "event": {{"type": "lay_out", "row": {json.dumps(row)}}}}},',
        '    {"by": 0, "event": {"type": "cover"}, "key": "message-1001"}',
        "  ]",
        "}",
    ]


def test_notes_and_meta_are_kept_at_the_top_and_on_entries():
    free = {"note": "Hm\n\u2028\x1b 猫", "meta": {"z": [1.5, None], "a": {}}}
    match = Match.loads(edited(with_entry({"by": 0, "event": {"type": "cover"}, **free}), **free))
    data = json.loads(match.dumps())
    assert free.items() <= data.items()
    assert free.items() <= data["events"][1].items()
    assert (match.meta, match.entries[1].note) == (free["meta"], free["note"])
    assert Match.loads(match.dumps()).dumps() == match.dumps()
    assert len(match.dumps().splitlines()) == match.dumps().count("\n")


@pytest.mark.parametrize(
    "saved",
    [
        RECORD.encode("utf-8-sig"),
        "\ufeff" + RECORD,
        RECORD.encode("utf-16"),
        RECORD.encode("utf-16-le"),
        ("\ufeff" + RECORD).encode("utf-16-be"),
        RECORD.replace("\n", "\r\n"),
        RECORD.replace("\n", "\r"),
        json.dumps(json.loads(RECORD), sort_keys=True),
        RECORD.replace('"black-cat"', '" Black-Cat "').replace('"play-off"', '"PLAY-OFF "'),
        RECORD.replace('"bacon"', '" Bacon"').replace('"run"', '"RUN "'),
    ],
    ids=range(10),
)
def test_a_record_loads_as_people_save_it(saved):
    assert Match.loads(saved).dumps() == RECORD


def test_cards_load_in_any_case_and_a_missing_seed_is_made():
    saved = (CASES / "solved.json").read_text().lower().replace('"card": "', '"card": " ')
    one, two = Match.loads(saved), Match.loads(saved)
    assert one.state == case("solved").state
    assert one.prompt != two.prompt


@pytest.mark.parametrize(
    ("record", "why"),
    [
        ("", "line 1, column 1: broken JSON"),
        (RECORD.replace('"game":', '"game"'), "line 3, column 10: broken JSON"),
        (b'{"a": "\xe9"}', "byte 7: not utf-8"),
        (None, "text or bytes"),
        ("[]", "expected an object"),
        (edited(RECORD, format=99, new=1), "format: 99 is newer"),
        (edited(RECORD, format=True), "format: expected a whole number"),
        (edited(RECORD, rules_version=99), "rules_version: 99 is newer"),
        (edited(RECORD, rules_version=0), "rules_version: expected a whole number from 1"),
        (edited(RECORD, game="os.path"), "game: 'os.path' is not a known game"),
        (edited(RECORD, game="mine"), "pass its class in extra"),
        (edited(RECORD, variants=[{"name": "mine"}]), "pass its class in extra"),
        ("saved/game.json", "this is a file's name"),
        (edited(RECORD, colour=1), "unknown key 'colour'"),
        (RECORD.replace('  "game": "black-cat",\n', ""), "'game' is missing"),
        (
            RECORD.replace('"by": 0,', '"by": 0, "by": 1,', 1),
            r"events\[0\]: the key 'by' is repeated",
        ),
        (edited(RECORD, players=["A", "B"]), "players: black-cat takes 3 to 9"),
        (edited(RECORD, players=["A", "B", " "]), r"players\[2\]"),
        (edited(RECORD, variants=[{"name": "play-off"}] * 2), r"variants\[1\]: .* only once"),
        (edited(RECORD, variants={}), "variants: expected a list"),
        (edited(RECORD, events={}), "events: expected a list"),
        (edited(RECORD, meta={"x": float("nan")}), "meta.x: the number is out of range"),
        (edited(RECORD, note=5), "note: expected text"),
        (edited(RECORD, note="\ud800"), "note: the text is not valid Unicode"),
        (RECORD.replace('"hat": 3', '"hat": ' + "9" * 5000), "too many digits"),
        (with_entry({"by": True, "event": {"type": "cover"}}), r"events\[1\]: by: .* not true"),
        (with_entry({"by": 0, "event": {"type": "jump"}}), r"events\[1\]: event: 'jump' is not"),
        (with_entry({"by": 0, "event": {"type": "run", "hat": True}}), "hat: .* not true"),
        (with_entry({"by": 1, "event": {"type": "cover"}}), r"events\[1\]: illegal cover.*BC-1"),
        (RECORD.replace('"cover"}', '"cover"}, "key": "k"'), "has already used 'k'"),
        ("[" * 100_000, "nested deeper"),
    ],
    ids=range(31),
)
def test_a_bad_record_names_the_place_and_the_cause(record, why):
    with pytest.raises(RecordError, match=why):
        Match.loads(record)


def test_loads_can_insist_on_a_game():
    assert Match.loads(RECORD, game=BlackCat).game.name == "black-cat"
    with pytest.raises(RecordError, match="expected blame-the-cat, not black-cat"):
        Match.loads(RECORD, game=BlameTheCat)


def test_a_record_is_played_by_the_rules_version_that_it_was_made_under():
    class Second(BlackCat):
        rules_version = 2

    with pytest.raises(RecordError, match="does not keep its version 1"):
        Match.loads(RECORD, extra=[Second])
    Second.earlier_versions = (BlackCat,)
    assert Match.loads(RECORD, game=Second).dumps() == RECORD


def test_names_and_keys_hold_128_characters():
    match = racing(players=["A", "B", "猫" * 128])
    match.play(1, Run(0), key="k" * 128)
    assert Match.loads(match.dumps()).dumps() == match.dumps()
    for too_long in (
        lambda: match.play(2, Run(0), key="k" * 129),
        lambda: Match.loads(match.dumps().replace("kk", "kkk", 1)),
        lambda: Match.loads(match.dumps().replace("猫", "猫猫", 1)),
    ):
        with pytest.raises(RecordError, match="1 to 128 characters"):
            too_long()


def test_nesting_goes_to_32():
    assert Match.loads(Match(BlackCat(), meta=nested(31)).dumps()).meta == nested(31)
    with pytest.raises(RecordError, match="limit of 32"):
        Match(BlackCat(), meta=nested(32))
    with pytest.raises(RecordError, match="limit of 32"):
        Match.loads(edited(RECORD, meta=nested(32)))


def test_a_record_holds_32_mb_and_a_match_refuses_to_pass_that():
    whole = racing(seed=1, note="")
    whole.play(1, Run(0))
    match = racing(seed=1, note="é" * 9 + "x" * (32 * MB - len(whole.dumps()) - 18))
    match.play(1, Run(0))
    saved = match.dumps().encode()
    assert len(saved) == 32 * MB
    with pytest.raises(RecordError, match="32 MB"):
        match.play(2, Run(0))
    assert Match.loads(saved).state == match.state
    for over in (saved + b" ", saved.decode() + " "):
        with pytest.raises(RecordError, match="32 MB"):
            Match.loads(over)


def trading(length):
    """A match that has been dealt, and so many entries that go on from its start."""
    start = dealt("2C 3C", "2D 2S", "2H 3H", "4H 5H 6H 4C")

    def trade(seat, target, card, picked):
        return [(seat, Trade(target, card)), (CHANCE, BlindPick(picked))]

    # Two rounds that leave every card where it was.
    there_and_back = trade(1, 2, "2S", "2H") + trade(2, 1, "2S", "2H")
    lap = [*trade(0, 1, "2C", "2D"), *there_and_back, (3, Give(0, "4C"))]
    lap += [*trade(0, 1, "2D", "2C"), *there_and_back, (3, Take(0)), (CHANCE, BlindPick("4C"))]
    return start, [*start.entries, *[records.Entry(*play) for play in lap] * 7000][:length]


def test_a_record_holds_100_000_events_and_a_match_refuses_more():
    start, entries = trading(100_000)
    saved = records.write(records.Record(start.game, start.players, tuple(entries)))
    match = Match.loads(saved, auto_chance=False)
    with pytest.raises(RecordError, match="100,000 events"):
        match.play(match.to_act[0], match.legal(match.to_act[0])[0])
    assert len(match.entries) == 100_000
    with pytest.raises(RecordError, match="100,000 events"):
        Match.loads(saved.replace('"events": [', '"events": [{},'))


def crowded(item, count):
    meta = f'"meta": {{"a": [{",".join([item] * count)}]}}'
    return Match(BlackCat()).dumps().replace('"events"', f'{meta}, "events"')


@pytest.mark.parametrize(
    ("item", "count", "limit"),
    [
        ("[]", 10**7, "32 MB"),
        ("0", 16 * 10**6, "32 MB"),
        ("[" * 20 + "]" * 20, 550_000, "1 GB"),
        ('{"":' * 20 + "0" + "}" * 20, 270_000, "1 GB"),
        ("[0," * 30 + "[]" + "]" * 30, 20_000, "deeper"),
    ],
    ids=["lists", "numbers", "nests", "objects", "depth"],
)
def test_a_crowded_record_past_a_limit_is_refused_unparsed(monkeypatch, item, count, limit):
    record = crowded(item, count)
    monkeypatch.setattr(json, "loads", None)
    with pytest.raises(RecordError, match=limit):
        Match.loads(record)


def test_a_crowded_record_may_nest_to_the_limit_and_have_any_brackets_in_its_text():
    assert Match.loads(crowded("[0," * 28 + "[]" + "]" * 28, 20_000)).meta
    note = '\\"[,{' * 10**6 + "\\"
    assert json.loads(Match.loads(edited(crowded("[]", 1), note=note)).dumps())["note"] == note


@pytest.mark.slow
def test_70_000_events_with_five_keys_of_meta_each_open_as_they_did_in_0_1_0():
    meta = dict.fromkeys(["at", "by", "client", "lag", "tries"], 1000)
    start, entries = trading(70_000)
    noted = tuple(records.Entry(entry.by, entry.event, meta=meta) for entry in entries)
    saved = records.write(records.Record(start.game, start.players, noted, seed="1"))
    assert Match.loads(saved, auto_chance=False).dumps() == saved


def test_a_record_that_memory_cannot_hold_is_a_record_error(monkeypatch):
    saved = Match(BlackCat()).dumps()
    monkeypatch.setattr(json, "loads", Mock(side_effect=MemoryError))
    with pytest.raises(RecordError, match="not enough memory"):
        Match.loads(saved)


def test_a_match_refuses_what_would_put_its_record_past_the_limit_on_lists(monkeypatch):
    match = racing()
    limit = _json.memory_of(match.dumps()) + 2 * 192  # An entry, and its event.
    monkeypatch.setattr("tabletop_rules.match._match.MAX_MEMORY", limit)
    match.play(1, Run(0))
    with pytest.raises(RecordError, match="lists and objects"):
        match.play(2, Run(0))
    assert Match.loads(match.dumps()).state == match.state


def test_a_long_note_of_control_characters_is_escaped_whole_or_refused(monkeypatch):
    note = "a\x7f\u2028" * 100_000
    saved = Match(BlackCat(), note=note).dumps()
    assert saved.isascii()
    assert "\x7f" not in saved
    assert json.loads(saved)["note"] == note
    monkeypatch.setattr(_json, "MAX_BYTES", 2 * len(note))
    with pytest.raises(RecordError, match="larger than the limit"):
        Match(BlackCat(), note=note)
