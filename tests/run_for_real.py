"""Run one of the manual's programs, and then put each game and variant in it through the kit."""

import importlib
import subprocess
import sys
from pathlib import Path

from tabletop_rules.core import Artist, Game, Variant, Words
from tabletop_rules.verify.testing import check_game

if __name__ == "__main__":
    path = Path(sys.argv[1])
    sys.path.insert(0, str(path.parent.resolve()))
    code = path.read_text("utf-8")
    if '__name__ == "__main__"' in code:
        subprocess.run([sys.executable, path], check=True)
    names = vars(importlib.import_module(path.stem)).values()
    defined = [cls for cls in names if isinstance(cls, type) and cls.__module__ == path.stem]
    games = [cls() for cls in defined if issubclass(cls, Game)]
    games += [cls.game(variants=[cls()]) for cls in defined if issubclass(cls, Variant)]
    used = {type(game.artist) for game in games}
    used |= {type(each.words) for game in games for each in (game, *game.variants)}
    for cls in defined:
        assert cls in used or not issubclass(cls, Words | Artist), f"Nothing uses {cls.__name__}"
    for game in games:
        check_game(game, examples=5)
