"""Putting a game together from its set-up. Equal games share the result."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import attrs

from .._chart.editor import Claims, edited
from .._chart.rows import AnyRow
from .._derived.lacking import can_tell
from .._derived.narration import check_sentences
from .._derived.view import Seen
from .._errors import ChartError
from .._frozen.evolve import quick_init
from .._frozen.kinds import cached
from .._frozen.slips import check_value
from .._places.secrets import Secrets
from .._step.live import LiveMachine
from .._step.runner import Runner
from .setup import Setup
from .types import classes_of
from .variant import amended


class Assembly:
    """A game's chart, rules and secrets, with its variants applied."""

    def __init__(self, setup: Setup) -> None:
        game = setup.game
        variants = setup.variants
        classes = classes_of(game)
        reports = [report for each in (game, *variants) for report in each.report_types]
        for cls in (*classes, *map(type, variants), *reports):
            check_value(cls)
        for cls in (classes.table, classes.view, Seen, *reports):
            quick_init(cls)
        self.secrets = _secrets(setup)
        #: What default words and pictures know of it, once they have been needed.
        self.outline: Any = None
        #: Whether a view is the table, less the pieces that are unseen, and so is safe in mid-step.
        self.view_is_derived = not overrides(game, "make_view")
        self.secrets.check(view_is_derived=self.view_is_derived)
        if self.view_is_derived and not issubclass(Seen, classes.view):
            raise ChartError(f"{game.__name__} has a View of its own, so it needs make_view.")
        #: Whether a view holds the table as its seat sees it, from which all else can be derived.
        self.shows_table = issubclass(classes.view, Seen) or self.view_is_derived
        rules = amended(classes.rules(seats=setup.seats, **dict(setup.options)), variants)
        edits = {variant.name: variant.rechart for variant in variants}
        chart = edited(game.chart, edits, _rulebook(setup), self.secrets.pile_kinds)
        check_sentences(chart.rows, classes.table if self.shows_table else classes.view)
        _check_named_fields(chart.rows, classes.table, classes.view, self.secrets, setup)
        self.has_own_reports = overrides(game, "make_reports")
        #: The types of event that the game's own reports cannot know of.
        self.foreign_events = (
            {row.event for row in chart.rows} - {row.event for row in game.chart.rows}
            if self.has_own_reports
            else set()
        )
        self.has_sentences = any(row.sayings for row in chart.rows)
        self.has_derived_reports = self.shows_table or not self.has_own_reports
        #: Whether its feed can have `Said` or `Changed`.
        self.is_narrated = self.has_sentences or self.has_derived_reports
        is_open = not any(row.event.secret or row.showing for row in chart.rows)
        is_derived = self.view_is_derived and not self.has_own_reports
        self.hides_nothing = is_derived and is_open and not self.secrets.secret
        has_extras = any(overrides(type(variant), "make_extra") for variant in variants)
        is_sealed = any(phase.sealed for phase in chart.phases.values())
        #: Whether every seat's view has all of the state, even if it is not told each event.
        self.hides_no_state = self.view_is_derived and not (
            self.secrets.secret or has_extras or is_sealed
        )
        has_hands = self.view_is_derived and self.secrets.private
        #: The phase and event of each row that can tell what its seat lacks.
        self.telling_rows = {
            (row.phase.name, row.event) for row in chart.rows if has_hands and can_tell(row)
        }
        self.runner: Runner[Any, Any] = Runner(chart, rules, classes.table)

    @cached_property
    def machine(self) -> LiveMachine[Any, Any]:
        return LiveMachine(self.runner)


assemble = lru_cache(maxsize=256)(Assembly)


def overrides(cls: type, hook: str) -> bool:
    """Whether a game's or a variant's class has that hook of its own."""
    return sum(hook in vars(base) for base in cls.__mro__) > 1


def _secrets(setup: Setup) -> Secrets:
    claims = Claims()
    changes: dict[str, object] = {}
    for variant in setup.variants:
        for name, seen in variant.secrets.items():
            claims.claim(f"who sees '{name}'", variant.name)
            changes[name] = seen
    return Secrets(classes_of(setup.game).table, changes)


def _check_named_fields(
    rows: Iterable[AnyRow[Any, Any]], table: type, view: type, secrets: Secrets, setup: Setup
) -> None:
    """The fields that a variant adds to a view are known only in play."""
    own = [*attrs.fields_dict(table), *(() if issubclass(Seen, view) else attrs.fields_dict(view))]
    known = [*own, "phase", "outcome", "reports"]
    public = [name for name in known if name not in ("extras", "seat", "to_act")]
    has_more = any(overrides(type(variant), "make_view") for variant in setup.variants)
    for row in rows:
        for call, names, among in [
            ("reveals", () if has_more else row.revealed, public),
            ("uses up", row.used_up, secrets.piles),
            ("makes", row.made, secrets.piles),
        ]:
            if unknown := [name for name in names if name not in among]:
                raise ChartError(
                    f"The row '{row}' {call} '{unknown[0]}', which is none of: "
                    f"{', '.join(dict.fromkeys(among))}."
                )


def _rulebook(setup: Setup) -> dict[str, str]:
    rulebook = dict(setup.game.chart.rulebook)
    for variant in setup.variants:
        for rule, text in variant.rulebook.items():
            if rulebook.setdefault(rule, text) != text:
                raise ChartError(f"The variant '{variant.name}' reuses the rule id '{rule}'.")
    return rulebook


@cached
def check_view_fields(view: type, extras: tuple[type, ...]) -> None:
    """As data, the fields that variants add sit beside the view's own."""
    taken = set(attrs.fields_dict(view))
    for extra in extras:
        for name in attrs.fields_dict(extra) if attrs.has(extra) else ():
            if name in taken:
                raise ChartError(
                    f"The view already has a field '{name}', so {extra.__name__}, which a variant "
                    "adds to it, must call its own something else."
                )
            taken.add(name)
