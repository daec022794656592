"""A chat move among 10,000 rooms, beside release 0.2.0 on the same work. Run it in a git clone.

Each release has its own process and SQLite file. They take turns, so both meet the same machine.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from hosting import ROOMS, Bench

RELEASE = "cf67b20"
ROUNDS, IN_PLAY = 15, 200


def play(folder: str) -> None:
    """For each line of input, make a move in each room in play, and print their median time."""
    bench = Bench(folder)
    for room in range(ROOMS):
        bench.open(room)
    bench.drain()
    copies = {room: bench.copy(room) for room in bench.rng.sample(range(ROOMS), IN_PLAY)}
    print(0, flush=True)
    for _ in sys.stdin:
        print(median(bench.move(*pair)[0] for pair in copies.items()), flush=True)


def start(source: Path, folder: Path) -> "subprocess.Popen[str]":
    folder.mkdir()
    environment = {**os.environ, "PYTHONPATH": str(source)}
    command = [sys.executable, __file__, str(folder)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, env=environment, stdin=pipe, stdout=pipe, text=True)


def answer(process: "subprocess.Popen[str]") -> float:
    assert process.stdout
    return float(process.stdout.readline())


def milliseconds(process: "subprocess.Popen[str]") -> float:
    print(file=process.stdin, flush=True)
    return answer(process)


def main() -> None:
    root = Path(__file__).parents[1]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=root)
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        with (
            start(root / "src", folder / "new") as new,
            start(folder / "src", folder / "old") as old,
        ):
            answer(new)
            answer(old)
            times = [(milliseconds(new), milliseconds(old)) for _ in range(ROUNDS)]
    now, then = map(median, zip(*times, strict=True))
    ratio = median(own / other for own, other in times)
    print(f"A move: {now:.2f} ms, and {then:.2f} ms in 0.2.0. The median ratio: {ratio:.2f}")


if __name__ == "__main__":
    play(sys.argv[1]) if sys.argv[1:] else main()
