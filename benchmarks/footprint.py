"""The time and peak memory of importing, loading and keeping matches, each in a new process."""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

MEASURE = """
import time
{before}
start = time.perf_counter()
{work}
seconds = time.perf_counter() - start
status = open("/proc/self/status").read()
print(seconds, int(status.split("VmHWM:")[1].split()[0]) / 1000)
"""

LIVE_MATCHES = """
rng, matches = Random(1), []
while len(matches) < 10_000:
    match = Match(create("black-cat", 5))
    while match.to_act and len(match.entries) < 20:
        match.play(seat := match.to_act[0], rng.choice(match.legal(seat)))
    for seat in [None, *range(5)]:
        match.feed(seat)
    if match.to_act:
        matches.append(match)
"""

LONG_RECORD = """
match, rng = Match(create("blame-the-cat"), seed=1), Random(1)
from endless import stall
with suppress(RecordError):
    while True:
        match.play(match.to_act[0], stall(match, rng))
for length in (10_000, 100_000):
    entries = match.entries[:length]
    record = records.write(records.Record(match.game, match.players, entries))
    Path(FOLDER, str(length)).write_text(record)
"""

IMPORTS = """
from contextlib import suppress
from pathlib import Path
from random import Random
from tabletop_rules import Match, RecordError, create, records
"""


def measure(work: str, before: str = IMPORTS) -> tuple[float, float]:
    code = MEASURE.format(before=before, work=work)
    output = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parent)
    seconds, megabytes = output.split()
    return float(seconds), float(megabytes)


def main() -> None:
    seconds = median(measure("import tabletop_rules", before="")[0] for _ in range(11))
    print(f"import tabletop_rules: {seconds * 1000:.0f} ms")
    print(f"10,000 live matches: {measure(LIVE_MATCHES)[1]:.0f} MB")
    with tempfile.TemporaryDirectory() as folder:
        measure(LONG_RECORD.replace("FOLDER", repr(folder)))
        for path in sorted(Path(folder).iterdir()):
            load = f"match = Match.loads(Path({str(path)!r}).read_bytes(), auto_chance=False)"
            seconds, megabytes = measure(f"{load}\nassert len(match.entries) == {path.name}")
            print(f"Loading {int(path.name):,} events: {seconds:.2f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
