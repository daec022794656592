"""The gettext catalogs: the template from the code, and each language brought up to date with it.

`python tools/generate.py` writes them. A new message gets an empty entry in each `.po` file.
"""

import io
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

import attrs
from babel.messages import Catalog, extract, mofile, pofile

from tabletop_rules import bots, catalog, create
from tabletop_rules.text._language import TYPED

SOURCE = Path(__file__).parents[1] / "src" / "tabletop_rules"
LOCALE = SOURCE / "locale"
TEMPLATE = LOCALE / "tabletop_rules.pot"
GAMES = ("black-cat", "blame-the-cat")

_SAID = {
    **extract.DEFAULT_KEYWORDS,
    "guard": (2,),
    "one_of": (2,),
    "refuse": (2,),
    "last_resort": (2,),
}
_TYPED = {"T_": None, "readings": (2,), "means": (2,)}
_PATTERN = (
    "A pattern for what people type: | parts alternatives, (...) groups them, and [...] may be "
    "left out. Help gives the first alternative."
)
#: Fixed, so that the same code gives the same files.
_DATE = datetime(2026, 1, 1, tzinfo=UTC)


def template() -> Catalog:
    messages = Catalog(
        project="tabletop-rules",
        header_comment="# The messages of tabletop-rules. See docs/languages.md.",
        creation_date=_DATE,
        msgid_bugs_address=" ",
        fuzzy=False,
    )
    for path in sorted(SOURCE.rglob("*.py")):
        where = [(path.relative_to(SOURCE).as_posix(), 0)]
        for _, message, _, context in extract.extract_from_file("python", path, _SAID):
            messages.add(message, locations=where, context=context)
        for _, pattern, _, _ in extract.extract_from_file("python", path, _TYPED):
            messages.add(pattern, locations=where, context=TYPED, auto_comments=[_PATTERN])
    for game in GAMES:
        for name in _names(game):
            messages.add(name, context=game)
    return messages


def _names(name: str) -> Iterator[str]:
    """What a game is asked for by name alone."""
    game = create(name)
    yield from [game.name, game.title, *game.default_players, *bots.names(game)]
    yield from (kind.replace("_", " ") for kind in game.event_types)
    for variant in catalog.variants(type(game)).values():
        if variant.__module__.startswith("tabletop_rules."):
            yield variant.name.replace("-", " ")
            yield from [variant.name, *(field.name for field in attrs.fields(variant))]


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def compiled(messages: Catalog) -> bytes:
    file = io.BytesIO()
    mofile.write_mo(file, messages)
    return file.getvalue()


def written(messages: Catalog) -> bytes:
    for message in messages:  # Babel's guesses at a format differ from one release to the next.
        message.flags &= {"fuzzy"}
    file = io.BytesIO()
    pofile.write_po(file, messages, width=100, include_lineno=False, ignore_obsolete=True)
    return file.getvalue()


def files() -> Iterator[tuple[Path, bytes]]:
    messages = template()
    yield TEMPLATE, written(messages)
    for path in sorted(LOCALE.glob("*/LC_MESSAGES/*.po")):
        language = read(path)
        language.update(messages, no_fuzzy_matching=True)
        yield path, written(language)
        yield path.with_suffix(".mo"), compiled(language)
