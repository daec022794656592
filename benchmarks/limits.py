"""How long the worst files that we know take to load or to be refused, under a cap of 1 GB."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any

from endless import stall
from footprint import IMPORTS, measure

from tabletop_rules import Match, RecordError, create

CAP = "import resource, sys\nresource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))"
LOAD = """
try:
    Match.loads(Path({path!r}).read_bytes())
except RecordError as error:
    print("Refused:", error, file=sys.stderr)
"""
#: Just inside the limits.
BYTES = 32 * 2**20 - 2000


def longest() -> dict[str, Any]:
    match = Match(create("blame-the-cat"), seed=1)
    rng = Random(1)
    with suppress(RecordError):
        while True:
            match.play(match.to_act[0], stall(match, rng))
    return dict(json.loads(match.dumps()))


def keys(count: int) -> dict[str, float]:
    return {f"{number:x}": 1.2345678901234e-300 for number in range(count)}


def records() -> Iterator[tuple[str, dict[str, Any]]]:
    empty = json.loads(Match(create("black-cat")).dumps())
    yield "Ten million empty lists", {**empty, "meta": {"a": [[]] * (BYTES // 3)}}
    nest = json.loads("[" * 20 + "]" * 20)
    yield "Eleven million nested lists", {**empty, "meta": {"a": [nest] * 550_000}}
    yield "Nine million nested lists", {**empty, "meta": {"a": [nest] * 450_000}}
    yield "Empty lists", {**empty, "meta": {"a": [[]] * (BYTES // 4)}}
    yield "Keys", {**empty, "meta": keys(BYTES // 32)}
    yield "Numbers", {**empty, "meta": {"a": [1.23456789e-300] * (BYTES // 17)}}
    yield "Words", {**empty, "meta": {"a": ["ä,\\"] * (BYTES // 9)}}
    yield "Small objects", {**empty, "meta": {"a": [{"a": 1}] * (BYTES // 10)}}
    yield "Huge numbers", {**empty, "meta": {"a": [10**4000] * 8000}}
    yield "One note, with an emoji", {**empty, "note": "🐈" + "a" * BYTES}
    controls = "".join(map(chr, range(0x7F, 0xA0)))
    yield "Control characters", {**empty, "note": ("🐈" + "a" * 60_000 + controls) * 550}
    yield "Nothing but control characters", {**empty, "note": "🐈" + "\x7f" * BYTES}
    yield "As many of those as fit", {**empty, "note": "🐈" + "\x7f" * (BYTES // 6)}
    yield "Variants", {**empty, "variants": [{"name": "play-off"}] * (BYTES // 22)}
    row = {"by": 0, "event": {"type": "lay_out", "row": ["bacon"] * 10_000}}
    yield "Events with long lists", {**empty, "events": [row] * (BYTES // 90_100)}
    long = longest()
    yield "100,000 events", long
    noted = [{**entry, "key": str(at), "note": "é"} for at, entry in enumerate(long["events"])]
    yield "100,000 events, each with a key and a note", {**long, "events": noted}
    yield "100,000 events, and many keys", {**long, "meta": keys(200_000)}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "record.json")
        for name, record in records():
            path.write_text(json.dumps(record, separators=(",", ":"), ensure_ascii=False), "utf-8")
            seconds, megabytes = measure(LOAD.format(path=str(path)), before=IMPORTS + CAP)
            print(f"{name}: {seconds:.1f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
