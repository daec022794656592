"""From values to words."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil, inf
from typing import Any

from ..core import (
    AnyGame,
    Choice,
    Ended,
    Event,
    Frame,
    IllegalEvent,
    Outcome,
    Played,
    Report,
    Scene,
    Seen,
    View,
)
from ..core._errors import check_kind
from ..core._frozen.values import Seat
from ..core._game.game import checked_viewer
from ..match import Match
from ._language import language_of
from ._moves import by_type, command
from ._scenes import (
    commands_of,
    defaults_for,
    own_commands,
    own_words,
    said,
    scene_now,
    scene_of,
    spoken,
    view_now,
)
from ._values import Namer

#: A game with no words of its own for how to play gives its rules, up to this many words.
_BRIEF = 180
#: A hint lists up to so many events.
_EXAMPLES = 9
#: Of more than that, it gives about so many examples.
_OF_MANY = 4


def describe(
    match: Match[AnyGame],
    thing: View | Report | Outcome | IllegalEvent,
    *,
    viewer: int | None = None,
    language: str = "en",
) -> str:
    """One of a match's views, reports, outcomes or refusals, in words. It may be empty.

    The seat `viewer` is called "you". A seat's current view is told with the pieces that the seat
    remembers seeing, even if they are now out of sight.

    >>> match = Match(create("black-cat"))
    >>> describe(match, match.game.check(match.state, 1, match.legal(0)[0]))
    'It is not your turn. (BC-1)'
    """
    check_kind("match", match, Match, "a Match")
    viewer = checked_viewer(match.game, viewer)
    if isinstance(thing, IllegalEvent):
        why = thing.text
        if language != "en":
            why = language_of(match.game, language).word(thing.message_id, thing.values)
        return f"{why} ({thing.rule})"
    if isinstance(thing, View):
        is_now = isinstance(thing, Seen) and thing == match.view(thing.seat)
        view = view_now(match, thing.seat) if is_now else thing
        return view_in_words(match, scene_of(match, view, viewer, language))
    return told(match, thing, scene_now(match, language, viewer=viewer))


def scene(match: Match[AnyGame], seat: int | None = None, *, language: str = "en") -> Scene[Any]:
    """The `Scene` that a game's `Words` and `Artist` get for that seat now, for testing them."""
    check_kind("match", match, Match, "a Match")
    viewer = checked_viewer(match.game, seat)
    return scene_of(match, view_now(match, viewer), viewer, language)


def how_to_play(game: AnyGame, *, language: str = "en") -> str:
    """How to play a game and its variants, in a few plain paragraphs. The first gives the goal.

    A blank line parts the paragraphs.
    """
    return "\n\n".join(filter(None, instructions(game, language)))


def instructions(game: AnyGame, language: str, *, in_full: bool = False) -> list[str]:
    """How to play the game, and then each of its variants."""
    most = inf if in_full else _BRIEF
    scene = scene_now(Match(game, auto_chance=False), language)
    own = game.words.how_to_play(scene)
    paragraphs = [_in_brief(scene, type(game).chart.rulebook, most) if own is None else own]
    for variant in game.variants:
        added = variant.words.how_to_play(scene)
        paragraphs.append(_in_brief(scene, variant.rulebook, most) if added is None else added)
    return paragraphs


def commands(
    match: Match[AnyGame], events: Iterable[Event], *, language: str = "en"
) -> list[tuple[str, ...]]:
    """What a player would type for each event.

    Each command comes in parts, such as a verb and a card, so that buttons can offer one part at a
    time. Join them with spaces for a line that `parse` reads.
    """
    scene = scene_now(match, language)
    check_kind("events", events, Iterable, "a list of events")
    if events := list(events):
        check_kind("each of events", events[0], Event, "an event")
    return commands_of(match, scene, events)


def hint(match: Match[AnyGame], seat: Seat, *, language: str = "en") -> str:
    """A sentence that tells that seat what it can type now, or why it has no move."""
    scene = scene_now(match, language, seat)
    return hint_in(match, scene, match.legal(seat), is_over=bool(match.outcome))


