"""The table of full searches in `docs/verification.md`, each in a process. Needs Linux."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[1]


def explore(title: str, *arguments: str) -> None:
    start = time.perf_counter()
    command = [sys.executable, "-m", "tabletop_rules", "explore", "--json", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        found = json.load(process.stdout)
        *_, usage = os.wait4(process.pid, 0)
    verdict = "violation" if found["violations"] else "proved" if found["complete"] else "sampled"
    cost = f"{time.perf_counter() - start:.0f} | {usage.ru_maxrss / 1000:,.0f}"
    print(f"| {title} | {found['states']:,} | {verdict} | {cost} |", flush=True)


def black_cats() -> Iterator[tuple[str, list[str]]]:
    for hats in (3, 4, 5):
        for moves in (1, 2, 3):
            for play_off in (False, True):
                title = f"2 mice, hats {hats}, moves {moves}"
                variants = [f"moved-hats={moves}"]
                if hats < 5:
                    variants.append(f"fewer-hats={hats}")
                if play_off:
                    title += ", play-off"
                    variants.append("play-off")
                yield title, [f"--variant={variant}" for variant in variants]
    for mice in (2, 3, 4, 5):
        yield f"{mice} mice, standard, up to symmetry", ["--symmetry", f"--seats={mice + 1}"]


def main() -> None:
    print("| Game | States | Result | Seconds | MB |\n| --- | --- | --- | --- | --- |")
    for title, arguments in black_cats():
        explore(f"Black Cat, {title}", "black-cat", *arguments)
    for name in ("tic-tac-toe", "kuhn-poker"):
        explore(f"`{name}`", name, f"--load={ROOT / 'examples' / name.replace('-', '_')}.py")


if __name__ == "__main__":
    main()