def hint_in(
    match: Match[AnyGame], scene: Scene[Any], legal: Sequence[Event], *, is_over: bool
) -> str:
    if not legal and is_over:
        return scene.gettext("The game is over.")
    if not legal:
        return scene.gettext("It is not your turn.")
    *variants, own = said(match.game, "hint", scene, legal)
    added = [line for lines in variants for line in lines]
    # A game's hints cover its own event types, and a variant's those that it adds.
    known = type(match.game).chart.event_types
    is_covered = own and not match.game.variants
    rest = [] if is_covered else [e for e in legal if not (own if e.type in known else added)]
    examples = _examples(rest)
    # A game's own hints are in the reader's language, whatever the rest is.
    commands = (commands_of if own or added else own_commands)(match, scene, examples)

    def say(namer: Namer) -> str:
        lines = [
            parts or command(each, namer) for each, parts in zip(examples, commands, strict=True)
        ]
        hints = [*own, *added, *[f"'{' '.join(parts)}'" for parts in lines]]
        if len(rest) > len(examples):
            hints.append(namer.language.gettext("the like"))
        return namer.language.gettext(
            "Type {examples}.", examples=namer.language.listed(hints, "or")
        )

    return defaults_for(match.game, scene).said(say)


def _examples(events: Sequence[Event]) -> list[Event]:
    """Some of each kind, and all if they are few."""
    if len(events) <= _EXAMPLES:
        return list(events)
    kinds = by_type(events)
    each = max(1, _OF_MANY // len(kinds))
    return [event for alike in kinds for event in alike[:: ceil(len(alike) / each)]]


def frames(
    match: Match[AnyGame], feed: Sequence[Report], *, language: str = "en"
) -> Sequence[Frame]:
    """Text pictures that animate the last report of a feed. Most games have none."""
    scene = scene_now(match, language)
    check_kind("feed", feed, Sequence, "a seat's reports")
    return next(filter(None, said(match.game, "frames", feed, scene)), ()) if feed else ()


def told(match: Match[AnyGame], thing: Report | Outcome, scene: Scene[Any]) -> str:
    game = match._game
    every = own_words(game)
    for words in every:
        if isinstance(thing, Outcome):
            own = words.outcome(thing, scene)
        else:
            own = words.report(thing, scene)
        if own is not None:
            return own
    if isinstance(thing, Outcome):
        return defaults_for(game, scene).outcome(thing, scene.viewer)
    if isinstance(thing, Ended):
        return told(match, thing.outcome, scene)
    event = thing.event if every and isinstance(thing, Played) else None
    command = own_commands(match, scene, [event])[0] if event else ()
    return defaults_for(game, scene).report(thing, scene.viewer, command)


def view_in_words(match: Match[AnyGame], scene: Scene[View]) -> str:
    return "\n".join(filter(None, view_lines(match, scene)))


def view_lines(match: Match[AnyGame], scene: Scene[View]) -> list[str]:
    """The game's lines, and then each variant's."""
    game = match._game
    view = scene.view
    own = game.words.view(scene)
    lines = [defaults_for(game, scene).view(view) if own is None else own]
    for variant in game.variants:
        own = variant.words.view(scene)
        if own is not None:
            lines.append(own)
        elif shown := variant.make_view(game.rules, match.state.table, view.seat):
            alike = [extra for extra in view.extras if type(extra) is type(shown)]
            lines += map(defaults_for(game, scene).view, alike)
    for extra in view.extras:
        if isinstance(extra, Choice):
            (parts,) = own_commands(match, scene, [extra.chosen])
            lines.append(defaults_for(game, scene).choice(extra.chosen, parts))
    return lines


def _in_brief(scene: Scene[Any], rules: Mapping[str, str], most: float) -> str:
    """The first rules of a rulebook, up to so many words."""
    paragraphs = []
    words = 0
    for rule in map(spoken(scene).name, rules.values()):
        words += len(rule.split())
        if words > most:
            break
        paragraphs.append(rule)
    return "\n\n".join(paragraphs)
